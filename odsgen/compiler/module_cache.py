"""Lets `gen` compile only the dialects that an edit can have changed, by keeping their modules in the user's cache."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.resolve.dialects import visible_spaces
from odsgen.compiler.resolve.hook_sources import find_module
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resources import CACHE

_HookFile = tuple[str, str, str, str]
"""A hook module's name, the folder where the search for it starts, its path, and a digest of its content."""


class ModuleCache:
    """For one run. A module is kept only from a run without findings, so a warning is shown every time."""

    def __init__(self, output: Path) -> None:
        self.kept: dict[str, str] = {}
        """The text of each module that need not be made again, by dialect."""
        # In a package, what lies beside a module decides which of its imports are relative.
        is_package = (output / "__init__.py").is_file()
        self._beside = sorted(set(os.listdir(output)) - {"__pycache__"}) if is_package else None
        self._missed: dict[str, tuple[Namespace, str]] = {}

    def has(self, space: Namespace, given: Sequence[Namespace]) -> bool:
        """Whether the dialect, all that it imports and their hook modules are as they were. If so, it is in `kept`."""
        digest = _digest(repr([self._beside, *(_facts(each, given) for each in _sources(space))]).encode())
        stored_digest, hook_files, text = CACHE.get(_key(space)) or ("", (), "")
        if stored_digest != digest or not all(map(_is_unchanged, hook_files)):
            self._missed[space.name] = space, digest
            return False
        space.files_read += (Path(path) for _, _, path, _ in hook_files)
        self.kept[space.name] = text
        return True

    def keep(self, dialect: Dialect, text: str) -> None:
        space, digest = self._missed[dialect.name]
        if not space.report.diagnostics:
            CACHE.put(_key(space), (digest, list(_hook_files(space)), text), {})


def _key(space: Namespace) -> object:
    return "module", os.path.abspath(space.path)


def _sources(space: Namespace) -> list[Namespace]:
    return [space, *visible_spaces(space)]


def _facts(space: Namespace, given: Sequence[Namespace]) -> object:
    """The analysis knows the types of a bundled dialect only if that is among those given."""
    return space.is_bundled, space.package, space in given, [file.span.file.text for file in space.files]


def _hook_files(space: Namespace) -> Iterator[_HookFile]:
    for each in _sources(space):
        for module, source in each.hook_sources.items():
            yield module, os.path.abspath(each.path.parent), os.path.abspath(source.path), _digest(source.data)


def _is_unchanged(hook_file: _HookFile) -> bool:
    module, folder, path, digest = hook_file
    found = find_module(module, Path(folder))
    try:
        return found is not None and os.path.abspath(found) == path and _digest(found.read_bytes()) == digest
    except OSError:
        return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
