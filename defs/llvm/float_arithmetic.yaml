# Arithmetic on floats.
odsgen: 1

bases:
  FloatBinary:
    extends: [Binary, FastMath]
    operands: {lhs: Floats, rhs: Floats}
    results: {res: Floats}
    traits: [Pure]

ops:
  fadd:
    extends: FloatBinary
    class: FAddOp
    summary: The sum of two floats.
    examples: ["%r = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<fast>} : f32"]

  fsub:
    extends: FloatBinary
    class: FSubOp
    summary: The difference of two floats.
    examples: ["%r = llvm.fsub %a, %b : f32"]

  fmul:
    extends: FloatBinary
    class: FMulOp
    summary: The product of two floats.
    examples: ["%r = llvm.fmul %a, %b : f32"]

  fdiv:
    extends: FloatBinary
    class: FDivOp
    summary: The quotient of two floats.
    examples: ["%r = llvm.fdiv %a, %b : f32"]

  frem:
    extends: FloatBinary
    class: FRemOp
    summary: The remainder of two floats, with the sign of the first.
    examples: ["%r = llvm.frem %a, %b : f32"]

  fneg:
    extends: FastMath
    class: FNegOp
    summary: A float with the other sign.
    examples: ["%r = llvm.fneg %a : f32"]
    operands: {operand: Floats}
    results: {res: Floats}
    traits: [Pure, SameOperandsAndResultType]
    format: $operand attr-dict `:` type($res)
