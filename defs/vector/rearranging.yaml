# Ops that repeat, reorder or reinterpret lanes without computing.
odsgen: 1

functions:
  with_last_size:
    summary: A vector whose last dimension has another size, and stays scalable if it was. Rank 0 becomes rank 1.
    parameters: {type: VectorType, size: int}
    is: vector_of(signed_shape($type)[:-1] + [-$size if any($type.scalable_dims[-1:]) else $size], $type.element_type)
  row_length:
    summary: The size of a vector's last dimension, or 1 for rank 0.
    parameters: {type: VectorType}
    is: product($type.shape[-1:])
  scalable_count:
    parameters: {type: VectorType}
    is: count([$scalable for $scalable in $type.scalable_dims if $scalable])

bases:
  Conversion:
    operands: {source: AnyVectorOfAnyRank}
    results: {result: AnyVectorOfAnyRank}
    traits: [Pure]
    format: $source attr-dict `:` type($source) `to` type($result)

ops:
  broadcast:
    summary: A scalar or a vector, repeated along new leading dimensions and along those of size 1.
    examples:
      - "%same = vector.broadcast %f32 : f32 to vector<[4]xf32>"
      - "%columns = vector.broadcast %column : vector<3x1xf32> to vector<2x3x4xf32>"
    operands: {source: AnyType}
    results: {vector: AnyVectorOfAnyRank}
    traits: [Pure, 'ElementsOfResult<source, "source operand">']
    rules:
      the source is a scalar or a vector of at most the result's rank:
        holds: rank($source) <= rank($vector) if $source is VectorType else type($source) == element_type($vector)
        message: expected a scalar or a vector of at most rank ${rank($vector)}, but got ${type($source)}
      each size of the source is a fixed 1 or the result's:
        holds: >-
          $source is not VectorType or all($size in [1, $wanted] for $size, $wanted
          in zip(signed_shape(type($source) as VectorType), signed_shape($vector)[rank($vector) - rank($source):]))
        message: cannot stretch ${type($source)} to ${type($vector)}, as only a fixed size of 1 can grow
    format: $source attr-dict `:` type($source) `to` type($vector)

  shuffle:
    summary: Picks items along the first dimension of two vectors laid end to end. An index of -1 gives poison.
    examples: ["%mixed = vector.shuffle %a, %b [0, 4, -1] : vector<2xf32>, vector<3xf32>"]
    operands: {v1: AnyFixedVectorOfAnyRank, v2: AnyFixedVectorOfAnyRank}
    attributes: {mask: DenseI64ArrayAttr}
    results: {vector: AnyVectorOfNonZeroRank}
    traits: [Pure, 'ElementsOfResult<v1, "first operand v1">', 'ElementsOfResult<v2, "second operand v2">']
    let:
      shuffled: VectorType([count($mask)] + shape($v1)[1:], element_type($v1))
    rules:
      the operands differ at most in their first size:
        holds: rank($v1) == rank($v2) and shape($v1)[1:] == shape($v2)[1:]
        message: expected ${type($v1)} and ${type($v2)} to differ at most in their first size
      each index picks an item:
        each: $index in $mask
        holds: -1 <= $index < product(shape($v1)[:1]) + product(shape($v2)[:1])
        message: index ${$index} is out of bounds, and is not -1 for poison
      there is an index:
        holds: count($mask) > 0
        message: needs at least one index
      the result has an item for each index:
        holds: type($vector) == $shuffled
        message: inferred type(s) ${$shuffled} are incompatible with return type(s) of operation ${type($vector)}
    format: operands $mask attr-dict `:` type(operands)

  interleave:
    summary: Takes lanes from two vectors in turn, along the last dimension.
    examples: ["%both = vector.interleave %even, %odd : vector<[2]xf32> -> vector<[4]xf32>"]
    operands: {lhs: AnyVectorOfAnyRank, rhs: AnyVectorOfAnyRank}
    results: {result: AnyVectorOfNonZeroRank}
    traits: [Pure, "AllTypesMatch<[lhs, rhs]>"]
    rules:
      type of 'result' is double the width of the inputs: type($result) == with_last_size($lhs, 2 * row_length($lhs))
    format: $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)

  deinterleave:
    summary: The even and the odd lanes of the last dimension.
    examples: ["%even, %odd = vector.deinterleave %both : vector<3x4xf32> -> vector<3x2xf32>"]
    operands: {source: AnyVectorOfNonZeroRank}
    results: {res1: AnyVectorOfNonZeroRank, res2: AnyVectorOfNonZeroRank}
    traits: [Pure]
    rules:
      the trailing dimension of the source vector has an even number of elements: row_length($source) % 2 == 0
      the trailing dimension of the results is half the width of source trailing dimension:
        type($res1) == with_last_size($source, row_length($source) / 2)
      all of {res1, res2} have same type: type($res1) == type($res2)
    format: $source attr-dict `:` type($source) `->` type($res1)

  transpose:
    summary: The vector with its dimensions in another order. Dimension `i` of the result is `permutation[i]`.
    examples: ["%turned = vector.transpose %grid, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>"]
    operands: {vector: AnyVectorOfAnyRank}
    attributes: {permutation: DenseI64ArrayAttr}
    results: {result: AnyVectorOfAnyRank}
    traits: [Pure, 'ElementsOfResult<vector, "operand">']
    rules:
      each dimension is listed once:
        holds: sorted($permutation) == range(rank($vector))
        message: expected a permutation of the ${rank($vector)} dimensions of ${type($vector)}
      the result has the permuted sizes:
        holds: shape($result) == [shape($vector)[$at] for $at in $permutation]
        message: expected a result of shape [${[shape($vector)[$at] for $at in $permutation]}], but got ${type($result)}
      scalable dimensions stay so:
        holds: type($result) == vector_of([signed_shape($vector)[$at] for $at in $permutation], element_type($vector))
        stage: building
    format: $vector `,` $permutation attr-dict `:` type($vector) `to` type($result)

  shape_cast:
    extends: Conversion
    summary: The same elements in the same order, in another shape.
    examples: ["%flat = vector.shape_cast %grid : vector<2x[4]xf32> to vector<[8]xf32>"]
    traits: ["KeepsElementType<source, result>"]
    rules:
      the number of elements stays:
        holds: element_count($source) == element_count($result)
        message: has ${element_count($source)} elements in its source, but ${element_count($result)} in its result
      the number of scalable dimensions stays:
        holds: scalable_count($source) == scalable_count($result)
        message: expected ${type($source)} and ${type($result)} to have equally many scalable dimensions

  bitcast:
    extends: Conversion
    class: BitCastOp
    summary: The same bits as elements of another type. The last dimension makes up for their width.
    examples: ["%bytes = vector.bitcast %words : vector<2x4xi32> to vector<2x16xi8>"]
    traits: ["AllRanksMatch<[source, result]>"]
    rules:
      only the last size changes:
        holds: shape($source)[:-1] == shape($result)[:-1]
        message: expected ${type($source)} and ${type($result)} to differ at most in their last size
      the last dimension keeps its bits:
        holds: row_bits($source) == row_bits($result)
        message: has rows of ${row_bits($source)} bits in its source, but of ${row_bits($result)} in its result
    builders:
      with_element_type:
        summary: With the result type that these elements give.
        parameters: {element: Type, source: Value}
        sets:
          result: >-
            with_element_type(with_last_size(type($source) as VectorType, row_bits(type($source)) / storage_bits($element))
            if rank($source) > 0 else type($source), $element)
