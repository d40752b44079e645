"""Lowers what an op computes. Poison is a variable without a value, so the guards of rules deal with it too."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from odsgen.compiler import frozen
from odsgen.compiler.lower.expressions import Lowerer
from odsgen.compiler.model.core import Term
from odsgen.compiler.model.expressions import TRUE, Expr
from odsgen.compiler.model.meanings import Case


@frozen.entity
class LoweredCase:
    is_defined: Term
    values: tuple[Term, ...]  # Each gives nothing for poison.
    is_kept: Term  # If not, all results are poison.
    is_exact: Term
    folds: Term


_LOWERED: WeakKeyDictionary[Case, LoweredCase] = WeakKeyDictionary()


def lower_case(case: Case) -> LoweredCase:
    if case not in _LOWERED:
        _LOWERED[case] = LoweredCase(
            is_defined=_known(case.undefined_if, False),
            values=tuple(Lowerer(ieee=True).maybe(value) for value in case.values),
            is_kept=_known(case.poison_if, False),
            is_exact=_known(case.approximate_if, False),
            folds=_known(case.fold_if, True),
        )
    return _LOWERED[case]


def _known(condition: Expr | None, wanted: bool) -> Term:
    return TRUE if condition is None else Lowerer(ieee=True).holds(condition, wanted)
