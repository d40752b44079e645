"""Enums: the dialect's own, and copies of those that it borrows from a dialect that is not at hand."""

from __future__ import annotations

from odsgen.compiler.load.declarations import EnumDecl
from odsgen.compiler.resolve.sorts.enums import resolve_enum
from odsgen.importer.definitions import prose
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names.symbols import Symbols, qualified
from odsgen.importer.tablegen.records import Record


def is_enum(record: Record) -> bool:
    return record.is_a("EnumInfo", "EnumAttrInfo")


class Enums:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.definitions: dict[str, Node] = {}
        self._names: dict[tuple[str, str], str] = {}
        for record in symbols.own_enums():
            self.name(record)

    def name(self, record: Record) -> str:
        key = qualified(record.text("cppNamespace")), record.text("className")
        if key not in self._names:
            self._names[key] = self._bundled(*key, record) or self._define(record)
        return self._names[key]

    def _bundled(self, namespace: str, name: str, record: Record) -> str | None:
        space = self.symbols.other_dialect(namespace.lower())
        entry = space.constraints.own.get(name) if space else None
        if not (entry and isinstance(entry.decl, EnumDecl) and entry.decl.width == _width(record)):
            return None
        cases = dict(resolve_enum(entry).cases)
        return f"{entry.space.name}.{name}" if cases == _cases(record, Node({})) else None

    def _define(self, record: Record) -> str:
        name, made = self.symbols.fresh(record.text("className")), Node({})
        prose.add_prose(made, record)
        cases, is_bits = _cases(record, made), record.is_a("BitEnumBase", "BitEnumAttr")
        is_counted = list(cases.values()) == [1 << at if is_bits else at for at in range(len(cases))]
        made.put("cases", list(cases) if is_counted else cases)
        made.put("bits", is_bits)
        made.put("width", _width(record) != 32 and _width(record))
        if is_bits:
            made.put("separator", record.raw_text("separator") or "|")
            made.put("print_groups", bool(record.number("printBitEnumPrimaryGroups")))
        self.definitions[name] = made
        return name


def _width(record: Record) -> int:
    return record.number("bitwidth") or int("".join(filter(str.isdigit, record.text("underlyingType"))) or 32)


def _cases(record: Record, enum: Node) -> dict[str, int]:
    cases: dict[str, int] = {}
    for case in record.links("enumerants"):
        keyword, value = case.raw_text("str"), case.number("value") % (1 << _width(record))
        if keyword in cases or value in cases.values():
            enum.lose(Lost.DEFINITION, f"case {case.text('symbol')} repeats the keyword or value of another")
        else:
            cases[keyword] = value
    return cases
