# Directives for syntax that many dialects write in C++.
odsgen: 1

directives:
  Function:
    summary: >-
      All of a function's syntax: `private @name(%a: i32) -> i32 attributes {...} {...}`. The op need not declare
      `sym_visibility`.
    parameters:
      name: attribute
      type: attribute
      argument_attributes: attribute
      result_attributes: attribute
      body: region
      attributes: attr-dict
    starts: [public, private, nested, "@"]
    module: &idioms odsgen.hooks.prelude.directives.idioms
  Each:
    summary: >-
      Lists of one length side by side, as in `a: %x, b: %y`. A literal among them is printed as it is written. A string
      has quotes only if it needs them, and of a region's arguments the last ones are named.
    parameters:
      column...: >-
        operands | types | arguments | array | string array | constant string
        | list of strings | list of integers | list of types | list of attributes
    local: true
    module: odsgen.hooks.prelude.directives.columns
  OneType:
    summary: The type of one or more operands that were read earlier, written once for them all.
    parameters: {values: ref operands, types: types}
    local: true
    module: *idioms
  Dimensions:
    summary: Sizes and an element type inside a type or attribute, as in `4x?xf32`.
    parameters: {sizes: list of integers, element: parameter}
    module: *idioms
  UnprefixedType:
    summary: >-
      A type inside a type or attribute. One of the dialect is written without `!dialect.`, so its mnemonics hide the names
      of builtin types.
    parameters: {type: parameter, dialect: constant string}
    module: *idioms
  ShadowingRegion:
    summary: A region that sees nothing around it, and whose arguments go by the names of the operands.
    parameters: {values: ref operands, types: ref types, region: region}
    starts: ["{"]
    module: *idioms
