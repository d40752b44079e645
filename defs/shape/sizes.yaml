# Ops that give a size.
odsgen: 1

bases:
  SizeValued:
    traits: [Pure, 'PropagatesErrors<SizeType, "size">']
  Arithmetic:
    extends: SizeValued
    operands: {lhs: SizeOrIndex, rhs: SizeOrIndex}
    results: {result: SizeOrIndex}
    format: $lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)
    builders:
      of:
        summary: Gives an index if both operands are indices, and otherwise a size.
        parameters: {lhs: Value, rhs: Value}
        sets: {result: "size_type_for([type($lhs), type($rhs)])"}

ops:
  const_size:
    summary: A size that is known.
    examples: ["%r = shape.const_size 3"]
    attributes: {value: IndexAttr}
    results: {result: SizeType}
    traits: [ConstantLike, Pure]
    result_names: {result: "c${$value.signed}"}
    format: $value attr-dict

  add:
    extends: Arithmetic
    summary: The sum of two sizes.
    examples: ["%r = shape.add %size, %index : !shape.size, index -> !shape.size"]
    traits: [Commutative]

  mul:
    extends: Arithmetic
    summary: The product of two sizes.
    examples: ["%r = shape.mul %a, %b : index, index -> index"]
    traits: [Commutative]

  div:
    extends: Arithmetic
    summary: The quotient of two sizes, rounded down.
    examples: ["%r = shape.div %a, %b : !shape.size, !shape.size -> !shape.size"]

  rank:
    extends: SizeValued
    summary: How many extents a shape has.
    examples: ["%r = shape.rank %shape : !shape.shape -> !shape.size"]
    operands: {shape: ShapeOrExtentTensor}
    results: {rank: SizeOrIndex}
    format: $shape attr-dict `:` type($shape) `->` type($rank)

  num_elements:
    extends: SizeValued
    summary: The product of a shape's extents.
    examples: ["%r = shape.num_elements %extents : tensor<?xindex> -> index"]
    operands: {shape: ShapeOrExtentTensor}
    results: {result: SizeOrIndex}
    format: $shape attr-dict `:` type($shape) `->` type($result)

  get_extent:
    extends: SizeValued
    summary: One extent of a shape.
    examples: ["%r = shape.get_extent %extents, %dim : tensor<?xindex>, index -> index"]
    operands: {shape: ShapeOrExtentTensor, dim: SizeOrIndex}
    results: {extent: SizeOrIndex}
    format: $shape `,` $dim attr-dict `:` type($shape) `,` type($dim) `->` type($extent)

  dim:
    summary: One extent of a shaped value.
    examples: ["%r = shape.dim %tensor, %dim : tensor<2x?xf32>, index -> index"]
    operands: {value: AnyShaped, index: SizeOrIndex}
    results: {extent: SizeOrIndex}
    traits: [Pure]
    format: $value `,` $index attr-dict `:` type($value) `,` type($index) `->` type($extent)

  index_to_size:
    summary: An index as a size. It must not be negative.
    examples: ["%r = shape.index_to_size %index"]
    operands: {arg: Index}
    results: {result: SizeType}
    traits: [Pure]
    format: $arg attr-dict

  size_to_index:
    summary: A size as an index. It must not stand for an error.
    examples: ["%r = shape.size_to_index %size : !shape.size"]
    operands: {arg: SizeOrIndex}
    results: {result: Index}
    traits: [Pure, CastOpInterface]
    format: $arg attr-dict `:` type($arg)
