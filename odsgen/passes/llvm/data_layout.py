"""The width of `index` that a data layout asks for. The dlti dialect is not bundled, so this reads the text."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen import ir

DEFAULT_INDEX_WIDTH = 64
WIDEST_INDEX = 128

_ATTRIBUTE = "dlti.dl_spec"
# Each entry is `key = value`, or in the older spelling `#dlti.dl_entry<key, value>`.
_INDEX_ENTRY = re.compile(r'"(?:[^"\\]|\\.)*"|(?:[<,]\s*index\s*=|dl_entry<\s*index\s*,)\s*([^,>:]*)')
_WIDTH = re.compile(r"[0-9]{1,3}|0x[0-9a-fA-F]{1,2}")


def own_index_width(op: ir.Operation) -> int | None:
    """The width in the op's own layout, if it has one that says so."""
    if _ATTRIBUTE not in op._attributes.entries:
        return None
    entries = _INDEX_ENTRY.finditer(str(op.attributes[_ATTRIBUTE]))
    written = next((entry[1].strip() for entry in entries if entry[1] is not None), None)
    if written is None:
        return None
    width = int(written, 16 if "x" in written else 10) if _WIDTH.fullmatch(written) else 0
    if not 0 < width <= WIDEST_INDEX:
        raise op.error(f"has a data layout whose index is '{written}' bits wide; it must be 1 to {WIDEST_INDEX}")
    return width


def index_width_in(op: ir.Operation | None) -> int:
    """The width in the nearest layout at or around the op that says so."""
    while op is not None:
        if width := own_index_width(op):
            return width
        op = op.parent_op
    return DEFAULT_INDEX_WIDTH
