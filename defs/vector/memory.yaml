# Loads and stores that map to a machine's instructions, and seeing a buffer as one vector.
odsgen: 1

constraints:
  FixedMask: FixedVectorOfNonZeroRankOf<[I1]>
  IndexVector: VectorOfNonZeroRankOf<[AnyInteger, Index]>

functions:
  full_shape:
    summary: The sizes of a memref, and then those of its elements if they are vectors.
    parameters: {type: MemRefType}
    is: $type.shape + (($type.element_type as VectorType).shape if $type.element_type is VectorType else [])
  single_vector_type:
    summary: The memref of rank 0 that holds all of another's numbers as one vector.
    parameters: {type: MemRefType}
    is: >-
      MemRefType([], VectorType(full_shape($type), element_type($type.element_type)), $type.layout, $type.memory_space)

traits:
  RankedBase:
    rules:
      base is ranked:
        holds: $base is AnyMemRef | AnyRankedTensor
        message: expected a ranked memref or tensor, but got ${type($base)}
  GivesTensorBase:
    summary: If `base` is a tensor, the op is built with a result of its type.
    rules:
      a tensor is given anew:
        holds: type([$result]) == [$type for $type in [type($base)] if $type is TensorType]
        stage: building
  Moves:
    summary: The op moves `vector` to or from `base`, starting at the indices `start`.
    parameters: [vector, start]
    traits: ["IndexesInto<$start, base>", "KeepsElementType<base, $vector>"]
  MovesWhole:
    summary: The op moves all of `vector` to or from neighbouring elements of `base`, or one element that is a vector.
    parameters: [vector]
    traits: ["IndexesInto<indices, base>"]
    rules:
      the last dimension of base is contiguous, unless there is one lane:
        holds: signed_shape($vector) == 1 or strides($base)[-1:] == 1
        message: expected the last dimension of ${type($base)} to have a stride of 1
      base has at least the vector's rank:
        holds: rank($base) >= rank($vector)
        message: expected ${type($base)} to have at least the rank of ${type($vector)}
      base holds such vectors, or their elements:
        holds: element_type($base) in [type($vector), element_type($vector)]
        message: expected ${type($base)} to hold ${type($vector)} or its elements
  SameLanes:
    parameters: [first, second]
    rules:
      $first and $second have one shape:
        holds: shape($first) == shape($second)
        message: expected ${type($first)} and ${type($second)} to have the same shape
  SameFirstSize:
    parameters: [first, second]
    rules:
      $first and $second have the same first size:
        holds: shape($first)[0] == shape($second)[0]
        message: expected ${type($first)} and ${type($second)} to have the same first size
  PassesThrough:
    summary: The result's lanes that are off come from `pass_thru`.
    rules:
      pass_thru has the result's type:
        holds: type($result) == type($pass_thru)
        message: expected 'pass_thru' to have the result's type, ${type($result)}, but got ${type($pass_thru)}

bases:
  Aligned:
    attributes: {alignment: OptionalAttr<IntValidAlignment<I64Attr>>}
  Plain:
    attributes:
      nontemporal: DefaultValuedOptionalAttr<BoolAttr, false>
      alignment: OptionalAttr<IntValidAlignment<I64Attr>>
  MaskedLoad:
    extends: Aligned
    operands: {base: AnyMemRef, indices: Variadic<Index>, mask: Mask, pass_thru: AnyVectorOfNonZeroRank}
    results: {result: AnyVectorOfNonZeroRank}
    traits: [MemRead<base>, "Moves<result, indices>", PassesThrough]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  MaskedStore:
    extends: Aligned
    operands: {base: AnyMemRef, indices: Variadic<Index>, mask: Mask, valueToStore: AnyVectorOfNonZeroRank}
    traits: [MemWrite<base>, "Moves<valueToStore, indices>"]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)
  Scattered:
    extends: Aligned
    operands: {base: "TensorOrMemRef<[AnyType]>", offsets: Variadic<Index>, indices: IndexVector, mask: Mask}
    traits: [RankedBase]

ops:
  load:
    extends: Plain
    summary: Reads a vector from the elements that start at the given indices.
    examples: ["%v = vector.load %buffer[%index] : memref<?xf32>, vector<[4]xf32>"]
    operands: {base: AnyMemRef, indices: Variadic<Index>}
    results: {result: AnyVectorOfAnyRank}
    traits: [MemRead<base>, MovesWhole<result>]
    format: $base `[` $indices `]` attr-dict `:` type($base) `,` type($result)

  store:
    extends: Plain
    summary: Writes a vector to the elements that start at the given indices.
    examples: ["vector.store %v, %buffer[%index] {alignment = 16} : memref<?xf32>, vector<4xf32>"]
    operands: {valueToStore: AnyVectorOfAnyRank, base: AnyMemRef, indices: Variadic<Index>}
    traits: [MemWrite<base>, MovesWhole<valueToStore>]
    format: $valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)

  maskedload:
    extends: MaskedLoad
    class: MaskedLoadOp
    summary: Reads the lanes where a mask is true, and takes the others from a vector.
    examples:
      - |
        %v = vector.maskedload %buffer[%index], %on, %zeros
          : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    traits: ["SameLanes<mask, result>"]

  maskedstore:
    extends: MaskedStore
    class: MaskedStoreOp
    summary: Writes the lanes where a mask is true, and leaves the other elements as they are.
    examples: ["vector.maskedstore %buffer[%index], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]
    traits: ["SameLanes<mask, valueToStore>"]

  expandload:
    extends: MaskedLoad
    class: ExpandLoadOp
    summary: Reads neighbouring elements into the lanes where a mask is true, and takes the others from a vector.
    examples:
      - |
        %v = vector.expandload %buffer[%index], %on, %zeros
          : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    operands: {mask: FixedMask}
    traits: ["SameFirstSize<mask, result>"]

  compressstore:
    extends: MaskedStore
    class: CompressStoreOp
    summary: Writes the lanes where a mask is true to neighbouring elements.
    examples: ["vector.compressstore %buffer[%index], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]
    operands: {mask: FixedMask}
    traits: ["SameFirstSize<mask, valueToStore>"]

  gather:
    extends: Scattered
    summary: Reads each lane where a mask is true from its own distance past the given offsets.
    examples:
      - |
        %v = vector.gather %buffer[%index] [%places], %on, %zeros
          : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    operands: {pass_thru: AnyVectorOfNonZeroRank}
    results: {result: AnyVectorOfNonZeroRank}
    traits:
      - MemRead<base>
      - Moves<result, offsets>
      - SameLanes<indices, result>
      - SameLanes<mask, result>
      - PassesThrough
      - MaskedLike<$self.operands[-3]>
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)

  scatter:
    extends: Scattered
    summary: Writes each lane where a mask is true to its own distance past the given offsets. A tensor is given anew.
    examples:
      - |
        %new = vector.scatter %tensor[%index] [%places], %on, %v
          : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
    operands: {valueToStore: AnyVectorOfNonZeroRank}
    results: {result: Optional<AnyRankedTensor>}
    traits:
      - MemWrite<base>
      - Moves<valueToStore, offsets>
      - SameLanes<indices, valueToStore>
      - SameLanes<mask, valueToStore>
      - GivesTensorBase
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?

  type_cast:
    summary: The same buffer, with its last dimensions seen as those of a vector, or the other way round.
    examples: ["%whole = vector.type_cast %grid : memref<2x4xf32> to memref<vector<2x4xf32>>"]
    operands: {memref: AnyStaticShapeMemRef}
    results: {result: AnyMemRef}
    traits: [Pure, ViewOf<memref>, IdentityLayout<result>, "SameMemorySpace<memref, result>"]
    rules:
      the source is contiguous:
        holds: has_identity_layout(with_canonical_layout($memref))
        message: expected the identity layout, but got ${type($memref)}
      the numbers keep their type:
        holds: element_type(element_type($memref)) == element_type(element_type($result))
        message: expected ${type($memref)} and ${type($result)} to hold numbers of the same type
      the sizes stay, with those of the elements:
        holds: full_shape($memref) == full_shape($result)
        message: expected ${type($memref)} and ${type($result)} to have the same sizes, with those of their elements
    format: $memref attr-dict `:` type($memref) `to` type($result)
    builders:
      whole:
        summary: To a memref of rank 0 that holds everything as one vector.
        parameters: {memref: Value}
        sets: {result: single_vector_type(type($memref) as MemRefType)}
