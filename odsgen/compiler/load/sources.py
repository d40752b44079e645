"""Where the compiler gets the files that it reads: definitions, what they include and import, and hook modules."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path


class Sources:
    """The files on disk, with `texts` in the place of some or beside them, as an editor has them before saving."""

    def __init__(self, texts: Mapping[Path, str] | None = None) -> None:
        self._texts = {_real(path): text for path, text in (texts or {}).items()}

    def read(self, path: Path) -> bytes:
        """Raises `OSError` if the file cannot be read."""
        text = self._text(path)
        return path.read_bytes() if text is None else text.encode(errors="surrogatepass")

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path) or self._text(path) is not None

    def can_read(self, path: Path) -> bool:
        return (os.path.isfile(path) and os.access(path, os.R_OK)) or self._text(path) is not None

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path) or bool(self._held_in(path))

    def paths_in(self, folder: Path) -> list[Path]:
        """Sorted; none if there is no such folder."""
        on_disk = os.listdir(folder) if os.path.isdir(folder) else []
        return sorted(folder / name for name in {*on_disk, *self._held_in(folder)})

    def _text(self, path: Path) -> str | None:
        return self._texts.get(_real(path)) if self._texts else None

    def _held_in(self, folder: Path) -> list[str]:
        return [path.name for path in self._texts if path.parent == _real(folder)]


class RecordedSources(Sources):
    """The files on disk. A result that was made from them holds for as long as `seen` is true."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[str, bytes | None] = {}
        """By absolute path, what was read; or None where a file was looked for in vain, as a new one would be taken."""

    def read(self, path: Path) -> bytes:
        data = super().read(path)
        self.seen.setdefault(os.path.abspath(path), data)
        return data

    def is_file(self, path: Path) -> bool:
        if not os.path.exists(path):
            self.seen.setdefault(os.path.abspath(path), None)
        return super().is_file(path)


def _real(path: Path) -> Path:
    """A path that is written in a definition may be one that no file can have."""
    return path if "\0" in str(path) else Path(os.path.realpath(path))


DISK = Sources()
