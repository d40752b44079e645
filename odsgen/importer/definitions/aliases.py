"""The alias of a type or attribute, from a `getAlias` that is defined in place and only writes some values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, without_comments
from odsgen.importer.cpp.terms import Term

_STRING = r'"(?:[^"\\]|\\.)*"'
_WRITER = rf"\([^(),]*?(\w+)\s*\)\s*const\s*(?:override\s*)?\{{((?:{_STRING}|[^{{}}\"])*)\}}"


def alias_of(idioms: Idioms) -> str | None:
    try:
        pieces = list(_written(["getAlias"], idioms))
    except OpaqueError:
        return None
    if not all(piece.kind in ("str", "int", "type") for piece in pieces):
        return None
    return "".join(
        p.text[1:-1].replace("$", "$$") if re.fullmatch(_STRING, p.text) else f"${{{p.text}}}" for p in pieces
    )


def _written(calls: Sequence[str], idioms: Idioms) -> Iterator[Term]:
    """What the last of these member functions writes to the stream that is its one parameter."""
    function = re.search(rf"\b{calls[-1]}\s*{_WRITER}", without_comments(idioms.members))
    if function is None or calls[-1] in calls[:-1]:
        raise OpaqueError
    stream, body = function.groups()
    for statement in filter(None, map(str.strip, re.findall(rf'(?:{_STRING}|[^;"])+', body))):
        if re.match(rf"{stream}\s*<<", statement):
            yield from map(idioms.translate, re.findall(rf'<<((?:{_STRING}|<(?!<)|[^<"])*)', statement))
        elif call := re.fullmatch(rf"(\w+)\(\s*{stream}\s*\)", statement):
            yield from _written([*calls, call[1]], idioms)
        elif variable := re.fullmatch(r"[\w:]+[\w:\s&]*[\s&](\w+)\s*=(.*)", statement, re.DOTALL):
            idioms = idioms.binding(variable[1], idioms.translate(variable[2]))
        elif not re.fullmatch(r"return[\w:\s]*(Final|Overridable)Alias|using\s.*", statement, re.DOTALL):
            raise OpaqueError
