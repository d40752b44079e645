"""`--finalize-memref-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.lowering import Lowerings, run
from odsgen.passes.llvm.memrefs import accesses, allocation, copies, views
from odsgen_dialects import memref

LOWERINGS = Lowerings("memref")
LOWERINGS.patterns += [each for topic in (accesses, allocation, copies, views) for each in topic.LOWERINGS.patterns]


def convert(root: ir.Operation, *, index_bitwidth: int = 0, use_aligned_alloc: bool = False) -> None:
    run(root, [LOWERINGS], index_bitwidth, use_aligned_alloc=use_aligned_alloc)


@LOWERINGS.of(memref.SubViewOp, memref.ExpandShapeOp, memref.CollapseShapeOp)
def refuse_unexpanded_view(op: ir.Operation, b: Builder) -> None:
    raise UnsupportedError("its offset and strides are not spelled out yet; run --expand-strided-metadata first")
