"""Diagnostics, and the report that collects them during a run."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics.source import Span
from odsgen.compiler.frozen import replace

Severity = Literal["error", "warning"]


@frozen.value
class Note:
    """Another place that is involved in a mistake."""

    span: Span
    message: str


@frozen.value
class Diagnostic:
    """One finding. Its code names the kind of finding and stays the same from release to release."""

    severity: Severity
    code: str
    span: Span
    message: str
    help: str | None = None
    notes: tuple[Note, ...] = ()


class Report:
    """Collects findings, so that one run shows every mistake."""

    def __init__(self) -> None:
        self.error_count = 0
        """Grows with every error, a repeated one too, so a step can tell whether it failed. Accepted ones aside."""
        self._errors_added = 0
        self._by_file: dict[str, dict[tuple[object, ...], Diagnostic]] = {}
        self._noting: list[tuple[Span, Note]] = []
        self._accepting: list[tuple[Collection[str], set[str]]] = []

    def error(
        self, code: str, span: Span, message: str, *, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.add(Diagnostic("error", code, span, message, help, tuple(notes)))

    def warning(
        self, code: str, span: Span, message: str, *, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.add(Diagnostic("warning", code, span, message, help, tuple(notes)))

    def add(self, diagnostic: Diagnostic) -> None:
        for codes, dropped in reversed(self._accepting):
            if diagnostic.code in codes:
                dropped.add(diagnostic.code)
                return
        if diagnostic.severity == "error":
            self.error_count += 1
            self._errors_added += 1
        span = diagnostic.span
        if notes := [note for within, note in self._noting if within.holds(span)]:
            diagnostic = replace(diagnostic, notes=(*diagnostic.notes, *notes))
        # The notes are left out: a mistake in a base is one mistake, whichever op led to it.
        identity = (span.start, span.end, diagnostic.severity, diagnostic.code, diagnostic.message)
        self._by_file.setdefault(span.file.path, {}).setdefault(identity, diagnostic)

    def checkpoint(self) -> None:
        """Called between declarations. A subclass may raise here, to end a run that is no longer wanted."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Each finding once, file by file and from top to bottom."""
        return [
            diagnostic
            for found in self._by_file.values()
            for diagnostic in sorted(found.values(), key=lambda each: each.span.start)
        ]

    @property
    def has_errors(self) -> bool:
        return self.error_count > 0

    @contextmanager
    def noting(self, within: Iterable[Span], note: Note) -> Iterator[None]:
        """Add the note to findings in these stretches of text."""
        before = self._noting
        self._noting = [*before, *((span, note) for span in within)]
        try:
            yield
        finally:
            self._noting = before

    @contextmanager
    def counting_only_findings(self) -> Iterator[None]:
        """For a look at something incomplete: a step that gives up there without a finding has not failed."""
        count, added = self.error_count, self._errors_added
        try:
            yield
        finally:
            self.error_count = count + self._errors_added - added

    @contextmanager
    def accepting(self, codes: Collection[str]) -> Iterator[set[str]]:
        """Drop findings with these codes. Yields a set that gathers the codes of those really dropped."""
        dropped: set[str] = set()
        self._accepting.append((codes, dropped))
        try:
            yield dropped
        finally:
            self._accepting.pop()
