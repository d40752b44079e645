"""Where tensors lie, as far as the analysis knows: in which buffers, and in which part of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from odsgen import ir

# Past this many, a tensor's buffers are taken for one and its outermost slices are forgotten: each op then costs
# a bounded amount of work. Both can only add copies.
_MOST_TRACKED = 8

tick = count(1).__next__
"""A clock that orders the making of buffers, writes, and the starts of regions."""


class Buffer:
    """The memory from one allocation, constant or argument. Buffers can be merged; `root` then speaks for all."""

    __slots__ = ("_merged_into", "born", "live", "read_only", "written")

    def __init__(self, read_only: str | None = None) -> None:
        self.read_only = read_only  # why
        self.born = tick()
        self.written = 0  # when last
        self.live: dict[ir.Value, None] = {}  # the tensors in it that will still be read
        self._merged_into: Buffer | None = None

    @property
    def root(self) -> Buffer:
        root = self
        while root._merged_into is not None:
            root = root._merged_into
        if root is not self:
            self._merged_into = root
        return root

    def absorb(self, other: Buffer) -> None:
        other._merged_into = self
        if len(other.live) > len(self.live):
            self.live, other.live = other.live, self.live
        self.live.update(other.live)
        self.read_only = self.read_only or other.read_only
        self.written = max(self.written, other.written)


class View:
    """Tensors with the same view have the very same memref when the program runs."""

    __slots__ = ("_slices",)

    def __init__(self) -> None:
        self._slices: dict[object, View] = {}

    def slice(self, bounds: object) -> View:
        return self._slices.setdefault(bounds, View())


class Place(NamedTuple):
    candidates: tuple[Buffer, ...]  # it lies in one of these
    view: View
    within: tuple[View, ...] = ()  # slices that it does not reach out of
    is_undefined: bool = False  # whether nothing was ever put in it

    @property
    def buffers(self) -> list[Buffer]:
        return [buffer.root for buffer in self.candidates]

    @property
    def read_only(self) -> str | None:
        return next((buffer.read_only for buffer in self.buffers if buffer.read_only), None)

    def overlaps(self, other: Place) -> bool:
        return not set(self.buffers).isdisjoint(other.buffers)

    def slice(self, bounds: object) -> Place:
        view = self.view.slice(bounds)
        return self._replace(view=view, within=(*self.within, view)[-_MOST_TRACKED:])

    def defined(self) -> Place:
        return self._replace(is_undefined=False) if self.is_undefined else self

    def freeze(self, reason: str) -> None:
        """Forbid writes from now on, as something may read the buffer that the analysis cannot follow."""
        for buffer in self.buffers:
            buffer.read_only = buffer.read_only or reason


def new_place(read_only: str | None = None) -> Place:
    return Place((Buffer(read_only),), View())


def somewhere_in(buffers: Iterable[Buffer]) -> Place:
    roots = list(dict.fromkeys([buffer.root for buffer in buffers]))
    if len(roots) > _MOST_TRACKED:
        oldest = min(roots, key=lambda buffer: buffer.born)
        for buffer in roots:
            if buffer is not oldest:
                oldest.absorb(buffer)
        roots = [oldest]
    return Place(tuple(roots), View())


def any_of(places: Sequence[Place]) -> Place:
    """The place of a tensor that is one of several."""
    if not places:
        return new_place()
    first = places[0]
    if all(place.view is first.view for place in places):
        return first.defined()
    within = tuple([view for view in first.within if all(view in place.within for place in places)])
    return somewhere_in([buffer for place in places for buffer in place.candidates])._replace(within=within)
