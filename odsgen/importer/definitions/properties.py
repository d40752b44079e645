"""Properties, as the attributes that stand for them in the generic form."""

from __future__ import annotations

import re

from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.defaults import enum_of, plain_value
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.tablegen.predicates import walk
from odsgen.importer.tablegen.records import Record


def read_property(record: Record, constraints: Constraints) -> tuple[Node, str | None]:
    """Its declaration, and the directive that writes it in a format: none if empty, and None if only C++ can."""
    made, directive = _declared(record, constraints)
    if top := record.link("predicate"):
        for code in (leaf.text("predExpr") for leaf in walk(top)):
            if code not in ("", "true") and not enum_of(record, constraints.symbols):
                made.lose(Lost.PREDICATE, brief(code))
    return made, directive


def _declared(record: Record, constraints: Constraints) -> tuple[Node, str | None]:
    stored, code = record.text("storageType"), record.text("defaultValue")
    if "unit_absent" in record.text("printer") and stored == "bool":
        return Node("DefaultValuedAttr<UnitProp, BoolAttr(false)>"), "UnitProp"
    if code == "std::nullopt":
        is_integer = re.fullmatch(r"std::optional<u?int64_t>", stored) and '"some' not in record.text("printer")
        held = "OptionalIntProp" if is_integer else None
        return Node(f"DefaultValuedAttr<{held or 'ArrayAttr'}, []>"), held
    enum = enum_of(record, constraints.symbols)
    text, kind, directive = _stored_as(record, enum, constraints)
    optional = Node(f"OptionalAttr<{text}>")
    if text == "AnyAttr":
        optional.lose(Lost.PREDICATE, f"a property that holds a C++ {brief(stored)}")
        return optional, directive
    if not code:
        return Node(text), directive
    try:
        default = plain_value(code, kind, enum, constraints.symbols)
        return Node(f"DefaultValuedAttr<{text}, {default}>", fallback=optional), directive
    except OpaqueError:
        optional.lose(Lost.DEFAULT, brief(code))
        return optional, directive


def _stored_as(record: Record, enum: Record | None, constraints: Constraints) -> tuple[str, str, str | None]:
    """The constraint, the kind of a plain value, and the directive."""
    stored, printer = record.text("storageType"), record.text("printer")
    if enum and "customAttr" not in record.text("convertFromAttribute"):
        is_plain = printer == "$_printer << $_storage" and not enum.is_a("BitEnumBase")
        return constraints.enums.name(enum), "", "" if is_plain else None
    directive = "" if _has_stock_syntax(record) else None
    if width := re.fullmatch(r"u?int(8|16|32|64)_t", stored):
        return f"I{width[1]}Attr", "int", directive
    if stored == "bool":
        return "BoolAttr", "bool", directive
    if stored == "std::string":
        return "StrAttr", "str", directive
    return "ArrayAttr" if "ArrayAttr::get" in record.text("convertToAttribute") else "AnyAttr", "", None


def _has_stock_syntax(record: Record) -> bool:
    stock = [each for each in record.dump.all("Property") if each.place[0] in ("Properties.td", "")]
    return any(each.text("printer") == record.text("printer") for each in stock)
