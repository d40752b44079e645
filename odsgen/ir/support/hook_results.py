"""Holds what a user's hook returns to its signature, where generated code calls it."""

from __future__ import annotations

from types import GenericAlias, NoneType, UnionType

from odsgen.ir.diagnostics.hook_faults import HookResultError
from odsgen.ir.enums import syntax_of
from odsgen.ir.interned import Type
from odsgen.ir.structure.operation import Operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ParamSpec, TypeVar

    P = ParamSpec("P")
    T = TypeVar("T")

_REFERENCE = tuple[str, int]


class _MisfitError(Exception):
    """Its arguments are the part of a result that is wrong, and what that part should be."""


def checked(hook: Callable[P, T], returns: object) -> Callable[P, T]:
    """`hook`, but raising `HookResultError` for a result that is not what the annotation `returns` says."""

    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        result = hook(*arguments, **keywords)
        try:
            fitted: T = _fitted(result, returns)
        except _MisfitError as misfit:
            part, wanted = misfit.args
            place = "" if part is result else f" in the place of {_spelled(wanted)}"
            raise HookResultError.of(hook, _spelled(returns), part, place) from None
        return fitted

    return call


def _fitted(value: Any, wanted: Any) -> Any:
    """As for a constructor's arguments, any iterable does for a list, and a keyword for an enum's member."""
    if isinstance(wanted, UnionType):  # Of None, an attribute, and the plain value that makes one.
        choices = wanted.__args__
        if any(isinstance(each, type) and isinstance(value, each) for each in choices):
            return value
        return _fitted(value, [each for each in choices if each is not NoneType][-1])
    if isinstance(wanted, GenericAlias):
        return _fitted_items(value, wanted)
    if wanted in syntax_of and isinstance(value, str) and (member := syntax_of[wanted].from_text(value)) is not None:
        return member
    if wanted is bool:
        return bool(value)
    if wanted is int and hasattr(value, "__index__"):
        return value.__index__()
    if wanted is float and isinstance(value, int):
        return float(value)
    if not isinstance(value, wanted):
        raise _MisfitError(value, wanted)
    for result in value.results if wanted is Operation else ():
        _fitted(result._type, Type)  # `OpParser.create` is too hot a path to look.
    return value


def _fitted_items(value: Any, wanted: Any) -> Any:
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        raise _MisfitError(value, wanted)
    items, kinds = wanted.__origin__(value), wanted.__args__
    if wanted.__origin__ is list or kinds[-1] is ...:
        kinds = kinds[:1] * len(items)
    if len(items) != len(kinds):
        raise _MisfitError(value, wanted)
    fitted = wanted.__origin__(map(_fitted, items, kinds))
    # The shape of what has no rank is known by its identity.
    return items if all(new is old for new, old in zip(fitted, items, strict=True)) else fitted


def _spelled(wanted: Any) -> str:
    if wanted == _REFERENCE:
        return "ir.Reference"
    if isinstance(wanted, UnionType):
        return " | ".join(map(_spelled, wanted.__args__))
    if isinstance(wanted, GenericAlias):
        return f"{_spelled(wanted.__origin__)}[{', '.join(map(_spelled, wanted.__args__))}]"
    if wanted in (..., NoneType):
        return "..." if wanted is ... else "None"
    return f"ir.{wanted.__name__}" if wanted.__module__.startswith("odsgen.ir.") else str(wanted.__name__)
