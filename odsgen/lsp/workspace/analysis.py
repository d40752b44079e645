"""A unit as the compiler has understood it, kept for as long as its files stay the same."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from odsgen.compiler.compilation import compile_workspace
from odsgen.compiler.diagnostics import Diagnostic, Report
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.resolve.links import Link
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.workspace import Workspace
from odsgen.lsp.documents import Place, path_of, place_of
from odsgen.lsp.workspace.catalog import Unit
from odsgen.lsp.workspace.texts import Texts, Unsaved


class Outdated(Exception):
    """A later edit has made this work useless."""


class StoppableReport(Report):
    def __init__(self, is_outdated: Callable[[], bool]) -> None:
        super().__init__()
        self._is_outdated = is_outdated

    def checkpoint(self) -> None:
        if self._is_outdated():
            raise Outdated


def entries_of(space: Namespace) -> Iterator[Entry[Any]]:
    return (entry for table in space.tables.values() for entry in table.own.values())


def space_with(workspace: Workspace, path: Path) -> Namespace | None:
    """The dialect that the file is part of."""
    spaces = filter(None, workspace.spaces.values())
    return next((space for space in spaces if any(path_of(file.span) == path for file in space.files)), None)


class Analysis:
    """Its findings are those of `odsgen check`."""

    def __init__(self, unit: Unit, unsaved: Unsaved, report: Report) -> None:
        self.unit = unit
        self.texts = Texts(unsaved)
        self.workspace = Workspace(report, (), self.texts)
        compilation = compile_workspace(self.workspace, unit)
        self.dialects: tuple[Dialect, ...] = (*compilation.dialects, *compilation.imported)
        self.findings: list[Diagnostic] = report.diagnostics
        self.has_errors = report.has_errors
        self.links: list[Link] = list(compilation.links)

    @cached_property
    def entries(self) -> dict[Place, Entry[Any]]:
        """Of all dialects in sight, by where their names stand."""
        found = [entry for space in self.workspace.spaces.values() if space for entry in entries_of(space)]
        return {place_of(span): entry for entry in found for span in (entry.decl.span, entry.name.span)}


class Analyses:
    """Any thread may ask. At worst, two compile the same unit."""

    def __init__(self) -> None:
        self._latest: dict[Path, Analysis] = {}
        self._latest_sound: dict[Path, Analysis] = {}

    def current(self, unit: Unit, unsaved: Unsaved) -> Analysis | None:
        for known in self._latest.get(unit[0]), self._latest_sound.get(unit[0]):
            if known and known.unit == unit and known.texts.are_current(unsaved):
                return known
        return None

    def get(self, unit: Unit, unsaved: Unsaved, is_outdated: Callable[[], bool]) -> Analysis:
        """Raises `Outdated`, or `OSError` if a file has gone."""
        analysis = self.current(unit, unsaved) or Analysis(unit, unsaved, StoppableReport(is_outdated))
        self._latest[unit[0]] = analysis
        if not analysis.has_errors:
            self._latest_sound[unit[0]] = analysis
        return analysis

    def depend_on(self, paths: Collection[Path]) -> bool:
        return any(each.texts.has_seen(paths) for each in list(self._latest.values()))

    def latest_sound(self, unit: Unit) -> Analysis | None:
        return self._latest_sound.get(unit[0])
