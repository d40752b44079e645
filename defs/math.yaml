odsgen: 1
dialect: math
summary: Mathematical functions of floats and integers, and element by element of vectors and tensors.
imports: [arith]

bases:
  Function:
    traits: [Pure, ElementwiseMappable]
  Float:
    extends: [Function, arith.FastMath]
  FloatValued:
    extends: Float
    results: {result: FloatLike}
    traits: [SameOperandsAndResultType]
  FloatUnary:
    extends: FloatValued
    operands: {operand: FloatLike}
    format: $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  FloatBinary:
    extends: FloatValued
    operands: {lhs: FloatLike, rhs: FloatLike}
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  IntegerValued:
    extends: Function
    results: {result: SignlessIntegerOrIndexLike}
    traits: [SameOperandsAndResultType]
  IntegerUnary:
    extends: IntegerValued
    operands: {operand: SignlessIntegerOrIndexLike}
    format: $operand attr-dict `:` type($result)
  Classification:
    extends: Float
    operands: {operand: FloatLike}
    results: {result: BoolLike}
    rules:
      result type has i1 element type and same shape as operands: type($result) == with_element_type($operand, I1)
    format: $operand attr-dict `:` type($operand)

ops:
  # Signs, rounding and ranges.
  absf:
    extends: FloatUnary
    class: AbsFOp
    summary: A float without its sign.
    examples: ["%r = math.absf %x : f32"]

  copysign:
    extends: FloatBinary
    class: CopySignOp
    summary: The magnitude of the first float with the sign of the second.
    examples: ["%r = math.copysign %x, %y : f32"]

  ceil:
    extends: FloatUnary
    summary: Rounds up to a whole number.
    examples: ["%r = math.ceil %x : f32"]

  floor:
    extends: FloatUnary
    summary: Rounds down to a whole number.
    examples: ["%r = math.floor %x : f32"]

  round:
    extends: FloatUnary
    summary: Rounds to the nearest whole number, and halves away from zero.
    examples: ["%r = math.round %x : f32"]

  roundeven:
    extends: FloatUnary
    class: RoundEvenOp
    summary: Rounds to the nearest whole number, and halves to the even one.
    examples: ["%r = math.roundeven %x : f32"]

  trunc:
    extends: FloatUnary
    summary: Rounds towards zero to a whole number.
    examples: ["%r = math.trunc %x : f32"]

  clampf:
    extends: FloatValued
    class: ClampFOp
    summary: The number between two bounds that is nearest to a value.
    examples: ["%r = math.clampf %x to [%low, %high] : f32"]
    operands: {value: FloatLike, min: FloatLike, max: FloatLike}
    format: $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  fma:
    extends: FloatValued
    summary: "`a * b + c`, rounded once."
    examples: ["%r = math.fma %a, %b, %c fastmath<contract> : f64"]
    operands: {a: FloatLike, b: FloatLike, c: FloatLike}
    format: $a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  # Powers, roots and logarithms.
  sqrt:
    extends: FloatUnary
    summary: The square root.
    examples: ["%r = math.sqrt %x : f32"]

  rsqrt:
    extends: FloatUnary
    summary: One over the square root.
    examples: ["%r = math.rsqrt %x : f32"]

  cbrt:
    extends: FloatUnary
    summary: The cube root.
    examples: ["%r = math.cbrt %x : f32"]

  powf:
    extends: FloatBinary
    class: PowFOp
    summary: A float to the power of a float.
    examples: ["%r = math.powf %x, %y : f32"]

  fpowi:
    extends: Float
    class: FPowIOp
    summary: A float to the power of a signed integer.
    examples: ["%r = math.fpowi %x, %n : f32, i32"]
    operands: {lhs: FloatLike, rhs: SignlessIntegerOrIndexLike}
    results: {result: FloatLike}
    traits: [SameOperandsAndResultShape, "AllTypesMatch<[lhs, result]>"]
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)

  exp:
    extends: FloatUnary
    summary: The number e to a power.
    examples: ["%r = math.exp %x : f32"]

  exp2:
    extends: FloatUnary
    summary: Two to a power.
    examples: ["%r = math.exp2 %x : f32"]

  expm1:
    extends: FloatUnary
    class: ExpM1Op
    summary: "`exp(x) - 1`, accurate near zero."
    examples: ["%r = math.expm1 %x : f32"]

  log:
    extends: FloatUnary
    summary: The natural logarithm.
    examples: ["%r = math.log %x : f32"]

  log2:
    extends: FloatUnary
    summary: The logarithm to base two.
    examples: ["%r = math.log2 %x : f32"]

  log10:
    extends: FloatUnary
    summary: The logarithm to base ten.
    examples: ["%r = math.log10 %x : f32"]

  log1p:
    extends: FloatUnary
    summary: "`log(1 + x)`, accurate near zero."
    examples: ["%r = math.log1p %x : f32"]

  erf:
    extends: FloatUnary
    summary: The Gauss error function.
    examples: ["%r = math.erf %x : f32"]

  erfc:
    extends: FloatUnary
    summary: "`1 - erf(x)`, accurate for large numbers."
    examples: ["%r = math.erfc %x : f32"]

  # Trigonometry, in radians.
  sin:
    extends: FloatUnary
    summary: The sine.
    examples: ["%r = math.sin %x : f32"]

  cos:
    extends: FloatUnary
    summary: The cosine.
    examples: ["%r = math.cos %x : f32"]

  tan:
    extends: FloatUnary
    summary: The tangent.
    examples: ["%r = math.tan %x : f32"]

  sincos:
    extends: Float
    summary: The sine and the cosine at once.
    examples: ["%s, %c = math.sincos %x : f32"]
    operands: {operand: FloatLike}
    results: {sin: FloatLike, cos: FloatLike}
    traits: [SameOperandsAndResultShape, "AllTypesMatch<[operand, sin, cos]>"]
    format: $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)

  asin:
    extends: FloatUnary
    summary: The angle with this sine.
    examples: ["%r = math.asin %x : f32"]

  acos:
    extends: FloatUnary
    summary: The angle with this cosine.
    examples: ["%r = math.acos %x : f32"]

  atan:
    extends: FloatUnary
    summary: The angle with this tangent.
    examples: ["%r = math.atan %x : f32"]

  atan2:
    extends: FloatBinary
    summary: The angle of the point `(rhs, lhs)`.
    examples: ["%r = math.atan2 %x, %y : f32"]

  sinh:
    extends: FloatUnary
    summary: The hyperbolic sine.
    examples: ["%r = math.sinh %x : f32"]

  cosh:
    extends: FloatUnary
    summary: The hyperbolic cosine.
    examples: ["%r = math.cosh %x : f32"]

  tanh:
    extends: FloatUnary
    summary: The hyperbolic tangent.
    examples: ["%r = math.tanh %x : f32"]

  asinh:
    extends: FloatUnary
    summary: The inverse of `sinh`.
    examples: ["%r = math.asinh %x : f32"]

  acosh:
    extends: FloatUnary
    summary: The inverse of `cosh`.
    examples: ["%r = math.acosh %x : f32"]

  atanh:
    extends: FloatUnary
    summary: The inverse of `tanh`.
    examples: ["%r = math.atanh %x : f32"]

  # Kinds of float.
  isfinite:
    extends: Classification
    class: IsFiniteOp
    summary: Whether a float is neither infinite nor NaN.
    examples: ["%r = math.isfinite %x : vector<4xf32>"]

  isinf:
    extends: Classification
    class: IsInfOp
    summary: Whether a float is infinite.
    examples: ["%r = math.isinf %x : vector<4xf32>"]

  isnan:
    extends: Classification
    class: IsNaNOp
    summary: Whether a float is NaN.
    examples: ["%r = math.isnan %x : vector<4xf32>"]

  isnormal:
    extends: Classification
    class: IsNormalOp
    summary: Whether a float is finite, and neither zero nor subnormal.
    examples: ["%r = math.isnormal %x : vector<4xf32>"]

  # Integers.
  absi:
    extends: IntegerUnary
    class: AbsIOp
    summary: The magnitude of a signed integer.
    examples: ["%r = math.absi %x : i32"]

  ctlz:
    extends: IntegerUnary
    class: CountLeadingZerosOp
    summary: How many zeros stand above the highest set bit.
    examples: ["%r = math.ctlz %x : i32"]

  cttz:
    extends: IntegerUnary
    class: CountTrailingZerosOp
    summary: How many zeros stand below the lowest set bit.
    examples: ["%r = math.cttz %x : i32"]

  ctpop:
    extends: IntegerUnary
    class: CtPopOp
    summary: How many bits are set.
    examples: ["%r = math.ctpop %x : i32"]

  ipowi:
    extends: IntegerValued
    class: IPowIOp
    summary: A signed integer to the power of another.
    examples: ["%r = math.ipowi %x, %n : i32"]
    operands: {lhs: SignlessIntegerOrIndexLike, rhs: SignlessIntegerOrIndexLike}
    format: $lhs `,` $rhs attr-dict `:` type($result)
