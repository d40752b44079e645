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
    traits: [Pure, CastsIf<(type($input) is Index) != (type($output) is Index)>]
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
    traits: [Pure]
    format: attr-dict

  add:
    extends: Symmetric
    summary: The sum, which wraps around.
    examples: ["%r = index.add %a, %b"]

  sub:
    extends: Total
    summary: The difference, which wraps around.
    examples: ["%r = index.sub %a, %b"]

  mul:
    extends: Symmetric
    summary: The product, which wraps around.
    examples: ["%r = index.mul %a, %b"]

  divs:
    extends: Division
    class: DivSOp
    summary: The signed quotient, rounded towards zero.
    examples: ["%r = index.divs %a, %b"]

  divu:
    extends: Division
    class: DivUOp
    summary: The unsigned quotient, rounded down.
    examples: ["%r = index.divu %a, %b"]

  ceildivs:
    extends: Division
    class: CeilDivSOp
    summary: The signed quotient, rounded up.
    examples: ["%r = index.ceildivs %a, %b"]

  ceildivu:
    extends: Division
    class: CeilDivUOp
    summary: The unsigned quotient, rounded up.
    examples: ["%r = index.ceildivu %a, %b"]

  floordivs:
    extends: Division
    class: FloorDivSOp
    summary: The signed quotient, rounded down.
    examples: ["%r = index.floordivs %a, %b"]

  rems:
    extends: Division
    class: RemSOp
    summary: The signed remainder, which has the sign of the dividend.
    examples: ["%r = index.rems %a, %b"]

  remu:
    extends: Division
    class: RemUOp
    summary: The unsigned remainder.
    examples: ["%r = index.remu %a, %b"]

  maxs:
    extends: Symmetric
    class: MaxSOp
    summary: The larger of two signed indices.
    examples: ["%r = index.maxs %a, %b"]

  maxu:
    extends: Symmetric
    class: MaxUOp
    summary: The larger of two unsigned indices.
    examples: ["%r = index.maxu %a, %b"]

  mins:
    extends: Symmetric
    class: MinSOp
    summary: The smaller of two signed indices.
    examples: ["%r = index.mins %a, %b"]

  minu:
    extends: Symmetric
    class: MinUOp
    summary: The smaller of two unsigned indices.
    examples: ["%r = index.minu %a, %b"]

  shl:
    extends: Total
    summary: Shifts left. A shift by the width or more gives poison.
    examples: ["%r = index.shl %a, %b"]

  shrs:
    extends: Total
    class: ShrSOp
    summary: Shifts right, filling with the sign.
    examples: ["%r = index.shrs %a, %b"]

  shru:
    extends: Total
    class: ShrUOp
    summary: Shifts right, filling with zeros.
    examples: ["%r = index.shru %a, %b"]

  and:
    extends: Symmetric
    summary: The bits that are set in both.
    examples: ["%r = index.and %a, %b"]

  or:
    extends: Symmetric
    summary: The bits that are set in either.
    examples: ["%r = index.or %a, %b"]

  xor:
    extends: Symmetric
    class: XOrOp
    summary: The bits that are set in exactly one.
    examples: ["%r = index.xor %a, %b"]

  casts:
    extends: Cast
    class: CastSOp
    summary: Between `index` and an integer type, keeping the sign.
    examples: ["%r = index.casts %a : index to i32"]

  castu:
    extends: Cast
    class: CastUOp
    summary: Between `index` and an integer type, filling with zeros.
    examples: ["%r = index.castu %n : i32 to index"]

  cmp:
    summary: Compares two indices.
    examples: ["%r = index.cmp slt(%a, %b)"]
    operands: {lhs: Index, rhs: Index}
    attributes: {pred: IndexCmpPredicateAttr}
    results: {result: I1}
    traits: [Pure]
    argument_order: [pred]
    format: "`` $pred `(` $lhs `,` $rhs `)` attr-dict"
