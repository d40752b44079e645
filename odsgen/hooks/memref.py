"""What the memref dialect's rules compute in Python, and a builder that takes mixed lists."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.views import rank_reduced_type, split_slice, subview_type
from odsgen_dialects import memref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.hooks.prelude.views import Mixed


def nested_ops(region: ir.Region) -> tuple[ir.Operation, ...]:
    return tuple([op for block in region.blocks for outer in block.operations for op in outer.walk(post_order=True)])


def has_no_effects(op: ir.Operation) -> bool:
    from odsgen.rewrite import effects  # Most inputs never need the rewrite layer.

    return effects.has_no_effects(op)


def base_buffer_type(type: ir.MemRefType) -> ir.MemRefType:
    return ir.MemRefType.get((), type.element_type, None, type.memory_space)


def build_subview(
    source: ir.Value, offsets: Mixed, sizes: Mixed, strides: Mixed, shape: Sequence[int] | None = None
) -> memref.SubViewOp:
    """A `memref.subview` with its type inferred. `shape` is the result's, if that leaves out sizes of 1."""
    dynamic, static = split_slice(offsets, sizes, strides)
    type = subview_type(source.type, *static) if isinstance(source.type, ir.MemRefType) else None
    if type is not None and shape is not None:
        type = rank_reduced_type(type, shape)
    if type is None:
        raise ValueError(f"these offsets, sizes and strides do not give a subview of {source.type}")
    return memref.SubViewOp(type, source, *dynamic, *static)
