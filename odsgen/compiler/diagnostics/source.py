"""Source files, and stretches of text in them."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import field
from functools import cached_property
from itertools import accumulate

from odsgen.compiler import frozen


@frozen.entity
class SourceFile:
    """A file's text, with its path as the user gave it. Lines and columns count characters, from 1."""

    path: str
    text: str = field(repr=False)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset into the text."""
        offset = min(offset, len(self.text))
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def line_text(self, line: int) -> str:
        return self.text[self._line_starts[line - 1] : self._line_starts[line] - 1]


@frozen.value
class Span:
    """The characters of a file from offset `start` up to, but without, `end`."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.file.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.file.position(self.start)[1]

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    def holds(self, other: Span) -> bool:
        """Whether `other` starts inside this one."""
        return other.file is self.file and self.start <= other.start < self.end

    def to(self, other: Span) -> Span:
        """The smallest span that holds both; this one, if `other` is in another file."""
        if other.file is not self.file:
            return self
        return Span(self.file, min(self.start, other.start), max(self.end, other.end))

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"
