"""Finds the values that the expressions of one function compute more than once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Local, Loop
from odsgen.compiler.model.sorts import BOOL

_OPERAND_FIELDS = frozenset(
    [
        "arguments",
        "operands",
        "subject",
        "operand",
        "left",
        "right",
        "condition",
        "then",
        "otherwise",
        "items",
        "item",
        "body",
    ]
)


class Repeats:
    """Expressions that say the same become one object, so that `id` tells them apart."""

    def __init__(self) -> None:
        self._canonical: dict[Hashable, Any] = {}
        self._uses: Counter[int] = Counter()
        self._variables: dict[int, frozenset[Local]] = {}
        self._calls_hook: set[int] = set()

    def canonical(self, expr: Expr, bound: Mapping[Local, Expr] | None = None) -> Expr:
        """`bound` says what stands in the place of variables."""
        result: Expr = self._rebuilt(expr, bound or {})
        return result

    def count(self, exprs: Iterable[Expr], *, only_again: bool = False) -> None:
        """With `only_again`, the expressions are seldom evaluated, so they count only for what others compute too."""
        for expr in exprs:
            if _is_worth_a_name(expr) and (self._uses[id(expr)] or not only_again):
                self._uses[id(expr)] += 1
                if self._uses[id(expr)] > 1:
                    continue
            tested = [self.canonical(ex.PartRef(p)) for p in expr.parts] if isinstance(expr, ex.UnlessAbsent) else []
            self.count((*tested, *ex.children(expr)), only_again=only_again)

    def is_repeated(self, expr: Expr) -> bool:
        return self._uses[id(expr)] > 1

    def loop_variables(self, expr: Expr) -> frozenset[Local]:
        """Those that it uses and does not bind itself."""
        return self._variables.get(id(expr), frozenset())

    def calls_hook(self, expr: Expr) -> bool:
        """A hook may count on the tests that the definition states before it, so it cannot be called ahead of them."""
        return id(expr) in self._calls_hook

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
        if isinstance(node, Local):
            return bound.get(node, node)
        if node is None or isinstance(node, tuple):
            return node and tuple([self._rebuilt(item, bound) for item in node])
        fields = dict(vars(node))
        if "loop" in fields:
            fields["loop"], bound = self.loop(fields["loop"], bound)
        for name in _OPERAND_FIELDS.intersection(fields):
            fields[name] = self._rebuilt(fields[name], bound)
        key = type(node), *map(_identity, fields.items())
        if key not in self._canonical:
            self._canonical[key] = made = replace(node, **fields)
            if not isinstance(made, ex.Splice):
                self._describe(made)
        return self._canonical[key]

    def _describe(self, expr: Expr) -> None:
        inner = ex.children(expr)
        own = expr.loop.variables if isinstance(expr, ex.Comprehension | ex.Quantifier) else ()
        if variables := frozenset().union(*map(self.loop_variables, inner)).difference(own):
            self._variables[id(expr)] = variables
        if _runs_hook(expr) or any(map(self.calls_hook, inner)):
            self._calls_hook.add(id(expr))


def _identity(field: tuple[str, Any]) -> Hashable:
    name, value = field
    if name == "loop":
        return value.variables, id(value.condition)
    if name in _OPERAND_FIELDS:
        return tuple(map(id, value)) if isinstance(value, tuple) else id(value)
    return (value,)


def _runs_hook(expr: Expr) -> bool:
    match expr:
        case ex.HookCall() | ex.MethodCall():
            return True
        case ex.Invoke(ex.Function(body=body)) | ex.Satisfies(_, ex.Constraint(predicate=body)):
            return any(map(_runs_hook, ex.walk(body)))
    return False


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
