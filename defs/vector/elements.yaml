# Taking elements and slices out of vectors, and putting them in.
odsgen: 1

functions:
  slice_type:
    summary: A vector with other sizes for its first dimensions, which stay scalable if they were.
    parameters: {source: VectorType, sizes: List<int>}
    is: >-
      vector_of(
      [-$size if $scalable else $size for $size, $scalable in zip($sizes, $source.scalable_dims[:count($sizes)])]
      + signed_shape($source)[count($sizes):], $source.element_type)

traits:
  PositionIn:
    summary: The op's position picks `part` from the first dimensions of `whole`. At an index of -1 the result is poison.
    parameters: [part, whole]
    rules:
      $part is not a vector of rank 0:
        holds: type($part) is not VectorType or rank($part) > 0
        message: expected a scalar in the place of ${type($part)}
      the position has at most the rank of $whole:
        holds: count($static_position) <= rank($whole)
        message: has ${count($static_position)} indices for ${type($whole)}
      each index is inside $whole:
        each: $index, $size in zip($static_position, shape($whole)[:count($static_position)])
        holds: $index == dynamic or -1 <= $index < $size
        message: index ${$index} is out of bounds for a dimension of size ${$size}, and is not -1 for poison
  UnitStrides:
    rules:
      each stride is 1: {holds: integers($strides) == 1, message: "expected each stride to be 1, but got ${$strides}"}

bases:
  Positioned:
    attributes: {static_position: DenseI64ArrayAttr}
    traits: [Pure]

ops:
  extract:
    extends: Positioned
    summary: The element or the smaller vector at a position.
    examples:
      - "%row = vector.extract %grid[%index] : vector<[4]xf32> from vector<2x[4]xf32>"
      - "%only = vector.extract %point[] : f32 from vector<f32>"
    operands: {source: AnyVectorOfAnyRank, dynamic_position: Variadic<Index>}
    results: {result: AnyType}
    traits: ['ElementsOfResult<source, "operand">', "PositionIn<result, source>"]
    let:
      scalar: element_type($source)
      lane: VectorType([1], $scalar)
      rest: vector_or_scalar(signed_shape($source)[count($static_position):], $scalar)
    rules:
      each dynamic index has a value:
        holds: count($dynamic_position) == dynamic_count($static_position)
        message: expected ${dynamic_count($static_position)} dynamic indices, but got ${count($dynamic_position)}
      the result has the remaining dimensions: {holds: type($result) == $rest, stage: building}
      the result has the remaining dimensions, where a single lane can stand for a scalar:
        holds: type($result) == $rest or [type($result), $rest] in [[$scalar, $lane], [$lane, $scalar]]
        message: inferred type(s) ${$rest} are incompatible with return type(s) of operation ${type($result)}
    format: >-
      $source `` custom<DynamicIndexList>($dynamic_position, $static_position)
      attr-dict `:` type($result) `from` type($source)
    builders:
      static:
        summary: At a position that is all numbers.
        parameters: {source: Value, static_position: List<int>}

  insert:
    extends: Positioned
    summary: A vector with the element or the smaller vector at a position replaced.
    examples: ["%new = vector.insert %f32, %grid [1, %index] : f32 into vector<2x4xf32>"]
    operands: {valueToStore: AnyType, dest: AnyVectorOfAnyRank, dynamic_position: Variadic<Index>}
    results: {result: AnyVectorOfAnyRank}
    traits:
      - ElementsOfResult<valueToStore, "source operand">
      - AllTypesMatch<[dest, result]>
      - PositionIn<valueToStore, dest>
    rules:
      the value has the rank that the position leaves:
        holds: count($static_position) + (rank($valueToStore) if $valueToStore is VectorType else 0) == rank($dest)
        message: cannot put ${type($valueToStore)} into ${type($dest)} with ${count($static_position)} indices
      each dynamic index has a value:  # MLIR's verifier does not ask.
        holds: count($dynamic_position) == dynamic_count($static_position)
        stage: printing
    format: >-
      $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position)
      attr-dict `:` type($valueToStore) `into` type($dest)
    builders:
      static:
        summary: At a position that is all numbers.
        parameters: {valueToStore: Value, dest: Value, static_position: List<int>}

  extract_strided_slice:
    summary: The block of a vector at some offsets and sizes. Dimensions after the listed ones are taken whole.
    examples:
      - |
        %rows = vector.extract_strided_slice %grid {offsets = [1], sizes = [2], strides = [1]}
          : vector<4x[8]xf32> to vector<2x[8]xf32>
    operands: {source: AnyVectorOfNonZeroRank}
    attributes: {offsets: I64ArrayAttr, sizes: I64ArrayAttr, strides: I64ArrayAttr}
    results: {result: AnyVectorOfNonZeroRank}
    traits: [Pure, 'ElementsOfResult<source, "operand">', UnitStrides]
    rules:
      the lists are equally long, and no longer than the rank:
        holds: count($offsets) == count($sizes) == count($strides) <= rank($source)
        message: expected equally many offsets, sizes and strides, and at most ${rank($source)} of each
      the slice lies inside the source:
        each: $offset, $size, $extent in zip(integers($offsets), integers($sizes), shape($source)[:count($sizes)])
        holds: $offset >= 0 and $size > 0 and $offset + $size <= $extent
        message: cannot take ${$size} lanes at offset ${$offset} from a dimension of size ${$extent}
      the result has the slice's sizes:
        holds: type($result) == slice_type($source, integers($sizes))
        message: expected the result type ${slice_type($source, integers($sizes))}, but got ${type($result)}
      scalable dimensions are taken whole:
        each: $size, $extent in zip(integers($sizes), signed_shape($source)[:count($sizes)])
        holds: $extent > 0 or $size == -$extent
        message: cannot take ${$size} lanes from a scalable dimension of size ${-$extent}
    format: $source attr-dict `:` type($source) `to` custom<UncheckedType>(type($result))

  insert_strided_slice:
    summary: A vector with the block at some offsets replaced. The block fills the last dimensions.
    examples:
      - |
        %new = vector.insert_strided_slice %pair, %grid {offsets = [3, 2], strides = [1]}
          : vector<2xf32> into vector<4x8xf32>
    operands: {valueToStore: AnyVectorOfNonZeroRank, dest: AnyVectorOfNonZeroRank}
    attributes: {offsets: I64ArrayAttr, strides: I64ArrayAttr}
    results: {result: AnyVectorOfNonZeroRank}
    traits: [Pure, 'ElementsOfResult<valueToStore, "operand #0">', "AllTypesMatch<[dest, result]>", UnitStrides]
    rules:
      there is an offset for each dimension of the destination:
        holds: count($offsets) == rank($dest)
        message: needs ${rank($dest)} offsets, but has ${count($offsets)}
      there is a stride for each dimension of the block:
        holds: count($strides) == rank($valueToStore)
        message: needs ${rank($valueToStore)} strides, but has ${count($strides)}
      the block has at most the destination's rank:
        holds: rank($valueToStore) <= rank($dest)
        message: cannot put ${type($valueToStore)} into ${type($dest)}, which has a lower rank
      the block lies inside the destination:
        each: >-
          $offset, $size, $extent
          in zip(integers($offsets), repeat(1, rank($dest) - rank($valueToStore)) + shape($valueToStore), shape($dest))
        holds: $offset >= 0 and $offset + $size <= $extent
        message: cannot put ${$size} lanes at offset ${$offset} into a dimension of size ${$extent}
      scalable dimensions are replaced whole:
        each: $size, $extent in zip(signed_shape($valueToStore), signed_shape($dest)[rank($dest) - rank($valueToStore):])
        holds: $size == $extent or min($size, $extent) > 0
        message: expected ${type($valueToStore)} and ${type($dest)} to have the same scalable dimensions
    format: $valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)

  scalable.extract:
    class: ScalableExtractOp
    summary: The lanes of a scalable vector from a position on, which is scaled too if the result is scalable.
    examples: ["%part = vector.scalable.extract %v[4] : vector<4xf32> from vector<[8]xf32>"]
    operands: {source: "ScalableVectorOfRank<[1]>"}
    attributes: {pos: I64Attr}
    results: {result: "VectorOfRank<[1]>"}
    traits: [Pure, "AllElementTypesMatch<[source, result]>"]
    rules:
      position is a multiple of the result length.: $pos.unsigned % element_count($result) == 0
    format: $source `[` $pos `]` attr-dict `:` type($result) `from` type($source)

  scalable.insert:
    class: ScalableInsertOp
    summary: A scalable vector with the lanes from a position on replaced.
    examples: ["%new = vector.scalable.insert %part, %v[4] : vector<4xf32> into vector<[8]xf32>"]
    operands: {valueToStore: "VectorOfRank<[1]>", dest: "ScalableVectorOfRank<[1]>"}
    attributes: {pos: I64Attr}
    results: {result: "ScalableVectorOfRank<[1]>"}
    traits: [Pure, "AllElementTypesMatch<[valueToStore, dest]>", "AllTypesMatch<[dest, result]>"]
    rules:
      position is a multiple of the source length.: $pos.unsigned % element_count($valueToStore) == 0
    format: $valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)

  from_elements:
    summary: The vector of some scalars, with the last dimension changing fastest.
    examples: ["%square = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>"]
    operands: {elements: Variadic<AnyType>}
    results: {dest: AnyFixedVectorOfAnyRank}
    traits: [Pure, "ShapedTypeMatchesElementCountAndTypes<dest, elements>"]
    format: $elements attr-dict `:` type($dest)
    builders:
      flat:
        summary: With a result of rank 1.
        parameters: {elements: Values}
        requires:
          at least one element is given: count($elements) > 0
        sets: {dest: "VectorType([count($elements)], type($elements[0]))"}

  to_elements:
    summary: The scalars in a vector, with the last dimension changing fastest.
    examples: ["%x, %y = vector.to_elements %pair : vector<2xf32>"]
    operands: {source: AnyVectorOfAnyRank}
    results: {elements: Variadic<AnyType>}
    traits: [Pure, "ShapedTypeMatchesElementCountAndTypes<source, elements>"]
    format: $source attr-dict `:` type($source)
