"""The value of an affine expression, in numbers or in anything else that has its operators."""

from __future__ import annotations

from operator import add, floordiv, mod, mul

from odsgen import ir
from odsgen.ir.builtin.integers import to_signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "*": mul,
    "mod": mod,
    "floordiv": floordiv,
    "ceildiv": lambda dividend, divisor: -(-dividend // divisor),
}


def reduced(
    expression: ir.AffineExpr,
    dimensions: int,
    operand: Callable[[int], T],
    constant: Callable[[int], T],
    combine: Callable[[str, T, T], T],
) -> T:
    """From left to right. `operand` takes a position, counting so many dimensions and then the symbols."""
    pending: list[ir.AffineExpr | str] = [expression]  # A long sum is a deep tree.
    values: list[T] = []
    while pending:
        match pending.pop():
            case ir.AffineDimExpr(position):
                values.append(operand(position))
            case ir.AffineSymbolExpr(position):
                values.append(operand(dimensions + position))
            case ir.AffineConstantExpr(number):
                values.append(constant(number))
            case ir.AffineBinaryExpr(operator, left, right):
                pending += operator, right, left
            case str(operator):
                values[-2:] = [combine(operator, *values[-2:])]
    return values[0]


def value_of(expression: ir.AffineExpr, operand: Callable[[int], int | None], dimensions: int) -> int | None:
    """None if an operand that it uses is, or if it divides by a number that is not positive."""
    return reduced(expression, dimensions, operand, int, _on_indices)


def _on_indices(operator: str, left: int | None, right: int | None) -> int | None:
    if left is None or right is None or (right <= 0 and operator not in ("+", "*")):
        return None
    return to_signed(OPERATORS[operator](left, right), 64)
