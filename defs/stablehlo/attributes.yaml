# The attributes of StableHLO's ops and tensors.
odsgen: 1

enums:
  Precision: {summary: How exactly a product is computed., cases: [DEFAULT, HIGH, HIGHEST]}
  ResultAccuracyMode: {cases: [DEFAULT, HIGHEST, TOLERANCE]}
  FftType: {cases: [FFT, IFFT, RFFT, IRFFT]}
  ComparisonDirection: {cases: [EQ, NE, GE, GT, LE, LT]}
  ComparisonType: {cases: [NOTYPE, FLOAT, TOTALORDER, SIGNED, UNSIGNED]}
  Transpose: {cases: [TRANSPOSE_INVALID, NO_TRANSPOSE, TRANSPOSE, ADJOINT]}
  RngDistribution: {cases: {UNIFORM: 1, NORMAL: 2}}
  RngAlgorithm: {cases: [DEFAULT, THREE_FRY, PHILOX]}
  CustomCallApiVersion:
    summary: Custom call API version
    cases:
      - API_VERSION_UNSPECIFIED
      - API_VERSION_ORIGINAL
      - API_VERSION_STATUS_RETURNING
      - API_VERSION_STATUS_RETURNING_UNIFIED
      - API_VERSION_TYPED_FFI

constraints:
  Dimension: ConfinedAttr<I64Attr, [IntNonNegative]>
  Count: ConfinedAttr<I64Attr, [IntPositive]>
  PrecisionConfig: TypedArrayAttrBase<PrecisionAttr, "Precision Config attribute">
  Float8: F8E3M4 | F8E4M3 | F8E4M3B11FNUZ | F8E4M3FN | F8E4M3FNUZ | F8E5M2 | F8E5M2FNUZ

x-dimensions: &dimensions Optional<List<int>>

attributes:
  precision:
    summary: precision
    parameters: {value: Precision}
    format: $value
    examples: ["#stablehlo<precision HIGH>"]
  fft_type: {summary: kind of Fourier transform, parameters: {value: FftType}, format: $value}
  comparison_direction: {summary: comparison, parameters: {value: ComparisonDirection}, format: $value}
  comparison_type: {summary: order of a comparison, parameters: {value: ComparisonType}, format: $value}
  transpose: {summary: way to transpose, parameters: {value: Transpose}, format: $value}
  rng_distribution: {summary: distribution, parameters: {value: RngDistribution}, format: $value}
  rng_algorithm: {summary: generator of random bits, parameters: {value: RngAlgorithm}, format: $value}
  result_accuracy_mode: {summary: mode of accuracy, parameters: {value: ResultAccuracyMode}}

  bounds:
    class: TypeExtensionsAttr
    summary: bounds of dynamic sizes
    description: As a tensor's encoding, it gives the most that each dynamic size can be, or `?`.
    examples: ["#stablehlo.bounds<?, 16>"]
    parameters: {bounds: List<int>}
    traits: [VerifiableTensorEncoding]
    methods:
      encoding_fault: >-
        "a tensor of rank " + text(count($shape)) + " cannot have " + text(count($bounds)) + " bounds"
        if count($bounds) != count($shape)
        else "" if all(dynamic in [$size, $bound] for $size, $bound in zip($shape, $bounds))
        else "a static size cannot have a bound; write '?' in its place"
    format: "`<` custom<DynamicSizes>($bounds) `>`"
  type_extensions:
    class: LongBoundsAttr
    summary: longer spelling of bounds
    description: "`#stablehlo.type_extensions<bounds = [?, 16]>` is read as `#stablehlo.bounds<?, 16>`."
    hooks: [parse, print]

  result_accuracy:
    summary: accuracy of a function
    description: How far a result may be off, absolutely, relatively, and in units of the last place.
    examples: ["#stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>"]
    parameters:
      atol: DefaultValued<float, 0.0>
      rtol: DefaultValued<float, 0.0>
      ulps: DefaultValued<int, 0>
      mode: ResultAccuracyModeAttr
    rules:
      no tolerance is negative: not ($atol < 0 or $rtol < 0 or $ulps < 0)
      only the mode TOLERANCE has tolerances: $mode.value == TOLERANCE or $atol == 0 and $rtol == 0 and $ulps == 0
    format: >-
      `<` (`atol` `=` $atol^ `,` ` `)? `` (`rtol` `=` $rtol^ `,` ` `)? `` (`ulps` `=` $ulps^ `,` ` `)? ``
      `mode` `=` qualified($mode) `>`

  dot:
    class: DotDimensionNumbersAttr
    summary: dimensions of a dot product
    examples: ["#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>"]
    parameters:
      lhs_batching_dimensions: *dimensions
      rhs_batching_dimensions: *dimensions
      lhs_contracting_dimensions: *dimensions
      rhs_contracting_dimensions: *dimensions
    hooks: {parse: parse_dot, print: print_fields}
  dot_algorithm:
    summary: algorithm of a dot product
    description: The types that the operands are rounded to and summed in, and how many products stand for one.
    parameters:
      lhs_precision_type: Type
      rhs_precision_type: Type
      accumulation_type: Type
      lhs_component_count: int
      rhs_component_count: int
      num_primitive_operations: int
      allow_imprecise_accumulation: bool
    rules:
      the counts are positive (C22 to C24): "[$lhs_component_count, $rhs_component_count, $num_primitive_operations] > 0"
      some hardware is known to have the algorithm: >-
        [$lhs_component_count, $rhs_component_count] == 1 and ( [$lhs_precision_type, $rhs_precision_type] is Float8
        and $accumulation_type is F32 and $num_primitive_operations == 1 or $lhs_precision_type == $rhs_precision_type
        and not $allow_imprecise_accumulation and $num_primitive_operations in known_product_counts($lhs_precision_type,
        $accumulation_type))
    format: >-
      `<` `lhs_precision_type` `=` $lhs_precision_type `,` `rhs_precision_type` `=` $rhs_precision_type `,`
      `accumulation_type` `=` $accumulation_type `,` `lhs_component_count` `=` $lhs_component_count `,`
      `rhs_component_count` `=` $rhs_component_count `,` `num_primitive_operations` `=` $num_primitive_operations `,`
      `allow_imprecise_accumulation` `=` $allow_imprecise_accumulation `>`
  conv:
    class: ConvDimensionNumbersAttr
    summary: dimensions of a convolution
    description: >-
      Which dimension of the input, the kernel and the result is the batch (`b`), the feature (`f`), the kernel's input
      (`i`) and output (`o`) feature, and each spatial one.
    examples: ["#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>"]
    parameters:
      input_batch_dimension: int
      input_feature_dimension: int
      input_spatial_dimensions: List<int>
      kernel_input_feature_dimension: int
      kernel_output_feature_dimension: int
      kernel_spatial_dimensions: List<int>
      output_batch_dimension: int
      output_feature_dimension: int
      output_spatial_dimensions: List<int>
    hooks: [parse, print]
  gather:
    class: GatherDimensionNumbersAttr
    summary: dimensions of a gather
    examples:
      - "#stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>"
    parameters:
      offset_dims: *dimensions
      collapsed_slice_dims: *dimensions
      operand_batching_dims: *dimensions
      start_indices_batching_dims: *dimensions
      start_index_map: *dimensions
      index_vector_dim: DefaultValued<int, 0>
    hooks: {parse: parse_gather, print: print_fields}
  scatter:
    class: ScatterDimensionNumbersAttr
    summary: dimensions of a scatter
    examples:
      - "#stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>"
    parameters:
      update_window_dims: *dimensions
      inserted_window_dims: *dimensions
      input_batching_dims: *dimensions
      scatter_indices_batching_dims: *dimensions
      scatter_dims_to_operand_dims: *dimensions
      index_vector_dim: DefaultValued<int, 0>
    hooks: {parse: parse_scatter, print: print_fields}

  output_operand_alias:
    summary: part of a result that shares its memory with part of an operand
    examples:
      - "#stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = []>"
    parameters: {output_tuple_indices: List<int>, operand_index: int, operand_tuple_indices: List<int>}
    format: >-
      `<` `output_tuple_indices` `=` ` ` `[` $output_tuple_indices `]` `,` `operand_index` `=` $operand_index `,`
      `operand_tuple_indices` `=` ` ` `[` $operand_tuple_indices `]` `>`
  channel_handle:
    summary: channel
    description: Its `type` is 1 between devices, 2 from a device to the host, and 3 from the host to a device.
    examples: ["#stablehlo.channel_handle<handle = 7, type = 1>"]
    parameters: {handle: int, type: int}
    format: &struct "`<` struct(params) `>`"

  mesh_axis:
    summary: axis of a mesh of devices
    parameters: {name: str, size: int}
    format: *struct
  mesh:
    summary: mesh of devices
    examples: ['#stablehlo.mesh<axes=[<name = "data", size = 4>]>']
    parameters: {axes: List<MeshAxisAttr>, device_ids: Optional<AnyIntElementsAttr>}
    rules:
      it has an axis: count($axes) > 0
    format: "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`"
  sub_axis_info:
    summary: part of an axis
    parameters: {pre_size: int, size: int}
    format: "`(` $pre_size `)` `` $size"
  axis_ref:
    summary: name of an axis, or of part of one
    examples: ['#stablehlo.axis_ref<name = "data", sub_axis_info = (2)2>']
    parameters: {name: str, sub_axis_info: Optional<SubAxisInfoAttr>}
    format: *struct
  replica_group_mesh_axes:
    summary: groups of devices along axes of a mesh
    parameters: {mesh: Attribute, axes: ArrayAttr}
    rules:
      the mesh is a mesh or the name of one: $mesh is MeshAttr | FlatSymbolRefAttr
      the axes are in the mesh: >-
        $mesh is not MeshAttr or all(($axis as AxisRefAttr).name in ($mesh as MeshAttr).axes.name for $axis in $axes)
    format: *struct

functions:
  known_product_counts:
    summary: The numbers of primitive products that hardware is known to use for operands and sums of these types.
    parameters: {operands: Type, sums: Type}
    is: >-
      [1, 3, 6, 9] if [$operands, $sums] == [BF16, F32] else [1, 3] if [$operands, $sums] == [TF32, F32]
      else [1] if [$operands, $sums] == [F16, F32] or $operands == $sums and $sums is BF16 | F16 | F32 | F64 else []
