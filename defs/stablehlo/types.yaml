# StableHLO's own types, and the types that its ops take.
odsgen: 1

types:
  token:
    summary: token
    description: A value without content. It orders the ops that have effects.
    examples: ["!stablehlo.token"]
  future:
    summary: future
    description: Tensors that are still being computed.
    examples: ["!stablehlo.future<tensor<4xf32>>"]
    parameters: {types: Types}
    rules:
      it holds something: count($types) > 0
      it holds ranked tensors: $types is RankedTensorType

constraints:
  # Elements.
  Bool: {summary: bool, is: I1}
  SignedInt: SignlessIntOfWidths<[2, 4, 8, 16, 32, 64]>
  Int: {summary: 2/4/8/16/32/64-bit integer, is: "SignedInt | UnsignedIntOfWidths<[2, 4, 8, 16, 32, 64]>"}
  Float: {summary: 4/6/8/16/32/64-bit float, is: FloatType, rules: ['$self.name not in ["tf32", "f80", "f128"]']}
  WideFloat: {summary: 32/64-bit float, is: F32 | F64}
  ComplexFloat: Complex<WideFloat>
  UniformQuantized:
    is: quant.UniformQuantizedType
    rules:
      - $self.storage_type.width in [2, 4, 8, 16, 32]
      - $self.storage_type.is_signless or not $self.is_signed
      - $self.storage_min <= $self.zero_points <= $self.storage_max
      - count($self.scales_shape) == 0
  Quantized: {summary: per-tensor integer quantized, is: UniformQuantized, rules: [not present($self.axis)]}
  PerAxis: {summary: per-axis integer quantized, is: UniformQuantized, rules: [present($self.axis)]}

  # Tensors.
  ScalesFit:
    summary: tensor with a scale for each position along its quantized axis
    is: TensorType
    rules: [not is_per_axis($self) or scales_fit($self)]
  StaticOrOneBound:
    summary: tensor of static shape, but for one bounded size
    is: RankedTensorType
    rules: ["$self.has_static_shape or dynamic_count(shape($self)) == 1 and dynamic not in limits($self)"]
  Tensor: RankedTensorOf<[Float, Bool, Int, ComplexFloat, Quantized]>
  StaticTensor: StaticShapeTensorOf<[Float, Bool, Int, ComplexFloat, Quantized]>
  Scalar: 0DTensorOf<[Float, Bool, Int, ComplexFloat, Quantized]>
  AxisTensorWith:
    parameters: [conditions, noun]
    is: RankedTensorOf<[Float, Bool, Int, ComplexFloat, Quantized, PerAxis], $conditions, $noun>
  AxisTensor: AxisTensorWith<[ScalesFit], "ranked tensor">
  StaticAxisTensor: AxisTensorWith<[ScalesFit, HasStaticShapePred], "statically shaped tensor">
  BoundedAxisTensor: >-
    AxisTensorWith<[ScalesFit, StaticOrOneBound], "statically shaped or single bounded dimension tensor">
  MaybeUnranked: TensorOf<[Float, Bool, Int, ComplexFloat, Quantized, PerAxis], [ScalesFit]>
  BoolTensor: RankedTensorOf<[Bool]>
  IntTensor: RankedTensorOf<[Int]>
  BitTensor: RankedTensorOf<[Bool, Int]>
  FloatTensor: RankedTensorOf<[Float]>
  RealTensor: RankedTensorOf<[Float, Quantized]>
  FloatOrComplexTensor: RankedTensorOf<[Float, ComplexFloat]>
  InexactTensor: RankedTensorOf<[Float, ComplexFloat, Quantized]>
  SignedTensor: RankedTensorOf<[SignedInt, Float, ComplexFloat, Quantized]>
  NumberTensor: RankedTensorOf<[Int, Float, ComplexFloat, Quantized]>
  UnquantizedTensor: RankedTensorOf<[Float, Bool, Int, ComplexFloat]>
  QuantizedTensor: RankedTensorOf<[Quantized, PerAxis], [ScalesFit]>
  Sizes: 1DTensorOf<[Index, Int]>
  StaticSizes:
    summary: statically shaped 1-dimensional tensor of index or integer values
    is: Sizes & HasStaticShapePred

  # What else a value can be.
  Buffer: MemRefOf<[Float, Bool, Int, ComplexFloat, Quantized]>
  TensorOrToken: AxisTensor | TokenType
  Carried: AxisTensor | TokenType | Buffer
  Tuple: NestedTupleOf<[AxisTensor, Buffer, TokenType]>

functions:
  is_quantized:
    summary: Whether a type's elements are quantized.
    parameters: {type: Type}
    is: element_type($type) is quant.UniformQuantizedType
  quantization:
    summary: The quantized type of a type's elements.
    parameters: [type]
    is: element_type($type) as quant.UniformQuantizedType
  is_per_axis:
    summary: Whether a type's elements have a scale for each position along an axis.
    parameters: {type: Type}
    is: present(quantization($type).axis)
  scales_fit:
    summary: Whether a tensor has the axis that its elements are quantized along, and a position there for each scale.
    parameters: {type: Type}
    is: shape($type)[quantization($type).axis] in [dynamic, count(quantization($type).scales)]
  same_scales:
    summary: Whether two quantized types have the same scales and zero points.
    parameters: {a: Type, b: Type}
    is: >-
      quantization($a).scales == quantization($b).scales and quantization($a).zero_points
      == quantization($b).zero_points
  elements_agree:
    summary: Whether the elements of two types are equal, but for scales, zero points and which axis they follow.
    parameters: {a: Type, b: Type}
    is: >-
      element_type($a) == element_type($b)
      or is_quantized($a) and is_quantized($b) and is_per_axis($a) == is_per_axis($b)
      and quantization($a).storage_type == quantization($b).storage_type
      and quantization($a).storage_min == quantization($b).storage_min
      and quantization($a).storage_max == quantization($b).storage_max
      and quantization($a).expressed_type == quantization($b).expressed_type
  real_part:
    summary: The type of the parts of a complex type's elements. Other elements are their own.
    parameters: {type: Type}
    is: (element_type($type) as ComplexType).element_type if element_type($type) is ComplexType else element_type($type)
  stored_width:
    summary: How many bits an element takes.
    parameters: {type: Type}
    is: >-
      quantization($type).storage_type.width if is_quantized($type)
      else bit_width(real_part($type)) * (2 if element_type($type) is ComplexType else 1)
  is_promotable:
    summary: Whether the elements of `wide` can accumulate those of `narrow`. Any float can accumulate any other.
    parameters: {narrow: Type, wide: Type}
    is: >-
      element_type([$narrow, $wide]) is FloatType
      or stored_width($narrow) <= stored_width($wide) and (
      element_type([$narrow, $wide]) is IntegerType or element_type([$narrow, $wide]) is ComplexType
      or quantization($narrow).expressed_type == quantization($wide).expressed_type)
  scalar:
    summary: The tensor of rank 0 with the elements of a type.
    parameters: {type: Type}
    is: RankedTensorType([], element_type($type))
