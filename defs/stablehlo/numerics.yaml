# Fourier transforms, triangular matrices and batch normalization.
odsgen: 1

constraints:
  Features: 1DTensorOf<[Float, Quantized]>

bases:
  BatchNorm:
    operands: {operand: RealTensor, scale: Features}
    attributes: {epsilon: F32Attr, feature_index: Dimension}
    let:
      features: bounded([shape($operand)[$feature_index]], [limits($operand)[$feature_index]], $operand)
    traits: [PureIfStatic, AgreeingElements]
    rules:
      the operand has the dimension of the features (C1): $feature_index < rank($operand)

traits:
  PerFeature:
    summary: These vectors have an element for each feature of a batch.
    parameters: [vectors]
    rules:
      the shapes of $vectors agree: have_compatible_shapes(type($vectors))
      the scale has an element for each feature:
        holds: sizes_agree(shape($scale)[0], shape($operand)[$feature_index])
        stage: op

ops:
  fft:
    summary: The Fourier transform along the last dimensions, or its inverse.
    description: >-
      RFFT takes real numbers and gives the half of the spectrum from which the rest follows. IRFFT undoes that.
    examples: ["%spectrum = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>"]
    operands: {operand: FloatOrComplexTensor}
    attributes: {fft_type: FftTypeAttr, fft_length: DenseI64ArrayAttr}
    results: {result: FloatOrComplexTensor}
    let:
      kind: $fft_type.value
      half: 0 if $fft_length[-1] == 0 else $fft_length[-1] / 2 + 1
      transformed: shape($operand)[rank($operand) - count($fft_length):]
      last: $half if $kind == RFFT else $fft_length[-1] if $kind == IRFFT else shape($operand)[-1]
      elements: real_part($operand) if $kind == IRFFT else ComplexType(real_part($operand))
    traits: [PureIfStatic, "Gives<result, bounded(shape($operand)[:-1] + [$last], limits($operand), $elements)>"]
    rules:
      there are one to three lengths (C3): 1 <= count($fft_length) <= 3
      the operand has a dimension for each (C1): count($fft_length) <= rank($operand)
      RFFT takes f32 or f64, and the others take complex numbers (C2): >-
        element_type($operand) is WideFloat if $kind == RFFT else element_type($operand) is ComplexType
      RFFT takes as many numbers as the lengths say (C4): $kind != RFFT or shapes_agree($transformed, $fft_length)
      IRFFT takes what RFFT gives for the lengths (C4, C5): >-
        $kind != IRFFT or shapes_agree($transformed, $fft_length[:-1] + [$half])
    format: $operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length custom<Signature>()

  cholesky:
    summary: For each positive definite matrix, the triangular one whose product with its adjoint that is.
    examples: ["%l = stablehlo.cholesky %a, lower = true : tensor<2x4x4xf32>"]
    operands: {a: InexactTensor}
    attributes: {lower: "DefaultValuedOptionalAttr<BoolAttr, false>"}
    results: {result: InexactTensor}
    traits: [NoMemoryEffect, AgreeingElements, "Gives<result, type($a)>"]
    rules:
      the operand holds square matrices (C2, C3): sizes_agree(shape($a)[-2], shape($a)[-1])
    format: $a (`,` `lower` `=` $lower^)? attr-dict `:` custom<TypeOrSignature>(type($a), type($result))

  triangular_solve:
    summary: For each triangular matrix `a`, the `x` for which `a x` or `x a` is `b`.
    examples:
      - |
        %x = "stablehlo.triangular_solve"(%a, %b) <{
          left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>
        }> : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    operands: {a: FloatOrComplexTensor, b: FloatOrComplexTensor}
    attributes: {left_side: BoolAttr, lower: BoolAttr, unit_diagonal: BoolAttr, transpose_a: TransposeAttr}
    results: {result: FloatOrComplexTensor}
    traits: ["PureIf<are_static(type(operands)) and not $unit_diagonal>", AgreeingElements, "Gives<result, type($b)>"]
    rules:
      a holds square matrices (C2, C3): sizes_agree(shape($a)[-2], shape($a)[-1])
      b holds as many matrices (C2, C3): rank($a) == rank($b) and shapes_agree(shape($a)[:-2], shape($b)[:-2])
      the matrices can be multiplied (C3): sizes_agree(shape($a)[-1], shape($b)[-2] if $left_side else shape($b)[-1])
      transpose_a is a way to transpose: $transpose_a.value != TRANSPOSE_INVALID

  batch_norm_inference:
    extends: BatchNorm
    summary: Each feature of a batch normalized by a given mean and variance, and then scaled and moved.
    examples:
      - |
        %y = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance) <{
          epsilon = 1.0e-3 : f32, feature_index = 1
        }>
          : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<8x3xf32>
    operands: {offset: Features, mean: Features, variance: Features}
    results: {result: RealTensor}
    traits: ["PerFeature<[scale, offset, mean, variance]>", "Gives<result, type($operand)>"]

  batch_norm_training:
    extends: BatchNorm
    summary: Each feature of a batch normalized, scaled and moved; and the mean and variance that it had.
    examples:
      - |
        %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{
          epsilon = 1.0e-3 : f32, feature_index = 1
        }>
          : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>)
    operands: {offset: Features}
    results: {output: RealTensor, batch_mean: Features, batch_var: Features}
    traits:
      - PerFeature<[scale, offset]>
      - Gives<output, type($operand)>
      - Gives<batch_mean, $features>
      - Gives<batch_var, $features>

  batch_norm_grad:
    extends: BatchNorm
    summary: The gradients of the operands of `batch_norm_training`, from that of its output.
    examples:
      - |
        %dx, %dscale, %doffset = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %dy) <{
          epsilon = 1.0e-3 : f32, feature_index = 1
        }>
          : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<8x3xf32>)
          -> (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>)
    operands: {mean: Features, variance: Features, grad_output: RealTensor}
    results: {grad_operand: RealTensor, grad_scale: Features, grad_offset: Features}
    traits:
      - PerFeature<[scale, mean, variance]>
      - Gives<grad_operand, type($operand)>
      - Gives<grad_scale, $features>
      - Gives<grad_offset, $features>
    rules:
      the gradient of the output has the operand's shape (C3): shapes_agree(shape($grad_output), shape($operand))
