"""What the accessors of attributes call. They give the class that the constraint names, which the verifier checks."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from odsgen.ir.builtin.attributes import IntegerAttr
    from odsgen.ir.structure.operation import Operation

    T = TypeVar("T")


def stored(op: Operation, name: str) -> T:  # type: ignore[type-var]
    return op._attributes.entries[name]  # type: ignore[return-value]


def stored_or_default(op: Operation, name: str) -> T:  # type: ignore[type-var]
    """None if it has no default either."""
    return op._attributes.entries.get(name) or op._default_attributes().get(name)  # type: ignore[return-value]


def stored_case(op: Operation, name: str, enum: Callable[[int], T]) -> T:
    number: IntegerAttr = stored_or_default(op, name) or stored(op, name)
    return enum(number.unsigned)


def optional_case(op: Operation, name: str, enum: Callable[[int], T]) -> T | None:
    return stored_case(op, name, enum) if name in op._attributes.entries else None


def differs_from_default(op: Operation, name: str) -> bool:
    default = op._default_attributes()[name]
    return op._attributes.entries.get(name, default) is not default
