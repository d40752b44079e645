# The intrinsics that compute with floats, and the bases of all intrinsics.
odsgen: 1

enums:
  RoundingMode:
    summary: LLVM Rounding Mode
    cases: {towardzero: 0, tonearest: 1, upward: 2, downward: 3, tonearestaway: 4, dynamic: 7}
    width: 64
  FPExceptionBehavior:
    summary: LLVM Exception Behavior
    cases: [ignore, maytrap, strict]
    width: 64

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
  TernaryIntrinsic:
    extends: FloatIntrinsic
    operands: {a: Floats, b: Floats, c: Floats}
    traits: [SameOperandsAndResultType]
  RoundingToInteger:
    extends: CalledIntrinsic
    operands: {val: Floats}
  ConstrainedRounding:
    extends: Intrinsic
    operands: {arg_0: CompatibleType}
    attributes: {roundingmode: RoundingMode, fpExceptionBehavior: FPExceptionBehavior}
    format: $arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)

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

  intr.powi:
    extends: FloatIntrinsic
    class: PowIOp
    summary: A float to the power of an integer.
    examples: ["%r = llvm.intr.powi(%a, %n) : (f32, i32) -> f32"]
    operands: {val: Floats, power: AnySignlessInteger}
    rules:
      the result has the type of the base: {holds: type($res) == type($val), stage: building}

  intr.is.fpclass:
    extends: Intrinsic
    class: IsFPClassOp
    summary: Whether a float is of one of the classes in a mask.
    examples: ["%r = \"llvm.intr.is.fpclass\"(%a) <{bit = 3 : i32}> : (f32) -> i1"]
    operands: {in: Floats}
    attributes: {bit: I32Attr}
    rules:
      result type has i1 element type and same shape as operands:
        holds: type($res) == with_element_type($in, I1)
        stage: building

  intr.exp10:
    extends: UnaryIntrinsic
    class: Exp10Op
    summary: Ten to a power.
    examples: ["%r = llvm.intr.exp10(%a) : (f32) -> f32"]

  intr.rint:
    extends: UnaryIntrinsic
    class: RintOp
    summary: Rounds in the current direction, and may signal that the result is inexact.
    examples: ["%r = llvm.intr.rint(%a) : (f32) -> f32"]

  intr.nearbyint:
    extends: UnaryIntrinsic
    class: NearbyintOp
    summary: Rounds in the current direction, and signals nothing.
    examples: ["%r = llvm.intr.nearbyint(%a) : (f32) -> f32"]

  intr.fma:
    extends: TernaryIntrinsic
    class: FMAOp
    summary: "`a * b + c`, rounded once."
    examples: ["%r = llvm.intr.fma(%a, %b, %c) : (f32, f32, f32) -> f32"]

  intr.fmuladd:
    extends: TernaryIntrinsic
    class: FMulAddOp
    summary: "`a * b + c`, rounded once or twice, whichever is faster."
    examples: ["%r = llvm.intr.fmuladd(%a, %b, %c) : (f32, f32, f32) -> f32"]

  intr.ldexp:
    extends: FloatIntrinsic
    class: LoadExpOp
    summary: A float times two to the power of an integer.
    examples: ["%r = llvm.intr.ldexp(%a, %b) : (f32, i32) -> f32"]
    operands: {val: Floats, power: AnySignlessInteger}
    rules:
      the result has the float's type: {holds: type($res) == type($val), stage: building}

  intr.frexp:
    extends: FloatIntrinsic
    class: FractionExpOp
    summary: A float as a fraction and a power of two.
    examples: ["%r = llvm.intr.frexp(%a) : (f32) -> !llvm.struct<(f32, i32)>"]
    operands: {val: Floats}

  intr.sincos:
    extends: FloatIntrinsic
    class: SincosOp
    summary: The sine and the cosine.
    examples: ["%r = llvm.intr.sincos(%a) : (f32) -> !llvm.struct<(f32, f32)>"]
    operands: {val: Floats}
    rules:
      the result is a struct of two such floats: (type($res) as StructType).body == [type($val), type($val)]
      the struct is a plain one: {holds: "type($res) == StructType([type($val), type($val)])", stage: building}

  intr.lround:
    extends: RoundingToInteger
    class: LroundOp
    summary: The nearest integer, with halves away from zero, as C's `long`.
    examples: ["%r = llvm.intr.lround(%a) : (f32) -> i32"]

  intr.llround:
    extends: RoundingToInteger
    class: LlroundOp
    summary: The nearest integer, with halves away from zero, as C's `long long`.
    examples: ["%r = llvm.intr.llround(%a) : (f32) -> i64"]
    operands: {val: LLVMFloat}

  intr.lrint:
    extends: RoundingToInteger
    class: LrintOp
    summary: Rounds in the current direction, to C's `long`.
    examples: ["%r = llvm.intr.lrint(%a) : (f32) -> i32"]

  intr.llrint:
    extends: RoundingToInteger
    class: LlrintOp
    summary: Rounds in the current direction, to C's `long long`.
    examples: ["%r = llvm.intr.llrint(%a) : (f32) -> i64"]

  intr.experimental.constrained.fptrunc:
    extends: ConstrainedRounding
    class: ConstrainedFPTruncOp
    summary: Rounds to a narrower float type in a given direction.
    examples: ["%r = llvm.intr.experimental.constrained.fptrunc %a downward ignore : f32 to f16"]

  intr.experimental.constrained.sitofp:
    extends: ConstrainedRounding
    class: ConstrainedSIToFPOp
    summary: Rounds a signed integer to a float in a given direction.
    examples: ["%r = llvm.intr.experimental.constrained.sitofp %a upward strict : i64 to f32"]

  intr.experimental.constrained.uitofp:
    extends: ConstrainedRounding
    class: ConstrainedUIToFPOp
    summary: Rounds an unsigned integer to a float in a given direction.
    examples: ["%r = llvm.intr.experimental.constrained.uitofp %a towardzero maytrap : i64 to f32"]

  intr.experimental.constrained.fpext:
    extends: Intrinsic
    class: ConstrainedFPExtOp
    summary: Widens a float, and says whether that may signal.
    examples: ["%r = llvm.intr.experimental.constrained.fpext %a strict : f32 to f64"]
    operands: {arg_0: CompatibleType}
    attributes: {fpExceptionBehavior: FPExceptionBehavior}
    format: $arg_0 $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)
