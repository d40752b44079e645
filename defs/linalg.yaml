odsgen: 1
dialect: linalg
summary: Loop nests over tensors and memrefs, given by what each iteration reads, computes and writes.
partial: true
hooks: odsgen.hooks.linalg.syntax
include: [linalg/structured.yaml, linalg/directives.yaml, linalg/with_bodies.yaml, linalg/named.yaml]

enums:
  IteratorType:
    summary: Whether the iterations of a loop write different elements, or combine into one.
    cases: [parallel, reduction]
  TypeFn:
    summary: Whether integers count as signed when they are converted.
    cases: [cast_signed, cast_unsigned]

attributes:
  iterator_type:
    summary: The kind of one loop.
    examples: ["#linalg.iterator_type<reduction>"]
    parameters: {value: IteratorType}
  type_fn:
    summary: How inputs are converted to the element type of the output.
    examples: ["#linalg.type_fn<cast_unsigned>"]
    parameters: {value: TypeFn}

constraints:
  TensorOrMemref: AnyMemRef | AnyRankedTensor
  IteratorTypeArrayAttr:
    is: TypedArrayAttrBase<IteratorTypeAttr, "Iterator type should be an enum.">
    from: {List<IteratorType>: "ArrayAttr([IteratorTypeAttr($item) for $item in $value])"}
  IndexingMapsAttr:
    is: AffineMapArrayAttr
    from: {List<AffineMapAttr>: ArrayAttr($value)}
  CastAttr:
    summary: "allowed 32-bit signless integer cases: 0, 1"
    is: TypeFnAttr
    from: {TypeFn: TypeFnAttr($value)}

ops:
  yield:
    summary: Ends the body of a structured op with an element for each output.
    examples: &positions
      - |
        %positions = linalg.map outs(%empty : tensor<8xindex>) (%unused: index) {
          %i = linalg.index 0 : index
          linalg.yield %i : index
        }
    operands: {values: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator, InStructuredOp]
    rules:
      it yields an element for each output:
        holds: not parent.is_registered or type($values) == output_element_types(parent)
        message: >-
          yields (${type($values)}), but the outputs of '${parent.name}' have the elements
          (${output_element_types(parent)})
    format: ($values^)? attr-dict custom<ColonTypes>(ref($values), type($values))

  index:
    summary: The number of the current iteration in one loop of the structured op around it.
    examples: *positions
    attributes: {dim: "ConfinedAttr<I64Attr, [IntMinValue<0>]>"}
    results: {result: Index}
    traits: [Pure, InStructuredOp]
    rules:
      there is such a loop:
        holds: not present(loop_count(parent)) or $dim < loop_count(parent)
        message: asks for loop ${$dim.value}, but '${parent.name}' has only ${loop_count(parent)}
    format: $dim attr-dict `:` type($result)
