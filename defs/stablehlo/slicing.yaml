# Ops that cut tensors, and that join and pad them.
odsgen: 1

bases:
  AtIndices:
    results: {result: Tensor}
    traits: [Pure]
    rules:
      each dimension has a start: count($start_indices) == rank($operand)
      the starts have one type: same(element_type($start_indices))

ops:
  slice:
    summary: The elements from a start to below a limit along each dimension, at a stride.
    examples: ["%part = stablehlo.slice %x [1:3, 0:7:2] : (tensor<4x8xf32>) -> tensor<2x4xf32>"]
    operands: {operand: Tensor}
    attributes: {start_indices: DenseI64ArrayAttr, limit_indices: DenseI64ArrayAttr, strides: DenseI64ArrayAttr}
    results: {result: Tensor}
    let:
      sizes: >-
        [($limit - $start + $stride - 1) / $stride
        for $start, $limit, $stride in zip($start_indices, $limit_indices, $strides)]
    traits: [PureIfStatic, SameOperandsAndResultElementType, "Gives<result, unbounded($sizes, $operand)>"]
    rules:
      each dimension has a start, a limit and a stride (C2): >-
        count($start_indices) == count($limit_indices) == count($strides) == rank($operand)
      each limit is inside the operand (C3): fit_in($limit_indices, limits($operand))
      each start is between zero and its limit (C3): fit_in($start_indices, $limit_indices)
      the strides are positive (C4): $strides > 0
    format: $operand custom<SliceRanges>($start_indices, $limit_indices, $strides) custom<Signature>()

  dynamic_slice:
    extends: AtIndices
    summary: A block of fixed sizes whose start is given by values. A start is moved so that the block fits.
    examples:
      - |
        %part = stablehlo.dynamic_slice %x, %i, %j, sizes = [1, 4]
          : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<1x4xf32>
    operands: {operand: Tensor, start_indices: &starts "Variadic<0DTensorOf<[Int]>>"}
    attributes: {slice_sizes: DenseI64ArrayAttr}
    traits: ["AllElementTypesMatch<[operand, result]>", "Gives<result, unbounded($slice_sizes, $operand)>"]
    rules:
      each dimension has a size that fits in the operand (C2, C4): fit_in($slice_sizes, shape($operand))
    format: $operand `,` custom<OperandsAndComma>($start_indices) `sizes` `=` $slice_sizes custom<Signature>()

  dynamic_update_slice:
    extends: AtIndices
    summary: A tensor with one block replaced, whose start is given by values. A start is moved so that the block fits.
    examples:
      - |
        %new = stablehlo.dynamic_update_slice %x, %part, %i
          : (tensor<8xf32>, tensor<2xf32>, tensor<i32>) -> tensor<8xf32>
    operands: {operand: Tensor, update: Tensor, start_indices: *starts}
    traits: ["AllElementTypesMatch<[operand, update, result]>", "Gives<result, type($operand)>"]
    rules:
      the update has the operand's rank, and fits in it (C3, C6): >-
        all($whole == dynamic or $part <= $whole for $part, $whole in zip(shape($update), shape($operand)))
    format: operands custom<Signature>()

  real_dynamic_slice:
    summary: As `slice`, with starts, limits and strides that are values.
    examples:
      - |
        %part = stablehlo.real_dynamic_slice %x, %from, %to, %by
          : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    operands: {operand: Tensor, start_indices: Sizes, limit_indices: Sizes, strides: Sizes}
    results: {result: Tensor}
    traits:
      - PureIfKnown<[start_indices, limit_indices, strides]>
      - AllElementTypesMatch<[operand, result]>
      - AllTypesMatch<[start_indices, limit_indices, strides]>
    rules:
      each dimension has a start, a limit and a stride: element_count($start_indices) == rank($operand)
    format: operands custom<Signature>()

  concatenate:
    summary: Tensors joined end to end along one dimension.
    examples: ["%all = stablehlo.concatenate %a, %b, dim = 1 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>"]
    operands: {inputs: Variadic<Tensor>}
    attributes: {dimension: Dimension}
    results: {result: Tensor}
    let:
      types: type($inputs)
      dimensions: range(rank($types[0]))
      sizes: "[total(sizes_at($types, $at)) if $at == $dimension else max(sizes_at($types, $at)) for $at in $dimensions]"
      limits: >-
        [total(limits_at($types, $at)) if $at == $dimension else least(limits_at($types, $at)) for $at in $dimensions]
    traits: [PureIfStatic, SameOperandsAndResultElementType, "Gives<result, bounded($sizes, $limits, $types[0])>"]
    rules:
      there is an input (C3): count($inputs) > 0
      the inputs have one rank, and that dimension (C2, C4): same(rank($types)) and $dimension < rank($types[0])
      their other sizes agree (C2): >-
        all(could_be_one(sizes_at($types, $at), least(limits_at($types, $at)))
        for $at in $dimensions if $at != $dimension)
    format: custom<OperandsAndComma>($inputs) `dim` `=` $dimension custom<Signature>()

  pad:
    summary: A tensor with a value before, after and between its elements. Negative padding at an edge cuts elements off.
    examples:
      - |
        %wide = stablehlo.pad %x, %zero, low = [1], high = [-1], interior = [2]
          : (tensor<3xf32>, tensor<f32>) -> tensor<7xf32>
    operands: {operand: Tensor, padding_value: Scalar}
    attributes:
      edge_padding_low: DenseI64ArrayAttr
      edge_padding_high: DenseI64ArrayAttr
      interior_padding: DenseI64ArrayAttr
    results: {result: Tensor}
    let:
      sizes: all_padded(shape($operand), $edge_padding_low, $edge_padding_high, $interior_padding)
      limits: all_padded(limits($operand), $edge_padding_low, $edge_padding_high, $interior_padding)
    traits: [PureUnlessRefining, SameOperandsAndResultElementType, "Gives<result, bounded($sizes, $limits, $operand)>"]
    rules:
      each dimension has its three paddings (C2): >-
        count($edge_padding_low) == count($edge_padding_high) == count($interior_padding) == rank($operand)
      no interior padding is negative (C3): $interior_padding >= 0
      no size becomes negative (C4): all($limit == dynamic or $limit >= 0 for $limit in $limits)
    format: >-
      $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,`
      `interior` `=` $interior_padding custom<Signature>()

  dynamic_pad:
    summary: As `pad`, with paddings that are values.
    examples:
      - |
        %wide = stablehlo.dynamic_pad %x, %zero, %low, %high, %gaps
          : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    operands:
      operand: Tensor
      padding_value: Scalar
      edge_padding_low: StaticSizes
      edge_padding_high: StaticSizes
      interior_padding: StaticSizes
    results: {result: Tensor}
    let:
      between: known_integers($interior_padding)
      sizes: all_padded(shape($operand), known_integers($edge_padding_low), known_integers($edge_padding_high), $between)
    traits:
      - PureIfKnown<[edge_padding_low, edge_padding_high, interior_padding]>
      - AllElementTypesMatch<[operand, padding_value, result]>
      - AllTypesMatch<[edge_padding_low, edge_padding_high, interior_padding]>
      - AllRanksMatch<[operand, result]>
    rules:
      each dimension has its three paddings (C2): element_count($edge_padding_low) == rank($operand)
      no constant interior padding is negative (C3): not present($between) or $between >= 0
      the result has the shape that constant paddings give (C4): >-
        not present($sizes) or shapes_agree($sizes, shape($result))
    format: operands custom<Signature>()

functions:
  could_be_one:
    summary: Whether some sizes could all be equal, and within a limit.
    parameters: {sizes: List<int>, limit: int}
    is: same([$size for $size in $sizes if $size != dynamic]) and ($limit == dynamic or $sizes <= $limit)
  all_padded:
    summary: Each size with its padding.
    parameters: {sizes: List<int>, low: List<int>, high: List<int>, between: List<int>}
    is: "[padded($size, $before, $after, $gap) for $size, $before, $after, $gap in zip($sizes, $low, $high, $between)]"
