# Slices, reshapes and transposes, none of which moves an element.
odsgen: 1

functions:
  is_slice_layout:
    summary: Whether `reduced` has the offset of `full`, and its strides in the dimensions that are kept.
    parameters: {full: MemRefType, reduced: MemRefType}
    is: >-
      offset($reduced) == offset($full)
      and strides($reduced) == without_positions(strides($full), dropped_memref_dimensions($full, $reduced))
  is_same_view:
    summary: >-
      Whether two strided memrefs differ at most in how their layouts are spelled.
      As in MLIR, nothing else spells `strided<[1]>`.
    parameters: {first: MemRefType, second: MemRefType}
    is: with_canonical_layout($first) == with_canonical_layout($second)

bases:
  Strided:
    attributes: {static_offsets: DenseI64ArrayAttr, static_sizes: DenseI64ArrayAttr, static_strides: DenseI64ArrayAttr}
    traits: [AttrSizedOperandSegments, Pure, ViewOf<source>, "SameMemorySpace<source, result>"]

ops:
  subview:
    extends: Strided
    class: SubViewOp
    summary: The part of a memref at some offsets, sizes and strides. Dimensions of size 1 may be left out.
    examples:
      - |
        %row = memref.subview %grid[%index, 0] [1, 4] [1, 2]
          : memref<8x8xf32> to memref<4xf32, strided<[2], offset: ?>>
    operands: {source: AnyMemRef, offsets: Variadic<Index>, sizes: Variadic<Index>, strides: Variadic<Index>}
    results: {result: AnyMemRef}
    traits: ["SliceOf<source, result>"]
    rules:
      the source is strided:
        holds: $source is AnyStridedMemRef
        message: expected a source with a strided layout, but got ${type($source)}
      the result has the slice's layout:
        holds: is_slice_layout(subview_type($source, $static_offsets, $static_sizes, $static_strides), $result)
        message: >-
          expected the layout of ${subview_type($source, $static_offsets, $static_sizes, $static_strides)},
          perhaps without dimensions of size 1, but got ${type($result)}
    result_names: {result: subview}
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets)
      custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
    builders:
      static:
        summary: With offsets, sizes and strides that are all numbers, and a result that keeps every dimension.
        parameters: {source: Value, static_offsets: List<int>, static_sizes: List<int>, static_strides: List<int>}
        sets: {result: "subview_type(type($source) as MemRefType, $static_offsets, $static_sizes, $static_strides)"}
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
        sets: {result: "subview_type(type($source) as MemRefType, $static_offsets, $static_sizes, $static_strides)"}

  reshape:
    summary: A contiguous memref in a shape that is only known at run time.
    examples: ["%square = memref.reshape %buffer(%sizes) : (memref<4xf32>, memref<2xindex>) -> memref<2x2xf32>"]
    operands: {source: AnyRankedOrUnrankedMemRef, shape: "MemRefRankOf<[AnySignlessInteger, Index], [1]>"}
    results: {result: AnyRankedOrUnrankedMemRef}
    traits:
      - MemRead<shape>
      - AlwaysSpeculatable
      - ViewOf<source>
      - ReshapesBy<source, shape, result>
      - IdentityLayout<source>
      - IdentityLayout<result>
    result_names: {result: reshape}
    format: $source `(` $shape `)` attr-dict `:` functional-type(operands, results)

  expand_shape:
    summary: Splits each dimension into a group of dimensions.
    examples:
      - "%square = memref.expand_shape %buffer [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>"
    operands: {src: AnyStridedMemRef, output_shape: Variadic<Index>}
    attributes: {reassociation: IndexListArrayAttr, static_output_shape: DenseI64ArrayAttr}
    results: {result: AnyStridedMemRef}
    traits:
      - Pure
      - ViewOf<src>
      - Reassociates<reassociation, src, result>
      - MixedIndexList<output_shape, static_output_shape, rank($result)>
    rules:
      one element stays one element:
        holds: rank($src) > 0 or shape($result) == 1
        message: can only expand rank 0 to sizes of 1, but got ${type($result)}
      the result has the expanded layout:
        holds: type($result) == expanded_type($src, shape($result), index_groups($reassociation))
        message: >-
          expected the result type ${expanded_type($src, shape($result), index_groups($reassociation))},
          but got ${type($result)}
      the result's static sizes are the given ones:
        each: $found, $given in zip(shape($result), $static_output_shape)
        holds: $found in [dynamic, $given]
        message: has the output size ${size_text($given)} where its result type has ${$found}
    argument_order: [src, reassociation]
    result_names: {result: expand_shape}
    format: >-
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
    builders:
      inferred:
        summary: With the result type that the output shape gives.
        parameters: {src: Value, reassociation: List<List<int>>, output_shape: Values, static_output_shape: List<int>}
        sets: {result: "expanded_type(type($src) as MemRefType, $static_output_shape, $reassociation)"}

  collapse_shape:
    summary: Makes each group of neighbouring dimensions one. A group must be contiguous in memory.
    examples: ["%flat = memref.collapse_shape %grid [[0, 1]] : memref<2x?xf32> into memref<?xf32>"]
    operands: {src: AnyStridedMemRef}
    attributes: {reassociation: IndexListArrayAttr}
    results: {result: AnyStridedMemRef}
    traits: [Pure, ViewOf<src>, "Reassociates<reassociation, result, src>"]
    rules:
      one element stays one element:
        holds: rank($result) > 0 or shape($src) == 1
        message: can only collapse sizes of 1 to rank 0, but got ${type($src)}
      the groups have no gaps:
        holds: present(collapsed_type($src, index_groups($reassociation)))
        message: cannot collapse dimensions of ${type($src)} that are not contiguous
      the result has the collapsed layout:
        holds: type($result) == collapsed_type($src, index_groups($reassociation))
        message: >-
          expected the result type ${collapsed_type($src, index_groups($reassociation))}, but got ${type($result)}
    result_names: {result: collapse_shape}
    format: $src $reassociation attr-dict `:` type($src) `into` type($result)
    builders:
      inferred:
        summary: With the result type that the groups give.
        parameters: {src: Value, reassociation: List<List<int>>}
        sets: {result: "collapsed_type(type($src) as MemRefType, $reassociation)"}

  transpose:
    summary: The same memref with its dimensions in another order.
    examples:
      - "%turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x4xf32> to memref<4x2xf32, strided<[1, 4]>>"
    operands: {in: AnyStridedMemRef}
    attributes: {permutation: AffineMapAttr}
    results: {result: AnyStridedMemRef}
    traits: [Pure, ViewOf<in>]
    rules:
      the map permutes the dimensions:
        holds: $permutation.is_permutation and $permutation.num_dims == rank($in)
        message: expected a permutation of the ${rank($in)} dimensions of ${type($in)}
      the result has the permuted sizes and strides:
        holds: is_same_view($result, transposed_type($in, $permutation))
        message: expected a result type equivalent to ${transposed_type($in, $permutation)}, but got ${type($result)}
    result_names: {result: transpose}
    format: $in custom<BareAffineMap>($permutation) attr-dict `:` type($in) `to` type($result)
