# The intrinsics from which LLVM builds coroutines.
odsgen: 1

bases:
  CoroutineStep:
    results: {res: CompatibleType}
    format: operands attr-dict `:` functional-type(operands, results)
  FrameProperty:
    results: {res: CompatibleType}
    format: attr-dict `:` type($res)

ops:
  intr.coro.id:
    extends: CoroutineStep
    class: CoroIdOp
    summary: A token that stands for this coroutine.
    examples: ["%r = llvm.intr.coro.id %align, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token"]
    operands: {align: I32, promise: PointerType, coroaddr: PointerType, fnaddrs: PointerType}

  intr.coro.begin:
    extends: CoroutineStep
    class: CoroBeginOp
    summary: Sets up the frame in given memory, and gives the coroutine's handle.
    examples: ["%r = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr"]
    operands: {token: TokenType, mem: PointerType}

  intr.coro.size:
    extends: FrameProperty
    class: CoroSizeOp
    summary: How many bytes the frame needs.
    examples: ["%r = llvm.intr.coro.size : i64"]

  intr.coro.align:
    extends: FrameProperty
    class: CoroAlignOp
    summary: The alignment that the frame needs.
    examples: ["%r = llvm.intr.coro.align : i64"]

  intr.coro.save:
    extends: CoroutineStep
    class: CoroSaveOp
    summary: Marks the point from which the coroutine counts as suspended.
    examples: ["%r = llvm.intr.coro.save %handle : (!llvm.ptr) -> !llvm.token"]
    operands: {handle: PointerType}

  intr.coro.suspend:
    class: CoroSuspendOp
    summary: Suspends, and gives whether the coroutine was then left, resumed or destroyed.
    examples: ["%saved = llvm.mlir.none : !llvm.token\n%r = llvm.intr.coro.suspend %saved, %last : i8"]
    operands: {save: TokenType, final: I1}
    results: {res: CompatibleType}
    format: $save `,` $final attr-dict `:` type($res)

  intr.coro.end:
    extends: CoroutineStep
    class: CoroEndOp
    summary: Marks where the coroutine gives control back.
    examples: ["%r = llvm.intr.coro.end %handle, %unwind, %none : (!llvm.ptr, i1, !llvm.token) -> i1"]
    operands: {handle: PointerType, unwind: I1, retvals: TokenType}

  intr.coro.free:
    extends: CoroutineStep
    class: CoroFreeOp
    summary: The frame's memory if it must be freed, and otherwise null.
    examples: ["%r = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr"]
    operands: {id: TokenType, handle: PointerType}

  intr.coro.resume:
    class: CoroResumeOp
    summary: Goes on with a suspended coroutine.
    examples: ["llvm.intr.coro.resume %handle : !llvm.ptr"]
    operands: {handle: PointerType}
    format: $handle attr-dict `:` qualified(type($handle))

  intr.coro.promise:
    extends: CoroutineStep
    class: CoroPromiseOp
    summary: The promise of a handle; with `from`, the handle of a promise.
    examples: ["%r = llvm.intr.coro.promise %handle, %align, %from : (!llvm.ptr, i32, i1) -> !llvm.ptr"]
    operands: {handle: PointerType, align: I32, from: I1}
    results: {res: PointerType}
