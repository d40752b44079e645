# Calls of functions, of intrinsics by name and of assembly.
odsgen: 1

enums:
  AsmDialect: {summary: ATT (0) or Intel (1) asm dialect, cases: [att, intel], width: 64}

directives:
  Callee:
    summary: "`@function(%a, %b)` or `%pointer(%a, %b)`."
    parameters: {callee: attribute, operands: operands}
    local: true
    module: &module odsgen.hooks.llvm.symbols
  CallTypes:
    summary: A function type, after the type of the pointer if the call is indirect.
    parameters:
      callee: ref attribute
      types: types
      result: optional type
      argument_attributes: attribute
      result_attributes: attribute
    local: true
    module: *module
  IntrinsicTypes:
    summary: A function type, whose arguments and result may have attributes.
    parameters: {types: types, result: optional type, argument_attributes: attribute, result_attributes: attribute}
    local: true
    module: *module
  OpBundles:
    summary: '`["tag"(%a, %b : types), ...]`, or nothing without any.'
    parameters: {operands: operand groups, types: type groups, tags: attribute}
    optional: true
    starts: ["["]
    local: true

functions:
  takes:
    summary: Whether a function of this type can be called with arguments of those types.
    parameters: {function: LLVMFunctionType, types: Types}
    is: $function.inputs == ($types[:count($function.inputs)] if $function.variadic else $types)
  needs_location:
    summary: Whether a call has no location, though both functions have debug information and the callee can be inlined.
    parameters: {call: Operation, callee: Operation}
    returns: bool
    module: *module

traits:
  HasBundles:
    summary: The op has groups of further operands, each with a tag that says what they are for.
    rules:
      each bundle has a tag: count($op_bundle_sizes) == (count($op_bundle_tags) if present($op_bundle_tags) else 0)
  HasAttributesFor:
    summary: Attributes of these arguments and of the result are written beside their types.
    parameters: [arguments]
    rules:
      each argument has a dictionary of attributes: {holds: count($arg_attrs) == count($arguments), stage: printing}
      each result has a dictionary of attributes: {holds: count($res_attrs) == count(results), stage: printing}
      the result is not void: {holds: type(results) is not VoidType, stage: printing}
  CallsWith:
    summary: A call of `callee`, or else of the first operand, with these arguments.
    parameters: [arguments]
    traits: [AttrSizedOperandSegments, CallOpInterface, HasBundles, HasAttributesFor<$arguments>]
    methods: {callee_symbol: $callee, call_arguments: $arguments}
    rules:
      only a variadic callee's type is given: not present($var_callee_type) or $var_callee_type.value.variadic
      the arguments are those of that type:
        not present($var_callee_type) or takes($var_callee_type.value, type($arguments))
      the results are those of that type:
        not present($var_callee_type) or type(results) == returned_types($var_callee_type)

ops:
  call:
    extends: [Called, FastMath, Aliasing]
    summary: Calls a function by its name, or through a pointer that is the first operand.
    examples:
      - "%r = llvm.call %pointer(%x) : !llvm.ptr, (i32 {llvm.signext}) -> f32"
      - |
        llvm.func @again(%x: i32, ...) {
          llvm.call tail @again(%x, %x) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
          llvm.return
        }
    operands:
      callee_operands: Variadic<CompatibleType>
      op_bundle_operands: VariadicOfVariadic<CompatibleType, op_bundle_sizes>
    attributes:
      callee: OptionalAttr<FlatSymbolRefAttr>
      var_callee_type: OptionalAttr<TypeAttrOf<LLVMFunctionType>>
      TailCallKind: DefaultValuedAttr<TailCallKindAttr, none>
      op_bundle_sizes: DenseI32ArrayAttr
      op_bundle_tags: OptionalAttr<StrArrayAttr>
      memory_effects: OptionalAttr<MemoryEffectsAttr>
      convergent: UnitAttr
      no_unwind: UnitAttr
      will_return: UnitAttr
      always_inline: UnitAttr
      inline_hint: UnitAttr
    results: {result: Optional<CompatibleType>}
    traits: ['CallsWith<"$callee_operands[0 if present($callee) else 1:]">']
    rules:
      an indirect call starts with a pointer: present($callee) or type($callee_operands[0]) is PointerType
      the callee is an llvm.func or an ifunc:
        holds: not present($callee) or lookup($callee) is LLVMFuncOp or lookup($callee) is IFuncOp
        message: "'${$callee.root}' does not reference a valid LLVM function"
      a call that can be inlined has a location, if both functions have a subprogram:
        not present($callee) or not needs_location($self, lookup($callee))
      the call has the callee's type:
        holds: >-
          not present($callee) or takes(type_of_function(lookup($callee)), type($callee_operands))
          and type(results) == returned_types(type_of_function(lookup($callee)))
        message: does not match the type of its callee, ${type_of_function(lookup($callee))}
      a variadic callee's type is given:
        not present($callee) or present($var_callee_type) or not type_of_function(lookup($callee)).variadic
    argument_order:
      [callee_operands, op_bundle_operands, CConv, arg_attrs, res_attrs, no_inline, fastmathFlags, callee,
       var_callee_type, TailCallKind, op_bundle_tags]
    format: >-
      custom<CallingConvention>($CConv) custom<TailCall>($TailCallKind) custom<Callee>($callee, $callee_operands)
      (`vararg` `(` $var_callee_type^ `)`)?
      custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) attr-dict
      `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)

  call_intrinsic:
    summary: Calls an intrinsic by its name in LLVM, such as one that has no op.
    examples: ['%r = llvm.call_intrinsic "llvm.canonicalize"(%x) : (f32 {llvm.noundef}) -> f32']
    extends: FastMath
    operands:
      args: Variadic<CompatibleType>
      op_bundle_operands: VariadicOfVariadic<CompatibleType, op_bundle_sizes>
    attributes:
      intrin: StrAttr
      op_bundle_sizes: DenseI32ArrayAttr
      op_bundle_tags: OptionalAttr<StrArrayAttr>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    results: {result: Optional<CompatibleType>}
    traits: [AttrSizedOperandSegments, HasBundles, HasAttributesFor<args>]
    rules:
      the name starts with 'llvm.': starts_with($intrin, "llvm.")
    format: >-
      $intrin `(` $args `)` custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) attr-dict
      `:` custom<IntrinsicTypes>(type($args), type($result), $arg_attrs, $res_attrs)

  inline_asm:
    summary: Runs assembly text. `constraints` says where its operands and its result are.
    examples: ['%r = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,r" %x : (i32) -> i32']
    operands: {inputs: Variadic<CompatibleType>}
    attributes:
      asm_string: StrAttr
      constraints: StrAttr
      has_side_effects: UnitAttr
      is_align_stack: UnitAttr
      tail_call_kind: DefaultValuedAttr<TailCallKindAttr, none>
      asm_dialect: OptionalAttr<AsmDialect>
      operand_attrs: OptionalAttr<ArrayAttr>
    results: {res: Optional<CompatibleType>}
    traits: [MemoryEffectOpInterface]
    methods: {has_other_effects: $has_side_effects}
    rules:
      it is no musttail call: $tail_call_kind.value != TailCall.musttail
    format: >-
      (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
      (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)?
      attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)

  va_arg:
    summary: The next of a function's variadic arguments.
    examples: ["%r = llvm.va_arg %list : (!llvm.ptr) -> i32"]
    operands: {arg: PointerType}
    results: {res: CompatibleType}
    format: $arg attr-dict `:` functional-type($arg, $res)
