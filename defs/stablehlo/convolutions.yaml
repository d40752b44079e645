# Convolutions.
odsgen: 1

traits:
  WindowSteps:
    summary: An optional attribute with a positive number for each dimension of a window. An empty one means ones.
    parameters: [numbers, rank]
    optional: {when: "true"}
    rules:
      $numbers has a number for each dimension of the window: not $when or count($numbers) in [0, $rank]
      the numbers in $numbers are positive: not $when or $numbers > 0
  WindowPadding:
    summary: The optional attribute `padding` has a row for each dimension of a window. An empty one means zeros.
    parameters: [rank]
    rules:
      padding has a low and a high number for each dimension of the window: shape($padding) in [[0, 2], [$rank, 2]]

bases:
  Convolution:
    extends: Product
    attributes:
      dimension_numbers: ConvDimensionNumbersAttr
      feature_group_count: Count
      batch_group_count: Count
      window_strides: OptionalAttr<DenseI64ArrayAttr>
      lhs_dilation: OptionalAttr<DenseI64ArrayAttr>
      rhs_dilation: OptionalAttr<DenseI64ArrayAttr>
      window_reversal: OptionalAttr<DenseBoolArrayAttr>
      precision_config: OptionalAttr<PrecisionConfig>
    let:
      numbers: $dimension_numbers
      rank: count($numbers.input_spatial_dimensions)
      pads: repeat(0, 2 * $rank)
      is_padding_known: "true"
      batches: shape($lhs)[$numbers.input_batch_dimension]
      features: shape($lhs)[$numbers.input_feature_dimension]
      outputs: shape($rhs)[$numbers.kernel_output_feature_dimension]
      window: picked(shape($rhs), $numbers.kernel_spatial_dimensions)
      places: >-
        window_counts(picked(shape($lhs), $numbers.input_spatial_dimensions), $window, or_ones($window_strides, $rank),
        $pads, or_ones($lhs_dilation, $rank), or_ones($rhs_dilation, $rank)) if $is_padding_known
        else repeat(dynamic, $rank)
      order: "[$numbers.output_batch_dimension, $numbers.output_feature_dimension] + $numbers.output_spatial_dimensions"
      sizes: placed([scaled($batches, 1, $batch_group_count), $outputs] + $places, $order)
    traits:
      - >-
        PredOpTrait<"the operands have the rank that the dimension numbers say (C1, C12)", rank([$lhs, $rhs]) == $rank
        + 2>
      - WindowSteps<window_strides, $rank, $is_padding_known>
      - WindowSteps<lhs_dilation, $rank, $is_padding_known>
      - WindowSteps<rhs_dilation, $rank, $is_padding_known>
      - Precise
      - QuantizedProduct
    rules:
      window_reversal has a flag for each spatial dimension (C9): >-
        not $is_padding_known or count($window_reversal) in [0, $rank]
      each dimension of the input is named once (C13): >-
        sorted([$numbers.input_batch_dimension, $numbers.input_feature_dimension] + $numbers.input_spatial_dimensions)
        == range($rank + 2)
      each dimension of the kernel is named once (C17, C18): >-
        sorted([$numbers.kernel_input_feature_dimension, $numbers.kernel_output_feature_dimension]
        + $numbers.kernel_spatial_dimensions) == range($rank + 2)
      each dimension of the result is named once (C19, C20): sorted($order) == range($rank + 2)
      the operands have one element type, unless the kernel is quantized (C27): >-
        is_quantized($rhs) or element_type($lhs) == element_type($rhs)
      only the features or only the batch are grouped (C23): $feature_group_count == 1 or $batch_group_count == 1
      the batch divides into its groups (C10): divides($batch_group_count, $batches)
      the input features divide into their groups (C11): divides($feature_group_count, $features)
      the kernel takes one group of input features (C14): >-
        sizes_agree(shape($rhs)[$numbers.kernel_input_feature_dimension], scaled($features, 1, $feature_group_count))
      the output features divide into the groups (C15, C16): divides($batch_group_count * $feature_group_count, $outputs)
      the kernel is not empty along a spatial dimension: not $is_padding_known or 0 not in $window
      the kernel is quantized along no axis but its output features (C29): >-
        not is_per_axis($rhs) or quantization($rhs).axis == $numbers.kernel_output_feature_dimension
      the result is quantized along no axis but its features (C30): >-
        not is_per_axis($result) or quantization($result).axis == $numbers.output_feature_dimension

ops:
  convolution:
    extends: Convolution
    summary: The dot product of a kernel with each window of a tensor.
    description: The constructor gives the result the elements of `lhs`, and `results=` any others.
    examples:
      - |
        %maps = stablehlo.convolution(%images, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
          window = {stride = [2, 2], pad = [[1, 1], [0, 1]]} {batch_group_count = 1, feature_group_count = 1}
          : (tensor<1x8x8x3xf32>, tensor<3x3x3x16xf32>) -> tensor<1x4x4x16xf32>
    attributes: {padding: OptionalAttr<I64ElementsAttr>}
    let:
      pads: or_no_padding($padding, $rank)
    traits: [PureIfStatic, WindowPadding<$rank>, "GivesShape<result, unbounded($sizes, $lhs)>"]
    format: >-
      `(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,`
      `window` `=` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)
      custom<CheckedAttributes>(attr-dict) `:` functional-type(operands, results)

  dynamic_conv:
    extends: Convolution
    summary: As `convolution`, with padding that is a value.
    description: >-
      As in StableHLO, the window is checked only if that value is a constant, and the result's shape not at all.
    examples:
      - |
        %maps = "stablehlo.dynamic_conv"(%signal, %kernel, %padding) <{
          dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1,
          feature_group_count = 1
        }> : (tensor<1x8x3xf32>, tensor<2x3x4xf32>, tensor<1x2xi32>) -> tensor<1x?x4xf32>
    operands: {rhs: Tensor, padding: "2DTensorOf<[Int]> & HasStaticShapePred"}
    results: {result: Tensor}
    let:
      pads: known_integers($padding)
      is_padding_known: present($pads)
    traits: ["PureIfKnown<[padding]>"]
    rules:
      padding has a low and a high number for each spatial dimension (C4): shape($padding) == [$rank, 2]
      the result is built with the shape that is known:
        holds: type($result) == unbounded($sizes, $lhs)
        stage: building

functions:
  placed:
    summary: The items, each at the position that a permutation gives for it.
    parameters: {items: List<int>, positions: List<int>}
    is: >-
      flatten([[$item for $item, $position in zip($items, $positions) if $position == $at]
      for $at in range(count($items))])
