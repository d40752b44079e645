"""Conversions between sorts: a value stands for its type, and an attribute for what it holds."""

from __future__ import annotations

from collections.abc import Callable

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.expressions import (
    Call,
    Cast,
    Compare,
    Comprehension,
    Expr,
    Field,
    Hook,
    HookCall,
    ListOf,
    Literal,
    Local,
    Loop,
    Part,
    PartRef,
    Splice,
)
from odsgen.compiler.model.sorts import (
    ATTRIBUTE,
    FLOAT,
    INT,
    NOTHING,
    SHAPE,
    TYPE,
    VALUE,
    Kind,
    Sort,
    list_of,
    sort_of,
)
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import classes, fields
from odsgen.compiler.syntax.tree import Node

_ARRAY_FLOAT = replace(FLOAT, float_array=True)
_WHOLE_NUMBER = Hook("odsgen.hooks.prelude.functions", "whole_number")
_MIXED = {
    (INT, FLOAT): FLOAT,
    (INT, _ARRAY_FLOAT): _ARRAY_FLOAT,
    (SHAPE, list_of(INT)): SHAPE,
    (SHAPE, list_of(NOTHING)): SHAPE,
}
_GENERAL = {Kind.TYPE: TYPE, Kind.ATTRIBUTE: ATTRIBUTE, Kind.VALUE: VALUE}


class _NoConversionError(Exception):
    pass


def require(expr: Expr, wanted: Sort, scope: Scope, node: Node) -> Expr:
    converted = coerce(expr, wanted, scope)
    if converted is None:
        found, needed = expr.sort.with_article, wanted.with_article
        if expr.sort.kind is wanted.kind and expr.sort.cls and wanted.cls:
            found, needed = f"of class {expr.sort.cls.name}", f"class {wanted.cls.name}"
        is_for_number = expr.sort.kind is Kind.VALUE and wanted.kind in (Kind.INT, Kind.FLOAT)
        advice = (
            "to get the number of a constant, match it as int($n) or float($f), or call constant_integer(...)"
            if is_for_number
            else None
        )
        raise Mistake("ill-typed", node.span, f"'{node.text}' is {found}, but {needed} is needed here", help=advice)
    return converted


def coerce(expr: Expr, wanted: Sort, scope: Scope) -> Expr | None:
    """`expr` as something of sort `wanted`. A list of nothing in particular is wanted as `list_of(NOTHING)`."""
    try:
        return _coerce(expr, wanted, scope)
    except _NoConversionError:
        return None


def _coerce(expr: Expr, wanted: Sort, scope: Scope) -> Expr:
    sort = expr.sort
    if _fits(sort, wanted):
        return expr
    match sort.kind, wanted.kind:
        case (Kind.TYPE, Kind.TYPE) | (Kind.ATTRIBUTE, Kind.ATTRIBUTE):
            if wanted.cls and sort.cls and wanted.cls.extends(sort.cls):
                return Cast(expr, wanted)
        case Kind.INT | Kind.FLOAT | Kind.LIST, Kind.TYPE if type := type_of_element(expr):
            return _coerce(type, wanted, scope)
        case Kind.INT, Kind.BOOL if type_of_element(expr):
            return Compare("!=", expr, Literal(0, INT))
        case Kind.VALUE, Kind.TYPE:
            return _coerce(type_of(expr), wanted, scope)
        case Kind.LIST, Kind.LIST if sort.leaf.kind is Kind.VALUE and wanted.leaf.kind is Kind.TYPE:
            return _coerce(type_of(expr), wanted, scope)
        case Kind.LIST, Kind.LIST:
            return mapped(expr, lambda item: _coerce(item, wanted.item or NOTHING, scope))
        case Kind.SHAPE, Kind.LIST:
            return _coerce(Call("dimensions", (expr,), list_of(INT)), wanted, scope)
        case Kind.LIST, Kind.SHAPE:
            return _coerce(expr, list_of(INT), scope)
        case Kind.ENUM, Kind.INT:
            return Field(expr, "value", INT)
        case Kind.FLOAT, Kind.INT if sort.float_array:
            return HookCall(_WHOLE_NUMBER, (expr,), INT, optional=True)
        case Kind.ATTRIBUTE, _:
            return _coerce(_unwrapped_for(expr, wanted, scope), wanted, scope)
    raise _NoConversionError


def _fits(sort: Sort, wanted: Sort) -> bool:
    if sort.kind is not wanted.kind:
        kinds = sort.kind, wanted.kind
        return Kind.NOTHING in kinds or kinds == (Kind.INT, Kind.FLOAT)
    if sort.item and wanted.item:
        return _fits(sort.item, wanted.item)
    if sort.cls and wanted.cls and sort.kind is not Kind.VALUE:
        return sort.cls.extends(wanted.cls)
    return sort.enum is wanted.enum


def unwrapped(expr: Expr, scope: Scope) -> Expr:
    """What an attribute of known class holds; anything else as it is."""
    is_attribute = expr.sort.kind is Kind.ATTRIBUTE and expr.sort.cls
    field = fields.unwrapping_field(expr.sort.cls, scope) if is_attribute and expr.sort.cls else None
    return read_field(expr, field) if field else expr


def _unwrapped_for(expr: Expr, wanted: Sort, scope: Scope) -> Expr:
    if (held := unwrapped(expr, scope)) is not expr:
        return held
    assert expr.sort.cls
    kind = Kind.LIST if wanted.kind is Kind.SHAPE else wanted.kind
    for cls in classes.subclasses(scope.space.core, expr.sort.cls):
        field = fields.unwrapping_field(cls, scope)
        if field and field.sort.kind is kind:
            return read_field(Cast(expr, sort_of(cls)), field)
    raise _NoConversionError


def read_field(subject: Expr, field: Part) -> Expr:
    holds_floats = subject.sort.float_array and field.sort == list_of(INT)
    return Field(subject, field.name, list_of(_ARRAY_FLOAT) if holds_floats else field.sort, field.may_be_absent)


def general(sort: Sort) -> Sort:
    """`sort` without what is known of its class."""
    if sort.item:
        return list_of(general(sort.item))
    return _GENERAL.get(sort.kind, sort)


def unify(left: Expr, right: Expr, scope: Scope) -> tuple[Expr, Expr] | None:
    """The two as things of one kind, so that they can be compared."""
    if join(left.sort, right.sort):
        return left, right
    if left.sort.kind is Kind.ATTRIBUTE is not right.sort.kind and left.sort.float_array:
        return unify(unwrapped(left, scope), right, scope)  # Or else its items would be taken for integers.
    if right.sort.kind is Kind.ATTRIBUTE is not left.sort.kind and right.sort.float_array:
        return unify(left, unwrapped(right, scope), scope)
    if (converted := coerce(left, general(right.sort), scope)) is not None:
        return converted, right
    if (converted := coerce(right, general(left.sort), scope)) is not None:
        return left, converted
    held = unwrapped(left, scope), unwrapped(right, scope)
    return None if held == (left, right) else unify(*held, scope)


def join(first: Sort, second: Sort) -> Sort | None:
    """The narrowest sort that holds both, if there is one."""
    if first.kind is not second.kind:
        if Kind.NOTHING in (first.kind, second.kind):
            return second if first.kind is Kind.NOTHING else first
        return _MIXED.get((first, second)) or _MIXED.get((second, first))
    if first.enum is not second.enum:
        return None
    if first.item and second.item:
        item = join(first.item, second.item)
        return item and list_of(item)
    if first.float_array and not second.float_array:
        first = replace(first, float_array=False)
    return replace(first, cls=first.cls.common_base(second.cls)) if first.cls and second.cls else first


def type_of_element(expr: Expr) -> Local | None:
    """In what an op computes, an operand is a number that knows its type. The items of a variadic share theirs."""
    match expr:
        case Call("index" | "slice" | "reversed", (items, *_)):
            return type_of_element(items)
    return expr.type if isinstance(expr, Local) else None


def type_of(values: Expr) -> Expr:
    """The type of a value, or the types of a list of them. `type` is pushed inwards, to where inference looks."""
    sort = _type_sort(values.sort)
    match values:
        case ListOf(items):
            typed = tuple(Splice(type_of(i.items)) if isinstance(i, Splice) else type_of(i) for i in items)
            return ListOf(typed, sort)
        case Call("index" | "slice" | "flatten" | "reversed" as function, (subject, *rest)):
            return Call(function, (type_of(subject), *rest), sort)
    return Call("type", (values,), sort)


def _type_sort(sort: Sort) -> Sort:
    return list_of(_type_sort(sort.item)) if sort.item else Sort(Kind.TYPE, sort.cls) if sort.cls else sort


def mapped(items: Expr, convert: Callable[[Expr], Expr]) -> Expr:
    """`convert` applied to each item of a list."""
    if isinstance(items, ListOf) and items.items:
        converted = [Splice(mapped(i.items, convert)) if isinstance(i, Splice) else convert(i) for i in items.items]
        sort = NOTHING
        for item in converted:
            sort = join(sort, item_sort(item)) or sort
        return ListOf(tuple(converted), list_of(sort))
    variable = Local("item", items.sort.item or NOTHING, type=type_of_element(items))
    item = convert(variable)
    return Comprehension(item, Loop((variable,), (items,)), list_of(item.sort))


def items_of(items: Expr) -> tuple[Expr | Splice, ...]:
    """For making a list part of another."""
    return items.items if isinstance(items, ListOf) else (Splice(items),)


def item_sort(item: Expr | Splice) -> Sort:
    return (item.items.sort.item or NOTHING) if isinstance(item, Splice) else item.sort


def as_item(expr: Expr) -> Expr | Splice:
    """In a list, a variadic part stands for its items, and an optional one for itself or nothing."""
    inner = expr.arguments[0] if isinstance(expr, Call) and expr.function in ("type", "arguments") else expr
    if isinstance(inner, Call) and inner.function == "arguments":
        return Splice(expr)
    if not isinstance(inner, PartRef):
        return expr
    if inner.part.may_be_absent:
        listed = Call("listed", (inner,), list_of(inner.sort))
        return Splice(listed if inner is expr else type_of(listed))
    if expr.sort.item and expr.sort.item.item:
        return Splice(Call("flatten", (expr,), expr.sort.item))
    return Splice(expr) if expr.sort.item else expr
