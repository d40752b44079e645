# Ops that read and write a tensor at the indices that another holds.
odsgen: 1

traits:
  IndexedBy:
    summary: >-
      What gathers and scatters ask of their dimension numbers. Along the dimension `vector` of `indices` lie the starts
      of a window of `operand`, for its dimensions `started`. The window's dimensions `collapsed` and `batching` have
      one element. Its others are the dimensions `window` of what is read or written. Each of `batching` runs along with
      one of `batches` in the indices.
    parameters: [operand, indices, window, collapsed, batching, batches, started, vector]
    rules:
      each dimension of the operand is in the window, collapsed or batching: >-
        rank($operand) == count($window) + count($collapsed) + count($batching)
      index_vector_dim is a dimension of the indices, or just past them: 0 <= $vector <= rank($indices)
      an index vector has a start for each dimension that it is mapped to: >-
        sizes_agree(count($started), (shape($indices) + [1])[$vector])
      the dimensions of the window are sorted, different and in range: >-
        is_sorted($window) and are_dimensions($window, count($window) + count(without(shape($indices), [$vector])))
      the collapsed and the batching dimensions are sorted, and different ones of the operand: >-
        is_sorted($collapsed) and is_sorted($batching) and are_dimensions($collapsed + $batching, rank($operand))
      the dimensions that have a start and the batching ones are different ones of the operand: >-
        are_dimensions($started + $batching, rank($operand))
      the batching dimensions of the indices are different ones, and not index_vector_dim: >-
        are_dimensions($batches, rank($indices)) and $vector not in $batches
      the batching dimensions of the operand and the indices agree in number and size: >-
        shapes_agree(picked(shape($operand), $batching), picked(shape($indices), $batches))

bases:
  Gather:
    operands: {operand: Tensor, start_indices: IntTensor}
    attributes:
      dimension_numbers: GatherDimensionNumbersAttr
      indices_are_sorted: &flag DefaultValuedOptionalAttr<BoolAttr, false>
    results: {result: Tensor}
    let:
      window: repeat(dynamic, rank($operand))
      offsets: $dimension_numbers.offset_dims
      collapsed: $dimension_numbers.collapsed_slice_dims
      batching: $dimension_numbers.operand_batching_dims
      vector: $dimension_numbers.index_vector_dim
      kept: without($window, $collapsed + $batching)
      sizes: interleaved($kept, $offsets, without(shape($start_indices), [$vector]))
      limits: interleaved($kept, $offsets, without(limits($start_indices), [$vector]))
    traits:
      - >-
        IndexedBy<operand, start_indices, $offsets, $collapsed, $batching,
        $dimension_numbers.start_indices_batching_dims, $dimension_numbers.start_index_map, $vector>
      - Gives<result, bounded($sizes, $limits, $operand)>
    rules:
      each dimension has a slice size that fits in the operand: >-
        $window == repeat(dynamic, rank($operand)) or fit_in($window, shape($operand))
      no collapsed or batching dimension has more than one element: picked($window, $collapsed + $batching) <= 1

ops:
  gather:
    extends: Gather
    summary: Windows of a tensor, one for each index vector in another.
    examples:
      - |
        %rows = "stablehlo.gather"(%table, %which) <{
          dimension_numbers = #stablehlo.gather<
            offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1
          >,
          slice_sizes = array<i64: 1, 8>
        }> : (tensor<100x8xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
    attributes: {slice_sizes: DenseI64ArrayAttr}
    let:
      window: $slice_sizes.values
    traits: ["PureIf<are_static(type(operands)) and not $indices_are_sorted>", "AllElementTypesMatch<[operand, result]>"]
    rules:
      each dimension has a slice size that fits in the operand: fit_in($slice_sizes, shape($operand))

  dynamic_gather:
    extends: Gather
    summary: As `gather`, with the sizes of the window as a value.
    examples:
      - |
        %rows = "stablehlo.dynamic_gather"(%table, %which, %sizes) <{
          dimension_numbers = #stablehlo.gather<
            offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1
          >
        }> : (tensor<100x8xf32>, tensor<5x1xi32>, tensor<2xi32>) -> tensor<5x?xf32>
    operands: {slice_sizes: "1DTensorOf<[Int]> & HasStaticShapePred"}
    let:
      window: known_integers($slice_sizes) if present(known_integers($slice_sizes)) else repeat(dynamic, rank($operand))
    traits: ["PureIfKnown<[slice_sizes]>"]
    rules:
      each dimension has a slice size (C11): element_count($slice_sizes) == rank($operand)

  scatter:
    summary: Tensors in which windows are combined with updates, one for each index vector in another tensor.
    examples:
      - |
        %counted = "stablehlo.scatter"(%counts, %which, %ones) <{
          scatter_dimension_numbers = #stablehlo.scatter<
            inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1
          >
        }> ({
        ^bb0(%old: tensor<i32>, %update: tensor<i32>):
          %new = stablehlo.add %old, %update : tensor<i32>
          stablehlo.return %new : tensor<i32>
        }) : (tensor<10xi32>, tensor<5x1xi32>, tensor<5xi32>) -> tensor<10xi32>
    operands:
      inputs: Variadic<Tensor>
      scatter_indices: RankedTensorOf<[AnyInteger, Index]>
      updates: Variadic<Tensor>
    attributes:
      scatter_dimension_numbers: ScatterDimensionNumbersAttr
      indices_are_sorted: *flag
      unique_indices: *flag
    results: {results: Variadic<Tensor>}
    regions: {update_computation: SizedRegion<1>}
    let:
      numbers: $scatter_dimension_numbers
      window: $numbers.update_window_dims
      room: without(shape($inputs[0]), $numbers.inserted_window_dims + $numbers.input_batching_dims)
    traits:
      - SameVariadicOperandSize
      - RecursiveMemoryEffects
      - RecursivelySpeculatable
      - SpeculatableIf<are_static(type(operands)) and not $indices_are_sorted and not $unique_indices>
      - PredOpTrait<"there is an input (C5)", 0 < count($inputs)>
      - >-
        IndexedBy<$inputs[0], scatter_indices, $window, $numbers.inserted_window_dims, $numbers.input_batching_dims,
        $numbers.scatter_indices_batching_dims, $numbers.scatter_dims_to_operand_dims, $numbers.index_vector_dim>
      - Reduces<update_computation, type($inputs), [scalar($update) for $update in type($updates)], []>
      - GivesEach<$results, accumulated(type($inputs), type(arguments($update_computation)))>
    rules:
      the shapes of the inputs agree (C1): all(shapes_agree(shape($input), shape($inputs[0])) for $input in $inputs)
      the shapes of the updates agree (C3): all(shapes_agree(shape($update), shape($updates[0])) for $update in $updates)
      the updates have a window for each index vector (C4): >-
        rank($updates[0]) >= count($window) and $window < rank($updates[0])
        and shapes_agree(without(shape($updates[0]), $window),
        without(shape($scatter_indices), [$numbers.index_vector_dim]))
      those windows fit in the inputs (C4): >-
        all($whole == dynamic or $part <= $whole for $part, $whole in zip(picked(shape($updates[0]), $window), $room))

  torch_index_select:
    summary: The slices of a tensor at some positions along one dimension.
    examples:
      - |
        %rows = "stablehlo.torch_index_select"(%table, %which) <{
          batch_dims = 0, dim = 0
        }> : (tensor<9x8xf32>, tensor<5xi32>) -> tensor<5x8xf32>
    operands: {operand: Tensor, index: Tensor}
    attributes: {dim: I64Attr, batch_dims: I64Attr}
    results: {result: Tensor}
    traits: [Pure]
