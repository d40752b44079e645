"""Asks z3 whether one instance of a claim can go wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import z3

from odsgen import ir
from odsgen.ir.builtin.integers import integer_width
from odsgen.proving.arithmetic import over_integers
from odsgen.proving.instances import Instance
from odsgen.proving.terms import integers, reals
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of, any_of, negated
from odsgen.proving.terms.values import Node, element_of, element_type, is_there, taken

_SHORT_SHARE = 0.2  # Of the time, for a question whose answer is only welcome.
_FIRST_TRY = 1.0  # Seconds, before a question is put in another way.


class OutOfTimeError(UnsupportedError):
    pass


def find_fault(instance: Instance, *, has_replacement: bool, seconds: float) -> Any:
    """A model in which the claim fails, with ordinary inputs if there is one; None if it holds."""
    old, new = instance.matched, instance.replacement
    given = [*instance.assumptions, *new.named, *(old.is_defined if has_replacement else ())]
    is_exact, found = all_of([*old.is_exact, *new.is_exact]), None
    excuse: UnsupportedError | None = None
    for fault in _faults(instance) if has_replacement else [[negated(all_of(old.is_defined))]]:
        try:
            if _is_quickly_ruled_out([*given, *fault], bool(old.named), seconds):
                continue
            question = [*given, *old.named, *fault]
            if (model := _solve_either_way(question, seconds)) is None:
                continue
            if is_exact is not True and (model := _solve(question := [*question, is_exact], seconds)) is None:
                raise UnsupportedError(
                    "it changes results only where 'approximate_if' holds, which may or may not allow that"
                )
        except UnsupportedError as error:
            excuse = error
            continue
        if (ordinary := _preferring(question, instance.ordinary, instance.plain, seconds)) is not None:
            return ordinary
        if found is None:
            better = _preferring(question, [], [*instance.ordinary, *instance.plain], seconds)
            found = model if better is None else better
    if found is None:
        if excuse:
            raise excuse
        _rule_out_doubts(instance, [*given, *old.named], seconds)
    return found


def _faults(instance: Instance) -> Iterator[list[Truth]]:
    """Each is a conjunction, whose last item is the fault itself."""
    pairs = list(zip(instance.matched.results, instance.replacement.results, strict=True))
    for old, new in pairs:
        yield [old.has_uses, is_there(element_of(old)), is_there(element_of(new)), _differ(old, new)]
    poisoned = (
        all_of([old.has_uses, is_there(element_of(old)), negated(is_there(element_of(new)))]) for old, new in pairs
    )
    yield [any_of([negated(all_of(instance.replacement.is_defined)), *poisoned])]


def _differ(old: Node, new: Node) -> Truth:
    """Any NaN is as good as another."""
    first, second, type = taken(element_of(old)), taken(element_of(new)), element_type(old.type)
    if first is None or second is None or first is second:
        return False
    if isinstance(type, ir.FloatType):
        a, b = reals.met((first, second))
        return z3.Not(a.term == b.term)
    # As sums of products, the two sides of many laws of arithmetic become one term.
    difference = integers.low_bits(first, integer_width(type)) - integers.low_bits(second, integer_width(type))
    if z3.is_bv_value(reduced := z3.simplify(difference, som=True)):
        return bool(reduced.as_long())
    return integers.low_bits(first, integer_width(type)) != integers.low_bits(second, integer_width(type))


def _is_quickly_ruled_out(question: Sequence[Truth], lacks_some: bool, seconds: float) -> bool:
    """Most claims hold whatever makes the matched ops poison, which is often the hardest part to reason about."""
    try:
        return all_of(question) is False or (
            lacks_some and _solve(question, min(seconds * _SHORT_SHARE, _FIRST_TRY)) is None
        )
    except OutOfTimeError:
        return False


def _rule_out_doubts(instance: Instance, given: Sequence[Truth], seconds: float) -> None:
    old, new = instance.matched, instance.replacement
    if _solve([*given, *old.is_exact, negated(all_of(new.is_exact))], seconds) is not None:
        raise UnsupportedError(
            "by 'approximate_if', the replacement may give other results where the matched ops may not"
        )
    # Nothing is assumed here, since the assumptions may themselves rest on such a power.
    if _solve([any_of(doubt.condition for doubt in instance.evaluator.doubts if doubt.matters)], seconds) is not None:
        raise UnsupportedError(f"it has a power of two whose exponent can be over {integers.LARGEST_EXPONENT}")


def _preferring(question: Sequence[Truth], needed: Sequence[Truth], wishes: Sequence[Truth], seconds: float) -> Any:
    """A model of the question and what is needed, that meets as many of the wishes as a quick search finds."""

    def attempt(more: Sequence[Truth]) -> Any:
        try:
            return _solve([*question, *needed, *more], seconds * _SHORT_SHARE if more else seconds)
        except OutOfTimeError:
            return None

    if (model := attempt(wishes)) is not None or not wishes or (model := attempt([])) is None:
        return model
    met: list[Truth] = []
    for wish in wishes:
        if (better := attempt([*met, wish])) is not None:
            model = better
            met.append(wish)
    return model


def _solve_either_way(question: Sequence[Truth], seconds: float) -> Any:
    """Bit by bit, wide products and quotients take z3 very long."""
    try:
        return _solve(question, min(seconds * _SHORT_SHARE, _FIRST_TRY))
    except OutOfTimeError:
        with suppress(OutOfTimeError):
            if _solve([over_integers(all_of(question))], seconds * _SHORT_SHARE) is None:
                return None
    return _solve(question, seconds)


def _solve(question: Sequence[Truth], seconds: float) -> Any:
    if (whole := all_of(question)) is False:
        return None
    solver = z3.Solver()
    solver.set(timeout=max(int(seconds * 1000), 1))
    solver.add(whole)
    if (answer := solver.check()) == z3.unknown:
        if "interrupted" in (reason := solver.reason_unknown()) and "keyboard" in reason:
            raise KeyboardInterrupt
        raise OutOfTimeError("z3 ran out of time" if reason in ("timeout", "canceled") else f"z3 gave up ({reason})")
    return solver.model() if answer == z3.sat else None
