# Structured ops whose body follows from their name and types. Constructor and parser make it.
odsgen: 1

bases:
  ImplicitBody:
    rules:
      its body is the implicit one: {holds: has_implicit_body($self), stage: printing}
    hooks: {build: odsgen.hooks.linalg.bodies.build_implicit_body}
  Named:
    extends: ImplicitBody
    operands: {inputs: Variadic<AnyType>, outputs: Variadic<AnyShaped>}
    results: {result_tensors: Variadic<AnyRankedTensor>}
    regions: {region: AnyRegion}
    traits: [AttrSizedOperandSegments]
    result_names: {}
  Pointwise:
    extends: Named
    traits:
      - >-
        StructuredOp<inputs, outputs, region, pointwise_maps(type(operands), count(indexed_shape(type($outputs[0])))),
        parallel_loops(count(indexed_shape(type($outputs[0]))))>
  Rearranging:
    extends: ImplicitBody
    operands: {input: TensorOrMemref, init: TensorOrMemref}
    results: {result: Variadic<AnyTensor>}
    regions: {region: SizedRegion<1>}

ops:
  fill:
    extends: Pointwise
    summary: Sets every element of the output to one value.
    examples: ["%zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>"]
    rules:
      it has one scalar input and one output:
        holds: count($inputs) == 1 and count($outputs) == 1 and not (type($inputs) is TensorType | BaseMemRefType)
        message: expected one scalar input and one output
      the value is an element of the output:
        holds: type($inputs[0]) == element_type($outputs[0])
        message: expected fill value type (${type($inputs[0])}) to be the output's element type
    format: >-
      custom<Attributes>(attr-dict, "true") custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
      custom<Attributes>(ref(attr-dict), "false") custom<ArrowTypes>(type($result_tensors))
      custom<ImplicitBody>(`fill`, ref(type($inputs)), ref(type($outputs)), ref(attr-dict), $region)

  copy:
    extends: Pointwise
    summary: Copies the input to the output, converting each element to the output's type.
    examples: ["linalg.copy ins(%narrow : memref<8xi8>) outs(%wide : memref<8xi32>)"]
    attributes: {cast: OptionalAttr<CastAttr>}
    rules:
      it has one input and one output: count($inputs) == 1 and count($outputs) == 1
    format: >-
      custom<Attributes>(attr-dict, "true") custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
      custom<Attributes>(ref(attr-dict), "false") custom<ArrowTypes>(type($result_tensors))
      custom<ImplicitBody>(`copy`, ref(type($inputs)), ref(type($outputs)), ref(attr-dict), $region)

  matmul:
    extends: Named
    summary: Adds the product of two matrices to a third, in the element type of that.
    description: With `indexing_maps` over the loops `(m, n, k)`, an operand can be transposed, or an input broadcast.
    examples:
      - "linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x2xf32>) outs(%c : memref<4x2xf32>)"
      - |
        %product = linalg.matmul indexing_maps = [
          affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>
        ] ins(%a, %b : tensor<8x4xi8>, tensor<8x2xi8>) outs(%c : tensor<4x2xi32>) -> tensor<4x2xi32>
    attributes:
      indexing_maps: DefaultValuedAttr<IndexingMapsAttr, matmul_maps()>
      cast: OptionalAttr<CastAttr>
    traits: ["StructuredOp<inputs, outputs, region, maps_in($indexing_maps), reducing_loops(3, [2])>"]
    rules:
      each input has its own loops, or only the reduced one:
        each: $map, $own in zip(maps_in($indexing_maps)[:2], [0, 1])
        holds: picked_loops($map) == [2] or sorted(picked_loops($map)) == [$own, 2]
        message: cannot index input ${$own} with ${$map}
      the maps pick loops:
        each: $map in maps_in($indexing_maps)
        holds: $map.is_projected_permutation
        message: expected all indexings to be projected permutations
        stage: regions
      it adds up the products of two inputs:
        holds: count($inputs) == 2 and count($outputs) == 1 and is_multiply_add($region)
        message: expected two inputs, and a body that adds their product to the output
        stage: regions
    format: >-
      custom<IndexingMaps>($indexing_maps, "matmul_maps()")
      custom<Attributes>(attr-dict, "true") custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
      custom<Attributes>(ref(attr-dict), "false") custom<ArrowTypes>(type($result_tensors))
      custom<ImplicitBody>(`matmul`, ref(type($inputs)), ref(type($outputs)), ref(attr-dict), $region)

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
      custom<ImplicitBody>(`transpose`, ref(type($input)), ref(type($init)), ref(attr-dict), $region)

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
      custom<ImplicitBody>(`broadcast`, ref(type($input)), ref(type($init)), ref(attr-dict), $region)

functions:
  pointwise_maps:
    summary: For each type the identity map, or for a scalar or a type of rank 0, the map to no position.
    parameters: {types: Types, loops: int}
    is: "[projection($loops, range($loops if count(indexed_shape($type)) > 0 else 0)) for $type in $types]"
  matmul_maps:
    is: ArrayAttr([projection(3, [0, 2]), projection(3, [2, 1]), projection(3, [0, 1])])
  inverse_permutation:
    parameters: {permutation: List<int>}
    is: >-
      flatten([[$to for $to in range(count($permutation)) if $permutation[$to] == $from]
      for $from in range(count($permutation))])
  has_implicit_body:
    summary: Whether the op's body is the one that its custom form would be read back with.
    parameters: {op: Operation}
    returns: bool
    module: odsgen.hooks.linalg.bodies
  is_multiply_add:
    summary: Whether a body adds the product of its first two arguments to the third, conversions aside.
    parameters: {body: Region}
    returns: bool
    module: odsgen.hooks.linalg.queries
