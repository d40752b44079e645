"""The value of an affine expression, for folds and the interpreter."""

from __future__ import annotations

from operator import add, floordiv, mod, mul

from odsgen import ir
from odsgen.ir.builtin.integers import to_signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "*": mul,
    "mod": mod,
    "floordiv": floordiv,
    "ceildiv": lambda dividend, divisor: -(-dividend // divisor),
}


def value_of(expression: ir.AffineExpr, operand: Callable[[int], int | None], dimensions: int) -> int | None:
    """None if an operand that it uses is, or if it divides by a number that is not positive. Symbols come last."""
    pending: list[ir.AffineExpr | str] = [expression]  # A long sum is a deep tree.
    numbers: list[int] = []
    while pending:
        match pending.pop():
            case ir.AffineDimExpr() | ir.AffineSymbolExpr() as variable:
                known = operand(variable.position + dimensions * isinstance(variable, ir.AffineSymbolExpr))
                if known is None:
                    return None
                numbers.append(known)
            case ir.AffineConstantExpr(number):
                numbers.append(number)
            case ir.AffineBinaryExpr(operator, left, right):
                pending += operator, right, left
            case str(operator):
                if operator not in ("+", "*") and numbers[-1] <= 0:
                    return None
                numbers[-2:] = [to_signed(_OPERATORS[operator](*numbers[-2:]), 64)]
    return numbers[0]
