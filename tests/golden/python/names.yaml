odsgen: 1
dialect: names
summary: 'Names that Python reserves, and text with "quotes", \backslashes\, {{ braces }} and """more"""'

ops:
  1d.class:
    summary: Ends with a quote"
    description: |
      Größe: {% raw %} \N{not a name}
    operands: {in: I1, name: I1, operands: Variadic<I1>}
    attributes: {len: I64Attr, p: UnitAttr, _text: OptionalAttr<StrAttr>}
    results: {self: I1}
    rules:
      'it''s "{short}" \n ${x}': $len < 10
    format: $in `{` $name `}` `(` $operands `)` $len (`p` $p^)? prop-dict attr-dict `\n` ` ` `end` `` `?`
  all:
    operands: {any: Variadic<AnyType>}
    rules:
      all are alike: all(type($one) == type($any[0]) for $one in $any)
