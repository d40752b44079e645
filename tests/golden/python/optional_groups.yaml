odsgen: 1
dialect: optional_groups
summary: Optional groups with their anchors and else branches, and oilists.

ops:
  operand:
    operands: {value: Optional<AnyType>}
    format: (`of` $value^ `:` type($value))? attr-dict
  leading:
    operands: {values: Variadic<I32>}
    results: {result: Optional<AnyType>}
    format: "`(` ($values^):(`none`)? `)` attr-dict (`->` type($result)^)?"
  unit:
    attributes: {hot: UnitAttr, quiet: UnitAttr}
    format: (`hot` $hot^):(`cold`)? (`loud`):(`quiet` $quiet^)? attr-dict
  defaults:
    attributes:
      count: DefaultValuedAttr<I64Attr, 3>
      label: DefaultValuedOptionalAttr<StrAttr, "none">
      scale: OptionalAttr<F32Attr>
    format: (`count` $count^)? (`label` $label^ (`by` $scale^)?)? attr-dict
  clauses:
    operands: {limit: Optional<Index>, keys: Variadic<AnyType>}
    attributes: {nowait: UnitAttr, depth: OptionalAttr<I32Attr>}
    traits: [AttrSizedOperandSegments]
    format: >-
      oilist(`limit` `(` $limit `)` | `keys` `(` $keys `:` type($keys) `)` | `nowait` $nowait | `depth` $depth)
      attr-dict
