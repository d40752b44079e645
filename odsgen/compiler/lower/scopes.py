"""The steps of a block as they are gathered, with what is bound and known at that point."""

from __future__ import annotations

from collections.abc import Hashable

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

    def knows(self, test: Term) -> bool:
        return test in self.facts or (self.outer is not None and self.outer.knows(test))

    def find(self, key: Hashable) -> Term | None:
        return self.bound.get(key) or (self.outer.find(key) if self.outer else None)

    def assume(self, test: Term) -> None:
        """The steps here run only if the test is true."""
        self.facts.add(test)
        if isinstance(test, All):
            self.facts.update(step.test for step in test.steps if isinstance(step, Guard))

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
        if (test := self.settled(test)) == TRUE:
            return False
        self.steps.append(Guard(test, domain))
        self.facts.add(test)
        return True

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
        return variable

    def keep(self) -> None:
        """The outer scope goes on only if these steps passed."""
        assert self.outer
        self.outer.facts |= self.facts
        self.outer.bound |= self.bound


def is_plain(term: Term) -> bool:
    if isinstance(term, Apply):
        return term.primitive in _ONLY_LOOKS and is_plain(term.operands[0])
    return isinstance(term, Literal | Local | Read | This)
