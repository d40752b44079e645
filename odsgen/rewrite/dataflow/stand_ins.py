"""Asking an op what it would do if some of its operands were constants."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import constant_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class _StandIn(ir.Operation):
    """A constant of any attribute and type, in no block."""

    __slots__ = ("original",)
    name = "odsgen.stand_in"
    traits = frozenset({"ConstantLike", "Pure", "NoMemoryEffect", "AlwaysSpeculatable"})
    _property_names = frozenset({"value"})
    original: ir.Value


def original(value: ir.Value) -> ir.Value:
    """The operand that it stands for, or else itself."""
    return value.owner.original if isinstance(value.owner, _StandIn) else value


class Assuming:
    """Inside `with`, the op's operands are these constants, where given. Any change to the op is then taken back."""

    def __init__(self, op: ir.Operation, constants: Sequence[ir.Attribute | None]) -> None:
        self._op, self._operands, self._attributes = op, op._operands, op._attributes
        self._types = [result._type for result in op.results]
        stand_ins = {
            value: _stand_in(value, constant, op)
            for value, constant in zip(op._operands, constants, strict=True)
            if constant is not None and constant is not constant_value(value)
        }
        self._assumed = tuple([stand_ins.get(value, value) for value in op._operands]) if stand_ins else op._operands

    def __enter__(self) -> None:
        self._op._operands = self._assumed

    def __exit__(self, *_: object) -> None:
        op = self._op
        if op._operands is self._assumed:
            op._operands = self._operands
        else:
            op.operands = self._operands
        op._attributes = self._attributes
        for result, type in zip(op.results, self._types, strict=True):
            result._type = type


def _stand_in(value: ir.Value, constant: ir.Attribute, user: ir.Operation) -> ir.Value:
    op = _StandIn.__new__(_StandIn)
    op._initialize((), (value._type,), {"value": constant}, (), (), None)
    op.original = value
    op.results[0]._users[user] = None
    return op.results[0]
