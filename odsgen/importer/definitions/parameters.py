"""The parameters of types and attributes, from their C++ types."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.names.symbols import Symbol, Symbols
from odsgen.importer.tablegen.records import Record

_PLAIN = {
    r"u?int(\d+_t)?|unsigned( int| long)?|long|short|size_t": "int",
    r"bool": "bool",
    r"float|double": "float",
    r"StringRef|string": "str",
}
_CONTAINER = re.compile(r"(?:[\w:]*::)?(ArrayRef|SmallVector|vector|optional)<(.*?)(?:,\s*\d+)?>")
_STRING_PRINTER = re.compile(r"""\$_printer(\.printString\(\$_self\)| << '"' << \$_self << '"');""")  # new or old
_NARROW = {r"u?int8_t": 8, r"u?int16_t|short": 16, r"u?int32_t|int|unsigned( int)?": 32}


@dataclass(frozen=True)
class Parameter:
    name: str
    record: Record | None
    kind: str  # As a term has it.
    written: str = ""  # Of an item, unless `enum` or `record` says it.
    enum: Record | None = None
    is_list: bool = False
    is_optional: bool = False
    stands_for: str = ""  # The C++ class, if `written` accepts more.
    bounds: range | None = None  # Of an integer of fewer than 64 bits.
    symbol: Symbol | None = None  # The class of an item.

    @property
    def is_of_absent_dialect(self) -> bool:
        return bool(self.symbol and self.symbol.home == "absent")

    @property
    def may_be_left_out(self) -> bool:
        return self.is_optional or bool(self.record and self.record.text("defaultValue"))


def read_parameter(name: str, given: Record | str, symbols: Symbols) -> Parameter:
    """Raises `OpaqueError`, with the reason, if only C++ can hold it, read it or print it.

    A class of an unbundled dialect is written as an overlay that imports that dialect would name it.
    """
    record = given if isinstance(given, Record) else None
    if record and _has_own_syntax(record):
        raise OpaqueError(f"{name} is read and printed by C++")
    cpp_type = (record.text("cppType") or record.text("storageType")) if record else str(given).strip()
    found = _of_type(Parameter(name, record, ""), cpp_type, symbols)
    if found is None:
        raise OpaqueError(f"{name} is a C++ {brief(cpp_type)}")
    return found


def _has_own_syntax(record: Record) -> bool:
    parser, printer = record.text("parser"), record.text("printer")
    if record.is_a("StringRefParameter"):
        return bool(parser) or not _STRING_PRINTER.fullmatch(printer)
    if record.is_a("EnumParameter"):
        enums = record.dump.all("EnumAttrInfo")
        stock = {(each.text("parameterParser"), each.text("parameterPrinter")) for each in enums}
        return (parser, printer) not in {("", ""), *stock}
    return bool(parser or printer)


def _bounds(cpp_type: str) -> range | None:
    """MLIR reads a negative number into an unsigned parameter too."""
    for pattern, bits in _NARROW.items():
        if re.fullmatch(pattern, cpp_type):
            return range(-(1 << bits - 1), 1 << bits if cpp_type.startswith("u") else 1 << bits - 1)
    return None


def _of_type(parameter: Parameter, cpp_type: str, symbols: Symbols) -> Parameter | None:
    if container := _CONTAINER.fullmatch(cpp_type):
        inner = _of_type(parameter, container[2].strip(), symbols)
        if inner is None or inner.is_list:
            return None
        is_optional = container[1] == "optional"
        return replace(inner, is_optional=True) if is_optional else replace(inner, kind=f"{inner.kind}s", is_list=True)
    word = cpp_type.rpartition("::")[2]
    for pattern, kind in _PLAIN.items():
        if re.fullmatch(pattern, word):
            return replace(parameter, kind=kind, written=kind, bounds=_bounds(word))
    if enum := symbols.enum(cpp_type):
        return replace(parameter, kind="enum", enum=enum)
    if symbol := symbols.of_class(cpp_type):
        other = symbol.record if symbol.home == "absent" else None
        written = f"{other.dialect_name}.{other.text('cppClassName')}" if other else symbol.constraint
        return replace(parameter, kind=symbol.kind, written=written, stands_for=word * symbol.is_wider, symbol=symbol)
    if kind := symbols.interface_kinds.get(word, ""):
        return replace(parameter, kind=kind, written=kind.capitalize(), stands_for=word)
    return None
