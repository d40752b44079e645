# The vector-predicated intrinsics. A lane is active if `mask` has it and its number is below `evl`.
odsgen: 1

traits:
  UsuallyLike:
    summary: A constructor gives the result the type of this operand. MLIR leaves the check to LLVM.
    parameters: [operand]
    rules:
      the result has the type of $operand: {holds: type($res) == type($operand), stage: building}

bases:
  VPIntegerBinary:
    extends: Intrinsic
    operands: {lhs: IntegerVector, rhs: IntegerVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<lhs>]
  VPFloatBinary:
    extends: Intrinsic
    operands: {lhs: FloatVector, rhs: FloatVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<lhs>]
  VPFloatTernary:
    extends: Intrinsic
    operands: {op1: FloatVector, op2: FloatVector, op3: FloatVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<op1>]
  VPIntegerReduction:
    extends: Intrinsic
    operands: {start_value: AnySignlessInteger, val: IntegerVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<start_value>]
  VPFloatReduction:
    extends: Intrinsic
    operands: {start_value: AnyFloat, val: FloatVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<start_value>]
  VPIntegerCast:
    extends: Intrinsic
    operands: {src: IntegerVector, mask: Mask, evl: I32}
  VPFloatCast:
    extends: Intrinsic
    operands: {src: FloatVector, mask: Mask, evl: I32}
  VPChoice:
    extends: Intrinsic
    operands: {cond: Mask, true_val: Vector, false_val: Vector, evl: I32}
    traits: [UsuallyLike<true_val>]

ops:
  intr.vp.add:
    extends: VPIntegerBinary
    class: VPAddOp
    summary: "`llvm.add` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.add"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.sub:
    extends: VPIntegerBinary
    class: VPSubOp
    summary: "`llvm.sub` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.sub"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.mul:
    extends: VPIntegerBinary
    class: VPMulOp
    summary: "`llvm.mul` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.mul"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.sdiv:
    extends: VPIntegerBinary
    class: VPSDivOp
    summary: "`llvm.sdiv` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.sdiv"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.udiv:
    extends: VPIntegerBinary
    class: VPUDivOp
    summary: "`llvm.udiv` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.udiv"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.srem:
    extends: VPIntegerBinary
    class: VPSRemOp
    summary: "`llvm.srem` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.srem"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.urem:
    extends: VPIntegerBinary
    class: VPURemOp
    summary: "`llvm.urem` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.urem"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.ashr:
    extends: VPIntegerBinary
    class: VPAShrOp
    summary: "`llvm.ashr` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.ashr"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.lshr:
    extends: VPIntegerBinary
    class: VPLShrOp
    summary: "`llvm.lshr` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.lshr"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.shl:
    extends: VPIntegerBinary
    class: VPShlOp
    summary: "`llvm.shl` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.shl"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.smax:
    extends: VPIntegerBinary
    class: VPSMaxOp
    summary: "`llvm.intr.smax` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.smax"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.smin:
    extends: VPIntegerBinary
    class: VPSMinOp
    summary: "`llvm.intr.smin` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.smin"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.umax:
    extends: VPIntegerBinary
    class: VPUMaxOp
    summary: "`llvm.intr.umax` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.umax"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.umin:
    extends: VPIntegerBinary
    class: VPUMinOp
    summary: "`llvm.intr.umin` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.umin"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.or:
    extends: VPIntegerBinary
    class: VPOrOp
    summary: "`llvm.or` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.or"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.and:
    extends: VPIntegerBinary
    class: VPAndOp
    summary: "`llvm.and` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.and"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.xor:
    extends: VPIntegerBinary
    class: VPXorOp
    summary: "`llvm.xor` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.xor"(%a, %b, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>'

  intr.vp.fadd:
    extends: VPFloatBinary
    class: VPFAddOp
    summary: "`llvm.fadd` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.fadd"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fsub:
    extends: VPFloatBinary
    class: VPFSubOp
    summary: "`llvm.fsub` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.fsub"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fmul:
    extends: VPFloatBinary
    class: VPFMulOp
    summary: "`llvm.fmul` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.fmul"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fdiv:
    extends: VPFloatBinary
    class: VPFDivOp
    summary: "`llvm.fdiv` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.fdiv"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.frem:
    extends: VPFloatBinary
    class: VPFRemOp
    summary: "`llvm.frem` on the active lanes."
    examples:
      - '%r = "llvm.intr.vp.frem"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fneg:
    extends: Intrinsic
    class: VPFNegOp
    summary: "`llvm.fneg` on the active lanes."
    examples: ['%r = "llvm.intr.vp.fneg"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>']
    operands: {op: FloatVector, mask: Mask, evl: I32}
    traits: [UsuallyLike<op>]

  intr.vp.fma:
    extends: VPFloatTernary
    class: VPFMAOp
    summary: "`llvm.intr.fma` on the active lanes."
    examples:
      - >-
        %r = "llvm.intr.vp.fma"(%a, %b, %c, %m, %n)
        : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>

  intr.vp.fmuladd:
    extends: VPFloatTernary
    class: VPFMulAddOp
    summary: "`llvm.intr.fmuladd` on the active lanes."
    examples:
      - >-
        %r = "llvm.intr.vp.fmuladd"(%a, %b, %c, %m, %n)
        : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>

  intr.vp.reduce.add:
    extends: VPIntegerReduction
    class: VPReduceAddOp
    summary: The sum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.add"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.mul:
    extends: VPIntegerReduction
    class: VPReduceMulOp
    summary: The product of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.mul"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.and:
    extends: VPIntegerReduction
    class: VPReduceAndOp
    summary: The bits that are set in all of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.and"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.or:
    extends: VPIntegerReduction
    class: VPReduceOrOp
    summary: The bits that are set in any of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.or"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.xor:
    extends: VPIntegerReduction
    class: VPReduceXorOp
    summary: The exclusive or of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.xor"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.smax:
    extends: VPIntegerReduction
    class: VPReduceSMaxOp
    summary: The signed maximum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.smax"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.smin:
    extends: VPIntegerReduction
    class: VPReduceSMinOp
    summary: The signed minimum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.smin"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.umax:
    extends: VPIntegerReduction
    class: VPReduceUMaxOp
    summary: The unsigned maximum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.umax"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.umin:
    extends: VPIntegerReduction
    class: VPReduceUMinOp
    summary: The unsigned minimum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.umin"(%a, %v, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32']

  intr.vp.reduce.fadd:
    extends: VPFloatReduction
    class: VPReduceFAddOp
    summary: The sum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.fadd"(%a, %v, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmul:
    extends: VPFloatReduction
    class: VPReduceFMulOp
    summary: The product of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.fmul"(%a, %v, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmax:
    extends: VPFloatReduction
    class: VPReduceFMaxOp
    summary: The maximum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.fmax"(%a, %v, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmin:
    extends: VPFloatReduction
    class: VPReduceFMinOp
    summary: The minimum of a start value and the active lanes.
    examples: ['%r = "llvm.intr.vp.reduce.fmin"(%a, %v, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.select:
    extends: VPChoice
    class: VPSelectOp
    summary: Lanes of one vector or the other, as a mask says. Those from `evl` on are poison.
    examples:
      - >-
        %r = "llvm.intr.vp.select"(%m, %a, %b, %n)
        : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>

  intr.vp.merge:
    extends: VPChoice
    class: VPMergeOp
    summary: Lanes of one vector or the other, as a mask says. Those from `evl` on are of the second.
    examples:
      - '%r = "llvm.intr.vp.merge"(%m, %a, %b, %n) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>'

  intr.vp.trunc:
    extends: VPIntegerCast
    class: VPTruncOp
    summary: "`llvm.trunc` on the active lanes."
    examples: ['%r = "llvm.intr.vp.trunc"(%a, %m, %n) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>']

  intr.vp.zext:
    extends: VPIntegerCast
    class: VPZExtOp
    summary: "`llvm.zext` on the active lanes."
    examples: ['%r = "llvm.intr.vp.zext"(%a, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>']

  intr.vp.sext:
    extends: VPIntegerCast
    class: VPSExtOp
    summary: "`llvm.sext` on the active lanes."
    examples: ['%r = "llvm.intr.vp.sext"(%a, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>']

  intr.vp.uitofp:
    extends: VPIntegerCast
    class: VPUIToFPOp
    summary: "`llvm.uitofp` on the active lanes."
    examples: ['%r = "llvm.intr.vp.uitofp"(%a, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.sitofp:
    extends: VPIntegerCast
    class: VPSIToFPOp
    summary: "`llvm.sitofp` on the active lanes."
    examples: ['%r = "llvm.intr.vp.sitofp"(%a, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.inttoptr:
    extends: VPIntegerCast
    class: VPIntToPtrOp
    summary: "`llvm.inttoptr` on the active lanes."
    examples: ['%r = "llvm.intr.vp.inttoptr"(%a, %m, %n) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>']

  intr.vp.fptrunc:
    extends: VPFloatCast
    class: VPFPTruncOp
    summary: "`llvm.fptrunc` on the active lanes."
    examples: ['%r = "llvm.intr.vp.fptrunc"(%a, %m, %n) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.fpext:
    extends: VPFloatCast
    class: VPFPExtOp
    summary: "`llvm.fpext` on the active lanes."
    examples: ['%r = "llvm.intr.vp.fpext"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>']

  intr.vp.fptoui:
    extends: VPFloatCast
    class: VPFPToUIOp
    summary: "`llvm.fptoui` on the active lanes."
    examples: ['%r = "llvm.intr.vp.fptoui"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>']

  intr.vp.fptosi:
    extends: VPFloatCast
    class: VPFPToSIOp
    summary: "`llvm.fptosi` on the active lanes."
    examples: ['%r = "llvm.intr.vp.fptosi"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>']

  intr.vp.ptrtoint:
    extends: Intrinsic
    class: VPPtrToIntOp
    summary: "`llvm.ptrtoint` on the active lanes."
    examples: ['%r = "llvm.intr.vp.ptrtoint"(%a, %m, %n) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>']
    operands: {src: PointerVector, mask: Mask, evl: I32}

  intr.vp.load:
    class: VPLoadOp
    summary: Reads the active lanes.
    examples: ['%r = "llvm.intr.vp.load"(%p, %m, %n) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>']
    operands: {ptr: PointerType, mask: Mask, evl: I32}
    results: {res: CompatibleType}

  intr.vp.store:
    class: VPStoreOp
    summary: Writes the active lanes.
    examples: ['"llvm.intr.vp.store"(%v, %p, %m, %n) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()']
    operands: {val: Vector, ptr: PointerType, mask: Mask, evl: I32}

  intr.experimental.vp.strided.load:
    class: VPStridedLoadOp
    summary: Reads the active lanes, which are `stride` bytes apart.
    examples:
      - >-
        %r = "llvm.intr.experimental.vp.strided.load"(%p, %stride, %m, %n)
        : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    operands: {ptr: PointerType, stride: AnySignlessInteger, mask: Mask, evl: I32}
    results: {res: CompatibleType}

  intr.experimental.vp.strided.store:
    class: VPStridedStoreOp
    summary: Writes the active lanes `stride` bytes apart.
    examples:
      - >-
        "llvm.intr.experimental.vp.strided.store"(%v, %p, %stride, %m, %n)
        : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    operands: {val: Vector, ptr: PointerType, stride: AnySignlessInteger, mask: Mask, evl: I32}
