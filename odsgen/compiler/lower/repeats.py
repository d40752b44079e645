"""Finds the values that the expressions of one function compute more than once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Local, Loop
from odsgen.compiler.model.sorts import BOOL

_OPERAND_FIELDS = frozenset(
    [
        *("arguments", "operands", "subject", "operand", "left", "right"),
        *("condition", "then", "otherwise", "items", "item", "body"),
    ]
)


class Repeats:
    """Expressions that say the same become one object, so that `id` tells them apart."""

    def __init__(self) -> None:
        self._canonical: dict[Hashable, Any] = {}
        self._uses: dict[int, int] = {}
        self._variables: dict[int, frozenset[Local]] = {}
        self._calls_hook: dict[int, bool] = {}

    def canonical(self, expr: Expr, bound: Mapping[Local, Expr] | None = None) -> Expr:
        """`bound` says what stands in the place of variables."""
        result: Expr = self._rebuilt(expr, bound or {})
        return result

    def count(self, exprs: Iterable[Expr], *, only_again: bool = False) -> None:
        """With `only_again`, the expressions are seldom evaluated, so they count only for what others compute too."""
        for expr in exprs:
            if uses := self._uses.get(id(expr)):
                self._uses[id(expr)] = uses + 1
                continue
            if not only_again and _is_worth_a_name(expr):
                self._uses[id(expr)] = 1
            if type(expr) is ex.UnlessAbsent:
                self.count([self.canonical(ex.PartRef(part)) for part in expr.parts], only_again=only_again)
            if inner := ex.children(expr):
                self.count(inner, only_again=only_again)

    def is_repeated(self, expr: Expr) -> bool:
        return self._uses.get(id(expr), 0) > 1

    def loop_variables(self, expr: Expr) -> frozenset[Local]:
        """Those that it uses and does not bind itself."""
        if id(expr) not in self._variables:
            own = expr.loop.variables if isinstance(expr, ex.Comprehension | ex.Quantifier) else ()
            self._variables[id(expr)] = frozenset().union(*map(self.loop_variables, ex.children(expr))).difference(own)
        return self._variables[id(expr)]

    def calls_hook(self, expr: Expr) -> bool:
        """A hook may count on the tests that the definition states before it, so it cannot be called ahead of them."""
        if id(expr) not in self._calls_hook:
            match expr:
                case ex.Invoke(ex.Function(body=body)) | ex.Satisfies(_, ex.Constraint(predicate=body)):
                    is_call = self.calls_hook(body)
                case _:
                    is_call = isinstance(expr, ex.HookCall | ex.MethodCall)
            self._calls_hook[id(expr)] = is_call or any(map(self.calls_hook, ex.children(expr)))
        return self._calls_hook[id(expr)]

    def loop(self, loop: Loop, bound: Mapping[Local, Expr]) -> tuple[Loop, Mapping[Local, Expr]]:
        """The canonical loop, and what is bound inside it."""
        lists, inside = tuple(self.canonical(items, bound) for items in loop.lists), dict(bound)
        variables = []
        for at, variable in enumerate(loop.variables):
            key: Hashable = (variable.name, at, *map(id, lists))
            while self._canonical.get(key) in inside.values():  # A loop around this one has it.
                key = (key,)
            inside[variable] = own = self._canonical.setdefault(key, replace(variable))
            self._variables[id(own)] = frozenset([own])
            variables.append(own)
        return Loop(tuple(variables), lists, loop.condition and self.canonical(loop.condition, inside)), inside

    def _rebuilt(self, node: Any, bound: Mapping[Local, Expr]) -> Any:
        kind: type = type(node)
        if kind is Local or node is None:
            return bound.get(node, node)
        changes: dict[str, Any] = {}
        key: list[Hashable] = [kind]
        if kind is ex.Comprehension or kind is ex.Quantifier:
            changes["loop"], bound = self.loop(node.loop, bound)
            key += changes["loop"].variables, id(changes["loop"].condition)
        for name, is_operand in _layout(kind):
            held = getattr(node, name)
            if not is_operand:
                key.append(held)
            elif type(held) is tuple:
                changes[name] = items = tuple([self._rebuilt(item, bound) for item in held])
                key += map(id, items)
            else:
                changes[name] = operand = self._rebuilt(held, bound)
                key.append(id(operand))
        if (made := self._canonical.get(whole_key := tuple(key))) is None:
            made = self._canonical[whole_key] = replace(node, **changes) if changes else node
        return made


@cache
def _layout(kind: Any) -> list[tuple[str, bool]]:
    """The fields of a class of expressions, each with whether it holds expressions. A loop is left out."""
    return [(each.name, each.name in _OPERAND_FIELDS) for each in fields(kind) if each.name != "loop"]


def _is_worth_a_name(expr: Expr) -> bool:
    """Not what only looks at something, and not a condition, which is taken apart into tests."""
    match expr:
        case ex.Literal() | Local() | ex.This() | ex.Field() | ex.Cast() | ex.ListOf(() | (_,)):
            return False
        case ex.Make(_, arguments) if all(isinstance(argument, ex.Literal | None) for argument in arguments):
            return False
        case ex.Call("shape" | "dimensions" | "repeat"):
            return False
    return expr.sort != BOOL or isinstance(expr, ex.HookCall | ex.MethodCall | ex.Invoke)
