"""Keeps what the compiler made in the user's cache folder, for as long as all that it was made from is unchanged.

The cache only ever saves time: an entry that is stale, corrupt or cannot be written counts as absent.
"""

from __future__ import annotations

import marshal
import os
import sys
import zlib

from odsgen import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

MOST_ENTRIES = 500
_SUFFIX = ".entry"


class Cache:
    """Maps keys to values that `marshal` can write. A key is anything whose `repr` says all about it."""

    def __init__(self) -> None:
        self._compiler: int | None = None

    @property
    def _folder(self) -> str:
        root = os.environ.get("XDG_CACHE_HOME", "")
        return os.path.join(root if os.path.isabs(root) else os.path.expanduser("~/.cache"), "odsgen")

    def get(self, key: object) -> Any:
        """The value, if the compiler and each file that it was made from are as they were; else None."""
        try:
            data = files.read_bytes(self._path(key))
            # marshal trusts its input, and can crash on a damaged one.
            if data[:4] != _checksum(data[4:]):
                return None
            stored_key, compiler, inputs, value = marshal.loads(data[4:])
            if (stored_key, compiler) != (repr(key), self._compiler_checksum()):
                return None
            return value if all(_content(path) == content for path, content in inputs.items()) else None
        except (OSError, EOFError, ValueError, TypeError):
            return None

    def put(self, key: object, value: Any, inputs: Mapping[str, bytes | None]) -> None:
        """Store a value with the path and content of each file that it was made from; None if it was absent."""
        if not os.path.isabs(self._folder):  # There is no home folder.
            return
        try:
            data = marshal.dumps((repr(key), self._compiler_checksum(), dict(inputs), value))
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            files.write_files({self._path(key): _checksum(data) + data})
            self._drop_oldest()
        except OSError:
            pass

    def _path(self, key: object) -> str:
        name = _checksum(ascii(key).encode()).hex()
        return os.path.join(self._folder, f"{name}.{sys.implementation.cache_tag}{_SUFFIX}")

    def _compiler_checksum(self) -> int:
        if self._compiler is None:
            self._compiler = zlib.crc32(f"{sys.version} {sys.flags.optimize}".encode())
            for folder in compiler_folders():
                self._compiler = _folder_checksum(folder, self._compiler)
        return self._compiler

    def _drop_oldest(self) -> None:
        entries = [entry for entry in os.scandir(self._folder) if entry.name.endswith(_SUFFIX)]
        if len(entries) > MOST_ENTRIES:
            entries.sort(key=lambda entry: entry.stat().st_mtime_ns)
            for entry in entries[: len(entries) // 2]:
                os.unlink(entry.path)


def compiler_folders() -> list[str]:
    """The folders whose content decides what an entry holds, found without importing the compiler."""
    package = os.path.dirname(os.path.abspath(__file__))
    in_wheel = os.path.join(package, "templates")
    templates = in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(package), "templates")
    return [os.path.join(package, "compiler"), os.path.join(package, "loading"), templates]


def _folder_checksum(folder: str, checksum: int) -> int:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            checksum = _folder_checksum(entry.path, checksum)
        else:
            checksum = zlib.crc32(os.fsencode(entry.name) + files.read_bytes(entry.path), checksum)
    return checksum


def _content(path: str) -> bytes | None:
    return files.read_bytes(path) if os.path.exists(path) else None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
