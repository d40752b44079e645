"""What is shown about a name or a key, in Markdown."""

from __future__ import annotations

import re
from textwrap import dedent
from typing import Any

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.emit.markdown.text import fenced
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resolve.layers import layers_of
from odsgen.compiler.resolve.namespace import Entry, prose
from odsgen.lsp.definitions import words
from odsgen.lsp.definitions.navigation import declarations_at
from odsgen.lsp.definitions.slots import PART_KEYS, Language, noun_of, noun_under, scalars_of
from odsgen.lsp.documents import Document, path_of, place_of
from odsgen.lsp.workspace.analysis import Analysis

_MOST_LINES = 12
_WORD = re.compile(r"(?<![$.\w])[A-Za-z_]\w*(-[a-z]+)*")


def hover_at(analysis: Analysis, document: Document, offset: int) -> tuple[Span, str] | None:
    name, declarations = declarations_at(analysis, document, offset) or (None, [])
    if name:
        return name, _describe(name if place_of(name) in analysis.entries else declarations[0], analysis)
    scalar = next(
        (s for s in scalars_of(document.file).values() if s.text.span.start <= offset < s.text.span.end), None
    )
    if scalar is None:
        return None
    span = scalar.text.span
    if scalar.value:
        return span, scalar.slot.description or _describe(span, analysis)
    known = {
        Language.FORMAT: words.DIRECTIVES,
        Language.PROSE: {},
        Language.PATTERN: words.FUNCTIONS | words.OF_A_PATTERN,
    }.get(scalar.slot.language, words.FUNCTIONS | words.OF_AN_OP)
    for word in _WORD.finditer(span.file.text, span.start, span.end):
        if word.start() <= offset < word.end() and word[0] in known:
            return Span(span.file, *word.span()), f"`{word[0]}`: {known[word[0]]}"
    return None


def layers(entry: Entry[Any]) -> list[Entry[Any]]:
    """An op's or base's, as far as they are known; anything else is its only one."""
    try:
        return list(layers_of(entry)) if isinstance(entry.decl, decl.OpDecl) else [entry]
    except (Mistake, AlreadyReported):
        return [entry]


def inherited(entry: Entry[Any], key: str) -> str:
    texts = (getattr(layer.decl, key, None) for layer in reversed(layers(entry)))
    return prose(next((text for text in texts if isinstance(text, Text)), None))


def describe_entry(entry: Entry[Any]) -> str:
    lines = [_heading(entry)]
    for key in PART_KEYS:
        parts = {name.value: part for layer in layers(entry) for name, part in getattr(layer.decl, key, ())}
        listed = ", ".join(f"{name}: {prose(part.is_)}" for name, part in parts.items())
        lines += [f"{key}: {listed}"] if parts else []
    for key in "is_", "returns", "format":
        lines += [f"{key.rstrip('_')}: {' '.join(text.split())}"] if (text := inherited(entry, key)) else []
    lines += _meaning(entry)
    if cases := getattr(entry.decl, "cases", ()):
        lines.append(f"cases: {', '.join(map(_name, cases))}")
    return "\n\n".join(
        filter(None, [fenced("\n".join(lines)), *(inherited(entry, k) for k in ("summary", "description"))])
    )


def _meaning(entry: Entry[Any]) -> list[str]:
    """What one needs to know of an op to write a pattern for it."""
    results = {name.value: text for layer in layers(entry) for name, text in getattr(layer.decl, "computes", ())}
    said = {f"computes {name}": prose(text) for name, text in results.items()}
    said |= {key: inherited(entry, key) for key in ("poison_if", "undefined_if") if results}
    return [f"{key}: {' '.join(text.split())}" for key, text in said.items() if text]


def _name(declared: Text | tuple[Text, object]) -> str:
    return declared.value if isinstance(declared, Text) else declared[0].value


def _heading(entry: Entry[Any]) -> str:
    section, name = entry.section, entry.name.value
    parameters = ", ".join(map(_name, (*getattr(entry.decl, "parameters", ()), *_optional(entry.decl))))
    if parameters:
        name += f"({parameters})" if section in ("functions", "directives") else f"<{parameters}>"
    return f"op {entry.space.name}.{name}" if section == "ops" else f"{noun_under(section)} {name}"


def _optional(declared: decl.Decl) -> decl.Named[Text]:
    return declared.optional if isinstance(declared, decl.Parametrized) else ()


def _describe(declaration: Span, analysis: Analysis) -> str:
    file = declaration.file
    if entry := analysis.entries.get(place_of(declaration)):
        return describe_entry(entry)
    for space in filter(None, analysis.workspace.spaces.values()):
        if space.span == declaration:
            return f"{fenced(f'dialect {space.name}')}\n\n{prose(space.main.summary)}".rstrip()
    if declaration.start == declaration.end:
        return fenced(file.path)
    if path_of(declaration).suffix == ".py":
        return fenced(file.line_text(declaration.line).strip(), "python")
    scalar = scalars_of(file).get(declaration.start)
    if scalar is None:  # The variable of a loop or a pattern.
        return fenced(file.line_text(declaration.line).strip())
    whole = scalar.text.span.to(scalar.value.span) if scalar.value else declaration
    lines = dedent(" " * (whole.column - 1) + whole.text).split("\n")
    return fenced(f"{noun_of(scalar.slot)} " + "\n".join(lines[:_MOST_LINES] + ["..."] * (len(lines) > _MOST_LINES)))
