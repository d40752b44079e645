"""Three-valued conditions as C++: whether one is known to be true, or known to be false."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from odsgen.compiler.emit.tablegen.cpp.natives import cpp_class
from odsgen.compiler.emit.tablegen.text import braced
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr
from odsgen.compiler.model.sorts import Kind

if TYPE_CHECKING:
    from odsgen.compiler.emit.tablegen.cpp.expressions import Emitter

_COMPATIBLE = """::llvm::all_of({0}, [&](::mlir::Type type) {{
  return ::mlir::getElementTypeOrSelf(type) == ::mlir::getElementTypeOrSelf({0}.back()) &&
         ::mlir::succeeded(::mlir::verifyCompatibleShape(type, {0}.back()));
}})"""
_AMONG = {
    "same": "::llvm::all_equal({0})",
    "distinct": "::llvm::all_of({0}, [&](const auto &item) {{ return ::llvm::count({0}, item) == 1; }})",
    "compatible": _COMPATIBLE,
}


def negated(condition: str) -> str:
    return f"!{condition}" if re.fullmatch(r"[\w:]+(\(\))?", condition) else f"!({condition})"


def known(emitter: Emitter, expr: Expr, truth: bool) -> str:
    """An expression, needing no statements before it, for whether `expr` is known to have that truth."""
    match expr:
        case ex.Literal(value):
            return str(bool(value) == truth).lower()
        case ex.Not(operand):
            return known(emitter, operand, not truth)
        case ex.And(operands) | ex.Or(operands):
            return _joined((known(emitter, each, truth) for each in operands), every=isinstance(expr, ex.And) == truth)
        case ex.UnlessAbsent(parts, operand):
            present = [emitter.binding(part).present or "true" for part in parts]
            tests = map(negated, present) if truth else present
            return _joined([*tests, known(emitter, operand, truth)], every=not truth)
        case ex.If(condition, then, otherwise):
            branches = (True, then), (False, otherwise)
            both = ([known(emitter, condition, when), known(emitter, branch, truth)] for when, branch in branches)
            return _joined((_joined(each, every=True) for each in both), every=False)
    inner = emitter.nested("return false;")
    if isinstance(expr, ex.Quantifier):
        return _quantified(inner, expr, truth)
    test = _test(inner, expr)
    return inner.result("bool", test if truth else negated(test))


def _joined(tests: Iterable[str], *, every: bool) -> str:
    return "(" + ((" && " if every else " || ").join(tests) or str(every).lower()) + ")"


def _quantified(emitter: Emitter, expr: ex.Quantifier, truth: bool) -> str:
    needs_all, condition = expr.every == truth, expr.loop.condition

    def body(inner: Emitter) -> None:
        test = known(inner, expr.body, truth)
        if condition:
            test = _joined([known(inner, condition, not needs_all), test], every=not needs_all)
        inner.lines.append(f"if ({negated(test)}) return false;" if needs_all else f"if ({test}) return true;")

    emitter.loop(expr.loop, body)
    return emitter.result("bool", str(needs_all).lower())


def _test(emitter: Emitter, expr: Expr) -> str:
    """A condition that is true or false once its operands have values."""
    match expr:
        case ex.InstanceOf(subject, cls):
            return f"::llvm::isa<{cpp_class(cls)}>({emitter.value(subject)})"
        case ex.Satisfies(subject, constraint):
            return known(
                emitter.nested(locals={constraint.subject: emitter.named(subject)}), constraint.predicate, True
            )
        case ex.Invoke(function):
            return known(emitter.entering(expr), function.body, True)
        case ex.Compare():
            return _comparison(emitter, expr)
        case ex.Call("present", (ex.PartRef(part),)) if part.may_be_absent:
            return f"bool({emitter.binding(part).present})"
        case ex.Call("present", (subject,)):
            inner = emitter.nested()
            value = inner.value(subject)
            return braced("[&]() -> bool", [*inner.lines, f"(void)({value});", "return true;"], "()")
        case ex.Call(function, (items,)) if function in _AMONG:
            return _AMONG[function].format(emitter.named(items))
    return emitter.value(expr)


def _comparison(emitter: Emitter, expr: ex.Compare) -> str:
    left, right = expr.left, expr.right
    if expr.operator == "in":
        item, container = emitter.named(left), emitter.named(right)
        if right.sort.enum:
            return f"(({container} & {item}) == {item})"
        if right.sort.kind is Kind.STR:
            return f"::llvm::StringRef({container}).contains({item})"
        return "false" if right.sort.leaf.kind is Kind.NOTHING else f"::llvm::is_contained({container}, {item})"
    for items, other in (left, right), (right, left):
        if expr.operator == "==" and isinstance(other, ex.Call) and other.function == "repeat":
            # Compared without being built: the count comes from the input.
            name, (item, count) = emitter.named(items, other.sort), map(emitter.named, other.arguments)
            return f"(int64_t({name}.size()) == {count} && ::llvm::count({name}, {item}) == {count})"
    return f"({emitter.value(left, right.sort)} {expr.operator} {emitter.value(right, left.sort)})"
