"""Evaluates any term of the core form on IR, also one that no module was generated for, or on IR that is not valid."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, assert_never

from odsgen import ir
from odsgen.compiler.lower import lower_condition, lower_constraint, lower_function, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Apply, Step, Term
from odsgen.compiler.model.expressions import (
    Constraint,
    Expr,
    Function,
    Hook,
    InterfaceName,
    Literal,
    Local,
    Loop,
    MethodName,
    This,
)
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.python_names import field_name, member_name, method_name
from odsgen.compiler.model.sorts import Class
from odsgen.evaluation.catalog import Catalog
from odsgen.ir.support import floats
from odsgen.ir.support import rules as rt

Scope = Mapping[Local | None, Any]
"""The values of variables, and under None the op."""


class Evaluator:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._verdicts: dict[tuple[Constraint, object], bool] = {}
        self._lowered: dict[tuple[object, int], tuple[Expr, Term]] = {}

    def accepts(self, constraint: Constraint, subject: object) -> bool:
        if not isinstance(subject, ir.Type | ir.Attribute):
            return self._attempt(lower_constraint(constraint), {constraint.subject: subject}) is True
        if (constraint, subject) not in self._verdicts:
            verdict = self._attempt(lower_constraint(constraint), {constraint.subject: subject})
            self._verdicts[constraint, subject] = verdict is True
        return self._verdicts[constraint, subject]

    def holds(self, condition: Expr, scope: Scope) -> bool:
        return self._attempt(self._lower(lower_condition, condition), scope) is True

    def find(self, expr: Expr, scope: Scope) -> Any:
        """Its value, or None."""
        return self._attempt(self._lower(lower_value, expr), scope)

    def turns(self, loop: Loop, scope: Scope) -> Iterator[Scope]:
        """The scope inside the loop in each round, as far as its lists go."""
        for row in zip(*(self.find(items, scope) or () for items in loop.lists), strict=False):
            inside = dict(scope)
            inside.update(zip(loop.variables, row, strict=True))
            if loop.condition is None or self.holds(loop.condition, inside):
                yield inside

    def _lower(self, lower: Callable[[Expr], Term], expr: Expr) -> Term:
        # By identity, which is quicker than an expression's hash. Holding the expression keeps its id unique.
        if (lower, id(expr)) not in self._lowered:
            self._lowered[lower, id(expr)] = expr, lower(expr)
        return self._lowered[lower, id(expr)][1]

    def _attempt(self, term: Term, scope: Scope) -> Any:
        try:
            return self.evaluate(term, scope)
        except Exception:  # The op may break what the verifier checks before, and what rules and hooks count on.
            return None

    def evaluate(self, term: Term, scope: Scope) -> Any:
        """None stands for nothing."""
        match term:
            case Apply():
                return self.apply(term, [self.evaluate(operand, scope) for operand in term.operands], scope)
            case Local():
                return scope[term]
            case core.Read(part):
                return getattr(scope[None], member_name(part.name))
            case Literal(is_long=True):
                return floats.literal(term.digits)
            case Literal(value, sort):
                return self.catalog.python_class(sort.enum)(value) if sort.enum else value
            case This():
                return scope[None]
            case core.Nothing():
                return None
            case core.All(steps):
                return self._after(steps, scope) is not None
            case core.Either(options):
                return any(self.evaluate(option, scope) for option in options)
            case core.Block(steps, result):
                inside = self._after(steps, scope)
                return None if inside is None else self.evaluate(result, inside)
            case core.Choose(test, then, otherwise):
                return self.evaluate(then if self.evaluate(test, scope) else otherwise, scope)
            case core.Each(every, rounds, test):
                return (all if every else any)(self.evaluate(test, each) for each in self._rounds(rounds, scope))
            case core.Collect(rounds, keep, item):
                kept = (each for each in self._rounds(rounds, scope) if keep is None or self.evaluate(keep, each))
                return tuple(self.evaluate(item, each) for each in kept)
            case _:
                assert_never(term)

    def _after(self, steps: Iterable[Step], scope: Scope) -> Scope | None:
        """None if a guard fails."""
        for step in steps:
            if isinstance(step, core.Let):
                scope = {**scope, step.variable: self.evaluate(step.value, scope)}
            elif not self.evaluate(step.test, scope):
                return None
        return scope

    def _rounds(self, rounds: core.Rounds, scope: Scope) -> Iterator[Scope]:
        for row in zip(*(self.evaluate(items, scope) for items in rounds.lists), strict=True):
            yield {**scope, **dict(zip(rounds.variables, row, strict=True))}

    def apply(self, applied: Apply, values: Sequence[Any], scope: Scope) -> Any:
        match applied.primitive, applied.detail:
            case Primitive.FIELD, str(name):
                found = operator.attrgetter(field_name(applied.operands[0].sort, name))(values[0])
                return tuple(found) if isinstance(found, list) else found
            case Primitive.IS_INSTANCE, Class() as cls:
                return isinstance(values[0], self.catalog.python_class(cls))
            case Primitive.IMPLEMENTS, InterfaceName() as interface:
                return self.catalog.python_class(interface).of(values[0]) is not None
            case Primitive.IMPLEMENTS, str(trait):
                return rt.has_trait(values[0], trait)
            case Primitive.CALL_METHOD, MethodName(interface, name):
                answering = self.catalog.python_class(interface)
                return rt.ask(getattr(answering, method_name(name, interface.kind)), answering, *values)
            case Primitive.SATISFIES, Constraint() as constraint:
                return self.accepts(constraint, values[0])
            case Primitive.MAKE, Class() as cls:
                definition = self.catalog.definition(cls)
                passed = core.passed_to_get(applied, values, definition.parameters if definition else ())
                return rt.try_make(self.catalog.python_class(cls).get, *passed)
            case Primitive.CALL, Function() as function:
                return self.evaluate(lower_function(function), dict(zip(function.parameters, values, strict=True)))
            case Primitive.CALL_HOOK, Hook() as hook:
                return self.catalog.hook(hook)(*values)
            case Primitive.LOOKUP, _:
                return rt.lookup(ir.SymbolTables(), scope[None], values[0])
        if core.is_on_floats(applied):
            return getattr(floats, applied.primitive.name.lower())(*values)
        return _computed(applied.primitive, values)


def _computed(primitive: Primitive, values: Sequence[Any]) -> Any:
    padded: Any = (*values, None, None)
    first, second = padded[:2]
    match primitive:
        case Primitive.VALUE | Primitive.AS_INSTANCE | Primitive.SIZES:
            return first
        case Primitive.PRESENT:
            return first is not None
        case Primitive.LISTED:
            return rt.listed(first)
        case Primitive.COMPLETE:
            return rt.complete(first)
        case Primitive.NOT:
            return not first
        case Primitive.EQUAL:
            return first == second
        case Primitive.LESS:
            return first < second
        case Primitive.AT_MOST:
            return first <= second
        case Primitive.GREATER:
            return first > second
        case Primitive.AT_LEAST:
            return first >= second
        case Primitive.IN_LIST | Primitive.IN_TEXT | Primitive.IN_BITS:
            return first in second
        case Primitive.SAME:
            return rt.same(first)
        case Primitive.DISTINCT:
            return rt.distinct(first)
        case Primitive.COMPATIBLE:
            return rt.compatible(first)
        case Primitive.IS_REPEAT:
            return rt.is_repeat(*values)
        case Primitive.IS_SHAPED:
            return isinstance(first, ir.ShapedType)
        case Primitive.IS_RANKED:
            return isinstance(first, ir.RankedType)
        case Primitive.HAS_RANK:
            return first != rt.UNRANKED
        case Primitive.ADD | Primitive.JOIN_TEXTS:
            return first + second
        case Primitive.SUBTRACT:
            return first - second
        case Primitive.MULTIPLY:
            return first * second
        case Primitive.DIVIDE:
            return first / second
        case Primitive.FLOOR_DIVIDE:
            return first // second
        case Primitive.REMAINDER:
            return first % second
        case Primitive.BIT_AND:
            return first & second
        case Primitive.BIT_OR:
            return first | second
        case Primitive.TEXT:
            return rt.text(first)
        case Primitive.LIST:
            return tuple(values)
        case Primitive.JOIN_LISTS:
            return rt.flatten(values)
        case Primitive.COUNT:
            return len(first)
        case Primitive.ITEM | Primitive.ITEM_FROM_END:
            return first[second]
        case Primitive.SLICE:
            return first[second : values[2]]
        case Primitive.SLICE_TO_END:
            return first[second:]
        case Primitive.REPEAT:
            return (first,) * second
        case Primitive.RANGE:
            return rt.indices(first, second)
        case Primitive.REVERSED:
            return first[::-1]
        case Primitive.SORTED:
            return rt.ordered(first)
        case Primitive.FLATTEN:
            return rt.flatten(first)
        case Primitive.SUM:
            return sum(first)
        case Primitive.PRODUCT | Primitive.ELEMENT_COUNT:
            return math.prod(first)
        case Primitive.MIN:
            return min(first)
        case Primitive.MAX:
            return max(first)
        case Primitive.TYPE:
            return _types(first)
        case Primitive.SHAPE:
            return rt.shape(first)
        case Primitive.DIMENSIONS:
            return first.shape
        case Primitive.ELEMENT_TYPE:
            return rt.element_type(first)
        case Primitive.ARGUMENTS:
            return first.arguments
        case (
            Primitive.FIELD
            | Primitive.IS_INSTANCE
            | Primitive.SATISFIES
            | Primitive.MAKE
            | Primitive.CALL
            | Primitive.CALL_HOOK
            | Primitive.CALL_METHOD
            | Primitive.IMPLEMENTS
            | Primitive.LOOKUP
        ):
            raise AssertionError("these need more than their operands")
        case _:
            assert_never(primitive)


def _types(values: Any) -> Any:
    return tuple(map(_types, values)) if isinstance(values, tuple) else values.type
