# Sums of products of two tensors.
odsgen: 1

bases:
  Product:
    operands: {lhs: Tensor, rhs: AxisTensor}
    results: {result: AxisTensor}

traits:
  Precise:
    summary: The optional attribute `precision_config` has a precision for each operand.
    rules:
      there is at most one precision for each operand: count($precision_config) <= 2
  QuantizedProduct:
    summary: Which of `lhs`, `rhs` and `result` of a product can be quantized, and how.
    rules:
      if anything is quantized then rhs is, and lhs just if the result is: >-
        is_quantized($lhs) == is_quantized($result) and (is_quantized($rhs) or not is_quantized($lhs))
      quantized operands are stored in one type: >-
        not is_quantized($lhs) or quantization($lhs).storage_type == quantization($rhs).storage_type
      with a quantized rhs, all stand for the same floats: >-
        not is_quantized($rhs) or same([quantization($type).expressed_type if is_quantized($type)
        else element_type($type) for $type in type([$lhs, $rhs, $result])])
      the result is quantized along an axis only if rhs is: is_per_axis($rhs) or not is_per_axis($result)
  Contracts:
    summary: The `numbers` pair up batching and contracting dimensions of `lhs` and `rhs`.
    parameters: [numbers]
    rules:
      both sides have as many batching dimensions (C1): >-
        count($numbers.lhs_batching_dimensions) == count($numbers.rhs_batching_dimensions)
      both sides have as many contracting dimensions (C2): >-
        count($numbers.lhs_contracting_dimensions) == count($numbers.rhs_contracting_dimensions)
      those of lhs are different dimensions of it (C3, C5, C6): >-
        are_dimensions($numbers.lhs_batching_dimensions + $numbers.lhs_contracting_dimensions, rank($lhs))
      those of rhs are different dimensions of it (C4, C7, C8): >-
        are_dimensions($numbers.rhs_batching_dimensions + $numbers.rhs_contracting_dimensions, rank($rhs))
      the sizes of the batching dimensions agree (C9): >-
        shapes_agree(picked(shape($lhs), $numbers.lhs_batching_dimensions),
        picked(shape($rhs), $numbers.rhs_batching_dimensions))
      the sizes of the contracting dimensions agree (C10): >-
        shapes_agree(picked(shape($lhs), $numbers.lhs_contracting_dimensions),
        picked(shape($rhs), $numbers.rhs_contracting_dimensions))

ops:
  dot_general:
    extends: Product
    summary: Sums of products along pairs of dimensions, for each position along other pairs.
    description: >-
      The result has the batching dimensions, then the others of `lhs`, then those of `rhs`.
      The constructor gives it the elements of `lhs`, and `results=` any others.
    examples:
      - |
        %c = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1],
        precision = [HIGH, HIGH]
          : (tensor<8x2x3xf32>, tensor<8x3x4xf32>) -> tensor<8x2x4xf32>
    attributes:
      dot_dimension_numbers: DotDimensionNumbersAttr
      precision_config: OptionalAttr<PrecisionConfig>
      algorithm: OptionalAttr<DotAlgorithmAttr>
    let:
      numbers: $dot_dimension_numbers
    traits:
      - PureIfStatic
      - Contracts<$numbers>
      - Precise
      - QuantizedProduct
      - >-
        GivesShape<result, bounded(contracted(shape($lhs), shape($rhs), $numbers),
        contracted(limits($lhs), limits($rhs), $numbers), $lhs)>
    rules:
      the zero points of rhs are zero (C15): not is_quantized($rhs) or quantization($rhs).zero_points == 0
      rhs is not quantized along a contracting dimension (C16): >-
        not is_per_axis($rhs) or quantization($rhs).axis not in $numbers.rhs_contracting_dimensions
      with an algorithm, the precisions are DEFAULT (C21): >-
        not present($algorithm) or all(($each as PrecisionAttr).value == DEFAULT for $each in $precision_config)
    format: >-
      $lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) `` custom<Precisions>($precision_config)
      (`,` `algorithm` `=` $algorithm^)? custom<Signature>()

  dot:
    extends: Product
    summary: The product of two vectors or matrices.
    examples: ["%y = stablehlo.dot %m, %x : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>"]
    attributes: {precision_config: OptionalAttr<PrecisionConfig>}
    traits:
      - Pure
      - Precise
      - GivesShape<result, bounded(shape($lhs)[:-1] + shape($rhs)[1:], limits($lhs)[:-1] + limits($rhs)[1:], $lhs)>
    rules:
      the operands are vectors or matrices: 1 <= rank([$lhs, $rhs]) <= 2
      the last size of lhs agrees with the first of rhs: sizes_agree(shape($lhs)[-1], shape($rhs)[0])
    format: $lhs `,` $rhs `` custom<Precisions>($precision_config) custom<Signature>()

  einsum:
    summary: Sums of products of two tensors, as a formula in Einstein's notation says.
    examples:
      - '%c = stablehlo.einsum %a, %b, config = "ij,jk->ik" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>'
    operands: {lhs: Tensor, rhs: Tensor}
    attributes: {einsum_config: StrAttr}
    results: {result: Tensor}
    traits: [Pure]
    format: $lhs `,` $rhs `,` `config` `=` $einsum_config custom<Signature>()

  unary_einsum:
    summary: Sums over one tensor, as a formula in Einstein's notation says.
    examples: ['%sums = stablehlo.unary_einsum %a, config = "ij->i" : (tensor<2x3xf32>) -> tensor<2xf32>']
    operands: {operand: Tensor}
    attributes: {einsum_config: StrAttr}
    results: {result: Tensor}
    traits: [Pure]
    format: $operand `,` `config` `=` $einsum_config custom<Signature>()

functions:
  contracted:
    summary: The sizes of a dot product, from those of its operands (C12).
    parameters: {lhs: List<int>, rhs: List<int>, numbers: DotDimensionNumbersAttr}
    is: >-
      [max($lhs[$left], $rhs[$right]) for $left, $right in zip($numbers.lhs_batching_dimensions,
      $numbers.rhs_batching_dimensions)] + without($lhs, $numbers.lhs_batching_dimensions
      + $numbers.lhs_contracting_dimensions) + without($rhs, $numbers.rhs_batching_dimensions
      + $numbers.rhs_contracting_dimensions)
