# How a named op is declared: by its loops and the term that it computes. Its region, syntax and checks follow.
odsgen: 1

interfaces:
  ImplicitBodyInterface:
    summary: The op's body is not written, because a term says what it is. See `Computes`.
    methods:
      input_count: {summary: How many inputs the op takes. It has one output., returns: int, default: 1}
      body_term: {summary: What the body yields., returns: Term, default: element(0)}
  IndexedOpInterface:
    summary: The op has indexing maps that need not be written. See `Loops`.
    methods:
      usual_maps: {summary: "The map of each operand, unless an attribute gives others.", returns: List<AffineMapAttr>}

traits:
  Computes:
    summary: The op takes so many `inputs` and one output, and its body yields `term`.
    parameters: [inputs, term]
    traits: [ImplicitBodyInterface]
    methods: {input_count: $inputs, body_term: $term}
  Loops:
    summary: The op has these `loops`, and each operand's element is at one of the `positions`. See `indexing`.
    parameters: [loops, positions]
    traits: [IndexedOpInterface]
    methods: {usual_maps: "indexing($loops, $positions)"}
  HasOutput:
    summary: The op has an output, from which its loops take their number.
    rules:
      it has an output: {holds: count($outputs) > 0, stage: regions}

bases:
  ImplicitBody:
    traits: [ImplicitBodyInterface]
    rules:
      its body is the implicit one: {holds: has_implicit_body($self), stage: printing}
    hooks:
      build: odsgen.hooks.linalg.bodies.build_implicit_body
      parsed: odsgen.hooks.linalg.bodies.complete_parsed
      run: odsgen.hooks.running.linalg.run_structured
  Named:
    extends: ImplicitBody
    operands: {inputs: Variadic<AnyType>, outputs: Variadic<AnyShaped>}
    results: {result_tensors: Variadic<AnyRankedTensor>}
    regions: {region: AnyRegion}
    traits: [AttrSizedOperandSegments]
    result_names: {}
    format: custom<NamedParts>($inputs, $outputs, $result_tensors, $region)
  # One loop for each dimension of the output. An input has that rank too, or is a single element.
  Pointwise:
    extends: Named
    traits:
      - HasOutput
      - >-
        StructuredOp<inputs, outputs, region, pointwise_maps(type(operands), count(indexed_shape(type($outputs[0])))),
        parallel_loops(count(indexed_shape(type($outputs[0]))))>
  # Needs the trait Loops. MLIR's generic form shows the maps in an attribute, which it trusts when it reads one.
  Indexed:
    extends: Named
    let:
      usual: usual_maps_of($self)
      memo: attribute($self, "linalg.memoized_indexing_maps") as ArrayAttr
      maps: maps_in($memo) if present($memo) else $usual
    traits:
      - IndexedOpInterface
      - StructuredOp<inputs, outputs, region, $maps, loop_kinds_for($usual)>
      - GenericFormInterface
    methods: {shown_attribute_names: '["linalg.memoized_indexing_maps"]', shown_attributes: "[ArrayAttr($usual)]"}
    rules:
      its definition gives maps:
        holds: not present(usual_maps_fault($self))
        message: ${usual_maps_fault($self)}
      its maps are the usual ones: {holds: $maps == $usual, stage: printing}

functions:
  indexing:
    summary: >-
      A map for each of the `positions`, as in `indexing("i, k", ["i + k", "k", "i"])`. The text is that of an affine
      map, and the position of a scalar is `""`.
    parameters: {loops: str, positions: List<str>}
    returns: List<AffineMapAttr>
    module: &indexing odsgen.hooks.linalg.indexing
  loop_kinds_for:
    summary: A loop is parallel if the last map, that of the output, uses it. The others are reductions.
    parameters: {maps: List<AffineMapAttr>}
    is: reducing_loops($maps[-1].num_dims, other_dimensions($maps[-1].num_dims, used_loops($maps[-1])))
  used_loops:
    summary: The loops whose counters occur in the results of a map.
    parameters: {map: AffineMapAttr}
    returns: List<int>
    module: *indexing
  pointwise_maps:
    summary: For each type the identity map, or for a scalar or a type of rank 0, the map to no position.
    parameters: {types: Types, loops: int}
    is: "[projection($loops, range($loops if count(indexed_shape($type)) > 0 else 0)) for $type in $types]"
  usual_maps_of:
    summary: What the op's method `usual_maps` gives.
    parameters: {op: Operation}
    returns: Optional<List<AffineMapAttr>>
    module: &queries odsgen.hooks.linalg.queries
  usual_maps_fault:
    summary: Why that method gives nothing, if it does not.
    parameters: {op: Operation}
    returns: Optional<str>
    module: *queries
  has_implicit_body:
    summary: Whether the op's body is the one that its custom form would be read back with.
    parameters: {op: Operation}
    returns: bool
    module: odsgen.hooks.linalg.bodies
