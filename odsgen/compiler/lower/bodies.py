"""Lowers the expressions of one function together, so that what they share is computed once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from odsgen.compiler import frozen
from odsgen.compiler.lower import terms
from odsgen.compiler.lower.expressions import Lowerer
from odsgen.compiler.lower.repeats import Repeats
from odsgen.compiler.lower.scopes import Scope, is_plain
from odsgen.compiler.model import core
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.core import Block, Check, Let, Step, Term
from odsgen.compiler.model.definitions import Rule
from odsgen.compiler.model.expressions import Expr, Local, Loop

_MOST_ROUNDS_SPELT_OUT = 2


def lower_condition(condition: Expr, wanted: bool = True, *, unbuilt: bool = False) -> Term:
    """Whether the condition is known to come out as `wanted`."""
    return Lowerer(unbuilt=unbuilt).holds(condition, wanted)


def lower_value(expr: Expr, *, unbuilt: bool = False, raising: bool = False) -> Term:
    """Its value, or nothing."""
    return Lowerer(unbuilt=unbuilt, raising=raising).maybe(expr)


def lower_checks(rules: Iterable[Rule]) -> list[Check]:
    """Rules that are checked one after another, until one is broken."""
    lowerer = _SharingLowerer()
    statements = [each for rule in rules for each in _statements(rule, lowerer.repeats)]
    for each in statements:
        lowerer.repeats.count([*(each.loop.lists if each.loop else ()), each.holds])
    for each in statements:
        lowerer.repeats.count((p for p in (*each.message, each.at) if p and not isinstance(p, str)), only_again=True)
    checks = (lowerer.check(each) for each in statements)
    return [check for check in checks if check.setup or check.steps]


class Body:
    """The statements of a function, each of which ends the function if a guard of it fails.

    So later statements rely on the guards and bindings of earlier ones. `exprs` are all that will be lowered.
    With `parts_at_hand`, reading a part costs nothing, as it does for a parameter or where the op is `unbuilt`.
    """

    def __init__(
        self, exprs: Iterable[Expr] = (), *, unbuilt: bool = False, raising: bool = False, parts_at_hand: bool = False
    ) -> None:
        self._lowerer = _SharingLowerer(unbuilt=unbuilt, raising=raising, parts_at_hand=parts_at_hand or unbuilt)
        self._repeats = self._lowerer.repeats
        self._repeats.count([self._repeats.canonical(expr) for expr in exprs])

    def require(self, condition: Expr) -> tuple[Step, ...]:
        """The steps that pass if it is known to be true."""
        with self._lowerer.statement() as steps:
            self._lowerer.require(self._repeats.canonical(condition))
        return tuple(steps)

    def value(self, expr: Expr, *, optional: bool = False) -> Block:
        """The result is not optional, unless `optional` allows an absent part or field to be handed on."""
        lower = self._lowerer.as_it_is if optional else self._lowerer.value
        with self._lowerer.statement() as steps:
            result = lower(self._repeats.canonical(expr))
        return Block(tuple(steps), result)

    @contextmanager
    def branch(self) -> Iterator[None]:
        """For statements that may be skipped, and so show nothing to those after them."""
        with self._lowerer.level():
            yield


@frozen.entity
class _Statement:
    """A rule with canonical expressions; or one round of it, if its loop is spelt out."""

    rule: Rule
    loop: Loop | None
    holds: Expr
    message: tuple[str | Expr, ...]
    at: Expr | None


def _statements(rule: Rule, repeats: Repeats) -> Iterator[_Statement]:
    def statement(loop: Loop | None, bound: Mapping[Local, Expr]) -> _Statement:
        message = tuple(p if isinstance(p, str) else repeats.canonical(p, bound) for p in rule.message)
        at = rule.at and repeats.canonical(rule.at, bound)
        return _Statement(rule, loop, repeats.canonical(rule.holds, bound), message, at)

    if rule.each is None:
        yield statement(None, {})
    elif (rows := _spelt_out(rule.each)) is None:
        yield statement(*repeats.loop(rule.each, {}))
    else:
        for row in rows:
            yield statement(None, dict(zip(rule.each.variables, map(repeats.canonical, row), strict=True)))


def _spelt_out(loop: Loop) -> list[tuple[Expr, ...]] | None:
    """The values of the variables in each round, if the rounds are few and those always have a value."""
    for items in loop.lists:
        if not isinstance(items, ex.ListOf) or any(isinstance(item, ex.Splice) for item in items.items):
            return None
    lists = [ex.children(items) for items in loop.lists]
    if loop.condition or len(lists[0]) > _MOST_ROUNDS_SPELT_OUT or any(len(each) != len(lists[0]) for each in lists):
        return None
    for item in (item for items in lists for item in items):
        # Only an index that is written as a negative number counts from the end.
        is_negative = isinstance(item, ex.Literal) and isinstance(item.value, int) and item.value < 0
        if is_negative or core.is_optional(lower_value(item)):
            return None
    return list(zip(*lists, strict=True))


@frozen.entity
class _Level:
    """A place where statements stand: the function, a branch, or the loop of a rule."""

    scope: Scope
    variables: frozenset[Local]


class _SharingLowerer(Lowerer):
    """Binds a repeated value ahead of the first statement that uses it, as something that may be nothing."""

    def __init__(self, *, unbuilt: bool = False, raising: bool = False, parts_at_hand: bool = False) -> None:
        super().__init__(unbuilt=unbuilt, raising=raising)
        self._parts_at_hand = parts_at_hand
        self.repeats = Repeats()
        self._levels = [_Level(self.scope, frozenset())]

    @contextmanager
    def level(self, variables: Sequence[Local] = ()) -> Iterator[None]:
        outer = self._levels
        with self.inside() as scope:
            # What a branch binds stays in it, while a loop leaves outside what does not change in it.
            self._levels = [*(outer if variables else []), _Level(scope, frozenset(variables))]
            yield
        self._levels = outer

    @contextmanager
    def statement(self) -> Iterator[list[Step]]:
        steps: list[Step] = []
        with self.inside() as scope:
            yield steps
        steps += [*self._ahead(), *scope.steps]
        scope.keep()

    def _ahead(self) -> list[Let]:
        ahead, self.scope.steps = self.scope.steps, []
        return [step for step in ahead if isinstance(step, Let)]

    def check(self, statement: _Statement) -> Check:
        if statement.loop is None:
            return self._check(statement)
        with self.statement() as setup:
            rounds = self.rounds(statement.loop)
        has_no_round = any(map(terms.is_empty, rounds.lists))
        with self.level(rounds.variables):
            check = self._check(frozen.replace(statement, holds=ex.TRUE) if has_no_round else statement)
        return frozen.replace(check, setup=(*setup, *self._ahead()), rounds=rounds)

    def _check(self, statement: _Statement) -> Check:
        with self.inside() as scope:
            self.require(statement.holds)
        # What is bound before the first guard serves the message too.
        scope.hand_out_bindings()
        if not scope.steps:  # It always holds. What it has bound waits for the next check.
            return Check(statement.rule, (), None, (), (), (), None)
        with self.inside() as broken:
            broken.is_conditional = True
            message = tuple(p if isinstance(p, str) else self.maybe(p) for p in statement.message)
            at = self.maybe(statement.at) if statement.at else None
        scope.keep()
        return Check(statement.rule, (), None, tuple(self._ahead()), tuple(scope.steps), message, at)

    def reference(self, part: ex.Part) -> Expr:
        return self.repeats.canonical(ex.PartRef(part))

    def as_it_is(self, expr: Expr) -> Term:
        return super().optional(expr)

    def optional(self, expr: Expr) -> Term:
        if not self.repeats.is_repeated(expr):
            return super().optional(expr)
        if bound := self.scope.find(id(expr)):
            return bound
        if (level := self._level_for(expr)) is None:
            value = self.scope.bound[id(expr)] = self.scope.named(self.taken(super().optional(expr)))
            return value
        doubts = self._doubts
        with self.inside(level.scope) as scope:
            result = super().optional(expr)
        self._doubts = doubts  # They are behind the one guard on the variable now.
        scope.hand_out_bindings()
        term = terms.block(scope.steps, result)
        if not is_plain(term) or (isinstance(term, core.Read) and self._is_computed(term.part)):
            term = level.scope.find(term) or level.scope.bound.setdefault(term, level.scope.let(term))
        level.scope.bound[id(expr)] = term
        return term

    def _is_computed(self, part: ex.Part) -> bool:
        return part.role is not ex.Role.PARAMETER and not self._parts_at_hand

    def _level_for(self, expr: Expr) -> _Level | None:
        """The outermost one at which it can be computed."""
        needed, innermost = self.repeats.loop_variables(expr), self._levels[-1]
        if not needed <= innermost.variables:
            return None
        if not self.repeats.calls_hook(expr):
            return innermost if needed else self._levels[0]
        return innermost if self.scope.runs_whenever(innermost.scope) else None
