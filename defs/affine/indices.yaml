# Ops that compute indices.
odsgen: 1

bases:
  Extreme:
    operands: {operands: Variadic<Index>}
    attributes: {map: AffineMapAttr}
    results: {result: Index}
    traits: [Pure, "OperandsOf<map, $operands>"]
    rules:
      there is something to choose from:
        holds: $map.num_results > 0
        message: affine map expect at least one result
    argument_order: [map]
    format: custom<AppliedMap>($map, $operands, "false") attr-dict

  WithBasis:
    attributes: {static_basis: DenseI64ArrayAttr}
    traits: [Pure]
    rules:
      each index but the outermost has a size:
        holds: count($multi_index) - count($static_basis) in [0, 1]
        message: has ${count($multi_index)} indices for a basis of ${count($static_basis)}, but needs as many or one more
      each dynamic size has a value:
        holds: dynamic_count($static_basis) == count($dynamic_basis)
        message: has ${count($dynamic_basis)} values for ${dynamic_count($static_basis)} dynamic sizes in its basis

folds: {module: odsgen.hooks.affine.folds, ops: [apply, min, max]}

ops:
  apply:
    summary: The value of a map with one result.
    examples: ["%position = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%row)[%column]"]
    operands: {mapOperands: Variadic<Index>}
    attributes: {map: AffineMapAttr}
    results: {result: Index}
    traits: [Pure, "OperandsOf<map, mapOperands>"]
    rules:
      the map has one result:
        holds: $map.num_results == 1
        message: mapping must produce one value
      no symbol is only a dimension:
        each: $value in $mapOperands[$map.num_dims:]
        holds: is_symbol($value, $self) or not is_dimension($value, $self)
        message: dimensional operand cannot be used as a symbol
    argument_order: [map]
    format: custom<AppliedMap>($map, $mapOperands, "true") attr-dict

  min:
    extends: Extreme
    summary: The least of a map's results.
    examples: ["%tile = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%start)[%size]"]

  max:
    extends: Extreme
    summary: The greatest of a map's results.
    examples: ["%clamped = affine.max affine_map<(d0) -> (0, d0 - 1)>(%index)"]

  delinearize_index:
    extends: WithBasis
    summary: Splits a position into an index for each size of a basis, as in row-major order.
    description: With one result more than sizes, the outermost index has no bound.
    examples: ["%row, %column = affine.delinearize_index %position into (%height, 16) : index, index"]
    operands: {linear_index: Index, dynamic_basis: Variadic<Index>}
    results: {multi_index: Variadic<Index>}
    rules:
      the sizes are positive:
        each: $size in $static_basis
        holds: $size > 0 or $size == dynamic
        message: no basis element may be statically non-positive
    builders:
      bounded:
        summary: With an index for each size.
        parameters: {linear_index: Value, static_basis: List<int>, dynamic_basis: Optional<Values>}
        sets: {multi_index: "repeat(Index, count($static_basis))"}
    format: >-
      $linear_index `into` custom<DelimitedIndexList>($dynamic_basis, $static_basis, `(`, `)`) attr-dict
      `:` type($multi_index)

  linearize_index:
    extends: WithBasis
    summary: Joins an index for each size of a basis into one position, as in row-major order.
    description: "`disjoint` promises that each index is at least 0 and below its size."
    examples: ["%position = affine.linearize_index disjoint [%row, %column] by (%height, 16) : index"]
    operands: {multi_index: Variadic<Index>, dynamic_basis: Variadic<Index>}
    attributes: {disjoint: "DefaultValuedAttr<UnitProp, BoolAttr(false)>"}
    results: {linear_index: Index}
    traits: [AttrSizedOperandSegments]
    builders:
      of_disjoint:
        summary: With the promise.
        parameters: {multi_index: Values, static_basis: List<int>, dynamic_basis: Optional<Values>}
        sets: {disjoint: UnitAttr()}
    format: >-
      (`disjoint` custom<UnitProp>($disjoint)^)? ` ` `[` $multi_index `]` `by`
      custom<DelimitedIndexList>($dynamic_basis, $static_basis, `(`, `)`) attr-dict `:` type($linear_index)
