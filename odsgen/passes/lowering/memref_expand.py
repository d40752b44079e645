"""`--memref-expand` and `--expand-realloc`: spell out `memref.reshape` and `memref.realloc` in simpler ops."""

from __future__ import annotations

from collections.abc import Callable

from odsgen import ir
from odsgen.hooks.memref import build_subview
from odsgen.passes.lowering.indices import Index, as_value, multiply, size_of
from odsgen.passes.lowering.strided_metadata import Layout, reinterpret
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen_dialects import arith, memref, scf


def memref_expand(root: ir.Operation) -> None:
    target = ConversionTarget()
    target.add_dynamically_legal(memref.ReshapeOp, when=lambda op: not isinstance(op.results[0].type, ir.MemRefType))
    apply_partial_conversion(root, target, [expand_reshape])


@pattern(memref.ReshapeOp)
def expand_reshape(op: memref.ReshapeOp, rewriter: Rewriter) -> bool:
    type = op.result.type
    assert isinstance(type, ir.MemRefType), "any other reshape is legal"
    sizes = [_load_size(op.shape, at) if size == ir.DYNAMIC else size for at, size in enumerate(type.shape)]
    strides: list[Index] = [1] * type.rank
    for at in reversed(range(type.rank - 1)):
        strides[at] = multiply(strides[at + 1], sizes[at + 1])
    rewriter.replace_op(op, reinterpret(type, Layout(op.source, 0, sizes, strides)))
    return True


def _load_size(shape: ir.Value, dimension: int) -> ir.Value:
    size: ir.Value = memref.LoadOp(shape, [as_value(dimension)]).result
    return size if isinstance(size.type, ir.IndexType) else arith.IndexCastOp(ir.IndexType.get(), size).out


def expand_realloc(root: ir.Operation, *, emit_deallocs: bool = True) -> None:
    expand_reallocs(root, lambda op: True, emit_deallocs=emit_deallocs)


def expand_reallocs(root: ir.Operation, is_chosen: Callable[[ir.Operation], bool], *, emit_deallocs: bool) -> None:
    @pattern(memref.ReallocOp)
    def grow_or_shrink(op: memref.ReallocOp, rewriter: Rewriter) -> bool:
        type, old_size = op.result.type, size_of(op.source, 0)
        new_size = op.dynamicResultSize or type.shape[0]
        choice = scf.IfOp([type], arith.CmpIOp("ult", as_value(old_size), as_value(new_size)))
        with rewriter.at(choice.thenRegion.entry):
            grown = memref.AllocOp(type, op.operands[1:], alignment=op.alignment).memref
            memref.CopyOp(op.source, build_subview(grown, [0], [old_size], [1]))
            if emit_deallocs:
                memref.DeallocOp(op.source)
            scf.YieldOp([grown])
        with rewriter.at(choice.elseRegion.entry):
            scf.YieldOp([reinterpret(type, Layout(op.source, 0, [new_size], [1]))])
        rewriter.replace_op(op, choice)
        return True

    target = ConversionTarget()
    target.add_dynamically_legal(memref.ReallocOp, when=lambda op: not is_chosen(op))
    apply_partial_conversion(root, target, [grow_or_shrink])
