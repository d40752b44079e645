# Functions of the elements at each position of tensors of one shape.
odsgen: 1

bases:
  Unary:
    traits: [Pure, Elementwise, SameOperandsAndResultShape]
    format: $operand attr-dict `:` type($operand) `->` type($result)
  Analytic:
    extends: Unary
    operands: {operand: FloatOrComplexTensor}
    results: {result: FloatOrComplexTensor}
    traits: [stablehlo.AgreeingTypes<result>]
  OfFloats: {extends: Analytic, operands: {operand: FloatTensor}, results: {result: FloatTensor}}
  Test:
    extends: Unary
    operands: {operand: FloatTensor}
    results: {result: BoolTensor}
    traits: ["stablehlo.Gives<result, with_element_type($operand, I1)>"]
  Binary:
    results: {result: FloatTensor}
    traits: [Pure, stablehlo.AgreeingTypes<result>]
    format: operands attr-dict `:` type(operands) `->` type($result)

ops:
  acos:
    extends: Analytic
    summary: The angle that has this cosine.
    examples: ["%y = chlo.acos %x : tensor<4xf32> -> tensor<4xf32>"]
  acosh:
    extends: Analytic
    summary: The inverse of the hyperbolic cosine.
    examples: ["%y = chlo.acosh %x : tensor<4xf32> -> tensor<4xf32>"]
  asin:
    extends: Analytic
    summary: The angle that has this sine.
    examples: ["%y = chlo.asin %x : tensor<4xf32> -> tensor<4xf32>"]
  asinh:
    extends: Analytic
    summary: The inverse of the hyperbolic sine.
    examples: ["%y = chlo.asinh %x : tensor<4xf32> -> tensor<4xf32>"]
  atan:
    extends: Analytic
    summary: The angle that has this tangent.
    examples: ["%y = chlo.atan %x : tensor<4xf32> -> tensor<4xf32>"]
  atanh:
    extends: Analytic
    summary: The inverse of the hyperbolic tangent.
    examples: ["%y = chlo.atanh %x : tensor<4xf32> -> tensor<4xf32>"]
  cosh:
    extends: Analytic
    summary: The hyperbolic cosine.
    examples: ["%y = chlo.cosh %x : tensor<4xf32> -> tensor<4xf32>"]
  sinh:
    extends: Analytic
    summary: The hyperbolic sine.
    examples: ["%y = chlo.sinh %x : tensor<4xf32> -> tensor<4xf32>"]
  tan:
    extends: Analytic
    summary: The tangent of an angle in radians.
    examples: ["%y = chlo.tan %x : tensor<4xf32> -> tensor<4xf32>"]
  square:
    extends: Analytic
    summary: The product of a number with itself.
    examples: ["%y = chlo.square %x : tensor<4xf32> -> tensor<4xf32>"]
  bessel_i1e:
    extends: Analytic
    summary: The modified Bessel function of the first kind and order one, times `exp(-abs(x))`.
    examples: ["%y = chlo.bessel_i1e %x : tensor<4xf32> -> tensor<4xf32>"]
  conj:
    extends: Analytic
    summary: The number with the other sign of its imaginary part.
    examples: ["%y = chlo.conj %x : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>"]
  _asin_acos_kernel:
    extends: Analytic
    class: AsinAcosKernelOp
    summary: The step that the inverse sines and cosines of a complex number share.
    examples: ["%y = chlo._asin_acos_kernel %x : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>"]
    operands: {operand: ComplexTensor}
    results: {result: ComplexTensor}

  erf:
    extends: OfFloats
    summary: The error function.
    examples: ["%y = chlo.erf %x : tensor<4xf32> -> tensor<4xf32>"]
  erfc:
    extends: OfFloats
    summary: One less the error function; exact for large numbers.
    examples: ["%y = chlo.erfc %x : tensor<4xf32> -> tensor<4xf32>"]
  erf_inv:
    extends: OfFloats
    summary: The inverse of the error function.
    examples: ["%y = chlo.erf_inv %x : tensor<4xf32> -> tensor<4xf32>"]
  lgamma:
    extends: OfFloats
    summary: The logarithm of the magnitude of the gamma function.
    examples: ["%y = chlo.lgamma %x : tensor<4xf32> -> tensor<4xf32>"]
  digamma:
    extends: OfFloats
    summary: The derivative of `lgamma`.
    examples: ["%y = chlo.digamma %x : tensor<4xf32> -> tensor<4xf32>"]

  is_inf:
    extends: Test
    summary: Whether a float is infinite.
    examples: ["%y = chlo.is_inf %x : tensor<4xf32> -> tensor<4xi1>"]
  is_neg_inf:
    extends: Test
    summary: Whether a float is infinite and negative.
    examples: ["%y = chlo.is_neg_inf %x : tensor<4xf32> -> tensor<4xi1>"]
  is_pos_inf:
    extends: Test
    summary: Whether a float is infinite and positive.
    examples: ["%y = chlo.is_pos_inf %x : tensor<4xf32> -> tensor<4xi1>"]

  next_after:
    extends: Binary
    summary: The float next to `x` in the direction of `y`.
    examples: ["%c = chlo.next_after %a, %b : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>"]
    operands: {x: FloatTensor, y: FloatTensor}
  polygamma:
    extends: Binary
    summary: The `n`th derivative of `digamma` at `x`.
    examples: ["%c = chlo.polygamma %a, %b : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>"]
    operands: {n: FloatTensor, x: FloatTensor}
  zeta:
    extends: Binary
    summary: Hurwitz's zeta function.
    examples: ["%c = chlo.zeta %a, %b : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>"]
    operands: {x: FloatTensor, q: FloatTensor}
  mulhi:
    extends: Binary
    summary: The upper half of the bits of a full product.
    examples: ["%c = chlo.mulhi %a, %b : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>"]
    operands: {lhs: stablehlo.IntTensor, rhs: stablehlo.IntTensor}
    results: {result: stablehlo.IntTensor}
    traits: [Commutative]
