# Ops that make, combine and compare shapes.
odsgen: 1

directives:
  Extents:
    summary: "`[1, 2]`, for a one-dimensional constant of indices."
    parameters: {extents: attribute}
    starts: ["["]
    local: true

functions:
  combined:
    parameters: {one: Type, other: Type}
    is: $one if $one == $other else SizeType()
  fits:
    summary: Whether two types of shapes could be those of one shape.
    parameters: {one: Type, other: Type}
    is: $one is ShapeType or $other is ShapeType or have_compatible_shapes([$one, $other])

traits:
  WrittenWithOperands:
    summary: Without operands the op is printed in generic form, because MLIR cannot read its custom form then.
    rules:
      there is an operand: {holds: count(operands) > 0, stage: printing}

bases:
  Combination:
    operands: {lhs: ShapeOrSize, rhs: ShapeOrSize}
    results: {result: ShapeOrSize}
    traits: [Commutative, Pure]
    rules:
      the result is a shape only if both operands are:
        holds: type($result) == combined($lhs, $rhs)
        message: >-
          inferred type(s) ${combined($lhs, $rhs)} are incompatible with return type(s) of operation ${type($result)}
    format: $lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)
  OfShapes:
    operands: {shapes: Variadic<ShapeOrExtentTensor>}
    traits: [Commutative, WrittenWithOperands]
    format: $shapes attr-dict `:` type($shapes)

ops:
  const_shape:
    summary: A shape that is known.
    examples: ["%r = shape.const_shape [2, 3] : tensor<2xindex>", "%scalar = shape.const_shape [] : !shape.shape"]
    attributes: {shape: IndexElementsAttr}
    results: {result: ShapeOrExtentTensor}
    traits: [ConstantLike, Pure]
    rules:
      an extent tensor has one element for each extent:
        holds: type($result) is ShapeType or type($result) == RankedTensorType([element_count($shape.type)], Index)
        message: >-
          inferred type(s) ${RankedTensorType([element_count($shape.type)], Index)}
          are incompatible with return type(s) of operation ${type($result)}
      the extents are a list:
        holds: rank($shape.type) == 1 and element_count($shape.type) <= 1000000
        stage: printing
    format: "` ` attr-dict `` custom<Extents>($shape) `:` type($result)"

  shape_of:
    summary: The shape of a value.
    examples: ["%r = shape.shape_of %tensor : tensor<2x?xf32> -> tensor<2xindex>"]
    operands: {arg: AnyShaped | ValueShapeType}
    results: {result: ShapeOrExtentTensor}
    traits: [Pure, 'PropagatesErrors<ShapeType, "shape">']
    rules:
      an extent tensor has one element for each dimension:
        holds: not present(rank($arg)) or fits(type($result), RankedTensorType([rank($arg)], Index))
        message: >-
          inferred type(s) ${RankedTensorType([rank($arg)], Index)}
          are incompatible with return type(s) of operation ${type($result)}
    format: $arg attr-dict `:` type($arg) `->` type($result)

  from_extents:
    summary: The shape with these extents.
    examples: ["%r = shape.from_extents %rows, %columns : index, !shape.size"]
    operands: {extents: Variadic<SizeOrIndex>}
    results: {shape: ShapeType}
    traits: [Pure, WrittenWithOperands]
    format: $extents attr-dict `:` type($extents)

  from_extent_tensor:
    summary: The shape whose extents are in a tensor.
    examples: ["%r = shape.from_extent_tensor %extents : tensor<?xindex>"]
    operands: {input: ExtentTensor}
    results: {result: ShapeType}
    traits: [Pure]
    format: $input attr-dict `:` type($input)

  to_extent_tensor:
    summary: The extents of a shape, in a tensor. The shape must not stand for an error.
    examples: ["%r = shape.to_extent_tensor %shape : !shape.shape -> tensor<?xindex>"]
    operands: {input: ShapeOrExtentTensor}
    results: {result: IndexTensor}
    traits: [Pure, CastOpInterface]
    format: $input attr-dict `:` type($input) `->` type($result)

  value_as_shape:
    summary: Reads the elements of a value as the extents of a shape.
    examples: ["%r = shape.value_as_shape %numbers : tensor<2xi32> -> !shape.shape"]
    operands: {arg: "1DTensorOf<[AnyInteger, Index]> | ValueShapeType"}
    results: {result: ShapeOrExtentTensor}
    traits: [Pure]
    format: $arg attr-dict `:` type($arg) `->` type($result)

  with_shape:
    class: WithOp
    summary: Pairs a value with a shape that it is known to have.
    examples: ["%r = shape.with_shape %tensor, %shape : tensor<?xf32>, !shape.shape"]
    operands: {operand: AnyShaped | ValueShapeType, shape: ShapeOrExtentTensor}
    results: {result: ValueShapeType}
    traits: [Pure]
    format: operands attr-dict `:` type($operand) `,` type($shape)

  value_of:
    summary: The value in a pair of a value and a shape.
    examples: ["%r = shape.value_of %pair : tensor<?xf32>"]
    operands: {arg: ValueShapeType}
    results: {result: AnyShaped}
    traits: [Pure]
    format: $arg attr-dict `:` type($result)

  any:
    summary: Any mixture of the extents of shapes that are known to be equal.
    examples: ["%r = shape.any %a, %b : !shape.shape, tensor<?xindex> -> !shape.shape"]
    operands: {inputs: Variadic<ShapeOrExtentTensor>}
    results: {result: ShapeOrExtentTensor}
    traits: [Commutative, Pure, WrittenWithOperands]
    format: $inputs attr-dict `:` type($inputs) `->` type($result)

  broadcast:
    extends: OfShapes
    summary: The shape that all the shapes broadcast to.
    examples: ["%r = shape.broadcast %a, %b : tensor<2xindex>, tensor<?xindex> -> tensor<?xindex>"]
    attributes: {error: OptionalAttr<StrAttr>}
    results: {result: ShapeOrExtentTensor}
    traits: [Pure, 'PropagatesErrors<ShapeType, "shape">']
    format: $shapes attr-dict `:` type($shapes) `->` type($result)

  concat:
    summary: The extents of one shape, and then those of another.
    examples: ["%r = shape.concat %a, %b : !shape.shape, !shape.shape -> !shape.shape"]
    operands: {lhs: ShapeOrExtentTensor, rhs: ShapeOrExtentTensor}
    results: {result: ShapeOrExtentTensor}
    traits: [Pure]
    format: $lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)

  split_at:
    summary: The extents before a position, and the rest. A negative position counts from the end.
    examples: ['%head, %tail = "shape.split_at"(%shape, %at) : (!shape.shape, index) -> (!shape.shape, !shape.shape)']
    operands: {operand: ShapeOrExtentTensor, index: SizeOrIndex}
    results: {head: ShapeOrExtentTensor, tail: ShapeOrExtentTensor}
    traits: [Pure]

  max:
    extends: Combination
    summary: The larger of two sizes, or of each pair of extents.
    examples: ["%r = shape.max %a, %b : !shape.shape, !shape.shape -> !shape.shape"]

  min:
    extends: Combination
    summary: The smaller of two sizes, or of each pair of extents.
    examples: ["%r = shape.min %a, %b : !shape.size, !shape.size -> !shape.size"]

  meet:
    summary: All that two shapes, or two sizes, say together; an error if they contradict each other.
    examples: ['%r = shape.meet %a, %b, error = "sizes differ" : !shape.size, index -> !shape.size']
    operands: {arg0: AnyShapeOrSize, arg1: AnyShapeOrSize}
    attributes: {error: OptionalAttr<StrAttr>}
    results: {result: AnyShapeOrSize}
    traits: [Commutative]
    rules:
      it does not mix sizes and shapes:
        # MLIR also lets an index meet an extent tensor of unknown length.
        holds: >-
          type(operands + results) is SizeOrIndex or type(operands + results) is ShapeOrExtentTensor
          or $arg0 is Index and type($arg1) == RankedTensorType([dynamic], Index) and $result is ShapeOrExtentTensor
        message: requires all sizes or shapes
      the operands can have one rank:
        holds: type($arg0) is SizeOrIndex or fits(type($arg0), type($arg1))
        message: "unequal shape cardinality: ${type($arg0)} and ${type($arg1)}"
      the result can have their rank:
        holds: type($arg0) != type($arg1) or type($arg0) is SizeOrIndex or fits(type($arg0), type($result))
        message: inferred type(s) ${type($arg0)} are incompatible with return type(s) of operation ${type($result)}
    format: >-
      $arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict `:` type($arg0) `,` type($arg1) `->` type($result)

  shape_eq:
    extends: OfShapes
    summary: Whether all the shapes are equal.
    examples: ["%r = shape.shape_eq %a, %b : !shape.shape, tensor<?xindex>"]
    results: {result: I1}
    traits: [Pure]

  is_broadcastable:
    extends: OfShapes
    summary: Whether the shapes broadcast together.
    examples: ["%r = shape.is_broadcastable %a, %b : tensor<2xindex>, tensor<3xindex>"]
    results: {result: I1}

  reduce:
    summary: Runs its region on each position and extent of a shape, carrying values along.
    examples:
      - |
        %r = shape.reduce(%extents, %one) : tensor<?xindex> -> index {
        ^bb0(%position: index, %extent: index, %product: index):
          %next = shape.mul %product, %extent : index, index -> index
          shape.yield %next : index
        }
    operands: {shape: ShapeOrExtentTensor, initVals: Variadic<AnyType>}
    results: {result: Variadic<AnyType>}
    regions: {region: SizedRegion<1>}
    traits: [SingleBlockImplicitTerminator<yield>]
    rules:
      the results are like the initial values:
        holds: type($initVals) == type($result)
        stage: printing
      the region takes a position, an extent and the carried values:
        holds: type(arguments($region)) == [Index, size_type_for([type($shape)]), type($initVals)]
        message: >-
          needs a region that takes (${[Index, size_type_for([type($shape)]), type($initVals)]}),
          but it takes (${type(arguments($region))})
    format: >-
      `(` $shape (`,` $initVals^)? `)` `:` type($shape) custom<ArrowTypes>(type($result))
      custom<RegionAsWritten>($region) attr-dict

  yield:
    extends: Exit
    summary: Gives the carried values of a reduction.
    examples:
      - |
        %r = shape.reduce(%shape, %size) : !shape.shape -> !shape.size {
        ^bb0(%position: index, %extent: !shape.size, %last: !shape.size):
          shape.yield %extent : !shape.size
        }
    traits: ["ParentOneOf<[reduce, function_library]>"]
    rules:
      it yields the parent's results:
        holds: type($operands) == type(parent.results)
        message: yields (${type($operands)}), but its parent has the results (${type(parent.results)})

  debug_print:
    summary: Prints a shape or size, and hands it on.
    examples: ['%r = "shape.debug_print"(%shape) : (!shape.shape) -> !shape.shape']
    operands: {input: ShapeOrSize}
    results: {output: ShapeOrSize}
