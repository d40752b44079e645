# ODS's stock constraints and traits, under their ODS names and with the summaries that errors quote.
odsgen: 1
dialect: prelude
summary: The constraints, traits and interfaces that every dialect can use.

include:
  - prelude/natives.yaml
  - prelude/functions.yaml
  - prelude/predicates.yaml
  - prelude/interfaces.yaml
  - prelude/directives.yaml
  - prelude/control_flow.yaml
  - prelude/views.yaml
  - prelude/imported.yaml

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
  TensorOrMemRef: {parameters: [allowed], is: 'ShapedOf<$allowed, IsTensorOrMemRefTypePred, "Tensor or MemRef">'}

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

  # Any attribute, and combinations.
  AnyAttr: Attribute
  TypedAttrInterface: TypedAttr
  LocationAttr: Location
  AnyAttrOf: {parameters: [allowed], optional: {summary: '""', cpp_type: '""', from_storage: '""'}, is: $allowed}
  AllAttrOf: {parameters: [all], is: AllOf<$all>}
  ConfinedAttr: {parameters: [attribute, checks], summary: "$attribute ${checks| }", is: $attribute & AllOf<$checks>}
  ConstantAttr:
    parameters: [attribute, value]
    summary: constant attribute $value
    is: $attribute
    rules: ['$self == attribute_of($attribute, $value)']
  ConstantStrAttr: {parameters: [attribute, value], summary: constant attribute "$value", is: 'ConstantAttr<$attribute, $value>'}
  ConstF32Attr: {parameters: [number], is: 'ConstantAttr<F32Attr, $number>'}
  ConstBoolAttrFalse: ConstantAttr<BoolAttr, false>
  ConstBoolAttrTrue: ConstantAttr<BoolAttr, true>
  ConstUnitAttr: {summary: constant attribute true, is: UnitAttr}

  # Numbers.
  APIntAttr: IntegerAttr
  IntegerAttrOf:
    parameters: [type]
    summary: $type attribute
    is: IntegerAttr
    rules: [$self.type == $type]
    from: {int: "IntegerAttr($type, $value)"}
  AnyIntegerAttrOf: {parameters: [type], summary: $type attribute, is: IntegerAttr, rules: [$self.type is $type]}
  FloatAttrOf:
    parameters: [type]
    summary: $type attribute
    is: FloatAttr
    rules: [$self.type == $type]
    from: {float: "FloatAttr($type, $value)"}
  AnyIntegerAttrBase: {parameters: [type, summary], summary: $summary, is: AnyIntegerAttrOf<$type>}
  SignlessIntegerAttrBase: &integer {parameters: [type, summary], summary: $summary, is: IntegerAttrOf<$type>}
  SignedIntegerAttrBase: *integer
  UnsignedIntegerAttrBase: *integer
  TypedSignlessIntegerAttrBase: &typed {parameters: [type, cpp_type, summary], summary: $summary, is: IntegerAttrOf<$type>}
  TypedSignedIntegerAttrBase: *typed
  TypedUnsignedIntegerAttrBase: *typed
  FloatAttrBase: {parameters: [type, summary], summary: $summary, is: FloatAttrOf<$type>}
  IndexAttr: IntegerAttrOf<Index>
  I1Attr: IntegerAttrOf<I1>
  I8Attr: IntegerAttrOf<I8>
  I16Attr: IntegerAttrOf<I16>
  I32Attr: IntegerAttrOf<I32>
  I64Attr: IntegerAttrOf<I64>
  SI1Attr: IntegerAttrOf<SI1>
  SI8Attr: IntegerAttrOf<SI8>
  SI16Attr: IntegerAttrOf<SI16>
  SI32Attr: IntegerAttrOf<SI32>
  SI64Attr: IntegerAttrOf<SI64>
  UI1Attr: IntegerAttrOf<UI1>
  UI8Attr: IntegerAttrOf<UI8>
  UI16Attr: IntegerAttrOf<UI16>
  UI32Attr: IntegerAttrOf<UI32>
  UI64Attr: IntegerAttrOf<UI64>
  AnyI1Attr: AnyIntegerAttrOf<AnyI1>
  AnyI8Attr: AnyIntegerAttrOf<AnyI8>
  AnyI16Attr: AnyIntegerAttrOf<AnyI16>
  AnyI32Attr: AnyIntegerAttrOf<AnyI32>
  AnyI64Attr: AnyIntegerAttrOf<AnyI64>
  F32Attr: FloatAttrOf<F32>
  F64Attr: FloatAttrOf<F64>

  # Strings, symbols and types.
  StrAttr: {is: StringAttr, syntax: untyped}
  StringBasedAttr: {parameters: [condition, summary], summary: $summary, is: StrAttr, rules: [$condition]}
  TypedStrAttr:
    parameters: [type]
    summary: string attribute of $type
    is: StringAttr
    rules: [$self.type is $type]
    buildable: $type
  SymbolNameAttr: {is: StringAttr, syntax: symbol}
  FlatSymbolRefAttr: {summary: flat symbol reference attribute, is: SymbolRefAttr, rules: [count($self.nested) == 0]}
  TypeAttrOf: {parameters: [type], summary: type attribute of $type, is: TypeAttr, rules: [$self.value is $type]}

  # Arrays.
  ArrayAttrBase: {parameters: [condition, summary], summary: $summary, is: ArrayAttr, rules: [$condition]}
  DictionaryAttrBase: {parameters: [condition, summary], summary: $summary, is: DictionaryAttr, rules: [$condition]}
  TypedArrayAttrBase:
    parameters: [element, summary]
    summary: $summary
    is: ArrayAttr
    rules: [$self.elements is $element]
  BoolArrayAttr:
    is: TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">
    from: {List<bool>: "ArrayAttr([BoolAttr($item) for $item in $value])"}
  I32ArrayAttr:
    is: TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">
    from: {List<int>: "ArrayAttr([I32Attr($item) for $item in $value])"}
  I64ArrayAttr:
    is: TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">
    from: {List<int>: "ArrayAttr([I64Attr($item) for $item in $value])"}
  I64SmallVectorArrayAttr: I64ArrayAttr
  F32ArrayAttr:
    is: TypedArrayAttrBase<F32Attr, "32-bit float array attribute">
    from: {List<float>: "ArrayAttr([F32Attr($item) for $item in $value])"}
  F64ArrayAttr:
    is: TypedArrayAttrBase<F64Attr, "64-bit float array attribute">
    from: {List<float>: "ArrayAttr([F64Attr($item) for $item in $value])"}
  StrArrayAttr:
    is: TypedArrayAttrBase<StrAttr, "string array attribute">
    from: {List<str>: "ArrayAttr([StrAttr($item) for $item in $value])"}
  TypeArrayAttr:
    is: TypedArrayAttrBase<TypeAttr, "type array attribute">
    from: {List<Type>: "ArrayAttr([TypeAttr($item) for $item in $value])"}
  SymbolRefArrayAttr:
    is: TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">
    from: {List<str>: "ArrayAttr([SymbolRefAttr($item) for $item in $value])"}
  FlatSymbolRefArrayAttr:
    is: TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">
    from: {List<str>: "ArrayAttr([FlatSymbolRefAttr($item) for $item in $value])"}
  IndexListArrayAttr:
    is: TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">
    from: {List<List<int>>: "ArrayAttr([I64ArrayAttr($item) for $item in $value])"}
  AffineMapArrayAttr: TypedArrayAttrBase<AffineMapAttr, "AffineMap array attribute">
  DictArrayAttr: TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">
  LocationArrayAttr: TypedArrayAttrBase<LocationAttr, "location array attribute">
  DenseArrayOf:
    parameters: [type, name, item]
    summary: $name dense array attribute
    is: DenseArrayAttr
    rules: [$self.element_type == $type]
    from: {List<$item>: "DenseArrayAttr($type, $value)"}
  DenseBoolArrayAttr: DenseArrayOf<I1, "i1", int>
  DenseI8ArrayAttr: DenseArrayOf<I8, "i8", int>
  DenseI16ArrayAttr: DenseArrayOf<I16, "i16", int>
  DenseI32ArrayAttr: DenseArrayOf<I32, "i32", int>
  DenseI64ArrayAttr: DenseArrayOf<I64, "i64", int>
  DenseF32ArrayAttr: DenseArrayOf<F32, "f32", float>
  DenseF64ArrayAttr: DenseArrayOf<F64, "f64", float>

  # Constants of a shaped type.
  ElementsAttrOf:
    parameters: [element]
    summary: $element elements attribute
    is: DenseElementsAttr
    rules: [element_type($self.type) is $element]
  AnyIntElementsAttr: {summary: integer elements attribute, is: ElementsAttrOf<AnyInteger | Index>}
  AnyI32ElementsAttr: ElementsAttrOf<AnyI32>
  AnyI64ElementsAttr: ElementsAttrOf<AnyI64>
  I32ElementsAttr: ElementsAttrOf<I32>
  I64ElementsAttr: ElementsAttrOf<I64>
  IndexElementsAttr: ElementsAttrOf<Index>
  F64ElementsAttr: ElementsAttrOf<F64>
  StringElementsAttr:
    summary: string elements attribute
    is: DenseElementsAttr
    rules: [element_type($self.type) is not AnyInteger | Index | AnyFloat | AnyComplex]
  ElementsAttrBase: {parameters: [condition, summary], summary: $summary, is: ElementsAttr, rules: [$condition]}
  IntElementsAttrBase: {parameters: [condition, summary], summary: $summary, is: AnyIntElementsAttr, rules: [$condition]}
  IntElementsAttrOf: {parameters: [width], is: ElementsAttrOf<AnyI<$width>>}
  SignlessIntElementsAttr: {parameters: [width], is: ElementsAttrOf<I<$width>>}
  FloatElementsAttr: {parameters: [width], is: ElementsAttrOf<F<$width>>}
  RankedSignlessIntElementsAttr:
    parameters: [width, sizes]
    summary: $width-bit signless int elements attribute of shape [$sizes]
    is: SignlessIntElementsAttr<$width>
    rules: [shape($self.type) == $sizes]
  RankedFloatElementsAttr:
    parameters: [width, sizes]
    summary: $width-bit float elements attribute of shape [$sizes]
    is: FloatElementsAttr<$width>
    rules: [shape($self.type) == $sizes]
  RankedI32ElementsAttr: {parameters: [sizes], is: 'RankedSignlessIntElementsAttr<32, $sizes>'}
  RankedI64ElementsAttr: {parameters: [sizes], is: 'RankedSignlessIntElementsAttr<64, $sizes>'}
  RankedF32ElementsAttr: {parameters: [sizes], is: 'RankedFloatElementsAttr<32, $sizes>'}
  RankedF64ElementsAttr: {parameters: [sizes], is: 'RankedFloatElementsAttr<64, $sizes>'}

  # Checks for ConfinedAttr.
  IntMinValue:
    parameters: [n]
    summary: whose minimum value is $n
    is: IntegerAttr
    rules: [$self >= $n]
  IntMaxValue:
    parameters: [n]
    summary: whose maximum value is $n
    is: IntegerAttr
    rules: [$self <= $n]
  IntNEQValue:
    parameters: [n]
    summary: whose value is not $n
    is: IntegerAttr
    rules: [$self != $n]
  IntIsOneOf:
    parameters: [values]
    summary: "whose value is one of {$values}"
    is: IntegerAttr
    rules: [$self in $values]
  IntNonNegative:
    summary: whose value is non-negative
    is: IntegerAttr
    rules: [$self.signed >= 0]
  IntPositive:
    summary: whose value is positive
    is: IntegerAttr
    rules: [$self.signed > 0]
  IntPowerOf2:
    summary: whose value is a power of two > 0
    is: IntegerAttr
    rules: [$self.unsigned > 0 and $self.unsigned & ($self.unsigned - 1) == 0]
  IntPositivePowerOf2: IntPositive & IntPowerOf2
  IntValidAlignment: {parameters: [attribute], is: 'ConfinedAttr<$attribute, [IntPositivePowerOf2]>'}
  ArrayMinCount:
    parameters: [n]
    summary: with at least $n elements
    is: ArrayAttr
    rules: [count($self) >= $n]
  ArrayMaxCount:
    parameters: [n]
    summary: with at most $n elements
    is: ArrayAttr
    rules: [count($self) <= $n]
  ArrayCount:
    parameters: [n]
    summary: with exactly $n elements
    is: ArrayAttr
    rules: [count($self) == $n]
  DenseArrayMinCt:
    parameters: [n]
    summary: with at least $n elements
    is: DenseArrayAttr
    rules: [count($self) >= $n]
  DenseArrayMaxCt:
    parameters: [n]
    summary: with at most $n elements
    is: DenseArrayAttr
    rules: [count($self) <= $n]
  DenseArrayCount:
    parameters: [n]
    summary: with exactly $n elements
    is: DenseArrayAttr
    rules: [count($self) == $n]
  DenseArrayStrictlyPositive:
    parameters: [array]
    summary: whose value is positive
    is: $array
    rules: [$self > 0]
  DenseArrayNonNegative:
    parameters: [array]
    summary: whose value is non-negative
    is: $array
    rules: [$self >= 0]
  DenseArraySorted:
    parameters: [array]
    summary: should be in non-decreasing order
    is: $array
    rules: [$self == sorted($self)]
  DenseArrayStrictlySorted:
    parameters: [array]
    summary: should be in increasing order
    is: $array
    rules: [$self == sorted($self) and distinct($self)]
  IntArrayNthElemEq:
    parameters: [index, value]
    summary: whose $index-th element must be $value
    is: ArrayAttr
    rules: ['$self[$index] == $value']
  IntArrayNthElemMinValue:
    parameters: [index, min]
    summary: whose $index-th element must be at least $min
    is: ArrayAttr
    rules: ['$self[$index] >= $min']
  IntArrayNthElemMaxValue:
    parameters: [index, max]
    summary: whose $index-th element must be at most $max
    is: ArrayAttr
    rules: ['$self[$index] <= $max']
  IntArrayNthElemInRange:
    parameters: [index, min, max]
    summary: whose $index-th element must be at least $min and at most $max
    is: ArrayAttr
    rules: ['$min <= $self[$index] <= $max']

  # Regions and successors.
  AnyRegion: Region
  AnySuccessor: Block
  SizedRegion:
    parameters: [count]
    summary: region with $count blocks
    is: Region
    rules: [count($self.blocks) == $count]
  MinSizedRegion:
    parameters: [count]
    summary: region with at least $count blocks
    is: Region
    rules: [count($self.blocks) >= $count]
  MaxSizedRegion:
    parameters: [count]
    summary: region with at most $count blocks
    is: Region
    rules: [count($self.blocks) <= $count]

traits:
  # Relations between types.
  PredOpTrait:
    summary: Any rule, with its message.
    parameters: [summary, condition]
    optional: {needed: "[]"}
    traits: [$needed]
    rules: {$summary: $condition}
  TypesMatchWith:
    summary: The type of `target` is `transform`, an expression over `$_self` or a function's name, of the type of `source`.
    parameters: [summary, source, target, transform]
    rules: {$summary: type($target) == $transform(type($source))}
  OptionalTypesMatchWith:
    parameters: [summary, source, target, transform]
    traits: ["TypesMatchWith<$summary, $source, $target, $transform>"]
  RangedTypesMatchWith:
    parameters: [summary, source, target, transform]
    traits: ["TypesMatchWith<$summary, $source, $target, $transform>"]
  AllTypesMatch:
    parameters: [names]
    rules:
      all of {$names} have same type: same(type($names))
  AllShapesMatch:
    parameters: [names]
    rules:
      all of {$names} have same shape: same(shape($names))
  AllRanksMatch:
    parameters: [names]
    rules:
      all of {$names} have same rank: same(rank($names))
  AllElementTypesMatch:
    parameters: [names]
    rules:
      all of {$names} have same element type: same(element_type($names))
  AllElementCountsMatch:
    parameters: [names]
    rules:
      all of {$names} have same element count: same(element_count($names))
  AllTypeIDsMatch:
    parameters: [names]
    rules:
      all of {$names} have same type IDs: have_one_class(type($names))
  AllMatch:
    summary: The expressions are all equal.
    parameters: [values, summary]
    rules: {$summary: AllMatchPred<$values>}
  AllMatchSameOperatorTrait:
    summary: "`operator`, an expression over `$_self` or a function's name, is the same for all."
    parameters: [names, operator, summary]
    rules:
      all of {$names} have same $summary: AllMatchSameOperatorPred<$names, $operator>
  AnyMatchOperatorTrait:
    summary: "`operator`, a condition on `$_self`, holds for one of them."
    parameters: [names, operator, summary]
    rules:
      any of {$names} has $summary: AnyMatchOperatorPred<$names, $operator>
  ShapedTypeMatchesElementCountAndTypes:
    parameters: [shaped, elements]
    rules:
      shaped type '$shaped' matches '$elements' element count and types:
        type($elements) == repeat(element_type($shaped), element_count($shaped))
  ScalarConditionOrMatchingShape:
    summary: The first of `names` is a scalar, or they all have one shape. Rank 0 is a shape like any other.
    parameters: [names]
    rules:
      condition is scalar or has matching shape: type($names[0]) is not ShapedType or same(shape($names))
  TypeIs:
    parameters: [name, type]
    rules:
      "'$name' is $type":
        holds: type($name) is $type
        message: &is_type failed to verify that '$name' is ${summary_of($type)}
        stage: invariants
  ElementTypeIs:
    parameters: [name, type]
    rules:
      "'$name' is $type": {holds: 'ElementTypeIsPred<$name, $type>', message: *is_type, stage: invariants}
  InputMatchesTypes:
    parameters: [names, allowed]
    rules:
      operands {$names} match expected types: is_combination($names, [$allowed])
  InputAddressIsCombinationOf:
    parameters: [names, combinations]
    optional: {summary: '"operands {$names} match one of the allowed type combinations"'}
    rules:
      $summary: is_combination($names, $combinations)
  FirstAttrDerivedResultType:
    summary: The constructor gives each result the type of the first attribute, or the type that this attribute holds.

  AtLeastOneOperand:
    rules:
      there is an operand:
        holds: count(operands) > 0
        message: expected 1 or more operands, but found 0
  AtLeastOneResult:
    rules:
      there is a result:
        holds: count(results) > 0
        message: expected 1 or more results
  SameOperandsAndResultType:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one type:
        holds: compatible(type(operands), type(results))
        message: requires the same type for all operands and results
      all operands and results have one encoding:
        holds: have_one_encoding(type(operands + results))
        message: requires the same encoding for all operands and results
      the results have the type of the first operand:
        holds: type(results) == type(operands[0])
        message: inferred type(s) ${type(operands[0])} are incompatible with return type(s) of operation ${type(results)}
        stage: regions
  SameOperandsAndResultShape:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one shape:
        holds: have_compatible_shapes(type(operands + results))
        message: requires the same shape for all operands and results
  SameOperandsAndResultElementType:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one element type:
        holds: same(element_type(operands), element_type(results))
        message: requires the same element type for all operands and results
  SameOperandsShape:
    traits: [AtLeastOneOperand]
    rules:
      all operands have one shape:
        holds: have_compatible_shapes(type(operands))
        message: requires the same shape for all operands
  SameOperandsElementType:
    traits: [AtLeastOneOperand]
    rules:
      all operands have one element type:
        holds: same(element_type(operands))
        message: requires the same element type for all operands
  SameOperandsAndResultRank:
    traits: [AtLeastOneOperand]
    rules:
      all ranked operands and results have one rank:
        holds: same([rank($type) for $type in type(operands + results) if present(rank($type))])
        message: requires the same rank for all operands and results
  SameTypeOperands:
    rules:
      all operands have one type:
        holds: same(type(operands))
        message: requires all operands to have the same type
  ResultsAreBoolLike:
    rules:
      the results are bool-like: {holds: type(results) is BoolLike, message: requires a bool result type}
  ResultsAreFloatLike:
    rules:
      the results are float-like: {holds: type(results) is FloatLike, message: requires a floating point type}
  ResultsBroadcastableShape:
    rules:
      the operands broadcast to the results:
        holds: broadcasts_to(type(operands), type(results))
        message: operands don't have broadcast-compatible shapes, or the result's shape is not theirs
  Elementwise:
    summary: On vectors and tensors, the op works element by element.
    rules:
      vectors and tensors among the operands and results agree:
        holds: is_elementwise(type(operands), type(results))
        message: ${elementwise_fault(type(operands), type(results))}
        # Dialects list this trait in a base, but in MLIR's it follows those of the op, whose messages are more exact.
        stage: regions
  ElementwiseMappable: {traits: [Elementwise, Scalarizable, Vectorizable, Tensorizable]}
  Scalarizable: {}
  Vectorizable: {}
  Tensorizable: {}

  # Algebra.
  Commutative: {summary: The order of the operands does not matter.}
  Idempotent: {summary: Applying the op twice is applying it once; with two equal operands it gives that operand.}
  Involution: {summary: Applying the op twice gives the operand back.}
  ConstantLike: {summary: The op has no operands and gives the value of its attribute.}

  # Structure.
  Terminator:
    summary: The op ends a block.
    rules:
      it is last in its block:
        holds: present($self.parent_block) and not present($self.next_op)
        message: must be the last operation in the parent block
  ReturnLike: {summary: The op hands its operands to the op around it.}
  NoTerminator: {summary: "The op's regions, if they have one block, need no terminator."}
  IsolatedFromAbove: {summary: The op's regions use no value from outside it.}
  AutomaticAllocationScope: {summary: Stack allocations in the op's regions end with them.}
  AffineScope: {}
  MemRefsNormalizable: {}
  HasOnlyGraphRegion: {summary: "In the op's regions, a value can be used before it is defined."}
  GraphRegionNoTerminator: {traits: [NoTerminator, SingleBlock, HasOnlyGraphRegion]}
  DefaultDialect:
    summary: In the op's regions, ops of this dialect are written without its name.
    parameters: [dialect]
  HasParent:
    parameters: [op]
    rules:
      its parent is $op:
        holds: parent.name == op_name($op)
        message: expects parent op '${op_name($op)}'
        stage: structure
  ParentOneOf:
    parameters: [ops]
    rules:
      its parent is one of $ops:
        holds: parent.name in op_name($ops)
        message: expects parent op ${"to be one of " if count(op_name($ops)) > 1 else ""}'${op_name($ops)}'
        stage: structure
  NoRegionArguments:
    rules:
      its regions have no arguments:
        each: $index, $region in zip(range(count(regions)), regions)
        holds: count(arguments($region)) == 0
        message: "region${' #' + text($index) if count(regions) > 1 else ''} should have no arguments"
  SingleBlock:
    rules:
      each region has at most one block:
        each: $index, $region in zip(range(count(regions)), regions)
        holds: count($region.blocks) <= 1
        message: "expects region #${$index} to have 0 or 1 blocks"
        stage: structure
      no block is empty:
        holds: has_trait($self, "NoTerminator") or all(present($block.last_op) for $block in flatten(regions.blocks))
        message: expects a non-empty block
        stage: structure
  SingleBlockImplicitTerminator:
    summary: Each region ends with this op, which the custom form leaves out when it says nothing.
    parameters: [op]
    traits: [SingleBlock]
    rules:
      each region ends with $op:
        each: $block in flatten(regions.blocks)
        holds: $block.last_op.name == op_name($op)
        message: expects regions to end with '${op_name($op)}', found '${$block.last_op}'
        stage: regions
  SingleBlockImplicitTerminatorImpl: {parameters: [op], traits: [SingleBlockImplicitTerminator<$op>]}
  AttrSizedOperandSegments: {summary: The attribute `operandSegmentSizes` says how many values each operand has.}
  AttrSizedResultSegments: {summary: The attribute `resultSegmentSizes` says how many values each result has.}
  SameVariadicOperandSize: {summary: All variadic operands are equally long.}
  SameVariadicResultSize: {summary: All variadic results are equally long.}
  InferTypeOpInterface: {summary: "Accepted for ODS's sake: types are always inferred where the rules allow."}

  # Symbols.
  SymbolTable: {summary: "The op's one block holds symbols, each of a different name."}
  OptionalSymbol:
    summary: With a `sym_name`, the op is a symbol.
    rules:
      its visibility is known:
        holds: >-
          not present(attribute($self, "sym_visibility")) or not present(attribute($self, "sym_name"))
          or attribute($self, "sym_visibility") in ["public", "private", "nested"]
        message: >-
          visibility expected to be one of ["public", "private", "nested"],
          but got ${attribute($self, "sym_visibility")}
      it stands in a symbol table:
        holds: >-
          not present(attribute($self, "sym_name")) or not present(parent)
          or has_trait(parent, "SymbolTable") or not parent.is_registered
        message: symbol's parent must have the SymbolTable trait
  Symbol:
    summary: The op has a `sym_name`, by which other ops refer to it.
    traits: [OptionalSymbol]
    rules:
      it has a name:
        holds: attribute($self, "sym_name") is StringAttr
        message: requires string attribute 'sym_name'

  # For types and attributes.
  MemRefElementTypeInterface: {summary: A memref can hold this type.}
  VectorElementTypeInterface: {summary: A vector can hold this type.}
  TypedAttrInterface: {summary: "The attribute's parameter `type` is its type, written after a colon."}
