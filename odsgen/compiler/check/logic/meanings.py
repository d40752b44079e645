"""What each primitive means to the solver. What is not understood becomes an unknown, of which nothing is assumed."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, assert_never

from odsgen.compiler.check.logic import builtins, numbers, relations
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Constant, Formula, Items, Run, Term, Unknown
from odsgen.compiler.model import core
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.sorts import FLOAT, INT, Class, Kind, Sort

Question = Callable[[bool], Formula]
"""From an answer to a formula that follows from it."""

Facts = list[Formula]
"""What is true wherever a term is evaluated."""


class Meaning:
    """Of a term of the core form. An SSA value and its type are one term, so nothing else about a value is followed."""

    __slots__ = ("value", "test", "is_there")

    def __init__(self, value: Term, test: Question | None = None, is_there: Question = f.decided) -> None:
        self.value, self.test, self.is_there = value, test, is_there

    def is_true(self, wanted: bool) -> Formula:
        return self.test(wanted) if self.test else f.equal(self.value, Constant(wanted))


def tested(test: Question) -> Meaning:
    return Meaning(f.fresh(), test)


def answered(value: Term) -> Question:
    """Only running it tells whether there is a value, but asking twice gives the same answer."""
    return lambda wanted: f.equal(Unknown(("is there", value)), Constant(wanted))


def field_name(cls: Class | None, name: str) -> str:
    """A dialect's parameters are kept apart from the members that the solver knows."""
    return f".{name}" if cls and cls.dialect else name


def meaning_of(applied: core.Apply, operands: Sequence[Meaning], facts: Facts) -> Meaning:
    values = [operand.value for operand in operands]
    found = _meaning(applied, operands, values, facts)
    if found is None:
        found = Unknown((applied.primitive, applied.detail, *(each.sort.kind for each in applied.operands), *values))
    if isinstance(found, Meaning):
        return found
    return Meaning(found, None, answered(found)) if applied.optional else Meaning(found)


def _meaning(
    applied: core.Apply, operands: Sequence[Meaning], values: list[Term], facts: Facts
) -> Meaning | Term | None:
    padded: Any = (*values, None, None)
    first, second = padded[:2]
    primitive = applied.primitive
    match primitive:  # The most frequent first.
        case Primitive.VALUE:
            return Meaning(first, operands[0].test)
        case Primitive.FIELD:
            return _field(first, applied.operands[0].sort, str(applied.detail), facts)
        case Primitive.COMPLETE:
            return operands[0]
        case Primitive.TYPE | Primitive.AS_INSTANCE | Primitive.SIZES:
            return values[0]
        case Primitive.PRESENT:
            return tested(operands[0].is_there)
        case Primitive.LISTED:
            return first.subject if isinstance(applied.operands[0], core.Read) and isinstance(first, f.Member) else None
        case Primitive.NOT:
            return tested(lambda wanted: operands[0].is_true(not wanted))
        case Primitive.EQUAL:
            return tested(partial(relations.equal, first, second, _common(*(each.sort for each in applied.operands))))
        case Primitive.COUNT:
            return f.count_of(first)
        case Primitive.ITEM | Primitive.ITEM_FROM_END:
            return _item(first, second)
        case Primitive.LESS | Primitive.AT_MOST | Primitive.GREATER | Primitive.AT_LEAST:
            small, large = values if primitive in (Primitive.LESS, Primitive.AT_MOST) else values[::-1]
            or_equal = primitive in (Primitive.AT_MOST, Primitive.AT_LEAST)
            return tested(partial(relations.less, small, large, FLOAT if core.is_on_floats(applied) else INT, or_equal))
        case Primitive.IN_LIST:
            item, items = applied.operands
            return tested(partial(relations.among, first, second, _common(item.sort, items.sort.item or INT)))
        case Primitive.SAME | Primitive.DISTINCT:
            sort = applied.operands[0].sort.item or INT
            return tested(partial(relations.all_pairs, first, sort, primitive is Primitive.SAME))
        case Primitive.COMPATIBLE:
            return tested(partial(relations.compatible, first))
        case Primitive.IS_REPEAT:
            sort = _common(applied.operands[0].sort, Sort(Kind.LIST, item=applied.operands[1].sort))
            return tested(partial(relations.equal, first, _repeated(second, values[2], facts), sort))
        case Primitive.IS_INSTANCE | Primitive.IS_SHAPED:
            cls = builtins.path_of(applied.detail) if isinstance(applied.detail, Class) else builtins.SHAPED
            return tested(lambda wanted: builtins.instance(first, cls, holds=wanted))
        case Primitive.IS_RANKED:
            return tested(partial(builtins.is_ranked, first))
        case Primitive.HAS_RANK:
            return tested(partial(builtins.has_rank, first))
        case Primitive.SHAPE:
            return _given(builtins.shape(first), facts)
        case Primitive.DIMENSIONS:
            return _given(builtins.field(first, "shape"), facts)
        case Primitive.ELEMENT_TYPE:
            return _given(builtins.element_type(first), facts)
        case Primitive.ADD | Primitive.SUBTRACT if applied.sort == INT:
            return numbers.shifted(first, second, 1 if primitive is Primitive.ADD else -1)
        case (
            Primitive.ADD
            | Primitive.SUBTRACT
            | Primitive.MULTIPLY
            | Primitive.DIVIDE
            | Primitive.FLOOR_DIVIDE
            | Primitive.REMAINDER
            | Primitive.BIT_AND
            | Primitive.BIT_OR
            | Primitive.JOIN_TEXTS
        ):
            return numbers.computed(_OPERATIONS[primitive], values, as_floats=core.is_on_floats(applied))
        case Primitive.SUM | Primitive.PRODUCT:
            listed = f.listed_items(first) or []
            return numbers.computed(_OPERATIONS[primitive], listed, as_floats=core.is_on_floats(applied))
        case Primitive.SORTED | Primitive.MIN | Primitive.MAX:
            ordered = numbers.ordered(f.listed_items(first) or [], as_floats=core.is_on_floats(applied))
            if not ordered:
                return None
            return Items(tuple(ordered)) if primitive is Primitive.SORTED else ordered[-(primitive is Primitive.MAX)]
        case Primitive.TEXT:
            is_short = isinstance(first, Constant) and type(first.value) is int and first.value.bit_length() <= 64
            return Constant(str(first.value)) if is_short and applied.operands[0].sort == INT else None
        case Primitive.LIST:
            return Items(tuple(values))
        case Primitive.JOIN_LISTS:
            return Items(tuple(piece for items in values for piece in f.pieces_of(items)))
        case Primitive.REPEAT:
            return _repeated(first, second, facts)
        case Primitive.ELEMENT_COUNT:
            return None if isinstance(first, Items) else f.Member(first, "element count")
        case Primitive.ARGUMENTS:
            return f.Member(first, "arguments")
        case Primitive.CALL_HOOK if applied.detail == builtins.BIT_WIDTH:
            return f.member(_given(builtins.element_type(first), facts), "width")
        case Primitive.CALL_HOOK if applied.detail == builtins.HAVE_COMPATIBLE_SHAPES:
            return tested(lambda wanted: relations.pairwise(first, builtins.compatible_shapes) if wanted else f.ALWAYS)
        case Primitive.SATISFIES | Primitive.MAKE | Primitive.CALL:
            return None  # The translator looks into these where it can.
        case (
            Primitive.IN_TEXT
            | Primitive.IN_BITS
            | Primitive.SLICE
            | Primitive.SLICE_TO_END
            | Primitive.RANGE
            | Primitive.REVERSED
            | Primitive.FLATTEN
            | Primitive.LOOKUP
            | Primitive.CALL_HOOK
            | Primitive.CALL_METHOD
            | Primitive.IMPLEMENTS
        ):
            return None
        case _:
            assert_never(primitive)


_OPERATIONS: dict[Primitive, Callable[[Any, Any], Any]] = {
    **dict.fromkeys([Primitive.ADD, Primitive.SUM, Primitive.JOIN_TEXTS], operator.add),
    **dict.fromkeys([Primitive.MULTIPLY, Primitive.PRODUCT], operator.mul),
    Primitive.SUBTRACT: operator.sub,
    Primitive.DIVIDE: operator.truediv,
    Primitive.FLOOR_DIVIDE: operator.floordiv,
    Primitive.REMAINDER: operator.mod,
    Primitive.BIT_AND: operator.and_,
    Primitive.BIT_OR: operator.or_,
}


def _common(first: Sort, second: Sort) -> Sort:
    """The sort in which two things are compared."""
    return second if second.leaf.kind is Kind.FLOAT or first.leaf.kind is Kind.NOTHING else first


def _given(term_and_fact: tuple[Term, Formula], facts: Facts) -> Term:
    facts.append(term_and_fact[1])
    return term_and_fact[0]


def _repeated(item: Term, count: Term, facts: Facts) -> Term:
    if (total := f.as_sum(count)).terms and total.offset > 0:  # No term of a count may be negative.
        facts.append(f.same_number(count, count := Unknown(("count", count))))
    return Items((Run(count, item),))


def _item(items: Term, index: Term) -> Term | None:
    if not (isinstance(index, Constant) and isinstance(at := index.value, int)):
        return None
    if not isinstance(items, Items):
        return f.Member(items, str(at))
    before = items.pieces[: at + 1] if at >= 0 else items.pieces[at:][::-1]
    if len(before) == max(at + 1, -at) and (known := f.listed_items(Items(before))):
        return known[-1]
    match items.pieces, at:
        case (Run(first=first),), 0:
            return first
    return None


def _field(subject: Term, owner: Sort, name: str, facts: Facts) -> Meaning | Term:
    if owner.kind in (Kind.ENUM, Kind.VALUE):
        return subject if owner.kind is Kind.ENUM else f.fresh()
    if not owner.cls or owner.cls.dialect:
        return f.member(subject, field_name(owner.cls, name))
    if name in builtins.SIGNEDNESS_FIELDS:
        return tested(partial(f.equal, f.member(subject, "signedness"), Constant(builtins.SIGNEDNESS_FIELDS[name])))
    return _given(builtins.field(subject, name), facts)
