"""`--convert-ub-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder
from odsgen.passes.llvm.patterns import Lowerings
from odsgen_dialects import llvm, ub

LOWERINGS = Lowerings()


@LOWERINGS.of(ub.PoisonOp)
def lower_poison(op: ub.PoisonOp, b: Builder) -> ir.Value:
    return llvm.mlir_poison(b.type(op.result.type))


@LOWERINGS.of(ub.UnreachableOp)
def lower_unreachable(op: ub.UnreachableOp, b: Builder) -> None:
    llvm.UnreachableOp()
