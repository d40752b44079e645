"""Computing with constants element by element, whether they are scalars, splats or dense."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import NUMBERS, constant_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Compute = Callable[..., ir.Attribute | None]


def element_type(value: ir.Value) -> ir.Type:
    type: ir.Type = value._type
    return type.element_type if isinstance(type, ir.ShapedType) else type


def known_number(value: ir.Value) -> ir.IntegerAttr | ir.FloatAttr | None:
    """Another dialect's constant op may hold its number in an attribute of another type, which does not count."""
    held = constant_value(value)
    return held if isinstance(held, NUMBERS) and held.type is value._type else None


def elementwise(op: ir.Operation, compute: Compute, result: int = 0) -> ir.Attribute | None:
    """`compute` of the operands' elements, if all are constants and it gives a value for each element."""
    constants = []
    for operand in op._operands:
        held = constant_value(operand)
        if not isinstance(held, ir.TypedAttr) or held.type is not operand._type:
            return None
        constants.append(held)
    type = op.results[result]._type
    if isinstance(type, ir.ShapedType):
        return _each_element(type, constants, compute)
    return compute(*constants) if all(isinstance(held, NUMBERS) for held in constants) else None


def _each_element(type: ir.ShapedType, constants: Sequence[ir.Attribute], compute: Compute) -> ir.Attribute | None:
    dense = [held for held in constants if isinstance(held, ir.DenseElementsAttr)]
    if len(dense) != len(constants) or not (isinstance(type, ir.RankedType) and type.has_static_shape):
        return None
    count = min(type.element_count, 1) if all(held.is_splat for held in dense) else type.element_count
    results = []
    for index in range(count):
        results.append(compute(*[held.element(index) for held in dense]))
        if results[-1] is None:
            return None
    return ir.DenseElementsAttr.get(type, results)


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
