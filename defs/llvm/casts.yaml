# Casts.
odsgen: 1

bases:
  Cast:
    traits: [Pure]
    format: $arg attr-dict `:` type($arg) `to` type($res)
  ElementCast:
    summary: A cast of each element. MLIR leaves it to LLVM to check that the shapes agree.
    extends: Cast
  IntegerCast:
    extends: ElementCast
    operands: {arg: Integers}
    results: {res: Integers}
  Extension:
    extends: IntegerCast
    rules:
      both are scalars, or vectors of one length:
        have_same_lanes(type($arg), type($res)) if type($arg) is VectorType else type($res) is not VectorType
      the result is wider than the operand: bit_width($res) > bit_width($arg)
  FloatCast:
    extends: ElementCast
    operands: {arg: Floats}
    results: {res: Floats}
  IntegerToFloat:
    extends: ElementCast
    operands: {arg: Integers}
    results: {res: Floats}
  FloatToInteger:
    extends: ElementCast
    operands: {arg: Floats}
    results: {res: Integers}
  NonNegative:
    attributes: {nonNeg: UnitAttr}
    format: (`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)

ops:
  sext:
    extends: Extension
    class: SExtOp
    summary: Widens an integer, filling with its sign.
    examples: ["%r = llvm.sext %a : i32 to i64"]

  zext:
    extends: [Extension, NonNegative]
    class: ZExtOp
    summary: Widens an integer, filling with zeros.
    examples: ["%r = llvm.zext %a : i32 to i64"]

  trunc:
    extends: IntegerCast
    summary: Keeps the low bits of an integer.
    examples: ["%r = llvm.trunc %a : i64 to i32"]
    attributes: {overflowFlags: "DefaultValuedAttr<IntegerOverflowFlags, none>"}
    traits: [NativeProperties]
    format: >-
      $arg custom<Overflow>($overflowFlags) custom<AttributesBesideFlags>(attr-dict)
      `:` type($arg) `to` type($res)

  fpext:
    extends: FloatCast
    class: FPExtOp
    summary: The same number in a wider float type.
    examples: ["%r = llvm.fpext %a : f32 to f64"]

  fptrunc:
    extends: FloatCast
    class: FPTruncOp
    summary: Rounds to a narrower float type.
    examples: ["%r = llvm.fptrunc %a : f64 to f32"]

  sitofp:
    extends: IntegerToFloat
    class: SIToFPOp
    summary: The float that is nearest to a signed integer.
    examples: ["%r = llvm.sitofp %a : i32 to f32"]

  uitofp:
    extends: [IntegerToFloat, NonNegative]
    class: UIToFPOp
    summary: The float that is nearest to an unsigned integer.
    examples: ["%r = llvm.uitofp %a : i32 to f32"]

  fptosi:
    extends: FloatToInteger
    class: FPToSIOp
    summary: A float as a signed integer, rounded towards zero.
    examples: ["%r = llvm.fptosi %a : f32 to i32"]

  fptoui:
    extends: FloatToInteger
    class: FPToUIOp
    summary: A float as an unsigned integer, rounded towards zero.
    examples: ["%r = llvm.fptoui %a : f32 to i32"]

  bitcast:
    extends: Cast
    summary: The same bits as another type.
    examples: ["%r = llvm.bitcast %a : f32 to i32"]
    operands: {arg: NonAggregate}
    results: {res: NonAggregate}
    rules:
      only a pointer is cast to a pointer: (element_type($arg) is PointerType) == (element_type($res) is PointerType)
      pointers keep their address space: element_type($res) is not PointerType or element_type($arg) == element_type($res)
      a vector of pointers is not cast to or from one pointer:
        element_type($res) is not PointerType or (type($arg) is VectorType) == (type($res) is VectorType)

  ptrtoint:
    extends: ElementCast
    class: PtrToIntOp
    summary: The address in a pointer.
    examples: ["%r = llvm.ptrtoint %a : !llvm.ptr to i64"]
    operands: {arg: Pointers}
    results: {res: Integers}

  inttoptr:
    extends: [ElementCast, Dereferenceable]
    class: IntToPtrOp
    summary: The pointer to an address.
    examples: ["%r = llvm.inttoptr %a : i64 to !llvm.ptr"]
    operands: {arg: Integers}
    results: {res: Pointers}
    format: $arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)

  addrspacecast:
    extends: ElementCast
    class: AddrSpaceCastOp
    summary: A pointer to the same place in another address space.
    examples: ["%r = llvm.addrspacecast %a : !llvm.ptr to !llvm.ptr<1>"]
    operands: {arg: Pointers}
    results: {res: Pointers}
