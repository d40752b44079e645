"""One side of a comparison: its definitions, loaded in a context of their own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType

from odsgen import ir
from odsgen.changes.fingerprints import Fingerprints
from odsgen.changes.questions import Questions
from odsgen.compiler.check.context import Context
from odsgen.compiler.compilation import Compilation, compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.kept_files import read_file
from odsgen.compiler.load.sources import DISK
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.resolve.workspace import PRELUDE, definition_files
from odsgen.examples.suite import searcher_for

_HOOK_CODES = ("missing-hook", "hook-signature")


class Version:
    def __init__(self, compilation: Compilation) -> None:
        self.dialects = {dialect.name: dialect for dialect in compilation.dialects if dialect.name != PRELUDE.stem}
        self.all_dialects = (*compilation.dialects, *compilation.imported)
        self.searcher = searcher_for(compilation)
        self.catalog = self.searcher.evaluator.catalog
        self.fingerprints = Fingerprints(module for dialect in self.all_dialects for module in dialect.hooks)

    @staticmethod
    def compile_old(paths: Sequence[Path], include_dirs: Sequence[Path], report: Report) -> Compilation:
        """Hooks on the import path are today's, so what needs one that has changed is only left out."""
        files = [file for path in paths for file in _files_in(path) if not _is_prelude(file)]
        with report.accepting(_HOOK_CODES):
            return compile_definitions(files, report, include_dirs)

    @cached_property
    def analysis(self) -> Context:
        return Context(self.all_dialects)

    @cached_property
    def questions(self) -> Questions:
        """Also those of the bundled and installed dialects whose traits it uses."""
        definitions = (each for dialect in self.all_dialects for each in dialect.definitions)
        owners = {use.dialect for each in definitions for use in each.traits}
        others = owners.difference([PRELUDE.stem], (dialect.name for dialect in self.all_dialects))
        return Questions([*self.all_dialects, *filter(None, map(self.catalog.dialect, sorted(others)))])

    def definition(self, name: str) -> Op | TypeDef | None:
        """By its name in IR."""
        dialect = self.catalog.dialect(name.lstrip("!#").partition(".")[0])
        return next((each for each in dialect.definitions if each.name == name), None) if dialect else None

    def module(self, dialect: Dialect) -> ModuleType:
        return self.catalog.module(dialect.name)

    def read(self, text: str, *, allows_unregistered: bool) -> ir.Operation:
        self.catalog.context.allow_unregistered_dialects = allows_unregistered
        try:
            with self.catalog.context:
                return ir.parse(text)
        finally:
            self.catalog.context.allow_unregistered_dialects = False


def _files_in(path: Path) -> list[Path]:
    try:
        return definition_files(path, DISK)
    except FileNotFoundError:
        if path.is_dir():  # It had no definition yet.
            return []
        raise


def _is_prelude(path: Path) -> bool:
    """Both versions are read with the prelude of this odsgen."""
    file = read_file(path, Report(), DISK) if path.name == PRELUDE.name else None
    return bool(file and file.dialect and file.dialect.value == PRELUDE.stem)
