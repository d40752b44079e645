# The syntax that MLIR's pdl dialect has in C++.
odsgen: 1
amends: pdl
hooks: odsgen.hooks.upstream.pdl

types:
  range:
    parameters: {elementType: AttributeType | OperationType | TypeType | ValueType}
    format: "`<` custom<UnprefixedType>($elementType, `pdl`) `>`"

ops:
  operands:
    rules:
      it takes types: type($valueType) == RangeType(TypeType)
      it gives values: type($value) == RangeType(ValueType)
  types:
    rules:
      it gives types: type($result) == RangeType(TypeType)
