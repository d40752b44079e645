"""Compiling an imported dialect with an overlay, before either is written."""

from __future__ import annotations

from pathlib import Path

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.sources import Sources
from odsgen.compiler.model.definitions import Dialect

_FOLDER = Path("<import>")


def compile_with(definition: str, overlay: str | None, report: Report) -> Dialect:
    texts = {_FOLDER / "dialect.yaml": definition} | ({_FOLDER / "overlay.yaml": overlay} if overlay else {})
    (dialect,) = compile_definitions(list(texts), report, sources=Sources(texts)).dialects
    return dialect
