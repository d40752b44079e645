"""Conditions, and statements that depend on them, in the form that one would write by hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.tree import Expr, Statement, Statements

ALWAYS, NEVER = "True", "False"

_OPPOSITES = {"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}
_OPPOSITES |= {"<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def compare(left: Expr, operator: str, right: Expr) -> Expr:
    if operator in _MIRRORED and _is_constant(left) and not _is_constant(right):
        return py.Compare((right, left), (_MIRRORED[operator],))
    return py.Compare((left, right), (operator,))


def _is_constant(code: Expr) -> bool:
    if isinstance(code, str):
        return code[0] in "-0123456789" or code.rpartition(".")[2].isupper()
    return isinstance(code, py.Text) or (isinstance(code, py.Display) and all(map(_is_constant, code.items)))


def is_none(value: Expr) -> Expr:
    return compare(value, "is", "None")


def is_not_none(value: Expr) -> Expr:
    return compare(value, "is not", "None")


def negated(condition: Expr) -> Expr:
    match condition:
        case "True" | "False":
            return NEVER if condition == ALWAYS else ALWAYS
        case py.Not(operand):
            return operand
        case py.Joined("and", operands):
            return any_of(map(negated, operands))
        case py.Joined("or", operands):
            return all_of(map(negated, operands))
        case py.Compare(operands, (operator,)):
            return py.Compare(operands, (_OPPOSITES[operator],))
    return py.Not(condition)


def all_of(conditions: Iterable[Expr]) -> Expr:
    return _joined("and", conditions, ALWAYS, NEVER)


def any_of(conditions: Iterable[Expr]) -> Expr:
    return _joined("or", conditions, NEVER, ALWAYS)


def _joined(operator: str, conditions: Iterable[Expr], neutral: str, decisive: str) -> Expr:
    operands: list[Expr] = []
    for condition in conditions:
        is_alike = type(condition) is py.Joined and condition.operator == operator
        for operand in condition.operands if is_alike and type(condition) is py.Joined else [condition]:
            if type(operand) is str and operand in (neutral, decisive):
                if operand == decisive:
                    return decisive
            elif operand not in operands[-8:]:
                merged = _merged(operator, operands[-1], operand) if operands else None
                operands[len(operands) - bool(merged) :] = [merged or operand]
    return py.joined(operator, *operands) if operands else neutral


def _merged(operator: str, first: Expr, second: Expr) -> Expr | None:
    """One test in the place of two that follow one another, if there is one."""
    if type(first) is not type(second):
        return None
    match operator, first, second:
        case "or", py.Call("isinstance", (one, classes)), py.Call("isinstance", (other, cls)) if _again(one, other):
            return py.call("isinstance", one, py.joined("|", classes, cls))
        case "and", py.Not(py.Call("isinstance") as one), py.Not(py.Call("isinstance") as other):
            merged = _merged("or", one, other)
            return merged and py.Not(merged)
        case "and", py.Compare((middle, low), (">" | ">=" as above,)), py.Compare((_, _), ("<" | "<=",)) if (
            _is_constant(low)
        ):
            return _merged(operator, py.Compare((low, middle), (_MIRRORED[above],)), second)
        case "and", py.Compare((*_, middle), (*_, "<" | "<=")), py.Compare((again, high), ("<" | "<=",)):
            if _again(middle, again):
                return py.Compare((*first.operands, high), first.operators + second.operators)
        case _, py.Compare((one, value), (word,)), py.Compare((other, also), (next_word,)) if _again(one, other):
            among, equal = ("in", "==") if operator == "or" else ("not in", "!=")
            values = value.items if word == among and isinstance(value, py.Display) else [value] * (word == equal)
            # All items of a tuple are evaluated, so the one that is added must be harmless.
            if values and next_word == equal and (_is_constant(also) or (isinstance(also, str) and "." not in also)):
                return compare(one, among, py.tuple_of([*values, also]))
    return None


def _again(first: Expr, second: Expr) -> bool:
    return second == (first.name if isinstance(first, py.Bind) else first)


def when(condition: Expr, then: Sequence[Statement], otherwise: Sequence[Statement] = ()) -> Statements:
    if condition in (ALWAYS, NEVER):
        return list(then if condition == ALWAYS else otherwise)
    if not then:
        return when(negated(condition), otherwise) if otherwise else []
    match then, otherwise:
        case [py.If(inner, body, ())], []:
            return [py.If(all_of([condition, inner]), body)]
    return [py.If(condition, tuple(then), tuple(otherwise))]


def unless(condition: Expr, *body: Statement) -> Statements:
    return when(negated(condition), body)


def first_of(cases: Sequence[tuple[Expr, Sequence[Statement]]], otherwise: Sequence[Statement] = ()) -> Statements:
    """`if`, `elif` and `else`."""
    chain = tuple(otherwise)
    for condition, body in reversed(cases):
        chain = (py.If(condition, tuple(body), chain),)
    return list(chain)


def chosen(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if test in (ALWAYS, NEVER):
        return then if test == ALWAYS else otherwise
    return py.IfElse(test.operand, otherwise, then) if isinstance(test, py.Not) else py.IfElse(test, then, otherwise)
