# Arithmetic and comparisons.
odsgen: 1

bases:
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
    traits: [Pure, NativeProperties]
    format: $lhs `,` $rhs custom<Overflow>($overflowFlags) custom<AttributesBesideFlags>(attr-dict) `:` type($res)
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

ops:

  add:
    extends: Overflowing
    summary: The sum of two integers.
    examples: ["%r = llvm.add %a, %b overflow<nsw, nuw> : i32"]
    traits: [Commutative]

  sub:
    extends: Overflowing
    summary: The difference of two integers.
    examples: ["%r = llvm.sub %a, %b : i32"]

  mul:
    extends: Overflowing
    summary: The product of two integers.
    examples: ["%r = llvm.mul %a, %b : vector<4xi32>"]
    traits: [Commutative]

  shl:
    extends: Overflowing
    summary: Shifts left.
    examples: ["%r = llvm.shl %a, %b : i32"]

  sdiv:
    extends: Exact
    class: SDivOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = llvm.sdiv exact %a, %b : i32"]
    traits: ['SpeculatableIf<"constant_integer($rhs) not in [0, -1]">']

  udiv:
    extends: Exact
    class: UDivOp
    summary: The unsigned quotient.
    examples: ["%r = llvm.udiv %a, %b : i32"]
    traits: ['SpeculatableIf<"constant_integer($rhs) != 0">']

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

  freeze:
    summary: The value itself; for undef or poison, some value that then stays the same.
    examples: ["%r = llvm.freeze %a : i32"]
    operands: {val: CompatibleType}
    results: {res: CompatibleType}
    traits: [Pure, SameOperandsAndResultType]
    format: $val attr-dict `:` type($val)
