"""Builds nodes from PyYAML's events: anchors, merges, duplicate keys and the limits.

PyYAML's own composer recurses and crashes on deep nesting, and its merges grow exponentially. This one counts as it
goes, and stops at the first event that is past a limit.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NoReturn

import yaml

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Note, Report, Span, did_you_mean
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text, Unreadable, is_blank
from odsgen.compiler.load.parser_input import ParserInput
from odsgen.compiler.load.traps import is_cut_by_comment, join_cut_entries, join_cut_items

MOST_DEPTH = 64
MOST_NODES = 1_000_000
TOO_DEEP = f"lists and maps are nested deeper than the limit of {MOST_DEPTH} levels"
_STANDARD_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map", "merge")
}
_ANCHOR_AND_TAG = r"(?:[&!]\S*(?:\s+(?:#.*\s+)*|$))*"


class LimitError(Exception):
    """The file is past a limit, which has been reported."""


@dataclass
class _Open:
    """A list or map whose end has not come yet. A map's keys and values alternate in `children`."""

    is_map: bool
    flow: bool
    start: int
    anchor: str | None
    nodes_before: int
    height: int = 1
    children: list[Node] = field(default_factory=list)


@frozen.entity
class _Anchored:
    """What an anchor names, with its node count and depth once aliases are expanded."""

    node: Node
    size: int
    height: int


class Composer:
    def __init__(self, parser_input: ParserInput, report: Report) -> None:
        self._input = parser_input
        self._source = parser_input.source
        self._report = report
        self._documents = _Open(is_map=False, flow=False, start=0, anchor=None, nodes_before=0)
        self._open = [self._documents]
        self._anchors: dict[str, _Anchored | None] = {}  # None while the anchored node is open
        self._nodes = 0

    @property
    def open_flow_start(self) -> int | None:
        """Where the outermost bracket or brace that is still open stands."""
        return next((each.start for each in self._open if each.flow), None)

    def compose(self, events: Iterable[Any]) -> Node:
        """The first document; a blank text if there is none."""
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._count(1, 0, event)
                self._add(self._scalar(event), event.anchor, 1, 0)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._begin(event, kind is yaml.MappingStartEvent)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._end(event)
            elif kind is yaml.AliasEvent:
                self._alias(event)
        documents = [node for node in self._documents.children if not is_blank(node)]
        if len(documents) > 1:
            help = "remove the '---' above, or give each dialect a file of its own"
            self._report.error("yaml-syntax", documents[1].span, "a second YAML document starts here", help=help)
        return documents[0] if documents else Text("", Span(self._source, 0, 0))

    def _scalar(self, event: Any) -> Node:
        start, end, style = event.start_mark.index, event.end_mark.index, event.style or ""
        if event.anchor or event.tag:
            if not self._has_known_tag(event):
                return Unreadable(self._span(event))
            properties = re.compile(_ANCHOR_AND_TAG).match(self._source.text, start, end)
            start = properties.end() if properties else start
        if event.value and start in self._input.masked:
            return Unreadable(Span(self._source, start, self._input.masked[start]))
        if style in ("|", ">"):
            end = start + len(self._source.text[start:end].rstrip())
        text = Text(self._input.restore(event.value), Span(self._source, start, end), style)
        if not style and self._source.text[end : end + 1] in (" ", "\t"):
            parent = self._open[-1]
            key = parent.children[-1] if parent.is_map and len(parent.children) % 2 else None
            if is_cut_by_comment(text, key.value if isinstance(key, Text) else None, self._report):
                return Unreadable(text.span)
        return text

    def _begin(self, event: Any, is_map: bool) -> None:
        self._has_known_tag(event)
        self._count(1, 1, event)
        self._open.append(_Open(is_map, bool(event.flow_style), event.start_mark.index, event.anchor, self._nodes - 1))
        if event.anchor:
            self._anchors[event.anchor] = None

    def _end(self, event: Any) -> None:
        closed = self._open.pop()
        children = closed.children
        # A block ends where the next thing starts, and an alias's span is its anchor's, further up.
        end = event.end_mark.index if closed.flow else max([closed.start, *(each.span.end for each in children[-2:])])
        span = Span(self._source, closed.start, end)
        node: Node
        if closed.is_map:
            pairs = list(zip(children[::2], children[1::2], strict=True))
            node = self._mapping(join_cut_entries(pairs, self._report) if closed.flow else pairs, span, closed.flow)
        else:
            node = Sequence(
                tuple(join_cut_items(children, self._report) if closed.flow else children), span, closed.flow
            )
        self._add(node, closed.anchor, self._nodes - closed.nodes_before, closed.height)

    def _alias(self, event: Any) -> None:
        name, span = event.anchor, self._span(event)
        if anchored := self._anchors.get(name):
            self._count(anchored.size, anchored.height, event)
            self._add(anchored.node, None, anchored.size, anchored.height)
            return
        if name in self._anchors:
            self._report.error("yaml-cycle", span, f"alias '*{name}' makes a cycle: it stands inside '&{name}'")
        elif not any(f"&{name}" in self._source.text[start:end] for start, end in self._input.masked.items()):
            help = did_you_mean(name, self._anchors) or "put the anchor further up; if this is text, quote it"
            self._report.error("unknown-anchor", span, f"there is no anchor '&{name}' before this alias", help=help)
        self._add(Unreadable(span), None, 1, 0)

    def _add(self, node: Node, anchor: str | None, size: int, height: int) -> None:
        parent = self._open[-1]
        parent.children.append(node)
        if height >= parent.height:
            parent.height = height + 1
        if anchor:
            self._anchors[anchor] = _Anchored(node, size, height)

    def _mapping(self, pairs: list[tuple[Node, Node]], span: Span, flow: bool) -> Mapping:
        entries: dict[str, tuple[Text, Node]] = {}
        written: dict[str, Text] = {}
        whole = True
        for key, value in pairs:
            if not isinstance(key, Text):
                whole = False
                if not isinstance(key, Unreadable):
                    help = "if this is text, quote it"
                    self._report.error("wrong-kind", key.span, "a key must be text, not a list or a map", help=help)
            elif key.value == "<<" and not key.quoted:
                whole &= self._merge(key, value, entries)
            elif key.value in written:
                first = Note(written[key.value].span, f"'{key.value}' is first given here")
                help = "rename or remove one of the two"
                self._report.error("duplicate-key", key.span, f"duplicate key '{key.value}'", help=help, notes=[first])
            else:
                written[key.value] = key
                entries[key.value] = (key, value)
        return Mapping(tuple(entries.values()), span, flow, broken=not whole)

    def _merge(self, key: Text, value: Node, entries: dict[str, tuple[Text, Node]]) -> bool:
        """Add the entries that `<<` brings, where it stands. Says whether they are all there."""
        whole = True
        for merged in value.items if isinstance(value, Sequence) else [value]:
            if isinstance(merged, Mapping):
                for entry in merged.entries:
                    entries.setdefault(entry[0].value, entry)
            elif not isinstance(merged, Unreadable):
                help = "write '<<: *name', where '&name' stands before a map"
                self._report.error("wrong-kind", key.span, "'<<' merges a map or a list of maps", help=help)
            whole &= isinstance(merged, Mapping) and not merged.broken
        return whole

    def _has_known_tag(self, event: Any) -> bool:
        if event.tag is None or event.tag in _STANDARD_TAGS:
            return True
        message = "YAML takes a value that starts with '!' for a tag"
        self._report.error("needs-quotes", self._span(event), message, help="put the value in quotes")
        return False

    def _count(self, size: int, height: int, event: Any) -> None:
        self._nodes += size
        if len(self._open) - 1 + height > MOST_DEPTH:
            self._stop(event, TOO_DEEP)
        if self._nodes > MOST_NODES:
            self._stop(event, f"with its aliases expanded, the file is past the limit of {MOST_NODES:,} nodes")

    def _stop(self, event: Any, message: str) -> NoReturn:
        self._report.error("yaml-limit", self._span(event), message)
        raise LimitError

    def _span(self, event: Any) -> Span:
        return Span(self._source, event.start_mark.index, event.end_mark.index)
