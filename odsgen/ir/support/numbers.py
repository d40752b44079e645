"""Refuses the plain numbers that would wrap around in the attribute which a constructor or builder makes of them."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import ArrayAttr, DenseArrayAttr, IntegerAttr, plain_number
from odsgen.ir.builtin.integers import literal_fits, spell_integer, wrap
from odsgen.ir.builtin.types import IndexType, IntegerType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar, TypeVarTuple

    T = TypeVar("T")
    Ts = TypeVarTuple("Ts")


def is_numeric(value: object) -> bool:
    """Whether it is a number or an array."""
    return plain_number(value) is not None or hasattr(value, "__array_interface__")


def exactly(make: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """The attribute that `make` gives. Raises `ValueError` if that cannot hold the last argument."""
    made = make(*arguments)
    given: tuple[object, ...] = arguments
    check_held(made, given[-1])
    return made


def check_held(attribute: object, given: Any) -> None:
    """The range is that of a literal in IR: a signless type takes a number that fits it signed or unsigned."""
    if isinstance(attribute, IntegerAttr):
        if attribute.value != given:
            _check_numbers(attribute.type, (attribute.value,), (given,))
    elif not isinstance(given, (tuple, list)):
        return
    elif isinstance(attribute, ArrayAttr):
        for element, item in zip(attribute.elements, given, strict=False):
            check_held(element, item)
    elif isinstance(attribute, DenseArrayAttr):
        if attribute.values != given:
            _check_numbers(attribute.element_type, attribute.values, given)
    else:
        from odsgen.ir.builtin.elements import DenseElementsAttr  # Few dialects make one, and it is slow to import.

        if isinstance(attribute, DenseElementsAttr):
            _check_numbers(attribute.type.element_type, attribute.values(), given)


def _check_numbers(type: object, held: Sequence[object], given: Sequence[object]) -> None:
    """A conversion may hold something else than what it is given, and then nothing wrapped."""
    if not isinstance(type, IntegerType | IndexType):
        return
    for kept, number in zip(held, given, strict=False):
        if isinstance(number, int) and not _fits(number, type) and wrap(number, type) == kept:
            raise ValueError(f"{spell_integer(number)} is out of range for '{type}'")


def _fits(number: int, type: IntegerType | IndexType) -> bool:
    is_unsigned = isinstance(type, IntegerType) and type.is_unsigned
    return not (number < 0 and is_unsigned) and literal_fits(abs(number), number < 0, type)
