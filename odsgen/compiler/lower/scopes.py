"""The steps of a block as they are gathered, with what is bound and known at that point."""

from __future__ import annotations

from collections.abc import Hashable

from odsgen.compiler.frozen import replace
from odsgen.compiler.lower import terms
from odsgen.compiler.lower.naming import name_of
from odsgen.compiler.model.core import All, Apply, Guard, Let, Read, Step, Term, is_optional
from odsgen.compiler.model.expressions import FALSE, TRUE, Literal, Local, This
from odsgen.compiler.model.primitives import Domain, Primitive

_ONLY_LOOKS = (Primitive.VALUE, Primitive.AS_INSTANCE, Primitive.FIELD, Primitive.DIMENSIONS, Primitive.SIZES)


class Scope:
    def __init__(self, outer: Scope | None = None) -> None:
        self.outer = outer
        self.steps: list[Step] = []
        self.facts: set[Term] = set()
        self.bound: dict[Hashable, Term] = {}
        self.is_conditional = False  # Whether a test that the definition states decides if the next step runs.
        self.meanings: dict[Term, Term] = outer.meanings if outer else {}  # What each variable was bound to.

    def knows(self, test: Term) -> bool:
        scope: Scope | None = self
        while scope and not (scope.facts and test in scope.facts):  # Most have none, and hashing takes time.
            scope = scope.outer
        return scope is not None

    def find(self, key: Hashable) -> Term | None:
        scope: Scope | None = self
        while scope and not (scope.bound and key in scope.bound):
            scope = scope.outer
        return scope.bound[key] if scope else None

    def assume(self, test: Term) -> None:
        """The steps here run only if the test is true."""
        self.facts.update((test, terms.mirrored(test)))
        for step in test.steps if isinstance(test, All) else ():
            if isinstance(step, Guard):
                self.assume(step.test)

    def settled(self, test: Term) -> Term:
        """True or false if that is known here; else the test."""
        return TRUE if self.knows(test) else FALSE if self.knows(terms.negated(test)) else test

    def guard(self, test: Term, domain: Domain | None = None) -> bool:
        """Whether a step was needed."""
        if isinstance(test, All):
            for step in test.steps:
                if isinstance(step, Guard):
                    self.guard(step.test, step.domain)
                else:
                    self.steps.append(step)
            return True
        if domain is None and test in self.facts:  # So far it may only have been needed, and now it is stated.
            self.steps = [Guard(test) if isinstance(s, Guard) and s.test == test else s for s in self.steps]
        if (test := self.settled(test)) == TRUE:
            return False
        self.steps.append(Guard(test, domain))
        self.is_conditional |= domain is None
        self.assume(test)
        return True

    def with_names(self, term: Term) -> Term:
        """With variables in the place of the operands that are bound here."""
        if not isinstance(term, Apply):
            return term
        if variable := self.find(term):
            return variable
        operands = tuple(map(self.with_names, term.operands))
        return term if operands == term.operands else replace(term, operands=operands)

    def named(self, term: Term) -> Term:
        """The term in a form that costs nothing to repeat."""
        if is_plain(term):
            return term
        if (variable := self.find(term)) is None:
            variable = self.bound[term] = self.let(term)
        return variable

    def let(self, term: Term) -> Local:
        variable = Local(name_of(term), term.sort, is_optional(term))
        self.steps.append(Let(variable, term))
        self.meanings[variable] = term
        return variable

    def runs_whenever(self, outer: Scope) -> bool:
        """Whether only a missing value keeps the next step here from running when the next one of `outer` does."""
        return self is outer or (not self.is_conditional and self.outer is not None and self.outer.runs_whenever(outer))

    def hand_out_bindings(self) -> None:
        """Moves those that stand before the first guard to the outer scope."""
        assert self.outer
        while self.steps and isinstance(first := self.steps[0], Let):
            self.outer.steps.append(self.steps.pop(0))
            self.outer.bound[first.value] = first.variable

    def keep(self) -> None:
        """The outer scope goes on only if these steps passed."""
        assert self.outer
        self.outer.facts |= self.facts
        self.outer.bound |= self.bound


def is_plain(term: Term) -> bool:
    if isinstance(term, Apply):
        return terms.is_empty(term) or (term.primitive in _ONLY_LOOKS and is_plain(term.operands[0]))
    return isinstance(term, Literal | Local | Read | This)
