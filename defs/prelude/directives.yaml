# Format directives that any dialect can use, as `custom<Name>(...)`.
odsgen: 1

directives:
  Visibility:
    summary: "`public`, `private` or `nested`, if the attribute is there."
    parameters: {visibility: attribute}
    optional: true
    starts: [public, private, nested]
    local: true
    module: &functions odsgen.hooks.prelude.directives.functions
  FunctionSignature:
    summary: "`(%a: i32 {attributes}, ...) -> (i32, ...)`, without the names for a declaration."
    parameters:
      type: attribute
      argument_attributes: attribute
      result_attributes: attribute
      arguments: arguments
    starts: ["("]
    module: *functions
  FunctionAttributes:
    summary: "`attributes {...}` or nothing, which may not hold the function's name, visibility or type."
    parameters: {attributes: attr-dict}
    optional: true
    starts: [attributes]
    local: true
    module: *functions
  FunctionBody:
    summary: A region that is left out for a declaration, and otherwise may not be empty.
    parameters: {arguments: ref arguments, body: region}
    optional: true
    starts: ["{"]
    module: *functions
  LeadingTypeUnless:
    summary: "`first, second`, or only `second` when the first type is the usual one."
    parameters: {first: type, second: type, usual: constant type}
    local: true
    module: &types odsgen.hooks.prelude.directives.types
  KeywordOrString:
    summary: A `str` parameter of a type or attribute, in quotes only if it is no keyword.
    parameters: {text: parameter}
    module: *types
