"""Reading and making the constants that folds need."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import NUMBERS, constant_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def known_number(value: ir.Value) -> ir.IntegerAttr | ir.FloatAttr | None:
    """Another dialect's constant op may hold its number in an attribute of another type, which does not count."""
    held = constant_value(value)
    return held if isinstance(held, NUMBERS) and held.type is value._type else None


def filled(type: ir.Type, scalar: ir.Attribute) -> ir.Attribute | None:
    """The scalar, or a splat of it for a shaped type; None if the shape is not static."""
    if not isinstance(type, ir.ShapedType):
        return scalar
    return ir.DenseElementsAttr.get_splat(type, scalar) if type.has_static_shape else None


def known_integer(value: ir.Value) -> int | None:
    """The signed number that a scalar is known to be."""
    held = constant_value(value)
    return held.signed if isinstance(held, ir.IntegerAttr) else None


def known_integers(values: Sequence[ir.Value]) -> list[int] | None:
    numbers = [number for value in values if (number := known_integer(value)) is not None]
    return numbers if len(numbers) == len(values) else None


def index_attribute(number: int) -> ir.IntegerAttr:
    return ir.IntegerAttr.get(ir.IndexType.get(), number)
