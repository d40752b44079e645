"""Folds an op on constants by what its definition says that it computes."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.builtin.integers import wrap
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.rewrite.constants import constant_value
from odsgen.rewrite.meanings import attribute_of, computed_type, numbers_of, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from odsgen.rewrite.meanings import Computation, Meaning, Outcome

_NARROW_INDEX_WIDTH = 32


def fold_constants(meaning: Meaning, op: ir.Operation) -> ir.Attribute | list[ir.Attribute] | None:
    """The results, if all operands are constants and no element is poison or undefined."""
    operands = []
    for operand in op._operands:
        held = constant_value(operand)
        if not isinstance(held, ir.TypedAttr) or (
            held.type is not operand._type and held.type is not stored_type(operand._type)
        ):
            return None
        operands.append(numbers_of(held))
    computation, results = meaning.of(op), op.results
    if computation is None or None in operands:
        return None
    narrow = meaning.of(op, _NARROW_INDEX_WIDTH) if "AnyIndexWidth" in op.traits else None
    if computation.is_scalar and len(results) == 1:
        outcome = _folded_row(op, computation, narrow, operands)
        return None if outcome is None else attribute_of(results[0]._type, outcome)
    if (count := _row_count(op, operands)) is None:
        return None
    outcomes = []
    for row in rows(operands, count):
        if (outcome := _folded_row(op, computation, narrow, row)) is None:
            return None
        outcomes.append(outcome)
    return [attribute_of(result._type, [each[at] for each in outcomes]) for at, result in enumerate(results)]


def _folded_row(op: ir.Operation, computation: Computation, narrow: Computation | None, row: Sequence[Any]) -> Outcome:
    outcome = computation.compute(*row)
    if outcome is None or not computation.may_fold(row, outcome):
        return None
    return outcome if narrow is None or _agrees(op, narrow, row, outcome) else None


def _row_count(op: ir.Operation, operands: Sequence[object]) -> int | None:
    """Splats need one row. None unless what has a shape has the same, known one."""
    shaped = [value._type for value in op._operands + op.results if isinstance(value._type, ir.ShapedType)]
    if not shaped:
        return 1
    if not all(isinstance(result._type, ir.ShapedType) for result in op.results):
        return None
    ranked = [type for type in shaped if isinstance(type, ir.RankedType) and type.has_static_shape]
    if len(ranked) != len(shaped) or any(type.shape != ranked[0].shape for type in ranked):
        return None
    count = ranked[0].element_count
    return count if any(isinstance(each, list) for each in operands) else min(count, 1)


def _agrees(op: ir.Operation, narrow: Computation, row: Sequence[Any], outcome: Sequence[Any]) -> bool:
    """Whether a target with a narrow index gets the same results, as far as it can hold them."""

    def cut(numbers: Sequence[Any], values: Sequence[ir.Value]) -> tuple[Any, ...]:
        types = (computed_type(value._type, _NARROW_INDEX_WIDTH) for value in values)
        return tuple(wrap(n, type) if isinstance(n, int) else n for n, type in zip(numbers, types, strict=True))

    return narrow.compute(*cut(row, op._operands)) == cut(outcome, op.results)
