odsgen: 1
dialect: memref
summary: Allocating, reading, writing and viewing buffers in memory.
imports: [arith]
hooks: odsgen.hooks.memref
include:
  - memref/allocation.yaml
  - memref/access.yaml
  - memref/casts.yaml
  - memref/views.yaml
  - memref/patterns.yaml

bases:
  Aligned:
    attributes:
      alignment: OptionalAttr<IntValidAlignment<I64Attr>>

ops:
  rank:
    summary: The number of dimensions.
    examples: ["%rank = memref.rank %buffer : memref<*xf32>"]
    operands: {memref: AnyRankedOrUnrankedMemRef}
    results: {result: Index}
    traits: [Pure]
    format: $memref attr-dict `:` type($memref)

  dim:
    summary: The size of one dimension.
    examples: ["%size = memref.dim %buffer, %index : memref<4x?xf32>"]
    operands: {source: AnyNon0RankedOrUnrankedMemRef, index: Index}
    results: {result: Index}
    traits: [MemRefsNormalizable, NoMemoryEffect, SpeculatableIf<0 <= constant_integer($index) < rank($source)>]
    result_names: {result: dim}
    format: attr-dict $source `,` $index `:` type($source)

  extract_aligned_pointer_as_index:
    summary: The address that a memref's offset counts from.
    examples: ["%address = memref.extract_aligned_pointer_as_index %buffer : memref<4xf32> -> index"]
    operands: {source: AnyRankedOrUnrankedMemRef}
    results: {aligned_pointer: Index}
    traits: [Pure]
    result_names: {aligned_pointer: intptr}
    format: $source `:` type($source) `->` type(results) attr-dict

  extract_strided_metadata:
    summary: Takes a strided memref apart into its buffer, offset, sizes and strides.
    examples:
      - |
        %base, %offset, %size, %stride = memref.extract_strided_metadata %buffer
          : memref<?xf32> -> memref<f32>, index, index, index
    operands: {source: AnyStridedMemRef}
    results: {base_buffer: AnyStridedMemRefOfRank<0>, offset: Index, sizes: Variadic<Index>, strides: Variadic<Index>}
    traits: [Pure, SameVariadicResultSize, ViewOf<source>]
    rules:
      the results describe the source:
        holds: >-
          type($base_buffer) == base_buffer_type($source)
          and type($sizes) == repeat(Index, rank($source)) and type($strides) == repeat(Index, rank($source))
        message: >-
          inferred type(s) ${base_buffer_type($source)}, ${repeat(Index, 1 + 2 * rank($source))}
          are incompatible with return type(s) of operation ${type(results)}
        stage: regions
    format: $source `:` type($source) `->` type(results) attr-dict

  assume_alignment:
    summary: The same memref, with a promise that its address is a multiple of some number of bytes.
    examples: ["%aligned = memref.assume_alignment %buffer, 16 : memref<4xf32>"]
    operands: {memref: AnyMemRef}
    attributes: {alignment: "ConfinedAttr<I32Attr, [IntPositive]>"}
    results: {result: AnyMemRef}
    traits: [Pure, SameOperandsAndResultType, ViewOf<memref>]
    rules:
      the alignment is a power of two:
        holds: $alignment is IntPowerOf2
        message: alignment must be power of 2
    result_names: {result: assume_align}
    format: $memref `,` $alignment attr-dict `:` type($memref)

  distinct_objects:
    summary: The same memrefs, with a promise that they do not overlap.
    examples: ["%x, %y = memref.distinct_objects %a, %b : memref<4xf32>, memref<?xi8>"]
    operands: {operands: Variadic<AnyMemRef>}
    results: {results: Variadic<AnyMemRef>}
    traits: [Pure]
    rules:
      the results have the operands' types:
        holds: type($results) == type($operands)
        message: operand types and result types must match
      there is an operand:
        holds: count($operands) > 0
        message: expected at least one operand
    result_names: {}
    format: $operands attr-dict `:` type($operands)

functions:
  base_buffer_type:
    summary: The memref of rank 0 that stands for the allocation behind a view.
    parameters: {type: MemRefType}
    returns: MemRefType

runners:
  module: odsgen.hooks.running.memref
  ops:
    alloc: run_alloc
    alloca: run_alloca
    realloc: run_realloc
    dealloc: run_dealloc
    get_global: run_get_global
    load: run_load
    store: run_store
    copy: run_copy
    atomic_rmw: run_atomic_rmw
    generic_atomic_rmw: run_generic_atomic_rmw
    dma_start: run_dma_start
    cast: odsgen.hooks.running.views.run_cast
    subview: odsgen.hooks.running.views.run_subview
    reinterpret_cast: odsgen.hooks.running.views.run_reinterpret_cast
    transpose: odsgen.hooks.running.views.run_transpose
    reshape: odsgen.hooks.running.views.run_reshape
    expand_shape: odsgen.hooks.running.views.run_expand_shape
    collapse_shape: odsgen.hooks.running.views.run_collapse_shape
    view: odsgen.hooks.running.views.run_view
    extract_strided_metadata: odsgen.hooks.running.views.run_extract_strided_metadata
    extract_aligned_pointer_as_index: odsgen.hooks.running.views.run_extract_aligned_pointer_as_index
    rank: odsgen.hooks.running.ranges.run_rank
    dim: odsgen.hooks.running.ranges.run_dim
    memory_space_cast: odsgen.hooks.running.ranges.run_unchanged
    assume_alignment: odsgen.hooks.running.ranges.run_unchanged
    distinct_objects: odsgen.hooks.running.ranges.run_unchanged
    prefetch: odsgen.hooks.running.ranges.run_nothing
    dma_wait: odsgen.hooks.running.ranges.run_nothing
    alloca_scope: odsgen.hooks.running.scf.run_execute_region
