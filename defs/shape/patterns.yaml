# Simplifications.
odsgen: 1

folds:
  module: &module odsgen.hooks.folds.shape
  ops:
    shape_of: fold_shape_of
    from_extents: fold_from_extents
    from_extent_tensor: fold_same_extents
    to_extent_tensor: fold_same_extents
    rank: fold_rank
    num_elements: fold_num_elements
    get_extent: fold_get_extent
    any: fold_any
    broadcast: fold_broadcast
    concat: fold_concat
    split_at: fold_split_at
    shape_eq: fold_shape_eq
    is_broadcastable: fold_is_broadcastable
    cstr_eq: fold_cstr_eq
    cstr_broadcastable: fold_cstr_broadcastable
    assuming_all: fold_assuming_all

canonicalizers:
  module: *module
  ops: [assuming]

patterns:
  AddConstants: {match: "add(int($a), int($b))", replace: $a + $b}
  AddZero: {match: "add($x, 0)", replace: $x}
  MulConstants: {match: "mul(int($a), int($b))", replace: $a * $b}
  MulOne: {match: "mul($x, 1)", replace: $x}
  DivConstants: {match: "div(int($a), int($b))", where: $b != 0, replace: $a // $b}
  MaxSelf: {match: "max($x, $x)", replace: $x}
  MinSelf: {match: "min($x, $x)", replace: $x}
  KnownSize:
    match: dim($value, int($d))
    where: [$d >= 0, "shape($value)[$d] != dynamic"]
    replace: shape($value)[$d]
  ConstantToSize: {match: index_to_size(int($n)), where: $n >= 0, replace: $n}
  ConstantToIndex: {match: size_to_index(int($n)), replace: $n}
  SizeAndBack: {match: size_to_index(index_to_size($x)), replace: $x}
  IndexAndBack: {match: index_to_size(size_to_index($x)), replace: $x}
  RequireTrue: {match: "cstr_require(true, _)", replace: const_witness(true)}
