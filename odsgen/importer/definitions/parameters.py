"""The parameters of types and attributes, from their C++ types."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Record

_PLAIN = {
    r"u?int(\d+_t)?|unsigned( int| long)?|long|short|size_t": "int",
    r"bool": "bool",
    r"float|double": "float",
    r"StringRef|string": "str",
}
_CONTAINER = re.compile(r"(?:[\w:]*::)?(ArrayRef|SmallVector|vector|optional)<(.*?)(?:,\s*\d+)?>")
_STOCK_SYNTAX = ("StringRefParameter", "EnumParameter")


@dataclass(frozen=True)
class Parameter:
    name: str
    record: Record | None
    kind: str  # As a term has it.
    written: str = ""  # Of an item, unless `enum` or `record` says it.
    enum: Record | None = None
    is_list: bool = False
    is_optional: bool = False


def read_parameter(name: str, given: Record | str, symbols: Symbols) -> Parameter:
    """Raises `OpaqueError`, with the reason, if only C++ can hold it, read it or print it."""
    record = given if isinstance(given, Record) else None
    if record and (record.text("parser") or record.text("printer")) and not record.is_a(*_STOCK_SYNTAX):
        raise OpaqueError(f"{name} is read and printed by C++")
    cpp_type = (record.text("cppType") or record.text("storageType")) if record else str(given).strip()
    if record and record.is_a("AttrOrTypeDef") and (symbol := symbols.of_definition(record)):
        cpp_type = cpp_type if symbol.home != "absent" else ""
    found = _of_type(Parameter(name, record, ""), cpp_type, symbols)
    if found is None:
        raise OpaqueError(f"{name} is a C++ {brief(cpp_type) or 'class of another dialect'}")
    return found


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
            return replace(parameter, kind=kind, written=kind)
    if enum := symbols.enum(cpp_type):
        return replace(parameter, kind="enum", enum=enum)
    if symbol := symbols.of_class(cpp_type):
        return None if symbol.home == "absent" else replace(parameter, kind=symbol.kind, written=symbol.constraint)
    if kind := symbols.interface_kinds.get(word, ""):
        return replace(parameter, kind=kind, written=kind.capitalize())
    return None
