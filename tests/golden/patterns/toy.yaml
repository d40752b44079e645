odsgen: 1
dialect: toy
summary: Every feature of patterns, once.
imports: [arith]
hooks: toy_hooks

enums:
  Mode: {cases: [fast, exact]}

bases:
  Unary:
    operands: {input: AnyType}
    results: {result: AnyType}
    traits: [Pure, SameOperandsAndResultType]
    format: $input attr-dict `:` type($result)

ops:
  number:
    attributes: {held: I16Attr}
    results: {result: I16}
    traits: [ConstantLike, Pure]
    format: $held attr-dict
  add:
    operands: {lhs: AnyType, rhs: AnyType}
    results: {result: AnyType}
    traits: [Pure, Commutative, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($result)
  neg: {extends: Unary, traits: [Involution]}
  abs: {extends: Unary, traits: [Idempotent]}
  square: {extends: Unary, hooks: [fold]}
  trace: {extends: Unary}
  scale:
    extends: Unary
    attributes: {by: I32Attr, mode: "DefaultValuedAttr<Mode, exact>"}
    format: $input `by` $by $mode attr-dict `:` type($result)
  clamp:
    extends: Unary
    operands: {limit: Optional<AnyType>}
    format: $input (`to` $limit^ `:` type($limit))? attr-dict `:` type($result)
  widen:
    operands: {input: AnyInteger}
    results: {result: AnyInteger}
    traits: [Pure, CastsIf<bit_width($result) >= bit_width($input) and bit_width($result) <= 4 * bit_width($input)>]
    format: $input attr-dict `:` type($input) `to` type($result)
  pack:
    operands: {items: Variadic<AnyType>}
    results: {result: TupleType}
    traits: [Pure]
    format: $items attr-dict `:` functional-type($items, $result)
    builders:
      of:
        parameters: {items: Values}
        sets: {result: TupleType(type($items))}
  halves:
    operands: {whole: TupleType}
    results: {first: AnyType, second: AnyType}
    traits: [Pure]
    format: $whole attr-dict `:` functional-type($whole, results)
  swap:
    operands: {pair: TupleType}
    results: {result: TupleType}
    traits: [Pure]
    format: $pair attr-dict `:` functional-type($pair, $result)
  check:
    operands: {condition: I1}
    format: $condition attr-dict

canonicalizers: {ops: [trace]}

patterns:
  AddZero: {match: "add($x, 0)", replace: $x}
  AddOpposite: {match: "add($x, neg($x))", replace: 0}
  AddConstants: {match: "add(int($a), int($b))", replace: $a + $b}
  Double:
    summary: Only integers are scaled.
    match: add($x is AnyInteger, $x)
    replace: scale($x, 2)
  ScaleTwice:
    match: scale(scale($x, $a, $mode), $b, $mode)
    where: {the product is small: $a * $b < 100}
    replace: scale($x, $a * $b, mode=$mode)
  ScaleByOne: {match: "scale($x, 1)", replace: $x, benefit: 3}
  FastScale: {match: "scale($x, $by, fast)", replace: "arith.muli($x, int($by))", benefit: 0}
  NoLimit: {match: clamp($x), replace: $x}
  WidenTwice: {match: widen(widen($x)), replace: widen($x)}
  WidenOpposite: {match: widen(neg($x)), replace: neg(widen($x))}
  HalvesOfPair: {match: "halves(pack($a, $b))", replace: [$a, $b]}
  PairOfHalves: {match: "pack(halves($whole)[0], halves($whole)[1])", replace: $whole}
  SwapPair: {match: "swap(pack([$a, $b]))", replace: "pack.of($b, $a)"}
  NeedlessCheck: {match: check(true), replace: []}
  Subtract: {match: "arith.addi($x, neg($y))", replace: "arith.subi($x, $y)"}
