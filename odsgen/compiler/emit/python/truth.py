"""Conditions as Python: the tests under which one is known to be true, or known to be false."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odsgen.compiler.emit.python.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    Test,
    all_of,
    any_of,
    comparison,
    negated,
    text_of,
    truthy,
)
from odsgen.compiler.emit.python.source import call
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr
from odsgen.compiler.model.sorts import BOOL, FLOAT, Class, Kind

if TYPE_CHECKING:
    from odsgen.compiler.emit.python.expressions import Emitter

_BY_IDENTITY = (Kind.TYPE, Kind.ATTRIBUTE, Kind.ENUM, Kind.VALUE, Kind.REGION, Kind.BLOCK, Kind.OP)


def emit_truth(emitter: Emitter, expr: Expr, wanted: bool, known: frozenset[str]) -> Condition:
    """`known` holds the texts of tests that have passed wherever the result is used."""
    match expr:
        case ex.Not(operand):
            return emit_truth(emitter, operand, not wanted, known)
        case ex.And(operands) | ex.Or(operands):
            join = _each if wanted == isinstance(expr, ex.And) else _either
            return join(emitter, operands, wanted, known)
        case ex.UnlessAbsent(parts, operand):
            absent = [ex.Not(ex.Call("present", (ex.PartRef(part),), BOOL)) for part in parts]
            return emit_truth(emitter, ex.Or((*absent, operand)), wanted, known)
        case ex.If(condition, then, otherwise):
            branches = (then, otherwise) if wanted else (ex.Not(then), ex.Not(otherwise))
            cases = ex.And((condition, branches[0])), ex.And((ex.Not(condition), branches[1]))
            return _either(emitter, cases, True, known)
        case ex.Quantifier():
            return _quantifier(emitter, expr, wanted, known)
    guards, test = _test(emitter, expr)
    tests = all_of(guards, test if wanted else negated(test), known=known)
    return NEVER if known and any(test.negation in known for test in tests) else tests


def _each(emitter: Emitter, operands: Sequence[Expr], wanted: bool, known: frozenset[str]) -> Condition:
    tests: Condition = ALWAYS
    for operand in operands:
        tests = all_of(tests, emit_truth(emitter, operand, wanted, known | {test.text for test in tests}))
    return tests


def _either(emitter: Emitter, operands: Sequence[Expr], wanted: bool, known: frozenset[str]) -> Condition:
    alternatives = []
    for operand in operands:
        alternatives.append(emit_truth(emitter, operand, wanted, known))
        if len(alternatives[-1]) == 1:
            known |= {alternatives[-1][0].negated().text}
    return any_of(alternatives)


def _quantifier(emitter: Emitter, expr: ex.Quantifier, wanted: bool, known: frozenset[str]) -> Condition:
    header, body = emitter.loop_header(expr.loop), expr.body
    if kept := expr.loop.condition:
        body = ex.Or((ex.Not(kept), body)) if expr.every else ex.And((kept, body))
    inner = emit_truth(emitter, body, wanted, known | {test.text for test in header.guards})
    function = "all" if wanted == expr.every else "any"
    settled = ALWAYS if function == "all" else NEVER
    is_empty = any(isinstance(items, ex.ListOf) and not items.items for items in expr.loop.lists)
    tests = settled if inner == settled or is_empty else (truthy(f"{function}({text_of(inner)} {header.text})"),)
    return all_of(header.guards, tests, known=known)


def _test(emitter: Emitter, expr: Expr) -> tuple[Condition, Condition]:
    """The guards under which a simple condition has a value, and then its test."""
    match expr:
        case ex.Literal(value):
            return ALWAYS, ALWAYS if value else NEVER
        case ex.InstanceOf(subject, cls):
            return _instance_test(emitter, subject, cls)
        case ex.Satisfies(subject, constraint):
            return _satisfies(emitter, subject, constraint)
        case ex.Compare():
            return _comparison(emitter, expr)
        case ex.Call("present", (subject,)):
            return _presence(emitter, subject)
        case ex.Call("same", (ex.ListOf(items),)) if not any(isinstance(item, ex.Splice) for item in items):
            values = [item for item in items if not isinstance(item, ex.Splice)]
            pairs = [_comparison(emitter, ex.Compare("==", values[0], other)) for other in values[1:]]
            return all_of(*(guards for guards, _ in pairs)), all_of(*(test for _, test in pairs))
        case ex.Call("same" | "distinct" | "compatible" as function, arguments):
            code = emitter.call(f"rt.{function}", *arguments)
        case _:
            code = emitter.value(expr)
    return code.guards, (truthy(code.atom),)


def _presence(emitter: Emitter, subject: Expr) -> tuple[Condition, Condition]:
    if isinstance(subject, ex.PartRef) and subject.part.role is ex.Role.RESULT and subject.part in emitter.types:
        subject = ex.Call("type", (subject,), subject.sort)
    before = emitter.guard_count
    guards = emitter.value(subject).guards
    emitter.guard_count = before  # Its own guards are the answer.
    return ALWAYS, guards


def _are_disjoint(first: Class | None, second: Class | None) -> bool:
    return bool(first and second and not first.extends(second) and not second.extends(first))


def _instance_test(emitter: Emitter, subject: Expr, cls: Class) -> tuple[Condition, Condition]:
    code, static = emitter.value(subject), subject.sort.cls
    if static and (static.extends(cls) or _are_disjoint(static, cls)):
        return code.guards, ALWAYS if static.extends(cls) else NEVER
    return code.guards, (truthy(call("isinstance", code.text, emitter.module.class_name(cls))),)


def _satisfies(emitter: Emitter, subject: Expr, constraint: Constraint) -> tuple[Condition, Condition]:
    """A constraint that is one short test stands in line."""
    match constraint.predicate:
        case ex.Literal(True):
            return emitter.value(subject).guards, ALWAYS
        case ex.InstanceOf(_, cls):
            return _instance_test(emitter, subject, cls)
        case ex.Satisfies(inner, narrowed) if inner is constraint.subject:
            return _satisfies(emitter, subject, narrowed)
    code = emitter.value(subject)
    if _are_disjoint(subject.sort.cls, constraint.sort.cls):
        return code.guards, NEVER
    return code.guards, (truthy(call(f"{emitter.module.constraint(constraint)}.accepts", code.text)),)


def _comparison(emitter: Emitter, expr: ex.Compare) -> tuple[Condition, Condition]:
    operator, sides = expr.operator, (expr.left, expr.right)
    if operator in ("==", "!=") and any(_is_repeat(side) for side in sides):
        guards, test = _repeat_comparison(emitter, *sorted(sides, key=_is_repeat))
        return guards, test if operator == "==" else negated(test)
    if operator in ("==", "!="):  # An optional field that is absent equals only another that is.
        left, right = (
            emitter.nullable(side)[0] if isinstance(side, ex.Field) else emitter.value(side) for side in sides
        )
    else:
        left, right = map(emitter.value, sides)
    guards = all_of(left.guards, right.guards)
    outcome = _foregone(expr, left.text == right.text)
    if outcome is not None:
        return guards, ALWAYS if outcome else NEVER
    if expr.left.sort.kind in _BY_IDENTITY and operator != "in":
        operator = "is" if operator == "==" else "is not"
        if any(map(_is_type_of_elements, sides)) and not any(isinstance(side, ex.Make) for side in sides):
            return guards, (comparison(call("rt.known", left.text), operator, right.atom),)
    elif expr.left.sort == BOOL and isinstance(expr.right, ex.Literal) and operator != "in":
        test = (truthy(left.atom),)
        return guards, test if expr.right.value == (operator == "==") else negated(test)
    return guards, (comparison(left.atom, operator, right.atom, is_ordered=FLOAT not in (side.sort for side in sides)),)


def _is_type_of_elements(expr: Expr) -> bool:
    """That is a `RankedType`, which a type checker takes to have nothing in common with a `TensorType`."""
    cls = expr.subject.sort.cls if isinstance(expr, ex.Field) and expr.name == "type" else None
    return bool(cls and any(base.name == "ElementsAttr" for base in cls.ancestry()))


def _foregone(expr: ex.Compare, sides_are_alike: bool) -> bool | None:
    """The outcome, where the definition alone decides it. A type checker or linter would refuse the test."""
    operator, left, right = expr.operator, expr.left, expr.right
    if operator == "in":
        return False if isinstance(right, ex.ListOf) and not right.items else None
    if isinstance(left, ex.Literal) and isinstance(right, ex.Literal):
        order = (left.value > right.value) - (left.value < right.value)  # type: ignore[operator]
    elif sides_are_alike and left.sort != FLOAT:
        order = 0
    elif left.sort.kind is not Kind.VALUE and _are_disjoint(left.sort.cls, right.sort.cls):
        order = 1
    else:
        return None
    return {"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[
        operator
    ]


def _is_repeat(expr: Expr) -> bool:
    return isinstance(expr, ex.Call) and expr.function == "repeat"


def _repeat_comparison(emitter: Emitter, other: Expr, repeat: Expr) -> tuple[Condition, Condition]:
    """The repeated list is never built, so its length can be anything."""
    assert isinstance(repeat, ex.Call)
    if not (isinstance(other, ex.Call) and _is_repeat(other)):
        code = emitter.call("rt.is_repeat", other, *repeat.arguments)
        return code.guards, (truthy(code.text),)
    items, counts = ([emitter.value(side.arguments[at]) for side in (other, repeat)] for at in (0, 1))
    same_items = Test(f"{counts[0].atom} == 0 or {items[0].atom} == {items[1].atom}", is_or=True)
    return all_of(*(code.guards for code in items + counts)), (
        comparison(counts[0].atom, "==", counts[1].atom),
        same_items,
    )
