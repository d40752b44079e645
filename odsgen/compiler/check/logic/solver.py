"""A search for a way to make a formula true, which knows equality, classes and differences of integers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import ClassPath, Formula, Term

_STEPS_PER_ATTEMPT = (40, 150, 600)
_MOST_CHOICES = 300  # Each goes through all that is known, and leaving one out can only hide a conflict.


class _ConflictError(Exception):
    pass


class _OutOfStepsError(Exception):
    pass


class _Facts(NamedTuple):
    """What is known of a set of equal terms."""

    cls: ClassPath = ()
    excluded: tuple[ClassPath, ...] = ()
    constant: f.Constant | None = None
    members: tuple[tuple[str, int], ...] = ()


_NOTHING_KNOWN = _Facts()


def is_possible(formulas: Iterable[Formula]) -> bool:
    """False only if they cannot all hold. A search that takes too long counts as a yes."""
    search, goals = _Search(), list(formulas)
    for search.steps in _STEPS_PER_ATTEMPT:
        try:
            return search.solve(_State(), goals)
        except _OutOfStepsError:
            continue  # The next attempt starts with the choices that failed most in this one.
    return True


class _Search:
    def __init__(self) -> None:
        self.steps = 0
        self.failures = Counter[f.Either]()

    def solve(self, state: _State, goals: list[Formula]) -> bool:
        choices: list[f.Either] = []
        return state.assume(goals, choices) and self._choose(state, choices[:_MOST_CHOICES])

    def _choose(self, state: _State, choices: list[f.Either]) -> bool:
        if not choices:
            return True
        choice = max(choices, key=self.failures.__getitem__) if self.failures else choices[0]
        choices.remove(choice)
        for option in choice.operands:
            branch, left = state.copy(), choices.copy()
            if not branch.assume([option], left):
                continue
            if self._choose(branch, left):
                return True
        self.failures[choice] += 1
        self.steps -= 1
        if self.steps < 0:
            raise _OutOfStepsError
        return False


class _State:
    """Terms are numbered, and equal ones have one root, which has the facts."""

    def __init__(self) -> None:
        self.numbers: dict[Term, int] = {f.ZERO: 0}
        self.roots: list[int] = [0]
        self.facts: list[_Facts] = [_Facts(constant=f.ZERO)]
        self.unequal: list[tuple[int, int]] = []
        self.differences: list[tuple[int, int, int]] = []
        self.values: list[int] = []  # Numbers that kept the differences so far, to start from when more come.

    def copy(self) -> _State:
        other = _State.__new__(_State)
        other.__dict__ = {name: value.copy() for name, value in self.__dict__.items()}
        return other

    def assume(self, goals: list[Formula], choices: list[f.Either]) -> bool:
        """Take on the goals, leaving their disjunctions in `choices`. False at a conflict."""
        pending = list(goals)
        try:
            for goal in pending:
                if isinstance(goal, f.All):
                    pending += goal.operands
                elif isinstance(goal, f.Later):
                    pending.append(goal.formula)
                elif goal is f.NEVER:
                    return False
                elif isinstance(goal, f.Either):
                    choices.append(goal)
                else:
                    self._assume_one(goal)
        except _ConflictError:
            return False
        return all(self.roots[a] != self.roots[b] for a, b in self.unequal) and self._differences_agree()

    def _assume_one(self, goal: f.Equal | f.Instance | f.Difference) -> None:
        if isinstance(goal, f.Instance):
            facts = _Facts(cls=goal.cls) if goal.holds else _Facts(excluded=(goal.cls,))
            self._learn(self._number(goal.subject), facts)
            return
        left, right = self._number(goal.left), self._number(goal.right)
        if isinstance(goal, f.Difference):
            self.differences.append((left, right, goal.most))
        elif goal.holds:
            self._merge(left, right)
        else:
            self.unequal.append((left, right))

    def _number(self, term: Term) -> int:
        number = self.numbers.get(term)
        if number is None:
            number = self.numbers[term] = len(self.facts)
            self.roots.append(number)
            self.facts.append(_NOTHING_KNOWN)
            self._introduce(term, number)
        return number

    def _introduce(self, term: Term, number: int) -> None:
        match term:
            case f.Constant(value):
                self._learn(number, _Facts(constant=term))
                if isinstance(value, int):
                    self.differences += (number, 0, value), (0, number, -value)
            case f.Member(subject, name):
                self._learn(self._number(subject), _Facts(members=((name, number),)))
                if name == "count":
                    self.differences.append((0, number, 0))
            case f.Made(cls, fields):
                self._learn(number, _Facts(cls, members=tuple((name, self._number(value)) for name, value in fields)))
            case f.Items():
                self._learn(number, _Facts(members=(("count", self._number(f.count_of(term))),)))
            case f.Sum(offset, (only,)):
                other = self._number(only)
                self.differences += (number, other, offset), (other, number, -offset)

    def _merge(self, left: int, right: int) -> None:
        kept, gone = sorted((self.roots[left], self.roots[right]))
        if kept != gone:
            self.roots = [kept if root == gone else root for root in self.roots]
            self._learn(kept, self.facts[gone])

    def _learn(self, number: int, new: _Facts) -> None:
        root = self.roots[number]
        old = self.facts[root]
        if old is _NOTHING_KNOWN:
            self.facts[root] = new
            return
        base, cls = (old.cls, new.cls) if len(old.cls) < len(new.cls) else (new.cls, old.cls)
        excluded = old.excluded + new.excluded
        if cls[: len(base)] != base or any(cls[: len(other)] == other for other in excluded):
            raise _ConflictError
        if old.constant and new.constant and old.constant != new.constant:
            raise _ConflictError
        members = dict(old.members)
        twins = [(members.setdefault(name, value), value) for name, value in new.members]
        self.facts[root] = _Facts(cls, excluded, old.constant or new.constant, tuple(members.items()))
        for twin in twins:
            self._merge(*twin)

    def _differences_agree(self) -> bool:
        """They do unless they form a cycle of negative length, where Bellman and Ford's method never settles."""
        edges = [(self.roots[left], self.roots[right], most) for left, right, most in self.differences]
        values = self.values
        values += [0] * (len(self.facts) - len(values))
        for _ in range(len(edges) + 1):
            is_settled = True
            for left, right, most in edges:
                if values[left] > values[right] + most:
                    values[left], is_settled = values[right] + most, False
            if is_settled:
                return True
        return False
