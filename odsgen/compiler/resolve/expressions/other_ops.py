"""Other ops in a rule: `lookup($table) is TableOp`, and the attributes of `(lookup($table) as TableOp)`."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr
from odsgen.compiler.model.sorts import OP, STR
from odsgen.compiler.resolve import layers, op_names
from odsgen.compiler.resolve.constraints import parts
from odsgen.compiler.resolve.expressions import calls, names
from odsgen.compiler.resolve.namespace import Entry
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import classes, fields, typed
from odsgen.compiler.syntax.tree import Node


def as_op(subject: Node, op: Entry[OpDecl], scope: Scope) -> Expr:
    """The subject if it is that op; otherwise no value."""
    name = ex.Literal(op_names.name_of(op), STR)
    return _call("op_if_named", typed.resolve_as(subject, scope, OP), name, scope=scope)


def field_of_op(subject: Expr, op: Entry[OpDecl], node: Node, scope: Scope) -> Expr:
    """An attribute of the op, or what any op has. Its own `name` attribute hides the op's name."""
    attributes = {part.name: part for part in _attributes_of(op, scope)}
    common = fields.all_fields(classes.native(scope.space, "Operation"), scope)
    if (part := attributes.get(node.word)) and part.constraint:
        scope.space.links.add(node, part.span)
        stored = _call("attribute", subject, ex.Literal(part.name, STR), scope=scope)
        return ex.Cast(stored, part.constraint.sort)
    if node.word in common:
        return names.resolve_field(subject, node.word, node, scope)
    advice = did_you_mean(node.word, [*attributes, *common]) or f"its attributes are {', '.join(attributes) or 'none'}"
    raise Mistake("unknown-name", node.word_span, f"'{op_names.name_of(op)}' has no field '{node.word}'", help=advice)


def _call(function: str, *arguments: Expr, scope: Scope) -> Expr:
    return replace(calls.resolve_function(scope.space.core.functions.own[function], scope)[1], arguments=arguments)


def _attributes_of(entry: Entry[OpDecl], scope: Scope) -> list[ex.Part]:
    """For rules of other ops, which cannot wait for the whole op: its own rules may name those."""
    declared = {
        key.value: (key, part, layer.space) for layer in layers.layers_of(entry) for key, part in layer.decl.attributes
    }
    return [
        parts.shared_part(name, part, ex.Role.ATTRIBUTE, scope.top(space)) for name, part, space in declared.values()
    ]
