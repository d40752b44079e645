"""Makes terms of the core form, leaving out what the definition alone decides."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.core import All, Apply, Block, Either, Guard, Let, Step, Term, is_optional
from odsgen.compiler.model.expressions import FALSE, TRUE, Constraint, Literal
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.sorts import BOOL, INT, Class, Kind, Sort

_ON_LITERALS: dict[Primitive, Callable[[Any, Any], bool]] = {
    Primitive.EQUAL: operator.eq,
    Primitive.LESS: operator.lt,
    Primitive.AT_MOST: operator.le,
    Primitive.GREATER: operator.gt,
    Primitive.AT_LEAST: operator.ge,
}
_MIRRORS = {
    Primitive.EQUAL: Primitive.EQUAL,
    Primitive.LESS: Primitive.GREATER,
    Primitive.AT_MOST: Primitive.AT_LEAST,
    Primitive.GREATER: Primitive.LESS,
    Primitive.AT_LEAST: Primitive.AT_MOST,
}


def number(value: int) -> Literal:
    return Literal(value, INT)


def decided(truth: bool) -> Literal:
    return TRUE if truth else FALSE


def is_applied(term: Term, primitive: Primitive) -> bool:
    return isinstance(term, Apply) and term.primitive is primitive


def test(primitive: Primitive, *operands: Term) -> Term:
    return Apply(primitive, operands, BOOL)


def negated(term: Term) -> Term:
    if isinstance(term, Apply) and term.primitive is Primitive.NOT:
        return term.operands[0]
    return decided(not term.value) if isinstance(term, Literal) else Apply(Primitive.NOT, (term,), BOOL)


def mirrored(term: Term) -> Term:
    """A comparison with its sides the other way round; any other test as it is."""
    if not isinstance(term, Apply):
        return term
    if term.primitive in _MIRRORS:
        return Apply(_MIRRORS[term.primitive], term.operands[::-1], BOOL)
    is_negated = term.primitive is Primitive.NOT and (inner := mirrored(term.operands[0])) is not term.operands[0]
    return negated(inner) if is_negated else term


def all_of(steps: Sequence[Step]) -> Term:
    guards = [at for at, step in enumerate(steps) if isinstance(step, Guard)]
    if not guards or has_failed(steps):
        return decided(not guards)
    kept = tuple(steps[: guards[-1] + 1])
    match kept:
        case (Guard(only, None),):
            return only
        case Let(variable, value), Guard(Apply(Primitive.PRESENT, (subject,)), None) if subject is variable:
            return present(value)
    return All(kept)


def has_failed(steps: Iterable[Step]) -> bool:
    return any(isinstance(step, Guard) and step.test == FALSE for step in steps)


def either(options: Iterable[Term]) -> Term:
    flat = (inner for option in options for inner in (option.options if isinstance(option, Either) else [option]))
    possible = tuple(dict.fromkeys(option for option in flat if option != FALSE))
    if TRUE in possible or not possible:
        return decided(bool(possible))
    return possible[0] if len(possible) == 1 else Either(possible)


def block(steps: Sequence[Step], result: Term) -> Term:
    """Steps at the end that only take the value of what may be nothing, or only name the result, are left out."""
    match steps[-1:], result:
        case [Guard(Apply(Primitive.PRESENT, (tested,)))], Apply(Primitive.VALUE, (taken,)) if tested == taken:
            return block(steps[:-1], taken)
        case [Let(variable, value)], _ if variable is result:
            return block(steps[:-1], value)
    return Block(tuple(steps), result) if steps else result


def present(term: Term) -> Term:
    return test(Primitive.PRESENT, term) if is_optional(term) else TRUE


def count(items: Term) -> Term:
    if isinstance(items, Apply) and items.primitive is Primitive.LIST:
        return number(len(items.operands))
    return Apply(Primitive.COUNT, (items,), INT)


def joined(lists: Sequence[Term], sort: Sort) -> Term:
    return lists[0] if len(lists) == 1 else Apply(Primitive.JOIN_LISTS, tuple(lists), sort)


def has_items(items: Term) -> Term:
    if isinstance(items, Apply) and items.primitive is Primitive.JOIN_LISTS and TRUE in map(has_items, items.operands):
        return TRUE
    return compared(Primitive.GREATER, count(items), number(0))


def is_empty(items: Term) -> bool:
    return isinstance(items, Apply) and items.primitive is Primitive.LIST and not items.operands


def compared(primitive: Primitive, left: Term, right: Term) -> Term:
    if Kind.FLOAT in (left.sort.leaf.kind, right.sort.leaf.kind):
        return test(primitive, left, right)
    if isinstance(left, Literal) and isinstance(right, Literal):
        return decided(_ON_LITERALS[primitive](left.value, right.value))
    if left == right:
        return decided(_ON_LITERALS[primitive](0, 0))
    if primitive is not Primitive.EQUAL:
        return test(primitive, left, right)
    if is_optional(left) or is_optional(right):
        return test(primitive, left, right)
    if left.sort == BOOL and isinstance(right, Literal):
        return left if right.value else negated(left)
    if left.sort == BOOL and isinstance(left, Literal):
        return compared(primitive, right, left)
    return test(primitive, left, right)


def settled_by_class(term: Term) -> Term:
    """True or false if the classes that its operands are known to have decide the test; else the test."""
    match term:
        case Apply(Primitive.EQUAL, (left, right)) if not (is_optional(left) or is_optional(right)):
            return FALSE if left.sort.kind is not Kind.VALUE and _are_disjoint(left.sort.cls, right.sort.cls) else term
        case Apply(Primitive.IS_INSTANCE, (subject,), detail=Class() as cls) if known := subject.sort.cls:
            return TRUE if known.extends(cls) else FALSE if _are_disjoint(known, cls) else term
        case Apply(Primitive.SATISFIES, (subject,), detail=Constraint(sort=sort)):
            return FALSE if _are_disjoint(subject.sort.cls, sort.cls) else term
    return term


def _are_disjoint(first: Class | None, second: Class | None) -> bool:
    return bool(first and second and not first.extends(second) and not second.extends(first))


def is_instance(subject: Term, cls: Class) -> Term:
    return Apply(Primitive.IS_INSTANCE, (subject,), BOOL, cls)


def satisfies(subject: Term, constraint: Constraint) -> Term:
    """A constraint that is one short test stands in line."""
    match constraint.predicate:
        case Literal(value):
            return decided(bool(value))
        case ex.InstanceOf(inner, cls) if inner is constraint.subject:
            return is_instance(subject, cls)
        case ex.Satisfies(inner, narrowed) if inner is constraint.subject:
            return satisfies(subject, narrowed)
    return Apply(Primitive.SATISFIES, (subject,), BOOL, constraint)
