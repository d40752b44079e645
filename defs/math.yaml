odsgen: 1
dialect: math
summary: Mathematical functions of floats and integers, and element by element of vectors and tensors.
imports: [arith]

functions:
  library:
    summary: The function of that name in C's library, computed as a double and rounded to the number's format.
    parameters: {name: str, number: float}
    returns: Optional<float>
    module: &module odsgen.hooks.math
  library_of_two:
    summary: The same for a function of two numbers. The result has the format of the first.
    parameters: {name: str, first: float, second: float}
    returns: Optional<float>
    module: *module
  wrapped_power:
    summary: The low bits of a power, which for a negative exponent is rounded towards zero.
    parameters: {base: int, exponent: int, width: int}
    returns: int
    module: *module
  is_portable:
    summary: Whether a result of the library may be folded. Other formats, and the bits of a NaN, depend on the target.
    parameters: [result]
    is: bit_width($result) in [32, 64] and not is_nan($result)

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
    poison_if: arith.breaks_promise($fastmath, [$operand, $result])
    approximate_if: arith.allows_other_results($fastmath)
  FloatBinary:
    extends: FloatValued
    operands: {lhs: FloatLike, rhs: FloatLike}
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
    poison_if: arith.breaks_promise($fastmath, [$lhs, $rhs, $result])
    approximate_if: arith.allows_other_results($fastmath)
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
    poison_if: arith.breaks_promise($fastmath, [$operand])

ops:
  # Signs, rounding and ranges.
  absf:
    extends: FloatUnary
    class: AbsFOp
    summary: A float without its sign.
    examples: ["%r = math.absf %x : f32"]
    computes: {result: "with_sign($operand, false)"}

  copysign:
    extends: FloatBinary
    class: CopySignOp
    summary: The magnitude of the first float with the sign of the second.
    examples: ["%r = math.copysign %x, %y : f32"]
    computes: {result: "with_sign($lhs, is_negative($rhs))"}

  ceil:
    extends: FloatUnary
    summary: Rounds up to a whole number.
    examples: ["%r = math.ceil %x : f32"]
    computes: {result: 'integral($operand, "upward")'}

  floor:
    extends: FloatUnary
    summary: Rounds down to a whole number.
    examples: ["%r = math.floor %x : f32"]
    computes: {result: 'integral($operand, "downward")'}

  round:
    extends: FloatUnary
    summary: Rounds to the nearest whole number, and halves away from zero.
    examples: ["%r = math.round %x : f32"]
    computes: {result: 'integral($operand, "to_nearest_away")'}

  roundeven:
    extends: FloatUnary
    class: RoundEvenOp
    summary: Rounds to the nearest whole number, and halves to the even one.
    examples: ["%r = math.roundeven %x : f32"]
    computes: {result: 'integral($operand, "to_nearest_even")'}

  trunc:
    extends: FloatUnary
    summary: Rounds towards zero to a whole number.
    examples: ["%r = math.trunc %x : f32"]
    computes: {result: 'integral($operand, "toward_zero")'}

  clampf:
    extends: FloatValued
    class: ClampFOp
    summary: The number between two bounds that is nearest to a value.
    examples: ["%r = math.clampf %x to [%low, %high] : f32"]
    operands: {value: FloatLike, min: FloatLike, max: FloatLike}
    format: $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
    computes: {result: "max(min($value, $max), $min)"}
    poison_if: $min > $max or arith.breaks_promise($fastmath, [$value, $min, $max])
    approximate_if: arith.allows_other_results($fastmath)

  fma:
    extends: FloatValued
    summary: "`a * b + c`, rounded once."
    examples: ["%r = math.fma %a, %b, %c fastmath<contract> : f64"]
    operands: {a: FloatLike, b: FloatLike, c: FloatLike}
    format: $a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
    computes: {result: "multiply_add($a, $b, $c)"}
    poison_if: arith.breaks_promise($fastmath, [$a, $b, $c, $result])
    approximate_if: arith.allows_other_results($fastmath)

  # Powers, roots and logarithms.
  sqrt:
    extends: FloatUnary
    summary: The square root.
    examples: ["%r = math.sqrt %x : f32"]
    computes: {result: square_root($operand)}
    fold_if: not is_nan($result)

  rsqrt:
    extends: FloatUnary
    summary: One over the square root.
    examples: ["%r = math.rsqrt %x : f32"]
    computes: {result: 1.0 / square_root($operand)}
    fold_if: not is_nan($result)

  cbrt:
    extends: FloatUnary
    summary: The cube root.
    examples: ["%r = math.cbrt %x : f32"]
    computes: {result: 'library("cbrt", $operand)'}
    fold_if: is_portable($result)

  powf:
    extends: FloatBinary
    class: PowFOp
    summary: A float to the power of a float.
    examples: ["%r = math.powf %x, %y : f32"]
    computes: {result: 'library_of_two("pow", $lhs, $rhs)'}
    fold_if: is_portable($result)

  fpowi:
    extends: Float
    class: FPowIOp
    summary: A float to the power of a signed integer.
    examples: ["%r = math.fpowi %x, %n : f32, i32"]
    operands: {lhs: FloatLike, rhs: SignlessIntegerOrIndexLike}
    results: {result: FloatLike}
    traits: [SameOperandsAndResultShape, "AllTypesMatch<[lhs, result]>"]
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)
    computes:
      result: >-
        with_sign(library_of_two("pow", $lhs, rounded(signed($rhs), F64)), is_negative($lhs) and signed($rhs) % 2 == 1)
    poison_if: arith.breaks_promise($fastmath, [$lhs, $result])
    approximate_if: arith.allows_other_results($fastmath)
    fold_if: is_portable($result)

  exp:
    extends: FloatUnary
    summary: The number e to a power.
    examples: ["%r = math.exp %x : f32"]
    computes: {result: 'library("exp", $operand)'}
    fold_if: is_portable($result)

  exp2:
    extends: FloatUnary
    summary: Two to a power.
    examples: ["%r = math.exp2 %x : f32"]
    computes: {result: 'library("exp2", $operand)'}
    fold_if: is_portable($result)

  expm1:
    extends: FloatUnary
    class: ExpM1Op
    summary: "`exp(x) - 1`, accurate near zero."
    examples: ["%r = math.expm1 %x : f32"]
    computes: {result: 'library("expm1", $operand)'}
    fold_if: is_portable($result)

  log:
    extends: FloatUnary
    summary: The natural logarithm.
    examples: ["%r = math.log %x : f32"]
    computes: {result: 'library("log", $operand)'}
    fold_if: is_portable($result)

  log2:
    extends: FloatUnary
    summary: The logarithm to base two.
    examples: ["%r = math.log2 %x : f32"]
    computes: {result: 'library("log2", $operand)'}
    fold_if: is_portable($result)

  log10:
    extends: FloatUnary
    summary: The logarithm to base ten.
    examples: ["%r = math.log10 %x : f32"]
    computes: {result: 'library("log10", $operand)'}
    fold_if: is_portable($result)

  log1p:
    extends: FloatUnary
    summary: "`log(1 + x)`, accurate near zero."
    examples: ["%r = math.log1p %x : f32"]
    computes: {result: 'library("log1p", $operand)'}
    fold_if: is_portable($result)

  erf:
    extends: FloatUnary
    summary: The Gauss error function.
    examples: ["%r = math.erf %x : f32"]
    computes: {result: 'library("erf", $operand)'}
    fold_if: is_portable($result)

  erfc:
    extends: FloatUnary
    summary: "`1 - erf(x)`, accurate for large numbers."
    examples: ["%r = math.erfc %x : f32"]
    computes: {result: 'library("erfc", $operand)'}
    fold_if: is_portable($result)

  # Trigonometry, in radians.
  sin:
    extends: FloatUnary
    summary: The sine.
    examples: ["%r = math.sin %x : f32"]
    computes: {result: 'library("sin", $operand)'}
    fold_if: is_portable($result)

  cos:
    extends: FloatUnary
    summary: The cosine.
    examples: ["%r = math.cos %x : f32"]
    computes: {result: 'library("cos", $operand)'}
    fold_if: is_portable($result)

  tan:
    extends: FloatUnary
    summary: The tangent.
    examples: ["%r = math.tan %x : f32"]
    computes: {result: 'library("tan", $operand)'}
    fold_if: is_portable($result)

  sincos:
    extends: Float
    summary: The sine and the cosine at once.
    examples: ["%s, %c = math.sincos %x : f32"]
    operands: {operand: FloatLike}
    results: {sin: FloatLike, cos: FloatLike}
    traits: [SameOperandsAndResultShape, "AllTypesMatch<[operand, sin, cos]>"]
    format: $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)
    computes:
      sin: library("sin", $operand)
      cos: library("cos", $operand)
    poison_if: arith.breaks_promise($fastmath, [$operand, $sin])
    approximate_if: arith.allows_other_results($fastmath)
    fold_if: is_portable($sin)

  asin:
    extends: FloatUnary
    summary: The angle with this sine.
    examples: ["%r = math.asin %x : f32"]
    computes: {result: 'library("asin", $operand)'}
    fold_if: is_portable($result)

  acos:
    extends: FloatUnary
    summary: The angle with this cosine.
    examples: ["%r = math.acos %x : f32"]
    computes: {result: 'library("acos", $operand)'}
    fold_if: is_portable($result)

  atan:
    extends: FloatUnary
    summary: The angle with this tangent.
    examples: ["%r = math.atan %x : f32"]
    computes: {result: 'library("atan", $operand)'}
    fold_if: is_portable($result)

  atan2:
    extends: FloatBinary
    summary: The angle of the point `(rhs, lhs)`.
    examples: ["%r = math.atan2 %x, %y : f32"]
    computes: {result: 'library_of_two("atan2", $lhs, $rhs)'}
    fold_if: is_portable($result)

  sinh:
    extends: FloatUnary
    summary: The hyperbolic sine.
    examples: ["%r = math.sinh %x : f32"]
    computes: {result: 'library("sinh", $operand)'}
    fold_if: is_portable($result)

  cosh:
    extends: FloatUnary
    summary: The hyperbolic cosine.
    examples: ["%r = math.cosh %x : f32"]
    computes: {result: 'library("cosh", $operand)'}
    fold_if: is_portable($result)

  tanh:
    extends: FloatUnary
    summary: The hyperbolic tangent.
    examples: ["%r = math.tanh %x : f32"]
    computes: {result: 'library("tanh", $operand)'}
    fold_if: is_portable($result)

  asinh:
    extends: FloatUnary
    summary: The inverse of `sinh`.
    examples: ["%r = math.asinh %x : f32"]
    computes: {result: 'library("asinh", $operand)'}
    fold_if: is_portable($result)

  acosh:
    extends: FloatUnary
    summary: The inverse of `cosh`.
    examples: ["%r = math.acosh %x : f32"]
    computes: {result: 'library("acosh", $operand)'}
    fold_if: is_portable($result)

  atanh:
    extends: FloatUnary
    summary: The inverse of `tanh`.
    examples: ["%r = math.atanh %x : f32"]
    computes: {result: 'library("atanh", $operand)'}
    fold_if: is_portable($result)

  # Kinds of float.
  isfinite:
    extends: Classification
    class: IsFiniteOp
    summary: Whether a float is neither infinite nor NaN.
    examples: ["%r = math.isfinite %x : vector<4xf32>"]
    computes: {result: not (is_nan($operand) or is_infinite($operand))}

  isinf:
    extends: Classification
    class: IsInfOp
    summary: Whether a float is infinite.
    examples: ["%r = math.isinf %x : vector<4xf32>"]
    computes: {result: is_infinite($operand)}

  isnan:
    extends: Classification
    class: IsNaNOp
    summary: Whether a float is NaN.
    examples: ["%r = math.isnan %x : vector<4xf32>"]
    computes: {result: is_nan($operand)}

  isnormal:
    extends: Classification
    class: IsNormalOp
    summary: Whether a float is finite, and neither zero nor subnormal.
    examples: ["%r = math.isnormal %x : vector<4xf32>"]
    computes: {result: is_normal($operand)}

  # Integers.
  absi:
    extends: IntegerUnary
    class: AbsIOp
    summary: The magnitude of a signed integer.
    examples: ["%r = math.absi %x : i32"]
    computes: {result: abs(signed($operand))}

  ctlz:
    extends: IntegerUnary
    class: CountLeadingZerosOp
    summary: How many zeros stand above the highest set bit.
    examples: ["%r = math.ctlz %x : i32"]
    computes: {result: bit_width($operand) - ceil_log2(unsigned($operand) + 1)}

  cttz:
    extends: IntegerUnary
    class: CountTrailingZerosOp
    summary: How many zeros stand below the lowest set bit.
    examples: ["%r = math.cttz %x : i32"]
    computes: {result: "count_ones(unsigned((unsigned($operand) - 1) & (-1 - unsigned($operand)), $operand))"}

  ctpop:
    extends: IntegerUnary
    class: CtPopOp
    summary: How many bits are set.
    examples: ["%r = math.ctpop %x : i32"]
    computes: {result: count_ones(unsigned($operand))}

  ipowi:
    extends: IntegerValued
    class: IPowIOp
    summary: A signed integer to the power of another.
    examples: ["%r = math.ipowi %x, %n : i32"]
    operands: {lhs: SignlessIntegerOrIndexLike, rhs: SignlessIntegerOrIndexLike}
    format: $lhs `,` $rhs attr-dict `:` type($result)
    computes: {result: "wrapped_power(signed($lhs), signed($rhs), bit_width($result))"}
    poison_if: signed($lhs) == 0 and signed($rhs) < 0
