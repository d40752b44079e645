"""Files as the editor has them, and whether those that a compilation read are still the same."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from odsgen.compiler.load.sources import Sources

Unsaved = Mapping[Path, str]
"""The texts of the open files, by their real paths."""


def disk_stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


class Texts(Sources):
    """Remembers each file that was read or looked for."""

    def __init__(self, unsaved: Unsaved) -> None:
        super().__init__(unsaved)
        self._unsaved = unsaved
        self._seen: dict[Path, tuple[Path, str | None, object]] = {}

    def read(self, path: Path) -> bytes:
        self._see(path)
        return super().read(path)

    def is_file(self, path: Path) -> bool:
        self._see(path)
        return super().is_file(path)

    def can_read(self, path: Path) -> bool:
        self._see(path)
        return super().can_read(path)

    def are_current(self, unsaved: Unsaved) -> bool:
        return all(
            unsaved.get(real) == text and disk_stamp(path) == stamp
            for path, (real, text, stamp) in list(self._seen.items())
        )

    def has_seen(self, paths: Collection[Path]) -> bool:
        return any(real in paths for real, _, _ in list(self._seen.values()))

    def _see(self, path: Path) -> None:
        if path not in self._seen and "\0" not in str(path):
            real = Path(os.path.realpath(path))
            self._seen[path] = real, self._unsaved.get(real), disk_stamp(path)
