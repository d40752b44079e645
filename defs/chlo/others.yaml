# Constants, and the ops that work along a dimension.
odsgen: 1

ops:
  constant:
    summary: The tensor that an attribute holds.
    examples: ["%half = chlo.constant dense<0.5> : tensor<4xf32>"]
    attributes: {value: ElementsAttr}
    results: {output: stablehlo.StaticTensor}
    traits: [ConstantLike, Pure, "stablehlo.Gives<output, type($value)>"]
    format: attr-dict $value

  constant_like:
    summary: A tensor in the shape of another, whose elements all have one value.
    examples: ['%ones = "chlo.constant_like"(%x) <{value = 1.0 : f32}> : (tensor<?x3xi8>) -> tensor<?x3xf32>']
    operands: {operand: Tensor}
    attributes: {value: TypedAttr}
    results: {result: Tensor}
    traits: [Pure, SameOperandsAndResultShape, "stablehlo.Gives<result, with_element_type($operand, type($value))>"]
    rules:
      the result's elements have the type of the value: element_type($result) == type($value)

  top_k:
    summary: The `k` greatest elements along the last dimension, and their positions.
    examples: ["%best, %where = chlo.top_k(%x, k = 2) : tensor<3x8xf32> -> (tensor<3x2xf32>, tensor<3x2xi32>)"]
    operands: {operand: Tensor}
    attributes: {k: I64Attr}
    results: {values: Tensor, indices: Tensor}
    let:
      kept: >-
        stablehlo.bounded(shape($operand)[:-1] + [$k], stablehlo.limits($operand), $operand) if present(rank($operand))
        else type($operand) as Type
    traits: [Pure, "stablehlo.Gives<values, $kept>", "stablehlo.Gives<indices, with_element_type($kept, I32)>"]
    rules:
      the operand has a last dimension with at least k elements: >-
        not present(rank($operand)) or stablehlo.fit_in([$k], stablehlo.limits($operand)[-1:])
    format: "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`"

  ragged_dot:
    summary: A dot product in which one dimension of `lhs` is cut into groups of the given sizes.
    description: >-
      If that is a contracting dimension, the result has a leading dimension for the groups. If it is neither that nor
      a batching one, `rhs` has a dimension for them.
    examples:
      - |
        %y = "chlo.ragged_dot"(%x, %experts, %sizes) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<
          lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0],
          rhs_group_dimensions = [0]
        >}> : (tensor<11x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<11x7xf32>
    operands: {lhs: Tensor, rhs: Tensor, group_sizes: stablehlo.IntTensor}
    attributes:
      ragged_dot_dimension_numbers: RaggedDotDimensionNumbersAttr
      precision_config: OptionalAttr<TypedArrayAttrBase<PrecisionAttr, "Precision Config attribute">>
    results: {result: Tensor}
    let:
      numbers: $ragged_dot_dimension_numbers
      batching: $numbers.lhs_batching_dimensions
      contracting: $numbers.lhs_contracting_dimensions
      free: stablehlo.without(range(rank($lhs)), $batching + $contracting)
      ragged: $numbers.lhs_ragged_dimensions[0]
      grouped: $numbers.rhs_group_dimensions
      rhs_used: $numbers.rhs_batching_dimensions + $numbers.rhs_contracting_dimensions + $grouped
      groups: shape($group_sizes)[-1]
      # What comes before the ragged dimension, when the batching dimensions go first.
      outer: before($ragged, $batching + ($contracting if $ragged in $contracting else $free))
      sizes: >-
        ([$groups] if $ragged in $contracting else []) + stablehlo.picked(shape($lhs), $batching + $free)
        + stablehlo.without(shape($rhs), $rhs_used)
    traits:
      - Pure
      - stablehlo.Contracts<$numbers>
      - stablehlo.Precise
      - stablehlo.GivesShape<result, RankedTensorType($sizes, element_type($lhs))>
    rules:
      the result has a rank: present(rank($result))
      one dimension of lhs is ragged: count($numbers.lhs_ragged_dimensions) == 1 and 0 <= $ragged < rank($lhs)
      rhs has a group dimension just if the ragged one is neither batching nor contracting: >-
        count($grouped) == (1 if $ragged in $free else 0)
      that is another dimension of rhs: stablehlo.are_dimensions($rhs_used, rank($rhs))
      there are group sizes for each position before the ragged dimension, or one list for all: >-
        rank($group_sizes) == 1 or stablehlo.shapes_agree(shape($group_sizes), stablehlo.picked(shape($lhs), $outer)
        + [$groups])
      rhs has as many groups: all(stablehlo.sizes_agree(shape($rhs)[$at], $groups) for $at in $grouped)

  scan:
    summary: Runs a region on each slice of some tensors in turn, carrying values along, and stacks what it returns.
    description: >-
      The region takes the slices and the carried values, and returns slices of the outputs and the next carried values.
      Unless `body=` gives the region, the constructor makes its block and takes the outputs to be like the inputs.
    examples:
      - |
        %sums, %total = chlo.scan(%xs) inits (%zero) dimension=0 {
        ^bb0(%x: tensor<f32>, %sum: tensor<f32>):
          %next = stablehlo.add %x, %sum : tensor<f32>
          stablehlo.return %next, %next : tensor<f32>, tensor<f32>
        } : (tensor<8xf32>, tensor<f32>) -> (tensor<8xf32>, tensor<f32>)
    operands: {inputs: Variadic<Tensor>, inits: Variadic<Tensor>}
    attributes:
      dimension: stablehlo.Dimension
      scan_dim_size: OptionalAttr<stablehlo.Dimension>
      is_reverse: DefaultValuedOptionalAttr<BoolAttr, false>
      is_associative: OptionalAttr<BoolAttr>
    results: {outputs: Variadic<Tensor>, carries: Variadic<Tensor>}
    regions: {body: SizedRegion<1>}
    let:
      lengths: "stablehlo.sizes_at(type($inputs), $dimension) + [$size.value for $size in [$scan_dim_size]]"
      taken: >-
        [RankedTensorType(stablehlo.without(shape($type), [$dimension]), element_type($type))
        for $type in type($inputs)] + type($inits)
      returned: stablehlo.returned($body)
      count: count($returned) - count($inits)
      stacked: >-
        [RankedTensorType(shape($type)[:$dimension] + [max($lengths + [dynamic])] + shape($type)[$dimension:],
        element_type($type)) for $type in $returned[:$count]]
    traits: [AttrSizedOperandSegments, AttrSizedResultSegments, IsolatedFromAbove, RecursiveMemoryEffects]
    rules:
      there is an input or an output: count($inputs) + count($outputs) > 0
      each initial value has a carried result: count($inits) == count($carries)
      the inputs have that dimension, and their sizes along it agree with scan_dim_size: >-
        stablehlo.could_be_one($lengths, dynamic)
      the region takes the slices and the carried values:
        holds: stablehlo.lists_agree(type(arguments($body)), $taken)
        message: must have a region that takes (${$taken}), but it takes (${type(arguments($body))})
      the results have the shapes of what the region returns, with the outputs stacked:
        holds: >-
          $count >= 0 and rank($returned[:$count]) >= $dimension
          and all(have_compatible_shapes([$a, $b]) for $a, $b in zip(type(results), $stacked + $returned[$count:]))
        message: has the results (${type(results)}), but its region returns (${$returned})
        stage: regions
      the region is built with those arguments: {holds: type(arguments($body)) == $taken, stage: building}
      the outputs are built as it returns them:
        holds: type($outputs) == ($stacked if present($returned) else type($inputs))
        stage: building
      so are the carried values:
        holds: type($carries) == ($returned[$count:] if present($returned) else type($inits))
        stage: building
    result_names: {}
    hooks: [parse, print, argument_names]

functions:
  before:
    summary: The items of a list ahead of the first that is `item`.
    parameters: {item: int, items: List<int>}
    is: $items[:[$at for $at in range(count($items)) if $items[$at] == $item][0]]
