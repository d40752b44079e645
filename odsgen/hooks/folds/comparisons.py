"""Comparisons whose result does not depend on all that they compare."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds.elements import filled
from odsgen.rewrite.meanings import meaning_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite.folding import Folded


def compared_with_itself(op: ir.Operation, number: float) -> Folded:
    """What the op computes if both operands are that number."""
    meaning = meaning_of(op.__class__)
    computation = meaning.of(op) if meaning else None
    outcome = computation.compute(number, number) if computation else None
    if outcome is None or outcome[0] is None:
        return None
    return filled(op.results[0].type, ir.BoolAttr.get(bool(outcome[0])))


def fold_of_itself(op: ir.Operation) -> Folded:
    return compared_with_itself(op, 0) if op._operands[0] is op._operands[1] else None
