"""Joins expressions, constraints and the members of classes, which can each hold the others."""

from __future__ import annotations

from odsgen.compiler.model.expressions import Constraint, Expr
from odsgen.compiler.model.sorts import Class, Sort
from odsgen.compiler.resolve.constraints.constraints import resolve_constraint
from odsgen.compiler.resolve.constraints.members import resolve_members
from odsgen.compiler.resolve.expressions.expressions import resolve_expression
from odsgen.compiler.resolve.scope import Members, Scope
from odsgen.compiler.syntax.tree import Node


class DialectScope(Scope):
    __slots__ = ()

    def expression(self, node: Node, expected: Sort | None = None) -> Expr:
        return resolve_expression(node, self, expected)

    def constraint(self, node: Node) -> Constraint:
        return resolve_constraint(node, self)

    def members(self, cls: Class) -> Members:
        return resolve_members(cls, self)
