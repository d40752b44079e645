# What `odsgen import` writes where a TableGen record leans on C++.
odsgen: 1

constraints:
  # Of a dialect that need not be loaded: without it, they are opaque.
  TypeNamed: {parameters: [name], summary: $name, is: Type, rules: [type_name($self) == $name]}
  PlainTypeNamed: {parameters: [name], is: TypeNamed<$name>, usual: type_named($name)}
  AttrNamed: {parameters: [name], summary: $name, is: Attribute, rules: [attribute_name($self) == $name]}
  UnitProp: {summary: unit property, is: UnitAttr | BoolAttr}
  OptionalIntProp:
    summary: optional 64-bit integer property
    is: I64ArrayAttr
    rules: [count($self) <= 1]

traits:
  MnemonicAlias: {summary: "The type or attribute is printed as an alias, which is named after its mnemonic."}
  NoProperties: {summary: "In the generic form, the op's own attributes stand with the others, not between `<` and `>`."}

functions:
  type_name:
    summary: "`!dialect.mnemonic`, or nothing for a builtin type."
    parameters: {type: Type}
    returns: str
    module: &functions odsgen.hooks.prelude.imported
  attribute_name:
    summary: "`#dialect.mnemonic`, or nothing for a builtin attribute."
    parameters: {attribute: Attribute}
    returns: str
    module: *functions
  type_named:
    summary: The type `!dialect.mnemonic`, which has no parameters; opaque if the dialect is not loaded.
    parameters: {name: str}
    returns: Type
    module: *functions
  scalable_vector:
    summary: A vector type, with a flag for each dimension that says whether it is scalable.
    parameters: {shape: List<int>, element: Type, scalable: List<bool>}
    returns: Optional<Type>
    module: *functions
  with_dimension:
    summary: A vector type with another size at one position.
    parameters: {type: Type, position: int, size: int}
    returns: Optional<Type>
    module: *functions
  without_dimension:
    summary: A vector type without the dimension at one position.
    parameters: {type: Type, position: int}
    returns: Optional<Type>
    module: *functions
  with_wider_elements:
    summary: A vector type whose elements have `factor` times as many bits.
    parameters: {type: Type, factor: int}
    returns: Optional<Type>
    module: *functions

directives:
  Verbatim:
    summary: All that follows the name of a type or attribute, kept as text.
    parameters: {text: parameter}
    module: &directives odsgen.hooks.prelude.directives.imported
  StrippedType:
    summary: A type of a dialect that need not be loaded, written without its name.
    parameters: {type: type | optional type, name: constant string}
    starts: ["<", "!"]
    local: true
    module: *directives
  StrippedAttr:
    summary: An attribute of a dialect that need not be loaded, written without its name.
    parameters: {attribute: attribute, name: constant string}
    starts: ["<", "#"]
    local: true
    module: *directives
  UnitProp:
    summary: No text. As the anchor of an optional group, it sets a `UnitProp` when the group is there.
    parameters: {flag: attribute}
    optional: true
    local: true
    module: *directives
  OptionalIntProp:
    summary: An `OptionalIntProp`, as its integer or as `none`.
    parameters: {held: attribute}
    local: true
    module: *directives
  NamedOperands:
    summary: '`{"name" = %value, ...}`, or nothing if there are none.'
    parameters: {values: operands, names: attribute}
    starts: ["{"]
    local: true
    module: *directives
