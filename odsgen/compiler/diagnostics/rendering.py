"""Shows diagnostics: as text for people, as JSON for tools."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from odsgen.compiler.diagnostics.report import Diagnostic
from odsgen.compiler.diagnostics.source import Span

_STYLES = {"error": "1;31", "warning": "1;35", "note": "1;36", "help": "1;32", "strong": "1", "caret": "1;32"}
_MOST_LINES = 4  # of one span
_MOST_COLUMNS = 200  # of one line: a JSON file may have only one


def wants_color(stream: TextIO | None) -> bool:
    """Whether the stream is a terminal whose user has not turned colour off."""
    is_terminal = stream is not None and stream.isatty()
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def render_text(diagnostics: Iterable[Diagnostic], *, color: bool = False) -> str:
    """`file:line:column: error: message [code]` for each, then the source with a caret, the help and the notes."""
    return "".join(f"{line}\n" for diagnostic in diagnostics for line in _lines(diagnostic, color))


def render_json(diagnostics: Iterable[Diagnostic]) -> str:
    """A JSON array with one object for each diagnostic."""
    return json.dumps([*map(as_json, diagnostics)], indent=2) + "\n"


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        **_place(diagnostic.span),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "notes": [{**_place(note.span), "message": note.message} for note in diagnostic.notes],
    }


def _place(span: Span) -> dict[str, str | int]:
    end_line, end_column = span.file.position(span.end)
    return {
        "file": span.file.path,
        "line": span.line,
        "column": span.column,
        "end_line": end_line,
        "end_column": end_column,
    }


def _lines(diagnostic: Diagnostic, color: bool) -> Iterator[str]:
    yield f"{_heading(diagnostic.span, diagnostic.severity, diagnostic.message, color)} [{diagnostic.code}]"
    yield from _excerpt(diagnostic.span, color)
    if diagnostic.help:
        first, *rest = map(_printable, diagnostic.help.split("\n"))
        yield f"{_styled('help:', 'help', color)} {first}"
        yield from (f"      {line}".rstrip() for line in rest)
    for note in diagnostic.notes:
        yield _heading(note.span, "note", note.message, color)
        yield from _excerpt(note.span, color)


def _heading(span: Span, label: str, message: str, color: bool) -> str:
    parts = [(f"{span}:", "strong"), (f"{label}:", label), (_printable(message.replace("\n", " ")), "strong")]
    return " ".join(_styled(text, style, color) for text, style in parts)


def _excerpt(span: Span, color: bool) -> Iterator[str]:
    """The span's first lines, each with a line of marks under it."""
    file, first = span.file, span.line
    last = file.position(max(span.start, span.end - 1))[0]
    for line in range(first, min(last + 1, first + _MOST_LINES)):
        text, offset = file.line_text(line), file.line_start(line)
        if not text.strip():
            continue
        start = span.start - offset if line == first else len(text) - len(text.lstrip())
        before, marked, after = map(_printable, _clipped(text, start, span.end - offset))
        marks = ("^" if line == first else "~").ljust(_width(marked), "~")
        yield before + marked + after
        yield " " * _width(before) + _styled(marks, "caret", color)


def _clipped(text: str, start: int, end: int) -> tuple[str, str, str]:
    """What stands before, in and after a stretch of a line; of a long line, only what is near the stretch."""
    if len(text) <= _MOST_COLUMNS:
        return text[:start], text[start:end], text[end:]
    left = max(start - _MOST_COLUMNS // 4, 0)
    right = left + _MOST_COLUMNS // 2
    head, tail = "..." if left else "", "..." if right < len(text) else ""
    return head + text[left:start], text[start : min(end, right)], text[end:right] + tail


def _printable(text: str) -> str:
    """The text without what would move the cursor or drive the terminal."""
    text = text.replace("\t", "    ")
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def _width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _styled(text: str, style: str, color: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if color else text
