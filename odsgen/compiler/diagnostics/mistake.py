"""Abandoning one piece of a definition at its first mistake, while the rest goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from odsgen.compiler.diagnostics.report import Diagnostic, Note, Report
from odsgen.compiler.diagnostics.source import Span
from odsgen.compiler.frozen import replace

S = TypeVar("S")
T = TypeVar("T")

_MOST_FAILURES = 50  # Macros can repeat one mistake an exponential number of times.


class Mistake(Exception):
    def __init__(
        self, code: str, span: Span, message: str, *, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, span, message, help, tuple(notes))
        self.others: list[Diagnostic] = []  # Those that `gather` found beside it.
        self.failures = 1  # Of all those, repeated ones too.


class AlreadyReported(Exception):
    """This piece depends on one that is broken, so anything said about it would be noise."""


class reporting:
    """Record the mistake that ends the block, if one does, and carry on after it.

    This and `used_at` stand around every piece of a definition, where `contextmanager` would be slow.
    """

    def __init__(self, report: Report) -> None:
        self._report = report

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Mistake):
            for diagnostic in (error.diagnostic, *error.others):
                self._report.add(diagnostic)
        elif isinstance(error, AlreadyReported):
            self._report.error_count += 1
        else:
            return False
        return True


def gather(resolve: Callable[[S], T], pieces: Iterable[S]) -> list[T]:
    """Resolve pieces that do not depend on one another, so that a mistake in one hides none in the next."""
    resolved, first, is_broken = [], None, False
    for piece in pieces:
        try:
            resolved.append(resolve(piece))
        except Mistake as mistake:
            if first:
                first.failures += mistake.failures
                first.others = list(dict.fromkeys((*first.others, mistake.diagnostic, *mistake.others)))
            first = first or mistake
            if first.failures > _MOST_FAILURES or mistake.diagnostic.code == "too-large":
                break
        except AlreadyReported:
            is_broken = True
    if first or is_broken:
        raise first or AlreadyReported()
    return resolved


class used_at:
    """Tie a mistake in the body of a trait, constraint or function to the place that uses it."""

    def __init__(self, use: Span, what: str) -> None:
        self._use = use
        self._what = what

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Mistake):
            error.diagnostic = _tied(error.diagnostic, self._use, self._what)
            error.others = [_tied(other, self._use, self._what) for other in error.others]


def _tied(found: Diagnostic, use: Span, what: str) -> Diagnostic:
    if found.span.file is not use.file:
        if found.notes and use.holds(found.notes[0].span):  # An argument that the body only passed on.
            return replace(found, span=found.notes[0].span, notes=())
        return replace(found, span=use, notes=(*found.notes[:1], Note(found.span, f"in {what}")))
    if use.holds(found.span) or found.notes:
        return found
    return replace(found, notes=(Note(use, f"{what} is used here"),))
