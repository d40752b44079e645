"""Which of a workspace's definitions are compiled together."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from odsgen.compiler.resources import DEFS
from odsgen.files import DEFINITION_SUFFIXES
from odsgen.loading.headers import Header

Unit = tuple[Path, ...]
"""What `odsgen check` would be given: a dialect's main file or first overlay, and then all that it needs."""


class Catalog:
    """Where several files define one dialect, a file means the nearest."""

    def __init__(self, headers: dict[Path, Header]) -> None:
        self._headers = headers
        self._includers = {part: path for path in headers for part in self._included(path) if part != path}
        self._defining: dict[str, list[Path]] = {}
        self._amending: dict[str, list[Path]] = {}
        for path in sorted(headers.keys() - self._includers.keys()):
            if name := headers[path].amends:
                self._amending.setdefault(name, []).append(path)
            elif name := headers[path].dialect:
                self._defining.setdefault(name, []).append(path)

    def __contains__(self, path: Path) -> bool:
        return path in self._headers or path in self._includers

    @property
    def dialects(self) -> list[str]:
        return sorted({*self._defining, *self._amending} - {"prelude"})

    @property
    def with_bundled(self) -> list[str]:
        """The names of its dialects, and then those of odsgen's own."""
        return [*self.dialects, *sorted(path.stem for path in DEFS.glob("*.yaml") if path.stem != "prelude")]

    def unit_of(self, path: Path) -> Unit:
        climbed = [path]
        while (path := self._includers.get(path, path)) not in climbed:
            climbed.append(path)
        name = self._headers[path].amends if path in self._headers else None
        return self._with_needs((self._nearest(name, path) or self._amending.get(name, [path])[0]) if name else path)

    def unit_named(self, dialect: str, user: Path) -> Unit | None:
        """None if the workspace neither defines nor amends it."""
        main = self._nearest(dialect, user) or self._amending.get(dialect, [None])[0]
        return self._with_needs(main) if main else None

    def units_using(self, dialect_file: Path) -> list[Unit]:
        """The file's own unit first, and then those that import its dialect, directly or not."""
        own = self.unit_of(dialect_file)
        roots = (path for paths in (*self._defining.values(), *self._amending.values()) for path in paths)
        return list(dict.fromkeys([own, *(unit for unit in map(self.unit_of, roots) if own[0] in unit)]))

    def _with_needs(self, main: Path) -> Unit:
        needed = [main]
        for root in needed:
            more = [*self._overlays(root), *self._imports(root)]
            needed += [path for path in dict.fromkeys(more) if path not in needed]
        # The compiler finds a bundled import itself, and then resolves only what is used of it.
        return main, *(path for path in needed[1:] if path.parent != DEFS)

    def _overlays(self, root: Path) -> list[Path]:
        header = self._headers.get(root)
        name = (header.amends or header.dialect or "") if header else ""
        target = None if header and header.amends else root
        return [overlay for overlay in self._amending.get(name, ()) if self._nearest(name, overlay) == target]

    def _imports(self, root: Path) -> Iterator[Path]:
        parts = [root]
        for part in parts:
            parts += [each for each in self._included(part) if each not in parts]
            for name in self._headers[part].imports if part in self._headers else ():
                if name.endswith(DEFINITION_SUFFIXES) or "/" in name:
                    path = _beside(part, name)
                    yield from [path] if path in self._headers and self._headers[path].dialect else []
                elif found := self._nearest(name, part) or self._amending.get(name, [None])[0]:
                    yield found

    def _included(self, path: Path) -> list[Path]:
        return [_beside(path, name) for name in self._headers[path].include] if path in self._headers else []

    def _nearest(self, dialect: str, user: Path) -> Path | None:
        def distance(path: Path) -> tuple[bool, int, int]:
            return path.parent == DEFS, -len(set(path.parents) & set(user.parents)), len(path.parts)

        return min(self._defining.get(dialect, ()), key=distance, default=None)


def _beside(path: Path, name: str) -> Path:
    return Path(os.path.realpath(path.parent / name.replace("\0", "")))
