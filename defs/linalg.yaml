odsgen: 1
dialect: linalg
summary: Loop nests over tensors and memrefs, given by what each iteration reads, computes and writes.
hooks: odsgen.hooks.linalg.syntax
include:
  - linalg/structured.yaml
  - linalg/directives.yaml
  - linalg/named.yaml
  - linalg/terms.yaml
  - linalg/with_bodies.yaml
  - linalg/rearranging.yaml
  - linalg/pointwise.yaml
  - linalg/contractions.yaml
  - linalg/convolutions.yaml
  - linalg/poolings.yaml
  - linalg/packing.yaml
  - linalg/aggregates.yaml

discardable_attributes:
  memoized_indexing_maps:
    summary: The maps of a named op, as MLIR keeps them. The op works with these in the place of its usual ones.
  "*":
    rules:
      it is known: {holds: "false", message: "attribute '${$name}' is not one that the linalg dialect has for ops"}

enums:
  IteratorType:
    summary: Whether the iterations of a loop write different elements, or combine into one.
    cases: [parallel, reduction]
  TypeFn:
    summary: Whether integers count as signed when they are converted.
    cases: [cast_signed, cast_unsigned]
  UnaryFn:
    summary: A function of one element.
    cases: [exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf]
  BinaryFn:
    summary: A function of two elements.
    cases: [add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf]
  TernaryFn:
    summary: A function of three elements.
    cases: [select]
  ElementwiseKind:
    summary: A function of one, two or three elements.
    cases: [
      exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf,
      add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf,
      select
    ]

attributes:
  iterator_type:
    summary: The kind of one loop.
    examples: ["#linalg.iterator_type<reduction>"]
    parameters: {value: IteratorType}
  type_fn:
    summary: How inputs are converted to the element type of the output.
    examples: ["#linalg.type_fn<cast_unsigned>"]
    parameters: {value: TypeFn}
  unary_fn:
    summary: Names a function of one element.
    examples: ["#linalg.unary_fn<exp>"]
    parameters: {value: UnaryFn}
  binary_fn:
    summary: Names a function of two elements.
    examples: ["#linalg.binary_fn<max_signed>"]
    parameters: {value: BinaryFn}
  ternary_fn:
    summary: Names a function of three elements.
    examples: ["#linalg.ternary_fn<select>"]
    parameters: {value: TernaryFn}
  elementwise_kind:
    summary: What `linalg.elementwise` computes.
    examples: ["#linalg.elementwise_kind<tanh>"]
    parameters: {value: ElementwiseKind}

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
        holds: type($values) == output_element_types(parent)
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

runners:
  module: odsgen.hooks.running.linalg
  ops:
    index: run_index
    generic: run_structured
    map: run_structured
    reduce: run_structured
