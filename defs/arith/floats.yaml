# Floating-point arithmetic.
odsgen: 1

functions:
  breaks_promise:
    summary: Whether one of the numbers is a NaN or an infinity that the flags rule out.
    parameters: {flags: FastMathFlags, numbers: List<float>}
    is: >-
      (nnan in $flags and any(is_nan($number) for $number in $numbers))
      or (ninf in $flags and any(is_infinite($number) for $number in $numbers))
  allows_other_results:
    parameters: [flags]
    is: $flags & (reassoc | nsz | arcp | contract | afn) != none

bases:
  Float:
    extends: [Elementwise, FastMath]
    results: {result: FloatLike}
    traits: [Pure, SameOperandsAndResultType]
  FloatBinary:
    extends: Float
    operands: {lhs: FloatLike, rhs: FloatLike}
    format: $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
    poison_if: breaks_promise($fastmath, [$lhs, $rhs, $result])
    approximate_if: allows_other_results($fastmath)

ops:
  addf:
    extends: FloatBinary
    class: AddFOp
    summary: The sum.
    examples: ["%r = arith.addf %a, %b fastmath<fast> : f32"]
    traits: [Commutative]
    computes: {result: $lhs + $rhs}

  subf:
    extends: FloatBinary
    class: SubFOp
    summary: The difference.
    examples: ["%r = arith.subf %a, %b : f32"]
    computes: {result: $lhs - $rhs}

  mulf:
    extends: FloatBinary
    class: MulFOp
    summary: The product.
    examples: ["%r = arith.mulf %a, %b fastmath<nnan,ninf> : f32"]
    traits: [Commutative]
    computes: {result: $lhs * $rhs}

  divf:
    extends: FloatBinary
    class: DivFOp
    summary: The quotient.
    examples: ["%r = arith.divf %a, %b : f32"]
    computes: {result: $lhs / $rhs}

  remf:
    extends: FloatBinary
    class: RemFOp
    summary: The remainder, which has the sign of the dividend.
    examples: ["%r = arith.remf %a, %b : f32"]
    computes:
      result: >-
        $lhs % $rhs if is_nan($lhs) or is_nan($rhs) or is_infinite($lhs) or $rhs == 0
        else $lhs if is_infinite($rhs)
        else with_sign(abs($lhs) % abs($rhs), is_negative($lhs))

  maximumf:
    extends: FloatBinary
    class: MaximumFOp
    summary: The greater, or NaN if either is NaN.
    examples: ["%r = arith.maximumf %a, %b : f32"]
    traits: [Commutative]
    computes: {result: "max($lhs, $rhs)"}

  minimumf:
    extends: FloatBinary
    class: MinimumFOp
    summary: The lesser, or NaN if either is NaN.
    examples: ["%r = arith.minimumf %a, %b : f32"]
    traits: [Commutative]
    computes: {result: "min($lhs, $rhs)"}

  maxnumf:
    extends: FloatBinary
    class: MaxNumFOp
    summary: The greater; a NaN loses to a number.
    examples: ["%r = arith.maxnumf %a, %b : f32"]
    traits: [Commutative]
    computes: {result: "$rhs if is_nan($lhs) else $lhs if is_nan($rhs) else max($lhs, $rhs)"}

  minnumf:
    extends: FloatBinary
    class: MinNumFOp
    summary: The lesser; a NaN loses to a number.
    examples: ["%r = arith.minnumf %a, %b : f32"]
    traits: [Commutative]
    computes: {result: "$rhs if is_nan($lhs) else $lhs if is_nan($rhs) else min($lhs, $rhs)"}

  negf:
    extends: Float
    class: NegFOp
    summary: The same number with the other sign.
    examples: ["%r = arith.negf %a : f32"]
    operands: {operand: FloatLike}
    format: $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
    computes: {result: "with_sign($operand, not is_negative($operand))"}
    poison_if: breaks_promise($fastmath, [$operand])
    approximate_if: allows_other_results($fastmath)

  cmpf:
    extends: [Compare, FastMath]
    class: CmpFOp
    summary: Compares two floats. With a NaN, the `o` predicates are false and the `u` predicates true.
    examples: ["%less = arith.cmpf olt, %a, %b : f32"]
    operands: {lhs: FloatLike, rhs: FloatLike}
    attributes: {predicate: CmpFPredicate}
    format: $predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
    computes:
      result: >-
        $predicate in [ueq, ugt, uge, ult, ule, une, uno, "true"] if is_nan($lhs) or is_nan($rhs)
        else $predicate in [oeq, oge, ole, ord, ueq, uge, ule, "true"] if $lhs == $rhs
        else $predicate in [olt, ole, one, ord, ult, ule, une, "true"] if $lhs < $rhs
        else $predicate in [ogt, oge, one, ord, ugt, uge, une, "true"]
    poison_if: not (present($lhs) and present($rhs)) or breaks_promise($fastmath, [$lhs, $rhs])
