"""Learns a definition's dialect name, imports and includes, and what it amends, without compiling it."""

from __future__ import annotations

import os

from odsgen import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.cache import Cache

KEYS = ("dialect", "imports", "include", "amends")


class Header:
    def __init__(self, dialect: list[str], imports: list[str], include: list[str], amends: list[str]) -> None:
        self.dialect = dialect[0] if len(dialect) == 1 else None
        self.imports = imports
        self.include = include
        self.amends = amends[0] if len(amends) == 1 else None


def read_header(path: str, cache: Cache) -> Header:
    """Raises `OSError` if the file cannot be read; a file that makes no sense has an empty header."""
    key = ("header", os.path.abspath(path))
    values = cache.get(key)
    if values is None:
        from odsgen.loading.compiling import parse_keys

        values = parse_keys(data := files.read_bytes(path), KEYS)
        cache.put(key, values, {key[1]: data})
    return Header(*values)
