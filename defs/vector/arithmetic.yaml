# Products, reductions and scans.
odsgen: 1

enums:
  CombiningKind:
    summary: How two elements become one.
    cases: [add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf, and, or, xor, minimumf, maximumf]
  IteratorType:
    summary: Whether the iterations of a loop give different elements, or combine into one.
    cases: [parallel, reduction]

attributes:
  kind:
    summary: Kind of combining function for contractions and reductions
    class: CombiningKindAttr
    examples: ["#vector.kind<maxsi>"]
    parameters: {value: CombiningKind}
  iterator_type:
    summary: Iterator type
    examples: ["#vector.iterator_type<reduction>"]
    parameters: {value: IteratorType}

constraints:
  FloatVector: VectorOfAnyRankOf<[AnyFloat]>
  IteratorTypeArrayAttr:
    is: TypedArrayAttrBase<IteratorTypeAttr, "Iterator type should be an enum.">
    from: {List<IteratorType>: "ArrayAttr([IteratorTypeAttr($item) for $item in $value])"}
  IndexingMapsAttr:
    is: AffineMapArrayAttr
    from: {List<AffineMapAttr>: ArrayAttr($value)}

directives:
  ContractionLoops:
    summary: The dictionary with the maps, the kind of combining, and the loops' kinds, which are written as strings.
    parameters: {attributes: attr-dict}
    starts: ["{", "#"]
    local: true
  ContractionAttributes:
    summary: "`{...}` for the attributes that `ContractionLoops` does not print, if there are any."
    parameters: {attributes: ref attr-dict}
    optional: true
    starts: ["{"]
    local: true
  AttributesWithKind:
    summary: "`{...}` or nothing. With an accumulator, it shows the `kind` even if that is the default."
    parameters: {accumulator: ref optional operand, attributes: attr-dict}
    optional: true
    starts: ["{"]
    local: true

functions:
  indexed_loops:
    summary: The loop that indexes each dimension of some operands of a contraction, one operand after the other.
    parameters: {maps: Attributes}
    is: flatten([picked_dimensions($map as AffineMapAttr) for $map in $maps])
  contracted_loops:
    summary: The reductions that index both factors of a contraction.
    parameters: {maps: Attributes, kinds: Attributes}
    is: >-
      [$loop for $loop in indexed_loops($maps[:1])
      if $loop in indexed_loops($maps[1:2]) and ($kinds[$loop] as IteratorTypeAttr).value == reduction]
  sizes_of_loop:
    summary: The `sizes` of the dimensions that a loop indexes, where `loops` has the loop of each.
    parameters: {loop: int, loops: List<int>, sizes: List<int>}
    is: "[$sizes[$at] for $at in positions_of($loop, $loops)]"
  contraction_mask_type:
    summary: A lane for each iteration of a contraction. As in MLIR, the second factor has the last word on a size.
    parameters: {op: Operation}
    is: >-
      vector_of([sizes_of_loop($loop, indexed_loops((attribute($op, "indexing_maps") as ArrayAttr).elements[:2]),
      signed_shape(type($op.operands[0]) as VectorType) + signed_shape(type($op.operands[1]) as VectorType))[-1]
      for $loop in range(((attribute($op, "indexing_maps") as ArrayAttr).elements[0] as AffineMapAttr).num_dims)], I1)

traits:
  Combines:
    summary: The op's `kind` can combine values of this type.
    parameters: [type]
    rules:
      the kind suits the elements:
        holds: >-
          $type is AnyFloat and $kind in [add, mul, minnumf, maxnumf, minimumf, maximumf]
          or $type is AnyInteger | Index and $kind not in [minnumf, maxnumf, minimumf, maximumf]
        message: cannot combine values of ${$type} by '${$kind.value}'

ops:
  fma:
    class: FMAOp
    summary: "`lhs * rhs + acc` in each lane, rounded once."
    examples: ["%sum = vector.fma %a, %b, %c : vector<4xf32>"]
    operands: {lhs: FloatVector, rhs: FloatVector, acc: FloatVector}
    results: {result: FloatVector}
    traits: [Pure, "AllTypesMatch<[lhs, rhs, acc, result]>", ElementwiseMappable]
    format: $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)

  reduction:
    summary: Combines the lanes of a vector of rank 0 or 1, and perhaps an accumulator, into a scalar.
    examples: ["%total = vector.reduction <add>, %v, %f32 fastmath<reassoc> : vector<[4]xf32> into f32"]
    operands: {vector: AnyVectorOfAnyRank, acc: Optional<AnyType>}
    attributes: {kind: CombiningKindAttr, fastmath: "DefaultValuedAttr<arith.FastMathAttr, none>"}
    results: {dest: AnyType}
    traits:
      - Pure
      - ElementsOfResult<vector, "source operand">
      - Combines<type($dest)>
      - MaskedLike<$self.operands[0]>
    rules:
      dest and acc have the same type: type($acc) == type($dest)
      the result is an element: {holds: type($dest) == element_type($vector), stage: building}
      the rank is at most 1:
        holds: rank($vector) <= 1
        message: expected a vector of rank 0 or 1, but got ${type($vector)}
    argument_order: [kind]
    format: >-
      $kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)

  multi_reduction:
    class: MultiDimReductionOp
    summary: Combines the elements along some dimensions with an accumulator. The other dimensions stay.
    examples: ["%sums = vector.multi_reduction <add>, %grid, %zeros [1] : vector<[2]x4xf32> to vector<[2]xf32>"]
    operands: {source: AnyVectorOfNonZeroRank, acc: AnyType}
    attributes: {kind: CombiningKindAttr, reduction_dims: DenseI64ArrayAttr}
    results: {dest: AnyType}
    traits:
      - Pure
      - AllTypesMatch<[dest, acc]>
      - ElementsOfResult<source, "source operand">
      - MaskedLike<$self.operands[0]>
    let:
      rest: vector_or_scalar(without_positions(signed_shape($source), $reduction_dims), element_type($source))
    rules:
      the result has the other dimensions:
        holds: type($dest) == $rest
        message: expected the result type ${$rest}, but got ${type($dest)}
    argument_order: [kind]
    format: $kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)

  scan:
    summary: The running combination along one dimension, and its last value.
    description: An `inclusive` scan counts each element in its own position. Any other starts from `initial_value`.
    examples:
      - |
        %running, %last = vector.scan <add>, %grid, %zeros {inclusive = true, reduction_dim = 1}
          : vector<2x4xf32>, vector<2xf32>
    operands: {source: AnyVectorOfNonZeroRank, initial_value: AnyVectorOfAnyRank}
    attributes: {kind: CombiningKindAttr, reduction_dim: I64Attr, inclusive: BoolAttr}
    results: {dest: AnyVectorOfNonZeroRank, accumulated_value: AnyVectorOfAnyRank}
    traits:
      - Pure
      - AllTypesMatch<[source, dest]>
      - AllTypesMatch<[initial_value, accumulated_value]>
      - Combines<element_type($dest)>
    rules:
      the dimension exists:
        holds: 0 <= $reduction_dim < rank($source)
        message: dimension ${$reduction_dim.value} is not in ${type($source)}
      the initial value has the other dimensions:
        holds: shape($initial_value) == without_positions(shape($source), [$reduction_dim.value])
        message: >-
          expected an initial value of shape [${without_positions(shape($source), [$reduction_dim.value])}],
          but got ${type($initial_value)}
    argument_order: [kind]
    format: $kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)

  outerproduct:
    class: OuterProductOp
    summary: The product of each lane of one vector with each lane of another or with a scalar, perhaps accumulated.
    examples:
      - "%table = vector.outerproduct %column, %row : vector<2xf32>, vector<[4]xf32>"
      - "%sum = vector.outerproduct %v, %f32, %acc {kind = #vector.kind<add>} : vector<4xf32>, f32"
    operands: {lhs: AnyVectorOfNonZeroRank, rhs: AnyType, acc: Optional<AnyVectorOfNonZeroRank>}
    attributes: {kind: "DefaultValuedAttr<CombiningKindAttr, add>"}
    results: {result: AnyVectorOfNonZeroRank}
    traits:
      - Pure
      - ElementsOfResult<lhs, "lhs operand">
      - ElementsOfResult<rhs, "rhs operand">
      - Combines<element_type($result)>
      - MaskedLike<$self.results[0]>
    rules:
      the vectors have rank 1:
        holds: rank($lhs) == 1 and ($rhs is not VectorType or rank($rhs) == 1)
        message: expected a vector of rank 1, and another or a scalar, but got ${type($lhs)} and ${type($rhs)}
      the result has a dimension for each vector:
        holds: shape($result) == shape($lhs) + ((type($rhs) as VectorType).shape if $rhs is VectorType else [])
        message: cannot give ${type($result)} from ${type($lhs)} and ${type($rhs)}
      the first vector is scalable only if the second is:
        holds: $rhs is not AnyFixedVectorOfAnyRank or $lhs is AnyFixedVectorOfAnyRank
        message: expected the second vector to be scalable, as the first is
      the accumulator has the result's type:
        holds: type($acc) == type($result)
        message: expected an accumulator of ${type($result)}, but got ${type($acc)}
      scalable dimensions stay so:
        holds: >-
          type($result) == vector_of(
          signed_shape($lhs)[:1] + (signed_shape(type($rhs) as VectorType)[:1] if $rhs is VectorType else []),
          element_type($lhs))
        stage: building
    format: >-
      $lhs `,` $rhs `` custom<LastOperand>($acc) custom<AttributesWithKind>(ref($acc), attr-dict)
      `:` custom<UncheckedType>(type($lhs)) `,` type($rhs)

  contract:
    class: ContractionOp
    summary: Multiplies elements of two vectors in a nest of loops, and combines the products with an accumulator.
    description: >-
      A map for each operand says which loop indexes each of its dimensions. The factors may be narrower than the
      accumulator, and are then widened first.
    examples:
      - |
        %product = vector.contract {
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]
        } %matrix, %v, %zeros : vector<2x4xf16>, vector<4xf16> into vector<2xf32>
    operands: {lhs: AnyVectorOfNonZeroRank, rhs: AnyVectorOfNonZeroRank, acc: AnyType}
    attributes:
      indexing_maps: IndexingMapsAttr
      iterator_types: IteratorTypeArrayAttr
      kind: DefaultValuedAttr<CombiningKindAttr, add>
    results: {result: AnyType}
    traits:
      - Pure
      - MaskableOpInterface
      - PredOpTrait<"lhs and rhs have same element type", element_type($lhs) == element_type($rhs)>
      - ElementsOfResult<acc, "third operand acc">
      - Combines<element_type($result) if $result is VectorType else type($result)>
    methods: {expected_mask_type: contraction_mask_type($self)}
    rules:
      integers are signless:
        holds: element_type($lhs) is not AnySignedInteger | AnyUnsignedInteger
        message: only takes signless integers, but got ${type($lhs)}
      each operand has a map:
        holds: count($indexing_maps) == 3
        message: needs 3 indexing maps, but has ${count($indexing_maps)}
      each map picks a different loop for each dimension of its operand:
        each: $map, $type in zip([$each as AffineMapAttr for $each in $indexing_maps], type(operands))
        holds: >-
          $map.is_projected_permutation and $map.num_dims == count($iterator_types)
          and $map.num_results == (rank($type) if $type is VectorType else 0)
        message: >-
          expected ${$map} to pick a different one of the ${count($iterator_types)} loops
          for each dimension of ${$type}
      something is contracted:
        holds: count(contracted_loops($indexing_maps, $iterator_types)) > 0
        message: expected a reduction that indexes both factors
      each loop indexes a factor:
        each: $loop in range(count($iterator_types))
        holds: $loop in indexed_loops($indexing_maps[:2])
        message: has no size for loop ${$loop}, which indexes neither factor
      the result is a vector unless every loop is contracted:
        holds: >-
          type([$acc, $result]) is not VectorType
          if count(contracted_loops($indexing_maps, $iterator_types)) == count($iterator_types)
          else $acc is VectorType and type($result) == type($acc)
        message: >-
          expected the accumulator and the result to be scalars if every loop is contracted, and otherwise vectors
          of one type, but got ${type($acc)} and ${type($result)}
      the dimensions that one loop indexes have one size:
        each: $loop in range(count($iterator_types))
        holds: >-
          same(sizes_of_loop($loop, indexed_loops($indexing_maps),
          shape($lhs) + shape($rhs) + (shape($acc)[0:] if present(rank($acc)) else [])))
        message: has dimensions of different sizes for loop ${$loop}
      the result has the accumulator's type: {holds: type($result) == type($acc), stage: building}
    format: >-
      custom<ContractionLoops>(attr-dict) $lhs `,` $rhs `,` $acc custom<ContractionAttributes>(ref(attr-dict))
      `:` custom<UncheckedType>(type($lhs)) `,` custom<SecondOfTypes>(type($rhs)) `into` type($result)
