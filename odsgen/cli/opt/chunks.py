"""Cuts an input at its split markers, exactly where `mlir-opt --split-input-file` does."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_TAIL = 2  # A marker that lacks no more than its last two characters is a near miss.


def split_chunks(text: str, marker: str, near_miss: Callable[[int, int], None]) -> Iterator[tuple[str, int, int]]:
    """Each chunk with the line and column where it starts. `near_miss` gets those of each almost-marker."""
    head = marker[:-_TAIL] or marker
    start, first_line, indent = 0, 1, 0
    line, counted = 1, 0
    found = text.find(head)
    while found >= 0:
        line, counted = line + text.count("\n", counted, found), found
        line_start, end = text.rfind("\n", 0, found) + 1, found + len(marker)
        # MLIR passes over a marker that ends the file or is followed by `0`.
        if text.startswith(marker, found) and text[end : end + 1] not in ("", "0"):
            yield _padded(text[start:found], indent), first_line, indent + 1
            start, first_line, indent = end, line, end - line_start
            found = text.find(head, end)
        else:
            near_miss(line, found + len(head) - line_start + 1)
            found = text.find(head, found + len(head))
    yield _padded(text[start:], indent), first_line, indent + 1


def _padded(chunk: str, indent: int) -> str:
    """A chunk starts right after its marker; the padding keeps the columns of what stands there."""
    return chunk if chunk.startswith("\n") else " " * indent + chunk
