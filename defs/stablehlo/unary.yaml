# Functions of each element of one tensor.
odsgen: 1

bases:
  Unary:
    traits: [Elementwise, SameOperandsAndResultShape, PureUnlessRefining]
    format: $operand attr-dict `:` custom<TypeOrSignature>(type($operand), type($result))
  UnaryOfOneType: {extends: Unary, traits: [AgreeingTypes<result>]}
  Approximated:
    extends: UnaryOfOneType
    operands: {operand: InexactTensor}
    attributes:
      result_accuracy: >-
        DefaultValuedOptionalAttr<ResultAccuracyAttr, ResultAccuracyAttr(0.0, 0.0, 0, ResultAccuracyModeAttr(DEFAULT))>
    results: {result: InexactTensor}
  Rounding: {extends: UnaryOfOneType, operands: {operand: RealTensor}, results: {result: RealTensor}}
  BitCount: {extends: UnaryOfOneType, operands: {operand: IntTensor}, results: {result: IntTensor}}
  RealValued:
    extends: Unary
    operands: {operand: FloatOrComplexTensor}
    results: {result: FloatTensor}
    traits: ["Gives<result, with_element_type($operand, real_part($operand))>"]

ops:
  cbrt:
    extends: Approximated
    summary: The cube root.
    examples: ["%y = stablehlo.cbrt %x : tensor<4xf32>"]
  cosine:
    extends: Approximated
    summary: The cosine of an angle in radians.
    examples: ["%y = stablehlo.cosine %x : tensor<4xf32>"]
  exponential:
    extends: Approximated
    class: ExpOp
    summary: e to the power of the operand.
    examples: ["%y = stablehlo.exponential %x : tensor<4xf32>"]
  exponential_minus_one:
    extends: Approximated
    class: Expm1Op
    summary: e to the power of the operand, less one; exact near zero.
    examples: ["%y = stablehlo.exponential_minus_one %x : tensor<4xf32>"]
  log:
    extends: Approximated
    summary: The natural logarithm.
    examples: ["%y = stablehlo.log %x : tensor<4xf32>"]
  log_plus_one:
    extends: Approximated
    class: Log1pOp
    summary: The natural logarithm of one more than the operand; exact near zero.
    examples: ["%y = stablehlo.log_plus_one %x : tensor<4xf32>"]
  logistic:
    extends: Approximated
    summary: "`1 / (1 + exp(-x))`."
    examples: ["%y = stablehlo.logistic %x : tensor<4xf32>"]
  rsqrt:
    extends: Approximated
    summary: One divided by the square root.
    examples: ["%y = stablehlo.rsqrt %x : tensor<4xf32>"]
  sine:
    extends: Approximated
    summary: The sine of an angle in radians.
    examples: ["%y = stablehlo.sine %x : tensor<4xf32>"]
  sqrt:
    extends: Approximated
    summary: The square root.
    examples: ["%y = stablehlo.sqrt %x : tensor<4xf32>"]
  tan:
    extends: Approximated
    summary: The tangent of an angle in radians.
    examples: ["%y = stablehlo.tan %x : tensor<4xf32>"]
  tanh:
    extends: Approximated
    summary: The hyperbolic tangent.
    examples: ["%y = stablehlo.tanh %x : tensor<4xf32>"]

  ceil:
    extends: Rounding
    summary: The least whole number that is not smaller.
    examples: ["%y = stablehlo.ceil %x : tensor<4xf32>"]
  floor:
    extends: Rounding
    summary: The greatest whole number that is not larger.
    examples: ["%y = stablehlo.floor %x : tensor<4xf32>"]
  round_nearest_afz:
    extends: Rounding
    class: RoundOp
    summary: The nearest whole number; from halfway, the one further from zero.
    examples: ["%y = stablehlo.round_nearest_afz %x : tensor<4xf32>"]
  round_nearest_even:
    extends: Rounding
    summary: The nearest whole number; from halfway, the even one.
    examples: ["%y = stablehlo.round_nearest_even %x : tensor<4xf32>"]

  count_leading_zeros:
    extends: BitCount
    class: ClzOp
    summary: How many zero bits stand before the highest one.
    examples: ["%y = stablehlo.count_leading_zeros %x : tensor<4xi32>"]
  popcnt:
    extends: BitCount
    class: PopulationCountOp
    summary: How many bits are set.
    examples: ["%y = stablehlo.popcnt %x : tensor<4xi32>"]
  not:
    extends: UnaryOfOneType
    summary: Each bit flipped.
    examples: ["%y = stablehlo.not %x : tensor<4xi1>"]
    operands: {operand: BitTensor}
    results: {result: BitTensor}
  negate:
    extends: UnaryOfOneType
    class: NegOp
    summary: The number with the other sign.
    examples: ["%y = stablehlo.negate %x : tensor<4xf32>"]
    operands: {operand: NumberTensor}
    results: {result: NumberTensor}
  sign:
    extends: UnaryOfOneType
    summary: The number divided by its magnitude, or zero.
    examples: ["%y = stablehlo.sign %x : tensor<4xf32>"]
    operands: {operand: SignedTensor}
    results: {result: SignedTensor}

  abs:
    extends: RealValued
    summary: The magnitude.
    examples: ["%y = stablehlo.abs %x : tensor<4xf32>"]
    operands: {operand: SignedTensor}
    results: {result: "RankedTensorOf<[SignedInt, Float, Quantized]>"}
  real:
    extends: RealValued
    summary: The real part.
    examples: ["%y = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>"]
  imag:
    extends: RealValued
    summary: The imaginary part, which is zero for a float.
    examples: ["%y = stablehlo.imag %z : (tensor<4xcomplex<f64>>) -> tensor<4xf64>"]

  is_finite:
    extends: Unary
    summary: Whether a float is neither infinite nor a NaN.
    examples: ["%ok = stablehlo.is_finite %x : (tensor<4xf32>) -> tensor<4xi1>"]
    operands: {x: RealTensor}
    results: {y: BoolTensor}
    traits: ["Gives<y, with_element_type($x, I1)>"]
    format: $x custom<Signature>()

  convert:
    extends: Unary
    summary: The nearest number of another type.
    examples: ["%y = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xf32>"]
    operands: {operand: UnquantizedTensor}
    results: {result: UnquantizedTensor}
    builders:
      to:
        summary: From the type of the result's elements.
        parameters: {element: Type, operand: Value}
        sets: {result: "with_element_type($operand, $element)"}

  bitcast_convert:
    summary: The same bits, read as elements of another type.
    description: An element that is split into narrower ones becomes a last dimension, and the other way round.
    examples: ["%bytes = stablehlo.bitcast_convert %x : (tensor<3xf32>) -> tensor<3x4xui8>"]
    operands: {operand: AxisTensor}
    results: {result: AxisTensor}
    let:
      from: stored_width($operand)
      to: stored_width($result)
      wide: shape($operand) if $from > $to else shape($result)
      narrow: shape($result) if $from > $to else shape($operand)
      shared: min(count($wide), count($narrow))
    traits: [PureUnlessRefining]
    rules:
      both sides are complex, or neither is (C2): >-
        (element_type($operand) is ComplexType) == (element_type($result) is ComplexType)
      the side with narrower elements has one more dimension, along which they make up a wide one (C1): >-
        $from == $to or count($narrow) == count($wide) + 1 and sizes_agree(scaled($narrow[-1], min($from, $to), 1),
        max($from, $to))
      the other sizes agree (C1): shapes_agree($wide[:$shared], $narrow[:$shared])
    format: $operand custom<Signature>()

  reduce_precision:
    summary: The nearest number of a float format with fewer bits, in the operand's type.
    examples: ["%y = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>"]
    operands: {operand: RealTensor}
    attributes:
      exponent_bits: ConfinedAttr<I32Attr, [IntPositive]>
      mantissa_bits: ConfinedAttr<I32Attr, [IntNonNegative]>
    results: {output: RealTensor}
    traits: [Elementwise, PureUnlessRefining, AgreeingTypes<output>]
    format: >-
      $operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits)
      attr-dict `:` custom<TypeOrSignature>(type($operand), type($output))

  uniform_quantize:
    extends: Unary
    summary: The nearest number of a quantized type.
    examples: ["%q = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:3>>"]
    operands: {operand: "RankedTensorOf<[Float, Quantized, PerAxis], [ScalesFit]>"}
    results: {result: QuantizedTensor}
    rules:
      both sides stand for the same floats (C2): >-
        quantization($result).expressed_type
        == (quantization($operand).expressed_type if is_quantized($operand) else element_type($operand))

  uniform_dequantize:
    extends: Unary
    summary: The float that a quantized number stands for.
    examples: ["%x = stablehlo.uniform_dequantize %q : (tensor<4x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<4xf32>"]
    operands: {operand: QuantizedTensor}
    results: {result: FloatTensor}
    traits: ["Gives<result, unbounded(shape($operand), quantization($operand).expressed_type)>"]
