# Functions that compute the shapes of other ops' results.
odsgen: 1

ops:
  function_library:
    summary: Shape functions, with a map from the names of ops to the function for each.
    examples:
      - |
        shape.function_library @library {
          func private @same(!shape.value_shape) -> !shape.shape
        } mapping {math.sin = @same}
    attributes:
      sym_name: SymbolNameAttr
      sym_visibility: OptionalAttr<StrAttr>
      mapping: DictionaryAttr
    regions: {body: AnyRegion}
    traits:
      - AffineScope
      - IsolatedFromAbove
      - NoRegionArguments
      - SymbolTable
      - Symbol
      - NoTerminator
      - SingleBlock
      - DefaultDialect<shape>
    rules:
      it is not empty: {holds: present(terminator($body)), stage: printing}
    format: $sym_name attr-dict-with-keyword custom<RegionAsWritten>($body) `mapping` $mapping

  func:
    summary: A function on shapes.
    examples:
      - |
        shape.func @same(%value: !shape.value_shape) -> !shape.shape {
          %shape = shape_of %value : !shape.value_shape -> !shape.shape
          return %shape : !shape.shape
        }
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
      sym_visibility: OptionalAttr<StrAttr>
    regions: {body: AnyRegion}
    traits: [AffineScope, AutomaticAllocationScope, IsolatedFromAbove, FunctionLike<body>, DefaultDialect<shape>]
    format: >-
      custom<Visibility>($sym_visibility) $sym_name
      `` custom<FunctionSignature>($function_type, $arg_attrs, $res_attrs, arguments($body))
      custom<FunctionAttributes>(attr-dict) custom<FunctionBody>(ref(arguments($body)), $body)

  return:
    extends: Exit
    summary: Leaves a shape function with its results.
    examples: ["shape.func @pass(%shape: !shape.shape) -> !shape.shape {\n  return %shape : !shape.shape\n}"]
    traits: [HasParent<func>]
