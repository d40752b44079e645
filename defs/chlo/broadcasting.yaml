# Functions of the elements of tensors that are first repeated to one shape, as in NumPy.
odsgen: 1

bases:
  Broadcasting:
    description: >-
      `broadcast_dimensions` gives each dimension of the operand of lower rank its place in the other.
      Without it, those are the last. Shapes that do not broadcast give a result without a rank.
    operands: {lhs: Tensor, rhs: Tensor}
    attributes: {broadcast_dimensions: OptionalAttr<DenseI64ArrayAttr>}
    results: {result: Tensor}
    let:
      elements: element_type($lhs)
      low: shape($lhs) if rank($lhs) <= rank($rhs) else shape($rhs)
      high: shape($rhs) if rank($lhs) <= rank($rhs) else shape($lhs)
      sizes: >-
        broadcast_shape($high, spread($low, $broadcast_dimensions, count($high)) if present($broadcast_dimensions)
        else $low)
      limits: $sizes if present($broadcast_dimensions) else broadcast_limits(type(operands), $sizes)
    traits: &gives
      - Pure
      - >-
        stablehlo.Gives<result, stablehlo.bounded($sizes, $limits, $elements) if present($limits)
        else UnrankedTensorType($elements)>
    rules:
      the elements of the operands agree: stablehlo.elements_agree($lhs, $rhs)
      no dimension is negative: $broadcast_dimensions >= 0
    format: $lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($result)
  Arithmetic: {extends: Broadcasting, traits: [SameOperandsAndResultElementType]}
  Symmetric: {extends: Broadcasting, traits: [Commutative]}
  Bitwise: {extends: Symmetric, operands: {lhs: BitTensor, rhs: BitTensor}}

ops:
  broadcast_add:
    extends: Symmetric
    summary: As `stablehlo.add`, with broadcasting.
    examples: ["%c = chlo.broadcast_add %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_maximum:
    extends: Symmetric
    class: BroadcastMaxOp
    summary: As `stablehlo.maximum`, with broadcasting.
    examples: ["%c = chlo.broadcast_maximum %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_minimum:
    extends: Symmetric
    class: BroadcastMinOp
    summary: As `stablehlo.minimum`, with broadcasting.
    examples: ["%c = chlo.broadcast_minimum %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_multiply:
    extends: [Symmetric, Arithmetic]
    class: BroadcastMulOp
    summary: As `stablehlo.multiply`, with broadcasting.
    examples: ["%c = chlo.broadcast_multiply %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_subtract:
    extends: Arithmetic
    class: BroadcastSubOp
    summary: As `stablehlo.subtract`, with broadcasting.
    examples: ["%c = chlo.broadcast_subtract %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_divide:
    extends: Arithmetic
    class: BroadcastDivOp
    summary: As `stablehlo.divide`, with broadcasting.
    examples: ["%c = chlo.broadcast_divide %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_remainder:
    extends: Arithmetic
    class: BroadcastRemOp
    summary: As `stablehlo.remainder`, with broadcasting.
    examples: ["%c = chlo.broadcast_remainder %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_power:
    extends: Arithmetic
    class: BroadcastPowOp
    summary: As `stablehlo.power`, with broadcasting.
    examples: ["%c = chlo.broadcast_power %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_atan2:
    extends: Arithmetic
    summary: As `stablehlo.atan2`, with broadcasting.
    examples: ["%c = chlo.broadcast_atan2 %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_next_after:
    extends: Arithmetic
    summary: As `chlo.next_after`, with broadcasting.
    examples: ["%c = chlo.broadcast_next_after %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_polygamma:
    extends: Arithmetic
    summary: As `chlo.polygamma`, with broadcasting.
    examples: ["%c = chlo.broadcast_polygamma %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
  broadcast_zeta:
    extends: Arithmetic
    summary: As `chlo.zeta`, with broadcasting.
    examples: ["%c = chlo.broadcast_zeta %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>"]
    operands: {lhs: FloatTensor, rhs: FloatTensor}
    results: {result: FloatTensor}
  broadcast_shift_left:
    extends: Arithmetic
    summary: As `stablehlo.shift_left`, with broadcasting.
    examples: ["%c = chlo.broadcast_shift_left %a, %b : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>"]
  broadcast_shift_right_arithmetic:
    extends: Arithmetic
    summary: As `stablehlo.shift_right_arithmetic`, with broadcasting.
    examples: ["%c = chlo.broadcast_shift_right_arithmetic %a, %b : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>"]
  broadcast_shift_right_logical:
    extends: Arithmetic
    summary: As `stablehlo.shift_right_logical`, with broadcasting.
    examples: ["%c = chlo.broadcast_shift_right_logical %a, %b : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>"]
  broadcast_and:
    extends: Bitwise
    summary: As `stablehlo.and`, with broadcasting.
    examples: ["%c = chlo.broadcast_and %a, %b : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>"]
  broadcast_or:
    extends: Bitwise
    summary: As `stablehlo.or`, with broadcasting.
    examples: ["%c = chlo.broadcast_or %a, %b : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>"]
  broadcast_xor:
    extends: Bitwise
    summary: As `stablehlo.xor`, with broadcasting.
    examples: ["%c = chlo.broadcast_xor %a, %b : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>"]

  broadcast_complex:
    extends: Broadcasting
    summary: As `stablehlo.complex`, with broadcasting.
    examples: ["%c = chlo.broadcast_complex %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xcomplex<f32>>"]
    operands: {lhs: FloatTensor, rhs: FloatTensor}
    results: {result: ComplexTensor}
    let: {elements: ComplexType(element_type($lhs))}

  broadcast_compare:
    extends: Broadcasting
    summary: As `stablehlo.compare`, with broadcasting.
    examples:
      - |
        %c = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>}
          : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xi1>
    attributes: {comparison_direction: ComparisonDirectionAttr, compare_type: OptionalAttr<ComparisonTypeAttr>}
    results: {result: BoolTensor}
    let: {elements: I1}

  broadcast_select:
    summary: As `stablehlo.select`, with broadcasting.
    examples:
      - "%c = chlo.broadcast_select %which, %a, %b : (tensor<2x1xi1>, tensor<3xf32>, tensor<f32>) -> tensor<2x3xf32>"
    operands: {pred: stablehlo.BoolTensor, on_true: Tensor, on_false: Tensor}
    results: {result: Tensor}
    let:
      elements: element_type($on_true)
      sizes: broadcast_shape(shape($pred), broadcast_shape(shape($on_true), shape($on_false)))
      limits: broadcast_limits(type(operands), $sizes)
    traits: *gives
    rules:
      the choices have one element type: element_type($on_true) == element_type($on_false)
    format: >-
      $pred `,` $on_true `,` $on_false attr-dict `:` `(` type($pred) `,` type($on_true) `,` type($on_false) `)`
      `->` type($result)

functions:
  broadcast_size:
    summary: The size that two are repeated to. There is none if they differ and neither could be 1.
    parameters: {a: int, b: int}
    is: $b if $a == 1 else $a if $b == 1 else [max($a, $b) for $agree in [stablehlo.sizes_agree($a, $b)] if $agree][0]
  broadcast_shape:
    summary: The shape that two are repeated to, with their last dimensions aligned.
    parameters: {a: List<int>, b: List<int>}
    is: >-
      [broadcast_size($x, $y) for $x, $y in
      zip(repeat(1, max(count($b) - count($a), 0)) + $a, repeat(1, max(count($a) - count($b), 0)) + $b)]
  broadcast_limits:
    summary: >-
      The limits of the `sizes` that two or three tensors are repeated to. They count only if each of theirs has one.
    parameters: {types: Types, sizes: List<int>}
    is: >-
      $sizes if any(dynamic in stablehlo.limits($type) for $type in $types)
      else broadcast_shape(stablehlo.limits($types[0]), broadcast_shape(stablehlo.limits($types[1]),
      stablehlo.limits($types[-1])))
  spread:
    summary: >-
      The shape of that rank with the sizes at their places, and ones elsewhere. There is none if a place is out of
      range.
    parameters: {sizes: List<int>, places: List<int>, rank: int}
    is: >-
      [([1] + [$size for $size, $place in zip($sizes, stablehlo.picked(range($rank), $places)) if $place == $at])[-1]
      for $at in range($rank)]
