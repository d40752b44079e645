"""The kinds of parameter that stand for the C++ types in the signatures of builders and methods."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.terms import Term
from odsgen.importer.names.symbols import Symbol, Symbols
from odsgen.importer.tablegen.records import Record

_PLAIN = {
    r"u?int(\d+_t)?|unsigned( int| long)?|long|short|size_t|APS?Int": ("int", "int"),
    r"bool|LogicalResult": ("bool", "bool"),
    r"float|double|APFloat": ("float", "float"),
    r"StringRef|string|Twine|StringLiteral": ("str", "str"),
    r"Value|OpResult|BlockArgument": ("Value", "value"),
    r"(Value|Operand|Result)Range|(operand|result)_range|BlockArgListType": ("Values", "values"),
    r"TypeRange": ("Types", "types"),
    r"Block ?\*": ("Block", "successor"),
    r"(Block|Successor)Range": ("List<Block>", "successors"),
    r"Region ?\*?": ("Region", "region"),
    r"Operation ?\*": ("Operation", "other op"),
}
_GENERIC = re.compile(r"(?:[\w:]*::)?(\w+)<(.*?)(?:,\s*\d+)?>")
_LISTS = ("ArrayRef", "MutableArrayRef", "SmallVector", "SmallVectorImpl", "vector")


@dataclass(frozen=True)
class Kind:
    written: str
    of_term: str
    symbol: Symbol | None = None
    enum: Record | None = None
    is_optional: bool = False

    def __str__(self) -> str:
        return f"Optional<{self.written}>" if self.is_optional else self.written

    def term(self, name: str) -> Term:
        return Term(f"${name}", self.of_term, symbol=self.symbol, is_optional=self.is_optional)


def kind_for(cpp_type: str, symbols: Symbols, enum_name: Callable[[Record], str]) -> Kind:
    """Raises `OpaqueError`, also for a reference that the function can write to."""
    bare = re.sub(r"\bconst\b|&", "", cpp_type).strip()
    if "&" in cpp_type and "const" not in cpp_type and not bare.endswith("Region"):
        raise OpaqueError(brief(cpp_type))
    if generic := _GENERIC.fullmatch(bare):
        if generic[1] == "TypedValue":
            return Kind("Value", "value", symbols.known_class(generic[2]))
        inner = kind_for(generic[2], symbols, enum_name)
        if generic[1] in ("optional", "FailureOr"):
            return replace(inner, is_optional=True)
        if generic[1] in _LISTS and not inner.is_optional:
            return Kind(f"List<{inner.written}>", f"{inner.of_term}s")
        raise OpaqueError(brief(cpp_type))
    word = bare.rpartition("::")[2]
    if word == "MaybeAlign":
        return Kind("int", "int", is_optional=True)
    for pattern, (written, of_term) in _PLAIN.items():
        if re.fullmatch(pattern, word):
            return Kind(written, of_term)
    if enum := symbols.enum(bare) or symbols.enum_in(bare):
        return Kind(enum_name(enum), "enum", enum=enum)
    if symbol := symbols.known_class(bare):
        return Kind(symbol.constraint, symbol.kind, symbol)
    family = symbols.families.find(bare)
    if kind := family.kind if family else symbols.interface_kinds.get(word):
        return Kind(kind.capitalize(), kind)
    raise OpaqueError(brief(cpp_type))
