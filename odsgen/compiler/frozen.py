"""Frozen dataclasses that are quick to define, make, compare and copy.

With `dataclass(frozen=True)`, compiling methods is a sixth of a short run, and refusing assignments a tenth of a long
one. Here a method is compiled when it is first called, and it is the type checker that refuses assignments.
"""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from functools import cache, cached_property
from operator import attrgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

T = TypeVar("T")

Maker = Callable[[Any, list[str]], FunctionType]
"""Makes a method of a class, given what its source is to call the fields."""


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
        if getattr(original, "_recipe", None) is None:
            return dataclasses.replace(original, **changes)
        cls, *held = original._recipe(original)
        copy = cls(*held)
        for name in changes:
            setattr(copy, name, changes[name])
        return copy


def _with_slots(cls: type[T], more_slots: list[str], *, kw_only: bool = False, **makers: Maker) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is made from the signature.
    declared: Any = dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls)
    names = [each.name for each in fields(declared)]
    slots = [name for name in names if name in cls.__annotations__] + more_slots
    members = {name: each for name, each in vars(cls).items() if name not in (*slots, "__dict__", "__weakref__")}
    slots += ["__dict__"] * any(type(member) is cached_property for member in members.values())

    def stand_in(name: str, make: Maker) -> Callable[..., object]:
        def first_call(*arguments: object, **keywords: object) -> object:
            method = make(made, [f"_{at}" for at in range(len(names))])
            method.__qualname__ = f"{cls.__qualname__}.{name}"
            setattr(made, name, method)
            return method(*arguments, **keywords)

        return first_call

    members |= {name: stand_in(name, make) for name, make in dict(makers, __init__=_init).items()}
    members["_recipe"] = attrgetter("__class__", *names) if names and not kw_only else None  # For a copy.
    made: Any = type(declared)(cls.__name__, cls.__bases__, members | {"__slots__": slots, "__repr__": _shown})
    return made  # type: ignore[no-any-return]


def _init(cls: Any, names: list[str]) -> FunctionType:
    held, body = fields(cls), ["self._hash = None"] * ("_hash" in cls.__slots__)
    for at, name in enumerate(names):
        is_made = held[at].default_factory is not MISSING
        body.append(f"self.{name} = " + f"fields[{at}].default_factory() if {name} is MISSING else " * is_made + name)
    defaults = {each.name: each.default for each in held if not each.default is each.default_factory is MISSING}
    if any(each.kw_only for each in held):
        return _method(cls, ["*", *names], body, keyword_defaults=defaults)
    return _method(cls, names, body, tuple(defaults.values()))


def _equal(cls: Any, names: list[str]) -> FunctionType:
    are_alike = f"type(other) is cls and ({_of('self', names)}) == ({_of('other', names)})"
    return _method(cls, ["other"], [f"return self is other or {are_alike}"])


def _hash(cls: Any, names: list[str]) -> FunctionType:
    return _method(cls, [], [f"return hash((cls, {_of('self', names)}))"])


def _kept_hash(cls: Any, names: list[str]) -> FunctionType:
    body = [f"if self._hash is None: self._hash = hash((cls, {_of('self', names)}))", "return self._hash"]
    return _method(cls, [], body)


def _of(owner: str, names: list[str]) -> str:
    return "".join(f"{owner}.{name}, " for name in names)


def _method(
    cls: Any,
    parameters: list[str],
    body: list[str],
    defaults: tuple[object, ...] = (),
    keyword_defaults: dict[str, object] | None = None,
) -> FunctionType:
    """The source calls the fields `_0`, `_1` and so on, so classes with as many fields need to compile it once."""
    code = _compiled("\n ".join([f"def method({', '.join(['self', *parameters])}):", *body, "pass"]))
    real = {f"_{at}": each.name for at, each in enumerate(fields(cls))}
    code = code.replace(
        co_names=tuple([real.get(name, name) for name in code.co_names]),
        co_varnames=tuple([real.get(name, name) for name in code.co_varnames]),
    )
    method = FunctionType(code, {"cls": cls, "fields": fields(cls), "MISSING": MISSING}, None, defaults)
    method.__kwdefaults__ = keyword_defaults
    return method


@cache
def _compiled(definition: str) -> CodeType:
    return next(each for each in compile(definition, "<method>", "exec").co_consts if isinstance(each, CodeType))


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(repr(getattr(self, each.name)) for each in fields(self) if each.repr)})"
