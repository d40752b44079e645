"""Default values, from their C++."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.importer.cpp import terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import Cpp, OpaqueError, parse_cpp
from odsgen.importer.definitions.enums import is_enum
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Record

_KINDS = {"BoolAttr": "bool", "IntegerAttr": "int", "FloatAttr": "float", "StringAttr": "str"}
_WRAPPING = re.compile(r"APFloat|APInt|StringRef|StringLiteral|string|static_cast")


def enum_of(record: Record, symbols: Symbols) -> Record | None:
    """The enum that an attribute or property holds."""
    if is_enum(record):
        return record
    inner = record.link("enum") or record.link("baseAttr") or record.link("baseProperty")
    return enum_of(inner, symbols) if inner else symbols.enum(record.text("returnType"))


def attribute_default(record: Record, symbols: Symbols) -> str:
    """Raises `OpaqueError`."""
    kind = _KINDS.get(record.text("storageType").rpartition("::")[2], "")
    return plain_value(record.text("defaultValue"), kind, enum_of(record, symbols), symbols)


def plain_value(code: str, kind: str, enum: Record | None, symbols: Symbols) -> str:
    """`kind` is what the value must be, if that is known. Raises `OpaqueError`."""
    cpp = parse_cpp(code)
    while cpp.kind == "call" and len(cpp.operands) > 1 and _WRAPPING.fullmatch(cpp.operands[0].word):
        cpp = cpp.operands[-1]
    if enum:
        return _cases(cpp, enum.links("enumerants"))
    value = Idioms(symbols).value(cpp)
    if value.kind in ("bool", "int") and kind in ("bool", "int", "float"):
        number = {"true": "1", "false": "0"}.get(value.text, value.text)
        return {"bool": "false" if number == "0" else "true", "int": number, "float": f"{number}.0"}[kind]
    if value.text == "[]" and kind:
        return {"bool": "false", "int": "0", "float": "0.0", "str": '""'}[kind]
    return value.text


def _cases(cpp: Cpp, cases: Sequence[Record]) -> str:
    if cpp.kind == "binary" and cpp.text == "|":
        return " | ".join(_cases(operand, cases) for operand in cpp.operands)
    for case in cases:
        if case.text("symbol") == cpp.word or (cpp.kind == "number" and cpp.text == str(case.number("value"))):
            keyword = case.raw_text("str")
            return (
                keyword
                if re.fullmatch(r"[A-Za-z_]\w*", keyword) and keyword not in terms.KEYWORDS
                else terms.quoted(keyword)
            )
    raise OpaqueError
