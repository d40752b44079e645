# Ops that stand for something that is defined elsewhere.
odsgen: 1

constraints:
  Passed: MaybeUnranked | Buffer | TokenType | FutureType | NestedTupleOf<[MaybeUnranked, Buffer, TokenType]>
  Layout: {summary: A 1D tensor of index type (layout), is: IndexElementsAttr, rules: [rank($self) == 1]}
  Layouts: TypedArrayAttrBase<Layout, "Array of layout (1D tensor of index type) attributes">
  Aliases:
    is: TypedArrayAttrBase<OutputOperandAliasAttr, "Aliasing attribute for outputs and operands of CustomCall">
    from: {List<OutputOperandAliasAttr>: ArrayAttr($value)}

functions:
  part_at:
    summary: The type in nested tuples that a path of positions leads to.
    parameters: {type: Type, path: List<int>}
    returns: Optional<Type>
    module: &module odsgen.hooks.stablehlo.functions
  is_dotted_name:
    summary: Whether text is like the name of an op, with a dot after its dialect.
    parameters: {name: str}
    returns: bool
    module: *module
  no_entries:
    summary: The empty dictionary.
    returns: DictionaryAttr
    module: *module
  are_layouts:
    summary: Whether each type has a layout, which orders the dimensions of a tensor and is empty for anything else.
    parameters: {layouts: ArrayAttr, types: Types}
    is: >-
      all($type is not TupleType
      and ($type is UnrankedTensorType or sorted(integers($layout)) == range(rank($type) if $type is ShapedType else 0))
      for $layout, $type in zip($layouts, $types))

ops:
  custom_call:
    summary: Calls something that the compiler or the runtime knows by name.
    description: >-
      The targets `CreateBuffer`, `Pin` and `Unpin` make a buffer, make one of a tensor, and make a tensor of one.
      Any other target gives only the buffers that it is given.
    examples:
      - |
        %lu, %pivots = stablehlo.custom_call @lapack_sgetrf_ffi(%a) {
          api_version = 4 : i32, backend_config = {},
          operand_layouts = [dense<[0, 1]> : tensor<2xindex>],
          result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>],
          output_operand_aliases = [#stablehlo.output_operand_alias<
            output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []
          >]
        } : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xi32>)
    operands: {inputs: Variadic<Passed>}
    attributes:
      call_target_name: SymbolNameAttr
      has_side_effect: DefaultValuedOptionalAttr<BoolAttr, false>
      backend_config: OptionalAttr<StrAttr | DictionaryAttr>
      api_version: DefaultValuedOptionalAttr<CustomCallApiVersion, API_VERSION_ORIGINAL>
      called_computations: DefaultValuedOptionalAttr<FlatSymbolRefArrayAttr, []>
      operand_layouts: OptionalAttr<Layouts>
      result_layouts: OptionalAttr<Layouts>
      output_operand_aliases: DefaultValuedOptionalAttr<Aliases, []>
    results: {results: Variadic<Passed>}
    let:
      output: type($results)[0] if count($results) == 1 else TupleType(type($results))
      aliases: "[$alias as OutputOperandAliasAttr for $alias in $output_operand_aliases]"
      shared: >-
        [$alias.output_tuple_indices
        for $alias in $aliases if part_at($output, $alias.output_tuple_indices) is MemRefType]
      buffers: "[$type for $type in flattened_types(TupleType(type($results))) if $type is MemRefType]"
      ends: type($inputs) + type($results)
    traits: [MemoryEffectOpInterface]
    methods: {has_other_reads: &effect $has_side_effect.unsigned == 1, has_other_effects: *effect}
    rules:
      both the operands and the results have layouts, or neither: present($operand_layouts) == present($result_layouts)
      each operand has a layout that orders its dimensions, and is no tuple: >-
        not present($operand_layouts) or are_layouts($operand_layouts, type($inputs))
      each result, or each part of the only one, has such a layout: >-
        not present($result_layouts)
        or are_layouts($result_layouts, ($output as TupleType).types if $output is TupleType else type($results))
      each alias names parts of an operand and of the results that have one type: >-
        all($alias.operand_index >= 0 and part_at(type($inputs)[$alias.operand_index], $alias.operand_tuple_indices)
        == part_at($output, $alias.output_tuple_indices) for $alias in $aliases)
      backend_config is a dictionary for the typed API, and a string for the others: >-
        not present($backend_config) or ($backend_config is DictionaryAttr) == ($api_version == API_VERSION_TYPED_FFI)
      CreateBuffer gives one buffer and takes nothing: >-
        $call_target_name != "CreateBuffer" or count($inputs) == 0 and $output is MemRefType
      Pin gives a buffer like its one tensor: >-
        $call_target_name != "Pin" or count($inputs) == 1 and $ends[0] is TensorType and $output is MemRefType
        and types_agree($ends[0], $output)
      Unpin gives a tensor like its one buffer: >-
        $call_target_name != "Unpin" or count($inputs) == 1 and $ends[0] is MemRefType and $output is TensorType
        and types_agree($ends[0], $output)
      each buffer that another target gives is the alias of an operand: >-
        $call_target_name in ["CreateBuffer", "Pin", "Unpin"]
        or count([$at for $at in range(count($shared)) if $shared[$at] not in $shared[:$at]]) == count($buffers)
    format: $call_target_name `(` $inputs `)` custom<Signature>()

  composite:
    summary: A named op that means what a function does, for compilers that have something better for it.
    examples:
      - |
        func.func @double(%x: tensor<f32>) -> tensor<f32> {
          %y = stablehlo.add %x, %x : tensor<f32>
          return %y : tensor<f32>
        }
        func.func @main(%x: tensor<f32>) -> tensor<f32> {
          %y = stablehlo.composite "my.double" %x {decomposition = @double, version = 2 : i32}
            : (tensor<f32>) -> tensor<f32>
          return %y : tensor<f32>
        }
    operands: {inputs: Variadic<TensorOrToken | Tuple>}
    attributes:
      name: StrAttr
      composite_attributes: DefaultValuedOptionalAttr<DictionaryAttr, no_entries()>
      decomposition: FlatSymbolRefAttr
      version: DefaultValuedOptionalAttr<I32Attr, 0>
    results: {results: Variadic<TensorOrToken | Tuple>}
    regions: {composite_regions: Variadic<AnyRegion>}
    rules:
      the name has a dot after its namespace, as in "my.op" (C1): {holds: is_dotted_name($name), stage: symbols}
      the decomposition is a function (C2): lookup($decomposition).name == "func.func"
      the operands are what the decomposition takes (C3): type($inputs) == signature(lookup($decomposition)).inputs
      the results are what the decomposition returns (C4): type($results) == signature(lookup($decomposition)).results
    format: $name $inputs (` ` `(` $composite_regions^ `)`)? custom<Signature>()
