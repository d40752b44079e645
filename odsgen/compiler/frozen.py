"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for each class, which for the model is a quarter of a short run. Three can be shared.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def entity(cls: type[T]) -> type[T]:
    """Equal only to itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is made from the signature.
    cls.__repr__ = _shown  # type: ignore[method-assign]
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@dataclass_transform(frozen_default=True)
def value(cls: type[T]) -> type[T]:
    """Equal to another of its class with equal fields."""
    made: Any = entity(cls)
    key: Callable[[object], object] = attrgetter("__class__", *(field.name for field in fields(made)))
    made.__eq__ = lambda self, other: self is other or (type(other) is cls and key(self) == key(other))
    made.__hash__ = lambda self: hash(key(self))
    return cls


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(repr(getattr(self, field.name)) for field in fields(self))})"
