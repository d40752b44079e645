"""One side of a comparison: its definitions, loaded in a context of their own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType

from odsgen import ir
from odsgen.changes.fingerprints import Fingerprints
from odsgen.compiler.check.context import Context
from odsgen.compiler.compilation import Compilation, compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.model.sorts import Kind
from odsgen.examples.suite import searcher_for
from odsgen.loading.index import SUFFIXES

_HOOK_CODES = ("missing-hook", "hook-signature")


class Version:
    def __init__(self, compilation: Compilation) -> None:
        self.dialects = {dialect.name: dialect for dialect in compilation.dialects}
        self.all_dialects = (*compilation.dialects, *compilation.imported)
        self.searcher = searcher_for(compilation)
        self.catalog = self.searcher.evaluator.catalog
        self.fingerprints = Fingerprints(module for dialect in self.all_dialects for module in dialect.hooks)

    @staticmethod
    def compile_old(paths: Sequence[Path], include_dirs: Sequence[Path], report: Report) -> Compilation:
        """Hooks on the import path are today's, so what needs one that has changed is only left out."""
        files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
        with report.accepting(_HOOK_CODES):
            return compile_definitions(files, report, include_dirs)

    @cached_property
    def analysis(self) -> Context:
        return Context(self.all_dialects)

    def module(self, dialect: Dialect) -> ModuleType:
        return self.catalog.module(dialect.name)

    def read(self, text: str, *, allows_unregistered: bool) -> ir.Operation:
        self.catalog.context.allow_unregistered_dialects = allows_unregistered
        try:
            with self.catalog.context:
                return ir.parse(text)
        finally:
            self.catalog.context.allow_unregistered_dialects = False


def _files_in(folder: Path) -> list[Path]:
    """Both versions are read with the prelude of this odsgen."""
    found = (path for path in folder.iterdir() if path.suffix in SUFFIXES and not path.name.startswith("."))
    return sorted(path for path in found if path.name != "prelude.yaml")


def name_in_ir(definition: Op | TypeDef) -> str:
    if isinstance(definition, Op):
        return definition.name
    cls = definition.cls
    return f"{'!' if cls.kind is Kind.TYPE else '#'}{cls.dialect}.{cls.mnemonic}"


def definitions_of(dialect: Dialect) -> list[Op | TypeDef]:
    return [*dialect.types, *dialect.attributes, *dialect.ops]
