# Constraints on shapes, and the regions that rely on them.
odsgen: 1

bases:
  Witness:
    results: {result: WitnessType}

ops:
  const_witness:
    extends: Witness
    summary: A constraint that is known to hold, or to fail.
    examples: ["%r = shape.const_witness true"]
    attributes: {passing: BoolAttr}
    traits: [ConstantLike, Pure]
    format: $passing attr-dict

  cstr_broadcastable:
    extends: [OfShapes, Witness]
    summary: Demands that the shapes broadcast together.
    examples: ["%r = shape.cstr_broadcastable %a, %b : !shape.shape, tensor<?xindex>"]
    rules:
      there are two shapes or more:
        holds: count($shapes) >= 2
        message: needs at least 2 shapes, but has ${count($shapes)}

  cstr_eq:
    extends: [OfShapes, Witness]
    summary: Demands that the shapes are equal.
    examples: ["%r = shape.cstr_eq %a, %b : !shape.shape, !shape.shape"]

  cstr_require:
    extends: Witness
    summary: Demands that a condition is true.
    examples: ['%r = shape.cstr_require %condition, "the batch is not empty"']
    operands: {pred: I1}
    attributes: {msg: StrAttr}
    format: $pred `,` $msg attr-dict

  assuming_all:
    extends: Witness
    summary: One witness for several constraints.
    examples: ["%r = shape.assuming_all %a, %b"]
    operands: {inputs: Variadic<WitnessType>}
    traits: [Commutative, Pure]
    rules:
      there is a witness:
        holds: count($inputs) > 0
        message: needs at least one witness
    format: $inputs attr-dict

  assuming:
    summary: Runs its region once the witness's constraints are known to hold.
    examples:
      - |
        %r = shape.assuming %witness -> (index) {
          shape.assuming_yield %index : index
        }
    operands: {witness: WitnessType}
    results: {results: Variadic<AnyType>}
    regions: {doRegion: SizedRegion<1>}
    traits: [SingleBlockImplicitTerminator<assuming_yield>, RecursiveMemoryEffects, YieldsResults]
    result_names: {}
    format: $witness custom<ArrowTypesInParentheses>(type($results)) $doRegion attr-dict

  assuming_yield:
    extends: Exit
    summary: Gives the results of `shape.assuming`.
    examples:
      - |
        %r:2 = shape.assuming %witness -> (index, i1) {
          shape.assuming_yield %index, %flag : index, i1
        }
    traits: [HasParent<assuming>]
