"""Formulas for how numbers, lists and their items compare. Each follows from its relation, but may say less."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import combinations

from odsgen.compiler.check.logic import builtins, numbers
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Formula, Term
from odsgen.compiler.model.sorts import INT, Kind, Sort

_MOST_PAIRED = 8  # Of a long list, only the first few items are followed, to keep the number of pairs small.


def rows(lists: Sequence[Term]) -> list[tuple[Formula, tuple[Term, ...]]]:
    """The followed items of lists that are gone through side by side, each row after when it is not there."""
    followed = [f.followed_items(items) for items in lists]
    are_aligned = len(lists) == 1 or all(f.listed_items(items) is not None for items in lists)
    found = list(zip(*followed, strict=False))[: None if are_aligned else 1]
    return [(f.any_of(missing for missing, _ in row), tuple(item for _, item in row)) for row in found]


def less(left: Term, right: Term, sort: Sort, or_equal: bool, holds: bool) -> Formula:
    if sort.kind is Kind.FLOAT:
        known = numbers.compared(operator.le if or_equal else operator.lt, left, right, as_floats=True)
        return f.decided(known in (None, holds))
    return f.at_most(left, right, 0 if or_equal else -1) if holds else f.at_most(right, left, -1 if or_equal else 0)


def equal(left: Term, right: Term, sort: Sort, holds: bool) -> Formula:
    if sort.kind is Kind.FLOAT:
        return f.decided(numbers.compared(operator.eq, left, right, as_floats=True) in (None, holds))
    if sort.kind in (Kind.INT, Kind.ENUM):
        return f.same_number(left, right) if holds else f.either(f.at_most(left, right, -1), f.at_most(right, left, -1))
    if not (isinstance(left, f.Items) or isinstance(right, f.Items)):
        return f.ALWAYS if sort.leaf.kind in (Kind.VALUE, Kind.FLOAT) else f.equal(left, right, holds)
    pairs = [f.either(equal(a, b, sort.item or INT, holds), missing) for missing, (a, b) in rows([left, right])]
    if holds:
        return f.both(f.same_number(f.count_of(left), f.count_of(right)), *pairs)
    are_listed = None not in (f.listed_items(left), f.listed_items(right))
    return f.any_of(pairs) if are_listed and f.count_of(left) == f.count_of(right) else f.ALWAYS


def among(item: Term, items: Term, sort: Sort, holds: bool) -> Formula:
    if not holds:
        return f.all_of(f.either(equal(item, x, sort, False), missing) for missing, x in f.followed_items(items))
    listed = f.listed_items(items)
    return f.ALWAYS if listed is None else f.any_of(equal(item, other, sort, True) for other in listed)


def all_pairs(items: Term, sort: Sort, are_equal: bool, holds: bool) -> Formula:
    """That every two items are equal, or that every two differ."""
    listed = f.listed_items(items)
    if sort.leaf.kind is Kind.FLOAT:  # They meet in the format of all, which no pair shows.
        if sort.item or listed is None or (listed := numbers.ordered(listed, as_floats=True)) is None:
            return f.ALWAYS
        items = f.Items(tuple(listed))
    if holds:
        return pairwise(items, lambda one, other: equal(one, other, sort, are_equal))
    return (
        f.ALWAYS if listed is None else f.any_of(equal(a, b, sort, not are_equal) for a, b in combinations(listed, 2))
    )


def compatible(types: Term, holds: bool) -> Formula:
    last = f.pieces_of(types)[-1:]
    return pairwise(types, lambda a, b: builtins.compatible_types(a, b, directly=b in last)) if holds else f.ALWAYS


def pairwise(items: Term, relation: Callable[[Term, Term], Formula]) -> Formula:
    pairs = combinations(f.followed_items(items)[:_MOST_PAIRED], 2)
    return f.all_of(f.either(relation(one, other), no_one, no_other) for (no_one, one), (no_other, other) in pairs)
