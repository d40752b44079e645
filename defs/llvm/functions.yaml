# Functions, and what they share with globals.
odsgen: 1

directives:
  Signature:
    summary: As `FunctionSignature`, with at most one result, and perhaps `...` after the arguments.
    parameters: {type: attribute, argument_attributes: attribute, result_attributes: attribute, arguments: arguments}
    starts: ["("]
    module: &module odsgen.hooks.llvm.symbols
  VScaleRange:
    summary: "`vscale_range(1, 16)`, or nothing."
    parameters: {range: attribute}
    optional: true
    starts: [vscale_range]
    module: *module
  OtherAttributes:
    summary: "`attributes {...}` or nothing, which may not repeat what the op's syntax has said."
    parameters: {attributes: attr-dict}
    optional: true
    starts: [attributes]
    module: *module
  OptionalBody:
    summary: A region, which a declaration leaves out or leaves empty.
    parameters: {arguments: ref arguments, body: region}
    optional: true
    starts: ["{"]
    module: *module
  Visibility:
    summary: "`hidden`, `protected` or nothing."
    parameters: [kind]
    format: custom<KeywordChoice>($kind, `hidden`, `protected`)
  UnnamedAddress:
    summary: "`local_unnamed_addr`, `unnamed_addr` or nothing."
    parameters: [kind]
    format: custom<KeywordChoice>($kind, `local_unnamed_addr`, `unnamed_addr`)

functions:
  type_of_function:
    summary: The type of an `llvm.func` or an `llvm.mlir.ifunc`.
    parameters: {function: Operation}
    is: >-
      (attribute($function, "i_func_type" if $function is IFuncOp else "function_type") as TypeAttr).value
      as LLVMFunctionType
  is_definition:
    summary: Whether the op is an `llvm.func` with a body.
    parameters: {function: Operation}
    is: $function is LLVMFuncOp and count($function.regions[0].blocks) > 0
  enclosing_function:
    parameters: [op]
    is: ancestor_with($op, "HasFrame")

traits:
  HasFrame: {summary: The op is the function that `llvm.return` leaves.}
  InComdat:
    summary: The symbol may be in a group of which the linker keeps one copy.
    rules:
      its comdat is a selector: not present($comdat) or lookup($comdat) is ComdatSelectorOp

constraints:
  Choice: ConfinedAttr<I64Attr, [IntMinValue<0>, IntMaxValue<2>]>

bases:
  Linked:
    attributes:
      sym_name: SymbolNameAttr
      linkage: DefaultValuedAttr<LinkageAttr, external>
      visibility_: DefaultValuedAttr<Choice, 0>
      unnamed_addr: DefaultValuedOptionalAttr<Choice, 0>
      dso_local: UnitAttr
    traits: [IsolatedFromAbove, Symbol]
  Placed:
    extends: Linked
    attributes: {alignment: OptionalAttr<I64Attr>, section: OptionalAttr<StrAttr>}
  Called:
    attributes:
      CConv: DefaultValuedAttr<CConvAttr, ccc>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
      no_inline: UnitAttr

ops:
  func:
    extends: [Placed, Called]
    class: LLVMFuncOp
    summary: A function, or without a body, the declaration of one.
    examples:
      - "llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32"
      - "llvm.func internal fastcc @same(%x: i32) -> (i32 {llvm.signext}) {\n  llvm.return %x : i32\n}"
      - 'llvm.func @wide() vscale_range(1, 16) attributes {target_features = #llvm.target_features<["+sve"]>}'
    attributes:
      function_type: TypeAttrOf<LLVMFunctionType>
      sym_visibility: &text OptionalAttr<StrAttr>
      comdat: OptionalAttr<SymbolRefAttr>
      personality: OptionalAttr<FlatSymbolRefAttr>
      garbageCollector: *text
      passthrough: OptionalAttr<ArrayAttr>
      function_entry_count: OptionalAttr<I64Attr>
      memory_effects: OptionalAttr<MemoryEffectsAttr>
      convergent: UnitAttr
      always_inline: UnitAttr
      inline_hint: UnitAttr
      no_unwind: UnitAttr
      will_return: UnitAttr
      optimize_none: UnitAttr
      frame_pointer: OptionalAttr<FramePointerKindAttr>
      uwtable_kind: OptionalAttr<UWTableKindAttr>
      instrument_function_entry: *text
      instrument_function_exit: *text
      target_cpu: *text
      tune_cpu: *text
      target_features: OptionalAttr<TargetFeaturesAttr>
      vscale_range: OptionalAttr<VScaleRangeAttr>
      prefer_vector_width: *text
      reciprocal_estimates: *text
      no_infs_fp_math: OptionalAttr<BoolAttr>
      no_nans_fp_math: OptionalAttr<BoolAttr>
      no_signed_zeros_fp_math: OptionalAttr<BoolAttr>
      denormal_fp_math: *text
      denormal_fp_math_f32: *text
      fp_contract: *text
      arm_streaming: UnitAttr
      arm_locally_streaming: UnitAttr
      arm_streaming_compatible: UnitAttr
      arm_new_za: UnitAttr
      arm_in_za: UnitAttr
      arm_out_za: UnitAttr
      arm_inout_za: UnitAttr
      arm_preserves_za: UnitAttr
      vec_type_hint: OptionalAttr<VecTypeHintAttr>
      work_group_size_hint: OptionalAttr<DenseI32ArrayAttr>
      reqd_work_group_size: OptionalAttr<DenseI32ArrayAttr>
      intel_reqd_sub_group_size: OptionalAttr<I32Attr>
    regions: {body: AnyRegion}
    # Inlining is left to LLVM: it would have to copy byval arguments, move allocas and rename alias scopes.
    traits: [AffineScope, AutomaticAllocationScope, FunctionOpInterface, HasFrame, InComdat, InlinableIf<false>]
    methods:
      function_body: $body
      argument_types: $function_type.value.inputs
      result_types: returned_types($function_type.value)
    rules:
      each argument has a dictionary of attributes: count($arg_attrs) == count($function_type.value.inputs)
      each result has a dictionary of attributes: count($res_attrs) == count(returned_types($function_type.value))
      the attributes of arguments are those of dialects:
        holds: >-
          not present($arg_attrs) or not present(signature_attributes_fault($arg_attrs, $function_type.value.inputs))
        message: ${signature_attributes_fault($arg_attrs, $function_type.value.inputs)}
      the attributes of results are those of dialects:
        holds: >-
          not present($res_attrs)
          or not present(result_attributes_fault($res_attrs, returned_types($function_type.value)))
        message: ${result_attributes_fault($res_attrs, returned_types($function_type.value))}
      its linkage is not common: $linkage.value != Linkage.common
      a declaration has external or extern_weak linkage:
        count($body.blocks) > 0 or $linkage.value in [Linkage.external, Linkage.extern_weak]
      the body's arguments are the function's:
        count($body.blocks) == 0 or type(arguments($body)) == $function_type.value.inputs
      it is not both always and never inlined: count($body.blocks) == 0 or not ($no_inline and $always_inline)
      optimize_none comes with no_inline: count($body.blocks) == 0 or $no_inline or not $optimize_none
      its arguments have LLVM types:
        holds: count($body.blocks) == 0 or all(is_compatible($type) for $type in $function_type.value.inputs)
        stage: regions
      its signature has LLVM types: {holds: is_compatible($function_type.value), stage: printing}
      the bounds of its vscale_range have 32 bits:
        holds: not present($vscale_range) or [$vscale_range.minRange, $vscale_range.maxRange] is I32Attr
        stage: printing
    hooks: {verify: verify_func}
    format: >-
      custom<Linkage>($linkage, "false") custom<Visibility>($visibility_) custom<UnnamedAddress>($unnamed_addr)
      custom<CallingConvention>($CConv)
      $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs, arguments($body))
      custom<VScaleRange>($vscale_range) (`comdat` `(` $comdat^ `)`)?
      custom<OtherAttributes>(attr-dict) custom<OptionalBody>(ref(arguments($body)), $body)
