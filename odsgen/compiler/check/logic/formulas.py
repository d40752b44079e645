"""Symbolic values, and formulas about them in the few forms that the solver knows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeAlias

from odsgen.compiler import frozen

ClassPath = tuple[str, ...]
"""A class by its ancestors' names and then its own, so that a base is a prefix."""


@frozen.value
class Real:
    """A finite float, of a format or still without one."""

    digits: str  # In hexadecimal, where 0.0 and -0.0 differ.
    format: str | None = None
    long_digits: str = ""  # Those of a literal that says more than a double can.


@frozen.value
class Constant:
    value: int | str | Real


@frozen.tree
class Unknown:
    key: Hashable


@frozen.tree
class Member:
    """A field of a type or attribute; or of a list, "count" or an index."""

    subject: Term
    name: str


@frozen.tree
class Made:
    cls: ClassPath
    fields: tuple[tuple[str, Term], ...]


@frozen.value
class Run:
    """Any number of items in a list, of which only the first is followed."""

    count: Term
    first: Term


@frozen.tree
class Items:
    pieces: tuple[Term | Run, ...]


@frozen.value
class Sum:
    """With several terms, they are all counts, and so none is negative."""

    offset: int
    terms: tuple[Term, ...]


Term: TypeAlias = Constant | Unknown | Member | Made | Items | Sum
ZERO = Constant(0)


@frozen.value
class Equal:
    left: Term
    right: Term
    holds: bool = True


@frozen.value
class Instance:
    subject: Term
    cls: ClassPath
    holds: bool = True


@frozen.value
class Difference:
    """`left - right <= most`."""

    left: Term
    right: Term
    most: int


@frozen.entity
class All:
    operands: tuple[Formula, ...]


@frozen.entity
class Either:
    operands: tuple[Formula, ...]


class Later:
    """A formula that is worked out only if the solver comes to it."""

    def __init__(self, work_out: Callable[[], Formula]) -> None:
        self._work_out = work_out

    @cached_property
    def formula(self) -> Formula:
        return self._work_out()


Formula: TypeAlias = Equal | Instance | Difference | All | Either | Later
ALWAYS, NEVER = All(()), Either(())


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _joined(formulas, All, ALWAYS, NEVER)


def any_of(formulas: Iterable[Formula]) -> Formula:
    return _joined(formulas, Either, NEVER, ALWAYS)


def _joined(formulas: Iterable[Formula], join: type[All | Either], neutral: Formula, deciding: Formula) -> Formula:
    kept = []
    for formula in formulas:
        if formula is deciding:
            return deciding
        if formula is not neutral:
            kept.append(formula)
    return join(tuple(kept)) if len(kept) > 1 else kept[0] if kept else neutral


def both(*formulas: Formula) -> Formula:
    return all_of(formulas)


def either(*formulas: Formula) -> Formula:
    return any_of(formulas)


def decided(outcome: bool) -> Formula:
    return ALWAYS if outcome else NEVER


def equal(left: Term, right: Term, holds: bool = True) -> Formula:
    if left == right or (isinstance(left, Constant) and isinstance(right, Constant)):
        return decided((left == right) == holds)
    return Equal(left, right, holds)


def fresh() -> Term:
    return Unknown(object())


def member(subject: Term, name: str) -> Term:
    known = dict(subject.fields).get(name) if isinstance(subject, Made) else None
    return known or Member(subject, name)


def as_sum(number: Term) -> Sum:
    if isinstance(number, Constant) and isinstance(number.value, int):
        return Sum(number.value, ())
    return number if isinstance(number, Sum) else Sum(0, (number,))


def from_sum(offset: int, terms: tuple[Term, ...]) -> Term:
    return Constant(offset) if not terms else terms[0] if len(terms) == 1 and not offset else Sum(offset, terms)


def at_most(left: Term, right: Term, slack: int = 0) -> Formula:
    """`left <= right + slack` for integers; or what follows from it, where a side adds up several counts."""
    small, large = as_sum(left), as_sum(right)
    most = large.offset + slack - small.offset
    if small.terms == large.terms:
        return decided(most >= 0)
    if len(large.terms) > 1:
        return any_of(Difference(ZERO, term, -1) for term in large.terms) if most < 0 else ALWAYS
    return all_of(Difference(term, (*large.terms, ZERO)[0], most) for term in small.terms or (ZERO,))


def same_number(left: Term, right: Term) -> Formula:
    return both(at_most(left, right), at_most(right, left))


def positive(number: Term) -> Formula:
    return at_most(Constant(1), number)


def zero(count: Term) -> Formula:
    return at_most(count, ZERO)


def pieces_of(items: Term) -> tuple[Term | Run, ...]:
    return items.pieces if isinstance(items, Items) else (Run(Member(items, "count"), Member(items, "0")),)


def listed_items(items: Term) -> list[Term] | None:
    """All its items, if it is known how many there are."""
    pieces = pieces_of(items)
    single = [piece for piece in pieces if not isinstance(piece, Run)]
    return single if len(single) == len(pieces) else None


def count_of(items: Term) -> Term:
    sums = [as_sum(piece.count) if isinstance(piece, Run) else Sum(1, ()) for piece in pieces_of(items)]
    return from_sum(sum(each.offset for each in sums), tuple(term for each in sums for term in each.terms))


def followed_items(items: Term) -> list[tuple[Formula, Term]]:
    """The items that are followed, each after the condition under which it is not there."""
    return [
        (zero(piece.count), piece.first) if isinstance(piece, Run) else (NEVER, piece) for piece in pieces_of(items)
    ]
