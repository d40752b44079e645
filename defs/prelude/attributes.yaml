# ODS's constraints on attributes.
odsgen: 1

constraints:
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
