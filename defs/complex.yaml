odsgen: 1
dialect: complex
summary: Arithmetic on complex numbers.
imports: [arith]
hooks: odsgen.hooks.complex

attributes:
  number:
    summary: A complex number of floats.
    examples: ["#complex.number<:f32 1.500000e+00, -2.000000e+00> : complex<f32>"]
    parameters: {real: FloatAttr, imag: FloatAttr, type: AnyComplex}
    traits: [TypedAttrInterface]
    rules:
      both parts have the element type: "[$real.type, $imag.type] == $type.element_type"
    hooks: [parse, print]

constraints:
  FloatComplex: Complex<AnyFloat>

functions:
  total_width:
    summary: The bits in a scalar, or in both halves of a complex number.
    parameters: {type: Type}
    is: 2 * bit_width(($type as ComplexType).element_type) if $type is ComplexType else bit_width($type)

traits:
  RealValued:
    summary: The result is one float, like each half of the operand `complex`.
    parameters: [result]
    rules:
      complex element type matches result type: type($result) == type($complex).element_type

bases:
  Unary:
    extends: arith.FastMath
    operands: {complex: FloatComplex}
    traits: [Pure, Elementwise]
    format: $complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)
  Function:
    extends: Unary
    results: {result: FloatComplex}
    traits: [SameOperandsAndResultType]
  Measure:
    extends: Unary
    results: {result: AnyFloat}
    traits: [RealValued<result>]
  Binary:
    extends: arith.FastMath
    operands: {lhs: FloatComplex, rhs: FloatComplex}
    results: {result: FloatComplex}
    traits: [Pure, SameOperandsAndResultType, Elementwise]
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  Comparison:
    operands: {lhs: FloatComplex, rhs: FloatComplex}
    results: {result: I1}
    traits: [Pure, "AllTypesMatch<[lhs, rhs]>", Elementwise]
    format: $lhs `,` $rhs attr-dict `:` type($lhs)

ops:
  # Putting together and taking apart.
  constant:
    summary: A complex number that is known.
    examples: ["%r = complex.constant [0.5 : f32, -1.0 : f32] : complex<f32>"]
    attributes: {value: ArrayAttr}
    results: {complex: AnyComplex}
    traits: [ConstantLike, Pure]
    rules:
      the value has two parts:
        holds: count($value) == 2
        message: needs a real and an imaginary part in 'value', but it has ${count($value)} elements
      each part is a number of the element type:
        each: $part in $value.elements
        holds: $part is IntegerAttr | FloatAttr and ($part as TypedAttr).type == type($complex).element_type
        message: needs parts that are numbers of type ${type($complex).element_type}, but got ${$part}
    result_names: {complex: cst}
    format: $value attr-dict `:` type($complex)

  create:
    summary: The number with this real and imaginary part.
    examples: ["%r = complex.create %x, %y : complex<f32>"]
    operands: {real: AnyFloat, imaginary: AnyFloat}
    results: {complex: FloatComplex}
    traits: [Pure]
    rules:
      all of {real, imaginary} have same type: type($real) == type($imaginary)
      complex element type matches real operand type: type($real) == type($complex).element_type
      complex element type matches imaginary operand type: type($complex) == ComplexType(type($imaginary))
    format: $real `,` $imaginary attr-dict `:` type($complex)

  re:
    extends: Unary
    summary: The real part.
    examples: ["%r = complex.re %z : complex<f32>"]
    results: {real: AnyFloat}
    traits: [RealValued<real>]

  im:
    extends: Unary
    summary: The imaginary part.
    examples: ["%r = complex.im %z : complex<f32>"]
    results: {imaginary: AnyFloat}
    traits: [RealValued<imaginary>]

  abs:
    extends: Measure
    summary: The distance from zero.
    examples: ["%r = complex.abs %z : complex<f32>"]

  angle:
    extends: Measure
    summary: The angle to the positive real axis.
    examples: ["%r = complex.angle %z : complex<f32>"]

  bitcast:
    summary: The bits of a complex number as one integer or float, or the other way.
    examples: ["%r = complex.bitcast %z : complex<f32> to i64"]
    operands: {operand: AnyType}
    results: {result: AnyType}
    traits: [Pure]
    rules:
      it casts between a complex number and a scalar:
        holds: >-
          type($operand) == type($result)
          or type($operand) is AnyComplex and type($result) is AnyInteger | AnyFloat
          or type($result) is AnyComplex and type($operand) is AnyInteger | AnyFloat
        message: casts between a complex type and an integer or float, not from ${type($operand)} to ${type($result)}
      both have the same width:
        holds: type($operand) == type($result) or total_width($operand) == total_width($result)
        message: cannot cast ${total_width($operand)} bits to ${total_width($result)}
    format: $operand attr-dict `:` type($operand) `to` type($result)

  # Arithmetic.
  add:
    extends: Binary
    summary: The sum.
    examples: ["%r = complex.add %z, %w : complex<f32>"]

  sub:
    extends: Binary
    summary: The difference.
    examples: ["%r = complex.sub %z, %w : complex<f32>"]

  mul:
    extends: Binary
    summary: The product.
    examples: ["%r = complex.mul %z, %w : complex<f32>"]

  div:
    extends: Binary
    summary: The quotient.
    examples: ["%r = complex.div %z, %w : complex<f32>"]

  neg:
    extends: Function
    summary: Both parts with the other sign.
    examples: ["%r = complex.neg %z : complex<f32>"]

  conj:
    extends: Function
    summary: The number with the other sign on its imaginary part.
    examples: ["%r = complex.conj %z : complex<f32>"]

  sign:
    extends: Function
    summary: The number divided by its magnitude; zero stays zero.
    examples: ["%r = complex.sign %z : complex<f32>"]

  eq:
    extends: Comparison
    class: EqualOp
    summary: Whether both parts are equal.
    examples: ["%r = complex.eq %z, %w : complex<f32>"]

  neq:
    extends: Comparison
    class: NotEqualOp
    summary: Whether either part differs.
    examples: ["%r = complex.neq %z, %w : complex<f32>"]

  # Functions.
  sqrt:
    extends: Function
    summary: The principal square root.
    examples: ["%r = complex.sqrt %z : complex<f32>"]

  rsqrt:
    extends: Function
    summary: One over the principal square root.
    examples: ["%r = complex.rsqrt %z : complex<f32>"]

  pow:
    extends: Binary
    summary: A complex number to a complex power.
    examples: ["%r = complex.pow %z, %w : complex<f32>"]

  powi:
    summary: A complex number to the power of a signed integer.
    examples: ["%r = complex.powi %z, %n : complex<f32>, i32"]
    operands: {lhs: FloatComplex, rhs: AnySignlessInteger}
    attributes: {fastmath: OptionalAttr<arith.FastMathAttr>}
    results: {result: FloatComplex}
    traits: [Pure, Elementwise, SameOperandsAndResultShape, "AllTypesMatch<[lhs, result]>"]
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)

  exp:
    extends: Function
    summary: The number e to a power.
    examples: ["%r = complex.exp %z : complex<f32>"]

  expm1:
    extends: Function
    summary: "`exp(z) - 1`, accurate near zero."
    examples: ["%r = complex.expm1 %z : complex<f32>"]

  log:
    extends: Function
    summary: The principal natural logarithm.
    examples: ["%r = complex.log %z : complex<f32>"]

  log1p:
    extends: Function
    summary: "`log(1 + z)`, accurate near zero."
    examples: ["%r = complex.log1p %z : complex<f32>"]

  sin:
    extends: Function
    summary: The sine.
    examples: ["%r = complex.sin %z : complex<f32>"]

  cos:
    extends: Function
    summary: The cosine.
    examples: ["%r = complex.cos %z : complex<f32>"]

  tan:
    extends: Function
    summary: The tangent.
    examples: ["%r = complex.tan %z : complex<f32>"]

  tanh:
    extends: Function
    summary: The hyperbolic tangent.
    examples: ["%r = complex.tanh %z : complex<f32>"]

  atan2:
    extends: Binary
    summary: The arctangent of `lhs / rhs`, continued to complex numbers.
    examples: ["%r = complex.atan2 %z, %w : complex<f32>"]
