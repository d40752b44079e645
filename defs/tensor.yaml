odsgen: 1
dialect: tensor
summary: Making, reading and updating tensors, which are values that never change.
imports: [arith]
include: [tensor/slices.yaml, tensor/reshapes.yaml, tensor/generators.yaml, tensor/patterns.yaml]

constraints:
  BitsTensor: TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>

ops:
  from_elements:
    summary: A tensor of the given elements, in row-major order.
    examples:
      - "%pair = tensor.from_elements %f32, %f32 : tensor<2xf32>"
      - "%none = tensor.from_elements : tensor<0xindex>"
    operands: {elements: Variadic<AnyType>}
    results: {result: AnyStaticShapeTensor}
    traits: [Pure]
    rules:
      operand types match result element type: type($elements) == repeat(element_type($result), element_count($result))
    result_names: {result: from_elements}
    format: $elements attr-dict `:` type($result)
    builders:
      with_element_type:
        summary: A tensor of rank 1 with any number of elements, zero included.
        parameters: {type: Type, elements: Values}
        sets: {result: "RankedTensorType([count($elements)], $type)"}
      of:
        summary: A tensor of rank 1 that takes its element type from the first element.
        parameters: {elements: Values}
        requires:
          at least one element is given: count($elements) > 0
        calls: with_element_type(type($elements[0]), $elements)

  cast:
    summary: The same tensor with more or less known about its shape.
    examples: ["%any = tensor.cast %t_f32 : tensor<4xf32> to tensor<?xf32>"]
    operands: {source: AnyTensor}
    results: {dest: AnyTensor}
    traits:
      - NoMemoryEffect
      - CastsIf<compatible(type($source), type($dest))>
      # A cast that adds to what is known asserts it, and so may trap.
      - >-
        SpeculatableIf<not type($dest).has_rank
        or all($to == dynamic or $to == $from for $from, $to in zip(shape($source), shape($dest)))>
    result_names: {dest: cast}
    format: $source attr-dict `:` type($source) `to` type($dest)

  bitcast:
    summary: The same bits, read as elements of another type of the same width.
    examples: ["%bits = tensor.bitcast %t_f32 : tensor<4xf32> to tensor<4xi32>"]
    operands: {source: BitsTensor}
    results: {dest: BitsTensor}
    traits:
      - Pure
      - CastsIf<bit_width($source) == bit_width($dest) and have_compatible_shapes(type([$source, $dest]))>
    format: $source attr-dict `:` type($source) `to` type($dest)

  extract:
    summary: The element at the given indices.
    examples: ["%element = tensor.extract %t_f32[%index] : tensor<4xf32>"]
    operands: {tensor: AnyRankedTensor, indices: Variadic<Index>}
    results: {result: AnyType}
    traits: [Pure, "IndexesInto<indices, tensor>"]
    rules:
      result type matches element type of tensor: type($result) == element_type($tensor)
    result_names: {result: extracted}
    format: $tensor `[` $indices `]` attr-dict `:` type($tensor)

  insert:
    summary: A copy of a tensor with one element replaced.
    examples: ["%updated = tensor.insert %f32 into %t_f32[%index] : tensor<4xf32>"]
    operands: {scalar: AnyType, dest: AnyRankedTensor, indices: Variadic<Index>}
    results: {result: AnyRankedTensor}
    traits: [Pure, DestinationStyleOpInterface, "IndexesInto<indices, dest>"]
    methods: {destinations: $dest}
    rules:
      result type matches type of dest: type($result) == type($dest)
      scalar type matches element type of dest: type($scalar) == element_type($dest)
    result_names: {result: inserted}
    format: $scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)

  rank:
    summary: The number of dimensions.
    examples: ["%rank = tensor.rank %t_f32 : tensor<4xf32>"]
    operands: {tensor: AnyTensor}
    results: {result: Index}
    traits: [Pure]
    result_names: {result: rank}
    format: $tensor attr-dict `:` type($tensor)

  dim:
    summary: The size of one dimension.
    examples: ["%size = tensor.dim %t_f32, %index : tensor<4xf32>"]
    operands: {source: AnyNon0RankedOrUnrankedTensor, index: Index}
    results: {result: Index}
    traits: [NoMemoryEffect, SpeculatableIf<0 <= constant_integer($index) < rank($source)>]
    result_names: {result: dim}
    format: attr-dict $source `,` $index `:` type($source)

  splat:
    summary: A tensor whose elements all have one value.
    examples: ["%filled = tensor.splat %f32[%index] : tensor<2x?xf32>"]
    operands: {input: AnyType, dynamicSizes: Variadic<Index>}
    results: {aggregate: AnyRankedTensor}
    traits: [Pure, "DynamicSizesOf<dynamicSizes, aggregate>"]
    rules:
      operand type matches element type of result: type($input) == element_type($aggregate)
    result_names: {aggregate: splat}
    format: $input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)

  empty:
    summary: A tensor of a given shape whose elements are not specified.
    examples: ["%blank = tensor.empty(%index) : tensor<?x8xf32>"]
    operands: {dynamicSizes: Variadic<Index>}
    results: {result: AnyRankedTensor}
    traits: [Pure, "DynamicSizesOf<dynamicSizes, result>"]
    format: "`(` $dynamicSizes `)` attr-dict `:` type($result)"
    builders:
      of_shape:
        summary: From a shape and an element type, with a value for each dynamic size.
        parameters: {shape: List<int>, element: Type, dynamicSizes: Values}
        sets: {result: "RankedTensorType($shape, $element)"}

runners:
  module: odsgen.hooks.running.tensor
  ops:
    empty: run_empty
    splat: run_splat
    from_elements: run_from_elements
    generate: run_generate
    extract: run_extract
    insert: run_insert
    bitcast: run_bitcast
    extract_slice: run_extract_slice
    insert_slice: run_insert_slice
    parallel_insert_slice: run_parallel_insert_slice
    pad: run_pad
    reshape: run_reshape
    expand_shape: run_expand_shape
    collapse_shape: run_collapse_shape
    concat: run_concat
    gather: run_gather
    scatter: run_scatter
    rank: odsgen.hooks.running.ranges.run_rank
    dim: odsgen.hooks.running.ranges.run_dim
    cast: odsgen.hooks.running.ranges.run_unchanged
