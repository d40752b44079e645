odsgen: 1
dialect: parameters
summary: Types and attributes with every kind of parameter.

enums:
  Order: {cases: [row, column]}

types:
  token: {summary: token}
  grid:
    summary: grid
    parameters:
      cell: AnyFloat | TokenType
      sizes: List<int>
      order: DefaultValued<Order, row>
      name: Optional<str>
    rules:
      the sizes are positive: $sizes > 0
    format: "`<` $cell `[` $sizes `]` (`by` $order^)? (`,` $name^)? `>`"
  pair:
    parameters: {first: GridType, second: Optional<Type>}

attributes:
  config:
    parameters:
      lanes: int
      ratio: {is: float, default: "0.5"}
      strict: {is: bool, default: "false"}
      note: Optional<Attribute>
    format: "`<` struct(params) `>`"
  order:
    parameters: {value: Order}
    format: $value
  zero:
    parameters: {type: Type}
    traits: [TypedAttrInterface]

ops:
  make:
    attributes: {config: ConfigAttr, order: OptionalAttr<OrderAttr>}
    results: {grid: GridType, token: TokenType}
    format: $config (`in` qualified($order)^)? attr-dict `->` type($grid)
  constant:
    attributes: {value: ZeroAttr}
    results: {result: AnyType}
    traits: ["AllTypesMatch<[value, result]>"]
    format: qualified($value) attr-dict
