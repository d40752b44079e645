"""A text being read, and the way from offsets in it to lines, columns and locations."""

from __future__ import annotations

from odsgen.ir.builtin.locations import FileLineColLoc, Location
from odsgen.ir.diagnostics.encoding import encode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.builtin.resources import Resource


class Source:
    """The text of a file, or of the part of a file that begins at `first_line`."""

    __slots__ = ("_line_starts", "external_resources", "first_line", "name", "resources", "text", "written_locations")

    def __init__(self, text: str, name: str = "<string>", first_line: int = 1) -> None:
        if not isinstance(text, str):
            raise TypeError(f"expected the text as a str, but got {type(text).__name__}")
        self.text = text
        self.name = name
        self.first_line = first_line
        self.written_locations: dict[int, Location] = {}
        self.resources: dict[str, Resource] = {}
        self.external_resources: dict[str, dict[str, str]] = {}  # literals by owner and key, to be printed again
        self._line_starts: list[int] = []

    def __reduce__(self) -> tuple[object, ...]:
        """Without what was read from it, which belongs to the IR."""
        return Source, (self.text, self.name, self.first_line)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1. Columns count bytes of UTF-8, as MLIR's do."""
        from bisect import bisect_right

        starts = self._line_starts or self._index_lines()
        offset = max(0, min(offset, len(self.text)))
        index = bisect_right(starts, offset) - 1
        start = starts[index]
        width = offset - start if self.text.isascii() else len(encode_text(self.text[start:offset]))
        return self.first_line + index, width + 1

    def line_text(self, line: int) -> str:
        """The line without its ending; empty for a line outside this text."""
        starts = self._line_starts or self._index_lines()
        index = line - self.first_line
        if not 0 <= index < len(starts) - 1:
            return ""
        return self.text[starts[index] : starts[index + 1] - 1].removesuffix("\r")

    def location_at(self, offset: int) -> Location:
        """The `loc(...)` written for what starts at `offset`, or else its place in this text."""
        if written := self.written_locations.get(offset):
            return written
        return FileLineColLoc.get(self.name, *self.line_and_column(offset))

    def _index_lines(self) -> list[int]:
        starts = [0]
        find = self.text.find
        while start := find("\n", starts[-1]) + 1:
            starts.append(start)
        starts.append(len(self.text) + 1)  # so that the last line has an end too
        self._line_starts = starts
        return starts
