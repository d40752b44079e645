"""The built-in functions that take constraints, where all others take values."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr
from odsgen.compiler.model.sorts import STR, Kind
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.scope import Argument, Scope, check_count
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node


def summary_of(node: Node, scope: Scope) -> Expr:
    check_count(node, ["constraint"])
    return ex.Literal(scope.constraint(node.children[0]).summary, STR)


def attribute_of(node: Node, scope: Scope) -> Expr:
    """The attribute that a constraint makes of a plain value, which is read as a default is."""
    check_count(node, ["constraint", "value"])
    constraint, value = scope.constraint(node.children[0]), Argument(node.children[1], scope).followed()
    if constraint.sort.kind is not Kind.ATTRIBUTE:
        raise Mistake("wrong-constraint-kind", node.span, f"'{constraint.name}' is not a constraint on an attribute")
    return kinds.resolve_default(value.node, constraint.sort, constraint, value.scope)


def is_combination(node: Node, scope: Scope) -> Expr:
    """Whether the values of a written list satisfy, in order, the constraints of one of several such lists."""
    check_count(node, ["values", "combinations"])
    values, combinations = (Argument(child, scope).items() for child in node.children)
    test = parse_expression(Text.at("$value is $constraint", node.span))

    def matches(combination: Argument) -> Expr:
        if len(constraints := combination.items()) != len(values):
            message = f"{len(constraints)} constraints for {len(values)} values"
            raise Mistake("argument-count", combination.node.span, message, help="give one for each value")
        pairs = zip(values, constraints, strict=True)
        return ex.And(
            tuple(scope.binding({"value": value, "constraint": wanted}).expression(test) for value, wanted in pairs)
        )

    return ex.Or(tuple(map(matches, combinations)))
