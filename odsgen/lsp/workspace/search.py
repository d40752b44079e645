"""Finds the definitions among a workspace's files, and reads their headers."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from odsgen import files
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.kept_files import read_file
from odsgen.compiler.load.sources import Sources
from odsgen.compiler.resources import CACHE
from odsgen.files import DEFINITION_SUFFIXES
from odsgen.loading.headers import Header, read_header
from odsgen.lsp.workspace.catalog import Catalog
from odsgen.lsp.workspace.texts import Unsaved, disk_stamp

MOST_FOLDERS = 10_000
LARGEST_FILE = 10_000_000
_LEVELS_ABOVE = 3  # How far from a file outside the workspace the one that includes it may be.
_FOREIGN = ("node_modules", "site-packages", "__pycache__")
_VERSION = re.compile(r"""(?m)(?:^|\A\s*\{\s*)["']?odsgen["']? *:[ \t]*["']?\d|"odsgen"\s*:\s*\d""")
_WITHOUT_VERSION = re.compile(r"(?m)^odsgen *:"), re.compile(r"(?m)^(dialect|amends) *:")


def is_definition(text: str) -> bool:
    """It is decided by the key `odsgen`, and holds while the rest is not yet YAML."""
    return "odsgen" in text and bool(_VERSION.search(text) or all(key.search(text) for key in _WITHOUT_VERSION))


class Search:
    def __init__(self) -> None:
        self._on_disk: dict[Path, tuple[object, Header | None]] = {}
        self._open: dict[Path, tuple[str, Header | None]] = {}

    def look(self, folders: Iterable[Path], opened: Iterable[Path]) -> None:
        """Through the folders, and around the open files that are in none of them."""
        folders = list(folders)
        found = [path for folder in folders for inside in islice(_walk(folder), MOST_FOLDERS) for path in inside]
        for path in opened:
            if not any(map(path.is_relative_to, folders)):
                is_part = (header := self._header_on_disk(path)) and not (header.dialect or header.amends)
                found += (
                    each for above in path.parents[: 1 + _LEVELS_ABOVE * bool(is_part)] for each in _list(above)[0]
                )
        self._on_disk = {path: (disk_stamp(path), self._header_on_disk(path)) for path in found}

    def notice(self, paths: Iterable[Path], folders: Sequence[Path]) -> bool:
        """Look at just these files again. Returns whether one is or was a definition."""
        is_news = False
        for path in paths:
            if path in self._on_disk or (
                path.suffix in DEFINITION_SUFFIXES and any(_is_under(path, each) for each in folders)
            ):
                earlier, header = self._on_disk.get(path, (None, None))[1], self._header_on_disk(path)
                self._on_disk[path] = disk_stamp(path), header
                is_news |= bool(earlier or header)
        return is_news

    def catalog(self, unsaved: Unsaved) -> Catalog:
        self._open = {
            path: (text, self._header_of(path, text)) for path, text in unsaved.items() if path.suffix != ".py"
        }
        known = self._on_disk | self._open
        return Catalog({path: header for path, (_, header) in known.items() if header})

    def _header_on_disk(self, path: Path) -> Header | None:
        stamp = disk_stamp(path)
        if path in self._on_disk and self._on_disk[path][0] == stamp:
            return self._on_disk[path][1]
        with suppress(OSError, UnicodeError):
            if stamp and stamp[1] <= LARGEST_FILE and is_definition(files.decode(path.read_bytes())):
                return read_header(str(path), CACHE)
        return None

    def _header_of(self, path: Path, text: str) -> Header | None:
        """While a file cannot be read, it stays what it was."""
        seen, earlier = self._open.get(path) or self._on_disk.get(path) or (None, None)
        if seen == text:
            return earlier
        if not is_definition(text):
            return None
        file = read_file(path, Report(), Sources({path: text}))
        if file is None:
            return earlier or Header([], [], [], [])
        keys = [file.dialect], file.imports, file.include, [file.amends]
        return Header(*([each.value for each in texts if each] for texts in keys))


def _is_under(path: Path, root: Path) -> bool:
    """Whether the walk would come there."""
    return path.is_relative_to(root) and not any(
        name[0] == "." or name in _FOREIGN for name in path.relative_to(root).parts
    )


def _walk(root: Path) -> Iterator[list[Path]]:
    """The files of each folder, the upper ones first."""
    folders = [root]
    for folder in folders:
        found, inner = _list(folder)
        folders += inner
        yield found


def _list(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files that may be definitions, and the folders that may have more."""
    try:
        entries = sorted((each for each in os.scandir(folder) if each.name[0] != "."), key=lambda each: each.name)
    except OSError:
        return [], []
    named = (each.path for each in entries if each.name.endswith(DEFINITION_SUFFIXES))
    inner = (each for each in entries if each.name not in _FOREIGN and each.is_dir(follow_symlinks=False))
    return [Path(os.path.realpath(path)) for path in named if os.path.isfile(path)], [Path(each) for each in inner]
