"""First drafts of an op, with the ops around it and in it that its rules ask for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from odsgen import ir
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op, Rule
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role
from odsgen.evaluation.pools import SYMBOL, Pools
from odsgen.examples.scenes import Body, Draft, Scene

_DEEPEST = 3
_ANY_TERMINATOR = "ub.unreachable"


class NoCandidateError(Exception):
    """None of the types or attributes that are tried satisfies a part's constraint."""


def expanded(expr: Expr) -> Iterator[Expr]:
    """All that is in it, and in the functions that it calls."""
    for inner in ex.walk(expr):
        yield inner
        if isinstance(inner, ex.Invoke):
            yield from expanded(inner.function.body)


def _is_about_parent(expr: Expr) -> bool:
    match expr:
        case ex.Field(ex.This(), "parent_op") | ex.HookCall(ex.Hook(function="ancestor_with")):
            return True
    return False


def _is_lookup(expr: Expr) -> bool:
    return isinstance(expr, ex.Call) and expr.function == "lookup"


def _words(rules: Iterable[Rule]) -> list[str]:
    """The strings in the rules, among which are the names of ops and traits."""
    found = (e.value for rule in rules for e in expanded(rule.holds_for_each) if isinstance(e, ex.Literal))
    return list(dict.fromkeys(word for word in found if isinstance(word, str)))


class Drafter:
    def __init__(self, pools: Pools) -> None:
        self.pools = pools
        self.catalog = pools.evaluator.catalog
        self._terminators: dict[Op, list[Op]] = {}
        self._parent_words: dict[Op, list[str]] = {}

    def scenes(self, op: Op) -> Iterator[Scene]:
        """One for each place where the op may stand, and each kind of symbol that it may refer to."""
        rules = [rule for rule in op.rules if any(map(_is_lookup, expanded(rule.holds_for_each)))]
        symbols = [other for other in self._meant(_words(rules), op) if other.has_trait("OptionalSymbol")]
        if rules or "verify_symbols" in op.hooks:
            symbols += [
                other
                for other in (*self.catalog.siblings(op), self.catalog.op("func.func"))
                if other and other.has_trait("Symbol")
            ]
        for outermost in self._housed(replace(self.draft(op), is_subject=True), _DEEPEST):
            yield from ((outermost, self._symbol(other)) for other in dict.fromkeys(symbols))
            yield (outermost,)

    def _meant(self, words: list[str], near: Op) -> list[Op]:
        """The ops that the words name, and then those that have one of them as a trait."""
        named = [op for word in words if (op := self.catalog.op(word))]
        others = (*self.catalog.siblings(near), *filter(None, [self.catalog.op("func.func")]))
        if not named and words:
            named = [op for op in (*others, *self.catalog.with_traits(words)) if any(map(op.has_trait, words))]
        return list(dict.fromkeys(named))

    def _about_parent(self, op: Op) -> list[str]:
        if op not in self._parent_words:
            rules = [rule for rule in op.rules if any(map(_is_about_parent, expanded(rule.holds_for_each)))]
            self._parent_words[op] = _words(r for r in rules if not (r.trait and r.trait.name == "OptionalSymbol"))
        return self._parent_words[op]

    def _housed(self, draft: Draft, depth: int) -> Iterator[Draft]:
        words = self._about_parent(draft.op)
        for host in self._meant(words, draft.op) if depth and words else ():
            for index, part in enumerate(host.parts):
                if part.role is Role.REGION:
                    outer = self.draft(host)
                    ending = () if draft.op.has_trait("Terminator") else self.body(host).items[0]
                    items = (*outer.items[:index], (Body(((draft, *ending), ())),), *outer.items[index + 1 :])
                    yield from self._housed(replace(outer, items=items), depth - 1)
        yield draft

    def _symbol(self, op: Op) -> Draft:
        draft, name = self.draft(op), (ir.StringAttr.get(SYMBOL),)
        items = (name if part.name == "sym_name" else given for part, given in zip(op.parts, draft.items, strict=True))
        return replace(draft, items=tuple(items))

    def draft(self, op: Op, depth: int = _DEEPEST) -> Draft:
        """With the plainest item for each part that needs one, and nothing else."""
        return Draft(op, tuple((self.item(op, part, depth),) if part.arity is Arity.ONE else () for part in op.parts))

    def item(self, op: Op, part: Part, depth: int = _DEEPEST) -> Any:
        if part.role is Role.REGION:
            return self.body(op, depth)
        if part.role is Role.SUCCESSOR or part.arity is Arity.NESTED:
            return ()
        name = ir.StringAttr.get("name")  # Not SYMBOL, which is that of the op that it may refer to.
        if part.name == "sym_name" and part.constraint and self.pools.evaluator.accepts(part.constraint, name):
            return name
        if choices := self.choices(part):
            return choices[0]
        raise NoCandidateError(f"nothing was found that satisfies the constraint of {part.role.value} '{part.name}'")

    def choices(self, part: Part) -> list[Any]:
        return self.pools.accepted(part.constraint) if part.constraint else []

    def body(self, op: Op, depth: int = _DEEPEST) -> Body:
        ends = self.terminators(op)[:1] if depth and not op.has_trait("NoTerminator") else []
        return Body((tuple(self.draft(end, depth - 1) for end in ends), ()))

    def terminators(self, op: Op) -> list[Op]:
        """Those that may end the op's blocks, the likeliest first."""
        if op not in self._terminators:
            own = [other for other in self.catalog.siblings(op) if not other.of_role(Role.SUCCESSOR)]
            named = [self.catalog.op(word) for word in _words(op.rules)]
            meant = [other for other in own if any(w == op.name or op.has_trait(w) for w in self._about_parent(other))]
            free = [other for other in own if not self._about_parent(other)]
            found = dict.fromkeys([*named, *meant, *free, self.catalog.op(_ANY_TERMINATOR)])
            self._terminators[op] = [each for each in found if each and each.has_trait("Terminator") and each is not op]
        return self._terminators[op]
