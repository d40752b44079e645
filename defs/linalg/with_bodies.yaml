# Structured ops whose body is the user's.
odsgen: 1

ops:
  generic:
    summary: Any perfect loop nest, given by the kind of each loop, a map for each operand, and a body.
    examples:
      - |
        %sums = linalg.generic {
          indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
          iterator_types = ["parallel", "reduction"]
        } ins(%rows : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
        ^bb0(%element: f32, %sum: f32):
          %next = arith.addf %sum, %element : f32
          linalg.yield %next : f32
        } -> tensor<4xf32>
    operands: {inputs: Variadic<AnyType>, outputs: Variadic<AnyShaped>}
    attributes:
      indexing_maps: IndexingMapsAttr
      iterator_types: IteratorTypeArrayAttr
      doc: OptionalAttr<StrAttr>
      library_call: OptionalAttr<StrAttr>
    results: {result_tensors: Variadic<AnyRankedTensor>}
    regions: {region: AnyRegion}
    traits:
      - AttrSizedOperandSegments
      - StructuredOp<inputs, outputs, region, maps_in($indexing_maps), kinds_in($iterator_types)>
    result_names: {}
    hooks: {argument_names: name_ins_and_outs}
    format: >-
      custom<LoopAttributes>(attr-dict) custom<Attributes>(ref(attr-dict), "false")
      custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs)) custom<ExtraAttributes>(ref(attr-dict))
      custom<RegionAsWritten>($region) custom<ArrowTypes>(type($result_tensors))

  map:
    summary: Computes each element of the output from the elements at the same position in the inputs.
    examples:
      - "%sum = linalg.map { arith.addf } ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>)"
      - |
        linalg.map ins(%a : memref<8xi32>) outs(%squares : memref<8xi32>) (%x: i32, %old: i32) {
          %square = arith.muli %x, %x : i32
          linalg.yield %square : i32
        }
    operands: {inputs: Variadic<TensorOrMemref>, init: TensorOrMemref}
    results: {result: Variadic<AnyTensor>}
    regions: {mapper: SizedRegion<1>}
    traits:
      - >-
        StructuredOp<inputs, init, mapper, [identity_map(rank($init)) for $value in operands],
        parallel_loops(rank($init))>
    rules:
      the body takes the elements of the inputs first:
        holds: type(arguments($mapper))[:-1] == element_type($inputs) and count(arguments($mapper)) > 0
        message: >-
          has a body that takes (${type(arguments($mapper))}),
          but its operands have the elements (${element_type(operands)})
      the inputs have the output's shape:
        each: $input in $inputs
        holds: shape($input) == shape($init)
        message: expected the input ${type($input)} to have the shape of the output ${type($init)}
    result_names: {result: mapped}
    hooks:
      parse: odsgen.hooks.linalg.short_forms.parse_map
      print: odsgen.hooks.linalg.short_forms.print_map
      argument_names: name_ins_and_inits

  reduce:
    summary: Combines the elements of each input along some of its dimensions, starting from an initial value.
    examples:
      - "%sums = linalg.reduce { arith.addf } ins(%a : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]"
    operands: {inputs: Variadic<TensorOrMemref>, inits: Variadic<TensorOrMemref>}
    attributes: {dimensions: "ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>"}
    results: {results: Variadic<AnyTensor>}
    regions: {combiner: SizedRegion<1>}
    traits:
      - SameVariadicOperandSize
      - >-
        StructuredOp<inputs, inits, combiner,
        [identity_map(rank($value)) for $value in $inputs]
        + [projection(rank($value), other_dimensions(rank($value), $dimensions)) for $value in $inputs],
        reducing_loops(rank($inputs[0]), $dimensions)>
    rules:
      the inputs have one shape, and so have the outputs:
        holds: count($inputs) > 0 and same(shape($inputs)) and same(shape($inits))
        message: expects inputs of one shape, and outputs of one shape
      the inputs have those dimensions:
        each: $dimension in $dimensions
        holds: 0 <= $dimension < rank($inputs[0])
        message: cannot reduce dimension ${$dimension} of ${type($inputs[0])}
      the other dimensions are those of the outputs:
        holds: shape($inits[0]) == sizes_without(type($inputs[0]), $dimensions)
        message: expects outputs that have the sizes of ${type($inputs[0])} without the reduced ones
      the body takes the elements:
        holds: type(arguments($combiner)) == element_type(operands)
        message: >-
          has a body that takes (${type(arguments($combiner))}),
          but its operands have the elements (${element_type(operands)})
    result_names: {results: reduced}
    hooks:
      parse: odsgen.hooks.linalg.short_forms.parse_reduce
      print: odsgen.hooks.linalg.short_forms.print_reduce
      argument_names: name_ins_and_inits

functions:
  maps_in:
    parameters: {array: ArrayAttr}
    is: "[$item as AffineMapAttr for $item in $array.elements]"
  kinds_in:
    parameters: {array: ArrayAttr}
    is: "[($item as IteratorTypeAttr).value for $item in $array.elements]"
  reducing_loops:
    parameters: {count: int, reduced: List<int>}
    is: >-
      [(IteratorTypeAttr("reduction") if $loop in $reduced else IteratorTypeAttr("parallel")).value
      for $loop in range($count)]
  sizes_without:
    parameters: {type: Type, dimensions: List<int>}
    is: "[shape($type)[$dimension] for $dimension in other_dimensions(rank($type), $dimensions)]"
