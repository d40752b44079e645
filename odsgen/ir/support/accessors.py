"""What accessors call to read attributes, and the decorators through which accessors can be set.

A reader gives the class that the constraint names, which the verifier checks.
"""

from __future__ import annotations

from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, Generic, Protocol, Self, TypeVar, overload

    from odsgen.ir.builtin.attributes import IntegerAttr
    from odsgen.ir.hints import ValueLike, ValueOrNumber
    from odsgen.ir.interned import Attribute
    from odsgen.ir.structure.blocks import Block
    from odsgen.ir.structure.operation import Operation

    T = TypeVar("T")
    S = TypeVar("S")
    NumberType = Callable[[Any], tuple[Any, ...]]  # From the op to the last arguments of `rt.operand`.

    class Accessor(property, Generic[T, S]):
        """It gives a `T`, and can be set to an `S`."""

        @overload
        def __get__(self, op: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, op: Operation, owner: type | None = None, /) -> T: ...
        def __get__(self, op: Any, owner: Any = None, /) -> Any: ...
        def __set__(self, op: Operation, value: S, /) -> None: ...

    class Decorator(Protocol[S]):
        def __call__(self, getter: Callable[[Any], T], /) -> Accessor[T, S]: ...

else:
    from odsgen.ir.structure.values import Generic

    S = None


def stored_or_default(op: Operation, name: str) -> T:  # type: ignore[type-var]
    """None if it has no default either."""
    return op._attributes.entries.get(name) or op._default_attributes().get(name)  # type: ignore[return-value]


def stored_case(op: Operation, name: str, enum: Callable[[int], T]) -> T:
    number: IntegerAttr = stored_or_default(op, name) or op._attributes._checked[name]
    return enum(number.unsigned)


def optional_case(op: Operation, name: str, enum: Callable[[int], T]) -> T | None:
    return stored_case(op, name, enum) if name in op._attributes.entries else None


def differs_from_default(op: Operation, name: str) -> bool:
    default = op._default_attributes()[name]
    return op._attributes.entries.get(name, default) is not default


# Each decorator below makes a plain `property`, which is the quickest to read. Type checkers see an `Accessor`.


def _settable(getter: Callable[[Any], T], kind: str, *details: object) -> Accessor[T, Any]:
    return property(getter, partial(_assign, kind, getter, details))  # type: ignore[return-value]


def _assign(kind: str, getter: Callable[[Any], object], details: tuple[Any, ...], op: Operation, value: object) -> None:
    from odsgen.ir.support import setters  # Most programs set nothing.

    setters.BY_KIND[kind](op, getter, value, *details)


def settable_operand(getter: Callable[[Any], T]) -> Accessor[T, ValueOrNumber]:
    return _settable(getter, "operand")


def settable_optional(number_type: NumberType | None = None) -> Decorator[ValueOrNumber | None]:
    return lambda getter: _settable(getter, "optional", number_type)


def settable_operands(number_type: NumberType | None = None) -> Decorator[Iterable[ValueOrNumber]]:
    return lambda getter: _settable(getter, "operands", number_type)


def settable_mixed(numbers: str) -> Decorator[Iterable[ValueOrNumber]]:
    return lambda getter: _settable(getter, "mixed", numbers)


def settable_groups(sizes: str) -> Decorator[Iterable[Iterable[ValueLike]]]:
    return lambda getter: _settable(getter, "groups", sizes)


def settable_successor(getter: Callable[[Any], T]) -> Accessor[T, Block]:
    return _settable(getter, "successor")


def settable_successors(getter: Callable[[Any], T]) -> Accessor[T, Iterable[Block]]:
    return _settable(getter, "successors")


def settable_flag(name: str = "") -> Decorator[bool]:
    return lambda getter: _settable(getter, "flag", name)


class _SettableAttribute:
    """`conversion` gives the last arguments of `rt.attribute`, which a module defines after its classes."""

    def __init__(self, conversion: Callable[[], tuple[Any, ...]], *, name: str = "", is_array: bool = False) -> None:
        self._details = name, conversion, is_array


class Settable(_SettableAttribute, Generic[S]):
    """For an attribute, which can also be given as a plain `S`."""

    def __call__(self, getter: Callable[[Any], T]) -> Accessor[T, Attribute | S]:
        return _settable(getter, "attribute", *self._details)


class SettableOrNone(_SettableAttribute, Generic[S]):
    def __call__(self, getter: Callable[[Any], T]) -> Accessor[T, Attribute | S | None]:
        return _settable(getter, "optional attribute", *self._details)
