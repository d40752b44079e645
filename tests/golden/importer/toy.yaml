odsgen: 1
dialect: toy
summary: "Toys: a dialect # for tests"
description: |-
  Text stays text: "quotes", \backslashes, ${braces} and

      indented: lines # too
imports: [arith]

constraints:
  Number: {summary: number, is: I32 | F32}
  SmallBox:
    summary: small box
    is: BoxType
    rules: [$self.capacity <= 4]
  Even:
    summary: that is even
    is: AnyAttr
    rules: [($self as IntegerAttr).signed % 2 == 0]
  Pair:
    is: VectorOfLengthAndType<[2], [F16]>
    usual: VectorType([2], F16)
  Wooden:
    summary: wooden tensor
    is: AnyTensor
    # lost predicate: ::toy::isWooden($_self)
  Safe:
    summary: safe type
    is: AnyType
    rules: [$self is not F64]
    # lost predicate: ::toy::isSharp($_self)

enums:
  Answer:
    summary: yes or no
    cases: ["no", "yes"]
  Colour:
    summary: a colour
    cases: {red: 1, blue: 4}
  Sides:
    summary: some sides
    cases: {none: 0, left: 1, right: 2}
    bits: true
    separator: ", "

traits:
  # lost verifier: whatever the C++ class Sharp may check
  Sharp: {}

types:
  box:
    summary: box
    traits: [MemRefElementTypeInterface]
    parameters: {content: Type, capacity: int}
    rules:
      it has room: $capacity > 0
    format: "`<` $content `,` $capacity `>`"

  puzzle:
    summary: puzzle
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    dormant_parameters: {shape: List<int>, elementType: Type}
    # lost interface: ShapedType
    # lost verifier: written in C++
    # lost parameters: kept as text, as its parser and printer are C++

attributes:
  colour:
    summary: a colour
    parameters: {value: Colour}
    format: "`<` $value `>`"

  sides:
    summary: some sides
    parameters: {value: Sides}
    format: "`<` $value `>`"

  label:
    parameters:
      text: str
      size: {is: int, default: 12}
      of: Optional<Type>
    rules:
      size is not too large: "-2147483648 <= $size < 4294967296"
    format: "`<` struct(params) `>`"

  route:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    dormant_format: $map
    # lost parameters: kept as text, as map is a C++ AffineMap

bases:
  ToyOp: {}

  BinaryOp:
    extends: ToyOp
    operands: {lhs: Number, rhs: Number}
    attributes:
      fastmath: DefaultValuedAttr<arith.FastMathAttr, none>
    results: {result: Number}
    traits: [Pure, SameOperandsAndResultType]
    format: operands (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)

ops:
  add:
    extends: BinaryOp
    summary: "yes"

  sub:
    extends: BinaryOp
    class: SubtractOp
    # lost folder or canonicalizer: written in C++

  open:
    extends: ToyOp
    operands: {box: SmallBox}
    attributes:
      gently: Answer
      colour: DefaultValuedAttr<ColourAttr, blue>
      sides: OptionalAttr<SidesAttr>
    results: {content: AnyType}
    rules:
      it gives the content: type($content) == type($box).content
    format: $gently $box (`in` $colour^)? (`at` $sides^)? attr-dict `:` type($box)
    argument_order: [gently]

  store:
    extends: ToyOp
    operands:
      value: Number
      in:
        is: MemRefRankOf<[I32, F32], [1, 2]>
        summary: where to
      indices: Variadic<Index>
      mask: Optional<I1>
    attributes:
      align: DefaultValuedOptionalAttr<ConfinedAttr<I64Attr, [IntMinValue<2>, Even]>, 8>
    traits:
      - AttrSizedOperandSegments
      - AllElementTypesMatch<[value, $in]>
      - MemWrite<[$in]>
    rules:
      there is an index for each dimension: count($indices) == rank($in)
    format: $value `,` $in `[` $indices `]` (`if` $mask^)? attr-dict `:` type($value) `,` type($in)
    # lost rule: 'it is a good day'

  swap:
    extends: ToyOp
    operands: {pair: Pair}
    attributes:
      twice: DefaultValuedAttr<UnitProp, BoolAttr(false)>
      tries: DefaultValuedAttr<I32Attr, 3>
      limit: DefaultValuedAttr<OptionalIntProp, []>
    results: {swapped: Pair}
    format: >-
      $pair (`twice` custom<UnitProp>($twice)^)? (`tries` $tries^)? (`limit` custom<OptionalIntProp>($limit)^)?
      attr-dict

  send:
    extends: ToyOp
    operands: {after: PlainTypeNamed<"!far.token">}
    attributes: {to: AttrNamed<"#far.place">}
    results: {done: PlainTypeNamed<"!far.token">}
    format: $after `to` custom<StrippedAttr>($to, "'#far.place'") attr-dict

  solve:
    extends: ToyOp
    operands: {puzzle: PuzzleType}
    results: {picture: Wooden}
    rules:
      all of {puzzle, picture} have same shape:
        holds: type($puzzle).shape == shape($picture) and shape($picture) == type($puzzle).shape
        dormant: true
    format: $puzzle attr-dict `:` type($puzzle) `->` type($picture)
    # lost rule: 'all of {puzzle, picture} have same shape'

  carve:
    extends: ToyOp
    operands: {block: Safe}
    attributes:
      # lost default: ::toy::usualDepth()
      depth: OptionalAttr<I32Attr>
    traits: [Sharp]
    dormant_format: custom<Chisel>($block, type($block)) attr-dict
    # lost format: it needs C++ for custom<Chisel>
    # lost verifier: written in C++

  guess:
    extends: ToyOp
    results: {result: AnyType}
    dormant_format: attr-dict
    # lost interface: InferTypeOpInterface
    # lost format: the parser cannot know the type of result 'result'

  shelf:
    extends: ToyOp
    attributes: {sym_name: SymbolNameAttr}
    regions: {body: SizedRegion<1>}
    traits: [Symbol, IsolatedFromAbove, SingleBlockImplicitTerminator<end>, DefaultDialect<toy>]
    format: $sym_name attr-dict-with-keyword $body
    # lost interface: OpAsmOpInterface

  end:
    extends: ToyOp
    traits: [Terminator, HasParent<shelf>]
    format: attr-dict

  note:
    extends: ToyOp
    attributes: {words: OptionalAttr<DictionaryAttr>}
    format: ($words^)? attr-dict
    accept: [ambiguous-format]
