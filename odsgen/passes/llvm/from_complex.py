"""`--convert-complex-to-llvm`. A complex number is a struct of its real and its imaginary part."""

from __future__ import annotations

from functools import partial

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.elementwise import check_computable, fastmath
from odsgen.passes.llvm.patterns import Lowerings
from odsgen_dialects import complex, llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Parts = tuple[ir.Value, ir.Value]
    Binary = Callable[[ir.Value, ir.Value], ir.Value]

LOWERINGS = Lowerings()


def _parts(b: Builder, number: ir.Value) -> Parts:
    struct = b.value(number)
    return llvm.extractvalue(struct, [0]), llvm.extractvalue(struct, [1])


def _float_parts(b: Builder, number: ir.Value[ir.ComplexType]) -> Parts:
    check_computable(number.type.element_type)
    return _parts(b, number)


def _number(b: Builder, real: ir.Value, imaginary: ir.Value) -> ir.Value:
    blank = llvm.mlir_poison(b.type(b.op.results[0].type))
    return llvm.insertvalue(llvm.insertvalue(blank, real, [0]), imaginary, [1])


def _arithmetic(op: ir.Operation) -> list[Binary]:
    """Addition, subtraction, multiplication and division, with the op's fast-math flags."""
    return [partial(build, fastmathFlags=fastmath(op)) for build in (llvm.fadd, llvm.fsub, llvm.fmul, llvm.fdiv)]


@LOWERINGS.of(complex.ConstantOp)
def lower_constant(op: complex.ConstantOp, b: Builder) -> ir.Value:
    part = b.type(op.complex.type.element_type)
    return _number(b, *[llvm.mlir_constant(part, number) for number in op.value.elements])


@LOWERINGS.of(complex.CreateOp)
def lower_create(op: complex.CreateOp, b: Builder) -> ir.Value:
    return _number(b, b.value(op.real), b.value(op.imaginary))


@LOWERINGS.of(complex.ReOp, complex.ImOp)
def lower_part(op: complex.ReOp | complex.ImOp, b: Builder) -> ir.Value:
    return llvm.extractvalue(b.value(op.complex), [int(isinstance(op, complex.ImOp))])


@LOWERINGS.of(complex.NegOp, complex.ConjOp)
def lower_negation(op: complex.NegOp | complex.ConjOp, b: Builder) -> ir.Value:
    real, imaginary = _float_parts(b, op.complex)
    if isinstance(op, complex.NegOp):
        real = llvm.fneg(real, fastmath(op))
    return _number(b, real, llvm.fneg(imaginary, fastmath(op)))


@LOWERINGS.of(complex.AddOp, complex.SubOp)
def lower_sum(op: complex.AddOp | complex.SubOp, b: Builder) -> ir.Value:
    add, subtract, _, _ = _arithmetic(op)
    combine = add if isinstance(op, complex.AddOp) else subtract
    return _number(b, *map(combine, _float_parts(b, op.lhs), _float_parts(b, op.rhs)))


@LOWERINGS.of(complex.MulOp)
def lower_product(op: complex.MulOp, b: Builder) -> ir.Value:
    add, subtract, multiply, _ = _arithmetic(op)
    (x, y), (u, v) = _float_parts(b, op.lhs), _float_parts(b, op.rhs)
    return _number(b, subtract(multiply(x, u), multiply(y, v)), add(multiply(y, u), multiply(x, v)))


@LOWERINGS.of(complex.DivOp)
def lower_quotient(op: complex.DivOp, b: Builder) -> ir.Value:
    """Both sides are multiplied by `p - qi`: the divisor's conjugate, or that divided by its larger part."""
    add, subtract, multiply, divide = _arithmetic(op)
    (x, y), (u, v) = _float_parts(b, op.lhs), _float_parts(b, op.rhs)
    p, q = u, v
    if b.conversion.scales_complex_division:  # The squares of the parts may overflow where the quotient does not.
        larger = llvm.select(llvm.fcmp("olt", llvm.intr_fabs(u), llvm.intr_fabs(v)), v, u)
        p, q = divide(u, larger), divide(v, larger)
    divisor = add(multiply(u, p), multiply(v, q))
    real, imaginary = add(multiply(x, p), multiply(y, q)), subtract(multiply(y, p), multiply(x, q))
    return _number(b, divide(real, divisor), divide(imaginary, divisor))


@LOWERINGS.of(complex.AbsOp)
def lower_abs(op: complex.AbsOp, b: Builder) -> ir.Value:
    add, _, multiply, _ = _arithmetic(op)
    x, y = _float_parts(b, op.complex)
    return llvm.intr_sqrt(add(multiply(x, x), multiply(y, y)), fastmath(op))


@LOWERINGS.of(complex.AngleOp)
def lower_angle(op: complex.AngleOp, b: Builder) -> ir.Value:
    x, y = _float_parts(b, op.complex)
    return llvm.intr_atan2(y, x, fastmath(op))


@LOWERINGS.of(complex.EqualOp, complex.NotEqualOp)
def lower_comparison(op: complex.EqualOp | complex.NotEqualOp, b: Builder) -> ir.Value:
    (x, y), (u, v) = _float_parts(b, op.lhs), _float_parts(b, op.rhs)
    if isinstance(op, complex.EqualOp):
        return llvm.and_(llvm.fcmp("oeq", x, u), llvm.fcmp("oeq", y, v))
    return llvm.or_(llvm.fcmp("une", x, u), llvm.fcmp("une", y, v))


@LOWERINGS.of(*[op for op in complex.DIALECT.ops.values() if not any(op in each.roots for each in LOWERINGS.patterns)])
def refuse_other_op(op: ir.Operation, b: Builder) -> None:
    raise UnsupportedError("only complex arithmetic has a lowering; compute it from 'complex.re' and 'complex.im'")
