"""The tree that a YAML file is read into. Scalars stay text: what they mean depends on where they stand."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property
from typing import TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span

_BLANKS = " \t\n"
# How one character of a value is spelt in the file, by the scalar's style.
_SPELLINGS = {
    '"': r"(?s)\\u[dD][89abAB]..\\u....|\\x..|\\u....|\\U........|\\.|[^ \t\n]",
    "'": r"''|[^ \t\n]",
}
_ESCAPED_BLANK = r"\\(?:[nt \t\n]|(?:x|u00|U000000)(?:20|09|0[aA]))"


@frozen.entity
class Text:
    """A scalar. `style` is "" if it is plain, the quote or block indicator otherwise, and None if it is made up."""

    value: str
    span: Span
    style: str | None = field(default="", repr=False)

    @classmethod
    def at(cls, value: str, span: Span) -> Text:
        """A text that does not stand in a file as such; whatever is wrong with it is blamed on `span`."""
        return cls(value, span, None)

    @property
    def quoted(self) -> bool:
        """Whether it is written in quotes or as a block (`|`, `>`)."""
        return bool(self.style)

    def span_of(self, start: int, end: int) -> Span:
        """Where `value[start:end]` stands in the file."""
        span, size = self.span, len(self.value)
        if self.style is None or not size:
            return span
        start = min(max(start, 0), size)
        end = min(max(end, start), size)
        quote = int(self.style in ("'", '"'))
        if span.end - span.start == size + 2 * quote and self.style not in ("|", ">"):  # It is spelt as it reads.
            return Span(span.file, span.start + quote + start, span.start + quote + end)
        places = self._places
        first = places[start][0] if start < size else places[-1][1]
        return Span(span.file, first, places[end - 1][1] if end > start else first)

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        """The start and end in the file of each character of the value.

        Folding and indentation add and remove only blanks, so all other characters pair up in order.
        """
        spellings = self._spellings()
        places = []
        previous_end = self.span.start
        for char in self.value:
            start, previous_end = (previous_end,) * 2 if char in _BLANKS else next(spellings, (previous_end,) * 2)
            places.append((start, previous_end))
        return places

    def _spellings(self) -> Iterator[tuple[int, int]]:
        text, start, end = self.span.file.text, self.span.start, self.span.end
        if self.style in ("|", ">"):
            start = text.find("\n", start, end) + 1 or end
        elif self.style:
            start, end = start + 1, end - 1
        for match in re.compile(_SPELLINGS.get(self.style or "", r"[^ \t\n]")).finditer(text, start, end):
            if len(match[0]) == 1 or not re.fullmatch(_ESCAPED_BLANK, match[0]):
                yield match.span()


@frozen.entity
class Sequence:
    """A list; `flow` if it is written in brackets."""

    items: tuple[Node, ...]
    span: Span
    flow: bool = False


@frozen.entity
class Mapping:
    """A map in written order, with merges done and each key once; `flow` if it is written in braces."""

    entries: tuple[tuple[Text, Node], ...]
    span: Span
    flow: bool = False
    broken: bool = False
    """Whether entries are missing because of a mistake that has been reported."""

    def get(self, name: str) -> Node | None:
        return next((value for key, value in self.entries if key.value == name), None)


@frozen.entity
class Unreadable:
    """Stands for a value that was lost to a mistake that has been reported."""

    span: Span


Node: TypeAlias = Text | Sequence | Mapping | Unreadable


def is_blank(node: Node) -> bool:
    """Whether nothing at all is written, as after `key:`."""
    return isinstance(node, Text) and not node.value and not node.quoted
