"""The folds of the affine ops that compute indices."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.affine.values import value_of
from odsgen.hooks.folds.elements import index_attribute, known_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from odsgen.rewrite.folding import Folded
    from odsgen_dialects import affine


def _number(expression: ir.AffineExpr, operands: Sequence[ir.Value], dimensions: int) -> int | None:
    """Its value, if the operands that it uses are constants and it divides only by positive numbers."""
    return value_of(expression, lambda at: known_integer(operands[at]), dimensions)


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
