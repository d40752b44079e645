odsgen: 1
dialect: builtin
summary: The ops that every file can use. The builtin types and attributes are part of `odsgen.ir`.
include: [builtin/patterns.yaml]

ops:
  module:
    summary: A container of symbols and other ops, and the top of every file.
    examples: ["module @named attributes {user.note} {\n}"]
    attributes:
      sym_name: OptionalAttr<SymbolNameAttr>
      sym_visibility: OptionalAttr<StrAttr>
    regions: {bodyRegion: SizedRegion<1>}
    traits:
      - AffineScope
      - IsolatedFromAbove
      - SymbolTable
      - OptionalSymbol
      - GraphRegionNoTerminator
      - DefaultDialect<builtin>
    rules:
      its body has no arguments:
        holds: type(arguments($bodyRegion)) == []
        message: region should have no arguments
      its attributes are those of dialects:
        each: $name in attribute_names($self)
        holds: '"." in $name'
        message: "can only contain attributes with dialect-prefixed names, found: '${$name}'"
    format: ($sym_name^)? attr-dict-with-keyword $bodyRegion

  unrealized_conversion_cast:
    summary: Stands between values of two type systems while a conversion is under way.
    examples: ["%wide = builtin.unrealized_conversion_cast %i32 : i32 to i64"]
    operands: {inputs: Variadic<AnyType>}
    results: {outputs: Variadic<AnyType>}
    traits: [Pure]
    rules:
      it has a result:
        holds: count($outputs) > 0
        message: expected at least one result for cast operation
    format: ($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict

runners:
  module: odsgen.hooks.running.control
  ops: [unrealized_conversion_cast]
