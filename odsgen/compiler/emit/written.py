"""Definitions as they were written, as plain data, for the back ends that quote them.

The model expands traits, macros and constraints with parameters, so it has nothing to quote for those.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from odsgen.compiler.diagnostics import Report, Span
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text
from odsgen.compiler.load.yaml_reader import read_yaml
from odsgen.compiler.model.definitions import Dialect


class Written:
    """The text behind a dialect that compiled: maps, lists and strings."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._entries: dict[str, list[tuple[Text, Node]]] = {}

    @cached_property
    def sections(self) -> dict[str, Any]:
        """The top-level keys of the dialect, with those of its included files."""
        return _sections(self._dialect.path)

    def under(self, name: Span) -> Any:
        """What stands under the key at `name`."""
        return next((_plain(node) for key, node in self._entries_in(name) if key.span.start == name.start), {})

    def rule_at(self, holds: Span) -> Any:
        """The long form of the rule whose expression is at `holds`; None if it has only the expression."""
        for _, node in self._entries_in(holds):
            text = node.get("holds") if isinstance(node, Mapping) else None
            if text and text.span.start <= holds.start < text.span.end:
                return _plain(node)
        return None

    def _entries_in(self, span: Span) -> list[tuple[Text, Node]]:
        file = span.file
        if file.path not in self._entries:
            self._entries[file.path] = list(_all_entries(read_yaml(file.text.encode(), file.path, Report())))
        return self._entries[file.path]


def as_list(value: Any) -> list[Any]:
    """Where a list belongs, one item may stand alone."""
    if isinstance(value, list | dict):
        return list(value.values() if isinstance(value, dict) else value)
    return [value] if value else []


def as_map(value: Any, shorthand: str = "is") -> dict[str, Any]:
    """Where a map belongs, the value of its main key may stand alone."""
    return value if isinstance(value, dict) else {shorthand: value} if value not in ("", "~", "null", [], None) else {}


def _sections(path: Path) -> dict[str, Any]:
    sections = as_map(_plain(read_yaml(path.read_bytes(), str(path), Report())))
    for name in as_list(sections.pop("include", None)):
        for key, value in _sections(Path(os.path.normpath(path.parent / name))).items():
            if isinstance(value, dict):
                sections[key] = as_map(sections.get(key)) | value
            elif key in ("imports", "constants"):
                sections[key] = list(dict.fromkeys(as_list(sections.get(key)) + as_list(value)))
    return sections


def _all_entries(node: Node | None) -> Iterator[tuple[Text, Node]]:
    if isinstance(node, Mapping):
        for key, child in node.entries:
            yield key, child
            yield from _all_entries(child)


def _plain(node: Node | None) -> Any:
    if isinstance(node, Mapping):
        return {key.value: _plain(child) for key, child in node.entries}
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return node.value if isinstance(node, Text) else ""
