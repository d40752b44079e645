"""One editor's state, and the work that follows each edit: first its own definition, then the others, then the IR.

Definitions are compiled on one thread and IR is read on another, so that neither holds up the other, or the editor.
"""

from __future__ import annotations

import asyncio
import gc
import logging
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from odsgen.compiler.diagnostics import Diagnostic, SourceFile, Span
from odsgen.loading.errors import summary
from odsgen.lsp.documents import Document, path_of
from odsgen.lsp.ir.dialects import Surroundings
from odsgen.lsp.ir.reading import Reading, Readings
from odsgen.lsp.workspace.analysis import Analyses, Analysis, Outdated, StoppableReport
from odsgen.lsp.workspace.catalog import Catalog, Unit
from odsgen.lsp.workspace.preview import Previews
from odsgen.lsp.workspace.search import Search
from odsgen.lsp.workspace.trust import Trust

T = TypeVar("T")

_PAUSE = 0.1  # Seconds without an edit before the work that can wait.
_IDLE = 2.0  # And before a full collection, which is a pause that the user would feel.
_log = logging.getLogger(__name__)


class Editor(Protocol):
    def show(self, path: Path, findings: list[Diagnostic]) -> None: ...

    def ask_to_allow(self, folder: Path) -> None: ...


class Session:
    def __init__(self, editor: Editor, allowed: Iterable[Path]) -> None:
        self.documents: dict[Path, Document] = {}
        self.folders: list[Path] = []
        self.catalog = Catalog({})
        self.unsaved: dict[Path, str] = {}  # Never changed in place, as the threads hold it. IR is not in it.
        self._editor = editor
        self._allowed = set(allowed)
        self._search = Search()
        self._analyses = Analyses()
        self._previews = Previews()
        self._readings = Readings()
        self._compiler = ThreadPoolExecutor(1)
        self._reader = ThreadPoolExecutor(1)
        self._age = 0  # Grows with each change to what definitions depend on.
        self._owed: dict[Path, None] = {}  # The files that have had no answer since their last edit, the newest last.
        self._findings: dict[Unit, list[Diagnostic]] = {}
        self._shown: dict[Path, list[Diagnostic]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def put(self, document: Document) -> None:
        """A file has been opened or edited."""
        is_new = document.path not in self.documents
        self.documents[document.path] = document
        self._owed.pop(document.path, None)
        self._owed[document.path] = None
        if is_new:
            self.look_again()
        elif document.is_ir:
            self._start("ir", self._refresh_ir)
        else:
            self._changed()

    def close(self, path: Path) -> None:
        if path in self.documents:
            self._editor.show(path, [])
            self._shown.pop(path, None)
            self._owed.pop(path, None)
            del self.documents[path]
            self._reader.submit(self._readings.forget, path)
            self._search.notice([path], self.folders)
            self._changed()

    def notice(self, paths: set[Path]) -> None:
        """These files have changed on disk."""
        if self._search.notice(paths, self.folders) or self._analyses.depend_on(paths):
            self._changed()

    def look_again(self) -> None:
        """Not every editor tells what changes on disk."""
        self._search.look(self.folders, self.documents)
        self._changed()

    def allow(self, folder: Path) -> None:
        self._allowed.add(folder)
        self._changed()

    def stop(self) -> None:
        self._age += 1
        for task in self._tasks.values():
            task.cancel()

    def is_definition(self, document: Document) -> bool:
        return not document.is_ir and document.path in self.catalog

    def surroundings(self) -> Surroundings:
        age, trust = self._age, Trust.of(self._allowed, self.folders)
        return Surroundings(self.catalog, self.unsaved, trust, self._analyses, lambda: self._age != age)

    async def compute(self, work: Callable[[], T]) -> T:
        """On the compiler's thread. Raises `Outdated` if a definition changes meanwhile."""
        age = self._age
        result = await asyncio.wrap_future(self._compiler.submit(work))
        if age != self._age:
            raise Outdated
        return result

    async def analysis(self, unit: Unit) -> Analysis:
        around = self.surroundings()
        work = partial(self._analyses.get, unit, around.unsaved, around.is_outdated)
        return self._analyses.current(unit, around.unsaved) or await self.compute(work)

    async def reading(self, document: Document) -> Reading:
        return await asyncio.wrap_future(self._reader.submit(self._readings.get, document, self.surroundings()))

    def _changed(self) -> None:
        self._age += 1
        self.unsaved = {path: each.file.text for path, each in self.documents.items() if not each.is_ir}
        self.catalog = self._search.catalog(self.unsaved)
        self._cancel("ir")
        self._start("definitions", self._refresh_definitions)

    def _cancel(self, name: str) -> None:
        if name in self._tasks:
            self._tasks[name].cancel()

    def _start(self, name: str, refresh: Callable[[], Coroutine[None, None, None]]) -> None:
        self._cancel(name)
        self._tasks[name] = asyncio.create_task(refresh())

    async def _refresh_definitions(self) -> None:
        opened = [path for path, each in self.documents.items() if self.is_definition(each)]
        units = {path: self.catalog.unit_of(path) for path in (*reversed(self._owed), *opened) if path in opened}
        self._findings = {unit: found for unit, found in self._findings.items() if unit in units.values()}
        self._publish(path for path in self._owed if path not in units and not self.documents[path].is_ir)
        has_definitions_to_wait_for = any(path in units for path in self._owed)
        for unit in dict.fromkeys(units.values()):
            await self._refresh(unit, [path for path in units if units[path] == unit])
        await asyncio.sleep(_PAUSE * has_definitions_to_wait_for)
        self._start("ir", self._refresh_ir)

    async def _refresh(self, unit: Unit, opened: list[Path]) -> None:
        around, loop = self.surroundings(), asyncio.get_running_loop()

        def show(findings: list[Diagnostic]) -> None:
            if not around.is_outdated():
                self._findings[unit] = findings
                self._publish([path for path in opened if path in self._owed])

        def preview() -> bool:
            is_large = False
            for findings in self._previews.findings(unit, around.unsaved, StoppableReport(around.is_outdated)):
                loop.call_soon_threadsafe(show, findings)
                is_large = True
            return is_large

        try:
            is_edited = any(path in self._owed for path in opened)
            if is_edited and not self._analyses.current(unit, around.unsaved) and await self.compute(preview):
                await asyncio.sleep(_PAUSE)
            analysis = await self.analysis(unit)
            show(analysis.findings)
            await self.compute(partial(self._previews.remember, analysis))
        except Outdated:
            pass
        except Exception as error:
            show([_fault(self.documents[opened[0]].file, error)])

    async def _refresh_ir(self) -> None:
        opened = [each for each in self.documents.values() if each.is_ir]
        for document in sorted(opened, key=lambda each: each.path not in self._owed):
            try:
                reading = await self.reading(document)
            except Outdated:
                return
            except Exception as error:
                self._show(document.path, [_fault(document.file, error)])
            else:
                self._show(document.path, reading.findings, is_owed=document.path in self._owed)
                for folder in filter(None, (lack.folder for _, lack in reading.lacks)):
                    self._editor.ask_to_allow(folder)
        await asyncio.sleep(_IDLE)
        if gc.get_count()[2] > 1:
            gc.collect()

    def _publish(self, owed: Iterable[Path]) -> None:
        """A file's own unit has the say on it. A file that is not open gets what any open unit finds there."""
        by_file: dict[Path, dict[Unit, list[Diagnostic]]] = {}
        for unit, findings in self._findings.items():
            for finding in findings:
                by_file.setdefault(path_of(finding.span), {}).setdefault(unit, []).append(finding)
        owed = list(owed)
        for path in dict.fromkeys([*owed, *by_file, *self._shown]):
            if path in self.documents and self.documents[path].is_ir:
                continue
            found = by_file.get(path, {})
            own = self.catalog.unit_of(path) if path in self.catalog else ()
            if path in owed or path not in self._owed:  # Or else these findings are for an older text.
                findings = found.get(own, []) if own in self._findings else next(iter(found.values()), [])
                self._show(path, findings, is_owed=path in owed)

    def _show(self, path: Path, findings: list[Diagnostic], *, is_owed: bool = True) -> None:
        if is_owed or findings != self._shown.get(path, []):
            self._editor.show(path, findings)
        self._owed.pop(path, None)
        self._shown.pop(path, None)
        if findings:
            self._shown[path] = findings


def _fault(file: SourceFile, error: Exception) -> Diagnostic:
    if isinstance(error, OSError):
        return Diagnostic("error", "unreadable", Span(file, 0, 0), f"cannot read {error.filename}: {error.strerror}")
    _log.error("while checking %s", file.path, exc_info=error)
    advice = "this is a fault in odsgen; please report it, with the server's log"
    return Diagnostic("error", "internal-error", Span(file, 0, 0), f"internal error: {summary(error)}", advice)
