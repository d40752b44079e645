odsgen: 1
dialect: quant
summary: Types whose integers stand for real numbers, and the casts to and from them.
include: [quant/types.yaml]

constraints:
  ScalarOrTensorOf:
    parameters: [element]
    summary: scalar or tensor of $element
    is: $element | TensorOf<[$element]>
  IntegerOrQuantized: {summary: signless integer or quantized type, is: AnySignlessInteger | QuantizedType}

functions:
  uniform_elements:
    summary: Those element types of some types that are uniformly quantized.
    parameters: [types]
    is: "[$type as UniformQuantizedType for $type in element_type($types) if $type is UniformQuantizedType]"
  blocked_elements:
    summary: Those of them that have a scale for each block.
    parameters: [types]
    is: "[$type for $type in uniform_elements($types) if count($type.scales_shape) > 0]"
  block_size:
    summary: How much of a dimension one block covers, if not all of it.
    parameters: {type: UniformQuantizedType, dimension: int}
    is: "[$size for $at, $size in zip($type.block_dimensions, $type.block_sizes) if $at == $dimension][-1]"
  block_counts:
    summary: How many blocks there are along each dimension of a shape.
    parameters: {type: UniformQuantizedType, sizes: List<int>}
    is: >-
      [1 if $at not in $type.block_dimensions else dynamic if $size == dynamic else $size / block_size($type, $at)
      for $at, $size in zip(range(count($sizes)), $sizes)]

traits:
  QuantizedCast:
    summary: A cast that keeps the shape, which the scales of the quantized side must fit.
    traits: [Pure]
    rules:
      input and result are both scalars or both tensors with matching shape: >-
        type($input) is not TensorType and type($result) is not TensorType or shape($input) == shape($result)
      scales for an axis or for blocks need a tensor:
        each: $uniform in uniform_elements(type([$input, $result]))
        holds: type($input) is TensorType or not present($uniform.axis) and count($uniform.scales_shape) == 0
        message: scalar types may not use per-axis or sub-channel quantization
      the axis exists:
        each: $uniform in uniform_elements(type([$input, $result]))
        holds: not present($uniform.axis) or not present(rank($input)) or $uniform.axis < rank($input)
        message: quantized dimension must be less than tensor rank
      each position along the axis has a scale:
        each: $uniform in uniform_elements(type([$input, $result]))
        holds: >-
          not present($uniform.axis) or not present(rank($input))
          or shape($input)[$uniform.axis] in [dynamic, count($uniform.scales)]
        message: quantized dimension size does not match number of scales
      blocks need a rank:
        each: $uniform in blocked_elements(type([$input, $result]))
        holds: present(rank($input))
        message: tensor containing the sub-channel quantized type must be ranked
      blocks tile their dimensions:
        each: $uniform in blocked_elements(type([$input, $result]))
        holds: >-
          all(shape($input)[$dimension] == dynamic or shape($input)[$dimension] % $size == 0
          for $dimension, $size in zip($uniform.block_dimensions, $uniform.block_sizes))
        message: each quantized dimension must be in ${type($input)}, and a multiple of its block size
      a tensor with blocks is not empty:
        each: $uniform in blocked_elements(type([$input, $result]))
        holds: 0 not in shape($input)
        message: tensor dimension size of zero is not allowed with sub-channel quantization
      each block has a scale:
        each: $uniform in blocked_elements(type([$input, $result]))
        holds: >-
          count($uniform.scales_shape) == rank($input)
          and all(sizes_agree($given, $wanted)
          for $given, $wanted in zip($uniform.scales_shape, block_counts($uniform, shape($input))))
        message: >-
          has scales of the shape ${sizes_text($uniform.scales_shape)},
          but its blocks are ${sizes_text(block_counts($uniform, shape($input)))}

bases:
  Cast:
    traits: [QuantizedCast]
    format: $input attr-dict `:` type($input) `to` type($result)

ops:
  qcast:
    extends: Cast
    class: QuantizeCastOp
    summary: Rounds floats to the nearest numbers that a quantized type has.
    examples: ["%quantized = quant.qcast %x : f32 to !quant.uniform<i8:f32, 5.000000e-01:3>"]
    operands: {input: ScalarOrTensorOf<AnyFloat>}
    results: {result: ScalarOrTensorOf<QuantizedType>}
    rules:
      the result stands for the input's floats:
        holds: expressed_type(element_type($result)) == element_type($input)
        message: &expressed expressed type in quantized type expected to match float type

  dcast:
    extends: Cast
    class: DequantizeCastOp
    summary: The floats that quantized numbers stand for.
    examples:
      - "%real = quant.dcast %x : tensor<2x!quant.uniform<i8:f32:0, {2.000000e+00,5.000000e-01}>> to tensor<2xf32>"
    operands: {input: ScalarOrTensorOf<QuantizedType>}
    results: {result: ScalarOrTensorOf<AnyFloat>}
    rules:
      the input stands for the result's floats:
        holds: expressed_type(element_type($input)) == element_type($result)
        message: *expressed
    builders:
      of:
        summary: With the result's type inferred.
        parameters: {input: Value}
        sets: {result: "with_element_type(type($input), expressed_type(element_type($input)))"}

  scast:
    extends: Cast
    class: StorageCastOp
    summary: Takes quantized numbers for the integers that store them, or the other way round. No bit changes.
    examples: ["%stored = quant.scast %x : !quant.uniform<u8:f32, 2.000000e+00> to i8"]
    operands: {input: ScalarOrTensorOf<IntegerOrQuantized>}
    results: {result: ScalarOrTensorOf<IntegerOrQuantized>}
    rules:
      input must be integer and result must be quantized, or vice versa: >-
        (element_type($input) is QuantizedType) != (element_type($result) is QuantizedType)
      the integers are those that store the numbers:
        holds: >-
          storage_type(element_type($input)) == element_type($result)
          or storage_type(element_type($result)) == element_type($input)
        message: storage type in quantized type expected to match integer type
