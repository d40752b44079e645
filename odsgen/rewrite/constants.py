"""Constants of any dialect: reading the attribute of one, and making one of an attribute."""

from __future__ import annotations

from odsgen.ir import DenseElementsAttr, FloatAttr, IntegerAttr, Operation
from odsgen.ir.support.constants import is_valid_constant
from odsgen.rewrite.dialects import rewrites_of
from odsgen.rewrite.rewriter import RewriteError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from odsgen.ir import Attribute, Dialect, Type, Value

NUMBERS = (IntegerAttr, FloatAttr)

_value_names: dict[type[object], str] = {}


def constant_value(value: Value) -> Attribute | None:
    """The attribute of the `ConstantLike` op that defines the value, if one does."""
    owner: Any = value.owner
    name = _value_names.get(owner.__class__)
    if name is None:
        name = _value_name(owner.__class__)
    return owner._attributes.entries.get(name) if name else None


def _value_name(cls: type[object]) -> str:
    """The attribute that holds a constant op's value; empty for all else, blocks included."""
    if cls not in _value_names:
        names = cls._property_names if issubclass(cls, Operation) and "ConstantLike" in cls.traits else frozenset()
        _value_names[cls] = "value" if "value" in names else min(names) if len(names) == 1 else ""
    return _value_names[cls]


def scalar_constant(value: Value) -> Attribute | None:
    """The constant that the value is, or that each of its elements is."""
    held = constant_value(value)
    if held is None or isinstance(held, NUMBERS):
        return held
    if isinstance(held, DenseElementsAttr) and held.is_splat and held.type.element_count:
        return held.element(0)
    return None


def make_constant(op: Operation, attribute: Attribute, type: Type, dialect: Dialect | None = None) -> Operation | None:
    """A valid constant op in no block, at the location of `op`; None if none can hold that attribute and type.

    The constant ops of `dialect` are tried, and then those of the op's own.
    """
    classes = rewrites_of(dialect).constants + rewrites_of(op._dialect).constants
    if not classes:
        problem = f"'{op.name}' simplifies to the constant {attribute}, but its dialect has no op to hold one"
        advice = "import a dialect that has, such as arith, or give one of its ops the trait ConstantLike"
        raise RewriteError(op._diagnostic(f"{problem}; {advice}"))
    for cls in classes:
        constant = cls.__new__(cls)
        constant._initialize((), (type,), {_value_name(cls): attribute}, (), (), op._location, op._offset)
        if is_valid_constant(constant):
            return constant
    return None
