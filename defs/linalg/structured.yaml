# What all structured ops share: loops, a map from them to each operand, and a body that works on elements.
odsgen: 1

interfaces:
  LinalgStructuredInterface:
    summary: A loop nest whose body takes an element of each operand, and yields one for each destination.
    methods:
      input_values: {summary: The operands that come before the destinations., returns: Values}
      operand_maps:
        summary: For each operand, the map from the loops' counters to the position of its element.
        returns: List<AffineMapAttr>
      loop_kinds: {summary: "For each loop, outermost first, its kind.", returns: List<IteratorType>}
      body_region: {returns: Region}

traits:
  StructuredOp:
    summary: The interface and the checks of a structured op, from expressions for its `maps` and loop `kinds`.
    parameters: [inputs, outputs, body, maps, kinds]
    traits:
      - SingleBlockImplicitTerminator<"linalg.yield">
      - LinalgStructuredInterface
      - Destinations<$outputs>
      - MemoryEffectOpInterface
      - RecursiveMemoryEffects
      - RecursivelySpeculatable
      - SpeculatableIf<all($type is not BaseMemRefType for $type in type(operands))>
    methods:
      input_values: $inputs
      operand_maps: $maps
      loop_kinds: $kinds
      body_region: $body
      read_values: >-
        [$value for $value, $element in zip(operands, arguments($body))
        if type($value) is BaseMemRefType and ($element.has_uses or $element.index < count([$inputs]))]
      written_values: "[$value for $value in [$outputs] if type($value) is BaseMemRefType]"
    rules:
      it works on tensors or on memrefs:
        holds: count(operands) == 0 or are_tensors_or_memrefs(type([$inputs]), type([$outputs]))
        message: expected ranked outputs, and either tensors or memrefs among the operands but not both
        stage: regions
      each operand has a map:
        holds: count($maps) == count(operands)
        message: has ${count(operands)} operands, but ${count($maps)} indexing maps
        stage: regions
      each map leads from the loops to its operand:
        each: $map, $value in zip($maps, operands)
        holds: is_map_between($map, count($kinds), count(indexed_shape(type($value))))
        message: >-
          expected a map without symbols from ${count($kinds)} loops to a position in ${type($value)}, but got ${$map}
        stage: regions
      the shapes give the loops their sizes, and agree on them:
        holds: not present(shapes_fault($maps, type(operands)))
        message: ${shapes_fault($maps, type(operands))}
        stage: regions
      it has a body:
        holds: count($body.blocks) == 1
        message: expects to have 1 region with 1 block
        stage: regions
      the body takes an element of each operand:
        holds: type(arguments($body)) == element_types(type([$inputs, $outputs]))
        message: >-
          has a body that takes (${type(arguments($body))}),
          but its operands have the elements (${element_types(type(operands))})
        stage: regions
  InStructuredOp:
    summary: The op stands in the body of a structured op.
    rules:
      its parent is a structured op:
        holds: has_trait(parent, "LinalgStructuredInterface")
        message: expected parent op with LinalgOp interface

functions:
  element_types:
    summary: What a body takes for operands of these types. A vector counts as one element.
    parameters: {types: Types}
    is: "[element_type($type) if $type is MemRefType | RankedTensorType else $type for $type in $types]"
  are_tensors_or_memrefs:
    parameters: {inputs: Types, outputs: Types}
    is: >-
      $outputs is MemRefType | RankedTensorType
      and any($type is TensorType for $type in $inputs + $outputs)
      != any($type is BaseMemRefType for $type in $inputs + $outputs)
  is_map_between:
    parameters: {map: AffineMapAttr, loops: int, rank: int}
    is: $map.num_symbols == 0 and $map.num_dims == $loops and $map.num_results == $rank
  parallel_loops:
    parameters: {count: int}
    is: '[IteratorTypeAttr("parallel").value for $loop in range($count)]'
  other_dimensions:
    summary: The numbers below `rank` that are not among `dimensions`.
    parameters: {rank: int, dimensions: List<int>}
    is: "[$dimension for $dimension in range($rank) if $dimension not in $dimensions]"
  identity_map:
    parameters: [loops]
    is: projection($loops, range($loops))
  projection:
    summary: The map from so many loops to the counters of some of them.
    parameters: {loops: int, picked: List<int>}
    returns: AffineMapAttr
    module: &indexing odsgen.hooks.linalg.indexing
  picked_loops:
    summary: The loops whose counters are the results of a map, if all its results are counters.
    parameters: {map: AffineMapAttr}
    returns: Optional<List<int>>
    module: *indexing
  indexed_shape:
    summary: The sizes that an operand's map leads into; none for a scalar or a vector.
    parameters: {type: Type}
    returns: Optional<List<int>>
    module: *indexing
  shapes_fault:
    summary: Why operands of these types do not give each loop one size within which their maps stay, if they do not.
    parameters: {maps: List<AffineMapAttr>, types: Types}
    returns: Optional<str>
    module: *indexing
  loop_count:
    summary: How many loops an op has, if it is a structured op whose operands tell.
    parameters: {op: Operation}
    returns: Optional<int>
    module: &queries odsgen.hooks.linalg.queries
  output_element_types:
    parameters: {op: Operation}
    returns: Types
    module: *queries
  is_undefined_linalg_op:
    summary: Whether an op is named as one of linalg's, but is none of them.
    parameters: {op: Operation}
    returns: bool
    module: *queries
