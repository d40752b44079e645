# The intrinsic functions that compute numbers.
odsgen: 1

bases:
  Intrinsic:
    results: {res: CompatibleType}
    traits: [Pure]
  CalledIntrinsic:
    extends: Intrinsic
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"
  FloatIntrinsic:
    extends: [CalledIntrinsic, FastMath]
  UnaryIntrinsic:
    extends: FloatIntrinsic
    operands: {in: Floats}
    traits: [SameOperandsAndResultType]
  BinaryIntrinsic:
    extends: FloatIntrinsic
    operands: {a: Floats, b: Floats}
    traits: [SameOperandsAndResultType]
  IntegerIntrinsic:
    extends: CalledIntrinsic
    operands: {a: Integers, b: Integers}
    traits: [SameOperandsAndResultType]
  ZeroCount:
    extends: Intrinsic
    operands: {in: Integers}
    attributes: {is_zero_poison: BoolAttr}
    traits: [SameOperandsAndResultType]

ops:
  intr.fabs:
    extends: UnaryIntrinsic
    class: FAbsOp
    summary: A float without its sign.
    examples: ["%r = llvm.intr.fabs(%a) : (f32) -> f32"]

  intr.ceil:
    extends: UnaryIntrinsic
    class: FCeilOp
    summary: Rounds up.
    examples: ["%r = llvm.intr.ceil(%a) : (f32) -> f32"]

  intr.floor:
    extends: UnaryIntrinsic
    class: FFloorOp
    summary: Rounds down.
    examples: ["%r = llvm.intr.floor(%a) : (f32) -> f32"]

  intr.round:
    extends: UnaryIntrinsic
    class: RoundOp
    summary: Rounds, with halves away from zero.
    examples: ["%r = llvm.intr.round(%a) : (f32) -> f32"]

  intr.roundeven:
    extends: UnaryIntrinsic
    class: RoundEvenOp
    summary: Rounds, with halves to the even number.
    examples: ["%r = llvm.intr.roundeven(%a) : (f32) -> f32"]

  intr.trunc:
    extends: UnaryIntrinsic
    class: FTruncOp
    summary: Rounds towards zero.
    examples: ["%r = llvm.intr.trunc(%a) : (f32) -> f32"]

  intr.sqrt:
    extends: UnaryIntrinsic
    class: SqrtOp
    summary: The square root.
    examples: ["%r = llvm.intr.sqrt(%a) : (f32) -> f32"]

  intr.exp:
    extends: UnaryIntrinsic
    class: ExpOp
    summary: The number e to a power.
    examples: ["%r = llvm.intr.exp(%a) : (f32) -> f32"]

  intr.exp2:
    extends: UnaryIntrinsic
    class: Exp2Op
    summary: Two to a power.
    examples: ["%r = llvm.intr.exp2(%a) : (f32) -> f32"]

  intr.log:
    extends: UnaryIntrinsic
    class: LogOp
    summary: The natural logarithm.
    examples: ["%r = llvm.intr.log(%a) : (f32) -> f32"]

  intr.log2:
    extends: UnaryIntrinsic
    class: Log2Op
    summary: The logarithm to base two.
    examples: ["%r = llvm.intr.log2(%a) : (f32) -> f32"]

  intr.log10:
    extends: UnaryIntrinsic
    class: Log10Op
    summary: The logarithm to base ten.
    examples: ["%r = llvm.intr.log10(%a) : (f32) -> f32"]

  intr.sin:
    extends: UnaryIntrinsic
    class: SinOp
    summary: The sine.
    examples: ["%r = llvm.intr.sin(%a) : (f32) -> f32"]

  intr.cos:
    extends: UnaryIntrinsic
    class: CosOp
    summary: The cosine.
    examples: ["%r = llvm.intr.cos(%a) : (f32) -> f32"]

  intr.tan:
    extends: UnaryIntrinsic
    class: TanOp
    summary: The tangent.
    examples: ["%r = llvm.intr.tan(%a) : (f32) -> f32"]

  intr.asin:
    extends: UnaryIntrinsic
    class: ASinOp
    summary: The angle with this sine.
    examples: ["%r = llvm.intr.asin(%a) : (f32) -> f32"]

  intr.acos:
    extends: UnaryIntrinsic
    class: ACosOp
    summary: The angle with this cosine.
    examples: ["%r = llvm.intr.acos(%a) : (f32) -> f32"]

  intr.atan:
    extends: UnaryIntrinsic
    class: ATanOp
    summary: The angle with this tangent.
    examples: ["%r = llvm.intr.atan(%a) : (f32) -> f32"]

  intr.sinh:
    extends: UnaryIntrinsic
    class: SinhOp
    summary: The hyperbolic sine.
    examples: ["%r = llvm.intr.sinh(%a) : (f32) -> f32"]

  intr.cosh:
    extends: UnaryIntrinsic
    class: CoshOp
    summary: The hyperbolic cosine.
    examples: ["%r = llvm.intr.cosh(%a) : (f32) -> f32"]

  intr.tanh:
    extends: UnaryIntrinsic
    class: TanhOp
    summary: The hyperbolic tangent.
    examples: ["%r = llvm.intr.tanh(%a) : (f32) -> f32"]

  intr.atan2:
    extends: BinaryIntrinsic
    class: ATan2Op
    summary: The angle of the point `(b, a)`.
    examples: ["%r = llvm.intr.atan2(%a, %b) : (f32, f32) -> f32"]

  intr.pow:
    extends: BinaryIntrinsic
    class: PowOp
    summary: A float to the power of a float.
    examples: ["%r = llvm.intr.pow(%a, %b) : (f32, f32) -> f32"]

  intr.copysign:
    extends: BinaryIntrinsic
    class: CopySignOp
    summary: The magnitude of `a` with the sign of `b`.
    examples: ["%r = llvm.intr.copysign(%a, %b) : (f32, f32) -> f32"]

  intr.maximum:
    extends: BinaryIntrinsic
    class: MaximumOp
    summary: The larger float, or NaN if either is.
    examples: ["%r = llvm.intr.maximum(%a, %b) : (f32, f32) -> f32"]

  intr.minimum:
    extends: BinaryIntrinsic
    class: MinimumOp
    summary: The smaller float, or NaN if either is.
    examples: ["%r = llvm.intr.minimum(%a, %b) : (f32, f32) -> f32"]

  intr.maxnum:
    extends: BinaryIntrinsic
    class: MaxNumOp
    summary: The larger float, passing over a NaN.
    examples: ["%r = llvm.intr.maxnum(%a, %b) : (f32, f32) -> f32"]

  intr.minnum:
    extends: BinaryIntrinsic
    class: MinNumOp
    summary: The smaller float, passing over a NaN.
    examples: ["%r = llvm.intr.minnum(%a, %b) : (f32, f32) -> f32"]

  intr.fma:
    extends: FloatIntrinsic
    class: FMAOp
    summary: "`a * b + c`, rounded once."
    examples: ["%r = llvm.intr.fma(%a, %b, %c) : (f32, f32, f32) -> f32"]
    operands: {a: Floats, b: Floats, c: Floats}
    traits: [SameOperandsAndResultType]

  intr.powi:
    extends: FloatIntrinsic
    class: PowIOp
    summary: A float to the power of an integer.
    examples: ["%r = llvm.intr.powi(%a, %n) : (f32, i32) -> f32"]
    operands: {val: Floats, power: AnySignlessInteger}
    traits: ["AllTypesMatch<[val, res]>"]

  intr.is.fpclass:
    extends: Intrinsic
    class: IsFPClassOp
    summary: Whether a float is of one of the classes in a mask.
    examples: ["%r = \"llvm.intr.is.fpclass\"(%a) <{bit = 3 : i32}> : (f32) -> i1"]
    operands: {in: Floats}
    attributes: {bit: I32Attr}
    rules:
      result type has i1 element type and same shape as operands: type($res) == with_element_type($in, I1)

  intr.experimental.constrained.fptrunc:
    extends: Intrinsic
    class: ConstrainedFPTruncOp
    summary: Rounds to a narrower float type in a given direction.
    examples: ["%r = llvm.intr.experimental.constrained.fptrunc %a downward ignore : f32 to f16"]
    operands: {arg_0: Floats}
    attributes: {roundingmode: RoundingMode, fpExceptionBehavior: FPExceptionBehavior}
    format: $arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)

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
    attributes: {is_int_min_poison: BoolAttr}
    traits: ["AllTypesMatch<[in, res]>"]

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
    extends: CalledIntrinsic
    class: CtPopOp
    summary: How many bits are set.
    examples: ["%r = llvm.intr.ctpop(%a) : (i32) -> i32"]
    operands: {in: Integers}
    traits: [SameOperandsAndResultType]
