# Each pattern's name starts with its verdict.
odsgen: 1
dialect: wide
imports: [arith, math, ub]
hooks: wide_hooks
enums:
  Mode: {cases: [wrap, clamp]}
functions:
  lowest: {parameters: [value], is: "-pow(2, bit_width($value) - 1)"}
  highest: {parameters: [value], is: "pow(2, bit_width($value) - 1) - 1"}
  clamp: {parameters: {n: int, lo: int, hi: int}, is: "max($lo, min($n, $hi))"}
  is_nice: {parameters: {n: int}, returns: bool}
bases:
  Binary:
    operands: {lhs: SignlessIntegerLike, rhs: SignlessIntegerLike}
    results: {result: SignlessIntegerLike}
    traits: [NoMemoryEffect, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($result)
  Unary:
    operands: {x: AnyInteger}
    results: {result: AnyInteger}
    traits: [Pure, SameOperandsAndResultType]
    format: $x attr-dict `:` type($result)
ops:
  add:
    extends: Binary
    traits: [Commutative]
    attributes: {mode: "DefaultValuedAttr<Mode, wrap>"}
    let: {total: signed($lhs) + signed($rhs)}
    computes: {result: "$total if $mode == wrap else clamp($total, lowest($result), highest($result))"}
  diff:
    extends: Binary
    traits: [Commutative, Idempotent]
    computes: {result: abs(signed($lhs) - signed($rhs))}
  sub: {extends: Binary, traits: [Commutative], computes: {result: $lhs - $rhs}}
  shl:
    extends: Binary
    computes: {result: "min(unsigned($lhs) * pow(2, unsigned($rhs)), pow(2, bit_width($result)) - 1)"}
    poison_if: unsigned($rhs) >= bit_width($rhs)
  shr: {extends: Binary, computes: {result: "unsigned($lhs) / pow(2, unsigned($rhs))"}}
  rot:
    extends: Binary
    let: {n: unsigned($rhs) % bit_width($lhs)}
    computes: {result: "unsigned($lhs) * pow(2, $n) | unsigned($lhs) / pow(2, bit_width($lhs) - $n)"}
  div:
    extends: Binary
    traits: [SpeculatableIf<constant_integer($rhs) != 0>]
    computes: {result: signed($lhs) / signed($rhs)}
    undefined_if: signed($rhs) == 0 or (signed($rhs) == -1 and signed($lhs) == lowest($lhs))
  neg: {extends: Unary, traits: [Involution], computes: {result: "min(-signed($x), highest($x))"}}
  abs: {extends: Unary, traits: [Idempotent], computes: {result: "abs(signed($x))"}}
  scale:
    extends: Unary
    attributes: {by: I32Attr, twice: UnitAttr}
    rules: {small: 0 <= $by < 10}
    computes: {result: signed($x) * $by * (2 if $twice else 1)}
  less:
    operands: {a: AnyFloat | AnySignlessInteger, b: AnyFloat | AnySignlessInteger}
    results: {r: I1}
    traits: [Pure, SameTypeOperands]
    computes: {r: $a < $b}
  relu:
    operands: {a: AnyFloat}
    results: {r: AnyFloat}
    traits: [Pure, SameOperandsAndResultType, Idempotent]
    computes: {r: "$a if $a > 0 else 0"}
  total:
    operands: {terms: Variadic<AnySignlessInteger>}
    results: {r: AnySignlessInteger}
    traits: [Pure, SameOperandsAndResultType, Commutative]
    rules: {some: count($terms) > 0}
    computes: {r: "sum([unsigned($t) for $t in $terms])"}
  divmod:
    operands: {a: I16, b: I16}
    results: {q: I16, r: I16}
    computes: {q: unsigned($a) / unsigned($b), r: unsigned($a) % unsigned($b)}
    undefined_if: $b == 0
  twice:
    operands: {a: "TensorOf<[I32]>"}
    results: {r: "TensorOf<[I32]>"}
    traits: [Pure, SameOperandsAndResultType]
    computes: {r: 2 * $a}
  both: {operands: {a: I1, b: I1}, results: {r: I1}, computes: {r: $a and not $b}}
  const:
    attributes: {value: TypedAttrInterface}
    results: {result: AnyType}
    traits: [ConstantLike, Pure, "AllTypesMatch<[value, result]>"]
  opaque: {extends: Unary}
  tenth:
    operands: {a: F16}
    results: {r: F32}
    computes: {r: "$a if $a > 0 else 0.1"}
patterns:
  RightWrap: {match: "add($x, $y, mode=wrap)", replace: "arith.addi($x, $y)"}
  WrongAnyMode: {match: "add($x, $y)", replace: "arith.addi($x, $y)"}
  RightKeepMode: {match: "add($x, 0, $m)", replace: "$x"}
  RightShl: {match: "shl($x, 0)", replace: $x}
  RightShl2: {match: "shl(0 as $z, $y)", replace: $z}
  WrongShl: {match: "shl($x, $y)", replace: "arith.shli($x, $y)"}
  RightShr: {match: "arith.shrui($x, $y)", replace: "shr($x, $y)", where: $x is not Index}
  RightRot: {match: "rot(rot($x, $n), arith.subi(0, $n))", where: $x is I8 | I16 | I32, replace: $x}
  RightScale: {match: "scale(scale($x, $a, twice=false), $b, twice=false)", where: $x is I8 | I16, replace: "scale($x, $a * $b)"}
  WrongScale: {match: "scale(scale($x, $a), $b)", replace: "scale($x, $a * $b)"}
  RightScale1: {match: "scale($x, 1, twice=false)", replace: $x}
  RightLess: {match: "less($x, $x)", replace: "false"}
  WrongLess: {match: "arith.xori(less($x, $y), true)", where: $x is AnyFloat, replace: "arith.cmpf(oge, $x, $y)"}
  WrongRelu: {match: "relu($x)", replace: "arith.maximumf($x, 0.0)"}
  RightTotal: {match: "total($x, $y, $x)", replace: "arith.addi(arith.muli($x, 2), $y)"}
  OpenTotal: {match: "total($xs)", replace: "$xs[0]"}
  RightDivmod: {match: "divmod($x, 8)", replace: ["arith.shrui($x, 3)", "arith.andi($x, 7)"]}
  WrongDivmod: {match: "divmod($x, 8)", replace: ["arith.shrui($x, 3)", "arith.andi($x, 3)"]}
  RightTwice: {match: "twice($x)", replace: "arith.addi($x, $x)"}
  WrongTwice: {match: "twice($x)", replace: "arith.muli($x, $x)"}
  WrongBoth: {match: "both($x, $y)", replace: "arith.andi($x, arith.xori($y, true))"}
  WrongSelect: {match: "arith.select($c, $x, false)", where: $x is I1, replace: "arith.andi($c, $x)"}
  RightPow2: {match: "arith.muli($x, int($n))", where: "$n > 0 and count_ones($n) == 1 and $x is I8 | I32", replace: "arith.shli($x, ceil_log2($n))"}
  OpenPython: {match: "diff($x, int($n))", where: is_nice($n), replace: $x}
  OpenOpaque: {match: "opaque($x)", replace: $x}
  RightConst: {match: "abs(const($a))", where: signed($a) >= 0, replace: "const($a)"}
  RightConst2: {match: "arith.addi(constant($a), constant($b))", replace: "signed($a) + signed($b)"}
  RightBuilder: {match: "arith.subi($x, $x)", replace: "arith.constant.integer(type($x), 0)"}
  WrongAddZero: {match: "arith.addf($x, 0.0)", replace: $x}
  WrongThird: {match: "arith.divf($x, 3.0)", replace: "arith.mulf($x, 0.3333333333)"}
  RightDouble: {match: "arith.mulf($x, 2.0)", where: $x is F16, replace: "arith.addf($x, $x)"}
  WrongCast: {match: "arith.fptosi(arith.sitofp($x) as $f)", where: $x is I16 and $f is F16, replace: $x}
  RightCast: {match: "arith.fptosi(arith.sitofp($x) as $f)", where: $x is I8 and $f is F32, replace: $x}
  OpenSin: {match: "math.sin(arith.negf($x))", replace: "arith.negf(math.sin($x))"}
  RightAbs: {match: "math.absf(arith.negf($x))", replace: "math.absf($x)"}
  RightPoison: {match: "arith.addi(_, ub.poison() as $p)", replace: $p}
  WrongFlags: {match: "arith.addi(arith.addi($x, int($a), $f), int($b), $f)", replace: "arith.addi($x, $a + $b, $f)"}
  WrongSigned: {match: "abs($x)", where: $x is SI8, replace: $x}
  RightDiv: {match: "arith.addi(arith.muli(arith.divui($x, 3), 3), arith.remui($x, 3))", where: $x is I8 | I16, replace: $x}
  RightTenth: {match: "tenth(0.0)", replace: "0.1"}
  WrongTenth: {match: "tenth($x)", replace: "arith.extf(arith.select(arith.cmpf(ogt, $x, 0.0), $x, 0.1))"}
  OpenRegrouped: {match: "arith.addf(arith.addf($x, 1.0, $f), 1.0, $f)", where: reassoc in $f and $x is F16, replace: "arith.addf($x, 2.0, $f)"}
  OpenNever: {match: "abs($x)", where: bit_width($x) == 128, replace: $x}
  OpenHugePower: {match: "arith.andi($x, int($n))", where: "$x is I16 and pow(2, $n) == 1", replace: 0}
