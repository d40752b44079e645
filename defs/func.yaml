odsgen: 1
dialect: func
summary: Functions, calls and returns.

bases:
  Function:
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      sym_visibility: OptionalAttr<StrAttr>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
      no_inline: UnitAttr
    regions: {body: AnyRegion}
    traits: [AutomaticAllocationScope, IsolatedFromAbove, FunctionLike<body>, InlinableIf<not $no_inline>]
    format: >-
      custom<Visibility>($sym_visibility) $sym_name
      `` custom<FunctionSignature>($function_type, $arg_attrs, $res_attrs, arguments($body))
      custom<FunctionAttributes>(attr-dict) custom<FunctionBody>(ref(arguments($body)), $body)
  Call:
    attributes:
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    results: {results: Variadic<AnyType>}
    result_names: {}

ops:
  func:
    extends: Function
    summary: A function, or without a body, the declaration of one.
    examples:
      - |
        func.func private @twice(%x: i32 {user.hint}) -> i32 {
          %sum = arith.addi %x, %x : i32
          return %sum : i32
        }
    traits: [AffineScope, DefaultDialect<func>]

  return:
    summary: Leaves the function with its results.
    examples: ["func.func @one(%x: f32) -> f32 {\n  return %x : f32\n}"]
    operands: {operands: Variadic<AnyType>}
    traits: [Pure, HasParent<func>, ReturnLike, Terminator]
    rules:
      it returns what the function does:
        holds: type($operands) == signature(parent).results
        message: >-
          returns (${type($operands)}), but the enclosing function (@${(attribute(parent, "sym_name") as StrAttr).value})
          returns (${signature(parent).results})
    format: attr-dict ($operands^ `:` type($operands))?

  call:
    extends: Call
    summary: Calls a function by its name.
    examples: ["func.func @again(%x: f32) -> f32 {\n  %y = call @again(%x) : (f32) -> f32\n  return %y : f32\n}"]
    operands: {operands: Variadic<AnyType>}
    attributes: {callee: FlatSymbolRefAttr, no_inline: UnitAttr}
    traits: ["Calls<callee, operands>", InlinableIf<not $no_inline>]
    rules:
      the callee is a func.func:
        holds: lookup($callee).name == op_name(func)
        message: "'${$callee.root}' does not reference a valid function"
    argument_order: [callee]
    format: $callee `(` $operands `)` attr-dict `:` functional-type($operands, results)

  call_indirect:
    extends: Call
    summary: Calls a function that is a value.
    examples: ["func.func @apply(%f: (i1) -> i8, %x: i1) {\n  %y = call_indirect %f(%x) : (i1) -> i8\n  return\n}"]
    operands: {callee: FunctionType, callee_operands: Variadic<AnyType>}
    traits: [CallOpInterface]
    methods: {callee_symbol: 'attribute($self, "callee")', call_arguments: $callee_operands}
    rules:
      callee input types match argument types: type($callee_operands) == type($callee).inputs
      callee result types match result types: type($results) == type($callee).results
    format: $callee `(` $callee_operands `)` attr-dict `:` type($callee)

  constant:
    summary: A function as a value.
    examples: ["func.func @me() {\n  %f = constant @me : () -> ()\n  return\n}"]
    attributes: {value: FlatSymbolRefAttr}
    results: {result: AnyType}
    traits: [ConstantLike, Pure]
    rules:
      it names a function:
        holds: lookup($value).name == op_name(func)
        message: reference to undefined function '${$value.root}'
      it has the function's type:
        holds: type($result) == signature(lookup($value))
        message: reference to function with mismatched type
    result_names: {result: f}
    format: attr-dict $value `:` type($result)

runners:
  module: odsgen.hooks.running.control
  ops: [constant, call_indirect]

patterns:
  CallDirectly:
    match: call_indirect(constant($callee), $arguments, results=$results, arg_attrs=$in, res_attrs=$out)
    replace: call($callee, $arguments, results=type($results), arg_attrs=$in, res_attrs=$out)
