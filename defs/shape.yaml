odsgen: 1
dialect: shape
summary: Computations on shapes and sizes, which may be unknown or stand for an error.
hooks: odsgen.hooks.shape
imports: [arith]
include: [shape/sizes.yaml, shape/shapes.yaml, shape/constraints.yaml, shape/functions.yaml, shape/patterns.yaml]

discardable_attributes:
  lib:
    summary: The libraries of shape functions for the ops in this symbol table.
    is: SymbolRefAttr | SymbolRefArrayAttr
    rules:
      it is on a symbol table: has_trait($op, "SymbolTable")
    hooks: [verify]

types:
  shape:
    summary: shape
    description: A list of extents. Its rank or any extent may be unknown, and it may stand for an error.
    examples: ["!shape.shape"]
  size:
    summary: size
    description: A number that is not negative. It may be unknown, or stand for an error.
    examples: ["!shape.size"]
  value_shape:
    summary: value and shape
    description: A value together with its shape; either may be unknown.
    examples: ["!shape.value_shape"]
  witness:
    summary: witness
    description: Evidence that a constraint holds. It has no data, and only orders the ops that rely on it.
    examples: ["!shape.witness"]

constraints:
  ExtentTensor: 1DTensorOf<[Index]>
  ShapeOrExtentTensor: {summary: shape or extent tensor, is: ShapeType | ExtentTensor}
  SizeOrIndex: {summary: size or index, is: SizeType | Index}
  ShapeOrSize: {summary: shape or size, is: SizeType | ShapeType}
  AnyShapeOrSize: {summary: any shape or size, is: SizeOrIndex | ShapeOrExtentTensor}

functions:
  may_hold_error:
    summary: Whether a value of one of the types can stand for an error.
    parameters: {types: Types}
    is: any($type is ShapeType | SizeType | ValueShapeType for $type in $types)
  size_type_for:
    summary: The type for a size that is computed from values of these types.
    parameters: [types]
    is: (SizeType() as Type) if may_hold_error($types) else Index

traits:
  PropagatesErrors:
    summary: If an operand can stand for an error, the result has a type that can too.
    parameters: [type, name]
    rules:
      the result can hold an error of the operands:
        holds: type(results) is $type or not may_hold_error(type(operands))
        message: >-
          if at least one of the operands can hold error values
          then the result must be of type `$name` to propagate them

bases:
  Exit:
    operands: {operands: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator]
    format: attr-dict ($operands^ `:` type($operands))?
