# Functions and globals, and the ops that refer to them.
odsgen: 1

directives:
  Signature:
    summary: As `FunctionSignature`, with at most one result, and perhaps `...` after the arguments.
    parameters: {type: attribute, argument_attributes: attribute, result_attributes: attribute, arguments: arguments}
    starts: ["("]
    module: &module odsgen.hooks.llvm.symbols
  Callee:
    summary: "`@function(%a, %b)` or `%pointer(%a, %b)`."
    parameters: {callee: attribute, operands: operands}
    local: true
    module: *module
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
  GlobalAttributes:
    summary: The attribute dictionary, which always has an `addr_space`.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    module: *module
  GlobalType:
    summary: "`: type` and perhaps a region; nothing for a string, which is an array of bytes."
    parameters: {value: ref attribute, type: attribute, initializer: region}
    optional: true
    starts: [":"]
    module: *module

functions:
  type_of_function:
    parameters: {function: Operation}
    is: (attribute($function, "function_type") as TypeAttr).value as LLVMFunctionType
  string_type:
    summary: The array of bytes that holds a string.
    parameters: {string: StringAttr}
    returns: Type
    module: *module
  takes:
    summary: Whether a function of this type can be called with arguments of those types.
    parameters: {function: LLVMFunctionType, types: Types}
    is: $function.inputs == ($types[:count($function.inputs)] if $function.variadic else $types)

constraints:
  Choice: ConfinedAttr<I64Attr, [IntMinValue<0>, IntMaxValue<2>]>

bases:
  Linked:
    attributes:
      sym_name: SymbolNameAttr
      linkage: DefaultValuedAttr<LinkageAttr, external>
      visibility_: DefaultValuedAttr<Choice, 0>
      unnamed_addr: DefaultValuedAttr<Choice, 0>
      dso_local: UnitAttr
      alignment: OptionalAttr<I64Attr>
      section: OptionalAttr<StrAttr>
    traits: [IsolatedFromAbove, Symbol]
  Called:
    attributes:
      CConv: DefaultValuedAttr<CConvAttr, ccc>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
      no_inline: UnitAttr

ops:
  func:
    extends: [Linked, Called]
    class: LLVMFuncOp
    summary: A function, or without a body, the declaration of one.
    examples:
      - "llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32"
      - "llvm.func internal fastcc @same(%x: i32) -> (i32 {llvm.signext}) {\n  llvm.return %x : i32\n}"
    attributes:
      function_type: TypeAttrOf<LLVMFunctionType>
      sym_visibility: OptionalAttr<StrAttr>
    regions: {body: AnyRegion}
    traits: [AffineScope, AutomaticAllocationScope, FunctionOpInterface]
    methods:
      function_body: $body
      argument_types: $function_type.value.inputs
      result_types: returned_types($function_type.value)
    rules:
      its arguments have LLVM types: $function_type.value.inputs is CompatibleType
      its result has an LLVM type: returned_types($function_type.value) is CompatibleType
      each argument has a dictionary of attributes: count($arg_attrs) == count($function_type.value.inputs)
      each result has a dictionary of attributes: count($res_attrs) == count(returned_types($function_type.value))
      the attributes of arguments are those of dialects:
        holds: >-
          not present($arg_attrs) or not present(signature_attributes_fault($arg_attrs, $function_type.value.inputs))
        message: ${signature_attributes_fault($arg_attrs, $function_type.value.inputs)}
      the attributes of results are those of dialects:
        holds: >-
          not present($res_attrs)
          or not present(signature_attributes_fault($res_attrs, returned_types($function_type.value)))
        message: ${signature_attributes_fault($res_attrs, returned_types($function_type.value))}
      its linkage is not common: $linkage.value != Linkage.common
      a declaration has external or extern_weak linkage:
        count($body.blocks) > 0 or $linkage.value in [Linkage.external, Linkage.extern_weak]
      the body's arguments are the function's:
        count($body.blocks) == 0 or type(arguments($body)) == $function_type.value.inputs
    format: >-
      custom<Linkage>($linkage, "false") custom<KeywordChoice>($visibility_, `hidden`, `protected`)
      custom<KeywordChoice>($unnamed_addr, `local_unnamed_addr`, `unnamed_addr`) custom<CallingConvention>($CConv)
      $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs, arguments($body))
      attr-dict-with-keyword custom<FunctionBody>(ref(arguments($body)), $body)

  call:
    extends: [Called, FastMath]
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
    results: {result: Optional<CompatibleType>}
    traits: [AttrSizedOperandSegments, CallOpInterface]
    methods:
      callee_symbol: $callee
      call_arguments: $callee_operands[0 if present($callee) else 1:]
    rules:
      an indirect call starts with a pointer: present($callee) or type($callee_operands[0]) is PointerType
      only a variadic callee's type is given: not present($var_callee_type) or $var_callee_type.value.variadic
      the results are those of that type:
        not present($var_callee_type) or type(results) == returned_types($var_callee_type)
      each bundle has a tag: count($op_bundle_sizes) == (count($op_bundle_tags) if present($op_bundle_tags) else 0)
      each argument has a dictionary of attributes:
        count($arg_attrs) == count($callee_operands) - (0 if present($callee) else 1)
      each result has a dictionary of attributes: count($res_attrs) == count(results)
      the callee is an llvm.func:
        holds: not present($callee) or lookup($callee).name == op_name(func)
        message: "'${$callee.root}' does not reference a valid LLVM function"
      the call has the callee's type:
        holds: >-
          not present($callee) or takes(type_of_function(lookup($callee)), type($callee_operands))
          and type(results) == returned_types(type_of_function(lookup($callee)))
        message: does not match the type of its callee, ${type_of_function(lookup($callee))}
      a variadic callee's type is given:
        not present($callee) or present($var_callee_type) or not type_of_function(lookup($callee)).variadic
    format: >-
      custom<CallingConvention>($CConv) custom<TailCall>($TailCallKind) custom<Callee>($callee, $callee_operands)
      (`vararg` `(` $var_callee_type^ `)`)?
      custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) attr-dict
      `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)

  mlir.global:
    extends: Linked
    class: GlobalOp
    summary: Memory that lasts as long as the program. Its value is an attribute, or what a region gives.
    examples:
      - "llvm.mlir.global private constant @primes(dense<[2, 3]> : tensor<2xi32>) : !llvm.array<2 x i32>"
      - 'llvm.mlir.global internal unnamed_addr constant @greeting("hello\00")'
      - |
        llvm.mlir.global external @slot() {addr_space = 1 : i32} : i64 {
          %anything = llvm.mlir.undef : i64
          llvm.return %anything : i64
        }
    attributes:
      global_type: TypeAttrOf<CompatibleType>
      constant: UnitAttr
      thread_local_: UnitAttr
      value: OptionalAttr<AnyAttr>
      addr_space: OptionalAttr<I32Attr>
    regions: {initializer: MaxSizedRegion<1>}
    rules:
      it has a value or a region, not both: not present($value) or count($initializer.blocks) == 0
      a string is an array of its bytes:
        not present($value) or $value is not StringAttr or $global_type.value == string_type($value as StringAttr)
      an appending global is an array: $linkage.value != Linkage.appending or $global_type.value is ArrayType
      its alignment is a power of two: not present($alignment) or $alignment is IntValidAlignment<I64Attr>
      its region gives a value of its type:
        holds: count($initializer.blocks) == 0 or type(terminator($initializer).operands) == [$global_type.value]
        stage: regions
    format: >-
      custom<Linkage>($linkage, "true") custom<KeywordChoice>($visibility_, `hidden`, `protected`)
      (`thread_local` $thread_local_^)? custom<KeywordChoice>($unnamed_addr, `local_unnamed_addr`, `unnamed_addr`)
      (`constant` $constant^)? $sym_name `(` ($value^)? `)` custom<GlobalAttributes>(attr-dict)
      custom<GlobalType>(ref($value), $global_type, $initializer)

  mlir.addressof:
    class: AddressOfOp
    summary: A pointer to a global or a function.
    examples: ["llvm.func @me() {\n  %r = llvm.mlir.addressof @me : !llvm.ptr\n  llvm.return\n}"]
    attributes: {global_name: FlatSymbolRefAttr}
    results: {res: PointerType}
    traits: [Pure]
    rules:
      it names a global or a function: lookup($global_name).name in [op_name(func), "llvm.mlir.global"]
      the pointer is in the global's address space: >-
        not present(attribute(lookup($global_name), "addr_space"))
        or (attribute(lookup($global_name), "addr_space") as IntegerAttr).value == type($res).address_space
    format: $global_name attr-dict `:` qualified(type($res))
