# Where buffers come from: the heap, the stack and globals.
odsgen: 1

constraints:
  MemRefTypeAttr: {summary: memref type attribute, is: TypeAttrOf<MemRefType>}
  Rank1MemRef: MemRefRankOf<[AnyType], [1]>

bases:
  Allocation:
    extends: Aligned
    operands: {dynamicSizes: Variadic<Index>, symbolOperands: Variadic<Index>}
    results: {memref: AnyMemRef}
    traits: [AttrSizedOperandSegments, MemAlloc<memref>, "DynamicSizesOf<dynamicSizes, memref>"]
    rules:
      each symbol of the layout is given:
        holds: count($symbolOperands) == layout_symbol_count($memref)
        message: needs ${layout_symbol_count($memref)} symbol operands for its layout, but has ${count($symbolOperands)}
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"

ops:
  alloc:
    extends: Allocation
    summary: A new buffer on the heap.
    examples: ["%buffer = memref.alloc(%index) {alignment = 64} : memref<8x?xf32>"]
    result_names: {memref: alloc}

  alloca:
    extends: Allocation
    summary: A new buffer on the stack, which lasts until the end of the allocation scope around it.
    examples: ["%buffer = memref.alloca() : memref<8xf32>"]
    rules:
      it stands in an allocation scope:
        holds: present(ancestor_with($self, "AutomaticAllocationScope"))
        message: requires an ancestor op with AutomaticAllocationScope trait
    result_names: {memref: alloca}

  realloc:
    extends: Aligned
    summary: A buffer of another length that starts with the contents of the old one, which is freed.
    examples: ["%longer = memref.realloc %buffer(%index) : memref<4xf32> to memref<?xf32>"]
    operands: {source: Rank1MemRef, dynamicResultSize: Optional<Index>}
    results: {result: Rank1MemRef}
    traits:
      - MemFree<source>
      - MemAlloc<result>
      - IdentityLayout<source>
      - IdentityLayout<result>
      - SameMemorySpace<source, result>
      - KeepsElementType<source, result>
    rules:
      the size is given if it is dynamic:
        holds: present($dynamicResultSize) != type($result).has_static_shape
        message: ${"takes no" if present($dynamicResultSize) else "needs a"} size operand for ${type($result)}
    format: $source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)

  dealloc:
    summary: Frees a buffer that `memref.alloc` made.
    examples: ["memref.dealloc %buffer : memref<8xf32>"]
    operands: {memref: AnyRankedOrUnrankedMemRef}
    traits: [MemRefsNormalizable, MemFree<memref>]
    format: $memref attr-dict `:` type($memref)

  alloca_scope:
    summary: Runs its region, and then frees what that has allocated on the stack.
    examples: ["memref.alloca_scope {\n  %scratch = memref.alloca() : memref<8xf32>\n}"]
    results: {results: Variadic<AnyType>}
    regions: {bodyRegion: SizedRegion<1>}
    traits:
      - AutomaticAllocationScope
      - SingleBlockImplicitTerminator<alloca_scope.return>
      - RecursiveMemoryEffects
      - NoRegionArguments
      - YieldsResults
    result_names: {}
    format: "` ` custom<ArrowTypesInParentheses>(type($results)) $bodyRegion attr-dict"

  alloca_scope.return:
    class: AllocaScopeReturnOp
    summary: Ends an allocation scope with its results.
    examples: ["%same = memref.alloca_scope -> (f32) {\n  memref.alloca_scope.return %f32 : f32\n}"]
    operands: {results: Variadic<AnyType>}
    traits: [HasParent<alloca_scope>, Pure, ReturnLike, Terminator]
    format: attr-dict ($results^ `:` type($results))?

  global:
    summary: A buffer that lasts for the whole program. Without an initial value it is defined elsewhere.
    examples: ['memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>']
    attributes:
      sym_name: SymbolNameAttr
      sym_visibility: OptionalAttr<StrAttr>
      type: MemRefTypeAttr
      initial_value: OptionalAttr<AnyAttr>
      constant: UnitAttr
      alignment: OptionalAttr<IntValidAlignment<I64Attr>>
    traits: [Symbol]
    rules:
      the shape is static:
        holds: $type.value is AnyStaticShapeMemRef
        message: type should be static shaped memref, but got ${$type.value}
      the initial value is a unit or has elements:
        holds: $initial_value is UnitAttr | ElementsAttr
        message: initial value should be a unit or elements attribute
      the initial value fills the buffer:
        holds: >-
          not present($initial_value as ElementsAttr)
          or element_type($initial_value as ElementsAttr) == element_type($type.value)
          and shape($initial_value as ElementsAttr) == shape($type.value)
        message: expected an initial value with the shape and element type of ${$type.value}
      the initial value's type goes without saying:
        holds: >-
          not present($initial_value as ElementsAttr)
          or type($initial_value as ElementsAttr) == RankedTensorType(shape($type.value), element_type($type.value))
        stage: printing
    format: >-
      ($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<TypeAndInitialValue>($type, $initial_value)
      attr-dict

  get_global:
    summary: The buffer of a `memref.global`.
    examples:
      - |
        builtin.module {
          memref.global @counter : memref<i32> = uninitialized
          %counter = memref.get_global @counter : memref<i32>
        }
    attributes: {name: FlatSymbolRefAttr}
    results: {result: AnyStaticShapeMemRef}
    traits: [Pure]
    rules:
      it names a global:
        holds: lookup($name).name == op_name(global)
        message: "'${$name.root}' does not reference a valid global memref"
      it has the global's type:
        holds: type($result) == (attribute(lookup($name), "type") as TypeAttr).value
        message: >-
          result type ${type($result)} does not match type ${(attribute(lookup($name), "type") as TypeAttr).value}
          of the global memref @${$name.root}
    format: $name `:` type($result) attr-dict
