"""Frozen dataclasses that are quick to define, make, compare and copy.

With `dataclass(frozen=True)`, compiling methods is a sixth of a short run, and refusing assignments a tenth of a long
one. Here a method is compiled when it is first called, and it is the type checker that refuses assignments.
"""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

T = TypeVar("T")

Writer = Callable[[Any], str]
"""From a class to the source of one of its methods, from the parameters on."""


class Choice(enum.Enum):
    """An enum whose hash is not written in Python."""

    __hash__ = object.__hash__


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: type[T], *, kw_only: bool = False) -> type[T]:
    """Equal only to itself."""
    return _with_slots(cls, [] if cls.__bases__[0].__weakrefoffset__ else ["__weakref__"], kw_only=kw_only)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """Equal to another of its class with equal fields."""
    return _with_slots(cls, [], __eq__=_equal, __hash__=_hash)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def tree(cls: type[T]) -> type[T]:
    """A `value` that keeps its hash, as that goes through all that it holds. It must not be pickled."""
    return _with_slots(cls, ["_hash"], __eq__=_equal, __hash__=_kept_hash)


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(original, /, **changes):
        """As `dataclasses.replace`, but quick for the classes that are made here."""
        is_made_here = hasattr(original, "_replaced")
        return original._replaced(**changes) if is_made_here else dataclasses.replace(original, **changes)


def _with_slots(cls: type[T], more_slots: list[str], *, kw_only: bool = False, **writers: Writer) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is made from the signature.
    declared: Any = dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls)
    slots = [each.name for each in fields(declared) if each.name in cls.__annotations__] + more_slots
    members = {name: each for name, each in vars(cls).items() if name not in (*slots, "__dict__", "__weakref__")}
    slots += ["__dict__"] * any(type(member) is cached_property for member in members.values())

    def stand_in(name: str, write: Writer) -> Callable[..., object]:
        def first_call(*arguments: object, **keywords: object) -> object:
            names = {"_fields": made.__dataclass_fields__, "_MISSING": MISSING, "_class": made}
            exec(f"def {name}{write(made)}", names)
            names[name].__qualname__ = f"{cls.__qualname__}.{name}"
            setattr(made, name, names[name])
            return names[name](*arguments, **keywords)

        return first_call

    members |= {name: stand_in(name, write) for name, write in dict(writers, __init__=_init, _replaced=_copy).items()}
    made: Any = type(declared)(cls.__name__, cls.__bases__, members | {"__slots__": slots, "__repr__": _shown})
    return made  # type: ignore[no-any-return]


def _init(cls: Any) -> str:
    parameters, body = ["self", *["*"] * any(each.kw_only for each in fields(cls))], []
    for each in fields(cls):
        name, default = each.name, f"_fields[{each.name!r}].default"
        if each.default_factory is MISSING:
            parameters.append(name if each.default is MISSING else f"{name}={default}")
            body.append(f"self.{name} = {name}")
        else:
            parameters.append(f"{name}=_MISSING")
            body.append(f"self.{name} = {default}_factory() if {name} is _MISSING else {name}")
    body += ["self._hash = None"] * ("_hash" in cls.__slots__)
    return f"({', '.join(parameters)}): {'; '.join(body) or 'pass'}"


def _copy(cls: Any) -> str:
    parameters = "".join(f", {each.name}=_MISSING" for each in fields(cls))
    body = [f"_new.{f.name} = self.{f.name} if {f.name} is _MISSING else {f.name}" for f in fields(cls)]
    body += ["_new._hash = None"] * ("_hash" in cls.__slots__)
    return f"(self{parameters}): _new = _class.__new__(self.__class__); {'; '.join([*body, 'return _new'])}"


def _held(cls: Any, owner: str) -> str:
    return "".join(f"{owner}.{each.name}, " for each in fields(cls))


def _equal(cls: Any) -> str:
    are_alike = f"type(other) is _class and ({_held(cls, 'self')}) == ({_held(cls, 'other')})"
    return f"(self, other): return self is other or {are_alike}"


def _hash(cls: Any) -> str:
    return f"(self): return hash((_class, {_held(cls, 'self')}))"


def _kept_hash(cls: Any) -> str:
    return f"(self):\n if self._hash is None: self._hash = hash((_class, {_held(cls, 'self')}))\n return self._hash"


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(repr(getattr(self, each.name)) for each in fields(self) if each.repr)})"
