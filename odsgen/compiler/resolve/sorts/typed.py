"""An expression in a place that needs a certain sort: a condition, number, list, loop or attribute."""

from __future__ import annotations

from collections.abc import Iterable

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr, Invoke, Local, Loop, Part, Splice
from odsgen.compiler.model.sorts import BOOL, FLOAT, INT, NOTHING, Kind, Sort, list_of
from odsgen.compiler.resolve.scope import Argument, Scope, target_places
from odsgen.compiler.resolve.sorts import coercion, fields
from odsgen.compiler.syntax.tree import Node


def resolve_condition(node: Node, scope: Scope) -> Expr:
    return resolve_as(node, scope, BOOL)


def resolve_as(node: Node, scope: Scope, wanted: Sort) -> Expr:
    written = Argument(node, scope).followed().node
    return coercion.require(scope.expression(node, wanted), wanted, scope, written)


def resolve_list(node: Node, scope: Scope) -> Expr:
    expr = scope.expression(node)
    items = coercion.coerce(expr, list_of(NOTHING), scope)
    if items is None:
        raise Mistake("ill-typed", node.span, f"'{node.text}' is {expr.sort.with_article}, but a list is needed here")
    return items


def resolve_number(node: Node, scope: Scope) -> Expr:
    return as_number(scope.expression(node), node, scope)


def as_number(expr: Expr, node: Node, scope: Scope) -> Expr:
    held = coercion.unwrapped(expr, scope)
    return held if held.sort.kind is Kind.FLOAT else coercion.require(expr, INT, scope, node)


def number_sort(operands: Iterable[Sort]) -> Sort:
    """Of what is computed from numbers of these sorts."""
    floats = [sort for sort in operands if sort.kind is Kind.FLOAT]
    return replace(FLOAT, float_array=all(sort.float_array for sort in floats)) if floats else INT


def list_literal(items: list[Expr | Splice], node: Node, scope: Scope) -> Expr:
    """Where values and types are mixed, the values stand for their types; attributes likewise for what they hold."""
    for target in (NOTHING, *(coercion.general(coercion.item_sort(item)) for item in items)):
        converted = [_converted(item, target, scope) for item in items]
        sort: Sort | None = NOTHING
        for item in converted:
            sort = coercion.join(sort, coercion.item_sort(item)) if sort and item else None
        if sort:
            kept = tuple(item for item in converted if item)
            return kept[0].items if len(kept) == 1 and isinstance(kept[0], Splice) else ex.ListOf(kept, list_of(sort))
    kinds = " and ".join(dict.fromkeys(coercion.item_sort(item).with_article for item in items))
    raise Mistake("ill-typed", node.span, f"the items of a list must be of one kind, but this has {kinds}")


def _converted(item: Expr | Splice, target: Sort, scope: Scope) -> Expr | Splice | None:
    if isinstance(item, Splice):
        items = coercion.coerce(item.items, list_of(target), scope)
        return items and Splice(items)
    return coercion.coerce(item, target, scope)


def resolve_loop(clause: tuple[Node, ...], scope: Scope) -> tuple[Loop, Scope]:
    """From the targets, the list and perhaps a condition: the loop, and the scope inside it."""
    targets, source = clause[0].word.replace("$", "").split(), clause[1]
    sources = source.children if source.kind == "call" and source.word == "zip" else (source,)
    if len(sources) != len(targets):
        advice = "give one name for one list, or one for each list in zip(...)"
        raise Mistake("argument-count", clause[0].span, f"{len(targets)} names for {len(sources)} lists", help=advice)
    lists = tuple(resolve_list(node, scope) for node in sources)
    variables = tuple(
        Local(name, items.sort.item or NOTHING, type=coercion.type_of_element(items))
        for name, items in zip(targets, lists, strict=True)
    )
    for variable, place in zip(variables, target_places(clause[0]).values(), strict=False):
        scope.space.links.declare(variable, place)
    inside = scope.binding({variable.name: variable for variable in variables})
    return Loop(variables, lists, resolve_condition(clause[2], inside) if clause[2:] else None), inside


def resolve_attribute_value(node: Node, constraint: Constraint, scope: Scope, *, what: str) -> Expr:
    """An attribute, written as one or as the plain value that the constraint makes one from."""
    conversion = fields.conversion_of(constraint, scope)
    plain = conversion.parameters[0].sort if conversion else None
    value = scope.expression(node, plain)
    if value.sort.kind is Kind.ATTRIBUTE and (fit := coercion.coerce(value, constraint.sort, scope)):
        return fit
    if conversion and plain and (fit := coercion.coerce(value, plain, scope)):
        return Invoke(conversion, (fit,), constraint.sort)
    needed = plain.with_article if plain else "an attribute of its class"
    message = f"{what} {node.text} is {value.sort.with_article}, but '{constraint.name}' needs {needed}"
    raise Mistake("bad-default" if what == "the default" else "ill-typed", node.span, message)


def resolve_argument(node: Node, parameter: Part, scope: Scope) -> Expr:
    if parameter.constraint and parameter.sort.kind is Kind.ATTRIBUTE:
        return resolve_attribute_value(node, parameter.constraint, scope, what="the argument")
    return resolve_as(node, scope, parameter.sort)
