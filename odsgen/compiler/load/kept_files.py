"""Reads a definition file only if it has changed: within a process, and for the prelude also from run to run."""

from __future__ import annotations

import pickle
from functools import lru_cache
from pathlib import Path

from odsgen.compiler.diagnostics import Diagnostic, Report
from odsgen.compiler.load.declarations import FileDecl
from odsgen.compiler.load.reader import read_definition
from odsgen.compiler.load.sources import DISK, Sources
from odsgen.compiler.resources import CACHE, DEFS

_Read = tuple[FileDecl | None, list[Diagnostic]]


def read_file(path: Path, report: Report, sources: Sources = DISK) -> FileDecl | None:
    """What can be kept of a definition file; None if nothing can. Raises `OSError` if it cannot be opened."""
    declaration, findings = _read_once(sources.read(path), path)
    for finding in findings:
        report.add(finding)
    return declaration


@lru_cache(maxsize=200)
def _read_once(data: bytes, path: Path) -> _Read:
    # Storing a file takes as long as reading it, so it pays only for those that every run reads.
    if path.parent != DEFS / "prelude":
        return _read(data, path)
    key = "declarations", str(path)
    stored_data, stored = CACHE.get(key) or (None, b"")
    read: _Read = pickle.loads(stored) if stored_data == data else _read(data, path)
    if stored_data != data:
        CACHE.put(key, (data, pickle.dumps(read)), {})
    return read


def _read(data: bytes, path: Path) -> _Read:
    report = Report()
    return read_definition(data, str(path), report), report.diagnostics
