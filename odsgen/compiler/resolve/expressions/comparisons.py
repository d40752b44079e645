"""Typing of `==`, `<`, `in` and `is`. Between a list and one item, each holds for every item of the list."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from odsgen.compiler.diagnostics import Diagnostic
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Local, Loop, Part
from odsgen.compiler.model.sorts import BOOL, NOTHING, SHAPE, STR, Kind, Sort, list_of
from odsgen.compiler.resolve.expressions import names
from odsgen.compiler.resolve.scope import Argument, Scope
from odsgen.compiler.resolve.sorts import coercion
from odsgen.compiler.syntax.tree import Node


def resolve_comparison(node: Node, scope: Scope, *, every: bool = True) -> Expr:
    """With `every` false, it need only hold for one item of a list."""
    if node.kind == "is":
        return unless_absent(_satisfies(node, scope, every))
    nodes = node.children
    links = [_link(nodes[at - 1], nodes[at], nodes[at + 1], node, scope, every) for at in range(1, len(nodes), 2)]
    return unless_absent(links[0]) if len(links) == 1 else ex.And(tuple(map(unless_absent, links)))


def unless_absent(test: Expr) -> Expr:
    """A test that names an absent optional part holds."""
    optional = tuple(dict.fromkeys(_needed_optionals(test)))
    return ex.UnlessAbsent(optional, test) if optional else test


def _needed_optionals(expr: Expr) -> Iterator[Part]:
    match expr:
        case ex.PartRef(part) if part.may_be_absent:
            yield part
        case ex.Call("present" | "listed", (ex.PartRef(),)) | ex.UnlessAbsent() | ex.If():
            pass
        case _:
            for child in ex.children(expr):
                yield from _needed_optionals(child)


def _satisfies(node: Node, scope: Scope, every: bool) -> Expr:
    constraint = scope.constraint(_negated_whole(node.children[1]))

    def test(subject: Expr) -> Expr:
        if subject.sort.item:
            return _for_items(subject, test, every)
        if constraint.sort.kind is Kind.TYPE and subject.sort.kind is Kind.VALUE:
            subject = coercion.type_of(subject)
        if constraint.sort.kind is Kind.ATTRIBUTE and subject.sort.kind is Kind.TYPE:
            written = Argument(node.children[1], scope).followed().node
            message = f"'{written.text}' is a constraint on an attribute, but one on a type is needed here"
            raise Mistake("wrong-constraint-kind", written.span, message)
        return ex.Satisfies(coercion.require(subject, constraint.subject.sort, scope, node.children[0]), constraint)

    subject = scope.expression(node.children[0])
    is_of_values = subject.sort.leaf.kind is Kind.VALUE
    return test(coercion.type_of(subject) if is_of_values and constraint.sort.kind is Kind.TYPE else subject)


def _negated_whole(constraint: Node) -> Node:
    """`x is not A | B` means that it is neither."""
    first = constraint.children[0] if constraint.kind in ("union", "intersection") else None
    if first is None or first.kind != "not" or first.start != constraint.start:
        return constraint
    rest = replace(constraint, children=(first.children[0], *constraint.children[1:]), start=first.children[0].start)
    return replace(
        first, children=(replace(rest, kind="list") if rest.kind == "union" else _all_of(rest),), end=rest.end
    )


def _all_of(intersection: Node) -> Node:
    return replace(intersection, kind="generic", word="AllOf", children=(replace(intersection, kind="list"),))


def _for_items(items: Expr, test: Callable[[Expr], Expr], every: bool) -> Expr:
    item = Local("item", items.sort.item or NOTHING)
    return ex.Quantifier(every, test(item), Loop((item,), (items,)))


def _link(left_node: Node, operator: Node, right_node: Node, whole: Node, scope: Scope, every: bool) -> Expr:
    word = " ".join(operator.word.split())
    left, right = _sides(left_node, right_node, scope, is_membership=word.endswith("in"))
    if word.endswith("in"):
        test = _membership(left, right, whole, scope)
        return test if word == "in" else ex.Not(test)
    compared = _compare(word, left, right, scope, every)
    if compared is None:
        message = f"cannot compare {_described(left_node, left)}, with {_described(right_node, right)}"
        if word not in ("==", "!=") and coercion.join(left.sort, right.sort):
            message = f"'{word}' compares numbers, not {left.sort.with_article}"
        raise Mistake("ill-typed", whole.span, message, help=_advice(_shown_sort(left), _shown_sort(right)))
    return compared


def _described(node: Node, side: Expr) -> str:
    return f"'{node.text}', {_shown_sort(side).with_article}"


def _shown_sort(side: Expr) -> Sort:
    """The shape of a type that is known to be ranked is held as a plain list."""
    return SHAPE if isinstance(side, ex.Field) and side.name == "shape" else side.sort


def _sides(left: Node, right: Node, scope: Scope, *, is_membership: bool) -> tuple[Expr, Expr]:
    """The side that is not a bare word goes first, to say which enum the word belongs to."""
    swapped = names.is_unknown_word(left, scope) and not names.is_unknown_word(right, scope)
    try:
        first = scope.expression(right if swapped else left)
    except Mistake as mistake:
        if not (swapped or scope.expanding or names.is_unknown_word(right, scope)):
            mistake.others += _mistakes_in(right, scope)
        raise
    held = coercion.unwrapped(first, scope).sort
    expected = list_of(held) if is_membership and not swapped and right.kind == "list" else held
    second = scope.expression(left if swapped else right, expected.leaf if swapped else expected)
    return (second, first) if swapped else (first, second)


def _mistakes_in(node: Node, scope: Scope) -> list[Diagnostic]:
    try:
        scope.expression(node)
    except Mistake as mistake:
        return [mistake.diagnostic, *mistake.others]
    except AlreadyReported:
        pass
    return []


def _compare(operator: str, left: Expr, right: Expr, scope: Scope, every: bool) -> Expr | None:
    if operator in ("==", "!="):
        if pair := coercion.unify(left, right, scope):
            return ex.Compare(operator, *pair)
    else:
        first, second = _number(left, scope), _number(right, scope)
        if first and second:
            return ex.Compare(operator, first, second)
    left, right = coercion.unwrapped(left, scope), coercion.unwrapped(right, scope)
    list_is_left = left.sort.depth > right.sort.depth
    many, one = (left, right) if list_is_left else (right, left)
    items = coercion.coerce(many, list_of(NOTHING), scope) if many.sort.depth > one.sort.depth else None
    if items is None:
        return None
    item = Local("item", items.sort.item or NOTHING)
    joined = coercion.join(item.sort, one.sort)
    if operator == "==" and every and joined and joined.leaf.kind is not Kind.FLOAT:
        return ex.Call("same", (ex.ListOf((*coercion.items_of(items), one), items.sort),), BOOL)
    left, right = (item, one) if list_is_left else (one, item)
    test = _compare(operator, left, right, scope, every)
    return ex.Quantifier(every, test, Loop((item,), (items,))) if test else None


def _number(expr: Expr, scope: Scope) -> Expr | None:
    held = coercion.unwrapped(expr, scope)
    return held if held.sort.kind is Kind.FLOAT else coercion.coerce(expr, Sort(Kind.INT), scope)


def _membership(item: Expr, container: Expr, whole: Node, scope: Scope) -> Expr:
    held = coercion.unwrapped(container, scope)
    if (held.sort.enum and held.sort.enum.bits) or held.sort == STR:
        return ex.Compare("in", coercion.require(item, held.sort, scope, whole.children[0]), held)
    if (
        held.sort.item
        and held.sort.leaf.kind is Kind.FLOAT
        and coercion.join(held.sort.item, coercion.unwrapped(item, scope).sort)
    ):
        return ex.Compare("in", coercion.unwrapped(item, scope), held)
    if (items := coercion.coerce(container, list_of(coercion.general(item.sort)), scope)) is not None:
        return ex.Compare("in", item, items)
    if held.sort.item and (converted := coercion.coerce(item, coercion.general(held.sort.item), scope)):
        return ex.Compare("in", converted, held)
    raise Mistake("ill-typed", whole.span, f"cannot look for {item.sort.with_article} in {container.sort.with_article}")


def _advice(left: Sort, right: Sort) -> str | None:
    kinds = {left.leaf.kind, right.leaf.kind}
    if kinds == {Kind.SHAPE, Kind.TYPE}:
        return "take shape(...) of both sides, or type(...) of both"
    return "rank(...) and element_count(...) give numbers" if kinds == {Kind.INT, Kind.TYPE} else None
