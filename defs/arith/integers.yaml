# Integer arithmetic. Integers have no sign of their own: each op says how it reads them.
odsgen: 1

functions:
  overflows:
    summary: Whether a result differs from the true one, read in a way for which the flags promise that it does not.
    parameters: [flags, result, if_signed, if_unsigned]
    is: (nsw in $flags and signed($result) != $if_signed) or (nuw in $flags and unsigned($result) != $if_unsigned)
  cannot_divide:
    summary: Whether a signed division is by zero, or has a quotient that does not fit.
    parameters: [lhs, rhs]
    is: signed($rhs) == 0 or (signed($rhs) == -1 and 2 * unsigned($lhs) == pow(2, bit_width($lhs)))
  quotient_upward: {parameters: [a, b], is: -(-$a / $b)}
  quotient_toward_zero: {parameters: [a, b], is: "$a / $b + (1 if $a % $b != 0 and ($a < 0) != ($b < 0) else 0)"}
  remainder_toward_zero: {parameters: [a, b], is: "$a % $b - ($b if $a % $b != 0 and ($a < 0) != ($b < 0) else 0)"}
  shifts_too_far: {parameters: [count], is: unsigned($count) >= bit_width($count)}
  shift_factor:
    summary: Two to the power of the count, unless that shifts too far.
    parameters: [count]
    is: pow(2, min(unsigned($count), bit_width($count)))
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
    computes: {result: unsigned($lhs) + unsigned($rhs)}
    poison_if: overflows($overflowFlags, $result, signed($lhs) + signed($rhs), unsigned($lhs) + unsigned($rhs))

  subi:
    extends: Overflowing
    class: SubIOp
    summary: The difference, which wraps around.
    examples: ["%r = arith.subi %a, %b : i32"]
    computes: {result: unsigned($lhs) - unsigned($rhs)}
    poison_if: overflows($overflowFlags, $result, signed($lhs) - signed($rhs), unsigned($lhs) - unsigned($rhs))

  muli:
    extends: Overflowing
    class: MulIOp
    summary: The product, which wraps around.
    examples: ["%r = arith.muli %a, %b overflow<nsw, nuw> : i32"]
    traits: [Commutative]
    result_names: {result: '${vscale_multiple_name($lhs, $rhs) if $result is Index else ""}'}
    computes: {result: unsigned($lhs) * unsigned($rhs)}
    poison_if: overflows($overflowFlags, $result, signed($lhs) * signed($rhs), unsigned($lhs) * unsigned($rhs))

  divsi:
    extends: [SignedDivision, Exact]
    class: DivSIOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = arith.divsi %a, %b exact : i32"]
    computes: {result: "quotient_toward_zero(signed($lhs), signed($rhs))"}
    undefined_if: cannot_divide($lhs, $rhs)
    poison_if: $isExact and signed($lhs) % signed($rhs) != 0

  divui:
    extends: [UnsignedDivision, Exact]
    class: DivUIOp
    summary: The unsigned quotient, rounded down.
    examples: ["%r = arith.divui %a, %b : i32"]
    computes: {result: unsigned($lhs) / unsigned($rhs)}
    undefined_if: unsigned($rhs) == 0
    poison_if: $isExact and unsigned($lhs) % unsigned($rhs) != 0

  ceildivsi:
    extends: SignedDivision
    class: CeilDivSIOp
    summary: The signed quotient, rounded up.
    examples: ["%r = arith.ceildivsi %a, %b : i32"]
    computes: {result: "quotient_upward(signed($lhs), signed($rhs))"}
    undefined_if: cannot_divide($lhs, $rhs)

  ceildivui:
    extends: UnsignedDivision
    class: CeilDivUIOp
    summary: The unsigned quotient, rounded up.
    examples: ["%r = arith.ceildivui %a, %b : i32"]
    computes: {result: "quotient_upward(unsigned($lhs), unsigned($rhs))"}
    undefined_if: unsigned($rhs) == 0

  floordivsi:
    extends: SignedDivision
    class: FloorDivSIOp
    summary: The signed quotient, rounded down.
    examples: ["%r = arith.floordivsi %a, %b : i32"]
    computes: {result: signed($lhs) / signed($rhs)}
    undefined_if: cannot_divide($lhs, $rhs)

  remsi:
    extends: SignedDivision
    class: RemSIOp
    summary: The signed remainder, which has the sign of the dividend.
    examples: ["%r = arith.remsi %a, %b : i32"]
    computes: {result: "remainder_toward_zero(signed($lhs), signed($rhs))"}
    undefined_if: signed($rhs) == 0

  remui:
    extends: UnsignedDivision
    class: RemUIOp
    summary: The unsigned remainder.
    examples: ["%r = arith.remui %a, %b : i32"]
    computes: {result: unsigned($lhs) % unsigned($rhs)}
    undefined_if: unsigned($rhs) == 0

  andi:
    extends: Total
    class: AndIOp
    summary: The bits that are set in both.
    examples: ["%r = arith.andi %a, %b : i32"]
    traits: [Commutative, Idempotent]
    computes: {result: unsigned($lhs) & unsigned($rhs)}

  ori:
    extends: Total
    class: OrIOp
    summary: The bits that are set in either.
    examples: ["%r = arith.ori %a, %b : i32"]
    traits: [Commutative, Idempotent]
    computes: {result: unsigned($lhs) | unsigned($rhs)}

  xori:
    extends: Total
    class: XOrIOp
    summary: The bits that are set in just one.
    examples: ["%r = arith.xori %a, %b : i32"]
    traits: [Commutative]
    computes: {result: "bit_xor(unsigned($lhs), unsigned($rhs))"}

  shli:
    extends: Overflowing
    class: ShLIOp
    summary: Shifts left, filling with zeros.
    examples: ["%r = arith.shli %a, %b overflow<nuw> : i32"]
    computes: {result: unsigned($lhs) * shift_factor($rhs)}
    poison_if: >-
      shifts_too_far($rhs)
      or overflows($overflowFlags, $result, signed($lhs) * shift_factor($rhs), unsigned($lhs) * shift_factor($rhs))

  shrsi:
    extends: [Total, Exact]
    class: ShRSIOp
    summary: Shifts right, filling with the sign.
    examples: ["%r = arith.shrsi %a, %b : i32"]
    computes: {result: signed($lhs) / shift_factor($rhs)}
    poison_if: shifts_too_far($rhs) or ($isExact and unsigned($lhs) % shift_factor($rhs) != 0)

  shrui:
    extends: [Total, Exact]
    class: ShRUIOp
    summary: Shifts right, filling with zeros.
    examples: ["%r = arith.shrui %a, %b exact : i32"]
    computes: {result: unsigned($lhs) / shift_factor($rhs)}
    poison_if: shifts_too_far($rhs) or ($isExact and unsigned($lhs) % shift_factor($rhs) != 0)

  maxsi:
    extends: Total
    class: MaxSIOp
    summary: The greater, as signed numbers.
    examples: ["%r = arith.maxsi %a, %b : i32"]
    traits: [Commutative]
    computes: {result: "max(signed($lhs), signed($rhs))"}

  maxui:
    extends: Total
    class: MaxUIOp
    summary: The greater, as unsigned numbers.
    examples: ["%r = arith.maxui %a, %b : i32"]
    traits: [Commutative]
    computes: {result: "max(unsigned($lhs), unsigned($rhs))"}

  minsi:
    extends: Total
    class: MinSIOp
    summary: The lesser, as signed numbers.
    examples: ["%r = arith.minsi %a, %b : i32"]
    traits: [Commutative]
    computes: {result: "min(signed($lhs), signed($rhs))"}

  minui:
    extends: Total
    class: MinUIOp
    summary: The lesser, as unsigned numbers.
    examples: ["%r = arith.minui %a, %b : i32"]
    traits: [Commutative]
    computes: {result: "min(unsigned($lhs), unsigned($rhs))"}

  addui_extended:
    extends: Integer
    class: AddUIExtendedOp
    summary: The unsigned sum, and whether it wrapped around.
    examples: ["%sum, %carry = arith.addui_extended %a, %b : i32, i1"]
    traits: [Pure, Commutative, "AllTypesMatch<[lhs, rhs, sum]>"]
    results: {sum: SignlessIntegerOrIndexLike, overflow: BoolLike}
    format: $lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)
    computes:
      sum: unsigned($lhs) + unsigned($rhs)
      overflow: unsigned($lhs) + unsigned($rhs) >= pow(2, bit_width($sum))

  mulsi_extended:
    extends: WideProduct
    class: MulSIExtendedOp
    summary: Both halves of the signed product.
    examples: ["%low, %high = arith.mulsi_extended %a, %b : i32"]
    computes:
      low: signed($lhs) * signed($rhs)
      high: signed($lhs) * signed($rhs) / pow(2, bit_width($low))

  mului_extended:
    extends: WideProduct
    class: MulUIExtendedOp
    summary: Both halves of the unsigned product.
    examples: ["%low, %high = arith.mului_extended %a, %b : i32"]
    computes:
      low: unsigned($lhs) * unsigned($rhs)
      high: unsigned($lhs) * unsigned($rhs) / pow(2, bit_width($low))

  cmpi:
    extends: [Integer, Compare]
    class: CmpIOp
    summary: Compares two integers.
    examples: ["%less = arith.cmpi slt, %a, %b : i32"]
    attributes: {predicate: CmpIPredicate}
    format: $predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)
    computes:
      result: >-
        $lhs == $rhs if $predicate == eq else $lhs != $rhs if $predicate == ne
        else signed($lhs) < signed($rhs) if $predicate == slt else signed($lhs) <= signed($rhs) if $predicate == sle
        else signed($lhs) > signed($rhs) if $predicate == sgt else signed($lhs) >= signed($rhs) if $predicate == sge
        else unsigned($lhs) < unsigned($rhs) if $predicate == ult else unsigned($lhs) <= unsigned($rhs) if $predicate == ule
        else unsigned($lhs) > unsigned($rhs) if $predicate == ugt else unsigned($lhs) >= unsigned($rhs)
