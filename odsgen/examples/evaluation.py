"""Evaluates the expressions of a definition on IR, to steer the search. The generated verifier has the last word."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from odsgen import ir
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr, Local, Loop
from odsgen.compiler.model.python_names import member_name, parameter_name
from odsgen.compiler.model.sorts import BOOL, Kind
from odsgen.examples.catalog import Catalog
from odsgen.ir.support import rules as rt

Scope = Mapping[Local | None, Any]
"""The values of variables, and under None the op."""

_LONGEST_LIST = 1 << 12


class NoValueError(Exception):
    """What the language calls unknown."""


def _types(values: Any) -> Any:
    return tuple(map(_types, values)) if isinstance(values, tuple) else values.type


def _dimensions(shape: tuple[int, ...]) -> tuple[int, ...] | None:
    return None if shape == rt.UNRANKED else shape


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "type": _types,
    "shape": lambda type: rt.shape(type) if isinstance(type, ir.ShapedType) else None,
    "dimensions": _dimensions,
    "element_type": rt.element_type,
    "element_count": lambda shape: None if ir.DYNAMIC in shape else math.prod(shape),
    "count": len,
    "repeat": lambda item, count: (item,) * count if 0 <= count <= _LONGEST_LIST else None,
    "range": lambda start, stop: tuple(range(start, stop)) if stop - start <= _LONGEST_LIST else None,
    "reversed": lambda items: items[::-1],
    "flatten": rt.flatten,
    "slice": lambda items, start, stop=None: items[start:stop],
    "index": lambda items, at: items[at] if -len(items) <= at < len(items) else None,
    "arguments": lambda region: region.arguments,
    "text": rt.text,
    "same": rt.same,
    "distinct": rt.distinct,
    "compatible": rt.compatible,
    "sum": sum,
    "product": math.prod,
    "min": lambda numbers: min(numbers, default=None),
    "max": lambda numbers: max(numbers, default=None),
    "sorted": rt.ordered,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else None,
    "//": lambda left, right: left // right if right else None,
    "%": lambda left, right: left % right if right else None,
    "&": operator.and_,
    "|": operator.or_,
}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
}


class Evaluator:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._verdicts: dict[tuple[Constraint, object], bool] = {}

    def accepts(self, constraint: Constraint, subject: object) -> bool:
        if not isinstance(subject, ir.Type | ir.Attribute):
            return self.holds(constraint.predicate, {constraint.subject: subject})
        if (constraint, subject) not in self._verdicts:
            self._verdicts[constraint, subject] = self.holds(constraint.predicate, {constraint.subject: subject})
        return self._verdicts[constraint, subject]

    def holds(self, condition: Expr, scope: Scope) -> bool:
        return self.find(condition, scope) is True

    def find(self, expr: Expr, scope: Scope) -> Any:
        """Its value, or None."""
        try:
            return self._optional(expr, scope)
        except Exception:  # Besides having no value: a hook may count on rules that the verifier checks before.
            return None

    def _value(self, expr: Expr, scope: Scope) -> Any:
        found = self._optional(expr, scope)
        if found is None:
            raise NoValueError
        return found

    def _optional(self, expr: Expr, scope: Scope) -> Any:
        match expr:
            case ex.PartRef(part):
                return getattr(scope[None], member_name(part.name))
            case Local():
                return scope[expr]
            case ex.Literal(value, sort):
                return self.catalog.python_class(sort.enum)(value) if sort.enum else value
            case ex.Call():
                return self._call(expr, scope)
            case ex.Field(subject, name):
                is_generated = subject.sort.cls and subject.sort.cls.dialect and subject.sort.kind is not Kind.VALUE
                found = operator.attrgetter(parameter_name(name) if is_generated else name)(self._value(subject, scope))
                return tuple(found) if isinstance(found, list) else found
            case ex.This():
                return scope[None]
            case ex.Cast(subject, sort) if sort.cls:
                found = self._value(subject, scope)
                return found if isinstance(found, self.catalog.python_class(sort.cls)) else None
            case ex.ListOf(items):
                lists = (
                    self._value(i.items, scope) if isinstance(i, ex.Splice) else [self._value(i, scope)] for i in items
                )
                return rt.flatten(lists)
            case ex.Make(cls, arguments):
                given = [argument and self._optional(argument, scope) for argument in arguments]
                while given and arguments[len(given) - 1] is None:
                    given.pop()
                return self.catalog.python_class(cls).get(*given)
            case ex.HookCall(hook, arguments):
                return self.catalog.hook(hook)(*(self._value(argument, scope) for argument in arguments))
            case ex.Invoke(function, arguments):
                inside = self.inside(expr, scope)
                return self.holds(function.body, inside) if expr.sort == BOOL else self._optional(function.body, inside)
            case ex.If(condition, then, otherwise):
                return self._optional(then if self._value(condition, scope) else otherwise, scope)
            case ex.Comprehension(item, loop):
                return tuple(self._value(item, inside) for inside in self.turns(loop, scope))
        return self._truth(expr, scope)

    def _truth(self, expr: Expr, scope: Scope) -> bool | None:
        match expr:
            case ex.InstanceOf(subject, cls):
                return isinstance(self._value(subject, scope), self.catalog.python_class(cls))
            case ex.Satisfies(subject, constraint):
                return self.accepts(constraint, self._value(subject, scope))
            case ex.Compare(word, left, right):
                # An optional field that is absent equals another that is.
                sides = (
                    self._optional(side, scope)
                    if isinstance(side, ex.Field) and word in ("==", "!=")
                    else self._value(side, scope)
                    for side in (left, right)
                )
                return _COMPARISONS[word](*sides)
            case ex.Not(operand):
                return not self._value(operand, scope)
            case ex.And(operands) | ex.Or(operands):
                return _joined((self.find(operand, scope) for operand in operands), isinstance(expr, ex.And))
            case ex.UnlessAbsent(parts, operand):
                return any(self.find(ex.PartRef(part), scope) is None for part in parts) or self.find(operand, scope)
            case ex.Quantifier(every, body, loop):
                return _joined((self.find(body, inside) for inside in self.turns(loop, scope)), every)
        return None

    def _call(self, expr: ex.Call, scope: Scope) -> Any:
        match expr.function:
            case "present":
                return self.find(expr.arguments[0], scope) is not None
            case "listed":
                return rt.listed(self._optional(expr.arguments[0], scope))
            case "lookup":
                return rt.lookup(ir.SymbolTables(), scope[None], self._value(expr.arguments[0], scope))
        return _FUNCTIONS[expr.function](*[self._value(argument, scope) for argument in expr.arguments])

    def inside(self, call: ex.Invoke, scope: Scope) -> Scope:
        return {p: self._value(a, scope) for p, a in zip(call.function.parameters, call.arguments, strict=True)}

    def turns(self, loop: Loop, scope: Scope) -> Iterator[Scope]:
        lists = [self._value(items, scope) for items in loop.lists]
        if any(len(items) != len(lists[0]) for items in lists):
            raise NoValueError
        for row in zip(*lists, strict=True):
            inside = dict(scope)
            inside.update(zip(loop.variables, row, strict=True))
            if loop.condition is None or self._value(loop.condition, inside):
                yield inside


def _joined(outcomes: Iterable[bool | None], every: bool) -> bool | None:
    result: bool | None = every
    for outcome in outcomes:
        if outcome is None:
            result = None
        elif outcome != every:
            return not every
    return result
