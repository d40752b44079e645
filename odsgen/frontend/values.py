"""Values from what stands for them: ops, wrappers, numbers and arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.ir.support import building, constants, given, numbers

if TYPE_CHECKING:
    from typing import Any


def constant(
    type: ir.Type, value: object, *, loc: ir.Location | None = None, ip: ir.InsertionPoint | None = None
) -> ir.Value[Any]:
    """An `arith.constant` of a number or an array. A number fills a whole tensor or vector."""
    if not isinstance(type, ir.Type):
        raise TypeError(f"a constant's type must be a Type, but got {type.__class__.__name__}")
    op = constants.constant_op(None, type, value)
    building.build(op, (), (type,), op._attributes.entries, loc=loc, ip=ip)
    return op.results[0]


def as_value(item: ir.ValueOrNumber, type: ir.Type | None = None) -> ir.Value[Any]:
    """The value that `item` stands for. It must be of `type` if that is given, and a number becomes a constant."""
    value = given.value_of(item)
    if value is None:
        if not numbers.is_numeric(item):
            raise TypeError(f"expected a value or a number, but got {item!r}")
        if type is None:
            raise TypeError(f"nothing says which type {item!r} has: make a constant of it")
        return constant(type, item)
    if type is not None and value.type is not type:
        raise TypeError(f"expected a value of type '{type}', but got one of type '{value.type}'")
    return value


def value_for(role: str, item: ir.ValueOrNumber, type: ir.Type | None) -> ir.Value[Any]:
    """`as_value`, with errors that say what the value is for."""
    try:
        return as_value(item, type)
    except TypeError as error:
        error.args = (f"{role}: {error}",)
        raise
