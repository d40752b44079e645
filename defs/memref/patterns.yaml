# Simplifications. None of them drops what a cast checks at run time.
odsgen: 1

canonicalizers:
  module: odsgen.hooks.folds.memref
  ops: {alloc: canonicalize_allocation, alloca: canonicalize_allocation, subview: canonicalize_subview}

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

patterns:
  JoinCasts:
    summary: Two casts are one if the type between them checks nothing that the other two do not.
    match: cast(cast($x) as $between) as $result
    where: follows_from($between, [$x, $result])
    replace: cast($x)
  JoinMemorySpaceCasts: {match: memory_space_cast(memory_space_cast($x)), replace: memory_space_cast($x)}

  KnownRank: {match: rank($m), replace: int(rank($m))}
  KnownSize:
    match: dim($m, int($d))
    where: [$d >= 0, "shape($m)[$d] != dynamic"]
    replace: shape($m)[$d]
    benefit: 2
  GivenSize: {match: "dim($m, int($d))", replace: "dynamic_size($m, $d)"}

  SizeBeforeCast:
    match: dim(cast($m) as $cast, $d)
    where: &checks_nothing follows_from($cast, [$m])
    replace: dim($m, $d)
  LoadBeforeCast:
    match: load(cast($m) as $cast, $indices, $nontemporal, $alignment)
    where: *checks_nothing
    replace: load($m, $indices, $nontemporal, $alignment)
  StoreBeforeCast:
    match: store($x, cast($m) as $cast, $indices, $nontemporal, $alignment)
    where: *checks_nothing
    replace: store($x, $m, $indices, $nontemporal, $alignment)
  DeallocBeforeCast: {match: dealloc(cast($m) as $cast), where: *checks_nothing, replace: dealloc($m)}
  CopyFromBeforeCast: {match: "copy(cast($m) as $cast, $target)", where: *checks_nothing, replace: "copy($m, $target)"}
  CopyToBeforeCast: {match: "copy($source, cast($m) as $cast)", where: *checks_nothing, replace: "copy($source, $m)"}

  CopyToSelf: {match: "copy($m, $m)", replace: []}
  CopyNothing: {match: "copy($source, $target)", where: 0 in shape($source) or 0 in shape($target), replace: []}
  ViewOfWhole:
    match: subview($m, [], [], [], $offsets, $sizes, $strides)
    where: [type($m).has_static_shape, $offsets == 0, $sizes == shape($m), $strides == 1]
    replace: $m
  CollapseToSame: {match: "collapse_shape($m, _)", replace: $m}
  ExpandToSame: {match: "expand_shape($m, _, _, _)", replace: $m}
  CollapseBack: {match: "collapse_shape(expand_shape($m, $groups, _, _), $groups)", replace: $m}
  ExpandBack:
    match: expand_shape(collapse_shape($m, $groups), $groups, _, _)
    where: dynamic_count(shape($m)) <= 1 and 0 not in shape($m)
    replace: $m
  TransposeNothing: {match: "transpose($m, $order)", where: $order.is_identity, replace: $m}
