odsgen: 1
dialect: variadics
summary: The ways to share operands and results out among several variadic ones.

ops:
  middle:
    operands: {first: I1, rest: Variadic<AnyType>, last: Index}
    format: $first `[` $rest `]` $last attr-dict `:` `(` type($rest) `)`
  sized:
    operands: {left: Variadic<I32>, pivot: F32, right: Optional<I64>}
    results: {kept: Variadic<AnyType>, extra: Optional<AnyType>}
    traits: [AttrSizedOperandSegments, AttrSizedResultSegments]
    format: "`(` $left `)` $pivot `(` $right `)` attr-dict `->` `(` type($kept) `)` `(` type($extra) `)`"
  equal:
    operands: {keys: Variadic<AnyType>, values: Variadic<AnyType>}
    traits: [SameVariadicOperandSize]
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"
  nested:
    operands: {groups: 'VariadicOfVariadic<AnyType, "sizes">'}
    attributes: {sizes: DenseI32ArrayAttr}
    format: $groups attr-dict `:` type($groups)
  whole:
    operands: {lhs: AnyType, rhs: AnyType}
    results: {result: AnyType}
    traits: ["AllTypesMatch<[lhs, rhs, result]>"]
    format: operands attr-dict `:` type(results)
