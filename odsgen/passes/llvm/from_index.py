"""`--convert-index-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder
from odsgen.passes.llvm.integers import add_integer_lowerings
from odsgen.passes.llvm.patterns import Lowerings
from odsgen_dialects import index, llvm

LOWERINGS = Lowerings()


add_integer_lowerings(LOWERINGS, index.DIALECT)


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
