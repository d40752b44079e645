# Accesses that read and write in one step, and fences.
odsgen: 1

enums:
  AtomicBinOp:
    summary: llvm.atomicrmw binary operations
    cases:
      [xchg, add, sub, _and, nand, _or, _xor, max, min, umax, umin, fadd, fsub, fmax, fmin,
       uinc_wrap, udec_wrap, usub_cond, usub_sat, fmaximum, fminimum]
    width: 64

constraints:
  Combinable: LLVMFloat | PointerType | AnySignlessInteger | FixedVector

ops:
  atomicrmw:
    extends: [Access, Aliasing]
    class: AtomicRMWOp
    summary: Combines a value into memory in one step, and gives what was there.
    examples: ["%r = llvm.atomicrmw fadd %p, %a acq_rel : !llvm.ptr, f32"]
    operands: {ptr: PointerType, val: Combinable}
    attributes: {bin_op: AtomicBinOp, ordering: AtomicOrdering}
    results: {res: Combinable}
    rules:
      "result #0 and operand #1 have the same type": type($res) == type($val)
      the ordering is at least monotonic: $ordering not in ["not_atomic", "unordered"]
      the operation is one for the value's type: >-
        type($val) is Floats if $bin_op in ["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"]
        else type($val) is Atomic if $bin_op == "xchg" else type($val) is I8 | I16 | I32 | I64
    argument_order: [bin_op]
    format: >-
      (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict
      `:` qualified(type($ptr)) `,` type($val)

  cmpxchg:
    extends: [Access, Aliasing]
    class: AtomicCmpXchgOp
    summary: Writes `val` if memory holds `cmp`, in one step. Gives what was there, and whether it was replaced.
    examples: ["%r = llvm.cmpxchg %p, %a, %b acq_rel monotonic : !llvm.ptr, i32"]
    operands:
      ptr: PointerType
      cmp: AnySignlessInteger | PointerType
      val: AnySignlessInteger | PointerType
    attributes: {success_ordering: AtomicOrdering, failure_ordering: AtomicOrdering, weak: UnitAttr}
    results: {res: StructType}
    rules:
      "operand #1 and operand #2 have the same type": type($cmp) == type($val)
      "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool":
        type($res) == StructType([type($val), I1])
      the value can be accessed atomically: type($val) is Atomic
      success is at least monotonic: $success_ordering not in ["not_atomic", "unordered"]
      failure is at least monotonic, and does not release: $failure_ordering in ["monotonic", "acquire", "seq_cst"]
    argument_order: [ptr, cmp, val, alignment, volatile_, syncscope, success_ordering, failure_ordering, weak]
    format: >-
      (`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
      $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)

  fence:
    summary: Orders the accesses before it and after it, as other threads see them.
    examples: ['llvm.fence syncscope("agent") seq_cst']
    attributes: {ordering: AtomicOrdering, syncscope: OptionalAttr<StrAttr>}
    rules:
      it acquires, releases or does both: $ordering in ["acquire", "release", "acq_rel", "seq_cst"]
    format: (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict
