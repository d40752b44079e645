odsgen: 1
dialect: chlo
summary: The ops of StableHLO 1.17 that frameworks find convenient, and that compilers turn into several simpler ones.
imports: [stablehlo]
hooks: odsgen.hooks.stablehlo.chlo
include: [chlo/elementwise.yaml, chlo/broadcasting.yaml, chlo/others.yaml]

enums:
  ComparisonDirection: {cases: [EQ, NE, GE, GT, LE, LT]}
  ComparisonType: {cases: [NOTYPE, FLOAT, TOTALORDER, SIGNED, UNSIGNED]}
  Precision: {cases: [DEFAULT, HIGH, HIGHEST]}

attributes:
  comparison_direction: {summary: comparison, parameters: {value: ComparisonDirection}, format: $value}
  comparison_type: {summary: order of a comparison, parameters: {value: ComparisonType}, format: $value}
  precision: {summary: precision, parameters: {value: Precision}, format: $value, examples: ["#chlo<precision HIGH>"]}
  ragged_dot:
    class: RaggedDotDimensionNumbersAttr
    summary: dimensions of a ragged dot product
    examples: ["#chlo.ragged_dot<lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>"]
    parameters:
      lhs_batching_dimensions: &dimensions Optional<List<int>>
      rhs_batching_dimensions: *dimensions
      lhs_contracting_dimensions: *dimensions
      rhs_contracting_dimensions: *dimensions
      lhs_ragged_dimensions: *dimensions
      rhs_group_dimensions: *dimensions
    hooks: {parse: parse_ragged_dot, print: print_ragged_dot}

# Unlike those of StableHLO, these tensors need no rank.
constraints:
  Tensor: stablehlo.MaybeUnranked
  BoolTensor: TensorOf<[stablehlo.Bool]>
  BitTensor: TensorOf<[stablehlo.Bool, stablehlo.Int]>
  FloatTensor: TensorOf<[stablehlo.Float]>
  ComplexTensor: TensorOf<[stablehlo.ComplexFloat]>
  FloatOrComplexTensor: TensorOf<[stablehlo.Float, stablehlo.ComplexFloat]>
