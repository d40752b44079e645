"""Names that generated code makes up for itself: of helper functions, imports and variables."""

from __future__ import annotations

import re
from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import count


def private_name(text: str) -> str:
    """`TensorOf<[F32]>` gives `_tensor_of_f32`."""
    words = re.findall(r"[A-Z]+(?![a-z])[0-9]*|[A-Za-z][a-z]*[0-9]*|[0-9]+", text.replace("|", " or "))
    return "_" + ("_".join(words).lower()[:60].strip("_") or "constraint")


class Namer:
    """Hands out names that differ from one another, from those `outside`, and from those already `taken`."""

    def __init__(self, outside: Container[str] = (), taken: Iterable[str] = ()) -> None:
        self._outside = outside
        self._in_use = set(taken)
        self._purposes: dict[str, Hashable] = {}
        self._last_numbers: dict[str, int] = {}

    def fresh(self, wanted: str, otherwise: str | None = None) -> str:
        """For good."""
        return self.lend(otherwise if otherwise and wanted in self._in_use else wanted, object())

    def lend(self, wanted: str, purpose: Hashable) -> str:
        """Until it is taken back. After that it is lent again only for an equal `purpose`, as it keeps its type.

        A name without a purpose is the variable of a generator, which has a scope of its own.
        """
        for name in self._candidates(wanted):
            is_free = name not in self._in_use and name not in self._outside
            if is_free and (purpose is None or self._purposes.setdefault(name, purpose) == purpose):
                break
        self._in_use.add(name)
        return name

    def take_back(self, names: Iterable[str]) -> None:
        self._in_use.difference_update(names)

    def _candidates(self, wanted: str) -> Iterator[str]:
        yield wanted
        if wanted[0].islower():
            yield f"other_{wanted}"
        for number in count(self._last_numbers.get(wanted, 2)):
            self._last_numbers[wanted] = number
            yield f"{wanted}_{number}"
