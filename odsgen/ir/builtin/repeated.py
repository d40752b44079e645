"""The elements of a splat, as a sequence that holds only one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any


class Repeated(Sequence[Any]):
    """`[value] * count`, and equal to that list."""

    def __init__(self, value: object, count: int) -> None:
        self._value = value
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return repeat(self._value, self._count)

    def __getitem__(self, index: int | slice) -> Any:
        chosen = range(self._count)[index]
        return Repeated(self._value, len(chosen)) if isinstance(chosen, range) else self._value

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Repeated):
            return self._count == other._count and (not self._count or self._value == other._value)
        return isinstance(other, list) and len(other) == self._count == other.count(self._value)

    def __repr__(self) -> str:
        return f"[{self._value!r}] * {self._count}"
