"""The analysis that finds which values are constant, by the ops' own folds and patterns."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen import ir
from odsgen.rewrite import folding
from odsgen.rewrite.dataflow.forward import ForwardAnalysis
from odsgen.rewrite.dataflow.rehearsal import Rehearsal, plain_constant
from odsgen.rewrite.dataflow.stand_ins import Assuming, original
from odsgen.rewrite.dialects import canonicalization_patterns
from odsgen.rewrite.effects import has_no_effects
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.selection import Selector

Constant = ir.Attribute | None


class ConstantAnalysis(ForwardAnalysis[Constant]):
    """A value's fact is the attribute that it always has, or None."""

    def __init__(self) -> None:
        self._rehearsal = Rehearsal()
        self._selector = Selector(PatternIndex((), canonicalization_patterns))
        self._origins: dict[ir.Value, ir.Operation] = {}  # The op that made each constant: its dialect can hold it.

    def unknown(self, value: ir.Value) -> Constant:
        return None

    def join(self, first: Constant, second: Constant) -> Constant:
        return first if first is second else None

    def constant(self, fact: Constant, value: ir.Value) -> Constant:
        return fact

    def carry(self, fact: Constant, source: ir.Value, target: ir.Value) -> Constant:
        if fact is None or not (source.type is target.type or _has_shape_of(fact, target.type)):
            return None
        self._origins.setdefault(target, self._origins[source])
        return fact

    def transfer(self, op: ir.Operation, operands: Sequence[Constant]) -> Sequence[Constant] | None:
        entries = self._simplified(op, operands)
        if not entries or len(entries) != len(op.results):
            return None
        facts = []
        for entry, result in zip(entries, op.results, strict=True):
            if isinstance(entry, ir.Value):
                facts.append(self.carry(self[original(entry)], original(entry), result))
            else:
                facts.append(entry)
                self._origins[result] = op
        return facts

    def _simplified(self, op: ir.Operation, operands: Sequence[Constant]) -> Sequence[ir.Value | ir.Attribute] | None:
        if "ConstantLike" in op.traits:
            return [held] if (held := plain_constant(op.results[0])) else None
        if op.regions or op._successors:  # Its fold might change them.
            return None
        with Assuming(op, operands):
            entries = folding.fold(op, self._selector.of(op).folds)
            if entries is not None and not entries:  # It has put its operands in order.
                entries = folding.fold(op, self._selector.of(op).folds)
            if entries or not has_no_effects(op):
                return entries
            return self._rehearsal.outcome(op, self._selector.of(op).patterns)


def _has_shape_of(constant: ir.Attribute, type: ir.Type) -> bool:
    """Whether a cast of the constant to this type would only forget sizes, or state those that it has."""
    own = constant.type if isinstance(constant, ir.TypedAttr) else None
    if not (isinstance(own, ir.RankedTensorType) and isinstance(type, ir.TensorType)):
        return False
    shape = type.shape if isinstance(type, ir.RankedTensorType) else own.shape
    fits = len(shape) == own.rank and all(
        size in (ir.DYNAMIC, real) for size, real in zip(shape, own.shape, strict=True)
    )
    return fits and own.element_type is type.element_type
