"""Diagnostics about IR, and the exceptions that carry them."""

from __future__ import annotations

from itertools import islice

from odsgen.ir.builtin.locations import Location, quotable_files
from odsgen.ir.diagnostics.encoding import encode_text
from odsgen.ir.diagnostics.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

    from odsgen.ir.structure.operation import Operation

    Notes = Iterable["Diagnostic | str"]

_WIDEST_EXCERPT = 240
_MOST_CALLERS = 10
# Control characters would move the terminal's cursor away from the caret, or worse.
_VISIBLE = dict.fromkeys([*range(9), *range(10, 32), 127, *range(0xD800, 0xE000)], "?")


class Diagnostic:
    """A message about a place, which is given as a location, as an offset in a source, or both."""

    __slots__ = ("_op", "location", "message", "notes", "offset", "severity", "source")

    def __init__(
        self,
        message: str,
        *,
        severity: str = "error",
        source: Source | None = None,
        offset: int = 0,
        location: Location | None = None,
        notes: Notes = (),
    ) -> None:
        """A string among the notes is a note without a place."""
        _check_kind("severity", severity, str)
        _check_kind("offset", offset, int)
        if source is not None:
            _check_kind("source", source, Source)
        if location is not None:
            _check_kind("location", location, Location)
        self.message = str(message)
        self.severity = severity
        self.source = source
        self.offset = offset
        self.location = location
        self.notes = tuple(map(_as_note, (notes,) if isinstance(notes, str | Diagnostic) else notes))
        self._op: Operation | None = None  # That it is about.

    @staticmethod
    def at(op: Operation, message: str, *, severity: str = "error", notes: Notes = ()) -> Diagnostic:
        """A message at an op, with its line of IR or of Python if that is at hand."""
        if isinstance(op, Location):
            raise TypeError("Diagnostic.at takes an op; for a location, write Diagnostic(message, location=...)")
        return op._diagnostic(message, severity, notes)

    def position(self) -> tuple[str, int, int] | None:
        """File, line and column: the first inside the location, or else those of the offset."""
        position = None if self.location is None else self.location.file_position()
        if position is None and self.source is not None:
            return self.source.name, *self.source.line_and_column(self.offset)
        return position

    def render(self) -> str:
        """`file:line:column: error: message`, the source line with a caret if it is at hand, and the notes."""
        lines = [f"{self.severity}: {self.message}"]
        if position := self.position():
            name, line, column = position
            lines[0] = f"{name}:{line}:{column}: {lines[0]}"
            source = self.source
            if text := source.line_text(line) if source and source.name == name else _line_of_file(name, line):
                lines += _excerpt(text, column)
        return "\n".join(lines + [note.render() for note in (*self._call_stack(), *self.notes)])

    def _call_stack(self) -> list[Diagnostic]:
        """Only shown, as in MLIR: they are not among the `notes`, for a test to expect."""
        if self.location is None or self.severity == "note":
            return []
        callers = [each for each in islice(self.location._callers(), _MOST_CALLERS) if each.file_position()]
        return [Diagnostic("called from", severity="note", source=self.source, location=each) for each in callers]

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Diagnostic {self.severity}: {self.message}>"

    def __reduce__(self) -> tuple[object, ...]:
        """A location is interned, and so travels as its text."""
        location = None if self.location is None else str(self.location)
        return _rebuilt, (self.message, self.severity, self.source, self.offset, location, self.notes)


def _rebuilt(
    message: str, severity: str, source: Source | None, offset: int, text: str | None, notes: Notes
) -> Diagnostic:
    from odsgen.ir.context import Context
    from odsgen.ir.reader.text import parse_attribute

    location: Any = text and parse_attribute(text, Context(allow_unregistered_dialects=True))
    return Diagnostic(message, severity=severity, source=source, offset=offset, location=location, notes=notes)


def _check_kind(name: str, given: object, cls: type[object]) -> None:
    """A diagnostic is shown long after the call that made it, when that could no longer be blamed."""
    if not isinstance(given, cls):
        raise TypeError(f"a diagnostic's {name} must be of class {cls.__name__}, but got {type(given).__name__}")


def _as_note(note: object) -> Diagnostic:
    if isinstance(note, str):
        return Diagnostic(note, severity="note")
    if not isinstance(note, Diagnostic):
        raise TypeError(f"a note must be a Diagnostic or a str, but got {type(note).__name__}")
    return note


def _line_of_file(name: str, line: int) -> str:
    import linecache
    import os

    if name not in quotable_files or not os.path.isfile(name):  # A pipe could block.
        return ""
    linecache.checkcache(name)
    return linecache.getline(name, line).removesuffix("\n")


def _excerpt(line: str, column: int) -> list[str]:
    """The line, or a window of it, above a caret at the byte `column`."""
    index = len(encode_text(line)[: max(column - 1, 0)].decode("utf-8", "surrogateescape"))
    if len(line) > _WIDEST_EXCERPT:
        start = max(0, index - _WIDEST_EXCERPT // 2)
        end = start + _WIDEST_EXCERPT
        before, after = "..." * (start > 0), "..." * (end < len(line))
        line, index = before + line[start:end] + after, index - start + len(before)
    margin = "".join("\t" if character == "\t" else " " for character in line[:index])
    return [line.translate(_VISIBLE), margin + "^"]


class Error(Exception):
    """Something is wrong with the IR; `diagnostics` says what and where."""

    def __init__(self, *diagnostics: Diagnostic | str) -> None:
        """A string is a message without a place, and so is the text of anything else, such as an exception."""
        super().__init__(*diagnostics)
        self.diagnostics = [each if isinstance(each, Diagnostic) else Diagnostic(each) for each in diagnostics]

    def _suggesting(self, name: str, known: Iterable[str]) -> Self:
        """With a note, if `name` looks like a slip for one of the known names. The message stays MLIR's."""
        from odsgen.suggestions import did_you_mean  # Too slow to import for a run without errors.

        return self._noting(hint) if (hint := did_you_mean(name, known)) else self

    def _noting(self, text: str) -> Self:
        self.diagnostics[0].notes += (Diagnostic(text, severity="note"),)
        return self

    def __str__(self) -> str:
        return "\n".join(diagnostic.render() for diagnostic in self.diagnostics)


class ParseError(Error):
    """The text is not well-formed IR."""


class VerificationError(Error):
    """The IR breaks a rule of one of its ops."""
