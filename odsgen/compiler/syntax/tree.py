"""The syntax tree of the small languages inside a definition file."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text

MAX_NESTING = 100


def too_deep(span: Span) -> Mistake:
    return Mistake("too-deep", span, f"this is nested more than {MAX_NESTING} deep, which is the limit")


@frozen.entity
class Node:
    """`kind` is the grammar's name for the rule; `word` is its own token, if it has one."""

    kind: str
    word: str
    children: tuple[Node, ...]
    source: Text
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.source.span_of(self.start, self.end)

    @property
    def word_start(self) -> int:
        find = self.source.value.rfind if self.kind == "field" else self.source.value.find
        return max(find(self.word, self.children[0].end if self.kind == "method" else self.start, self.end), self.start)

    @property
    def word_span(self) -> Span:
        return self.source.span_of(self.word_start, self.word_start + len(self.word))

    @property
    def text(self) -> str:
        """As it was written, on one line."""
        return " ".join(self.source.value[self.start : self.end].split())

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()
