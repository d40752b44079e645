# The quantized types, and what other dialects' rules can ask of them.
odsgen: 1

directives:
  Storage:
    summary: "`i8` or `u8`, and then `<min:max>` unless that is the whole range."
    parameters: {type: parameter, is_signed: parameter, min: parameter, max: parameter}
    module: &module odsgen.hooks.quant
  Scales:
    summary: "`, scale:zero_point`; or `:axis, {...}`; or `:{dimension:size, ...}, {{...}, ...}`."
    parameters:
      storage_type: ref parameter
      expressed_type: ref parameter
      scales: parameter
      zero_points: parameter
      axis: parameter
      block_dimensions: parameter
      block_sizes: parameter
      scales_shape: parameter
    module: *module

constraints:
  QuantizedType:
    summary: quantized type
    is: UniformQuantizedType | AnyQuantizedType | CalibratedQuantizedType

functions:
  storage_type:
    summary: The integers that store a quantized type's numbers. A calibrated type has none.
    parameters: {type: Type}
    is: ($type as AnyQuantizedType).storage_type if $type is AnyQuantizedType else ($type as UniformQuantizedType).storage_type
  expressed_type:
    summary: The floats that a quantized type's numbers stand for.
    parameters: {type: Type}
    is: >-
      ($type as AnyQuantizedType).expressed_type if $type is AnyQuantizedType
      else ($type as CalibratedQuantizedType).expressed_type if $type is CalibratedQuantizedType
      else ($type as UniformQuantizedType).expressed_type
  highest_stored:
    parameters: {width: int, is_signed: bool}
    is: pow(2, $width - 1 if $is_signed else $width) - 1
  is_scale:
    summary: Whether a number is above zero, and within the range of a float type.
    parameters: {scale: float, type: FloatType}
    returns: bool
    module: *module

x-storage-rules: &storage
  the storage type has 1 to 32 bits:
    holds: 1 <= $storage_type.width <= 32
    message: "illegal storage type size: ${$storage_type.width}"
  the stored range is part of the storage type's:
    holds: >-
      (-1 - highest_stored($storage_type.width, true) if $is_signed else 0) <= $storage_min < $storage_max
      <= highest_stored($storage_type.width, $is_signed)
    message: "illegal storage min and storage max: (${$storage_min}:${$storage_max})"

types:
  uniform:
    class: UniformQuantizedType
    summary: uniform quantized type
    description: >-
      The integer `n` stands for `(n - zero_point) * scale`. There is one scale and zero point; or one for each position
      along the `axis` of a tensor; or one for each block of a tensor, in row-major order of the `scales_shape`.
    examples:
      - "!quant.uniform<i8<-127:127>:f32, 2.500000e-01:3>"
      - "!quant.uniform<u8:f16:1, {2.000000e+00,5.000000e-01:128}>"
      - "!quant.uniform<i4:f32:{0:1, 1:2}, {{1.000000e+00, 2.000000e+00:1}, {3.000000e+00, 4.000000e+00}}>"
    parameters:
      storage_type: IntegerType
      is_signed: bool
      storage_min: int
      storage_max: int
      expressed_type: FloatType
      scales: List<float>
      zero_points: List<int>
      axis: Optional<int>
      block_dimensions: Optional<List<int>>
      block_sizes: Optional<List<int>>
      scales_shape: Optional<List<int>>
    rules:
      <<: *storage
      each scale has a zero point: count($scales) == count($zero_points) > 0
      the scales are in range:
        each: $scale in $scales
        holds: is_scale($scale, $expressed_type)
        message: scale ${$scale} is out of the positive range of ${$expressed_type}
      the axis is not negative:
        holds: $axis >= 0
        message: "illegal quantized dimension: ${$axis}"
      the scales fill their shape: >-
        count($scales_shape) == 0 if present($axis) else count($scales) == product($scales_shape) and $scales_shape > 0
      blocks have a shape of scales, and a size for each dimension: >-
        count($block_dimensions) == count($block_sizes) and (count($block_sizes) == 0 or count($scales_shape) > 0)
      the dimensions of blocks are not negative:
        each: $dimension in $block_dimensions
        holds: $dimension >= 0
        message: "illegal quantized dimension: ${$dimension}"
      blocks are not empty:
        each: $size in $block_sizes
        holds: $size > 0
        message: "illegal block size: ${$size}"
    format: >-
      `<` custom<Storage>($storage_type, $is_signed, $storage_min, $storage_max) `` `:` `` $expressed_type ``
      custom<Scales>(ref($storage_type), ref($expressed_type), $scales, $zero_points, $axis, $block_dimensions,
      $block_sizes, $scales_shape) `>`

  any:
    class: AnyQuantizedType
    summary: quantized type that does not say how its integers map to real numbers
    examples: ["!quant.any<i8<-8:7>:f32>", "!quant.any<u16>"]
    parameters:
      storage_type: IntegerType
      is_signed: bool
      storage_min: int
      storage_max: int
      expressed_type: Optional<FloatType>
    rules: *storage
    format: "`<` custom<Storage>($storage_type, $is_signed, $storage_min, $storage_max) (`` `:` `` $expressed_type^)? `>`"

  calibrated:
    class: CalibratedQuantizedType
    summary: quantized type of which only the range of the real numbers is known
    examples: ["!quant.calibrated<f32<-1.000000e+00:2.500000e+00>>"]
    parameters: {expressed_type: FloatType, min: float, max: float}
    rules:
      the range is not empty:
        holds: not $max <= $min
        message: "illegal min and max: (${$min}:${$max})"
    format: "`<` $expressed_type `<` $min `` `:` `` $max `>` `>`"
