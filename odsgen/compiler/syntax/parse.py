"""Syntax trees for expressions and formats. Each text is parsed once, and its outline is kept between runs."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import islice

from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resources import CACHE
from odsgen.compiler.syntax.tree import Node, Outline

_MOST_KEPT = 5000
_LONGEST_KEPT = 1000


def parse_expression(text: Text, start: int = 0, end: int | None = None) -> Node:
    """The expression in `text`, or in a part of it."""
    return _parse("expression", text, start, end)


def parse_each(text: Text) -> Node:
    """`$item in list`."""
    return _parse("each", text, 0, None)


def parse_format(text: Text) -> Node:
    return _parse("format", text, 0, None)


def save_outlines() -> None:
    """For the next run, which needs Lark only for the texts that have been edited."""
    _outlines().save()


@lru_cache(maxsize=8192)
def _parse(rule: str, text: Text, start: int, end: int | None) -> Node:
    written = text.value[start:end]
    if rule == "expression" and written.isidentifier():
        return Node("name", written, (), text, start, start + len(written))  # Most constraints and traits.
    return _node(_outlines().get(rule, written, text, start), text, start)


def _node(outline: Outline, text: Text, shift: int) -> Node:
    kind, word, inner, start, end = outline
    children = tuple([_node(child, text, shift) for child in inner]) if inner else ()
    return Node(kind, word, children, text, start + shift, end + shift)


class _Outlines:
    """By start rule and text, the last used last."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Outline] = CACHE.get("outlines") or {}
        self._has_grown = False

    def get(self, rule: str, written: str, text: Text, shift: int) -> Outline:
        outline = self._known.pop((rule, written), None)
        if outline is None:
            from odsgen.compiler.syntax.grammars import parse_outline  # Lark takes long to import.

            outline = parse_outline(rule, written, text, shift)
            if len(written) > _LONGEST_KEPT:
                return outline
            self._has_grown = True
        self._known[rule, written] = outline
        return outline

    def save(self) -> None:
        if self._has_grown:
            self._known = dict(islice(self._known.items(), max(len(self._known) - _MOST_KEPT, 0), None))
            CACHE.put("outlines", self._known, {})
            self._has_grown = False


_outlines = cache(_Outlines)
