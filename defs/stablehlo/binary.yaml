# Functions of the elements at each position of two or three tensors.
odsgen: 1

bases:
  Binary:
    operands: {lhs: Tensor, rhs: Tensor}
    results: {result: Tensor}
    traits: [Elementwise, SameOperandsAndResultShape, PureIfStatic]
    rules:
      a plain number has the other operand's type: {holds: type($lhs) == type($rhs), stage: building}
    format: $lhs `,` $rhs attr-dict `:` custom<TypeOrSignature>(type($lhs), type($rhs), type($result))
  BinaryOfOneType: {extends: Binary, traits: [AgreeingTypes<result>]}
  Symmetric: {extends: BinaryOfOneType, traits: [IsCommutative]}
  Arithmetic:
    extends: BinaryOfOneType
    operands: {lhs: NumberTensor, rhs: NumberTensor}
    results: {result: NumberTensor}
  Shift: {extends: BinaryOfOneType, operands: {lhs: IntTensor, rhs: IntTensor}, results: {result: IntTensor}}
  Bitwise: {extends: Symmetric, operands: {lhs: BitTensor, rhs: BitTensor}}

ops:
  add:
    extends: Binary
    summary: The sum; for truth values, whether either is true.
    examples:
      - "%c = stablehlo.add %a, %b : tensor<4xf32>"
      - "%c = stablehlo.add %a, %b : (tensor<?x2xf32>, tensor<3x?xf32>) -> tensor<3x2xf32>"
    operands: {lhs: AxisTensor, rhs: AxisTensor}
    results: {result: AxisTensor}
    let:
      types: type([$lhs, $rhs, $result])
      elements: element_type($rhs) if is_per_axis($rhs) and not is_per_axis($lhs) else element_type($lhs)
    traits: [IsCommutative, "Gives<result, with_element_type(most_specific(type(operands)), $elements)>"]
    rules:
      the sizes of each operand are within the bounds of the other: extents_agree($lhs, $rhs)
      all have one element type, or all are quantized (C1, C2): >-
        same(element_type($types)) or all(is_quantized($type) for $type in $types)
      all are stored in one type and stand for one (C3, C4): >-
        not is_quantized($result) or same([quantization($type).storage_type for $type in $types])
        and same([quantization($type).expressed_type for $type in $types])
      the result is quantized along an axis if an operand is, and along the same (C5 to C7): >-
        is_per_axis($result) == is_per_axis($elements)
        and same([quantization($type).axis for $type in $types if is_per_axis($type)])

  multiply:
    extends: Symmetric
    class: MulOp
    summary: The product; for truth values, whether both are true.
    examples: ["%c = stablehlo.multiply %a, %b : tensor<4xf32>"]
  maximum:
    extends: Symmetric
    class: MaxOp
    summary: The greater of two numbers, or a NaN if either is one.
    examples: ["%c = stablehlo.maximum %a, %b : tensor<4xf32>"]
  minimum:
    extends: Symmetric
    class: MinOp
    summary: The lesser of two numbers, or a NaN if either is one.
    examples: ["%c = stablehlo.minimum %a, %b : tensor<4xf32>"]
  subtract:
    extends: Arithmetic
    summary: The difference.
    examples: ["%c = stablehlo.subtract %a, %b : tensor<4xf32>"]
  divide:
    extends: Arithmetic
    class: DivOp
    summary: The quotient, which for integers is rounded towards zero.
    examples: ["%c = stablehlo.divide %a, %b : tensor<4xf32>"]
  remainder:
    extends: Arithmetic
    class: RemOp
    summary: What a division leaves over, with the sign of the dividend.
    examples: ["%c = stablehlo.remainder %a, %b : tensor<4xf32>"]
  power:
    extends: Arithmetic
    class: PowOp
    summary: The first operand to the power of the second.
    examples: ["%c = stablehlo.power %a, %b : tensor<4xf32>"]
  atan2:
    extends: BinaryOfOneType
    summary: The angle of the point whose `y` and `x` are the operands.
    examples: ["%c = stablehlo.atan2 %a, %b : tensor<4xf32>"]
    operands: {lhs: InexactTensor, rhs: InexactTensor}
    results: {result: InexactTensor}

  shift_left:
    extends: Shift
    summary: The bits moved up, with zeros behind them.
    examples: ["%c = stablehlo.shift_left %a, %b : tensor<4xi32>"]
  shift_right_arithmetic:
    extends: Shift
    summary: The bits moved down, with copies of the sign behind them.
    examples: ["%c = stablehlo.shift_right_arithmetic %a, %b : tensor<4xi32>"]
  shift_right_logical:
    extends: Shift
    summary: The bits moved down, with zeros behind them.
    examples: ["%c = stablehlo.shift_right_logical %a, %b : tensor<4xi32>"]
  and:
    extends: Bitwise
    summary: The bits that are set in both.
    examples: ["%c = stablehlo.and %a, %b : tensor<4xi1>"]
  or:
    extends: Bitwise
    summary: The bits that are set in either.
    examples: ["%c = stablehlo.or %a, %b : tensor<4xui8>"]
  xor:
    extends: Bitwise
    summary: The bits that are set in just one.
    examples: ["%c = stablehlo.xor %a, %b : tensor<4xi32>"]

  complex:
    extends: Binary
    summary: The complex number with this real and imaginary part.
    examples: ["%z = stablehlo.complex %re, %im : tensor<4xcomplex<f32>>"]
    operands: {lhs: &part "RankedTensorOf<[WideFloat]>", rhs: *part}
    results: {result: "RankedTensorOf<[ComplexFloat]>"}
    traits: [SameOperandsElementType, "Gives<result, with_element_type($lhs, ComplexType(element_type($lhs)))>"]
    format: $lhs `,` $rhs attr-dict `:` custom<ComplexTypes>(type($lhs), type($rhs), type($result))

  compare:
    extends: Binary
    summary: Whether two numbers stand in a relation.
    examples: ["%less = stablehlo.compare LT, %a, %b, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>"]
    attributes: {comparison_direction: ComparisonDirectionAttr, compare_type: OptionalAttr<ComparisonTypeAttr>}
    results: {result: BoolTensor}
    traits: ["Gives<result, with_element_type($lhs, I1)>"]
    rules:
      the elements of the operands agree (C1): elements_agree($lhs, $rhs)
    format: "`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)? custom<Signature>()"

  select:
    summary: The element of one tensor where a condition is true, and that of another where it is false.
    examples: ["%c = stablehlo.select %which, %a, %b : tensor<4xi1>, tensor<4xf32>"]
    operands: {pred: BoolTensor, on_true: Tensor, on_false: Tensor}
    results: {result: Tensor}
    traits: [PureIfStatic, "Gives<result, most_specific(type([$on_true, $on_false]))>"]
    rules:
      the types of the choices agree (C2): types_agree($on_true, $on_false)
      the condition is a scalar or has their shape (C1): rank($pred) == 0 or shapes_agree(shape($pred), shape($on_true))
    format: >-
      $pred `,` $on_true `,` $on_false attr-dict `:`
      custom<SelectTypes>(type($pred), type($on_true), type($on_false), type($result))

  clamp:
    summary: The nearest number between two limits.
    examples: ["%y = stablehlo.clamp %low, %x, %high : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>"]
    operands: {min: Tensor, operand: Tensor, max: Tensor}
    results: {result: Tensor}
    traits: [PureIfStatic, AgreeingElements, "Gives<result, type($operand)>"]
    rules:
      each limit is a scalar or has the operand's shape (C1, C2): >-
        all(rank($limit) == 0 or shapes_agree(shape($limit), shape($operand)) for $limit in type([$min, $max]))
    format: >-
      $min `,` $operand `,` $max attr-dict `:` custom<TypeOrSignature>(type($min), type($operand), type($max), type($result))
