# Reading, writing and copying the contents of buffers.
odsgen: 1

constraints:
  AtomicValue: AnySignlessInteger | AnyFloat
  AtomicMemRef: MemRefOf<[AnySignlessInteger, AnyFloat]>

functions:
  nested_ops:
    summary: The ops in a region at any depth, each after those inside it.
    parameters: {region: Region}
    returns: List<Operation>
  has_no_effects:
    summary: Whether an op is known to neither read nor change memory.
    parameters: {op: Operation}
    returns: bool
  after_indices:
    summary: The position after the memref at `start` and its indices, if the types there are those.
    parameters: {types: Types, start: int}
    is: >-
      [$end for $end in [$start + 1 + rank($types[$start] as MemRefType)]
      if $end <= count($types) and $types[$start + 1:$end] is Index][0]
  dma_count_position:
    summary: Where the number of elements stands among the operands of a `dma_start`.
    parameters: {types: Types}
    is: after_indices($types, after_indices($types, 0))
  dma_stride_position:
    summary: Where the tag's indices end among the operands of a `dma_start`.
    parameters: {types: Types}
    is: after_indices($types, dma_count_position($types) + 1)

bases:
  Access:
    attributes:
      nontemporal: DefaultValuedOptionalAttr<BoolAttr, false>
      alignment: OptionalAttr<IntValidAlignment<I64Attr>>
    traits: [MemRefsNormalizable, "IndexesInto<indices, memref>"]

ops:
  load:
    extends: Access
    summary: Reads the element at the given indices.
    examples: ["%element = memref.load %buffer[%index] : memref<4xf32>"]
    operands: {memref: AnyMemRef, indices: Variadic<Index>}
    results: {result: AnyType}
    traits: [MemRead<memref>]
    rules:
      result type matches element type of 'memref': type($result) == element_type($memref)
    format: $memref `[` $indices `]` attr-dict `:` type($memref)

  store:
    extends: Access
    summary: Writes the element at the given indices.
    examples: ["memref.store %f32, %buffer[%index] : memref<4xf32>"]
    operands: {value: AnyType, memref: AnyMemRef, indices: Variadic<Index>}
    traits: [MemWrite<memref>]
    rules:
      type of 'value' matches element type of 'memref': type($value) == element_type($memref)
    format: $value `,` $memref `[` $indices `]` attr-dict `:` type($memref)

  copy:
    summary: Copies every element to a buffer of the same shape, whatever the layouts.
    examples: ["memref.copy %from, %to : memref<4xf32> to memref<4xf32, strided<[2]>>"]
    operands: {source: AnyRankedOrUnrankedMemRef, target: AnyRankedOrUnrankedMemRef}
    traits: [MemRead<source>, MemWrite<target>, SameOperandsElementType, SameOperandsShape]
    format: $source `,` $target attr-dict `:` type($source) `to` type($target)

  prefetch:
    summary: Hints that an element will soon be read or written. Locality goes from 0 (none) to 3 (keep it cached).
    examples: ["memref.prefetch %buffer[%index], read, locality<3>, data : memref<4xf32>"]
    operands: {memref: AnyMemRef, indices: Variadic<Index>}
    attributes:
      isWrite: BoolAttr
      localityHint: ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>
      isDataCache: BoolAttr
    traits: [MemWrite<memref>, "IndexesInto<indices, memref>"]
    format: >-
      $memref `[` $indices `]` `,` custom<EitherKeyword>($isWrite, `write`, `read`) `,`
      `locality` `<` $localityHint `>` `,` custom<EitherKeyword>($isDataCache, `data`, `instr`)
      attr-dict `:` type($memref)

  atomic_rmw:
    class: AtomicRMWOp
    summary: Combines an element with a value in one indivisible step, and gives the element as it was.
    examples: ["%old = memref.atomic_rmw addf %f32, %buffer[%index] : (f32, memref<4xf32>) -> f32"]
    operands: {value: AtomicValue, memref: AtomicMemRef, indices: Variadic<Index>}
    attributes: {kind: arith.AtomicRMWKind}
    results: {result: AtomicValue}
    traits: [MemRead<memref>, MemWrite<memref>, "AllTypesMatch<[value, result]>", "IndexesInto<indices, memref>"]
    rules:
      value type matches element type of memref: type($value) == element_type($memref)
      a kind for floats has a float:
        holds: $kind not in [addf, maximumf, minimumf, mulf] or $value is AnyFloat
        message: with kind '${$kind}' expects a floating-point type
      a kind for integers has an integer:
        holds: $kind not in [addi, maxs, maxu, mins, minu, muli, ori, xori, andi] or $value is AnyInteger
        message: with kind '${$kind}' expects an integer type
    argument_order: [kind]
    format: >-
      $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)

  generic_atomic_rmw:
    class: GenericAtomicRMWOp
    summary: Replaces an element, in one indivisible step, with what a region computes from it.
    examples:
      - |
        %result = memref.generic_atomic_rmw %buffer[%index] : memref<4xf32> {
        ^bb0(%current: f32):
          %squared = arith.mulf %current, %current : f32
          memref.atomic_yield %squared : f32
        }
    operands: {memref: AtomicMemRef, indices: Variadic<Index>}
    results: {result: AtomicValue}
    regions: {atomic_body: AnyRegion}
    traits: [MemRead<memref>, MemWrite<memref>, SingleBlockImplicitTerminator<atomic_yield>]
    rules:
      result type matches element type of memref: type($result) == element_type($memref)
      the region takes the element:
        holds: type(arguments($atomic_body)) == [type($result)]
        message: expected the region to take one ${type($result)}, but it takes (${type(arguments($atomic_body))})
      the region has no effects:
        each: $nested in nested_ops($atomic_body)
        holds: has_no_effects($nested)
        at: $nested
        message: may have side effects, which the body of 'memref.generic_atomic_rmw' must not
    format: $memref `[` $indices `]` `:` type($memref) custom<RegionAsWritten>($atomic_body) attr-dict

  atomic_yield:
    summary: Gives the new element in a `memref.generic_atomic_rmw`.
    examples:
      - |
        %result = memref.generic_atomic_rmw %buffer[] : memref<i32> {
        ^bb0(%current: i32):
          memref.atomic_yield %current : i32
        }
    operands: {result: AnyType}
    traits: [HasParent<generic_atomic_rmw>, Pure, Terminator, ReturnLike]
    rules:
      it yields an element:
        holds: type($result) == type(parent.results[0])
        message: yields ${type($result)}, but the op around it needs ${type(parent.results[0])}
    format: $result attr-dict `:` type($result)

  dma_start:
    summary: Starts a transfer between two buffers, which a tag identifies, without waiting for it.
    description: >-
      The operands are the source and its indices, the destination and its indices, the number of elements, the tag
      and its indices, and perhaps a stride and the number of elements for each stride.
    examples:
      - "memref.dma_start %from[%index], %to[%index], %index, %tag[] : memref<64xf32>, memref<8xf32, 1>, memref<i32>"
    operands: {operands: Variadic<AnyType>}
    rules:
      the source and the destination come first:
        holds: present(dma_count_position(type($operands)))
        message: expected a source and a destination memref, each followed by an index for each dimension
      the number of elements comes next:
        holds: $operands[dma_count_position(type($operands))] is Index
        message: expected the number of elements, as an index, after the destination
      the tag comes next:
        holds: present(dma_stride_position(type($operands)))
        message: expected a tag memref, followed by an index for each dimension
      both stride operands come last, or neither:
        holds: type($operands)[dma_stride_position(type($operands)):] in [[], [Index, Index]]
        message: expected nothing after the tag, or a stride and a number of elements for each stride, as indices
    format: custom<IndexedOperands>($operands, type($operands), attr-dict)

  dma_wait:
    summary: Waits for the transfer with a tag to end.
    examples: ["memref.dma_wait %tag[%index], %index : memref<1xi32>"]
    operands: {tagMemRef: AnyMemRef, tagIndices: Variadic<Index>, numElements: Index}
    traits: ["IndexesInto<tagIndices, tagMemRef>"]
    format: $tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)
