"""What values hold while a program runs: an `int`, a `float`, a `Tensor` or a `MemRef`. None is poison."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from operator import mul
from typing import Any

from odsgen.execution.errors import Fault

MOST_ELEMENTS = 1 << 24  # Of a tensor, and of a memref that is read whole.


def element_count(shape: Sequence[int]) -> int:
    """Of a shape whose elements are all to be held."""
    check_sizes(shape)
    if prod(shape) > MOST_ELEMENTS:
        raise Fault(f"needs {prod(shape):,} elements at once; the limit is {MOST_ELEMENTS:,}")
    return prod(shape)


def check_sizes(shape: Sequence[int]) -> None:
    if min(shape, default=0) < 0:
        raise Fault(f"has a negative size among {list(shape)}")


def positions(shape: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """In row-major order."""
    return product(*map(range, shape)) if element_count(shape) else iter(())


def row_major(shape: Sequence[int]) -> tuple[int, ...]:
    """The strides."""
    return tuple([prod(shape[at + 1 :]) for at in range(len(shape))])


def check_inside(position: Sequence[int], shape: Sequence[int]) -> None:
    for index, size in zip(position, shape, strict=True):
        if not 0 <= index < size:
            raise Fault(f"is out of bounds: the position is {list(position)}, and the sizes are {list(shape)}")


class Tensor:
    """A tensor or a vector, with its elements in row-major order. One that a value holds must not be changed."""

    __slots__ = ("shape", "elements")

    def __init__(self, shape: Iterable[int], elements: Iterable[Any]) -> None:
        self.shape = tuple(shape)
        count, self.elements = element_count(self.shape), list(elements)
        if count != len(self.elements):
            raise Fault(f"has {len(self.elements)} elements for the sizes {list(self.shape)}")

    @staticmethod
    def filled(shape: Sequence[int], element: object) -> Tensor:
        return Tensor(shape, [element] * element_count(shape))

    def __getitem__(self, position: Sequence[int]) -> Any:
        return self.elements[self._place(position)]

    def __setitem__(self, position: Sequence[int], element: object) -> None:
        self.elements[self._place(position)] = element

    def __repr__(self) -> str:
        return f"Tensor({self.shape}, {self.elements})"

    def copy(self) -> Tensor:
        return Tensor(self.shape, self.elements)

    def _place(self, position: Sequence[int]) -> int:
        check_inside(position, self.shape)
        place = 0
        for index, size in zip(position, self.shape, strict=True):
            place = place * size + index
        return place


class Buffer:
    """One allocation of `size` elements. An element that was never written is poison, and takes no room.

    `kind` is `heap`, `stack`, `global` or `constant`. Only the first can be freed, and the last cannot be written.
    """

    def __init__(self, size: int, kind: str = "heap", elements: Iterable[object] = ()) -> None:
        self.size = size
        self.kind = kind
        self.is_freed = False
        self._cells = dict(enumerate(elements))

    def read(self, place: int) -> Any:
        self._check(place)
        return self._cells.get(place)

    def write(self, place: int, element: object) -> None:
        self._check(place)
        if self.kind == "constant":
            raise Fault("writes to constant memory")
        self._cells[place] = element

    def free(self) -> None:
        if self.is_freed or self.kind != "heap":
            raise Fault("frees memory that " + ("is already freed" if self.is_freed else "is not on the heap"))
        self.is_freed, self._cells = True, {}

    def _check(self, place: int) -> None:
        if self.is_freed:
            raise Fault("uses memory after " + ("it is freed" if self.kind == "heap" else "the end of its scope"))
        if not 0 <= place < self.size:
            raise Fault(f"is out of bounds: it reaches element {place} of an allocation of {self.size}")


class MemRef:
    """A view of a buffer, which is row-major unless it has other `strides`."""

    __slots__ = ("buffer", "shape", "strides", "offset")

    def __init__(
        self, buffer: Buffer, shape: Iterable[int], strides: Iterable[int] | None = None, offset: int = 0
    ) -> None:
        self.buffer = buffer
        self.shape = tuple(shape)
        check_sizes(self.shape)
        self.strides = row_major(self.shape) if strides is None else tuple(strides)
        self.offset = offset

    def __getitem__(self, position: Sequence[int]) -> Any:
        check_inside(position, self.shape)
        return self.buffer.read(self.place(position))

    def __setitem__(self, position: Sequence[int], element: object) -> None:
        check_inside(position, self.shape)
        self.buffer.write(self.place(position), element)

    def place(self, position: Sequence[int]) -> int:
        """In the buffer."""
        return self.offset + int(sum(map(mul, position, self.strides)))

    def copy(self) -> Tensor:
        """What it holds now."""
        return Tensor(self.shape, map(self.__getitem__, positions(self.shape)))
