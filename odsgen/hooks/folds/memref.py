"""The canonicalizations of `memref` that no pattern can state."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds import shaped
from odsgen.hooks.memref import build_subview
from odsgen.hooks.prelude import views
from odsgen.rewrite.draft import Draft
from odsgen_dialects import memref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite import Rewriter


def _cast(value: ir.Value, type: ir.Type) -> ir.Value:
    return value if value.type is type else memref.cast(type, value)


def canonicalize_allocation(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    return _erase_if_never_read(op, rewriter) or _move_sizes_into_type(op, rewriter)


def _erase_if_never_read(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    buffer = op.memref
    if not all(
        isinstance(user, memref.DeallocOp) or (isinstance(user, memref.StoreOp) and user.value is not buffer)
        for user in buffer._users
    ):
        return False
    for user in buffer.users:
        rewriter.erase_op(user)
    rewriter.erase_op(op)
    return True


def _move_sizes_into_type(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    old = op.memref.type
    sizes, shape = views.split_mixed_list(shaped.with_constants(op.dynamicSizes, old.shape))
    if len(sizes) < len(op.dynamicSizes):
        with Draft(op, rewriter) as draft:
            known = ir.MemRefType.get(shape, old.element_type, old.layout, old.memory_space)
            return draft.replace(_cast(type(op)(known, sizes, op.symbolOperands, op.alignment).memref, old))
    return False


def canonicalize_subview(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    """Constant operands move into the attributes and the type."""
    lists, type = shaped.slice_with_constants(op), op.result.type
    dropped = views.dropped_dimensions(op.static_sizes.values, type.shape)
    if lists and dropped is not None:
        with Draft(op, rewriter) as draft:
            shape = shaped.without_dimensions(lists[1], dropped) if dropped else None
            return draft.replace(_cast(build_subview(op.source, *lists, shape).result, type))
    return False
