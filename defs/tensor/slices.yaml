# Taking parts of tensors and putting them back.
odsgen: 1

constraints:
  CoordinateTensor: RankedTensorOf<[AnySignlessIntegerOrIndex]>

functions:
  with_shape:
    summary: A tensor type with the same elements and encoding, in another shape.
    parameters: {type: RankedTensorType, shape: List<int>}
    is: >-
      RankedTensorType($shape, $type.element_type, $type.encoding) if present($type.encoding)
      else RankedTensorType($shape, $type.element_type)
  gathered_type:
    summary: The type of the slices of `whole` at some coordinates, where each slice has the shape `slice`.
    parameters: {whole: RankedTensorType, coordinates: RankedTensorType, slice: List<int>}
    is: with_shape($whole, $coordinates.shape[:-1] + $slice)
  with_ones:
    summary: A shape with 1 in the given dimensions.
    parameters: {shape: List<int>, dimensions: List<int>}
    is: "[1 if $at in $dimensions else $size for $at, $size in zip(range(count($shape)), $shape)]"

traits:
  Gathers:
    summary: "`slices` holds the parts of `whole` that `indices` picks in the dimensions `dims`."
    parameters: [whole, dims, slices]
    rules:
      $dims lists dimensions of $whole in order:
        holds: count($dims) > 0 and 0 <= $dims < rank($whole) and $dims == sorted($dims) and distinct($dims)
        message: expected '$dims' to list one or more of the ${rank($whole)} dimensions, in increasing order
      there is a coordinate for each of $dims:
        holds: shape($indices)[-1] == count($dims)
        message: expected the last dimension of the indices to have size ${count($dims)}, but got ${type($indices)}
      $slices has a slice for each set of coordinates:
        holds: >-
          type($slices) == gathered_type($whole, $indices, with_ones(shape($whole), $dims))
          or type($slices) == gathered_type($whole, $indices, without_positions(shape($whole), $dims))
        message: >-
          expected ${gathered_type($whole, $indices, with_ones(shape($whole), $dims))}
          or ${gathered_type($whole, $indices, without_positions(shape($whole), $dims))}, but got ${type($slices)}

bases:
  Slice:
    attributes: {static_offsets: DenseI64ArrayAttr, static_sizes: DenseI64ArrayAttr, static_strides: DenseI64ArrayAttr}
    traits: [AttrSizedOperandSegments]
  Insertion:
    extends: Slice
    operands:
      source: AnyRankedTensor
      dest: AnyRankedTensor
      offsets: Variadic<Index>
      sizes: Variadic<Index>
      strides: Variadic<Index>
    traits: ["SliceOf<dest, source>"]
    format: >-
      $source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets)
      custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `into` type($dest)
    builders:
      static:
        summary: With offsets, sizes and strides that are all numbers.
        parameters:
          source: Value
          dest: Value
          static_offsets: List<int>
          static_sizes: List<int>
          static_strides: List<int>

ops:
  extract_slice:
    extends: Slice
    summary: The part of a tensor at some offsets, sizes and strides. Dimensions of size 1 may be left out.
    examples: ["%row = tensor.extract_slice %grid[%index, 0] [1, 4] [1, 2] : tensor<8x8xf32> to tensor<4xf32>"]
    operands: {source: AnyRankedTensor, offsets: Variadic<Index>, sizes: Variadic<Index>, strides: Variadic<Index>}
    results: {result: AnyRankedTensor}
    traits: [Pure, "SliceOf<source, result>"]
    result_names: {result: extracted_slice}
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets)
      custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
    builders:
      static:
        summary: With offsets, sizes and strides that are all numbers, and a result that keeps every dimension.
        parameters: {source: Value, static_offsets: List<int>, static_sizes: List<int>, static_strides: List<int>}
        sets: {result: "with_shape(type($source) as RankedTensorType, $static_sizes)"}
      inferred:
        summary: With lists of values and numbers, and a result that keeps every dimension.
        parameters:
          source: Value
          offsets: Values
          sizes: Values
          strides: Values
          static_offsets: List<int>
          static_sizes: List<int>
          static_strides: List<int>
        sets: {result: "with_shape(type($source) as RankedTensorType, $static_sizes)"}

  insert_slice:
    extends: Insertion
    summary: A copy of a tensor with one part replaced.
    examples:
      - "%updated = tensor.insert_slice %row into %grid[%index, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x8xf32>"
    results: {result: AnyRankedTensor}
    traits: [Pure, DestinationStyleOpInterface]
    methods: {destinations: $dest}
    rules:
      expected result type to match dest type: type($result) == type($dest)
    result_names: {result: inserted_slice}

  parallel_insert_slice:
    extends: Insertion
    summary: Says where one thread's part goes in the tensor that a parallel loop builds.
    examples:
      - |
        %whole = scf.forall (%i) in (8) shared_outs(%shared = %grid) -> (tensor<8x4xf32>) {
          %row = tensor.empty() : tensor<4xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %row into %shared[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
          }
        }
    rules:
      it stands where the results of parallel threads are combined:
        holds: has_trait(parent, "InParallelOpInterface")
        message: expects to be in an op that combines parallel results, such as 'scf.forall.in_parallel'

  gather:
    summary: The elements or slices of a tensor at a list of coordinates.
    examples:
      - "%rows = tensor.gather %grid[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>"
    operands: {source: AnyRankedTensor, indices: CoordinateTensor}
    attributes: {gather_dims: DenseI64ArrayAttr, unique: UnitAttr}
    results: {result: AnyRankedTensor}
    traits: [Pure, "Gathers<source, gather_dims, result>"]
    result_names: {result: gather}
    format: >-
      $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)

  scatter:
    summary: A copy of a tensor with the elements or slices at a list of coordinates replaced.
    examples:
      - |
        %updated = tensor.scatter %rows into %grid[%at] scatter_dims([0]) unique
          : (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>
    operands: {source: AnyRankedTensor, dest: AnyRankedTensor, indices: CoordinateTensor}
    attributes: {scatter_dims: DenseI64ArrayAttr, unique: UnitAttr}
    results: {result: AnyRankedTensor}
    traits: [Pure, "Gathers<dest, scatter_dims, source>"]
    rules:
      the coordinates are said to be unique:
        holds: present($unique)
        message: requires 'unique' attribute to be set
    result_names: {result: scatter}
    format: >-
      $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)
