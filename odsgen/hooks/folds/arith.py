"""The folds of `arith` that need no arithmetic. Constants fold by what the ops compute."""

from __future__ import annotations

import math

from odsgen import ir
from odsgen.hooks.folds.comparisons import compared_with_itself, fold_of_itself
from odsgen.hooks.folds.copies import fold_as_bundled
from odsgen.hooks.prelude.numbers import is_infinite
from odsgen.ir.builtin.integers import integer_width, to_unsigned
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
        return fold_of_itself(op) or fold_as_bundled(op)
    mirrored = arith.CmpIPredicate[op.predicate.name.translate(str.maketrans("lg", "gl"))]
    op.attributes["predicate"] = ir.IntegerAttr.get(ir.IntegerType.get(64), mirrored.value)
    op.operands = rhs, lhs
    return ()


def fold_cmpf(op: arith.CmpFOp) -> Folded:
    """One NaN decides the result."""
    for operand in op._operands:
        held = scalar_constant(operand)
        if isinstance(held, ir.FloatAttr) and math.isnan(held.value):
            return compared_with_itself(op, held.value) or fold_as_bundled(op)
    return fold_as_bundled(op)


def fold_select(op: arith.SelectOp) -> Folded:
    """For elements that are not numbers, such as complex ones, of which `computes` says nothing."""
    constants = [held for value in op._operands if isinstance(held := constant_value(value), ir.DenseElementsAttr)]
    if len(constants) < 3 or isinstance(element_type(op.result.type), ir.IntegerType | ir.IndexType | ir.FloatType):
        return fold_as_bundled(op)
    mask, first, second = constants
    if mask.is_splat:
        return first if mask.values()[0] else second
    chosen = [(first if is_set else second).element(at) for at, is_set in enumerate(mask.values())]
    return ir.DenseElementsAttr.get(first.type, chosen)


def _left_if(is_never_chosen: Callable[[float], bool]) -> Fold:
    def fold(op: ir.Operation) -> Folded:
        held = scalar_constant(op._operands[1])
        is_left = isinstance(held, ir.FloatAttr) and is_never_chosen(held.value)
        return op._operands[0] if is_left else fold_as_bundled(op)

    return fold


fold_maximumf = _left_if(lambda number: number < 0 and is_infinite(number))
fold_minimumf = _left_if(lambda number: number > 0 and is_infinite(number))
fold_maxnumf = fold_minnumf = _left_if(math.isnan)


# Version 0.1's definition names the rest, and users' copies of it still do.
def is_lowest(number: int, value: ir.Value) -> bool:
    width = integer_width(element_type(value.type))
    return 2 * to_unsigned(number, width) == 1 << width


fold_addi = fold_subi = fold_muli = fold_divsi = fold_divui = fold_ceildivsi = fold_ceildivui = fold_as_bundled
fold_floordivsi = fold_remsi = fold_remui = fold_andi = fold_ori = fold_xori = fold_shli = fold_shrsi = fold_as_bundled
fold_shrui = fold_maxsi = fold_maxui = fold_minsi = fold_minui = fold_addui_extended = fold_as_bundled
fold_mulsi_extended = fold_mului_extended = fold_addf = fold_subf = fold_mulf = fold_divf = fold_remf = fold_as_bundled
fold_negf = fold_extsi = fold_extui = fold_trunci = fold_extf = fold_truncf = fold_scaling_extf = fold_as_bundled
fold_scaling_truncf = fold_sitofp = fold_uitofp = fold_fptosi = fold_fptoui = fold_index_cast = fold_as_bundled
fold_index_castui = fold_bitcast = fold_as_bundled
