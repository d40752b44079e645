"""The functions that the compiler itself understands. The prelude declares the rest.

Besides these names, a `Call` in the model may be an arithmetic operator, `index`, `slice`, `dimensions`
(a shape as a list) or `listed` (an optional part as a list).
"""

from __future__ import annotations

from collections.abc import Callable

from odsgen.compiler.diagnostics.mistake import Mistake, gather
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Call, Expr, Splice
from odsgen.compiler.model.sorts import (
    ATTRIBUTE,
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    OP,
    REGION,
    SHAPE,
    STR,
    TYPE,
    VALUE,
    Kind,
    Sort,
    list_of,
)
from odsgen.compiler.resolve import op_names
from odsgen.compiler.resolve.expressions import comparisons, constraint_functions, names
from odsgen.compiler.resolve.expressions import numbers as bit_functions
from odsgen.compiler.resolve.scope import Argument, Scope, check_count
from odsgen.compiler.resolve.sorts import classes, coercion, fields, typed
from odsgen.compiler.syntax.tree import Node

Resolver = Callable[[Node, Scope], Expr]

_MOST_SPELT_OUT = 8


def _only(node: Node, parameter: str) -> Node:
    check_count(node, [parameter])
    return node.children[0]


def _type_of(expr: Expr, node: Node, scope: Scope) -> Expr:
    """The type of a value or attribute, or the types of a list of them. A type is its own."""
    if of_element := coercion.type_of_element(expr):
        return of_element
    kind = expr.sort.leaf.kind
    if kind in (Kind.VALUE, Kind.TYPE, Kind.NOTHING):
        return coercion.type_of(expr) if kind is Kind.VALUE else expr
    if kind is not Kind.ATTRIBUTE:
        written = Argument(node, scope).followed().node
        raise Mistake("ill-typed", written.span, f"'{written.text}' is {expr.sort.with_article}, which has no type")
    if expr.sort.item:
        return coercion.mapped(expr, lambda item: _type_of(item, node, scope))
    held = coercion.unwrapped(expr, scope)
    return held if held.sort.kind is Kind.TYPE else names.resolve_field(expr, "type", node, scope)


def _type(node: Node, scope: Scope) -> Expr:
    argument = _only(node, "value")
    return _type_of(_typed_things(argument, scope), argument, scope)


def _typed_things(node: Node, scope: Scope) -> Expr:
    """A written list may mix values and attributes here, since only their types are wanted."""
    found = Argument(node, scope).followed()
    if found.node.kind == "list":
        items = gather(_typed_thing, found.items())
        if len({item.sort.leaf.kind for item in items}) > 1:
            parts = map(coercion.as_item, items)
            types = [
                Splice(_type_of(i.items, node, scope)) if isinstance(i, Splice) else _type_of(i, node, scope)
                for i in parts
            ]
            return typed.list_literal(types, node, scope)
    return scope.expression(node)


def _typed_thing(item: Argument) -> Expr:
    thing = item.scope.expression(item.node)
    if thing.sort.leaf.kind in (Kind.STR, Kind.REGION, Kind.BLOCK, Kind.BOOL, Kind.ENUM):
        raise Mistake(
            "ill-typed", item.node.span, f"'{item.node.text}' is {thing.sort.with_article}, which has no type"
        )
    return thing


def _on_types(measure: Callable[[Expr, Scope], Expr]) -> Resolver:
    """A function of a type that also takes what has a type, and works item by item on a list."""

    def resolve(node: Node, scope: Scope) -> Expr:
        def apply(type: Expr) -> Expr:
            return coercion.mapped(type, apply) if type.sort.item else measure(type, scope)

        argument = _only(node, "type")
        subject = _typed_things(argument, scope)
        takes_shape = subject.sort.leaf == SHAPE and node.word != "element_type"
        return apply(subject if takes_shape else _type_of(subject, argument, scope))

    return resolve


def _builtin_field(type: Expr, name: str, scope: Scope) -> Expr | None:
    cls = type.sort.cls
    field = fields.all_fields(cls, scope).get(name) if cls and not cls.dialect else None
    return coercion.read_field(type, field) if field else None


def _shape(type: Expr, scope: Scope) -> Expr:
    return type if type.sort == SHAPE else _builtin_field(type, "shape", scope) or Call("shape", (type,), SHAPE)


def _dimensions(type: Expr, scope: Scope) -> Expr:
    shape = _shape(type, scope)
    return Call("dimensions", (shape,), list_of(INT)) if shape.sort == SHAPE else shape


def _element_type(type: Expr, scope: Scope) -> Expr:
    is_complex = type.sort.cls is classes.native(scope.space, "ComplexType")  # A scalar, and so its own.
    return (not is_complex and _builtin_field(type, "element_type", scope)) or Call("element_type", (type,), TYPE)


def _count(node: Node, scope: Scope) -> Expr:
    argument = _only(node, "list")
    subject = scope.expression(argument)
    if isinstance(subject, ex.PartRef) and subject.sort.kind is Kind.VALUE:
        return Call("count", (_flat([subject], node, scope),), INT)
    items = typed.resolve_list(argument, scope)
    if isinstance(items, ex.ListOf) and not any(isinstance(item, Splice) for item in items.items):
        return ex.Literal(len(items.items), INT)
    return Call("count", (items,), INT)


def _present(node: Node, scope: Scope) -> Expr:
    subject = scope.expression(_only(node, "value"))
    if isinstance(subject, ex.PartRef) and subject.part.is_unit:
        return subject
    if isinstance(subject, ex.PartRef) and subject.part.is_list:
        return ex.Compare(">", Call("count", (subject,), INT), ex.Literal(0, INT))
    return Call("present", (subject,), BOOL)


def _repeat(node: Node, scope: Scope) -> Expr:
    check_count(node, ["item", "count"])
    item = scope.expression(node.children[0])
    return Call("repeat", (item, typed.resolve_as(node.children[1], scope, INT)), list_of(item.sort))


def _flat(values: list[Expr], node: Node, scope: Scope) -> Expr:
    """One list of all the values, and of the items of those that are lists."""
    items: list[Expr | Splice] = []
    for value in values:
        item = coercion.as_item(value)
        if isinstance(item, ex.ListOf):
            items += item.items
        else:
            items.append(Splice(item) if not isinstance(item, Splice) and _has_items(item, values) else item)
    return typed.list_literal(items, node, scope)


def _has_items(value: Expr, among: list[Expr]) -> bool:
    """A list of integers beside others is a shape, and so one thing."""
    return value.sort.item is not None and not (value.sort.item == INT and len(among) > 1)


def _is_shape(value: Expr) -> bool:
    return value.sort == SHAPE or value.sort.item == INT


def _is_written_shape(value: Expr) -> bool:
    return isinstance(value, ex.ListOf) and _is_shape(value)


def _spread(value: Expr, scope: Scope) -> Expr:
    """Beside a number, a shape or a list of shapes stands for all its sizes."""
    if value.sort.item and value.sort.depth > 1 and (shapes := coercion.coerce(value, list_of(list_of(INT)), scope)):
        value = Call("flatten", (shapes,), list_of(INT))
    sizes = coercion.coerce(value, list_of(INT), scope) if value.sort.depth == 1 else None
    return ex.ListOf(coercion.items_of(sizes), sizes.sort) if sizes else value


def _among(node: Node, scope: Scope) -> Expr:
    """`same(a, b, list)` and the like."""
    values = gather(lambda child: scope.expression(child), node.children)
    if len(values) == 1 and not isinstance(values[0], ex.PartRef):
        values = [coercion.coerce(values[0], list_of(NOTHING), scope) or values[0]]
    held = [coercion.unwrapped(value, scope) for value in values]
    if any(value.sort in (INT, FLOAT) for value in held):
        held = [_spread(value, scope) for value in held]
    elif any(_is_shape(value) and not _is_written_shape(value) for value in held):
        held = [ex.ListOf((value,), list_of(value.sort)) if _is_written_shape(value) else value for value in held]
    items = _flat(held, node, scope)
    if node.word == "compatible":
        items = coercion.require(items, list_of(TYPE), scope, node)
    return comparisons.unless_absent(Call(node.word, (items,), BOOL))


def _quantifier(node: Node, scope: Scope) -> Expr:
    every, argument = node.word == "all", _only(node, "conditions")
    if argument.kind in ("comparison", "is"):
        return comparisons.resolve_comparison(argument, scope, every=every)
    if argument.kind == "comprehension":
        loop, inside = typed.resolve_loop(argument.children[1:], scope)
        body = typed.resolve_condition(argument.children[0], inside)
    else:
        body = ex.Local("item", BOOL)
        loop = ex.Loop((body,), (typed.resolve_as(argument, scope, list_of(BOOL)),))
    test = ex.Quantifier(every, body, loop)
    return comparisons.unless_absent(test) if every else test


def _on_numbers(node: Node, scope: Scope) -> Expr:
    """`sum(list)`, `max(a, b)` and the like."""
    if len(node.children) == 1:
        numbers = _numbers(node.children[0], scope, list_of(INT))
        sort = typed.number_sort([numbers.sort.leaf])
    else:
        items = tuple(_numbers(child, scope, INT) for child in node.children)
        sort = typed.number_sort(item.sort for item in items)
        numbers = ex.ListOf(items, list_of(sort))
    return Call(node.word, (numbers,), list_of(sort) if node.word == "sorted" else sort)


def _numbers(node: Node, scope: Scope, integers: Sort) -> Expr:
    """One number or a list, like `integers`; but floats stay floats."""
    given = scope.expression(node, integers)
    held = coercion.unwrapped(given, scope)
    if held.sort.leaf.kind is Kind.FLOAT and held.sort.depth == integers.depth:
        return held
    return coercion.require(given, integers, scope, Argument(node, scope).followed().node)


def _range(node: Node, scope: Scope) -> Expr:
    check_count(node, ["start", "stop"], optional=1)
    bounds = tuple(typed.resolve_as(child, scope, INT) for child in node.children)
    match (ex.Literal(0, INT), *bounds)[-2:]:
        case ex.Literal(int(start)), ex.Literal(int(stop)) if stop - start <= _MOST_SPELT_OUT:
            return ex.ListOf(tuple(ex.Literal(number, INT) for number in range(start, stop)), list_of(INT))
        case both:
            return Call("range", both, list_of(INT))


def _reversed(node: Node, scope: Scope) -> Expr:
    items = typed.resolve_list(_only(node, "list"), scope)
    return Call("reversed", (items,), items.sort)


def _flatten(node: Node, scope: Scope) -> Expr:
    lists = typed.resolve_as(_only(node, "lists"), scope, list_of(list_of(NOTHING)))
    if isinstance(lists, ex.ListOf) and len(lists.items) == 1 and not isinstance(lists.items[0], Splice):
        return lists.items[0]
    return Call("flatten", (lists,), lists.sort.item or NOTHING)


def _groups(node: Node, scope: Scope) -> Expr:
    """A written list with each item as a list of its own, where otherwise a variadic would stand for its items."""
    written = Argument(_only(node, "list"), scope).followed()
    groups: list[Expr | Splice] = []
    for item in written.items():
        value = item.scope.expression(item.node)
        if value.sort.depth > 1:
            groups += coercion.items_of(value)
        else:
            groups.append(value if value.sort.item else typed.list_literal([coercion.as_item(value)], node, scope))
    return typed.list_literal(groups, written.node, scope)


def _arguments(node: Node, scope: Scope) -> Expr:
    argument = _only(node, "region")
    subject = scope.expression(argument)
    if subject.sort.kind is Kind.BLOCK:
        return names.resolve_field(subject, "arguments", node, scope)
    return Call("arguments", (coercion.require(subject, REGION, scope, argument),), list_of(VALUE))


def _lookup(node: Node, scope: Scope) -> Expr:
    if not (scope.is_op or scope.names.get("op") == ex.This()):
        raise Mistake("ill-typed", node.span, "only an op can look up a symbol")
    return Call("lookup", (typed.resolve_as(_only(node, "symbol"), scope, ATTRIBUTE),), OP)


def _op_name(node: Node, scope: Scope) -> Expr:
    argument = Argument(_only(node, "op"), scope).followed()
    literals = tuple(ex.Literal(op_names.full_op_name(item), STR) for item in argument.items())
    return ex.ListOf(literals, list_of(STR)) if argument.node.kind == "list" else literals[0]


def _text(node: Node, scope: Scope) -> Expr:
    value = scope.expression(_only(node, "value"))
    return value if value.sort == STR else Call("text", (value,), STR)


BUILT_IN: dict[str, Resolver] = {
    "type": _type,
    "shape": _on_types(_shape),
    "rank": _on_types(lambda type, scope: Call("count", (_dimensions(type, scope),), INT)),
    "element_type": _on_types(_element_type),
    "element_count": _on_types(lambda type, scope: Call("element_count", (_dimensions(type, scope),), INT)),
    "count": _count,
    "present": _present,
    "repeat": _repeat,
    "range": _range,
    "reversed": _reversed,
    "flatten": _flatten,
    "groups": _groups,
    "arguments": _arguments,
    "lookup": _lookup,
    "op_name": _op_name,
    "text": _text,
    "bits": bit_functions.bits,
    "from_bits": bit_functions.from_bits,
    **dict.fromkeys(("signed", "unsigned"), bit_functions.reading),
    "summary_of": constraint_functions.summary_of,
    "attribute_of": constraint_functions.attribute_of,
    "is_combination": constraint_functions.is_combination,
    **dict.fromkeys(("all", "any"), _quantifier),
    **dict.fromkeys(("same", "distinct", "compatible"), _among),
    **dict.fromkeys(("sum", "product", "min", "max", "sorted"), _on_numbers),
}
