"""Enums as ODS records."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.cpp.values import cases_of
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model.sorts import Enum


def enum_reference(unit: Unit, enum: Enum) -> str:
    """Its record. Another dialect's enum is copied, since `mlir-tblgen` generates every enum that it sees."""
    if enum not in unit.references:
        name = unit.record_name(enum.name) if enum in unit.dialect.enums else unit.fresh_name(enum.name)
        unit.references[enum] = unit.add(_define(unit, enum, Record(name, "")))
    return unit.references[enum]


def cpp_enum(unit: Unit, enum: Enum) -> str:
    """Its C++ type. A record is added for it if need be."""
    return f"{unit.namespace}::{_class_name(unit, enum_reference(unit, enum))}"


def table_of(unit: Unit, enum: Enum) -> str:
    """The constant with its keywords, for parsers and printers in C++."""
    name = f"k{_class_name(unit, enum_reference(unit, enum))}Cases"
    unit.enum_tables[name] = cases_of(enum)
    return name


def _class_name(unit: Unit, record: str) -> str:
    return record.removeprefix(f"{unit.prefix}_")


def case_symbols(enum: Enum) -> dict[int, str]:
    """The C++ name of each value."""
    symbols: dict[int, str] = {}
    for name, value in enum.cases:
        symbol = text.identifier(name)
        symbols[value] = f"{symbol}_{value}" if symbol in symbols.values() else symbol
    return symbols


def is_written_bare(enum: Enum) -> bool:
    """Whether a parameter's value never stands in quotes, as with ODS's `EnumParameter`."""
    return bool(enum.separator) if enum.bits else all(name.isascii() and name.isidentifier() for name, _ in enum.cases)


def _case(enum: Enum, keyword: str, value: int, symbol: str, stock_width: int | None) -> str:
    kind, arguments = "EnumAttrCase", [str(value) if value < 1 << 63 else hex(value)]
    width = min(enum.width, 64)
    if enum.bits and value.bit_count() == 1:
        kind, arguments = "BitEnumAttrCaseBit", [str(value.bit_length() - 1)]
    elif enum.bits and value:
        bits = (f'BitEnumAttrCaseBit<I<{width}>, "", {at}>' for at in range(width) if value >> at & 1)
        kind, arguments = "BitEnumAttrCaseGroup", [text.listed(bits)]
    elif enum.bits:
        kind, arguments = ("BitEnumAttrCaseNone", []) if stock_width else ("BitEnumAttrCaseBase", ["0"])
    name, spelled = text.string(symbol), text.string(text.cpp_string(keyword)[1:-1])  # It is pasted between quotes.
    if stock_width:
        return f"I{width}{kind}<{', '.join([name, *arguments, *[spelled] * (spelled != name)])}>"
    if enum.bits:
        return f"{kind}<I<{width}>, {name}, {arguments[0]}, {spelled}>"
    return f"IntEnumAttrCaseBase<I<{width}>, {name}, {spelled}, {arguments[0]}>"


def _define(unit: Unit, enum: Enum, record: Record) -> Record:
    width, name, symbols = min(enum.width, 64), _class_name(unit, record.name), case_symbols(enum)
    if width < enum.width:
        unit.lose(record, f"enum {enum.name}", "it is cut to 64 bits, without the cases that do not fit", enum.span)
    is_stock = width in ((8, 16, 32, 64) if enum.bits else (32, 64))
    fitting = [(keyword, value) for keyword, value in enum.cases if not value >> width]
    cases = [_case(enum, keyword, value, symbols[value], width if is_stock else None) for keyword, value in fitting]
    arguments = f"{text.string(name)}, {text.summary(enum.summary or name * enum.bits)}, {text.listed(cases)}"
    if is_stock:
        record.base = f"I{width}{'Bit' * enum.bits}EnumAttr<{arguments}>"
    else:
        record.base = f"{'Bit' if enum.bits else 'Int'}EnumAttr<I<{width}>, {arguments}>"
        record.lets["underlyingType"] = f'"uint{next(size for size in (8, 16, 32, 64) if size >= width)}_t"'
    record.document("", enum.description)
    record.lets["cppNamespace"] = text.string(unit.namespace)
    if f"{enum.name}Attr" in unit.class_names:
        record.lets["specializedAttrClassName"] = text.string(f"{name}IntegerAttr")
    if enum.bits:
        record.lets["separator"] = text.string(enum.separator or " | ")
        record.lets["printBitEnumQuoted"] = str(int(not enum.separator))
        record.lets["printBitEnumPrimaryGroups"] = str(int(enum.print_groups))
    return record
