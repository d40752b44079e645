# Ops whose region computes elements from their indices.
odsgen: 1

traits:
  YieldsElements:
    summary: The region takes the indices of an element of the result, and yields that element.
    parameters: [body]
    traits: [SingleBlockImplicitTerminator<yield>]
    rules:
      $body takes an index for each dimension:
        holds: type(arguments($body)) == repeat(Index, rank($result))
        message: expected the region to take ${rank($result)} indices, but it takes (${type(arguments($body))})
        stage: regions
      $body yields an element:
        holds: type(terminator($body).operands) == [element_type($result)]
        message: >-
          expected the region to yield ${element_type($result)}, but it yields ${type(terminator($body).operands)}
        stage: regions
  Padding:
    summary: A `MixedIndexList`, except that MLIR lets it have values to spare.
    parameters: [values, numbers]
    rules:
      $numbers has an entry for each dimension:
        holds: count($numbers) == rank($source)
        message: expected ${rank($source)} entries in '$numbers', but got ${count($numbers)}
      $values has a value for each dynamic entry of $numbers:
        holds: count($values) >= dynamic_count($numbers)
        message: expected ${dynamic_count($numbers)} values in '$values', but got ${count($values)}
      $values has no other values:
        holds: count($values) == dynamic_count($numbers)
        stage: printing

ops:
  generate:
    summary: A tensor whose elements a region computes.
    examples:
      - |
        %ramp = tensor.generate %index {
        ^bb0(%i: index):
          tensor.yield %i : index
        } : tensor<?xindex>
    operands: {dynamicExtents: Variadic<Index>}
    results: {result: AnyRankedTensor}
    regions: {body: SizedRegion<1>}
    traits: [RecursiveMemoryEffects, YieldsElements<body>, "DynamicSizesOf<dynamicExtents, result>"]
    result_names: {result: generated}
    format: $dynamicExtents $body attr-dict `:` type($result)

  pad:
    summary: A tensor with more elements before and after it in each dimension, which a region computes.
    examples:
      - |
        %wider = tensor.pad %t_f32 low[1] high[%index] {
        ^bb0(%i: index):
          tensor.yield %f32 : f32
        } : tensor<4xf32> to tensor<?xf32>
    operands: {source: AnyRankedTensor, low: Variadic<Index>, high: Variadic<Index>}
    attributes: {static_low: DenseI64ArrayAttr, static_high: DenseI64ArrayAttr, nofold: UnitAttr}
    results: {result: AnyRankedTensor}
    regions: {region: SizedRegion<1>}
    traits:
      - Pure
      - AttrSizedOperandSegments
      - YieldsElements<region>
      - Padding<low, static_low>
      - Padding<high, static_high>
    rules:
      the rank stays the same:
        holds: rank($result) == rank($source)
        message: expected the result to have rank ${rank($source)}, but got ${type($result)}
      each size that is known is the padded one:
        each: $size, $before, $after, $padded in zip(shape($source), $static_low, $static_high, shape($result))
        holds: size_sum([$before, $size, $after]) in [dynamic, $padded]
        message: expected a padded size of ${$before + $size + $after}, but got ${size_text($padded)}
    result_names: {result: padded}
    format: >-
      $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
      `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)
    builders:
      inferred:
        summary: With lists of values and numbers, and the result type that those give.
        parameters: {source: Value, low: Values, high: Values, static_low: List<int>, static_high: List<int>}
        sets:
          result: >-
            with_shape(type($source) as RankedTensorType,
            [size_sum([$before, $size, $after])
            for $before, $size, $after in zip($static_low, shape($source), $static_high)])

  yield:
    summary: Gives the element that a region has computed.
    examples: ["%ones = tensor.generate {\n^bb0(%i: index):\n  tensor.yield %f32 : f32\n} : tensor<4xf32>"]
    operands: {value: AnyType}
    traits: [Pure, ReturnLike, Terminator, "ParentOneOf<[generate, pad]>"]
    format: $value attr-dict `:` type($value)
