"""What the memref dialect's rules compute in Python, and builders that take mixed lists."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.views import rank_reduced_type, split_mixed_list, subview_type
from odsgen_dialects import memref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Mixed = Sequence[int | ir.Value]


def ops_with_effects(region: ir.Region) -> tuple[ir.Operation, ...]:
    from odsgen.rewrite.effects import has_no_effects

    outer = [op for block in region.blocks for op in block.operations]
    return tuple([op for root in outer for op in root.walk(post_order=True) if not has_no_effects(op)])


def build_subview(
    source: ir.Value, offsets: Mixed, sizes: Mixed, strides: Mixed, shape: Sequence[int] | None = None
) -> memref.SubViewOp:
    """A `memref.subview` with its type inferred. `shape` is the result's, if that leaves out sizes of 1."""
    dynamic, static = zip(*map(split_mixed_list, (offsets, sizes, strides)), strict=True)
    type = subview_type(source.type, *static) if isinstance(source.type, ir.MemRefType) else None
    if type is not None and shape is not None:
        type = rank_reduced_type(type, shape)
    if type is None:
        raise ValueError(f"these offsets, sizes and strides do not give a subview of {source.type}")
    return memref.SubViewOp(type, source, dynamic[0], dynamic[1], dynamic[2], static[0], static[1], static[2])


def base_buffer_type(type: ir.MemRefType) -> ir.MemRefType:
    return ir.MemRefType.get((), type.element_type, None, type.memory_space)
