"""The outline of a definition: its sections, their declarations, and the parts of those."""

from __future__ import annotations

from lsprotocol import types as lsp
from lsprotocol.types import SymbolKind

from odsgen.compiler.diagnostics import SourceFile
from odsgen.compiler.load.nodes import Mapping, Text
from odsgen.lsp.definitions.slots import PART_KEYS, Scalar, noun_of, scalars_of
from odsgen.lsp.documents import Coordinates

_KINDS = {
    **dict.fromkeys(("constraints", "natives"), SymbolKind.TypeParameter),
    **dict.fromkeys(("types", "attributes"), SymbolKind.Struct),
    **dict.fromkeys(("traits", "interfaces"), SymbolKind.Interface),
    **dict.fromkeys(("bases", "ops"), SymbolKind.Class),
    "enums": SymbolKind.Enum,
}
_INNER_KINDS = {
    **dict.fromkeys((*PART_KEYS, "parameters"), SymbolKind.Field),
    "builders": SymbolKind.Constructor,
    "methods": SymbolKind.Method,
}


def outline(file: SourceFile, coordinates: Coordinates) -> list[lsp.DocumentSymbol]:
    sections: list[lsp.DocumentSymbol] = []
    children: dict[tuple[str, ...], list[lsp.DocumentSymbol]] = {(): sections}
    for scalar in scalars_of(file).values():
        path, kind = scalar.slot.path, _kind(scalar)
        parent = path[: min(len(path) - 1, 2)]
        if scalar.value and kind and parent in children and scalar.text.value.strip():
            name = scalar.text.span
            # The value of an alias stands further up.
            whole = name.to(scalar.value.span) if scalar.value.span.start >= name.start else name
            symbol = lsp.DocumentSymbol(
                scalar.text.value, kind, coordinates.range(whole), coordinates.range(name), detail=_detail(scalar)
            )
            symbol.children = children[path] = []
            children[parent].append(symbol)
    return sections


def _kind(scalar: Scalar) -> SymbolKind | None:
    match scalar.slot.path, scalar.slot.keys:
        case [_], _ if scalar.slot.holds_names:
            return SymbolKind.Namespace
        case [_, _], [section]:
            return _KINDS.get(section, SymbolKind.Function)
        case [_, _, _, _], [_, key]:
            return _INNER_KINDS.get(key)
    return None


def _detail(scalar: Scalar) -> str | None:
    if len(scalar.slot.path) > 2:
        return noun_of(scalar.slot)
    summary = scalar.value.get("summary") if isinstance(scalar.value, Mapping) else None
    return summary.value.strip() if isinstance(summary, Text) else None
