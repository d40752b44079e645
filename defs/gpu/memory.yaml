# Buffers on a device.
odsgen: 1

bases:
  HostMapping:
    operands: {value: AnyUnrankedMemRef}
    format: $value attr-dict `:` type($value)

ops:
  alloc:
    extends: Async
    summary: Allocates a buffer on the device. The host can reach one that is `host_shared`.
    examples: ["%buffer, %done = gpu.alloc async [%token] (%rows) : memref<?x8xf32>"]
    operands: {dynamicSizes: Variadic<Index>, symbolOperands: Variadic<Index>}
    attributes: {hostShared: UnitAttr}
    results: {memref: AnyMemRef, asyncToken: Optional<AsyncTokenType>}
    traits: [AttrSizedOperandSegments, MemAlloc<memref>, "DynamicSizesOf<dynamicSizes, memref>"]
    rules:
      each symbol of the layout has an operand:
        holds: count($symbolOperands) == layout_symbol_count($memref)
        message: symbol operand count does not equal memref symbol count
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) (` ` `host_shared` $hostShared^)? ` `
      `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)

  dealloc:
    extends: AsyncWithoutResults
    summary: Frees a buffer from `gpu.alloc`.
    examples: ["gpu.dealloc %buffer : memref<8xf32>"]
    operands: {memref: AnyMemRef}
    traits: [MemFree<memref>]
    format: custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $memref attr-dict `:` type($memref)

  memcpy:
    extends: AsyncWithoutResults
    summary: Copies the second buffer to the first, wherever each is.
    examples: ["%done = gpu.memcpy async [%token] %to, %from : memref<?xf32, 1>, memref<8xf32>"]
    operands: {dst: AnyMemRef, src: AnyMemRef}
    traits: [MemWrite<dst>, MemRead<src>]
    rules:
      the buffers have one element type:
        holds: element_type($dst) == element_type($src)
        message: arguments have incompatible element type
      the buffers have one shape:
        holds: have_compatible_shapes(type([$dst, $src]))
        message: arguments have incompatible shape
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dst `,` $src `:` type($dst) `,` type($src)
      attr-dict

  memset:
    extends: AsyncWithoutResults
    summary: Fills a buffer with one value.
    examples: ["gpu.memset %buffer, %zero : memref<8xf32>, f32"]
    operands: {dst: AnyMemRef, value: AnyType}
    traits: [MemWrite<dst>, "AllElementTypesMatch<[dst, value]>"]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dst `,` $value `:` type($dst) `,` type($value)
      attr-dict

  host_register:
    extends: HostMapping
    summary: Lets the device reach a buffer of the host.
    examples: ["gpu.host_register %buffer : memref<*xf32>"]

  host_unregister:
    extends: HostMapping
    summary: Undoes a `gpu.host_register`.
    examples: ["gpu.host_unregister %buffer : memref<*xf32>"]

  dynamic_shared_memory:
    summary: The bytes that the launch set aside for each block.
    examples: ["%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>"]
    results: {resultMemref: "MemRefRankOf<[I8], [1]>"}
    traits: [Pure]
    rules:
      it stands in a symbol table:
        holds: present(ancestor_with($self, "SymbolTable"))
        message: must be inside an op with symbol table
      the bytes are the block's:
        holds: (type($resultMemref).memory_space as AddressSpaceAttr).value == workgroup
        message: "address space must be address_space<workgroup>"
      their number is not in the type:
        holds: shape($resultMemref) == [dynamic]
        message: "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
    format: attr-dict `:` type($resultMemref)
