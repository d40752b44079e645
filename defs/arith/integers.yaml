# Integer arithmetic. Integers have no sign of their own: each op says how it reads them.
odsgen: 1

functions:
  is_safe_divisor:
    summary: Whether no signed division by the value can trap.
    parameters: [value]
    is: constant_integer($value) not in [0, -1]
  vscale_multiple_name:
    summary: A name such as `c4_vscale` for the product of a constant and `vector.vscale`. Any other has none.
    parameters: {lhs: Value, rhs: Value}
    is: >-
      "c" + text(constant_integer($rhs)) + "_vscale" if is_vscale($lhs) and present(constant_integer($rhs))
      else "c" + text(constant_integer($lhs)) + "_vscale" if is_vscale($rhs) and present(constant_integer($lhs))
      else ""
  is_vscale:
    parameters: {value: Value}
    is: present($value.defining_op) and $value.defining_op.name == "vector.vscale"

bases:
  Integer:
    extends: Elementwise
    operands: {lhs: SignlessIntegerOrIndexLike, rhs: SignlessIntegerOrIndexLike}
  IntegerBinary:
    extends: Integer
    results: {result: SignlessIntegerOrIndexLike}
    traits: [SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($result)
  Total:
    extends: IntegerBinary
    traits: [Pure]
  Overflowing:
    extends: Total
    attributes:
      overflowFlags: DefaultValuedAttr<IntegerOverflowAttr, none>
    format: $lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)
  Exact:
    extends: IntegerBinary
    attributes: {isExact: UnitAttr}
    format: $lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)
  SignedDivision:
    extends: IntegerBinary
    traits: [SpeculatableIf<is_safe_divisor($rhs)>]
  UnsignedDivision:
    extends: IntegerBinary
    traits: [SpeculatableIf<constant_integer($rhs) != 0>]
  WideProduct:
    extends: Integer
    results: {low: SignlessIntegerOrIndexLike, high: SignlessIntegerOrIndexLike}
    traits: [Pure, Commutative, "AllTypesMatch<[lhs, rhs, low, high]>"]
    format: $lhs `,` $rhs attr-dict `:` type($lhs)

ops:
  addi:
    extends: Overflowing
    class: AddIOp
    summary: The sum, which wraps around.
    examples: ["%r = arith.addi %a, %b overflow<nsw> : i32"]
    traits: [Commutative]

  subi:
    extends: Overflowing
    class: SubIOp
    summary: The difference, which wraps around.
    examples: ["%r = arith.subi %a, %b : i32"]

  muli:
    extends: Overflowing
    class: MulIOp
    summary: The product, which wraps around.
    examples: ["%r = arith.muli %a, %b overflow<nsw, nuw> : i32"]
    traits: [Commutative]
    result_names: {result: '${vscale_multiple_name($lhs, $rhs) if $result is Index else ""}'}

  divsi:
    extends: [SignedDivision, Exact]
    class: DivSIOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = arith.divsi %a, %b exact : i32"]

  divui:
    extends: [UnsignedDivision, Exact]
    class: DivUIOp
    summary: The unsigned quotient, rounded down.
    examples: ["%r = arith.divui %a, %b : i32"]

  ceildivsi:
    extends: SignedDivision
    class: CeilDivSIOp
    summary: The signed quotient, rounded up.
    examples: ["%r = arith.ceildivsi %a, %b : i32"]

  ceildivui:
    extends: UnsignedDivision
    class: CeilDivUIOp
    summary: The unsigned quotient, rounded up.
    examples: ["%r = arith.ceildivui %a, %b : i32"]

  floordivsi:
    extends: SignedDivision
    class: FloorDivSIOp
    summary: The signed quotient, rounded down.
    examples: ["%r = arith.floordivsi %a, %b : i32"]

  remsi:
    extends: SignedDivision
    class: RemSIOp
    summary: The signed remainder, which has the sign of the dividend.
    examples: ["%r = arith.remsi %a, %b : i32"]

  remui:
    extends: UnsignedDivision
    class: RemUIOp
    summary: The unsigned remainder.
    examples: ["%r = arith.remui %a, %b : i32"]

  andi:
    extends: Total
    class: AndIOp
    summary: The bits that are set in both.
    examples: ["%r = arith.andi %a, %b : i32"]
    traits: [Commutative, Idempotent]

  ori:
    extends: Total
    class: OrIOp
    summary: The bits that are set in either.
    examples: ["%r = arith.ori %a, %b : i32"]
    traits: [Commutative, Idempotent]

  xori:
    extends: Total
    class: XOrIOp
    summary: The bits that are set in just one.
    examples: ["%r = arith.xori %a, %b : i32"]
    traits: [Commutative]

  shli:
    extends: Overflowing
    class: ShLIOp
    summary: Shifts left, filling with zeros.
    examples: ["%r = arith.shli %a, %b overflow<nuw> : i32"]

  shrsi:
    extends: [Total, Exact]
    class: ShRSIOp
    summary: Shifts right, filling with the sign.
    examples: ["%r = arith.shrsi %a, %b : i32"]

  shrui:
    extends: [Total, Exact]
    class: ShRUIOp
    summary: Shifts right, filling with zeros.
    examples: ["%r = arith.shrui %a, %b exact : i32"]

  maxsi:
    extends: Total
    class: MaxSIOp
    summary: The greater, as signed numbers.
    examples: ["%r = arith.maxsi %a, %b : i32"]
    traits: [Commutative]

  maxui:
    extends: Total
    class: MaxUIOp
    summary: The greater, as unsigned numbers.
    examples: ["%r = arith.maxui %a, %b : i32"]
    traits: [Commutative]

  minsi:
    extends: Total
    class: MinSIOp
    summary: The lesser, as signed numbers.
    examples: ["%r = arith.minsi %a, %b : i32"]
    traits: [Commutative]

  minui:
    extends: Total
    class: MinUIOp
    summary: The lesser, as unsigned numbers.
    examples: ["%r = arith.minui %a, %b : i32"]
    traits: [Commutative]

  addui_extended:
    extends: Integer
    class: AddUIExtendedOp
    summary: The unsigned sum, and whether it wrapped around.
    examples: ["%sum, %carry = arith.addui_extended %a, %b : i32, i1"]
    traits: [Pure, Commutative, "AllTypesMatch<[lhs, rhs, sum]>"]
    results: {sum: SignlessIntegerOrIndexLike, overflow: BoolLike}
    format: $lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)

  mulsi_extended:
    extends: WideProduct
    class: MulSIExtendedOp
    summary: Both halves of the signed product.
    examples: ["%low, %high = arith.mulsi_extended %a, %b : i32"]

  mului_extended:
    extends: WideProduct
    class: MulUIExtendedOp
    summary: Both halves of the unsigned product.
    examples: ["%low, %high = arith.mului_extended %a, %b : i32"]

  cmpi:
    extends: [Integer, Compare]
    class: CmpIOp
    summary: Compares two integers.
    examples: ["%less = arith.cmpi slt, %a, %b : i32"]
    attributes: {predicate: CmpIPredicate}
    format: $predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)
