# The intrinsics that copy and fill memory, or work on the stack and on pointers.
odsgen: 1

bases:
  WithParameterAttributes:
    attributes: {arg_attrs: OptionalAttr<DictArrayAttr>, res_attrs: OptionalAttr<DictArrayAttr>}
  Transfer:
    extends: [Aliasing, WithParameterAttributes]
    attributes: {isVolatile: Flag}
    traits: [MemWrite<dst>]
  Copy:
    extends: Transfer
    operands: {dst: PointerType, src: PointerType}
    traits: [MemRead<src>]
  Fill:
    extends: Transfer
    operands: {dst: PointerType, val: I8}
  OnPointer:
    operands: {ptr: PointerType}
    format: $ptr attr-dict `:` qualified(type($ptr))
  OnArgumentList:
    operands: {arg_list: PointerType}
    format: $arg_list attr-dict `:` qualified(type($arg_list))

ops:
  intr.memcpy:
    extends: Copy
    class: MemcpyOp
    summary: Copies bytes between places that do not overlap.
    examples: ['"llvm.intr.memcpy"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()']
    operands: {len: AnySignlessInteger}

  intr.memmove:
    extends: Copy
    class: MemmoveOp
    summary: Copies bytes between places that may overlap.
    examples: ['"llvm.intr.memmove"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()']
    operands: {len: AnySignlessInteger}

  intr.memcpy.inline:
    extends: Copy
    class: MemcpyInlineOp
    summary: Copies a fixed number of bytes, without calling a function.
    examples:
      - '"llvm.intr.memcpy.inline"(%to, %from) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()'
    attributes: {len: APIntAttr}

  intr.memset:
    extends: Fill
    class: MemsetOp
    summary: Sets bytes to one value.
    examples: ['"llvm.intr.memset"(%to, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()']
    operands: {len: AnySignlessInteger}

  intr.memset.inline:
    extends: Fill
    class: MemsetInlineOp
    summary: Sets a fixed number of bytes, without calling a function.
    examples: ['"llvm.intr.memset.inline"(%to, %byte) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()']
    attributes: {len: APIntAttr}

  intr.prefetch:
    class: PrefetchOp
    summary: Asks for memory to be brought into a cache.
    examples: ["\"llvm.intr.prefetch\"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()"]
    operands: {addr: PointerType}
    attributes: {rw: I32Attr, hint: I32Attr, cache: I32Attr}

  intr.stacksave:
    class: StackSaveOp
    summary: The present top of the stack.
    examples: ["%r = llvm.intr.stacksave : !llvm.ptr"]
    results: {res: CompatibleType}
    format: attr-dict `:` qualified(type($res))

  intr.stackrestore:
    extends: OnPointer
    class: StackRestoreOp
    summary: Frees what was put on the stack since a `stacksave`.
    examples: ["llvm.intr.stackrestore %p : !llvm.ptr"]

  intr.lifetime.start:
    extends: OnPointer
    class: LifetimeStartOp
    summary: Marks where memory on the stack comes into use.
    examples: ["llvm.intr.lifetime.start %p : !llvm.ptr"]

  intr.lifetime.end:
    extends: OnPointer
    class: LifetimeEndOp
    summary: Marks where memory on the stack goes out of use.
    examples: ["llvm.intr.lifetime.end %p : !llvm.ptr"]

  intr.invariant.start:
    class: InvariantStartOp
    summary: Promises that some bytes do not change until an `invariant.end`.
    examples: ["%r = llvm.intr.invariant.start 16, %p : !llvm.ptr"]
    operands: {ptr: PointerType}
    attributes: {size: I64Attr}
    results: {res: DefaultPointer}
    format: $size `,` $ptr attr-dict `:` qualified(type($ptr))

  intr.invariant.end:
    class: InvariantEndOp
    summary: Ends the promise of an `invariant.start`.
    examples:
      - "%start = llvm.intr.invariant.start 16, %p : !llvm.ptr\nllvm.intr.invariant.end %start, 16, %p : !llvm.ptr"
    operands: {start: DefaultPointer, ptr: PointerType}
    attributes: {size: I64Attr}
    format: $start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))

  intr.launder.invariant.group:
    extends: OnPointer
    class: LaunderInvariantGroupOp
    summary: The same address, as the start of a new invariant group.
    examples: ["%r = llvm.intr.launder.invariant.group %p : !llvm.ptr"]
    results: {res: PointerType}
    traits: [SameOperandsAndResultType]

  intr.strip.invariant.group:
    extends: OnPointer
    class: StripInvariantGroupOp
    summary: The same address, in no invariant group.
    examples: ["%r = llvm.intr.strip.invariant.group %p : !llvm.ptr"]
    results: {res: PointerType}
    traits: [SameOperandsAndResultType]

  intr.ptrmask:
    class: PtrMaskOp
    summary: A pointer with only those bits of its address that a mask has.
    examples: ["%r = llvm.intr.ptrmask %p, %m : (!llvm.ptr, i64) -> !llvm.ptr"]
    operands: {ptr: Pointers, mask: ScalarOrVectorOf<AnyInteger>}
    results: {res: Pointers}
    traits: [Pure, "AllTypesMatch<[ptr, res]>"]
    format: $ptr `,` $mask attr-dict `:` functional-type(operands, results)

  intr.threadlocal.address:
    extends: Intrinsic
    class: ThreadlocalAddressOp
    summary: The address of this thread's copy of a global.
    examples: ['%r = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr']
    operands: {global: PointerType}

  intr.vastart:
    extends: OnArgumentList
    class: VaStartOp
    summary: Sets a list to the first of a function's variadic arguments.
    examples: ["llvm.intr.vastart %list : !llvm.ptr"]

  intr.vaend:
    extends: OnArgumentList
    class: VaEndOp
    summary: Ends the use of a list of variadic arguments.
    examples: ["llvm.intr.vaend %list : !llvm.ptr"]

  intr.vacopy:
    class: VaCopyOp
    summary: Copies a list of variadic arguments, with its position.
    examples: ["llvm.intr.vacopy %from to %into : !llvm.ptr, !llvm.ptr"]
    operands: {dest_list: PointerType, src_list: PointerType}
    format: $src_list `to` $dest_list attr-dict `:` type(operands)
