"""The width of `index` that a data layout asks for."""

from __future__ import annotations

from odsgen import ir

DEFAULT_INDEX_WIDTH = 64
WIDEST_INDEX = 128

_ATTRIBUTE = "dlti.dl_spec"


def own_index_width(op: ir.Operation) -> int | None:
    """The width in the op's own layout, if it has one that says so."""
    if _ATTRIBUTE not in op._attributes.entries:
        return None
    from odsgen.hooks.dlti.layouts import entries_of  # Few modules have a layout.

    width = entries_of(op).get(ir.TypeAttr.get(ir.IndexType.get()))
    if width is None:
        return None
    if not (isinstance(width, ir.IntegerAttr) and 0 < width.value <= WIDEST_INDEX):
        written = width.value if isinstance(width, ir.IntegerAttr) else width
        raise op.error(f"has a data layout whose index is '{written}' bits wide; it must be 1 to {WIDEST_INDEX}")
    return width.value


def index_width_in(op: ir.Operation | None) -> int:
    """The width in the nearest layout at or around the op that says so."""
    while op is not None:
        if width := own_index_width(op):
            return width
        op = op.parent_op
    return DEFAULT_INDEX_WIDTH
