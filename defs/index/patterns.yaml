# Simplifications that hold at any width.
odsgen: 1

folds: {module: odsgen.hooks.folds.comparisons, ops: {cmp: fold_of_itself}}

patterns:
  AddZero: {match: "add($x, 0)", replace: $x, benefit: 2}
  AddConstants: {match: "add(add($x, int($a)), int($b))", replace: "add($x, $a + $b)"}
  SubZero: {match: "sub($x, 0)", replace: $x}
  MulZero: {match: "mul(_, 0 as $zero)", replace: $zero, benefit: 2}
  MulOne: {match: "mul($x, 1)", replace: $x, benefit: 2}
  MulConstants: {match: "mul(mul($x, int($a)), int($b))", replace: "mul($x, $a * $b)"}
  AndConstants: {match: "index.and(index.and($x, int($a)), int($b))", replace: "index.and($x, $a & $b)"}
  OrConstants: {match: "index.or(index.or($x, int($a)), int($b))", replace: "index.or($x, $a | $b)"}
  XOrConstants: {match: "xor(xor($x, int($a)), int($b))", replace: "xor($x, bit_xor($a, $b))"}
  CompareDifference:
    match: cmp($predicate, sub($x, $y), 0)
    where: $predicate in [eq, ne]
    replace: cmp($predicate, $x, $y)
