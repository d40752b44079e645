# Simplifications. None of them drops what a cast checks at run time.
odsgen: 1

folds:
  module: &module odsgen.hooks.folds.tensor
  ops:
    extract: fold_extract
    insert: fold_insert
    from_elements: fold_from_elements
    splat: fold_splat
    extract_slice: fold_extract_slice
    reshape: fold_reshaped_constant
    expand_shape: fold_reshaped_constant
    collapse_shape: fold_reshaped_constant

canonicalizers:
  module: *module
  ops: [extract, empty, extract_slice, insert_slice]

functions:
  follows_from:
    summary: Whether a value that has all the other types is known to have this one.
    parameters: {type: Type, others: Types}
    returns: bool
    module: &shaped odsgen.hooks.folds.shaped
  dynamic_size:
    summary: The operand that gave a value one of its dynamic sizes.
    parameters: {value: Value, dimension: int}
    returns: Optional<Value>
    module: *shaped
  is_whole:
    summary: Whether a slice of that type is all of a tensor of that type.
    parameters: [whole, offsets, sizes, strides]
    is: type($whole).has_static_shape and $offsets == 0 and $sizes == shape($whole) and $strides == 1

patterns:
  JoinCasts:
    summary: Two casts are one if the type between them checks nothing that the other two do not.
    match: cast(cast($x) as $between) as $result
    where: follows_from($between, [$x, $result])
    replace: cast($x)
  JoinBitcasts: {match: bitcast(bitcast($x) as $between), where: shape($x) == shape($between), replace: bitcast($x)}

  KnownRank: {match: rank($t), replace: int(rank($t))}
  KnownSize:
    match: dim($t, int($d))
    where: [$d >= 0, "shape($t)[$d] != dynamic"]
    replace: shape($t)[$d]
    benefit: 2
  GivenSize: {match: "dim($t, int($d))", replace: "dynamic_size($t, $d)"}
  SizeBeforeCast: {match: "dim(cast($t) as $cast, $d)", where: "follows_from($cast, [$t])", replace: "dim($t, $d)"}
  SizeBeforeInsert: {match: "dim(insert(_, $t, _), $d)", replace: "dim($t, $d)"}
  SizeBeforeInsertSlice: {match: "dim(insert_slice(_, $t, _, _, _, _, _, _), $d)", replace: "dim($t, $d)"}

  ExtractOfSplat: {match: "extract(splat($x, _), _)", replace: $x}
  ExtractInserted: {match: "extract(insert($x, _, $indices), $indices)", replace: $x}
  ExtractBeforeCast:
    match: extract(cast($t) as $cast, $indices)
    where: follows_from($cast, [$t])
    replace: extract($t, $indices)

  ExtractWhole:
    match: extract_slice($t, [], [], [], $offsets, $sizes, $strides)
    where: is_whole($t, $offsets, $sizes, $strides)
    replace: $t
  InsertWhole:
    match: insert_slice($slice, $t, [], [], [], $offsets, $sizes, $strides)
    where: is_whole($t, $offsets, $sizes, $strides)
    replace: $slice
  ExtractInsertedSlice:
    match: >-
      extract_slice(insert_slice($slice, _, $offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides),
      $offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    replace: $slice
  InsertExtractedSlice:
    match: >-
      insert_slice(extract_slice($t, $offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides),
      $t, $offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    replace: $t

  CollapseToSame: {match: "collapse_shape($t, _)", replace: $t}
  ExpandToSame: {match: "expand_shape($t, _, _, _)", replace: $t}
  CollapseBack: {match: "collapse_shape(expand_shape($t, $groups, _, _), $groups)", replace: $t}
  ExpandBack:
    match: expand_shape(collapse_shape($t, $groups), $groups, _, _)
    where: dynamic_count(shape($t)) <= 1 and 0 not in shape($t)
    replace: $t
  ReshapeTwice: {match: "reshape(reshape($t, _), $shape)", replace: "reshape($t, $shape)"}
  ConcatOfOne: {match: "concat(_, [$t])", replace: $t}
  PadByNothing: {match: "pad($t, [], [], $low, $high, false)", where: [$low == 0, $high == 0], replace: $t}
