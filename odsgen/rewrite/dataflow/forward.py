"""The base class of analyses that push a fact about each value forward."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from odsgen import ir
from odsgen.rewrite.dataflow.solver import Solver

Fact = TypeVar("Fact")


class ForwardAnalysis(ABC, Generic[Fact]):
    """A subclass says what facts are and what ops do to them. `run` follows them along all control flow.

    A fact is any object that compares with `==`. It must not be changed once it has been returned.
    """

    max_changes = 100
    """How often a value's fact may change before it becomes `unknown`, so that every analysis ends."""

    _solver: Solver | None = None

    @abstractmethod
    def unknown(self, value: ir.Value) -> Fact:
        """The fact that holds whatever the value is."""

    @abstractmethod
    def join(self, first: Fact, second: Fact) -> Fact:
        """A fact that holds wherever either does."""

    @abstractmethod
    def transfer(self, op: ir.Operation, operands: Sequence[Fact]) -> Sequence[Fact] | None:
        """A fact for each result, from that of each operand. None makes them all `unknown`."""

    def carry(self, fact: Fact, source: ir.Value, target: ir.Value) -> Fact:
        """The fact after a branch, region or call has handed `source` over as `target`."""
        return fact if source.type is target.type else self.unknown(target)

    def constant(self, fact: Fact, value: ir.Value) -> ir.Attribute | None:
        """The constant that the fact makes of the value, if any. It rules out the branches that are not taken."""
        return None

    def run(self, root: ir.Operation) -> Self:
        """Analyse what is inside `root`, which must verify. The IR stays as it is."""
        self._solver = Solver(self, root)
        self._solver.solve()
        return self

    def __getitem__(self, value: ir.Value) -> Fact:
        """The value's fact, or `unknown` if it is never computed. A `transfer` that asks is run again on a change."""
        if not isinstance(value, ir.Value):
            raise TypeError(f"facts are about values, but got {type(value).__name__}")
        fact: Fact = self._solved().fact(value)
        return fact

    def is_reachable(self, where: ir.Block | ir.Operation) -> bool:
        """Whether control may enter the block, or the op's block."""
        return (where if isinstance(where, ir.Block) else where.parent_block) in self._solved().reached

    def _solved(self) -> Solver:
        if self._solver is None:
            raise ValueError(f"{type(self).__name__} has no facts yet: call run(op)")
        return self._solver
