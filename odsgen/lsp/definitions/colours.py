"""Semantic colours for the names that a definition declares, and for the languages inside its scalars."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler.diagnostics import Span
from odsgen.lsp.definitions import words
from odsgen.lsp.definitions.slots import PART_KEYS, Language, Scalar, scalars_of
from odsgen.lsp.documents import Coordinates, Document, path_of
from odsgen.lsp.workspace.analysis import Analysis

# By the key that a name is declared under: at the top of the file, and inside a declaration.
_OF_SECTION = {
    **dict.fromkeys(("constraints", "types", "attributes", "natives", "resources"), "type"),
    **dict.fromkeys(("traits", "interfaces"), "interface"),
    **dict.fromkeys(("functions", "ops", "patterns", "passes"), "function"),
    "bases": "class",
    "enums": "enum",
    "directives": "macro",
    "dialect": "namespace",
}
_OF_MEMBER = {
    **dict.fromkeys((*PART_KEYS, "let"), "variable"),
    **dict.fromkeys(("parameters", "optional"), "parameter"),
    **dict.fromkeys(("builders", "methods"), "method"),
    "fields": "property",
    "cases": "enumMember",
    "class": "type",
}
LEGEND = sorted({*_OF_SECTION.values(), *_OF_MEMBER.values(), "keyword", "number", "string"})
_TOKEN = re.compile(
    r"""(?P<string>`[^`]*`|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?P<variable>\$\w+)"""
    r"|(?P<number>(?:0x[0-9a-fA-F]+|\d+(?:\.\d+)?)\b)|(?P<word>(?:attr|prop|functional)(?:-[a-z]+)+|\w+)"
)


def colours(analysis: Analysis, document: Document, coordinates: Coordinates) -> list[int]:
    """In the protocol's encoding: five numbers for a token, which is placed from the one before."""
    found = {span.start: (span, kind) for each in scalars_of(document.file).values() for span, kind in _own(each)}
    for link in analysis.links:
        if path_of(link.use) == document.path and (kind := _of_declaration(link.declaration)):
            is_declared_here = path_of(link.declaration).suffix == ".py" and link.use.start in found
            found[link.use.start] = found[link.use.start] if is_declared_here else (link.use, kind)
    data: list[int] = []
    line = column = taken = 0
    for _, (span, kind) in sorted(found.items()):
        place = coordinates.range(span)
        start, end = place.start, place.end
        if taken <= span.start < span.end and start.line == end.line:
            step = start.character - column * (start.line == line)
            data += [start.line - line, step, end.character - start.character, LEGEND.index(kind), 0]
            line, column, taken = start.line, start.character, span.end
    return data


def _of_declared(scalar: Scalar) -> str | None:
    keys = scalar.slot.keys
    return (_OF_SECTION if len(keys) == 1 else _OF_MEMBER).get(keys[-1]) if keys else None


def _of_declaration(span: Span) -> str | None:
    if span.start == span.end:
        return "namespace"
    if path_of(span).suffix == ".py":
        return "function" if span.text.isidentifier() else None
    scalar = scalars_of(span.file).get(span.start)
    return (scalar and _of_declared(scalar)) or "variable"


def _own(scalar: Scalar) -> Iterator[tuple[Span, str]]:
    """What can be told without the links."""
    language, text = scalar.slot.language, scalar.text
    if scalar.value:
        if not scalar.slot.description and (kind := _of_declared(scalar)):
            yield text.span, kind
        return
    if language in (Language.PROSE, Language.MESSAGE):
        return
    for token in _TOKEN.finditer(text.value):
        kind = _of_word(token[0], language) if token.lastgroup == "word" else token.lastgroup
        if kind:
            yield text.span_of(*token.span()), kind


def _of_word(word: str, language: Language) -> str | None:
    if language is Language.FORMAT:
        return "keyword" if word in words.DIRECTIVES else None
    if word in words.KEYWORDS or word in words.OF_AN_OP:
        return "keyword"
    if language in (Language.CONSTRAINT, Language.KIND) and (word in words.KINDS or word[0].isupper()):
        return "type"
    return "function" if word in words.FUNCTIONS else None
