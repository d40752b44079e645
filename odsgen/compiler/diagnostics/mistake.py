"""Abandoning one piece of a definition at its first mistake, while the rest goes on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from odsgen.compiler.diagnostics.report import Diagnostic, Note, Report
from odsgen.compiler.diagnostics.source import Span


class Mistake(Exception):
    def __init__(
        self, code: str, span: Span, message: str, *, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, span, message, help, tuple(notes))


class AlreadyReported(Exception):
    """This piece depends on one that is broken, so anything said about it would be noise."""


@contextmanager
def reporting(report: Report) -> Iterator[None]:
    """Record the mistake that ends the block, if one does, and carry on after it."""
    try:
        yield
    except Mistake as mistake:
        report.add(mistake.diagnostic)
    except AlreadyReported:
        report.error_count += 1


@contextmanager
def used_at(use: Span, what: str) -> Iterator[None]:
    """Tie a mistake in the body of a trait, constraint or function to the place that uses it."""
    try:
        yield
    except Mistake as mistake:
        found = mistake.diagnostic
        if found.span.file is not use.file:
            notes = (*found.notes[:1], Note(found.span, f"in {what}"))
            mistake.diagnostic = replace(found, span=use, notes=notes)
        elif not (use.start <= found.span.start < use.end or found.notes):
            mistake.diagnostic = replace(found, notes=(Note(use, f"{what} is used here"),))
        raise
