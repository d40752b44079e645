"""The findings of an edit in a large dialect, ahead of its whole compilation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from odsgen.compiler import frozen
from odsgen.compiler.check.context import Context
from odsgen.compiler.check.dialects import check_dialect
from odsgen.compiler.diagnostics import Diagnostic, Report, Span
from odsgen.compiler.resolve.dialects import resolve_dialect
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.workspace import Workspace
from odsgen.limits import deep_recursion
from odsgen.lsp.workspace.analysis import Analysis, entries_of, space_with
from odsgen.lsp.workspace.catalog import Unit
from odsgen.lsp.workspace.texts import Texts, Unsaved

SMALL = 40  # With no more declarations, compiling all of them is quick enough.
_MOST_USERS = 6
_CLASSES = ("types", "attributes")
_Key = tuple[str, str]


@frozen.entity
class _Seen:
    texts: dict[_Key, str]
    troubled: set[_Key]  # Those that a finding is about.


class Previews:
    """A preview looks at the declarations that have changed, at some that use those, and at all that had findings."""

    def __init__(self) -> None:
        self._seen: dict[Path, _Seen] = {}
        self._is_small: dict[Path, bool] = {}

    def remember(self, analysis: Analysis) -> None:
        self._is_small[analysis.unit[0]] = _are_small(
            filter(None, (space_with(analysis.workspace, path) for path in analysis.unit))
        )
        if space := space_with(analysis.workspace, analysis.unit[0]):
            self._seen[analysis.unit[0]] = _seen(space, analysis.findings)

    def findings(self, unit: Unit, unsaved: Unsaved, report: Report) -> Iterator[list[Diagnostic]]:
        """Those of the resolver if it has any, and then the checks' too. Nothing, if the unit is small."""
        if self._is_small.get(unit[0]):
            return
        workspace = Workspace(report, (), Texts(unsaved))
        with deep_recursion():
            given = workspace.load(unit)
            space = space_with(workspace, unit[0])
            if space is None or _are_small(given):
                return
            if unit[0] not in self._seen:
                self._seen[unit[0]] = _seen(space, ())
                return
            chosen = _affected(space, self._seen[unit[0]])
            part = resolve_dialect(space, chosen)
            if report.diagnostics:
                yield report.diagnostics
            if part.ops or part.types or part.attributes or part.constraints:
                classes = (resolve_dialect(each, _classes(each)) for each in given)
                check_dialect(part, Context(classes), report, is_whole=False)
            self._seen[unit[0]] = _seen(space, report.diagnostics)
            yield report.diagnostics


def _are_small(spaces: Iterable[Namespace]) -> bool:
    return sum(len(list(entries_of(each))) for each in set(spaces)) <= SMALL


def _classes(space: Namespace) -> set[Entry[Any]]:
    """The checks of an op rely on the rules of its types and attributes."""
    return {entry for entry in space.constraints.own.values() if entry.section in _CLASSES}


def _key(entry: Entry[Any]) -> _Key:
    return entry.section, entry.name.value


def _stretches(entry: Entry[Any]) -> list[Span]:
    """An overlay's keys stand in another file."""
    values = [node.span for _, node in getattr(entry.decl.node, "entries", ())]
    whole = entry.decl.span.to(entry.decl.node.span)
    return [whole, *(span for span in values if not whole.holds(span))]


def _text(entry: Entry[Any]) -> str:
    return "\n".join(span.text for span in _stretches(entry))


def _seen(space: Namespace, findings: Iterable[Diagnostic]) -> _Seen:
    places = {span for each in findings for span in (each.span, *(note.span for note in each.notes))}
    entries = list(entries_of(space))
    troubled = (entry for entry in entries if any(any(map(span.holds, places)) for span in _stretches(entry)))
    return _Seen({_key(entry): _text(entry) for entry in entries}, set(map(_key, troubled)))


def _affected(space: Namespace, earlier: _Seen) -> set[Entry[Any]]:
    """A trait, base or macro is typed where it is used, so its mistakes show only in a user."""
    texts = {entry: _text(entry) for entry in entries_of(space)}
    changed = [entry for entry, text in texts.items() if earlier.texts.get(_key(entry)) != text]
    names = [name for _, name in earlier.texts.keys() - set(map(_key, texts))]
    names += [entry.name.value for entry in changed if entry.section not in ("ops", "patterns", "passes")]
    users: dict[Entry[Any], None] = {}
    for name in names:
        mention = re.compile(rf"(?<![\w$]){re.escape(name)}\b")
        found = [entry for entry, text in texts.items() if name in text and mention.search(text)]
        users |= dict.fromkeys(entry for entry in found if entry.section in ("ops", *_CLASSES))
        names += {entry.name.value for entry in found if entry.section != "ops"}.difference(names)
        if len(users) >= _MOST_USERS:
            break
    return {*changed, *list(users)[:_MOST_USERS], *(entry for entry in texts if _key(entry) in earlier.troubled)}
