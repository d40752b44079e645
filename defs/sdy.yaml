odsgen: 1
dialect: sdy
summary: The part of Shardy that JAX prints, which says how tensors are spread over a mesh of devices.
description: >-
  Its other ops count as unregistered, and its other attributes are kept as text. Shardings are checked against the
  ranks of the values that these ops give them to, and against their meshes. Shardy's own verifier asks for more.
partial: true
opaque: true
hooks: odsgen.hooks.stablehlo.sdy

attributes:
  mesh:
    summary: mesh of devices
    description: The names and sizes of its axes, and the order of its devices unless that is the natural one.
    examples: ['#sdy.mesh<["x"=4, "y"=2]>', "#sdy.mesh<[], device_ids=[3]>"]
    parameters: {names: List<str>, sizes: List<int>, device_ids: Optional<List<int>>}
    rules:
      each axis has a name of its own and a positive size: >-
        count($names) == count($sizes) and distinct($names) and $sizes > 0
    hooks: [parse, print]
  axis_ref:
    summary: axis of a mesh
    description: With a `part`, it is the part of the second size that follows parts whose sizes multiply to the first.
    parameters: {name: str, part: Optional<List<int>>}
    rules:
      a part has two sizes: count($part) in [0, 2]
    hooks: [parse, print]
  dimension_sharding:
    summary: axes along which one dimension is split
    description: More axes can be added to one that is not closed.
    parameters: {axes: List<AxisRefAttr>, is_closed: bool, priority: Optional<int>}
    rules:
      the priority is not negative: $priority >= 0
    hooks: [parse, print]
  sharding:
    class: TensorShardingAttr
    summary: sharding of a tensor
    examples: ['#sdy.sharding<@mesh, [{"x", "y":(1)2}, {?}p1], replicated={"z"}>']
    parameters:
      mesh: Attribute
      dimensions: List<DimensionShardingAttr>
      replicated: Optional<List<AxisRefAttr>>
      unreduced: Optional<List<AxisRefAttr>>
    rules:
      the mesh is a mesh or the name of one: $mesh is MeshAttr | FlatSymbolRefAttr
    hooks: [parse, print]
  sharding_per_value:
    class: TensorShardingPerValueAttr
    summary: shardings of several tensors
    examples: ['#sdy.sharding_per_value<[<@mesh, [{"x"}]>, <@mesh, []>]>']
    parameters: {shardings: List<TensorShardingAttr>}
    format: "`<` `[` $shardings `]` `>`"
  manual_axes:
    summary: axes along which a region sees only its own part
    parameters: {names: List<str>}
    format: "`{` $names `}`"

directives:
  Shardings:
    summary: "`[<@mesh, [{}]>, ...]`."
    parameters: {shardings: attribute}
    starts: ["["]

functions:
  axis_names:
    summary: The axes that a sharding uses.
    parameters: {sharding: TensorShardingAttr}
    is: flatten($sharding.dimensions.axes.name) + $sharding.replicated.name + $sharding.unreduced.name

traits:
  Shards:
    summary: Each of the `shardings` is for a value of one of the `types`.
    parameters: [shardings, types]
    rules:
      each value has a sharding, with an entry for each dimension: >-
        all(count($sharding.dimensions) == (rank($type) if $type is ShapedType else 0)
        for $sharding, $type in zip($shardings, $types))
      the axes of each sharding are in its mesh: >-
        all(all($name in (($sharding.mesh as MeshAttr) if $sharding.mesh is MeshAttr
        else (lookup($sharding.mesh) as MeshOp).mesh).names for $name in axis_names($sharding))
        for $sharding in $shardings)

bases:
  Resharding:
    operands: {input: AnyType}
    attributes: {sharding: TensorShardingAttr}
    results: {result: AnyType}
    traits: ["AllTypesMatch<[input, result]>", "Shards<[sharding], [type($input)]>"]
    format: $input $sharding attr-dict `:` type($result)

ops:
  mesh:
    summary: Names a mesh.
    examples: &examples
      - |
        sdy.mesh @mesh = <["x"=4, "y"=2]>
        func.func @main(%all: tensor<8x8xf32>) {
          %rows = sdy.sharding_constraint %all <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
          %columns = sdy.reshard %rows <@mesh, [{}, {"x"}]> : tensor<8x8xf32>
          %done = sdy.manual_computation(%columns) in_shardings=[<@mesh, [{}, {"x"}]>]
              out_shardings=[<@mesh, [{}, {"x"}]>] manual_axes={"x"} (%mine: tensor<8x2xf32>) {
            sdy.return %mine : tensor<8x2xf32>
          } : (tensor<8x8xf32>) -> tensor<8x8xf32>
          return
        }
    attributes: {sym_name: SymbolNameAttr, mesh: MeshAttr}
    traits: [Symbol]
    format: $sym_name `=` $mesh attr-dict

  sharding_constraint:
    extends: Resharding
    summary: Its operand, which is to have this sharding.
    examples: *examples

  reshard:
    extends: Resharding
    summary: Its operand, moved between devices so that it has this sharding.
    examples: *examples
    traits: [Pure]

  sharding_group:
    summary: Asks for one sharding for all values with this number.
    examples: ["sdy.sharding_group %x group_id=3 : tensor<8xf32>"]
    operands: {input: AnyRankedTensor}
    attributes: {group_id: I64Attr}
    format: $input `group_id` `` `=` `` $group_id attr-dict `:` type($input)

  manual_computation:
    summary: Runs a region on each device's own part of the operands, along some axes.
    examples: *examples
    operands: {tensors: Variadic<AnyType>}
    attributes:
      in_shardings: TensorShardingPerValueAttr
      out_shardings: TensorShardingPerValueAttr
      manual_axes: ManualAxesAttr
    results: {results: Variadic<AnyType>}
    regions: {body: SizedRegion<1>}
    traits:
      - IsolatedFromAbove
      - RecursiveMemoryEffects
      - SingleBlockImplicitTerminator<return>
      - Shards<$in_shardings.shardings, type($tensors)>
      - Shards<$out_shardings.shardings, type($results)>
    rules:
      the region takes a part of each operand, and returns one of each result:
        holds: count(arguments($body)) == count($tensors) and count(terminator($body).operands) == count($results)
        stage: regions
    format: >-
      `(` $tensors `)` `in_shardings` `` `=` `` custom<Shardings>($in_shardings) `out_shardings` `` `=` ``
      custom<Shardings>($out_shardings) `manual_axes` `` `=` `` $manual_axes custom<RegionArguments>(arguments($body))
      custom<RegionEndingWith>(ref(arguments($body)), $body, `sdy.return`, "true") attr-dict
      `:` functional-type($tensors, $results)

  return:
    summary: Ends the region of a manual computation.
    examples: *examples
    operands: {results: Variadic<AnyType>}
    traits: [Pure, Terminator]
    format: attr-dict ($results^ `:` type($results))?
