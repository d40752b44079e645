# Reads and writes of a slice that may be permuted, masked or partly out of bounds.
odsgen: 1

directives:
  TransferTypes:
    summary: >-
      `{attributes} : first, second`, where one type is the vector's and the other the base's. The dictionary leaves
      out a map that picks the last dimensions, and `in_bounds` if nothing is known to be.
    parameters:
      first_operand: ref operand
      mask: ref optional operand
      attributes: attr-dict
      map: attribute
      in_bounds: attribute
      first: type
      second: type
      vector_is_first: constant bool
    starts: ["{", ":"]
    local: true

functions:
  transfer_rank:
    summary: How many of the vector's dimensions are the base's, and not those of its elements.
    parameters: {base: Type, vector: Type}
    is: rank($vector) - (rank(element_type($base)) if element_type($base) is VectorType else 0)
  minor_identity:
    summary: The map that picks the last `count` of `rank` dimensions.
    parameters: {rank: int, count: int}
    returns: Optional<AffineMapAttr>
    module: odsgen.hooks.vector.shapes
  transfer_mask_type:
    summary: A mask has the dimensions that are not broadcast, in the base's order. Without any, it has one lane.
    parameters: {vector: VectorType, map: AffineMapAttr}
    is: >-
      vector_of([signed_shape($vector)[positions_of($dimension, picked_dimensions($map))[0]]
      for $dimension in range($map.num_dims) if $dimension in picked_dimensions($map)]
      if any(picked_dimensions($map) >= 0) else [1], I1)

traits:
  Transfers:
    summary: The op moves `vector` to or from a slice of `base`. `unchecked` finds the vector in an unverified op.
    parameters: [vector, unchecked]
    traits:
      - AttrSizedOperandSegments
      - MaskableOpInterface
      - MemoryEffectOpInterface
      - SpeculatableIf<$base is TensorType>
      - RankedBase
      - IndexesInto<indices, base>
    methods:
      expected_mask_type: transfer_mask_type(type($unchecked) as VectorType, attribute($self, "permutation_map") as AffineMapAttr)
    rules:
      it has no attribute 'masked':
        holds: '"masked" not in attribute_names($self)'
        message: has the attribute 'masked', whose place 'in_bounds' has taken
      base holds no vectors of rank 0:
        holds: element_type($base) is not VectorType or rank(element_type($base)) > 0
        message: cannot move elements of ${element_type($base)}, which has rank 0
      a row of the vector is whole elements of base:
        holds: row_bits($vector) % row_bits(element_type($base)) == 0
        message: >-
          moves rows of ${row_bits($vector)} bits, which is no multiple of the ${row_bits(element_type($base))}
          in ${type($base)}
      the map leads from the dimensions of base to those of the vector:
        holds: >-
          $permutation_map.num_symbols == 0 and $permutation_map.num_dims == rank($base)
          and $permutation_map.num_results == transfer_rank($base, $vector)
        message: expected a map without symbols from the dimensions of ${type($base)} to those of ${type($vector)}
      each result of the map is 0 or a dimension of its own:
        holds: >-
          picked_dimensions($permutation_map) >= -1
          and distinct([$dimension for $dimension in picked_dimensions($permutation_map) if $dimension >= 0])
        message: expected each result of ${$permutation_map} to be 0 or a dimension of its own
      there is no mask if base holds vectors:
        holds: not present($mask) or element_type($base) is not VectorType
        message: cannot take a mask, as ${type($base)} holds vectors
      the mask has the vector's dimensions, in the order of base:
        holds: type($mask) == transfer_mask_type($vector, $permutation_map)
        message: expected a mask of ${transfer_mask_type($vector, $permutation_map)}, but got ${type($mask)}
      in_bounds has a flag for each result of the map:
        holds: count($in_bounds) == $permutation_map.num_results
        message: needs ${$permutation_map.num_results} flags in 'in_bounds', but has ${count($in_bounds)}

bases:
  Transfer:
    attributes: {permutation_map: AffineMapAttr, in_bounds: BoolArrayAttr}

ops:
  transfer_read:
    extends: Transfer
    summary: Reads a vector from a slice of a memref or tensor. Lanes that are out of bounds or off get the padding.
    description: >-
      The map says which dimension of the base each of the vector's runs along, with 0 for one that repeats an element.
      `in_bounds` promises for each that it stays inside the base.
    examples:
      - "%v = vector.transfer_read %grid[%i, %j], %f32 : memref<?x?xf32>, vector<4xf32>"
      - |
        %turned = vector.transfer_read %grid[%i, %j], %f32, %on
          {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>}
          : tensor<?x?xf32>, vector<2x[4]xf32>
    operands: {base: AnyShaped, indices: Variadic<Index>, padding: AnyType, mask: Optional<Mask>}
    results: {vector: AnyVectorOfAnyRank}
    traits: ["Transfers<vector, $self.results[0]>", DestinationStyleOpInterface]
    methods:
      read_values: "[$value for $value in [$base] if $value is MemRefType]"
      destinations: "[]"
      supports_passthru: "true"
    rules:
      the padding is an element of base:
        holds: type($padding) == element_type($base)
        message: expected a padding of ${element_type($base)}, but got ${type($padding)}
      a vector could hold the padding:
        holds: $padding is VectorType or present(VectorType([1], type($padding)))
        message: cannot read elements of ${type($padding)} into a vector
    format: >-
      $base `[` $indices `]` `,` $padding `` custom<LastOperand>($mask)
      custom<TransferTypes>(
      ref($base), ref($mask), attr-dict, $permutation_map, $in_bounds, type($base), type($vector), "false")
    builders:
      minor:
        summary: Along the last dimensions of the base, with no promise to stay in bounds.
        parameters: {vector: Type, base: Value, indices: Values, padding: Value, mask: Optional<Value>}
        sets:
          permutation_map: minor_identity(rank($base), transfer_rank(type($base), $vector))
          in_bounds: repeat(false, transfer_rank(type($base), $vector))

  transfer_write:
    extends: Transfer
    summary: Writes a vector to a slice of a memref, or gives a tensor with it. Lanes out of bounds or off are skipped.
    description: The map and `in_bounds` are those of `vector.transfer_read`, but no dimension can be repeated.
    examples:
      - "vector.transfer_write %v, %grid[%i, %j], %on : vector<4xf32>, memref<?x?xf32>"
      - "%new = vector.transfer_write %v, %tensor[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>"
    operands: {valueToStore: AnyVectorOfAnyRank, base: AnyShaped, indices: Variadic<Index>, mask: Optional<Mask>}
    results: {result: Optional<AnyRankedTensor>}
    traits: ["Transfers<valueToStore, $self.operands[0]>", Destinations<base>, GivesTensorBase]
    methods: {written_values: "[$value for $value in [$base] if $value is MemRefType]"}
    rules:
      no dimension is broadcast:
        holds: picked_dimensions($permutation_map) >= 0
        message: cannot write along a result of 0 in ${$permutation_map}
    format: >-
      $valueToStore `,` $base `[` $indices `]` `` custom<LastOperand>($mask)
      custom<TransferTypes>(
      ref($valueToStore), ref($mask), attr-dict, $permutation_map, $in_bounds, type($valueToStore), type($base), "true")
    builders:
      minor:
        summary: Along the last dimensions of the base, with no promise to stay in bounds.
        parameters: {valueToStore: Value, base: Value, indices: Values, mask: Optional<Value>}
        sets:
          permutation_map: minor_identity(rank($base), transfer_rank(type($base), type($valueToStore)))
          in_bounds: repeat(false, transfer_rank(type($base), type($valueToStore)))
