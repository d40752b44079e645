"""Loads the parts of a large dialect's module when their names are first used."""

from __future__ import annotations

import sys
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Parts:
    """`names` has what each part defines, by the part's module. Those lie beside the module of `namespace`."""

    def __init__(self, namespace: dict[str, Any], names: dict[str, tuple[str, ...]]) -> None:
        self._namespace = namespace
        self._names = names
        self._homes = {name: part for part, defined in names.items() for name in defined}

    def find(self, name: str) -> Any:
        """The module's `__getattr__`."""
        if name not in self._namespace:
            if name not in self._homes:
                raise AttributeError(f"module {self._namespace['__name__']!r} has no attribute {name!r}")
            self._load(self._homes[name])
        return self._namespace[name]

    def names(self) -> list[str]:
        """The module's `__dir__`."""
        return [*self._namespace.keys() | self._homes.keys()]

    def classes(self, names: dict[str, str]) -> LazyClasses:
        return LazyClasses(self, names)

    def _load(self, part: str) -> None:
        full_name = f"{self._namespace['__package__']}.{part}"
        __import__(full_name)
        for name in self._names[part]:
            found = getattr(sys.modules[full_name], name)
            found.__module__ = self._namespace["__name__"]  # So that a pickle does not depend on the split.
            if hasattr(found, "_dialect"):
                found._dialect = self._namespace["DIALECT"]
            self._namespace[name] = found


class LazyClasses(Mapping[str, "Any"]):
    """A dialect's ops, types or attributes. Asking whether it has one loads nothing."""

    def __init__(self, parts: Parts, names: dict[str, str]) -> None:
        self._parts = parts
        self._names = names

    def __getitem__(self, key: str) -> Any:
        return self._parts.find(self._names[key])

    def __contains__(self, key: object) -> bool:
        return key in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
