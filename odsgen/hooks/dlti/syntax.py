"""Directives for keys, and for lists of entries."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects import dlti

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_key(p: ir.AttributeParser) -> ir.Attribute:
    if p.at('"'):
        return ir.StringAttr.get(p.string())
    if not p.at_type():
        raise p.error("expected a type or a quoted string")
    return ir.TypeAttr.get(p.type())


def print_key(show: ir.Speller, key: ir.Attribute) -> str:
    return show.guarded(str(key))  # As in MLIR, a key uses no alias.


def parse_entries(p: ir.AttributeParser) -> tuple[dlti.DataLayoutEntryAttr, ...]:
    return tuple(p.delimited("<", ">", lambda: _parse_entry(p)))


def _parse_entry(p: ir.AttributeParser) -> dlti.DataLayoutEntryAttr:
    if not p.at("#"):
        key = parse_key(p)
        p.expect("=")
        return dlti.DataLayoutEntryAttr.get(key, p.attribute())
    start, entry = p.pos, p.attribute()
    if not isinstance(entry, dlti.DataLayoutEntryAttr):
        raise p.error("expected 'key = value' or a '#dlti.dl_entry'", start)
    return entry


def print_entries(show: ir.Speller, entries: Sequence[dlti.DataLayoutEntryAttr]) -> str:
    return f"<{', '.join([f'{print_key(show, entry.key)} = {show.spell(entry.value)}' for entry in entries])}>"
