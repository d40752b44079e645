"""From the files, folders and names that a user gives, to their records."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from odsgen import files
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.names import catalog
from odsgen.importer.tablegen.program import installed_includes, read_dump
from odsgen.importer.tablegen.records import Dump
from odsgen.importer.tablegen.upstream import UPSTREAM_FILES, upstream_files
from odsgen.suggestions import did_you_mean


def read_dumps(
    paths: Sequence[Path], include_dirs: Sequence[Path], macros: Sequence[str], program: Callable[[], str]
) -> list[Dump]:
    """A file that TableGen cannot read alone is a piece of another, if one that was read includes it."""
    dumps: list[Dump] = []
    failures: dict[Path, ImportFailedError] = {}
    found = list(dict.fromkeys(file for path in paths for file in _files_for(path, include_dirs, program)))
    for path in found:
        try:
            dumps.append(read_dump(path, include_dirs, macros, program))
        except ImportFailedError as failure:
            failures[path] = failure
    reached = _reached(dumps, include_dirs) if failures else set()
    if failed := [path for path in failures if path.resolve() not in reached]:
        # A mistake in a file that includes pieces is the reason why those fail too.
        pieces = {piece for path in failed for piece in _included_by(path, include_dirs)}
        raise failures[min(failed, key=lambda path: path.resolve() in pieces)]
    return dumps


def unread_beside(dumps: Sequence[Dump], include_dirs: Sequence[Path]) -> list[Path]:
    """The TableGen files in the folders of these that are neither given nor included."""
    reached = _reached(dumps, include_dirs)
    folders = dict.fromkeys(dump.path.parent for dump in dumps if dump.path.suffix == ".td")
    return [path for folder in folders for path in _files_in(folder) if path.resolve() not in reached]


def _files_for(path: Path, include_dirs: Sequence[Path], program: Callable[[], str]) -> list[Path]:
    if str(path) in UPSTREAM_FILES and not (path.is_file() or _files_in(path)):
        return upstream_files(str(path), [*include_dirs, installed_includes(program())])
    if path.is_dir():
        if found := _files_in(path):
            return found
        below = min(path.rglob("*.td"), key=lambda file: ("Ops" not in file.name, file), default=None)
        advice = f"\nhelp: give the folder of each dialect, such as {below.parent}" if below else ""
        raise ImportFailedError(f"there is no .td file directly in {path}{advice}")
    if str(path).isidentifier() and not path.exists():
        advice = did_you_mean(str(path), UPSTREAM_FILES) or f"those are {', '.join(UPSTREAM_FILES)}"
        advice = "odsgen bundles that one" if catalog.bundled(str(path)) else advice
        raise ImportFailedError(f"'{path}' is neither a file nor a dialect of MLIR to import by name\nhelp: {advice}")
    return [path]


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*.td") if path.is_file())


def _reached(dumps: Sequence[Dump], include_dirs: Sequence[Path]) -> set[Path]:
    """The files that were given, and those that they include. A dump does not say in which folders these are."""
    reached = [dump.path.resolve() for dump in dumps if dump.path.suffix != ".json"]
    for path in reached:
        reached += set(_included_by(path, include_dirs)).difference(reached)
    return set(reached)


def _included_by(path: Path, include_dirs: Sequence[Path]) -> list[Path]:
    names = re.findall(r'(?m)^\s*include\s*"([^"\n\0]+)"', files.decode(path.read_bytes()))
    found = (folder / name for name in names for folder in (Path(), path.parent, *include_dirs))
    return [file.resolve() for file in found if file.is_file()]
