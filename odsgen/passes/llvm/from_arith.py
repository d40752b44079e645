"""`--convert-arith-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.elementwise import elementwise, fastmath, one_to_one, row_by_row
from odsgen.passes.llvm.integers import add_integer_lowerings
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import like, width_of
from odsgen_dialects import arith, llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LOWERINGS = Lowerings()


add_integer_lowerings(LOWERINGS, arith.DIALECT)
one_to_one(
    LOWERINGS,
    {
        arith.AddFOp: llvm.FAddOp,
        arith.SubFOp: llvm.FSubOp,
        arith.MulFOp: llvm.FMulOp,
        arith.DivFOp: llvm.FDivOp,
        arith.RemFOp: llvm.FRemOp,
        arith.NegFOp: llvm.FNegOp,
        arith.MaximumFOp: llvm.MaximumOp,
        arith.MinimumFOp: llvm.MinimumOp,
        arith.MaxNumFOp: llvm.MaxNumOp,
        arith.MinNumFOp: llvm.MinNumOp,
        arith.ExtSIOp: llvm.SExtOp,
        arith.ExtUIOp: llvm.ZExtOp,
        arith.TruncIOp: llvm.TruncOp,
        arith.ExtFOp: llvm.FPExtOp,
        arith.SIToFPOp: llvm.SIToFPOp,
        arith.UIToFPOp: llvm.UIToFPOp,
        arith.FPToSIOp: llvm.FPToSIOp,
        arith.FPToUIOp: llvm.FPToUIOp,
    },
)

_ROUNDING_MODES = {
    "to_nearest_even": "tonearest",
    "downward": "downward",
    "upward": "upward",
    "toward_zero": "towardzero",
    "to_nearest_away": "tonearestaway",
}


@LOWERINGS.of(arith.ConstantOp)
def lower_constant(op: arith.ConstantOp, b: Builder) -> ir.Value:
    if isinstance(op.result.type, ir.BaseMemRefType):
        raise UnsupportedError("a constant memref has no address; use 'memref.global'")
    return llvm.mlir_constant(b.type(op.result.type), op.value)


@LOWERINGS.of(arith.SelectOp)
def lower_select(op: arith.SelectOp, b: Builder) -> ir.Value | Sequence[ir.Value]:
    if isinstance(op.condition.type, ir.IntegerType):
        return llvm.select(op.condition, b.value(op.true_value), b.value(op.false_value))
    return row_by_row(op, b, lambda _op, _b, _type, *operands: llvm.select(*operands))


@LOWERINGS.of(arith.BitcastOp)
def lower_bitcast(op: arith.BitcastOp, b: Builder) -> ir.Value | Sequence[ir.Value]:
    source = b.value(op.in_)
    if source.type is b.type(op.out.type):
        return source
    if isinstance(op.out.type, ir.MemRefType) or isinstance(op.in_.type, ir.MemRefType):
        raise UnsupportedError("it changes more of a memref than the element type")
    return row_by_row(op, b, lambda _op, _b, type, operand: llvm.bitcast(type, operand))


@elementwise(LOWERINGS, arith.IndexCastOp, arith.IndexCastUIOp)
def lower_index_cast(op: ir.Operation, b: Builder, type: ir.Type, operand: ir.Value) -> ir.Value:
    if isinstance(op.results[0].type, ir.BaseMemRefType):
        raise UnsupportedError("a memref cannot change the width of its elements in place")
    return b.resized(operand, type, signed=isinstance(op, arith.IndexCastOp))


@elementwise(LOWERINGS, arith.TruncFOp)
def lower_truncf(op: arith.TruncFOp, b: Builder, type: ir.Type, operand: ir.Value) -> ir.Value:
    if op.roundingmode is None:
        return llvm.fptrunc(type, operand)
    return llvm.intr_experimental_constrained_fptrunc(type, operand, _ROUNDING_MODES[str(op.roundingmode)], "ignore")


@elementwise(LOWERINGS, arith.CmpIOp)
def lower_cmpi(op: arith.CmpIOp, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value) -> ir.Value:
    return llvm.icmp(str(op.predicate), lhs, rhs)


@elementwise(LOWERINGS, arith.CmpFOp)
def lower_cmpf(op: arith.CmpFOp, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value) -> ir.Value:
    return llvm.fcmp(llvm.FCmpPredicate(op.predicate.value), lhs, rhs, fastmath(op))


@elementwise(LOWERINGS, arith.AddUIExtendedOp)
def lower_sum_with_carry(op: ir.Operation, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value) -> list[ir.Value]:
    total = llvm.add(lhs, rhs)
    return [total, llvm.icmp("ult", total, lhs)]


@elementwise(LOWERINGS, arith.MulSIExtendedOp, arith.MulUIExtendedOp)
def lower_wide_product(op: ir.Operation, b: Builder, type: ir.Type, *operands: ir.Value) -> list[ir.Value]:
    wide = like(type, ir.IntegerType.get(2 * width_of(type)))
    lhs, rhs = (b.resized(operand, wide, signed=isinstance(op, arith.MulSIExtendedOp)) for operand in operands)
    product = llvm.mul(lhs, rhs)
    return [llvm.trunc(type, product), llvm.trunc(type, llvm.lshr(product, b.number(wide, width_of(type))))]
