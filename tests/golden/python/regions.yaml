odsgen: 1
dialect: regions
summary: Regions, implicit terminators, successors and symbols.

ops:
  scope:
    regions: {body: SizedRegion<1>, cleanup: MaxSizedRegion<1>}
    traits: [SingleBlockImplicitTerminator<end>, DefaultDialect<regions>]
    format: $body (`finally` $cleanup^)? attr-dict
  end:
    operands: {values: Variadic<AnyType>}
    traits: [Terminator, "ParentOneOf<[scope, cases]>"]
    format: attr-dict ($values^ `:` type($values))?
  cases:
    regions: {cases: VariadicRegion<AnyRegion>}
    format: attr-dict-with-keyword $cases
  jump:
    successors: {first: AnySuccessor, others: VariadicSuccessor<AnySuccessor>}
    traits: [Terminator]
    format: $first `[` $others `]` attr-dict
  global:
    attributes: {sym_name: SymbolNameAttr, type: TypeAttr}
    traits: [Symbol]
    format: $sym_name `:` $type attr-dict
  read:
    attributes: {global: FlatSymbolRefAttr}
    results: {result: AnyType}
    rules:
      it names a global of its type: type($result) == attribute(lookup($global), "type")
    result_names: {result: "${$global.root}_value"}
    format: $global attr-dict `:` type($result)
