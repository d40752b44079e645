# The members of structs and arrays, and the elements of vectors.
odsgen: 1

directives:
  MemberType:
    summary: Reads nothing. It gives the type of the member at a position, or says why there is none.
    parameters: {type: type, container: ref type, position: ref attribute}
    local: true

functions:
  with_lanes:
    summary: A vector like this one, of another length.
    parameters: {vector: Type, lanes: int}
    returns: Optional<Type>
    module: odsgen.hooks.llvm.members

bases:
  Member:
    attributes: {position: DenseI64ArrayAttr}
    traits: [Pure]

ops:
  extractvalue:
    extends: Member
    class: ExtractValueOp
    summary: A member of a struct or array.
    examples: ["%r = llvm.extractvalue %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>"]
    operands: {container: Aggregate}
    results: {res: CompatibleType}
    rules:
      the result has the type of the member at the position: type($res) == member_type($container, $position)
    format: >-
      $container `` $position attr-dict `:` type($container)
      custom<MemberType>(type($res), ref(type($container)), ref($position))

  insertvalue:
    extends: Member
    class: InsertValueOp
    summary: A struct or array with one member replaced.
    examples: ["%r = llvm.insertvalue %a, %s[0] : !llvm.struct<(i64, ptr)>"]
    operands: {container: Aggregate, value: Primitive}
    results: {res: Aggregate}
    traits: ["AllTypesMatch<[container, res]>"]
    rules:
      the value has the type of the member at the position: type($value) == member_type($container, $position)
    format: >-
      $value `,` $container `` $position attr-dict `:` type($container)
      custom<MemberType>(type($value), ref(type($container)), ref($position))

  extractelement:
    class: ExtractElementOp
    summary: One element of a vector.
    examples: ["%r = llvm.extractelement %v[%i : i32] : vector<4xf32>"]
    operands: {vector: Vector, position: AnySignlessInteger}
    results: {res: CompatibleType}
    traits: [Pure]
    rules:
      result type matches vector element type: type($res) == element_type($vector)
    format: $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)

  insertelement:
    class: InsertElementOp
    summary: A vector with one element replaced.
    examples: ["%r = llvm.insertelement %a, %v[%i : i32] : vector<4xf32>"]
    operands: {vector: Vector, value: Primitive, position: AnySignlessInteger}
    results: {res: Vector}
    traits: [Pure, "AllTypesMatch<[res, vector]>"]
    rules:
      argument type matches vector element type: type($value) == element_type($vector)
    format: $value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)

  shufflevector:
    class: ShuffleVectorOp
    summary: The elements that a mask picks from two vectors laid end to end; -1 picks poison.
    examples: ["%r = llvm.shufflevector %a, %b [0, 5, -1] : vector<4xf32>"]
    operands: {v1: Vector, v2: Vector}
    attributes: {mask: DenseI32ArrayAttr}
    results: {res: Vector}
    traits: [Pure, "AllTypesMatch<[v1, v2]>"]
    rules:
      a scalable vector only repeats its first element: not is_scalable(type($v1)) or all($index == 0 for $index in $mask)
      the result is as long as the mask: {holds: "type($res) == with_lanes(type($v1), count($mask))", stage: building}
    format: $v1 `,` $v2 $mask attr-dict `:` type($v1) ` `
