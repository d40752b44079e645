# ODS's named predicates. One on a type or attribute is a constraint here, and one on an op is a function.
odsgen: 1

constraints:
  IsShapedTypePred: ShapedType
  IsTensorTypePred: TensorType
  IsRankedTensorTypePred: RankedTensorType
  IsUnrankedTensorTypePred: UnrankedTensorType
  IsBaseMemRefTypePred: BaseMemRefType
  IsMemRefTypePred: MemRefType
  IsUnrankedMemRefTypePred: UnrankedMemRefType
  IsTensorOrMemRefTypePred: TensorType | MemRefType
  IsTupleTypePred: TupleType
  StrAttrPred: StringAttr
  HasValueSemanticsPred: VectorType | TensorType

  HasRankPred: {summary: ranked, is: ShapedType, rules: [$self.has_rank]}
  HasStaticShapePred: {summary: statically shaped, is: ShapedType, rules: [$self.has_static_shape]}
  HasStridesPred: {summary: strided memref, is: MemRefType, rules: [present(strides($self))]}
  HasAnyRankOfPred: {parameters: [ranks], is: HasRankPred, rules: [rank($self) in $ranks]}
  HasRankGreaterOrEqualPred: {parameters: [rank], is: HasRankPred, rules: [rank($self) >= $rank]}
  IsNthDimSizeIsOneOfPred: {parameters: [position, sizes], is: HasRankPred, rules: ['shape($self)[$position] in $sizes']}

  IsVectorOfAnyRankTypePred: VectorType
  IsVectorOfNonZeroRankTypePred: {summary: vector of rank 1 or more, is: VectorType, rules: [rank($self) > 0]}
  IsFixedVectorOfAnyRankTypePred: {summary: fixed-length vector, is: VectorType, rules: [not any($self.scalable_dims)]}
  IsFixedVectorOfNonZeroRankTypePred: IsFixedVectorOfAnyRankTypePred & IsVectorOfNonZeroRankTypePred
  IsVectorTypeWithAnyDimScalablePred: {summary: scalable vector, is: VectorType, rules: [any($self.scalable_dims)]}
  IsVectorTypeWithAllDimsScalablePred:
    summary: vector that is scalable in every dimension
    is: IsVectorOfNonZeroRankTypePred
    rules: [all($self.scalable_dims)]
  IsVectorTypeWithOnlyTrailingDimScalablePred:
    summary: trailing scalable vector
    is: IsVectorOfNonZeroRankTypePred
    rules: ['$self.scalable_dims[-1]', 'not any($self.scalable_dims[:-1])']
  IsVectorOfShape: {parameters: [shape], is: VectorType, rules: [$self.shape == $shape]}
  IsVectorOfRankPred: {parameters: [ranks], is: IsVectorOfNonZeroRankTypePred, rules: &ranks [rank($self) in $ranks]}
  IsFixedVectorOfRankPred: {parameters: [ranks], is: IsFixedVectorOfAnyRankTypePred, rules: *ranks}
  IsScalableVectorOfRankPred: {parameters: [ranks], is: IsVectorTypeWithAnyDimScalablePred, rules: *ranks}
  IsVectorOfLengthPred:
    parameters: [lengths]
    is: IsVectorOfNonZeroRankTypePred
    rules: &lengths [element_count($self) in $lengths]
  IsFixedVectorOfLengthPred: {parameters: [lengths], is: IsFixedVectorOfAnyRankTypePred, rules: *lengths}
  IsScalableVectorOfLengthPred: {parameters: [lengths], is: IsVectorTypeWithAnyDimScalablePred, rules: *lengths}
  IsVectorOfMinLengthPred: {parameters: [n], is: IsVectorOfNonZeroRankTypePred, rules: [element_count($self) >= $n]}
  IsVectorOfMaxLengthPred: {parameters: [n], is: IsVectorOfNonZeroRankTypePred, rules: [element_count($self) <= $n]}

functions:
  AnyPred: {parameters: [conditions], is: any($conditions)}
  AllMatchPred: {parameters: [values], is: same($values)}
  AnyMatchOperatorPred: {parameters: [names, operator], is: "any($operator($each) for $each in $names)"}
  AllMatchSameOperatorPred: {parameters: [names, operator], is: "same([$operator($each) for $each in $names])"}
  TypeIsPred: {parameters: [name, type], is: type($name) is $type}
  ElementTypeIsPred: {parameters: [name, type], is: type($name) is ShapedType and element_type($name) is $type}

  # These name operands and results by their numbers.
  TCopVTEtIs: {parameters: [operand, type], is: "ElementTypeIsPred<operands[$operand], $type>"}
  TCopVTEtIsSameAs:
    parameters: [first, second]
    is: type([operands[$first], operands[$second]]) is ShapedType and TCopVTEtAreSameAt<[$first, $second]>
  TCopVTEtAreSameAt: {parameters: [positions], is: "same([element_type(operands[$at]) for $at in $positions])"}
  TCOpResIsShapedTypePred: {parameters: [result, operand], is: "type([results[$result], operands[$operand]]) is ShapedType"}
  TCresIsSameAsOpBase: {parameters: [result, operand], is: "type(results[$result]) == type(operands[$operand])"}
  TCresVTEtIsSameAsOpBase:
    parameters: [result, operand]
    is: element_type(results[$result]) == element_type(operands[$operand])
  TCresVTEtIsSameAsOp:
    parameters: [result, operand]
    is: TCOpResIsShapedTypePred<$result, $operand> and TCresVTEtIsSameAsOpBase<$result, $operand>
  TCOpIsBroadcastableToRes:
    parameters: [operand, result]
    is: TCresVTEtIsSameAsOp<$result, $operand> and broadcasts_to(type([operands[$operand], results[$result]]), [])
