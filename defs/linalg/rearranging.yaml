# Structured ops that move elements without changing them.
odsgen: 1

bases:
  Rearranging:
    extends: ImplicitBody
    operands: {input: TensorOrMemref, init: TensorOrMemref}
    results: {result: Variadic<AnyTensor>}
    regions: {region: SizedRegion<1>}

ops:
  transpose:
    extends: Rearranging
    summary: Copies the input so that dimension `permutation[i]` of it becomes dimension `i` of the output.
    examples:
      - "%turned = linalg.transpose ins(%rows : tensor<4x8xf32>) outs(%empty : tensor<8x4xf32>) permutation = [1, 0]"
    attributes: {permutation: DenseI64ArrayAttr}
    traits:
      - >-
        StructuredOp<input, init, region,
        [projection(rank($init), inverse_permutation($permutation)), identity_map(rank($init))],
        parallel_loops(rank($init))>
    rules:
      it permutes the input's dimensions:
        holds: sorted($permutation) == range(rank($input))
        message: expected a permutation of the ${rank($input)} dimensions of the input
      the output has the permuted sizes:
        holds: shape($init) == [shape($input)[$dimension] for $dimension in $permutation]
        message: expected the output ${type($init)} to have the permuted sizes of ${type($input)}
    result_names: {result: transposed}
    format: >-
      custom<Attributes>(attr-dict, "false") custom<InOut>($input, type($input), $init, type($init))
      custom<NamedIntegers>(`permutation`, $permutation) custom<Attributes>(ref(attr-dict), "true")
      custom<UnwrittenBody>($region)

  broadcast:
    extends: Rearranging
    summary: Repeats the input along the `dimensions` of the output that it lacks.
    examples: ["%rows = linalg.broadcast ins(%row : tensor<8xf32>) outs(%empty : tensor<4x8xf32>) dimensions = [0]"]
    attributes: {dimensions: DenseI64ArrayAttr}
    traits:
      - >-
        StructuredOp<input, init, region,
        [projection(rank($init), other_dimensions(rank($init), $dimensions)), identity_map(rank($init))],
        parallel_loops(rank($init))>
    rules:
      the output has the added dimensions:
        holds: >-
          rank($input) + count($dimensions) == rank($init)
          and all(0 <= $added < rank($init) for $added in $dimensions)
        message: expected 'dimensions' to name the dimensions that ${type($init)} has more than ${type($input)}
      the other dimensions are those of the input:
        holds: shape($input) == sizes_without(type($init), $dimensions)
        message: expected the input ${type($input)} to have the sizes of ${type($init)} without the added ones
    result_names: {result: broadcasted}
    format: >-
      custom<Attributes>(attr-dict, "false") custom<InOut>($input, type($input), $init, type($init))
      custom<NamedIntegers>(`dimensions`, $dimensions) custom<Attributes>(ref(attr-dict), "true")
      custom<UnwrittenBody>($region)

functions:
  inverse_permutation:
    parameters: {permutation: List<int>}
    is: >-
      flatten([[$to for $to in range(count($permutation)) if $permutation[$to] == $from]
      for $from in range(count($permutation))])
