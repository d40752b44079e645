"""Lets `gen` compile only the dialects that an edit can have changed, by keeping their modules in the user's cache."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from odsgen.compiler.emit.templating import Templates
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.resolve.dialects import visible_spaces
from odsgen.compiler.resolve.hook_sources import find_module
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resources import CACHE


class ModuleCache:
    """For one run. A module is kept only from a run without findings, so a warning is shown every time."""

    def __init__(self, output: Path, templates: Templates) -> None:
        self._templates = templates
        self.kept: dict[str, dict[str, str]] = {}
        """For each dialect that need not be compiled again, the text of each of its modules."""
        # In a package, what lies beside a module decides which of its imports are relative.
        is_package = (output / "__init__.py").is_file()
        self._beside = sorted(set(os.listdir(output)) - {"__pycache__"}) if is_package else None
        self._missed: dict[str, tuple[Namespace, object]] = {}

    def has(self, space: Namespace, given: Sequence[Namespace]) -> bool:
        """Whether the dialect, its imports, their hooks and the templates are as they were. If so, it is in `kept`."""
        facts = [
            self._beside,
            [*map(os.path.abspath, self._templates.folders)],
            *(_facts(each, given) for each in _sources(space)),
        ]
        stored_facts, hook_files, texts = CACHE.get(_key(space)) or (None, (), {})
        if stored_facts != facts or not all(_is_found_at(space, *hook_file) for hook_file in hook_files):
            self._missed[space.name] = space, facts
            return False
        space.files_read += (Path(path) for _, _, path in hook_files)
        self.kept[space.name] = texts
        return True

    def keep(self, dialect: Dialect, texts: dict[str, str]) -> None:
        space, facts = self._missed[dialect.name]
        if space.report.diagnostics:
            return
        hook_files, contents = [], dict(self._templates.files_read)
        for each in _sources(space):
            for module, source in each.hook_sources.items():
                path = os.path.abspath(source.path)
                hook_files.append((module, os.path.abspath(source.beside), path))
                contents[path] = source.data
        CACHE.put(_key(space), (facts, hook_files, texts), contents)


def _key(space: Namespace) -> object:
    return "module", os.path.abspath(space.path)


def _sources(space: Namespace) -> list[Namespace]:
    return [space, *visible_spaces(space)]


def _facts(space: Namespace, given: Sequence[Namespace]) -> object:
    """The analysis knows the types of a bundled dialect only if that is among those given."""
    texts = [file.span.file.text for file in space.files]
    return space.is_bundled, space.package, space in given, [*map(os.path.abspath, space.overlays)], texts


def _is_found_at(space: Namespace, module: str, folder: str, path: str) -> bool:
    """The cache itself compares a hook module's content, but another file may have come to hide it."""
    found = find_module(module, Path(folder), space.sources)
    return found is not None and os.path.abspath(found) == path
