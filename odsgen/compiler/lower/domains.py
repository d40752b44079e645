"""The tests that each domain of the table of primitives stands for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import assert_never

from odsgen.compiler.lower import terms
from odsgen.compiler.lower.terms import compared, negated, number, test
from odsgen.compiler.model.core import Apply, Term
from odsgen.compiler.model.expressions import DYNAMIC, Literal
from odsgen.compiler.model.primitives import LONGEST_LIST, Domain, Primitive
from odsgen.compiler.model.sorts import INT, Class


def domain_tests(applied: Apply, operand: Callable[[int], Term]) -> Iterator[Term]:
    """What must pass, in order, for `applied` to have a value. `operand` gives one in a form that can be repeated."""
    domain, given = applied.primitive.signature.domain, applied.operands
    match domain:
        case Domain.ALWAYS | Domain.ANSWERED:
            pass
        case Domain.PRESENT:
            yield terms.present(operand(0))
        case Domain.INSTANCE:
            assert isinstance(applied.detail, Class)
            yield terms.is_instance(operand(0), applied.detail)
        case Domain.SHAPED:
            yield test(Primitive.IS_SHAPED, operand(0))
        case Domain.RANKED:
            yield test(Primitive.IS_RANKED, operand(0))
        case Domain.HAS_RANK:
            yield test(Primitive.HAS_RANK, operand(0))
        case Domain.STATIC:
            yield negated(test(Primitive.IN_LIST, number(DYNAMIC), operand(0)))
        case Domain.NOT_EMPTY:
            if not isinstance(known := terms.has_items(given[0]), Literal):
                known = terms.has_items(operand(0))
            yield known
        case Domain.INSIDE:
            yield from _is_inside(applied, operand)
        case Domain.DIVISOR:
            yield negated(compared(Primitive.EQUAL, operand(1), number(0)))
        case Domain.NOT_NEGATIVE:
            yield from [] if _is_count(given[2]) else [compared(Primitive.AT_LEAST, operand(2), number(0))]
        case Domain.REPEATABLE:
            if not _is_count(given[1]):
                yield compared(Primitive.AT_LEAST, operand(1), number(0))
                yield compared(Primitive.AT_MOST, operand(1), number(LONGEST_LIST))
        case Domain.SHORT_RANGE:
            yield from _is_short_range(applied, operand)
        case _:
            assert_never(domain)


def _is_count(term: Term) -> bool:
    """A list that exists shows that one of its length can be built."""
    return terms.is_applied(term, Primitive.COUNT)


def _is_inside(applied: Apply, operand: Callable[[int], Term]) -> Iterator[Term]:
    match applied.primitive, applied.operands[1]:
        case Primitive.ITEM_FROM_END, Literal(int(position)):
            yield compared(Primitive.GREATER, terms.count(operand(0)), number(-position - 1))
        case _, Literal(int(position)) if position >= 0:
            yield compared(Primitive.GREATER, terms.count(operand(0)), number(position))
        case _:
            yield compared(Primitive.AT_LEAST, operand(1), number(0))
            yield compared(Primitive.LESS, operand(1), terms.count(operand(0)))


def _is_short_range(applied: Apply, operand: Callable[[int], Term]) -> Iterator[Term]:
    match applied.operands:
        case Literal(int(start)), stop if start >= 0 and _is_count(stop):
            pass
        case Literal(int(start)), _:
            yield compared(Primitive.AT_MOST, operand(1), number(start + LONGEST_LIST))
        case _:
            length = Apply(Primitive.SUBTRACT, (operand(1), operand(0)), INT)
            yield compared(Primitive.AT_MOST, length, number(LONGEST_LIST))
