"""Marks the records of a dialect's own files that have no place in a definition."""

from __future__ import annotations

from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Record


def mark_leftovers(document: Node, symbols: Symbols) -> None:
    for record in symbols.records("AttrOrTypeDef"):
        if record.dialect_name == symbols.dialect and not record.text("mnemonic"):
            document.lose(Lost.DEFINITION, f"{record.text('cppClassName')}, as it has no mnemonic")
    for record in filter(symbols.is_own, symbols.records("Interface")):
        if not (record.is_anonymous or record.is_a("DeclareInterfaceMethods")):
            document.lose(Lost.INTERFACE, f"the declaration of {record.text('cppInterfaceName')}")
    for record in symbols.records("Pattern"):
        root = record.operator("sourcePattern")
        if symbols.is_own(record) or (root and root.dialect_name == symbols.dialect):
            document.lose(Lost.PATTERN, _described(record))
    for record in filter(symbols.is_own, symbols.records("PassBase")):
        document.lose(Lost.DEFINITION, f"the pass {record.text('argument')}")


def _described(record: Record) -> str:
    file, line = record.place
    return f"the one at {file}:{line}" if record.is_anonymous and file else record.name
