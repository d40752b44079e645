odsgen: 1
dialect: index
summary: Arithmetic on `index`, whose width is not known until the program is lowered.
imports: [arith]
include: [index/patterns.yaml]

constraints:
  IntegerOrIndex: AnyInteger | Index
  Truth: {summary: bool attribute, is: BoolAttr, buildable: I1}  # As in ODS, no `: i1` is read after it.

enums:
  IndexCmpPredicate:
    summary: index comparison predicate kind
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]

attributes:
  cmp_predicate:
    class: IndexCmpPredicateAttr
    summary: index comparison predicate kind
    examples: ["#index<cmp_predicate slt>"]
    parameters: {value: IndexCmpPredicate}
    format: $value

bases:
  Binary:
    operands: {lhs: Index, rhs: Index}
    results: {result: Index}
    traits: [AnyIndexWidth]
    format: $lhs `,` $rhs attr-dict
  Total:
    extends: Binary
    traits: [Pure]
  Symmetric:
    extends: Total
    traits: [Commutative]
  # It can trap, and so is never speculated.
  Division:
    extends: Binary
    traits: [NoMemoryEffect]
  Cast:
    operands: {input: IntegerOrIndex}
    results: {output: IntegerOrIndex}
    traits: [Pure, AnyIndexWidth, CastsIf<(type($input) is Index) != (type($output) is Index)>]
    format: $input attr-dict `:` type($input) `to` type($output)

ops:
  constant:
    summary: An index that is known.
    examples: ["%r = index.constant 42"]
    attributes: {value: IndexAttr}
    results: {result: Index}
    traits: [ConstantLike, Pure]
    result_names: {result: "idx${$value.signed}"}
    format: attr-dict $value

  bool.constant:
    class: BoolConstantOp
    summary: True or false, which is what a comparison folds to.
    examples: ["%r = index.bool.constant true"]
    attributes: {value: Truth}
    results: {result: I1}
    traits: [ConstantLike, Pure]
    result_names: {result: '${"true" if $value.value else "false"}'}
    format: attr-dict $value

  sizeof:
    class: SizeOfOp
    summary: How many bits an index has on the target.
    examples: ["%r = index.sizeof"]
    results: {result: Index}
    traits: [Pure, AnyIndexWidth]
    format: attr-dict
    computes: {result: bit_width($result)}

  add:
    extends: Symmetric
    summary: The sum, which wraps around.
    examples: ["%r = index.add %a, %b"]
    computes: {result: unsigned($lhs) + unsigned($rhs)}

  sub:
    extends: Total
    summary: The difference, which wraps around.
    examples: ["%r = index.sub %a, %b"]
    computes: {result: unsigned($lhs) - unsigned($rhs)}

  mul:
    extends: Symmetric
    summary: The product, which wraps around.
    examples: ["%r = index.mul %a, %b"]
    computes: {result: unsigned($lhs) * unsigned($rhs)}

  divs:
    extends: Division
    class: DivSOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = index.divs %a, %b"]
    computes: {result: "arith.quotient_toward_zero(signed($lhs), signed($rhs))"}
    undefined_if: arith.cannot_divide($lhs, $rhs)

  divu:
    extends: Division
    class: DivUOp
    summary: The unsigned quotient, rounded down.
    examples: ["%r = index.divu %a, %b"]
    computes: {result: unsigned($lhs) / unsigned($rhs)}
    undefined_if: unsigned($rhs) == 0

  ceildivs:
    extends: Division
    class: CeilDivSOp
    summary: The signed quotient, rounded up.
    examples: ["%r = index.ceildivs %a, %b"]
    computes: {result: "arith.quotient_upward(signed($lhs), signed($rhs))"}
    undefined_if: arith.cannot_divide($lhs, $rhs)

  ceildivu:
    extends: Division
    class: CeilDivUOp
    summary: The unsigned quotient, rounded up.
    examples: ["%r = index.ceildivu %a, %b"]
    computes: {result: "arith.quotient_upward(unsigned($lhs), unsigned($rhs))"}
    undefined_if: unsigned($rhs) == 0

  floordivs:
    extends: Division
    class: FloorDivSOp
    summary: The signed quotient, rounded down.
    examples: ["%r = index.floordivs %a, %b"]
    computes: {result: signed($lhs) / signed($rhs)}
    undefined_if: arith.cannot_divide($lhs, $rhs)

  rems:
    extends: Division
    class: RemSOp
    summary: The signed remainder, which has the sign of the dividend.
    examples: ["%r = index.rems %a, %b"]
    computes: {result: "arith.remainder_toward_zero(signed($lhs), signed($rhs))"}
    undefined_if: signed($rhs) == 0

  remu:
    extends: Division
    class: RemUOp
    summary: The unsigned remainder.
    examples: ["%r = index.remu %a, %b"]
    computes: {result: unsigned($lhs) % unsigned($rhs)}
    undefined_if: unsigned($rhs) == 0

  maxs:
    extends: Symmetric
    class: MaxSOp
    summary: The larger of two signed indices.
    examples: ["%r = index.maxs %a, %b"]
    computes: {result: "max(signed($lhs), signed($rhs))"}

  maxu:
    extends: Symmetric
    class: MaxUOp
    summary: The larger of two unsigned indices.
    examples: ["%r = index.maxu %a, %b"]
    computes: {result: "max(unsigned($lhs), unsigned($rhs))"}

  mins:
    extends: Symmetric
    class: MinSOp
    summary: The smaller of two signed indices.
    examples: ["%r = index.mins %a, %b"]
    computes: {result: "min(signed($lhs), signed($rhs))"}

  minu:
    extends: Symmetric
    class: MinUOp
    summary: The smaller of two unsigned indices.
    examples: ["%r = index.minu %a, %b"]
    computes: {result: "min(unsigned($lhs), unsigned($rhs))"}

  shl:
    extends: Total
    summary: Shifts left. A shift by the width or more gives poison.
    examples: ["%r = index.shl %a, %b"]
    computes: {result: unsigned($lhs) * arith.shift_factor($rhs)}
    poison_if: arith.shifts_too_far($rhs)

  shrs:
    extends: Total
    class: ShrSOp
    summary: Shifts right, filling with the sign.
    examples: ["%r = index.shrs %a, %b"]
    computes: {result: signed($lhs) / arith.shift_factor($rhs)}
    poison_if: arith.shifts_too_far($rhs)

  shru:
    extends: Total
    class: ShrUOp
    summary: Shifts right, filling with zeros.
    examples: ["%r = index.shru %a, %b"]
    computes: {result: unsigned($lhs) / arith.shift_factor($rhs)}
    poison_if: arith.shifts_too_far($rhs)

  and:
    extends: Symmetric
    summary: The bits that are set in both.
    examples: ["%r = index.and %a, %b"]
    computes: {result: unsigned($lhs) & unsigned($rhs)}

  or:
    extends: Symmetric
    summary: The bits that are set in either.
    examples: ["%r = index.or %a, %b"]
    computes: {result: unsigned($lhs) | unsigned($rhs)}

  xor:
    extends: Symmetric
    class: XOrOp
    summary: The bits that are set in exactly one.
    examples: ["%r = index.xor %a, %b"]
    computes: {result: "bit_xor(unsigned($lhs), unsigned($rhs))"}

  casts:
    extends: Cast
    class: CastSOp
    summary: Between `index` and an integer type, keeping the sign.
    examples: ["%r = index.casts %a : index to i32"]
    computes: {output: signed($input)}

  castu:
    extends: Cast
    class: CastUOp
    summary: Between `index` and an integer type, filling with zeros.
    examples: ["%r = index.castu %n : i32 to index"]
    computes: {output: unsigned($input)}

  cmp:
    summary: Compares two indices.
    examples: ["%r = index.cmp slt(%a, %b)"]
    operands: {lhs: Index, rhs: Index}
    attributes: {pred: IndexCmpPredicateAttr}
    results: {result: I1}
    traits: [Pure, AnyIndexWidth]
    argument_order: [pred]
    format: "`` $pred `(` $lhs `,` $rhs `)` attr-dict"
    computes:
      result: >-
        $lhs == $rhs if $pred == eq else $lhs != $rhs if $pred == ne
        else signed($lhs) < signed($rhs) if $pred == slt else signed($lhs) <= signed($rhs) if $pred == sle
        else signed($lhs) > signed($rhs) if $pred == sgt else signed($lhs) >= signed($rhs) if $pred == sge
        else unsigned($lhs) < unsigned($rhs) if $pred == ult else unsigned($lhs) <= unsigned($rhs) if $pred == ule
        else unsigned($lhs) > unsigned($rhs) if $pred == ugt else unsigned($lhs) >= unsigned($rhs)
