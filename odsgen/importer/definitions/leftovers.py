"""Marks the records of a dialect's own files that have no place in a definition."""

from __future__ import annotations

from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names.families import owner_kind
from odsgen.importer.names.symbols import Symbols


def mark_leftovers(document: Node, symbols: Symbols) -> None:
    for record in symbols.records("AttrOrTypeDef"):
        if record.dialect_name == symbols.dialect and not record.text("mnemonic"):
            document.lose(Lost.DEFINITION, f"{record.text('cppClassName')}, as it has no mnemonic")
    for record in filter(symbols.is_own, symbols.records("Interface")):
        if not (record.is_anonymous or owner_kind(record) or record.is_a("DeclareInterfaceMethods")):
            document.lose(Lost.INTERFACE, f"the declaration of {record.text('cppInterfaceName')}")
    for record in filter(symbols.is_own, symbols.records("PassBase")):
        if not record.number("odsgenDerived"):
            document.lose(Lost.DEFINITION, f"the pass {record.text('argument')}")
