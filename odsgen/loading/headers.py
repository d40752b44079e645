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
        values = _texts_under_keys(data := files.read_bytes(path))
        cache.put(key, values, {key[1]: data})
    return Header(*values)


def _texts_under_keys(data: bytes) -> list[list[str]]:
    """Mistakes are left for when the file is compiled."""
    from odsgen.compiler.diagnostics import Report  # A run that finds all in the cache does without the compiler.
    from odsgen.compiler.load import nodes
    from odsgen.compiler.load.yaml_reader import read_yaml

    root = read_yaml(data, "", Report())
    values = (root.get(key) if isinstance(root, nodes.Mapping) else None for key in KEYS)
    lists = (value.items if isinstance(value, nodes.Sequence) else [value] for value in values)
    return [[item.value for item in items if isinstance(item, nodes.Text) and item.value] for items in lists]
