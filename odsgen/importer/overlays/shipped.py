"""The overlays for MLIR's own dialects, fitted to as much of one as was imported."""

from __future__ import annotations

import re

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.resources import DEFS
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.importing import Imported
from odsgen.importer.overlays.trial import compile_with

_SECTION = re.compile(r"(?m)^(bases|ops|types|attributes):\n((?: .*\n|\n)*)")
_ENTRY = re.compile(r"(?m)^(?:  #.*\n)*  ([\w.]+):.*\n(?:   .*\n|\n)*")


def shipped_overlay(imported: Imported) -> str | None:
    """Its text, or None if there is none for the dialect. Raises `ImportFailedError` if it does not fit."""
    path = DEFS / "overlays" / f"{imported.name}.yaml"
    if not (imported.is_upstream and path.is_file()):
        return None

    def fitted(section: re.Match[str]) -> str:
        names = imported.names.get(section[1], ())
        entries = "".join(entry[0] for entry in _ENTRY.finditer(section[2]) if entry[1] in names)
        return entries and f"{section[1]}:\n{entries}"

    text = _SECTION.sub(fitted, path.read_text("utf-8")).rstrip() + "\n"
    compile_with(imported.text, text, report := Report())
    if errors := [finding for finding in report.diagnostics if finding.severity == "error"]:
        raise ImportFailedError(f"odsgen's overlay is for the {imported.name} of MLIR 22, and here {errors[0].message}")
    return text
