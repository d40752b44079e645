"""From the nodes of a dialect's files to the plain data that exports quote."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text
from odsgen.compiler.model.written import Written, as_list, as_map
from odsgen.compiler.resolve.namespace import Namespace


def quote_dialect(space: Namespace, visible: Iterable[Namespace]) -> Written:
    """Its ops may have parts and rules from the bases of the `visible` ones."""
    by_key: dict[tuple[SourceFile, int], Any] = {}
    long_rules: list[tuple[Span, Any]] = []

    def plain(node: Node) -> Any:
        if isinstance(node, Sequence):
            return [plain(item) for item in node.items]
        if not isinstance(node, Mapping):
            return node.value if isinstance(node, Text) else ""
        entries = {}
        for key, child in node.entries:
            entries[key.value] = by_key[key.span.file, key.span.start] = plain(child)
        if holds := node.get("holds"):
            long_rules.append((holds.span, entries))
        return entries

    for file in (file for other in visible if other is not space for file in other.files):
        plain(file.node)
    sections, *included = (plain(file.node) for file in space.files)
    sections.pop("include", None)
    for key, value in (entry for file in included for entry in file.items()):
        if isinstance(value, dict):
            sections[key] = as_map(sections.get(key)) | value
        elif key in ("imports", "constants"):
            sections[key] = list(dict.fromkeys(as_list(sections.get(key)) + as_list(value)))
    return Written(sections, by_key, long_rules)
