"""The folds of `arith` that need no arithmetic. Constants fold by what the ops compute."""

from __future__ import annotations

import math

from odsgen import ir
from odsgen.hooks.folds.comparisons import compared_with_itself, fold_of_itself
from odsgen.hooks.prelude.numbers import is_infinite
from odsgen.ir.support import element_type
from odsgen.rewrite.constants import constant_value, scalar_constant
from odsgen_dialects import arith

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.rewrite.folding import Fold, Folded


def fold_cmpi(op: arith.CmpIOp) -> Folded:
    """A lone constant moves to the right, where patterns look for it."""
    lhs, rhs = op._operands
    if constant_value(lhs) is None or constant_value(rhs) is not None:
        return fold_of_itself(op)
    mirrored = arith.CmpIPredicate[op.predicate.name.translate(str.maketrans("lg", "gl"))]
    op.attributes["predicate"] = ir.IntegerAttr.get(ir.IntegerType.get(64), mirrored.value)
    op.operands = rhs, lhs
    return ()


def fold_cmpf(op: arith.CmpFOp) -> Folded:
    """One NaN decides the result."""
    for operand in op._operands:
        held = scalar_constant(operand)
        if isinstance(held, ir.FloatAttr) and math.isnan(held.value):
            return compared_with_itself(op, held.value)
    return None


def fold_select(op: arith.SelectOp) -> Folded:
    """For elements that are not numbers, such as complex ones, of which `computes` says nothing."""
    constants = [held for value in op._operands if isinstance(held := constant_value(value), ir.DenseElementsAttr)]
    if len(constants) < 3 or isinstance(element_type(op.result.type), ir.IntegerType | ir.IndexType | ir.FloatType):
        return None
    mask, first, second = constants
    if mask.is_splat:
        return first if mask.values()[0] else second
    chosen = [(first if is_set else second).element(at) for at, is_set in enumerate(mask.values())]
    return ir.DenseElementsAttr.get(first.type, chosen)


def _left_if(is_never_chosen: Callable[[float], bool]) -> Fold:
    def fold(op: ir.Operation) -> Folded:
        held = scalar_constant(op._operands[1])
        return op._operands[0] if isinstance(held, ir.FloatAttr) and is_never_chosen(held.value) else None

    return fold


fold_maximumf = _left_if(lambda number: number < 0 and is_infinite(number))
fold_minimumf = _left_if(lambda number: number > 0 and is_infinite(number))
fold_maxnumf = fold_minnumf = _left_if(math.isnan)
