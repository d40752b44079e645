# ODS's constraints on types.
odsgen: 1

constraints:
  # Any type, and combinations.
  AnyType: Type
  # ODS's arguments that name a C++ class are taken, and mean nothing here.
  AnyTypeOf: {parameters: [allowed], optional: &described {summary: '""', cpp_type: '""'}, is: $allowed}
  AllOfType: {parameters: [all], optional: *described, is: AllOf<$all>}
  TypeAlias: {parameters: [aliased], is: $aliased}
  ConfinedType: {parameters: [type, conditions], optional: *described, summary: $summary, is: $type, rules: [$conditions]}
  OpaqueTypeOf:
    parameters: [dialect, name, summary]
    summary: $summary
    rules: ['$self == OpaqueType($dialect, $name)']

  # Integers.
  AnyInteger: IntegerType
  AnySignlessInteger: {summary: signless integer, is: IntegerType, rules: [$self.is_signless]}
  AnySignedInteger: {summary: signed integer, is: IntegerType, rules: [$self.is_signed]}
  AnyUnsignedInteger: {summary: unsigned integer, is: IntegerType, rules: [$self.is_unsigned]}
  Index: IndexType
  AnySignlessIntegerOrIndex: AnySignlessInteger | Index
  AnyI: {parameters: [width], summary: $width-bit integer, is: IntegerType, rules: [$self.width == $width]}
  I:
    parameters: [width]
    summary: $width-bit signless integer
    rules: ['$self == IntegerType($width, "signless")']
  SI:
    parameters: [width]
    summary: $width-bit signed integer
    rules: ['$self == IntegerType($width, "signed")']
  UI:
    parameters: [width]
    summary: $width-bit unsigned integer
    rules: ['$self == IntegerType($width, "unsigned")']
  AnyIntOfWidths:
    parameters: [widths]
    summary: ${widths|/}-bit integer
    is: AnyInteger
    rules: [$self.width in $widths]
  SignlessIntOfWidths:
    parameters: [widths]
    summary: ${widths|/}-bit signless integer
    is: AnySignlessInteger
    rules: [$self.width in $widths]
  SignedIntOfWidths:
    parameters: [widths]
    summary: ${widths|/}-bit signed integer
    is: AnySignedInteger
    rules: [$self.width in $widths]
  UnsignedIntOfWidths:
    parameters: [widths]
    summary: ${widths|/}-bit unsigned integer
    is: AnyUnsignedInteger
    rules: [$self.width in $widths]
  AnyI1: AnyI<1>
  AnyI8: AnyI<8>
  AnyI16: AnyI<16>
  AnyI32: AnyI<32>
  AnyI64: AnyI<64>
  I1: I<1>
  I8: I<8>
  I16: I<16>
  I32: I<32>
  I64: I<64>
  I128: I<128>
  SI1: SI<1>
  SI8: SI<8>
  SI16: SI<16>
  SI32: SI<32>
  SI64: SI<64>
  UI1: UI<1>
  UI8: UI<8>
  UI16: UI<16>
  UI32: UI<32>
  UI64: UI<64>

  # Floats and complex numbers.
  AnyFloat: FloatType
  F: {parameters: [width], summary: $width-bit float, rules: ['$self == FloatType("f" + text($width))']}
  FloatOfWidths:
    parameters: [widths]
    summary: ${widths|/}-bit float
    is: FloatType
    rules: ['$self.name in ["f" + text($width) for $width in $widths]']
  NamedFloat: {parameters: [name], summary: $name type, rules: [$self == FloatType($name)]}
  F16: F<16>
  F32: F<32>
  F64: F<64>
  F80: F<80>
  F128: F<128>
  BF16: {summary: bfloat16 type, is: NamedFloat<"bf16">}
  TF32: NamedFloat<"tf32">
  F4E2M1FN: NamedFloat<"f4E2M1FN">
  F6E2M3FN: NamedFloat<"f6E2M3FN">
  F6E3M2FN: NamedFloat<"f6E3M2FN">
  F8E3M4: NamedFloat<"f8E3M4">
  F8E4M3: NamedFloat<"f8E4M3">
  F8E4M3B11FNUZ: NamedFloat<"f8E4M3B11FNUZ">
  F8E4M3FN: NamedFloat<"f8E4M3FN">
  F8E4M3FNUZ: NamedFloat<"f8E4M3FNUZ">
  F8E5M2: NamedFloat<"f8E5M2">
  F8E5M2FNUZ: NamedFloat<"f8E5M2FNUZ">
  F8E8M0FNU: NamedFloat<"f8E8M0FNU">
  AnyComplex: ComplexType
  Complex:
    parameters: [element]
    summary: complex type with $element elements
    is: ComplexType
    rules: [$self.element_type is $element]
    buildable: ComplexType($element)

  # Shaped types.
  ShapedOf:
    parameters: [allowed, container, noun]
    optional: {conditions: "[]"}
    summary: $noun of $allowed values
    is: $container
    rules: [$conditions, $self.element_type is $allowed]
  ShapedContainerType:
    parameters: [allowed, condition, noun]
    optional: {cpp_type: '""'}
    is: ShapedOf<$allowed, ShapedType, $noun, $condition>
  ShapedTypeWithNthDimOfSize:
    parameters: [position, sizes]
    summary: " with dim $position having a size of {$sizes}"
    is: IsNthDimSizeIsOneOfPred<$position, $sizes>
  AnyShaped: ShapedOf<AnyType, ShapedType, "shaped">
  TensorOrMemRef: {parameters: [allowed], is: 'ShapedContainerType<$allowed, IsTensorOrMemRefTypePred, "Tensor or MemRef">'}

  TensorOf:
    parameters: [allowed]
    optional: {conditions: "[]", noun: '"tensor"'}
    is: ShapedOf<$allowed, TensorType, $noun, $conditions>
  RankedTensorOf:
    parameters: [allowed]
    optional: {conditions: "[]", noun: '"ranked tensor"'}
    is: ShapedOf<$allowed, RankedTensorType, $noun, $conditions>
  UnrankedTensorOf:
    parameters: [allowed]
    optional: {conditions: "[]", noun: '"unranked tensor"'}
    is: ShapedOf<$allowed, UnrankedTensorType, $noun, $conditions>
  Non0RankedTensorOf:
    parameters: [allowed]
    summary: non-0-ranked.tensor of $allowed values
    is: RankedTensorOf<$allowed>
    rules: [rank($self) > 0]
  TensorRankOf:
    parameters: [allowed, ranks]
    summary: ${ranks|D/}D tensor of $allowed values
    is: RankedTensorOf<$allowed>
    rules: [rank($self) in $ranks]
  StaticShapeTensorOf:
    parameters: [allowed]
    summary: statically shaped tensor of $allowed values
    is: RankedTensorOf<$allowed>
    rules: [$self.has_static_shape]
  0DTensorOf: {parameters: [allowed], is: 'TensorRankOf<$allowed, [0]>'}
  1DTensorOf: {parameters: [allowed], is: 'TensorRankOf<$allowed, [1]>'}
  2DTensorOf: {parameters: [allowed], is: 'TensorRankOf<$allowed, [2]>'}
  3DTensorOf: {parameters: [allowed], is: 'TensorRankOf<$allowed, [3]>'}
  4DTensorOf: {parameters: [allowed], is: 'TensorRankOf<$allowed, [4]>'}
  AnyTensor: TensorOf<[AnyType]>
  AnyRankedTensor: RankedTensorOf<[AnyType]>
  AnyUnrankedTensor: UnrankedTensorOf<[AnyType]>
  AnyNon0RankedTensor: Non0RankedTensorOf<[AnyType]>
  AnyStaticShapeTensor: StaticShapeTensorOf<[AnyType]>
  AnyNon0RankedOrUnrankedTensor:
    summary: non-0-ranked or unranked tensor
    is: TensorType
    rules: [not $self.has_rank or rank($self) > 0]
  I1Tensor: TensorOf<[I1]>
  I8Tensor: TensorOf<[I8]>
  I16Tensor: TensorOf<[I16]>
  I32Tensor: TensorOf<[I32]>
  I64Tensor: TensorOf<[I64]>
  IndexTensor: TensorOf<[Index]>
  BF16Tensor: TensorOf<[BF16]>
  F16Tensor: TensorOf<[F16]>
  F32Tensor: TensorOf<[F32]>
  F64Tensor: TensorOf<[F64]>

  MemRefOf: {parameters: [allowed], is: 'ShapedOf<$allowed, MemRefType, "memref">'}
  UnrankedMemRefOf: {parameters: [allowed], is: 'ShapedOf<$allowed, UnrankedMemRefType, "unranked.memref">'}
  RankedOrUnrankedMemRefOf:
    parameters: [allowed]
    optional: {conditions: "[]", noun: '"ranked or unranked memref"'}
    is: ShapedOf<$allowed, BaseMemRefType, $noun, $conditions>
  Non0RankedMemRefOf:
    parameters: [allowed]
    summary: non-0-ranked.memref of $allowed values
    is: MemRefOf<$allowed>
    rules: [rank($self) > 0]
  MemRefRankOf:
    parameters: [allowed, ranks]
    summary: ${ranks|D/}D memref of $allowed values
    is: MemRefOf<$allowed>
    rules: [rank($self) in $ranks]
  StaticShapeMemRefOf:
    parameters: [allowed]
    summary: statically shaped memref of $allowed values
    is: MemRefOf<$allowed>
    rules: [$self.has_static_shape]
  StridedMemRefOf:
    parameters: [allowed]
    summary: strided memref of $allowed values
    is: MemRefOf<$allowed>
    rules: [present(strides($self))]
  StridedMemRefRankOf:
    parameters: [allowed, ranks]
    description: As in ODS, it asks for no strides.
    is: MemRefRankOf<$allowed, $ranks>
  AnyStridedMemRefOfRank:
    parameters: [rank]
    summary: strided memref of any type values of rank $rank
    is: AnyStridedMemRef
    rules: [rank($self) == $rank]
  AnyMemRef: MemRefOf<[AnyType]>
  AnyUnrankedMemRef: UnrankedMemRefOf<[AnyType]>
  AnyRankedOrUnrankedMemRef: RankedOrUnrankedMemRefOf<[AnyType]>
  AnyNon0RankedMemRef: Non0RankedMemRefOf<[AnyType]>
  AnyStaticShapeMemRef: StaticShapeMemRefOf<[AnyType]>
  AnyStridedMemRef: StridedMemRefOf<[AnyType]>
  AnyNon0RankedOrUnrankedMemRef: AnyUnrankedMemRef | AnyNon0RankedMemRef
  I1MemRef: MemRefOf<[I1]>
  I8MemRef: MemRefOf<[I8]>
  I16MemRef: MemRefOf<[I16]>
  I32MemRef: MemRefOf<[I32]>
  I64MemRef: MemRefOf<[I64]>
  BF16MemRef: MemRefOf<[BF16]>
  F16MemRef: MemRefOf<[F16]>
  F32MemRef: MemRefOf<[F32]>
  F64MemRef: MemRefOf<[F64]>

  VectorOfAnyRankOf: {parameters: [allowed], is: 'ShapedOf<$allowed, VectorType, "vector">'}
  VectorOfNonZeroRankOf:
    parameters: [allowed]
    summary: vector of $allowed values
    is: VectorOfAnyRankOf<$allowed>
    rules: [rank($self) > 0]
  FixedVectorOfAnyRank:
    parameters: [allowed]
    summary: fixed-length vector of $allowed values
    is: VectorOfAnyRankOf<$allowed>
    rules: [not any($self.scalable_dims)]
  FixedVectorOfNonZeroRankOf:
    parameters: [allowed]
    summary: fixed-length vector of $allowed values
    is: FixedVectorOfAnyRank<$allowed>
    rules: [rank($self) > 0]
  ScalableVectorOfAnyRank:
    parameters: [allowed]
    summary: scalable vector of $allowed values
    is: VectorOfAnyRankOf<$allowed>
    rules: [any($self.scalable_dims)]
  VectorOfRankAndType:
    parameters: [ranks, allowed]
    summary: vector of $allowed values of ranks ${ranks|/}
    is: VectorOfNonZeroRankOf<$allowed>
    rules: [rank($self) in $ranks]
  VectorOfLengthAndType:
    parameters: [lengths, allowed]
    summary: vector of $allowed values of length ${lengths|/}
    is: VectorOfNonZeroRankOf<$allowed>
    rules: [element_count($self) in $lengths]
  FixedVectorOfRankAndType:
    parameters: [ranks, allowed]
    summary: fixed-length vector of $allowed values of ranks ${ranks|/}
    is: FixedVectorOfNonZeroRankOf<$allowed>
    rules: [rank($self) in $ranks]
  FixedVectorOfLengthAndType:
    parameters: [lengths, allowed]
    summary: fixed-length vector of $allowed values of length ${lengths|/}
    is: FixedVectorOfAnyRank<$allowed>
    rules: [element_count($self) in $lengths]
  ScalableVectorOfRankAndType:
    parameters: [ranks, allowed]
    summary: scalable vector of $allowed values of ranks ${ranks|/}
    is: ScalableVectorOfAnyRank<$allowed>
    rules: [rank($self) in $ranks]
  ScalableVectorOfLengthAndType:
    parameters: [lengths, allowed]
    summary: scalable vector of $allowed values of length ${lengths|/}
    is: ScalableVectorOfAnyRank<$allowed>
    rules: [element_count($self) in $lengths]
  VectorOfRank:
    parameters: [ranks]
    summary: " of ranks ${ranks|/}"
    is: AnyVectorOfNonZeroRank
    rules: [rank($self) in $ranks]
  VectorOfLength:
    parameters: [lengths]
    summary: " of length ${lengths|/}"
    is: AnyVectorOfNonZeroRank
    rules: [element_count($self) in $lengths]
  VectorOfMinLength: {parameters: [n], summary: " of at least length $n", is: IsVectorOfMinLengthPred<$n>}
  VectorOfMaxLength: {parameters: [n], summary: " of at most length $n", is: IsVectorOfMaxLengthPred<$n>}
  FixedVectorOfRank: {parameters: [ranks], summary: " of ranks ${ranks|/}", is: IsFixedVectorOfRankPred<$ranks>}
  FixedVectorOfLength: {parameters: [lengths], summary: " of length ${lengths|/}", is: IsFixedVectorOfLengthPred<$lengths>}
  ScalableVectorOfRank: {parameters: [ranks], summary: " of ranks ${ranks|/}", is: IsScalableVectorOfRankPred<$ranks>}
  ScalableVectorOfLength:
    parameters: [lengths]
    summary: " of length ${lengths|/}"
    is: IsScalableVectorOfLengthPred<$lengths>
  VectorOfMinMaxLengthAndType:
    parameters: [min, max, allowed]
    summary: vector of $allowed values of at least length $min of at most length $max
    is: VectorOfNonZeroRankOf<$allowed>
    rules: [$min <= element_count($self) <= $max]
  FixedVectorOfShapeAndType:
    parameters: [shape, element]
    optional: {noun: '"vector<${shape|x}x$element>"'}
    summary: $noun of $element values
    is: FixedVectorOfAnyRank<[$element]> & IsVectorOfShape<$shape>
    buildable: VectorType($shape, $element)
  ScalableVectorOfRankAndLengthAndType:
    parameters: [ranks, lengths, allowed]
    summary: " of ranks ${ranks|/}scalable vector of $allowed values of length ${lengths|/}"
    is: ScalableVectorOfLengthAndType<$lengths, $allowed> & ScalableVectorOfRank<$ranks>
  VectorWithTrailingDimScalableOf:
    parameters: [allowed]
    is: ShapedOf<$allowed, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">
  VectorWithTrailingDimScalableOfSizeAndType:
    parameters: [sizes, allowed]
    summary: trailing scalable vector of $allowed values with dim -1 having a size of {$sizes}
    is: VectorWithTrailingDimScalableOf<$allowed> & ShapedTypeWithNthDimOfSize<-1, $sizes>
  AnyVectorOfAnyRank: VectorOfAnyRankOf<[AnyType]>
  AnyVectorOfNonZeroRank: VectorOfNonZeroRankOf<[AnyType]>
  AnyFixedVectorOfAnyRank: FixedVectorOfAnyRank<[AnyType]>
  AnyFixedVectorOfNonZeroRank: FixedVectorOfNonZeroRankOf<[AnyType]>
  AnyScalableVectorOfAnyRank: ScalableVectorOfAnyRank<[AnyType]>

  AnyTuple: TupleType
  TupleOf:
    parameters: [allowed]
    summary: tuple with any combination of $allowed values
    is: TupleType
    rules: [$self.types is $allowed]
  NestedTupleOf:
    parameters: [allowed]
    summary: nested tuple with any combination of $allowed values
    is: TupleType
    rules: [flattened_types($self) is $allowed]

  # A scalar, or a vector or tensor of it.
  ValueSemanticsContainerOf:
    parameters: [allowed]
    summary: container with value semantics of $allowed values
    is: VectorOfAnyRankOf<$allowed> | TensorOf<$allowed>
  TypeOrValueSemanticsContainer:
    parameters: [allowed, summary]
    summary: $summary
    is: $allowed | VectorType | TensorType
    rules: [element_type($self) is $allowed or $self is $allowed]
  BoolLike: TypeOrValueSemanticsContainer<I1, "bool-like">
  FloatLike: TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">
  SignlessIntegerLike: TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">
  SignlessIntegerOrIndexLike: TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">
  SignlessIntegerOrFloatLike: {summary: signless-integer-like or floating-point-like, is: SignlessIntegerLike | FloatLike}
  SignlessIntegerOrIndexOrFloatLike:
    summary: signless-integer-or-index-like or floating-point-like
    is: SignlessIntegerOrIndexLike | FloatLike
