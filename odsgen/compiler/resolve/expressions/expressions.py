"""Typing of expressions: from a syntax tree and a scope to the model."""

from __future__ import annotations

import math

from odsgen.compiler.diagnostics.mistake import Mistake, gather
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Splice
from odsgen.compiler.model.sorts import BOOL, FLOAT, INT, NOTHING, STR, Kind, Sort, list_of
from odsgen.compiler.resolve import op_names
from odsgen.compiler.resolve.expressions import calls, comparisons, methods, names, other_ops
from odsgen.compiler.resolve.scope import Scope, string_value, unquoted
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.syntax.tree import MAX_NESTING, Node, too_deep

_MOST_DIGITS = 1000
_DIGITS_OF_A_DOUBLE = 17


def resolve_expression(node: Node, scope: Scope, expected: Sort | None = None) -> Expr:
    first = node.children[0] if node.children else node
    match node.kind:
        case "number":
            return _number(node)
        case "quoted" if not (expected and (expected == STR or expected.enum)):
            return resolve_expression(unquoted(node), scope, expected)
        case "string" | "quoted":
            return names.enum_case(string_value(node), node, expected, scope) or ex.Literal(string_value(node), STR)
        case "variable":
            return names.resolve_variable(node, scope, expected)
        case "generic" if scope.space.functions.find(node.word) and not scope.space.constraints.find(node.word):
            return calls.resolve_call(node, scope)  # As ODS writes a predicate.
        case "name" | "generic":
            return names.resolve_name(node, scope, expected)
        case "field" if first.kind == "as" and (op := op_names.named_op(first.children[1], scope)):
            return other_ops.field_of_op(resolve_expression(first, scope), op, node, scope)
        case "field":
            return names.resolve_field(resolve_expression(first, scope), node.word, node, scope)
        case "method":
            return methods.resolve_method_call(node, scope)
        case "call" if "." in node.word and (method := methods.as_method_call(node, scope)):
            return methods.resolve_method_call(method, scope)
        case "call" | "apply":
            return calls.resolve_call(node, scope)
        case "list":
            items = gather(lambda child: resolve_expression(child, scope, expected and expected.item), node.children)
            return typed.list_literal([coercion.as_item(item) for item in items], node, scope)
        case "comprehension":
            loop, inside = typed.resolve_loop(node.children[1:], scope)
            item = resolve_expression(first, inside)
            return ex.Comprehension(item, loop, list_of(item.sort))
        case "index" | "slice":
            return _subscript(node, scope)
        case "either" | "both":
            operands = tuple(gather(lambda child: typed.resolve_condition(child, scope), node.children))
            return ex.Or(operands) if node.kind == "either" else ex.And(operands)
        case "not":
            return ex.Not(typed.resolve_condition(first, scope))
        case "comparison" | "is":
            return comparisons.resolve_comparison(node, scope)
        case "as" if op := op_names.named_op(node.children[1], scope):
            return other_ops.as_op(first, op, scope)
        case "as":
            wanted = scope.constraint(node.children[1]).sort
            return coercion.require(resolve_expression(first, scope), wanted, scope, first)
        case "conditional":
            return _conditional(node, scope, expected)
        case "union" | "intersection":
            return _bitwise(node, scope, expected)
        case "keyword":
            raise Mistake("syntax", node.span, "only an op in a pattern takes keywords", help="an equation has '=='")
        case "minus":
            return _negated(typed.resolve_number(first, scope))
        case _:
            return _arithmetic(node, scope)


def _number(node: Node) -> Expr:
    word = node.word
    if len(word) <= _MOST_DIGITS and (word.isdigit() or word.startswith("0x")):
        return ex.Literal(int(word, 16 if word.startswith("0x") else 10), INT)
    if len(word) > _MOST_DIGITS or math.isinf(float(word)):
        raise Mistake("too-large", node.span, f"this number is too large; the limit is {_MOST_DIGITS:,} digits")
    return _float(word)


def _float(word: str) -> ex.Literal:
    value, significant = float(word), word.lower().partition("e")[0].replace(".", "").strip("-0")
    return ex.Literal(value, FLOAT, word if value and len(significant) > _DIGITS_OF_A_DOUBLE else repr(value))


def _negated(number: Expr) -> Expr:
    match number:
        case ex.Literal(int(value)):
            return ex.Literal(-value, number.sort)
        case ex.Literal(digits=digits):
            return _float(f"-{digits}".removeprefix("--"))
    zero = _float("-0.0") if number.sort.kind is Kind.FLOAT else ex.Literal(0, INT)  # 0.0 - 0.0 is not -0.0.
    return ex.Call("-", (zero, number), number.sort)


def _subscript(node: Node, scope: Scope) -> Expr:
    items = typed.resolve_list(node.children[0], scope)
    if node.kind == "index":
        index = typed.resolve_as(node.children[1], scope, INT)
        if isinstance(items, ex.ListOf) and isinstance(index, ex.Literal) and isinstance(index.value, int):
            ends = items.items[: index.value + 1] if index.value >= 0 else items.items[index.value :]
            if -len(items.items) <= index.value < len(items.items) and not any(isinstance(e, Splice) for e in ends):
                chosen = items.items[index.value]
                assert not isinstance(chosen, Splice)
                return chosen
        return ex.Call("index", (items, index), items.sort.item or NOTHING)
    start, stop = (
        typed.resolve_as(bound.children[0], scope, INT) if bound.children else None for bound in node.children[1:]
    )
    return ex.Call("slice", (items, start or ex.Literal(0, INT), *([stop] if stop else [])), items.sort)


def _conditional(node: Node, scope: Scope, expected: Sort | None) -> Expr:
    then = resolve_expression(node.children[0], scope, expected)
    otherwise = resolve_expression(node.children[2], scope, expected or then.sort)
    pair = coercion.unify(then, otherwise, scope)
    if pair is None or (sort := coercion.join(pair[0].sort, pair[1].sort)) is None:
        message = f"one branch is {then.sort.with_article}, but the other is {otherwise.sort.with_article}"
        raise Mistake("ill-typed", node.span, message)
    return ex.If(typed.resolve_condition(node.children[1], scope), *pair, sort)


def _bitwise(node: Node, scope: Scope, expected: Sort | None) -> Expr:
    if len(node.children) > MAX_NESTING + 1:
        raise too_deep(node.span)
    result = coercion.unwrapped(resolve_expression(node.children[0], scope, expected), scope)
    if not (result.sort.enum and result.sort.enum.bits):
        if result.sort == BOOL:
            word = "or" if node.kind == "union" else "and"
            raise Mistake("ill-typed", node.span, "'|' and '&' join constraints and bits", help=f"write '{word}'")
        result = coercion.require(result, INT, scope, node.children[0])
    for child in node.children[1:]:
        result = ex.Call(
            "|" if node.kind == "union" else "&", (result, typed.resolve_as(child, scope, result.sort)), result.sort
        )
    return result


def _arithmetic(node: Node, scope: Scope) -> Expr:
    result = resolve_expression(node.children[0], scope)
    for operator, operand in zip(node.children[1::2], node.children[2::2], strict=True):
        held = coercion.unwrapped(result, scope)
        if operator.word == "+" and held.sort.kind in (Kind.LIST, Kind.SHAPE):
            left = coercion.require(held, list_of(NOTHING), scope, node)
            result = typed.list_literal(
                [*coercion.items_of(left), *coercion.items_of(typed.resolve_list(operand, scope))], node, scope
            )
        elif operator.word == "+" and held.sort == STR:
            result = ex.Call("+", (held, typed.resolve_as(operand, scope, STR)), STR)
        else:
            left = typed.as_number(result, replace(node, end=operator.start), scope)
            right = typed.resolve_number(operand, scope)
            sort = typed.number_sort([left.sort, right.sort])
            result = ex.Call("//" if operator.word == "/" and sort == INT else operator.word, (left, right), sort)
    return result
