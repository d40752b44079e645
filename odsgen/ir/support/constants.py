"""Makes constant ops, of an attribute or of a plain number or array."""

from __future__ import annotations

from functools import cache

from odsgen.ir.builtin.attributes import ArrayAttr, FloatAttr, IntegerAttr, plain_number
from odsgen.ir.builtin.integers import is_bit
from odsgen.ir.builtin.shaped import RankedType, ShapedType
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType
from odsgen.ir.context import Context
from odsgen.ir.diagnostics.errors import VerificationError
from odsgen.ir.support.numbers import check_held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from odsgen.ir.context import Dialect
    from odsgen.ir.interned import Attribute, Type
    from odsgen.ir.structure.operation import Operation

_LAST_RESORT = "arith.constant"
_verdicts: dict[tuple[object, ...], bool] = {}


def constant_op(dialect: Dialect | None, type: Type, value: object) -> Operation:
    """A valid op in no block: the first of the dialect's constant ops that can hold the value, or else arith's.

    Raises `TypeError` for a value of the wrong kind, and `ValueError` for one that does not fit.
    """
    attribute = _attribute(type, value)
    if op := first_constant(_declared(dialect), attribute, type, None):
        return op
    if (last := Context.current().op_class(_LAST_RESORT)) and (op := first_constant([last], attribute, type, None)):
        return op
    raise ValueError(f"no constant op can hold a '{type}'")


def first_constant(
    classes: Iterable[type[Operation]], attribute: Attribute, result: Type, *place: Any
) -> Operation | None:
    """An op in no block, of the first class with which it is valid. `place` is as for `Operation._initialize`."""
    for cls in classes:
        op = cls.__new__(cls)
        op._initialize((), (result,), {value_name(cls): attribute}, (), (), *place)
        if _is_valid(op):
            return op
    return None


def value_name(cls: type[Operation]) -> str:
    """The attribute that holds a constant op's value; empty if none does."""
    names = cls._property_names
    return "value" if "value" in names else min(names) if len(names) == 1 else ""


def _is_valid(op: Operation) -> bool:
    key = op.__class__, op._attributes, op.results[0]._type
    if key not in _verdicts:
        try:
            op._verify()
            _verdicts[key] = True
        except VerificationError:
            _verdicts[key] = False
    return _verdicts[key]


def _attribute(type: Type, value: object) -> Attribute:
    if not isinstance(type, ShapedType):
        return _scalar(type, value)
    if not (isinstance(type, RankedType) and type.has_static_shape):
        raise ValueError(f"a constant needs a static shape, which '{type}' lacks")
    from odsgen.ir.builtin.elements import DenseElementsAttr  # It is slow to import.

    if plain_number(value) is None:
        return DenseElementsAttr.from_array(value, type)
    return DenseElementsAttr.get_splat(type, _scalar(type.element_type, value))


def _scalar(type: Type, value: object) -> Attribute:
    number = plain_number(value)
    if isinstance(type, ComplexType) and number is not None:
        return ArrayAttr.get([_scalar(type.element_type, part) for part in (number.real, number.imag)])
    if not isinstance(number, bool) or is_bit(type):
        if isinstance(type, FloatType) and isinstance(number, (int, float)):
            return FloatAttr.get(type, number)
        if isinstance(type, (IntegerType, IndexType)) and isinstance(number, int):
            attribute = IntegerAttr.get(type, number)
            check_held(attribute, number)
            return attribute
    given = value.__class__.__name__ if number is None else repr(number)
    raise TypeError(f"{given} is not a constant of type '{type}'")


@cache
def _declared(dialect: Dialect | None) -> tuple[type[Operation], ...]:
    rewrites: Any = dialect.rewrites() if dialect and dialect.rewrites else None
    return rewrites.constants if rewrites else ()
