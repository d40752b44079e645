# Floating-point arithmetic.
odsgen: 1

bases:
  Float:
    extends: [Elementwise, FastMath]
    results: {result: FloatLike}
    traits: [Pure, SameOperandsAndResultType]
  FloatBinary:
    extends: Float
    operands: {lhs: FloatLike, rhs: FloatLike}
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

ops:
  addf:
    extends: FloatBinary
    class: AddFOp
    summary: The sum.
    examples: ["%r = arith.addf %a, %b fastmath<fast> : f32"]
    traits: [Commutative]

  subf:
    extends: FloatBinary
    class: SubFOp
    summary: The difference.
    examples: ["%r = arith.subf %a, %b : f32"]

  mulf:
    extends: FloatBinary
    class: MulFOp
    summary: The product.
    examples: ["%r = arith.mulf %a, %b fastmath<nnan,ninf> : f32"]
    traits: [Commutative]

  divf:
    extends: FloatBinary
    class: DivFOp
    summary: The quotient.
    examples: ["%r = arith.divf %a, %b : f32"]

  remf:
    extends: FloatBinary
    class: RemFOp
    summary: The remainder, which has the sign of the dividend.
    examples: ["%r = arith.remf %a, %b : f32"]

  maximumf:
    extends: FloatBinary
    class: MaximumFOp
    summary: The greater, or NaN if either is NaN.
    examples: ["%r = arith.maximumf %a, %b : f32"]
    traits: [Commutative]

  minimumf:
    extends: FloatBinary
    class: MinimumFOp
    summary: The lesser, or NaN if either is NaN.
    examples: ["%r = arith.minimumf %a, %b : f32"]
    traits: [Commutative]

  maxnumf:
    extends: FloatBinary
    class: MaxNumFOp
    summary: The greater; a NaN loses to a number.
    examples: ["%r = arith.maxnumf %a, %b : f32"]
    traits: [Commutative]

  minnumf:
    extends: FloatBinary
    class: MinNumFOp
    summary: The lesser; a NaN loses to a number.
    examples: ["%r = arith.minnumf %a, %b : f32"]
    traits: [Commutative]

  negf:
    extends: Float
    class: NegFOp
    summary: The same number with the other sign.
    examples: ["%r = arith.negf %a : f32"]
    operands: {operand: FloatLike}
    format: $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  cmpf:
    extends: [Compare, FastMath]
    class: CmpFOp
    summary: Compares two floats. With a NaN, the `o` predicates are false and the `u` predicates true.
    examples: ["%less = arith.cmpf olt, %a, %b : f32"]
    operands: {lhs: FloatLike, rhs: FloatLike}
    attributes: {predicate: CmpFPredicate}
    format: $predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
