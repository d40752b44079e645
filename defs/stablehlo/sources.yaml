# Ops that make a tensor of nothing but attributes, sizes or chance.
odsgen: 1

bases:
  ProcessNumber:
    results: {result: "RankedTensorOf<[UI32]>"}
    traits: [Pure, "Gives<result, scalar(UI32)>"]
    format: attr-dict `:` type($result)

ops:
  constant:
    summary: The tensor that an attribute holds.
    description: A quantized constant holds the integers that store it.
    examples:
      - "%half = stablehlo.constant dense<0.5> : tensor<4xf32>"
      - "%steps = stablehlo.constant dense<[1, 2]> : tensor<2xi32>"
    attributes: {value: ElementsAttr}
    results: {output: StaticAxisTensor}
    traits: [ConstantLike, Pure, FirstAttrDerivedResultType]
    rules:
      the result has the type of the value (C1): >-
        type($value) == (with_element_type($output, quantization($output).storage_type) if is_quantized($output)
        else type($output))
    result_names: {output: '${"c" if element_type($output) is IntegerType else "cst"}'}
    hooks: [parse, print]
    local: [parse, print]

  iota:
    summary: A tensor in which each element is its own position along one dimension.
    examples: ["%rows = stablehlo.iota dim = 0 : tensor<3x4xi32>"]
    attributes: {iota_dimension: Dimension}
    results: {output: "StaticShapeTensorOf<[Int, Float, ComplexFloat, Quantized]>"}
    traits: [Pure]
    rules:
      the result has that dimension (C1): $iota_dimension < rank($output)
    format: "`dim` `=` $iota_dimension attr-dict `:` type($output)"

  dynamic_iota:
    summary: As `iota`, with a shape that is a value.
    examples: ["%rows = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi64>) -> tensor<?x?xi32>"]
    operands: {output_shape: StaticSizes}
    attributes: {iota_dimension: Dimension}
    results: {result: Tensor}
    traits: ["PureIfKnown<[output_shape]>", "ShapedBy<output_shape, result>"]
    rules:
      the result has that dimension (C1): $iota_dimension < rank($result)
    format: $output_shape `,` `dim` `=` $iota_dimension custom<Signature>()

  replica_id:
    extends: ProcessNumber
    summary: The number of the replica that runs the program.
    examples: ["%me = stablehlo.replica_id : tensor<ui32>"]
  partition_id:
    extends: ProcessNumber
    summary: The number of the partition that runs the program.
    examples: ["%me = stablehlo.partition_id : tensor<ui32>"]

  rng:
    summary: Random numbers, uniform from `a` to below `b`, or normal with mean `a` and deviation `b`.
    examples:
      - |
        %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
        %noise = stablehlo.rng %a, %b, %shape, distribution = NORMAL
          : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
    operands: {a: &limit "0DTensorOf<[Bool, Int, Float]>", b: *limit, shape: StaticSizes}
    attributes: {rng_distribution: RngDistributionAttr}
    results: {result: "RankedTensorOf<[Bool, Int, Float]>"}
    let:
      sizes: known_integers($shape) if present(known_integers($shape)) else repeat(dynamic, element_count($shape))
    traits: ["AllElementTypesMatch<[a, b, result]>", "Gives<result, unbounded($sizes, $a)>"]
    rules:
      a normal distribution is of floats (C2): $rng_distribution.value != NORMAL or element_type($a) is FloatType
    format: $a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution custom<Signature>()

  rng_bit_generator:
    summary: Random bits from a generator's state, and its next state.
    examples:
      - |
        %next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX
          : (tensor<3xui64>) -> (tensor<3xui64>, tensor<8xui32>)
    operands: {initial_state: &state "RankedTensorOf<[Int, Float]>"}
    attributes: {rng_algorithm: RngAlgorithmAttr}
    results: {output_state: *state, output: "StaticShapeTensorOf<[Int, Float]>"}
    traits: [PureUnlessRefining, "GivesShape<output_state, type($initial_state)>"]
    format: $initial_state `,` `algorithm` `=` `` $rng_algorithm custom<Signature>()
