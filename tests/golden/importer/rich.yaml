odsgen: 1
dialect: rich

constraints:
  AnySized:
    summary: Sized instance
    is: AnyType
    rules: [$self is Sized or (type_name($self) != "" and not ($self is CellType | TokenType))]
    # lost predicate: isa<rich::Sized>($_self)
  AnyContainer: {summary: container, is: PacketType | CellType}

enums:
  Mode:
    summary: mode
    cases: [slow, fast]

traits:
  # lost verifier: whatever the C++ class Cheap may check
  Cheap: {}
  # lost verifier: whatever the C++ class Terminator may check
  RichTerminator: {}
  Needs:
    parameters: [arguments]
    # lost verifier: whatever the C++ class Needs may check

interfaces:
  Sized:
    for: types
    partial: true
    methods:
      get_bits: {description: How many bits it takes., returns: int}
      fits:
        parameters: {limit: int}
        returns: bool
      is_packed: {returns: bool, default: "false"}

  Costed:
    partial: true
    methods:
      get_cost: {returns: int}
      reset: {}
    # lost methods: the answers in C++ to reset

resources:
  Queue: {}

types:
  packet:
    traits: [Sized]
    parameters: {word: Type, count: int}
    format: "`<` $word `,` $count `>`"
    alias: packet${$count}
    methods: {get_bits: $count * bit_width($word), fits: $count * bit_width($word) <= $limit}
    builders:
      from_count:
        parameters:
          count: {is: int, default: "4"}
        sets: {word: I8}
    # lost methods: its extraClassDeclaration

  cell:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    dormant_parameters: {content: Type}
    # lost parameters: kept as text, as its parser and printer are C++

  token: {}

discardable_attributes:
  hot: {summary: It is meant to be a UnitAttr.}

bases:
  Number:
    results: {result: AnyInteger}
    traits: [Pure]

ops:
  send:
    operands: {data: AnySized}
    attributes: {cost: I64Attr}
    traits:
      - Costed
      - Cheap
      - RichTerminator
      - Needs<"3">
      - MemWrite<Queue>
      - MemRead<[data], Queue>
    methods: {get_cost: $cost}

  drop:
    operands: {data: AnyContainer}

  open:
    operands: {packet: PacketType}
    results: {result: AnyType}
    rules:
      it gives the payload: type($result) == VectorType([type($packet).count], type($packet).word)
    format: $packet attr-dict `:` qualified(type($packet))

  load:
    operands: {cell: CellType}
    results: {result: AnyType}
    rules:
      it gives the content: {holds: type($result) == type($cell).content, dormant: true}
    dormant_format: $cell attr-dict `:` qualified(type($cell))
    # lost rule: 'it gives the content'
    # lost format: the parser cannot know the type of result 'result'

  scale:
    extends: Number
    operands: {input: AnyInteger}
    attributes:
      factor: I32Attr
      mode: OptionalAttr<Mode>
      eps: DefaultValuedAttr<F64Attr, 1e-05>
    argument_order: [factor]
    builders:
      from_input_factor:
        parameters:
          input: Value
          factor: {is: int, default: "2"}
        sets: {result: type($input), factor: I32Attr($factor)}
      from_input_first_second:
        parameters: {input: Value, first: int, second: int}
        calls: from_input_factor($input, $first * $second)
    # lost builder: 1 in C++

  sub:
    extends: Number
    operands: {lhs: AnyInteger, rhs: AnyInteger}

  neg:
    extends: Number
    operands: {input: AnyInteger}

  sum:
    extends: Number
    operands: {terms: Variadic<AnyInteger>}

  pair:
    operands: {first: AnyInteger, second: AnyInteger}
    results: {low: AnyInteger, high: AnyInteger}
    traits: [Pure]

patterns:
  ScaleByOne:
    match: scale(1, $x)
    replace: $x

  FastNegation:
    match: scale(-1, $x, mode=fast)
    where: type($x) is I8
    replace: neg($x)

  Rescale:
    match: scale($a, scale($b, $x) as $inner, mode=$mode, eps=$eps)
    where: count([$used for $used in flatten($inner.users.operands) if $used == $inner]) == 1
    replace: scale(I32Attr($a.signed * $b.signed), $x, mode=$mode, eps=$eps)

  SumOpPattern:
    match: sum([$x, neg($y)])
    replace: sub($x, $y)

  Spread:
    match: neg(sum([$x, $y]))
    replace: sub(neg($x, result=type($x)), $y)

  Untangle:
    match: pair(neg($x), $y, low=$both__0, high=$both__1)
    where: count($both__0.users) == 0
    replace:
      - $x
      - sub($y, $x)

  Untangle_2:
    match: pair($y, neg($x), low=$both__0, high=$both__1)
    where: count($both__0.users) == 0
    replace:
      - $x
      - sub($y, $x)
