"""Other ops in a rule: `lookup($table) is TableOp`, and the attributes of `(lookup($table) as TableOp)`."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr, Local
from odsgen.compiler.model.sorts import OP, STR
from odsgen.compiler.resolve import op_names
from odsgen.compiler.resolve.definitions import classes, layers
from odsgen.compiler.resolve.expressions import calls, expressions, names
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.scope import Argument, Scope
from odsgen.compiler.syntax.tree import Node


def named_op(node: Node, scope: Scope) -> Entry[OpDecl] | None:
    """The op whose class stands where a constraint can."""
    found = Argument(node, scope).followed()
    if found.node.kind != "name" or found.scope.space.constraints.find(found.node.word):
        return None
    return op_names.op_of_class(found.node.word, found.scope.space)


def op_constraint(op: Entry[OpDecl]) -> Constraint:
    subject, name = Local("self", OP), op_names.name_of(op)
    is_it = ex.Compare("==", ex.Field(subject, "name", STR), ex.Literal(name, STR))
    return op.space.cached(("constraint", op), lambda: Constraint(op_names.class_of(op), name, OP, subject, is_it))


def as_op(subject: Node, op: Entry[OpDecl], scope: Scope) -> Expr:
    """The subject if it is that op; otherwise no value."""
    name = ex.Literal(op_names.name_of(op), STR)
    return _call("op_if_named", expressions.resolve_as(subject, scope, OP), name, space=scope.space)


def field_of_op(subject: Expr, op: Entry[OpDecl], node: Node, scope: Scope) -> Expr:
    """An attribute of the op, or what any op has. Its own `name` attribute hides the op's name."""
    parts = {part.name: part for part in layers.attributes_of(op)}
    common = classes.all_fields(scope.space, classes.native(scope.space, "Operation"))
    if (part := parts.get(node.word)) and part.constraint:
        stored = _call("attribute", subject, ex.Literal(part.name, STR), space=scope.space)
        return ex.Cast(stored, part.constraint.sort)
    if node.word in common:
        return names.resolve_field(subject, node.word, node, scope)
    advice = did_you_mean(node.word, [*parts, *common]) or f"its attributes are {', '.join(parts) or 'none'}"
    raise Mistake("unknown-name", node.word_span, f"'{op_names.name_of(op)}' has no field '{node.word}'", help=advice)


def advice_for_field(name: str, space: Namespace) -> str | None:
    """For one that was asked of an op whose class is not known."""
    for op in space.ops.own.values():
        if any(key.value == name for key, _ in op.decl.attributes):
            return f"say which op it is: (... as {op_names.class_of(op)}).{name}"
    return None


def _call(function: str, *arguments: Expr, space: Namespace) -> Expr:
    return replace(calls.resolve_function(space.core.functions.own[function])[1], arguments=arguments)
