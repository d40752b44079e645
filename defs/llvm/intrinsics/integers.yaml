# The intrinsics that compute with integers.
odsgen: 1

bases:
  IntegerIntrinsic:
    extends: CalledIntrinsic
    operands: {a: Integers, b: Integers}
    traits: [SameOperandsAndResultType]
  ZeroCount:
    extends: Intrinsic
    operands: {in: Integers}
    attributes: {is_zero_poison: Flag}
    traits: [SameOperandsAndResultType]
  BitIntrinsic:
    extends: CalledIntrinsic
    operands: {in: Integers}
    traits: [SameOperandsAndResultType]
  FunnelShift:
    extends: CalledIntrinsic
    operands: {a: Integers, b: Integers, c: Integers}
    traits: [SameOperandsAndResultType]
  ThreeWayComparison:
    extends: CalledIntrinsic
    operands: {a: Integers, b: Integers}
    results: {res: Integers}
    traits: [SameTypeOperands]
  WithOverflow:
    extends: Intrinsic
    operands: {lhs: Integers, rhs: Integers}
    traits: [SameOperandsElementType]
    rules:
      the result is a struct of the value and a flag:
        holds: type($res) == StructType([type($lhs), with_element_type($lhs, I1)])
        stage: building

ops:
  intr.smax:
    extends: IntegerIntrinsic
    class: SMaxOp
    summary: The larger of two signed integers.
    examples: ["%r = llvm.intr.smax(%a, %b) : (i32, i32) -> i32"]

  intr.smin:
    extends: IntegerIntrinsic
    class: SMinOp
    summary: The smaller of two signed integers.
    examples: ["%r = llvm.intr.smin(%a, %b) : (i32, i32) -> i32"]

  intr.umax:
    extends: IntegerIntrinsic
    class: UMaxOp
    summary: The larger of two unsigned integers.
    examples: ["%r = llvm.intr.umax(%a, %b) : (i32, i32) -> i32"]

  intr.umin:
    extends: IntegerIntrinsic
    class: UMinOp
    summary: The smaller of two unsigned integers.
    examples: ["%r = llvm.intr.umin(%a, %b) : (i32, i32) -> i32"]

  intr.abs:
    extends: Intrinsic
    class: AbsOp
    summary: The magnitude of a signed integer.
    examples: ["%r = \"llvm.intr.abs\"(%a) <{is_int_min_poison = false}> : (i32) -> i32"]
    operands: {in: Integers}
    attributes: {is_int_min_poison: Flag}
    rules:
      the result has the operand's type: {holds: type($res) == type($in), stage: building}

  intr.ctlz:
    extends: ZeroCount
    class: CountLeadingZerosOp
    summary: How many zeros stand above the highest set bit.
    examples: ["%r = \"llvm.intr.ctlz\"(%a) <{is_zero_poison = false}> : (i32) -> i32"]

  intr.cttz:
    extends: ZeroCount
    class: CountTrailingZerosOp
    summary: How many zeros stand below the lowest set bit.
    examples: ["%r = \"llvm.intr.cttz\"(%a) <{is_zero_poison = false}> : (i32) -> i32"]

  intr.ctpop:
    extends: BitIntrinsic
    class: CtPopOp
    summary: How many bits are set.
    examples: ["%r = llvm.intr.ctpop(%a) : (i32) -> i32"]

  intr.bitreverse:
    extends: BitIntrinsic
    class: BitReverseOp
    summary: The bits in the opposite order.
    examples: ["%r = llvm.intr.bitreverse(%a) : (i32) -> i32"]

  intr.bswap:
    extends: BitIntrinsic
    class: ByteSwapOp
    summary: The bytes in the opposite order.
    examples: ["%r = llvm.intr.bswap(%a) : (i32) -> i32"]

  intr.fshl:
    extends: FunnelShift
    class: FshlOp
    summary: The high half of `a` and `b` side by side, shifted left by `c`.
    examples: ["%r = llvm.intr.fshl(%a, %b, %c) : (i32, i32, i32) -> i32"]

  intr.fshr:
    extends: FunnelShift
    class: FshrOp
    summary: The low half of `a` and `b` side by side, shifted right by `c`.
    examples: ["%r = llvm.intr.fshr(%a, %b, %c) : (i32, i32, i32) -> i32"]

  intr.scmp:
    extends: ThreeWayComparison
    class: SCmpOp
    summary: Compares signed integers, and gives -1, 0 or 1.
    examples: ["%r = llvm.intr.scmp(%a, %b) : (i32, i32) -> i8"]

  intr.ucmp:
    extends: ThreeWayComparison
    class: UCmpOp
    summary: Compares unsigned integers, and gives -1, 0 or 1.
    examples: ["%r = llvm.intr.ucmp(%a, %b) : (i32, i32) -> i8"]

  intr.sadd.with.overflow:
    extends: WithOverflow
    class: SAddWithOverflowOp
    summary: The signed sum, and whether it wrapped around.
    examples: ['%r = "llvm.intr.sadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.uadd.with.overflow:
    extends: WithOverflow
    class: UAddWithOverflowOp
    summary: The unsigned sum, and whether it wrapped around.
    examples: ['%r = "llvm.intr.uadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.ssub.with.overflow:
    extends: WithOverflow
    class: SSubWithOverflowOp
    summary: The signed difference, and whether it wrapped around.
    examples: ['%r = "llvm.intr.ssub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.usub.with.overflow:
    extends: WithOverflow
    class: USubWithOverflowOp
    summary: The unsigned difference, and whether it wrapped around.
    examples: ['%r = "llvm.intr.usub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.smul.with.overflow:
    extends: WithOverflow
    class: SMulWithOverflowOp
    summary: The signed product, and whether it wrapped around.
    examples: ['%r = "llvm.intr.smul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.umul.with.overflow:
    extends: WithOverflow
    class: UMulWithOverflowOp
    summary: The unsigned product, and whether it wrapped around.
    examples: ['%r = "llvm.intr.umul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.sadd.sat:
    extends: IntegerIntrinsic
    class: SAddSatOp
    summary: The signed sum, held within the range of the type.
    examples: ["%r = llvm.intr.sadd.sat(%a, %b) : (i32, i32) -> i32"]

  intr.uadd.sat:
    extends: IntegerIntrinsic
    class: UAddSatOp
    summary: The unsigned sum, held within the range of the type.
    examples: ["%r = llvm.intr.uadd.sat(%a, %b) : (i32, i32) -> i32"]

  intr.ssub.sat:
    extends: IntegerIntrinsic
    class: SSubSatOp
    summary: The signed difference, held within the range of the type.
    examples: ["%r = llvm.intr.ssub.sat(%a, %b) : (i32, i32) -> i32"]

  intr.usub.sat:
    extends: IntegerIntrinsic
    class: USubSatOp
    summary: The unsigned difference, held within the range of the type.
    examples: ["%r = llvm.intr.usub.sat(%a, %b) : (i32, i32) -> i32"]

  intr.sshl.sat:
    extends: IntegerIntrinsic
    class: SShlSatOp
    summary: The signed left shift, held within the range of the type.
    examples: ["%r = llvm.intr.sshl.sat(%a, %b) : (i32, i32) -> i32"]

  intr.ushl.sat:
    extends: IntegerIntrinsic
    class: UShlSatOp
    summary: The unsigned left shift, held within the range of the type.
    examples: ["%r = llvm.intr.ushl.sat(%a, %b) : (i32, i32) -> i32"]
