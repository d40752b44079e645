odsgen: 1
dialect: rules
summary: Rules over what may have no value, and the types that follow from them.

functions:
  is_square: {parameters: [type], is: "shape($type)[0] == shape($type)[1]"}
  doubled:
    parameters: {sizes: List<int>}
    is: "[$size if $size == dynamic else 2 * $size for $size in $sizes]"

ops:
  square:
    operands: {input: AnyType}
    rules:
      the input is square: is_square($input)
  not_matrix:
    operands: {input: AnyType}
    rules:
      the input is not a matrix: not rank($input) == 2
  either:
    operands: {input: AnyType}
    rules:
      the input is a float or a matrix: type($input) is AnyFloat or rank($input) == 2
  same_shape:
    operands: {lhs: AnyType, rhs: Optional<AnyType>}
    traits: ["AllShapesMatch<[lhs, rhs]>"]
  upsample:
    operands: {input: AnyRankedTensor}
    results: {result: AnyRankedTensor}
    rules:
      the result is twice as large: type($result) == RankedTensorType(doubled(shape($input)), element_type($input))
    format: $input attr-dict `:` type($input)
  pick:
    operands: {input: AnyTuple}
    attributes: {position: "ConfinedAttr<I32Attr, [IntMinValue<0>]>"}
    results: {result: AnyType}
    rules:
      the result is that member: type($result) == type($input).types[$position]
    format: $input `[` $position `]` attr-dict `:` type($input)
  permute:
    operands: {input: AnyRankedTensor}
    attributes: {order: DenseI64ArrayAttr}
    rules:
      each dimension exists:
        each: $dimension in $order
        holds: 0 <= $dimension < rank($input)
        message: dimension ${$dimension} is not in ${type($input)}
      no dimension is there twice: distinct($order)
    format: $input $order attr-dict `:` type($input)
  load:
    operands: {buffer: AnyMemRef}
    results: {result: AnyType}
    traits:
      - TypesMatchWith<"the result is an element", buffer, result, element_type>
      - PredOpTrait<"the buffer is small", element_count($buffer) // 2 < 8>
    format: $buffer attr-dict `:` type($buffer)
