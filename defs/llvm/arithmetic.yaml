# Constants, arithmetic, comparisons and casts.
odsgen: 1

bases:
  Constant:
    results: {res: CompatibleType}
    traits: [Pure]
    format: attr-dict `:` type($res)
  Binary:
    traits: [NoMemoryEffect, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($res)
  IntegerBinary:
    extends: Binary
    operands: {lhs: Integers, rhs: Integers}
    results: {res: Integers}
  Overflowing:
    extends: IntegerBinary
    attributes: {overflowFlags: "DefaultValuedAttr<IntegerOverflowFlags, none>"}
    traits: [Pure]
    format: $lhs `,` $rhs custom<Overflow>($overflowFlags) attr-dict `:` type($res)
  Exact:
    extends: IntegerBinary
    attributes: {isExact: UnitAttr}
    format: (`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)
  FloatBinary:
    extends: [Binary, FastMath]
    operands: {lhs: Floats, rhs: Floats}
    results: {res: Floats}
    traits: [Pure]
  Comparison:
    results: {res: Booleans}
    traits: [Pure, SameTypeOperands]
    rules:
      result type has i1 element type and same shape as operands: type($res) == with_element_type($lhs, I1)
    argument_order: [predicate]
  Cast:
    traits: [Pure]
    format: $arg attr-dict `:` type($arg) `to` type($res)
  ElementCast:
    extends: Cast
    traits: [SameOperandsAndResultShape]
  IntegerCast:
    extends: ElementCast
    operands: {arg: Integers}
    results: {res: Integers}
  Extension:
    extends: IntegerCast
    rules:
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
  mlir.constant:
    extends: Constant
    class: ConstantOp
    summary: A number, or a vector or aggregate of numbers.
    examples: ["%r = llvm.mlir.constant(42 : index) : i64"]
    attributes: {value: AnyAttr}
    traits: [ConstantLike]
    rules:
      an integer has an integer type: $value is not IntegerAttr or type($res) is AnyInteger
      a float has its own type or an integer type of its width: >-
        $value is not FloatAttr or type($res) == ($value as FloatAttr).type
        or type($res) is AnyInteger and bit_width($res) == bit_width(($value as FloatAttr).type)
      elements have a vector or array type: $value is not ElementsAttr or type($res) is VectorType | ArrayType
      a vector has as many elements as its value:
        $value is not ElementsAttr or type($res) is not VectorType or any((type($res) as VectorType).scalable_dims)
        or element_count($res) == element_count(($value as ElementsAttr).type)
    format: "`(` $value `)` attr-dict `:` type($res)"

  mlir.zero:
    extends: Constant
    class: ZeroOp
    summary: The value whose bits are all zero, such as a null pointer.
    examples: ["%r = llvm.mlir.zero : !llvm.ptr"]

  mlir.undef:
    extends: Constant
    class: UndefOp
    summary: A value whose bits can be anything.
    examples: ["%r = llvm.mlir.undef : !llvm.array<2 x i32>"]

  mlir.poison:
    extends: Constant
    class: PoisonOp
    summary: A value that makes whatever is computed from it poison too.
    examples: ["%r = llvm.mlir.poison : !llvm.struct<(i64, ptr)>"]

  add:
    extends: Overflowing
    summary: The sum of two integers.
    examples: ["%r = llvm.add %a, %b overflow<nsw, nuw> : i32"]

  sub:
    extends: Overflowing
    summary: The difference of two integers.
    examples: ["%r = llvm.sub %a, %b : i32"]

  mul:
    extends: Overflowing
    summary: The product of two integers.
    examples: ["%r = llvm.mul %a, %b : vector<4xi32>"]

  shl:
    extends: Overflowing
    summary: Shifts left.
    examples: ["%r = llvm.shl %a, %b : i32"]

  sdiv:
    extends: Exact
    class: SDivOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = llvm.sdiv exact %a, %b : i32"]

  udiv:
    extends: Exact
    class: UDivOp
    summary: The unsigned quotient.
    examples: ["%r = llvm.udiv %a, %b : i32"]

  srem:
    extends: IntegerBinary
    class: SRemOp
    summary: The signed remainder.
    examples: ["%r = llvm.srem %a, %b : i32"]

  urem:
    extends: IntegerBinary
    class: URemOp
    summary: The unsigned remainder.
    examples: ["%r = llvm.urem %a, %b : i32"]

  ashr:
    extends: Exact
    class: AShrOp
    summary: Shifts right, filling with the sign.
    examples: ["%r = llvm.ashr %a, %b : i32"]
    traits: [Pure]

  lshr:
    extends: Exact
    class: LShrOp
    summary: Shifts right, filling with zeros.
    examples: ["%r = llvm.lshr %a, %b : i32"]
    traits: [Pure]

  and:
    extends: IntegerBinary
    summary: The bits that are set in both.
    examples: ["%r = llvm.and %a, %b : i32"]
    traits: [Pure]

  or:
    extends: IntegerBinary
    summary: The bits that are set in either.
    examples: ["%r = llvm.or disjoint %a, %b : i32"]
    attributes: {isDisjoint: UnitAttr}
    traits: [Pure]
    format: (`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)

  xor:
    extends: IntegerBinary
    class: XOrOp
    summary: The bits that are set in exactly one.
    examples: ["%r = llvm.xor %a, %b : i32"]
    traits: [Pure]

  fadd:
    extends: FloatBinary
    class: FAddOp
    summary: The sum of two floats.
    examples: ["%r = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<fast>} : f32"]

  fsub:
    extends: FloatBinary
    class: FSubOp
    summary: The difference of two floats.
    examples: ["%r = llvm.fsub %a, %b : f32"]

  fmul:
    extends: FloatBinary
    class: FMulOp
    summary: The product of two floats.
    examples: ["%r = llvm.fmul %a, %b : f32"]

  fdiv:
    extends: FloatBinary
    class: FDivOp
    summary: The quotient of two floats.
    examples: ["%r = llvm.fdiv %a, %b : f32"]

  frem:
    extends: FloatBinary
    class: FRemOp
    summary: The remainder of two floats, with the sign of the first.
    examples: ["%r = llvm.frem %a, %b : f32"]

  fneg:
    extends: FastMath
    class: FNegOp
    summary: A float with the other sign.
    examples: ["%r = llvm.fneg %a : f32"]
    operands: {operand: Floats}
    results: {res: Floats}
    traits: [Pure, SameOperandsAndResultType]
    format: $operand attr-dict `:` type($res)

  icmp:
    extends: Comparison
    class: ICmpOp
    summary: Compares integers or pointers.
    examples: ["%r = llvm.icmp \"slt\" %a, %b : i32"]
    operands: {lhs: Integers | Pointers, rhs: Integers | Pointers}
    attributes: {predicate: ICmpPredicate}
    format: custom<IntegerPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)

  fcmp:
    extends: [Comparison, FastMath]
    class: FCmpOp
    summary: Compares floats.
    examples: ["%r = llvm.fcmp \"olt\" %a, %b : vector<4xf32>"]
    operands: {lhs: Floats, rhs: Floats}
    attributes: {predicate: FCmpPredicate}
    format: custom<FloatPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)

  select:
    extends: FastMath
    summary: One of two values, as a condition says.
    examples: ["%r = llvm.select %c, %a, %b : i1, f32"]
    operands: {condition: Booleans, trueValue: CompatibleType, falseValue: CompatibleType}
    results: {res: CompatibleType}
    traits: [Pure, "AllTypesMatch<[trueValue, falseValue, res]>"]
    format: operands attr-dict `:` type($condition) `,` type($res)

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
    format: $arg custom<Overflow>($overflowFlags) attr-dict `:` type($arg) `to` type($res)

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
      only a pointer is cast to a pointer: (type($arg) is Pointers) == (type($res) is Pointers)

  ptrtoint:
    extends: ElementCast
    class: PtrToIntOp
    summary: The address in a pointer.
    examples: ["%r = llvm.ptrtoint %a : !llvm.ptr to i64"]
    operands: {arg: Pointers}
    results: {res: Integers}

  inttoptr:
    extends: ElementCast
    class: IntToPtrOp
    summary: The pointer to an address.
    examples: ["%r = llvm.inttoptr %a : i64 to !llvm.ptr"]
    operands: {arg: Integers}
    results: {res: Pointers}

  addrspacecast:
    extends: ElementCast
    class: AddrSpaceCastOp
    summary: A pointer to the same place in another address space.
    examples: ["%r = llvm.addrspacecast %a : !llvm.ptr to !llvm.ptr<1>"]
    operands: {arg: Pointers}
    results: {res: Pointers}
