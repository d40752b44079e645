odsgen: 1
dialect: builders
summary: Constructors and named builders.

enums:
  Rounding: {cases: [down, up]}

ops:
  pack:
    operands: {items: Variadic<AnyType>, padding: Optional<AnyType>}
    attributes:
      sizes: I64ArrayAttr
      rounding: DefaultValuedAttr<Rounding, down>
      label: OptionalAttr<StrAttr>
    results: {packed: AnyTuple, count: Index}
    traits: [AttrSizedOperandSegments]
    builders:
      of:
        summary: The result's type is that of the items.
        parameters:
          items: Values
          rounding: DefaultValued<Rounding, up>
          label: Optional<str>
        sets:
          packed: TupleType(type($items))
          sizes: "[count($items)]"
      pair:
        parameters: {first: Value, second: Value}
        requires:
          the two are alike: type($first) == type($second)
        calls: of([$first, $second])
  first:
    operands: {items: Variadic<AnyType>}
    results: {result: AnyType}
    rules:
      there is an item: count($items) > 0
      the result is like the first item: type($result) == type($items[0])
    builders:
      of:
        parameters: {items: Values}
        requires:
          there is an item: count($items) > 0
  loop:
    operands: {state: Variadic<AnyType>}
    results: {final: Variadic<AnyType>}
    regions: {body: SizedRegion<1>}
    traits: [NoTerminator]
    rules:
      the results are like the state: type($final) == type($state)
      the body takes a counter and the state: type(arguments($body)) == [Index, type($state)]
