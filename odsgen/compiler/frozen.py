"""Frozen dataclasses that are quick to define, make and copy.

With `dataclass(frozen=True)`, compiling methods is a sixth of a short run, and setting fields one by one a tenth of a
long one. Here the classes share their methods, but for `__init__`, which is compiled when it is first needed.
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")

_set = object.__setattr__


class Choice(enum.Enum):
    """An enum whose hash is not written in Python."""

    __hash__ = object.__hash__


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: type[T], *, kw_only: bool = False) -> type[T]:
    """Equal only to itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is made from the signature.
    made: Any = dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls)

    def first_init(self: T, /, *arguments: object, **keywords: object) -> None:
        made.__init__ = _compile_init(made, kw_only=kw_only)
        made.__init__(self, *arguments, **keywords)

    made.__init__, made.__repr__, made.__setattr__, made.__delattr__ = first_init, _shown, _refuse, _refuse
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """Equal to another of its class with equal fields."""
    made: Any = entity(cls)
    key: Callable[[object], object] = attrgetter("__class__", *(each.name for each in fields(made)))
    made.__eq__ = lambda self, other: self is other or (type(other) is cls and key(self) == key(other))
    made.__hash__ = lambda self: hash(key(self))
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def tree(cls: type[T]) -> type[T]:
    """A `value` that keeps its hash, as that goes through all that it holds. It must not be pickled."""
    made: Any = value(cls)
    work_out = made.__hash__
    made._hash = None
    made.__hash__ = lambda self: self._hash or self.__dict__.setdefault("_hash", work_out(self))
    return cls


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(original, /, **changes):
        """`dataclasses.replace`, which leaves it to the type checker that the names are fields."""
        copy = object.__new__(type(original))
        _set(copy, "__dict__", held := original.__dict__ | changes)
        if "_hash" in held:
            del held["_hash"]
        return copy


def _compile_init(cls: Any, *, kw_only: bool) -> Callable[..., None]:
    parameters, stored, names = ["self", *["*"] * kw_only], [], {"_set": _set, "_MISSING": MISSING}
    for each in fields(cls):
        name, has_factory = each.name, each.default_factory is not MISSING
        names[f"_{name}"] = each.default_factory if has_factory else each.default
        default = "=_MISSING" if has_factory else f"=_{name}" if each.default is not MISSING else ""
        parameters.append(name + default)
        stored.append(f"{name!r}: _{name}() if {name} is _MISSING else {name}" if has_factory else f"{name!r}: {name}")
    exec(f"def __init__({', '.join(parameters)}): _set(self, '__dict__', {{{', '.join(stored)}}})", names)
    init: Any = names["__init__"]
    init.__qualname__ = f"{cls.__qualname__}.__init__"
    return init  # type: ignore[no-any-return]


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change '{name}' of a {type(self).__name__}")


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(repr(getattr(self, each.name)) for each in fields(self) if each.repr)})"
