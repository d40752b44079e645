"""The folds of the affine ops that compute indices."""

from __future__ import annotations

from operator import add, floordiv, mod, mul

from odsgen import ir
from odsgen.hooks.folds.elements import index_attribute, known_integer
from odsgen.ir.builtin.integers import to_signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from odsgen.rewrite.folding import Folded
    from odsgen_dialects import affine

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "*": mul,
    "mod": mod,
    "floordiv": floordiv,
    "ceildiv": lambda dividend, divisor: -(-dividend // divisor),
}


def _number(expression: ir.AffineExpr, operands: Sequence[ir.Value], dimensions: int) -> int | None:
    """Its value, if the operands that it uses are constants and it divides only by positive numbers."""
    pending: list[ir.AffineExpr | str] = [expression]  # A long sum is a deep tree.
    numbers: list[int] = []
    while pending:
        match pending.pop():
            case ir.AffineConstantExpr(number):
                numbers.append(number)
            case ir.AffineBinaryExpr(operator, left, right):
                pending += operator, right, left
            case str(operator):
                if operator not in ("+", "*") and numbers[-1] <= 0:
                    return None
                numbers[-2:] = [to_signed(_OPERATORS[operator](*numbers[-2:]), 64)]
            case variable:
                operand = _operand(variable, operands, dimensions)
                known = known_integer(operand) if operand else None
                if known is None:
                    return None
                numbers.append(known)
    return numbers[0]


def _operand(expression: ir.AffineExpr, operands: Sequence[ir.Value], dimensions: int) -> ir.Value | None:
    if isinstance(expression, ir.AffineSymbolExpr):
        return operands[dimensions + expression.position]
    return operands[expression.position] if isinstance(expression, ir.AffineDimExpr) else None


def _choose(map: ir.AffineMap, operands: Sequence[ir.Value], choice: Callable[[list[int]], int]) -> Folded:
    if map.num_results == 1 and (operand := _operand(map.results[0], operands, map.num_dims)):
        return operand
    numbers = [number for each in map.results if (number := _number(each, operands, map.num_dims)) is not None]
    return index_attribute(choice(numbers)) if len(numbers) == map.num_results else None


def fold_apply(op: affine.ApplyOp) -> Folded:
    return _choose(op.map.value, op.operands, min)


def fold_min(op: affine.MinOp) -> Folded:
    return _choose(op.map.value, op.operands, min)


def fold_max(op: affine.MaxOp) -> Folded:
    return _choose(op.map.value, op.operands, max)
