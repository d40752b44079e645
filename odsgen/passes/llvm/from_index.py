"""`--convert-index-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm import elementwise as shared
from odsgen.passes.llvm.builder import Builder
from odsgen.passes.llvm.elementwise import elementwise, one_to_one
from odsgen.passes.llvm.lowering import Lowerings, run
from odsgen_dialects import index, llvm

LOWERINGS = Lowerings("index")


def convert(root: ir.Operation, *, index_bitwidth: int = 0) -> None:
    run(root, [LOWERINGS], index_bitwidth)


one_to_one(
    LOWERINGS,
    {
        index.AddOp: llvm.AddOp,
        index.SubOp: llvm.SubOp,
        index.MulOp: llvm.MulOp,
        index.DivSOp: llvm.SDivOp,
        index.DivUOp: llvm.UDivOp,
        index.RemSOp: llvm.SRemOp,
        index.RemUOp: llvm.URemOp,
        index.MaxSOp: llvm.SMaxOp,
        index.MaxUOp: llvm.UMaxOp,
        index.MinSOp: llvm.SMinOp,
        index.MinUOp: llvm.UMinOp,
        index.ShlOp: llvm.ShlOp,
        index.ShrSOp: llvm.AShrOp,
        index.ShrUOp: llvm.LShrOp,
        index.AndOp: llvm.AndOp,
        index.OrOp: llvm.OrOp,
        index.XOrOp: llvm.XOrOp,
    },
)
elementwise(LOWERINGS, index.CeilDivSOp)(shared.signed_ceiling_quotient)
elementwise(LOWERINGS, index.CeilDivUOp)(shared.unsigned_ceiling_quotient)
elementwise(LOWERINGS, index.FloorDivSOp)(shared.signed_floor_quotient)


@LOWERINGS.of(index.ConstantOp, index.BoolConstantOp)
def lower_constant(op: index.ConstantOp | index.BoolConstantOp, b: Builder) -> ir.Value:
    return llvm.mlir_constant(b.type(op.result.type), op.value)


@LOWERINGS.of(index.SizeOfOp)
def lower_sizeof(op: index.SizeOfOp, b: Builder) -> ir.Value:
    return b.size(b.index.width)


@LOWERINGS.of(index.CastSOp, index.CastUOp)
def lower_cast(op: index.CastSOp | index.CastUOp, b: Builder) -> ir.Value:
    return b.resized(b.value(op.input), b.type(op.output.type), signed=isinstance(op, index.CastSOp))


@LOWERINGS.of(index.CmpOp)
def lower_cmp(op: index.CmpOp, b: Builder) -> ir.Value:
    return llvm.icmp(str(op.pred.value), b.value(op.lhs), b.value(op.rhs))
