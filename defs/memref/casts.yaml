# The same buffer under another type.
odsgen: 1

functions:
  layouts_agree:
    summary: Whether two memrefs of one rank could have the same layout at run time.
    parameters: {first: MemRefType, second: MemRefType}
    is: >-
      same_layout($first, $second) or sizes_agree(offset($first), offset($second))
      and present(strides($first)) and present(strides($second))
      and all(sizes_agree($a, $b) for $a, $b in zip(strides($first), strides($second)))
  can_cast:
    summary: Whether `memref.cast` can turn one type into the other.
    parameters: {source: BaseMemRefType, dest: BaseMemRefType}
    is: >-
      $source.element_type == $dest.element_type and same_memory_space($source, $dest)
      and ($source.has_rank != $dest.has_rank
      or have_compatible_shapes([$source, $dest]) and layouts_agree($source as MemRefType, $dest as MemRefType))
  differ_only_in_memory_space:
    parameters: {source: BaseMemRefType, dest: BaseMemRefType}
    is: >-
      $source.element_type == $dest.element_type and shape($source) == shape($dest)
      and (not $source.has_rank or same_layout($source as MemRefType, $dest as MemRefType))

bases:
  Cast:
    operands: {source: AnyRankedOrUnrankedMemRef}
    results: {dest: AnyRankedOrUnrankedMemRef}
    traits: [MemRefsNormalizable, Pure, ViewOf<source>]
    format: $source attr-dict `:` type($source) `to` type($dest)

ops:
  cast:
    extends: Cast
    summary: The same memref with more or less known about its shape and layout.
    examples: ["%any = memref.cast %buffer : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>"]
    traits: ["CastsIf<can_cast($source, $dest)>", SameOperandsAndResultShape]
    result_names: {dest: cast}

  memory_space_cast:
    extends: Cast
    summary: The same memref, addressed through another memory space.
    examples: ["%shared = memref.memory_space_cast %buffer : memref<4xf32> to memref<4xf32, 3>"]
    traits:
      - CastsIf<differ_only_in_memory_space($source, $dest)>
      - SameOperandsAndResultElementType
      - SameOperandsAndResultShape
    result_names: {dest: memspacecast}

  reinterpret_cast:
    extends: Strided
    summary: The allocation behind a memref, with a new offset, sizes and strides.
    examples:
      - |
        %square = memref.reinterpret_cast %buffer to offset: [0], sizes: [2, 2], strides: [%index, 1]
          : memref<?xf32> to memref<2x2xf32, strided<[?, 1]>>
    operands:
      source: AnyRankedOrUnrankedMemRef
      offsets: Variadic<Index>
      sizes: Variadic<Index>
      strides: Variadic<Index>
    results: {result: AnyStridedMemRef}
    traits:
      - MemRefsNormalizable
      - MixedIndexList<offsets, static_offsets, 1>
      - MixedIndexList<sizes, static_sizes, rank($result)>
      - MixedIndexList<strides, static_strides, rank($result)>
      - OffsetSizeAndStrideOpInterface
      - KeepsElementType<source, result>
    rules:
      the result's static sizes are the given ones:
        each: $found, $given in zip(shape($result), $static_sizes)
        holds: $found in [dynamic, $given]
        message: expected a result type with size ${size_text($given)} instead of ${$found}
      the result's static offset is the given one:
        holds: offset($result) in [dynamic, $static_offsets[0]]
        message: expected a result type with offset ${size_text($static_offsets[0])} instead of ${offset($result)}
      the result's static strides are the given ones:
        each: $found, $given in zip(strides($result), $static_strides)
        holds: $found in [dynamic, $given]
        message: expected a result type with stride ${size_text($given)} instead of ${$found}
    result_names: {result: reinterpret_cast}
    format: >-
      $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
      `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
      `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
    builders:
      inferred:
        summary: With lists of values and numbers, and the strided result type that those give.
        parameters:
          source: Value
          offsets: Values
          sizes: Values
          strides: Values
          static_offsets: List<int>
          static_sizes: List<int>
          static_strides: List<int>
        requires:
          there is one offset: count($static_offsets) == 1
        sets:
          result: >-
            MemRefType($static_sizes, element_type($source), StridedLayoutAttr($static_offsets[0], $static_strides),
            (type($source) as BaseMemRefType).memory_space)
            if present((type($source) as BaseMemRefType).memory_space)
            else MemRefType($static_sizes, element_type($source),
            StridedLayoutAttr($static_offsets[0], $static_strides))

  view:
    summary: Part of a buffer of bytes, seen as a memref of any shape and element type.
    examples: ["%floats = memref.view %bytes[%index][%index] : memref<256xi8> to memref<?x4xf32>"]
    operands: {source: "MemRefRankOf<[I8], [1]>", byte_shift: Index, sizes: Variadic<Index>}
    results: {result: AnyMemRef}
    traits:
      - Pure
      - ViewOf<source>
      - IdentityLayout<source>
      - IdentityLayout<result>
      - SameMemorySpace<source, result>
      - DynamicSizesOf<sizes, result>
    result_names: {result: view}
    format: $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)
