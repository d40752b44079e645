"""`--convert-math-to-llvm`. What LLVM has no intrinsic for is computed, or left to the C library."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.elementwise import elementwise, fastmath, one_to_one
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import I32, width_of
from odsgen.rewrite.navigation import region_of
from odsgen_dialects import llvm, math

LOWERINGS = Lowerings()


one_to_one(
    LOWERINGS,
    {
        math.AbsFOp: llvm.FAbsOp,
        math.CopySignOp: llvm.CopySignOp,
        math.CeilOp: llvm.FCeilOp,
        math.FloorOp: llvm.FFloorOp,
        math.RoundOp: llvm.RoundOp,
        math.RoundEvenOp: llvm.RoundEvenOp,
        math.TruncOp: llvm.FTruncOp,
        math.FmaOp: llvm.FMAOp,
        math.SqrtOp: llvm.SqrtOp,
        math.PowFOp: llvm.PowOp,
        math.ExpOp: llvm.ExpOp,
        math.Exp2Op: llvm.Exp2Op,
        math.LogOp: llvm.LogOp,
        math.Log2Op: llvm.Log2Op,
        math.Log10Op: llvm.Log10Op,
        math.SinOp: llvm.SinOp,
        math.CosOp: llvm.CosOp,
        math.TanOp: llvm.TanOp,
        math.AsinOp: llvm.ASinOp,
        math.AcosOp: llvm.ACosOp,
        math.AtanOp: llvm.ATanOp,
        math.Atan2Op: llvm.ATan2Op,
        math.SinhOp: llvm.SinhOp,
        math.CoshOp: llvm.CoshOp,
        math.TanhOp: llvm.TanhOp,
        math.CtPopOp: llvm.CtPopOp,
    },
)

# The masks of `llvm.intr.is.fpclass`.
_CLASSES: dict[type[ir.Operation], int] = {
    math.IsNaNOp: 0x3,
    math.IsInfOp: 0x204,
    math.IsNormalOp: 0x108,
    math.IsFiniteOp: 0x1F8,
}


@elementwise(LOWERINGS, *_CLASSES)
def lower_classification(op: ir.Operation, b: Builder, result: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.intr_is_fpclass(x, _CLASSES[type(op)])


@elementwise(LOWERINGS, math.AbsIOp)
def lower_absi(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.intr_abs(x, False)


@elementwise(LOWERINGS, math.CountLeadingZerosOp)
def lower_ctlz(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.intr_ctlz(x, False)


@elementwise(LOWERINGS, math.CountTrailingZerosOp)
def lower_cttz(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.intr_cttz(x, False)


@elementwise(LOWERINGS, math.RsqrtOp)
def lower_rsqrt(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.fdiv(b.number(type, 1), llvm.intr_sqrt(x, fastmath(op)), fastmath(op))


@elementwise(LOWERINGS, math.ExpM1Op)
def lower_expm1(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.fsub(llvm.intr_exp(x, fastmath(op)), b.number(type, 1), fastmath(op))


@elementwise(LOWERINGS, math.Log1pOp)
def lower_log1p(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    return llvm.intr_log(llvm.fadd(b.number(type, 1), x, fastmath(op)), fastmath(op))


@elementwise(LOWERINGS, math.SincosOp)
def lower_sincos(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> list[ir.Value]:
    return [llvm.intr_sin(x, fastmath(op)), llvm.intr_cos(x, fastmath(op))]


@elementwise(LOWERINGS, math.ClampFOp)
def lower_clampf(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value, low: ir.Value, high: ir.Value) -> ir.Value:
    return llvm.intr_maximum(llvm.intr_minimum(x, high, fastmath(op)), low, fastmath(op))


@elementwise(LOWERINGS, math.FPowIOp)
def lower_fpowi(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value, power: ir.Value) -> ir.Value:
    """LLVM's intrinsic takes one power, and only as wide as C's `int`."""
    if isinstance(power.type, ir.IntegerType) and power.type.width <= 32:
        return llvm.intr_powi(x, b.resized(power, I32, signed=True), fastmath(op))
    # As a float, a large power may lose its last bit, which decides the sign.
    magnitude = llvm.intr_pow(llvm.intr_fabs(x), llvm.sitofp(type, power), fastmath(op))
    is_odd = llvm.icmp("ne", llvm.and_(power, b.number(power.type, 1)), b.number(power.type, 0))
    return llvm.select(is_odd, llvm.intr_copysign(magnitude, x), magnitude)


@elementwise(LOWERINGS, math.CbrtOp, math.ErfOp, math.ErfcOp, math.AsinhOp, math.AcoshOp, math.AtanhOp)
def lower_to_c_library(op: ir.Operation, b: Builder, type: ir.Type, x: ir.Value) -> ir.Value:
    name = op.name.removeprefix("math.")
    if not isinstance(type, ir.FloatType) or type.width > 64:
        raise UnsupportedError(f"LLVM has no intrinsic for it, and the C library's '{name}' does not take '{type}'")
    if type.width >= 32:
        return b.call(name + "f" * (type.width == 32), [x], type)[0]
    single = ir.FloatType.get("f32")
    return llvm.fptrunc(type, b.call(f"{name}f", [llvm.fpext(single, x)], single)[0])


@elementwise(LOWERINGS, math.IPowIOp)
def lower_ipowi(op: ir.Operation, b: Builder, type: ir.Type, base: ir.Value, power: ir.Value) -> ir.Value:
    if not isinstance(type, ir.IntegerType):
        raise UnsupportedError("LLVM has no intrinsic for it, and only scalars are computed by a loop")
    return b.call(f"__odsgen_ipowi_i{width_of(type)}", [base, power], type, lambda entry: _define_ipowi(b, entry))[0]


def _define_ipowi(b: Builder, entry: ir.Block) -> None:
    """Square and multiply. A negative power gives 0 unless the base is 1 or -1, as division would."""
    base, power = entry.arguments
    zero, one = b.number(base.type, 0), b.number(base.type, 1)
    loop, done = (b.rewriter.create_block(region_of(entry), [base.type] * count) for count in (3, 0))
    llvm.br([one, base, power], loop)
    with b.rewriter.at(loop):
        so_far, square, bits = loop.arguments
        product = llvm.select(llvm.icmp("ne", llvm.and_(bits, one), zero), llvm.mul(so_far, square), so_far)
        following = [product, llvm.mul(square, square), llvm.lshr(bits, one)]
        llvm.cond_br(llvm.icmp("ugt", bits, one), following, [], loop, done)
    with b.rewriter.at(done):
        is_fraction = llvm.and_(llvm.icmp("slt", power, zero), llvm.icmp("ne", llvm.intr_abs(base, False), one))
        llvm.return_(llvm.select(is_fraction, zero, product))
