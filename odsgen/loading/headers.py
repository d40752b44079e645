"""Learns a definition's dialect name, imports and includes without compiling it, and mostly without YAML."""

from __future__ import annotations

import os

from odsgen import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.cache import Cache

KEYS = ("dialect", "imports", "include")


class Header:
    def __init__(self, dialect: list[str], imports: list[str], include: list[str]) -> None:
        self.dialect = dialect[0] if len(dialect) == 1 else None
        self.imports = imports
        self.include = include


def read_header(path: str, cache: Cache) -> Header:
    """Raises `OSError` if the file cannot be read; a file that makes no sense has an empty header."""
    data = files.read_bytes(path)
    values = _scan(data)
    if values is None:
        key = ("header", os.path.abspath(path))
        values = cache.get(key)
        if values is None:
            from odsgen.loading.compiling import parse_keys

            values = parse_keys(data, KEYS)
            cache.put(key, values, {key[1]: data})
    return Header(*values)


def _scan(data: bytes) -> list[list[str]] | None:
    """The words under each of the keys, if the file is in plain block style; None if it takes a parser to tell."""
    try:
        text = "\n" + files.decode(data)
    except UnicodeError:
        return None
    if "\ndialect:" not in text or "\n<<" in text or '\n"' in text or "\n'" in text:
        return None
    sections = [_words_under(key, text) for key in KEYS]
    values = [words for words in sections if words is not None]
    return values if len(values) == len(KEYS) else None


def _words_under(key: str, text: str) -> list[str] | None:
    start = text.find(f"\n{key}:")
    if start < 0:
        return None if f"\n{key} " in text else []
    first, *rest = text[start + len(key) + 2 :].split("\n")
    words = []
    for line in (f" {first}", *rest):
        if line[:1] not in ("", " ", "#", "-", "]"):
            break
        for piece in f" {line}".partition(" #")[0].strip().removeprefix("- ").strip("[] ").split(","):
            word = piece.strip()
            if word[:1] in ("'", '"') and word.endswith(word[0]):
                word = word[1:-1]
            if word == "null" or not all(char.isalnum() or char in "_-./" for char in word):
                return None
            words += [word] if word else []
    return words
