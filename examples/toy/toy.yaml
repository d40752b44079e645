odsgen: 1
dialect: toy
summary: A small language of tensors, whose functions work on any shape.
imports: [arith, func]

interfaces:
  ShapeInference:
    summary: The result's type follows once the operands have shapes.
    methods:
      inferred_type: {returns: Type}

traits:
  Becomes:
    summary: The result is built without a shape, and `--infer-shapes` later gives it `type`.
    parameters: [type]
    traits: [Pure, ShapeInference]
    methods: {inferred_type: $type}
    rules:
      it starts without a shape: {holds: type($result) == UnrankedTensorType(F64), stage: building}

bases:
  Unary:
    operands: {input: F64Tensor}
    results: {result: F64Tensor}
    format: $input attr-dict `:` type($input) `to` type($result)
  Binary:
    operands: {lhs: F64Tensor, rhs: F64Tensor}
    results: {result: F64Tensor}
    traits: [Becomes<type($lhs)>]
    rules:
      the shapes agree:
        holds: compatible(type($lhs), type($rhs))
        message: cannot combine ${type($lhs)} with ${type($rhs)}
    format: $lhs `,` $rhs attr-dict `:` functional-type(operands, results)

ops:
  constant:
    summary: A tensor of known numbers.
    attributes: {value: F64ElementsAttr}
    results: {result: F64Tensor}
    traits: [Pure, ConstantLike, ShapeInference]
    methods: {inferred_type: type($value)}
    rules:
      the result can hold the value: compatible(type($result), type($value))
      it usually has the value's type: {holds: type($result) == type($value), stage: building}
    format: $value attr-dict `->` type($result)
  add: {extends: Binary, summary: "The sum, element by element.", computes: {result: $lhs + $rhs}}
  sub: {extends: Binary, summary: "The difference, element by element.", computes: {result: $lhs - $rhs}}
  mul: {extends: Binary, summary: "The product, element by element.", computes: {result: $lhs * $rhs}}
  transpose:
    extends: Unary
    summary: Reverses the order of the dimensions.
    traits: [Involution, "Becomes<RankedTensorType(reversed(shape($input)), F64)>"]
  reshape:
    extends: Unary
    summary: The same elements in another shape.
    results: {result: "StaticShapeTensorOf<[F64]>"}
    traits: [Pure]
    rules:
      no element is lost:
        holds: not type($input).has_static_shape or element_count($input) == element_count($result)
        message: cannot make ${type($result)} of ${type($input)}
  cast:
    extends: Unary
    summary: Forgets a shape. The inliner puts it between a call and its callee.
    traits: ["CastsIf<compatible(type($input), type($result))>", Becomes<type($input)>]
  print:
    summary: Shows a tensor.
    operands: {input: F64Tensor}
    format: $input attr-dict `:` type($input)
  func:
    extends: func.Function
    summary: A function, whose arguments have no shapes.
  call:
    summary: Calls a function, with arguments of any shapes.
    attributes: {callee: FlatSymbolRefAttr}
    operands: {inputs: Variadic<F64Tensor>}
    results: {outputs: Variadic<F64Tensor>}
    result_names: {}
    traits: ["CallsWithCast<callee, inputs, cast>"]
    format: $callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)
  return:
    summary: Leaves a function, perhaps with a result.
    operands: {input: Optional<F64Tensor>}
    traits: [Pure, ReturnLike, Terminator, HasParent<func>]
    rules:
      it returns what the function does: type(operands) == signature(parent).results
    format: ($input^ `:` type($input))? attr-dict

patterns:
  ReshapeOnce: {match: reshape(reshape($x)), replace: reshape($x)}
  ReshapeToSame: {match: reshape($x), replace: $x}

passes:
  lower-arithmetic:
    summary: turn constants and arithmetic, once they have shapes, into arith ops on tensors
    patterns:
      Constant: {match: constant($value), replace: arith.constant($value)}
      Add: {match: "add($a, $b)", replace: "arith.addf($a, $b)"}
      Sub: {match: "sub($a, $b)", replace: "arith.subf($a, $b)"}
      Mul: {match: "mul($a, $b)", replace: "arith.mulf($a, $b)"}
