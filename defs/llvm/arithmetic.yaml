# Arithmetic on integers.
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
    traits: &signed_divisor ['SpeculatableIf<"constant_integer($rhs) not in [0, -1]">']

  udiv:
    extends: Exact
    class: UDivOp
    summary: The unsigned quotient.
    examples: ["%r = llvm.udiv %a, %b : i32"]
    traits: &unsigned_divisor ['SpeculatableIf<"constant_integer($rhs) != 0">']

  srem:
    extends: IntegerBinary
    class: SRemOp
    summary: The signed remainder.
    examples: ["%r = llvm.srem %a, %b : i32"]
    traits: *signed_divisor

  urem:
    extends: IntegerBinary
    class: URemOp
    summary: The unsigned remainder.
    examples: ["%r = llvm.urem %a, %b : i32"]
    traits: *unsigned_divisor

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
