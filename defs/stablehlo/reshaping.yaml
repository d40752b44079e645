# Ops that repeat or rearrange all the elements of a tensor, and those about its sizes.
odsgen: 1

bases:
  Broadcast:
    operands: {operand: AxisTensor}
    attributes: {broadcast_dimensions: DenseI64ArrayAttr}
    let:
      axis: quantization($operand).axis
    rules:
      the elements agree (C1): elements_agree($operand, $result)
      each dimension of the operand has a place (C2): count($broadcast_dimensions) == rank($operand)
      those are different dimensions of the result (C3, C4): are_dimensions($broadcast_dimensions, rank($result))
      per-tensor quantized elements stay as they are (C1): >-
        is_per_axis($operand) or element_type($operand) == element_type($result)
      a quantized axis goes to its place, with its scales (C6): >-
        not is_per_axis($result) or quantization($result).axis == $broadcast_dimensions[$axis]
        and (shape($operand)[$axis] != 1 or quantization($result).scales == quantization($operand).scales[0]
        and quantization($result).zero_points == quantization($operand).zero_points[0])

  Reshape:
    operands: {operand: AxisTensor}
    let:
      are_static: are_static(type([$operand, $result]))
      from: quantization($operand).axis
      to: quantization($result).axis
    rules:
      the elements agree (C1): elements_agree($operand, $result)
      quantized elements keep their scales (C1): not is_quantized($operand) or same_scales($operand, $result)
      the number of elements stays the same (C2): not $are_static or element_count($operand) == element_count($result)
      each element stays at its position along a quantized axis (C3): >-
        not (is_per_axis($operand) and $are_static) or shape($operand)[$from] == shape($result)[$to]
        and product(shape($operand)[:$from]) == product(shape($result)[:$to])
    format: operands custom<Signature>()

ops:
  broadcast:
    summary: A tensor repeated along new leading dimensions.
    examples: ["%rows = stablehlo.broadcast %row, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>"]
    operands: {operand: Tensor}
    attributes: {broadcast_sizes: DenseI64ArrayAttr}
    results: {result: AxisTensor}
    traits:
      - Pure
      - SameOperandsAndResultElementType
      - Gives<result, unbounded($broadcast_sizes + shape($operand), $operand)>
    rules:
      no size is negative: $broadcast_sizes >= 0
    format: $operand `,` `sizes` `=` $broadcast_sizes custom<Signature>()

  broadcast_in_dim:
    extends: Broadcast
    summary: A tensor repeated to fill a shape, in which each of its dimensions has a given place.
    examples: ["%columns = stablehlo.broadcast_in_dim %x, dims = [0] : (tensor<3xf32>) -> tensor<3x5xf32>"]
    results: {result: BoundedAxisTensor}
    traits: [PureIfStatic]
    rules:
      each size of the operand is 1 or that of its place (C5): >-
        all($size in [dynamic, 1, shape($result)[$place]]
        for $size, $place in zip(shape($operand), $broadcast_dimensions))
    format: $operand `,` `dims` `=` $broadcast_dimensions custom<Signature>()

  dynamic_broadcast_in_dim:
    extends: Broadcast
    summary: As `broadcast_in_dim`, with a shape that is a value.
    examples:
      - |
        %all = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [1]
          : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
    operands: {output_dimensions: StaticSizes}
    attributes:
      known_expanding_dimensions: OptionalAttr<DenseI64ArrayAttr>
      known_nonexpanding_dimensions: OptionalAttr<DenseI64ArrayAttr>
    results: {result: AxisTensor}
    let:
      sizes: known_integers($output_dimensions) if present(known_integers($output_dimensions)) else shape($result)
    traits: ["PureIfKnown<[output_dimensions]>", "ShapedBy<output_dimensions, result>"]
    rules:
      each size of the operand is 1 or agrees with that of its place (C5): >-
        all($size == 1 or sizes_agree($size, $sizes[$place])
        for $size, $place in zip(shape($operand), $broadcast_dimensions))
      the hints are about different dimensions of the operand (C8 to C10): >-
        are_dimensions(flatten([$hint.values
        for $hint in [$known_expanding_dimensions, $known_nonexpanding_dimensions]]), rank($operand))
    format: $operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions custom<Signature>()

  reshape:
    extends: Reshape
    summary: The same elements in the same order, in another shape.
    examples: ["%flat = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xf32>"]
    results: {result: BoundedAxisTensor}
    traits: [PureIfStatic]

  dynamic_reshape:
    extends: Reshape
    summary: As `reshape`, with a shape that is a value.
    examples: ["%grid = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>"]
    operands: {output_shape: StaticSizes}
    results: {result: AxisTensor}
    traits: ["PureIfKnown<[output_shape]>", "ShapedBy<output_shape, result>"]
    rules:
      output_shape has a size for each dimension of the result (C4): element_count($output_shape) == rank($result)
      a constant shape has room for just the operand's elements (C2): >-
        not (present(known_integers($output_shape)) and present(element_count($operand)))
        or product(known_integers($output_shape)) == element_count($operand)

  transpose:
    summary: The same tensor with its dimensions in another order.
    examples:
      - |
        %t = stablehlo.transpose %x, dims = [1, 0]
          : (tensor<2x?xf32, #stablehlo.bounds<?, 8>>) -> tensor<?x2xf32, #stablehlo.bounds<8, ?>>
    operands: {operand: AxisTensor}
    attributes: {permutation: DenseI64ArrayAttr}
    results: {result: AxisTensor}
    let:
      elements: moved_axis(quantization($operand), $permutation) if is_per_axis($operand) else element_type($operand)
    traits:
      - PureUnlessRefining
      - Gives<result, bounded(picked(shape($operand), $permutation), picked(limits($operand), $permutation), $elements)>
    rules:
      each dimension of the operand is there once (C2): sorted($permutation) == range(rank($operand))
      the elements stay as they are, but for the number of a quantized axis (C1, C4): element_type($result) == $elements
    format: $operand `,` `dims` `=` $permutation custom<Signature>()

  reverse:
    summary: The same tensor with the order along some dimensions turned round.
    examples: ["%mirrored = stablehlo.reverse %x, dims = [1] : tensor<2x3xf32>"]
    operands: {operand: Tensor}
    attributes: {dimensions: DenseI64ArrayAttr}
    results: {result: Tensor}
    traits: [PureUnlessRefining, SameOperandsAndResultElementType, "Gives<result, type($operand)>"]
    rules:
      the dimensions are different ones of the operand (C2, C3): are_dimensions($dimensions, rank($operand))
    format: $operand `,` `dims` `=` $dimensions attr-dict `:` custom<TypeOrSignature>(type($operand), type($result))

  get_dimension_size:
    summary: The size of one dimension.
    examples: ["%n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>"]
    operands: {operand: AxisTensor}
    attributes: {dimension: Dimension}
    results: {result: "RankedTensorOf<[I32]>"}
    traits: [Pure, "Gives<result, scalar(I32)>"]
    rules:
      the operand has that dimension (C1): $dimension < rank($operand)
    format: $operand `,` `dim` `=` $dimension custom<Signature>()

  set_dimension_size:
    summary: The same tensor, of which only so much counts along one dimension.
    description: The old size becomes the bound of the new one, unless the new one is a constant that equals it.
    examples:
      - |
        %some = stablehlo.set_dimension_size %x, %n, dim = 0
          : (tensor<8xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<8>>
    operands: {operand: Tensor, size: "RankedTensorOf<[I32]>"}
    attributes: {dimension: Dimension}
    results: {result: Tensor}
    let:
      limit: limits($operand)[$dimension]
      new_size: $limit if present(constant_integer($size)) and constant_integer($size) == $limit else dynamic
    traits:
      - PureIfKnown<[size]>
      - Gives<result, bounded(replaced(shape($operand), $dimension, $new_size), limits($operand), $operand)>
    rules:
      the size is a scalar: rank($size) == 0
      the operand has that dimension: $dimension < rank($operand)
    format: $operand `,` $size `,` `dim` `=` $dimension custom<Signature>()

functions:
  moved_axis:
    summary: A per-axis quantized type for the tensor whose dimensions are permuted.
    parameters: {type: quant.UniformQuantizedType, permutation: List<int>}
    is: >-
      quant.UniformQuantizedType($type.storage_type, $type.is_signed, $type.storage_min, $type.storage_max,
      $type.expressed_type, $type.scales, $type.zero_points,
      [$at for $at in range(count($permutation)) if $permutation[$at] == $type.axis][0])
