# Patterns of each shape that a rewrite rule can have, in a dialect without properties.
odsgen: 1
dialect: rewrites
properties: false
enums:
  Mode: {cases: [slow, fast]}
resources: {First: {}, Second: {}}
bases:
  Binary:
    operands: {lhs: AnySignlessInteger, rhs: AnySignlessInteger}
    results: {result: AnySignlessInteger}
    traits: [Pure, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($result)
ops:
  number:
    attributes: {value: TypedAttrInterface}
    results: {result: AnyType}
    traits: [Pure, ConstantLike]
    rules: {it has the type of its value: type($result) == $value.type}
  add: {extends: Binary, traits: [Commutative]}
  sub: {extends: Binary}
  scale:
    operands: {input: AnySignlessInteger, bias: Optional<AnySignlessInteger>}
    attributes: {factor: I32Attr, mode: "DefaultValuedAttr<Mode, slow>", exact: UnitAttr}
    results: {result: AnySignlessInteger}
    traits: [Pure]
  shift:
    operands: {input: AnySignlessInteger}
    attributes: {by: I64Attr, mode: OptionalAttr<Mode>, exact: UnitAttr}
    results: {result: AnySignlessInteger}
    traits: [Pure, "AllTypesMatch<[input, result]>"]
  cast: {operands: {input: AnyType}, results: {result: AnyType}, traits: [Pure]}
  sum: {operands: {terms: Variadic<AnyType>}, results: {result: AnyType}, traits: [Pure]}
  halves: {operands: {whole: AnyType}, results: {low: AnyType, high: AnyType}, traits: [Pure]}
  swapped: {operands: {whole: AnyType}, results: {high: AnyType, low: AnyType}, traits: [Pure]}
  same: {operands: {inputs: Variadic<AnyType>}, results: {outputs: Variadic<AnyType>}, traits: [Pure]}
  note: {operands: {value: AnyType}}
  get: {results: {result: I8}, traits: [MemRead<First>]}
  put: {traits: [MemWrite<Second>]}
patterns:
  AddZero: {match: "add($x, 0)", replace: $x}
  AddConstants: {match: "add(add($x, int($a)), int($b))", replace: "add($x, $a + $b)"}
  SubSelf: {match: "sub($x, $x)", replace: "0", benefit: 2}
  SubTwice: {match: "sub(sub($x, $y), $y)", replace: "sub($x, add($y, $y))"}
  ScaleByTwo:
    match: scale($x, $factor, mode=$mode, exact=$exact)
    where: $factor == 2
    replace: shift($x, $factor - 1, mode=$mode, exact=$exact)
  FastShift: {match: "shift($x, 0, mode=fast)", replace: $x}
  Uncast: {match: cast(cast($x)), replace: $x}
  SumOfTwo: {match: "sum([$x, cast($y) as $c])", where: $x is I8, replace: "sum([$c, $x, add($x, $x)])"}
  Unswap:
    match: swapped($whole, high=$h, low=$l)
    replace: ["halves($whole, low=type($l), high=type($h))[1]", "halves($whole, low=type($l), high=type($h))[0]"]
  Same: {match: same($xs), replace: $xs}
  Unnote: {match: note(cast(_)), replace: []}
passes:
  rewrites-unshift:
    summary: turn a "shift" by one into a sum
    anchor: func.func
    uses: [AddZero]
    patterns:
      Twice: {match: "shift($x, 1)", replace: "add($x, $x)"}
imports: [func]
