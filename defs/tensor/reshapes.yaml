# The same elements in another shape.
odsgen: 1

functions:
  sizes_along:
    summary: The size of each of some ranked types in one dimension.
    parameters: {types: Types, dimension: int}
    is: "[shape($type)[$dimension] for $type in $types]"

ops:
  reshape:
    summary: The same elements, in a shape that is only known at run time.
    examples: ["%square = tensor.reshape %t_f32(%sizes) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>"]
    operands: {source: AnyTensor, shape: "1DTensorOf<[AnySignlessInteger, Index]>"}
    results: {result: AnyTensor}
    traits: [Pure, "ReshapesBy<source, shape, result>"]
    rules:
      the number of elements stays the same:
        holds: >-
          not (type($source).has_static_shape and type($result).has_static_shape)
          or element_count($source) == element_count($result)
        message: expected ${type($source)} and ${type($result)} to have the same number of elements
    result_names: {result: reshape}
    format: $source `(` $shape `)` attr-dict `:` functional-type(operands, results)

  expand_shape:
    summary: Splits each dimension into a group of dimensions.
    examples: ["%square = tensor.expand_shape %t_f32 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>"]
    operands: {src: AnyTensor, output_shape: Variadic<Index>}
    attributes: {reassociation: IndexListArrayAttr, static_output_shape: DenseI64ArrayAttr}
    results: {result: AnyTensor}
    traits:
      - Pure
      - Reassociates<reassociation, src, result>
      - MixedIndexList<output_shape, static_output_shape, rank($result)>
    argument_order: [src, reassociation]
    result_names: {result: expanded}
    format: >-
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
    builders:
      inferred:
        summary: With the result type that the output shape gives.
        parameters: {src: Value, reassociation: List<List<int>>, output_shape: Values, static_output_shape: List<int>}
        sets: {result: "RankedTensorType($static_output_shape, element_type($src))"}

  collapse_shape:
    summary: Makes each group of neighbouring dimensions one.
    examples: ["%flat = tensor.collapse_shape %grid [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>"]
    operands: {src: AnyTensor}
    attributes: {reassociation: IndexListArrayAttr}
    results: {result: AnyTensor}
    traits: [Pure, "Reassociates<reassociation, result, src>"]
    result_names: {result: collapsed}
    format: $src $reassociation attr-dict `:` type($src) `into` type($result)
    builders:
      inferred:
        summary: With the result type that the groups give.
        parameters: {src: Value, reassociation: List<List<int>>}
        sets: {result: "RankedTensorType(collapsed_shape(shape($src), $reassociation), element_type($src))"}

  concat:
    summary: Joins tensors along one dimension.
    examples: ["%both = tensor.concat dim(0) %t_f32, %t_f32 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>"]
    operands: {inputs: Variadic<AnyRankedTensor>}
    attributes: {dim: I64Attr}
    results: {result: AnyRankedTensor}
    traits: [Pure]
    rules:
      there is an input:
        holds: count($inputs) > 0
        message: requires at least one input
      the inputs have the result's rank and elements:
        each: $input in $inputs
        holds: rank($input) == rank($result) and element_type($input) == element_type($result)
        message: expected the input ${type($input)} to have the rank and element type of ${type($result)}
      dim is one of the dimensions:
        holds: 0 <= $dim < rank($result)
        message: cannot join along dimension ${$dim.value} of ${type($result)}
      the other dimensions agree:
        each: $at in range(rank($result))
        holds: $at == $dim or same([$size for $size in sizes_along(type(operands + results), $at) if $size != dynamic])
        message: expected the inputs and the result to agree on the size of dimension ${$at}
      the joined sizes add up:
        holds: sizes_agree(shape($result)[$dim], size_sum(sizes_along(type($inputs), $dim)))
        message: >-
          expected dimension ${$dim.value} of the result to have size ${size_sum(sizes_along(type($inputs), $dim))}
    argument_order: [dim]
    result_names: {result: concat}
    format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
