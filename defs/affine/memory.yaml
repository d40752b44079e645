# Accesses to memory whose subscripts are the results of a map.
odsgen: 1

directives:
  Transfer:
    summary: >-
      `%a[%i], ..., %count : memref<...>, ...`: a memref with subscripts for each map that `maps` names, and then
      indices.
    parameters: {maps: constant string, operands: operands, types: types, attributes: attr-dict}
    starts: ["%"]
    module: odsgen.hooks.affine.syntax

functions:
  after_subscripts:
    summary: The position after the memref at `start` and the operands of its map.
    parameters: {start: int, map: AffineMapAttr}
    is: $start + 1 + input_count($map)

traits:
  Subscripted:
    summary: The operand at `start` is a memref, and the operands of `map` follow it.
    parameters: [role, start, map]
    rules:
      the $role is a memref:
        holds: operands[$start] is AnyMemRef
        message: expected DMA $role to be of memref type
      the $role has its subscripts:
        holds: count(operands) >= after_subscripts($start, $map)
        message: has too few operands for the subscripts of its $role
      the subscripts of the $role are valid:
        each: $value in operands[$start + 1:after_subscripts($start, $map)]
        holds: is_dimension($value, $self)
        message: $role index must be a valid dimension or symbol identifier

bases:
  Addressed:
    attributes: {map: AffineMapAttr}
    traits: [MemRefsNormalizable]
    rules:
      each dimension of the memref has a subscript:
        holds: $map.num_results == rank($memref)
        message: affine map num results must equal memref rank
  Load:
    extends: Addressed
    operands: {memref: AnyMemRef, indices: Variadic<Index>}
    traits: [MemRead<memref>, "DimensionsAndSymbols<map, indices>"]
  Store:
    extends: Addressed
    traits: [MemWrite<memref>, "DimensionsAndSymbols<map, indices>"]
    builders:
      at:
        summary: With the indices themselves as the subscripts.
        parameters: {value: Value, memref: Value, indices: Values}
        sets: {map: identity_map(count($indices))}
  Transfer:
    operands: {operands: Variadic<AnyType>}
    traits: [MemRefsNormalizable, NoProperties, AtLeastOneOperand]

ops:
  load:
    extends: Load
    summary: Reads one element.
    examples: ["%element = affine.load %buffer[%row + 1, symbol(%size) - 1] : memref<8x?xf32>"]
    results: {result: AnyType}
    rules:
      it gives an element:
        holds: type($result) == element_type($memref)
        message: result type must match element type of memref
    builders:
      at:
        summary: With the indices themselves as the subscripts.
        parameters: {memref: Value, indices: Values}
        sets: {map: identity_map(count($indices))}
    format: $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)

  store:
    extends: Store
    summary: Writes one element.
    examples: ["affine.store %value, %buffer[%index floordiv 4, %index mod 4] : memref<8x4xf32>"]
    operands: {value: AnyType, memref: AnyMemRef, indices: Variadic<Index>}
    rules:
      it takes an element:
        holds: type($value) == element_type($memref)
        message: value to store must have the same type as memref element type
    format: $value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)

  vector_load:
    extends: Load
    summary: Reads a vector from the elements that start at the subscripts.
    examples: ["%four = affine.vector_load %buffer[%index * 4] : memref<64xf32>, vector<4xf32>"]
    results: {result: AnyVectorOfNonZeroRank}
    rules:
      the vector holds the memref's elements:
        holds: element_type($result) == element_type($memref)
        message: &same_elements requires memref and vector types of the same elemental type
    builders:
      at:
        summary: With the indices themselves as the subscripts.
        parameters: {type: Type, memref: Value, indices: Values}
        sets: {result: $type, map: identity_map(count($indices))}
    format: $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref) `,` type($result)

  vector_store:
    extends: Store
    summary: Writes a vector to the elements that start at the subscripts.
    examples: ["affine.vector_store %four, %buffer[%index * 4] : memref<64xf32>, vector<4xf32>"]
    operands: {value: AnyVectorOfNonZeroRank, memref: AnyMemRef, indices: Variadic<Index>}
    rules:
      the vector holds the memref's elements:
        holds: element_type($value) == element_type($memref)
        message: *same_elements
    format: $value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref) `,` type($value)

  prefetch:
    extends: Addressed
    summary: Hints that an element will soon be read or written. Locality goes from 0 (none) to 3 (keep it cached).
    examples: ["affine.prefetch %buffer[%index + 16], read, locality<3>, data : memref<64xf32>"]
    operands: {memref: AnyMemRef, indices: Variadic<Index>}
    attributes:
      isWrite: BoolAttr
      localityHint: ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>
      isDataCache: BoolAttr
    traits: ["OperandsOf<map, indices>"]
    rules:
      the subscripts are valid:
        each: $value in $indices
        holds: is_dimension($value, $self)
        message: index must be a valid dimension or symbol identifier
    format: >-
      $memref `` custom<Subscripts>($map, $indices) `,` custom<EitherKeyword>($isWrite, `write`, `read`) `,`
      `locality` `<` $localityHint `>` `,` custom<EitherKeyword>($isDataCache, `data`, `instr`)
      attr-dict `:` type($memref)

  dma_start:
    extends: Transfer
    summary: Starts a transfer between two buffers, which a tag identifies, without waiting for it.
    description: >-
      The operands are the source, the destination and the tag, each followed by the operands of its map. Then come the
      number of elements, and perhaps a stride and the number of elements for each stride.
    examples:
      - "affine.dma_start %from[%index * 8], %to[0], %tag[], %count : memref<64xf32>, memref<8xf32, 1>, memref<i32>"
    attributes: {src_map: AffineMapAttr, dst_map: AffineMapAttr, tag_map: AffineMapAttr}
    traits:
      - Subscripted<"source", 0, src_map>
      - Subscripted<"destination", after_subscripts(0, $src_map), dst_map>
      - Subscripted<"tag", after_subscripts(after_subscripts(0, $src_map), $dst_map), tag_map>
      - MemRead<[operands[0], operands[after_subscripts(after_subscripts(0, $src_map), $dst_map)]]>
      - MemWrite<[operands[after_subscripts(0, $src_map)]]>
    rules:
      a count follows the tag, and both stride operands or neither:
        holds: count($operands) - input_count($src_map) - input_count($dst_map) - input_count($tag_map) in [4, 6]
        message: incorrect number of operands
      those are indices:
        holds: $operands[3 + input_count($src_map) + input_count($dst_map) + input_count($tag_map):] is Index
        stage: printing
      it has no other attributes:
        holds: count(attribute_names($self)) == 0
        stage: printing
    format: custom<Transfer>("\"src_map dst_map tag_map\"", $operands, type($operands), attr-dict)

  dma_wait:
    extends: Transfer
    summary: Waits for the transfer with a tag to end.
    description: The operands are the tag, the operands of its map, and the number of elements.
    examples: ["affine.dma_wait %tag[%index mod 2], %count : memref<2xi32>"]
    attributes: {tag_map: AffineMapAttr}
    traits: ['Subscripted<"tag", 0, tag_map>']
    rules:
      a count follows the tag:
        holds: count($operands) > after_subscripts(0, $tag_map)
        message: expected the number of elements after the tag
      that is one index:
        holds: type($operands)[after_subscripts(0, $tag_map):] == [Index]
        stage: printing
      it has no other attributes:
        holds: count(attribute_names($self)) == 0
        stage: printing
    format: custom<Transfer>(`tag_map`, $operands, type($operands), attr-dict)
