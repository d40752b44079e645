odsgen: 1
dialect: q
imports: [arith]
types:
  fixed:
    parameters: {width: int, frac: int}
    traits: [StoredAsNumber]
    methods: {number_type: IntegerType($width)}
    rules: {the fraction fits: 0 <= $frac < $width <= 8}
  metres:
    parameters: {number: F16 | F32}
    traits: [StoredAsNumber]
    methods: {number_type: $number}
ops:
  constant:
    attributes: {value: APIntAttr}
    results: {result: FixedType}
    traits: [Pure, ConstantLike]
    rules: {the widths agree: type($value) == IntegerType(bit_width($result))}
    format: $value attr-dict `as` qualified(type($result))
  mul:
    operands: {lhs: FixedType, rhs: FixedType}
    results: {result: FixedType}
    traits: [Pure, Commutative, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` qualified(type($result))
    computes: {result: "signed($lhs) * signed($rhs) / pow(2, type($result).frac)"}
  twice:
    operands: {input: FixedType}
    results: {result: FixedType}
    traits: [Pure, SameOperandsAndResultType]
    computes: {result: 2 * $input}
    poison_if: signed($input) >= pow(2, bit_width($input) - 2)
  whole:
    operands: {terms: Variadic<FixedType>}
    results: {result: I8}
    computes: {result: "sum(signed($terms)) / pow(2, type($terms).frac) if count($terms) > 0 else -1"}
  wholes:
    operands: {input: "TensorOf<[FixedType]>"}
    results: {result: "TensorOf<[I8]>"}
    computes: {result: "signed($input) / pow(2, type($input).frac)"}
  neg:
    operands: {input: MetresType}
    results: {result: MetresType}
    traits: [Pure, SameOperandsAndResultType]
    computes: {result: -$input}
  third:
    operands: {input: MetresType}
    results: {result: MetresType}
    traits: [Pure, SameOperandsAndResultType]
    computes: {result: $input / 3}
patterns:
  RightOne: {match: "mul($x, int($n))", where: "$n == pow(2, type($x).frac)", replace: $x}
  RightZero: {match: "mul($x, 0)", replace: 0}
passes:
  spoil:
    patterns:
      WrongOne: {match: "mul($x, 1)", replace: $x}
      WrongTwo: {match: "mul($x, int($n))", where: "$n == pow(2, type($x).frac + 1)", replace: twice($x)}
      WrongThird: {match: third($x), replace: $x}
      RightSign: {match: neg(neg(neg($x))), replace: neg($x)}
      OpenTerms: {match: whole($terms), replace: 0}
