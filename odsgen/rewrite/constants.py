"""Constants of any dialect: reading the attribute of one, and making one of an attribute."""

from __future__ import annotations

from odsgen.ir import DenseElementsAttr, FloatAttr, IntegerAttr, Operation
from odsgen.ir.support.constants import first_constant, value_name
from odsgen.rewrite.dialects import rewrites_of
from odsgen.rewrite.rewriter import RewriteError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from odsgen.ir import Attribute, Dialect, Type, Value

NUMBERS = (IntegerAttr, FloatAttr)

_value_names: dict[type[object], str] = {}  # Empty for all but constant ops, blocks included.


def constant_value(value: Value) -> Attribute | None:
    """The attribute of the `ConstantLike` op that defines the value, if one does."""
    owner: Any = value.owner
    name = _value_names.get(owner.__class__)
    if name is None:
        is_constant = isinstance(owner, Operation) and "ConstantLike" in owner.traits
        name = _value_names[owner.__class__] = value_name(owner.__class__) if is_constant else ""
    return owner._attributes.entries.get(name) if name else None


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
    return first_constant(classes, attribute, type, op._location, op._offset)
