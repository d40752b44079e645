"""The functions and operators of the rule language as Python."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from odsgen.compiler.emit.python import expressions
from odsgen.compiler.emit.python.conditions import Test, all_of, comparison, truthy
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Call, Expr, PartRef, Role
from odsgen.compiler.model.sorts import BOOL, Kind

_IN_RUNTIME = {
    "element_type": "element_type",
    "flatten": "flatten",
    "text": "text",
    "sum": "total",
    "product": "product",
    "sorted": "ordered",
}


def emit_call(emitter: expressions.Emitter, expr: Call) -> tuple[expressions.Code, bool]:
    """The code, and whether it gives None when there is no value."""
    first = expr.arguments[0]
    if expr.function == "type":
        return _type(emitter, first)
    if expr.function == "lookup":
        reference = emitter.value(first)
        return replace(reference, text=f"rt.lookup({emitter.symbols}, self, {reference.text})", is_atom=True), True
    return (emitter.decided(expr) if expr.sort == BOOL and expr.function != "index" else _emit(emitter, expr)), False


def _type(emitter: expressions.Emitter, values: Expr) -> tuple[expressions.Code, bool]:
    match values:
        case PartRef(part) if part in emitter.types:
            name = emitter.types[part]
            return expressions.Code(f"tuple({name})" if part.is_list else name), part.may_be_absent
        case Call("listed", (PartRef(part),)) if part in emitter.types:
            return expressions.Code(f"rt.listed({emitter.types[part]})"), False
    code = emitter.value(values)
    if values.sort.item and values.sort.item.item:
        return replace(code, text=f"tuple(rt.types(group) for group in {code.atom})", is_atom=True), False
    return replace(
        code, text=f"rt.types({code.text})" if values.sort.item else f"{code.atom}.type", is_atom=True
    ), False


def _emit(emitter: expressions.Emitter, expr: Call) -> expressions.Code:
    function, first = expr.function, expr.arguments[0]
    match function:
        case _ if function in _IN_RUNTIME:
            return emitter.call(f"rt.{_IN_RUNTIME[function]}", first)
        case "shape":
            return _then(emitter.instance(emitter.value(first), "ir.ShapedType"), "rt.shape({})")
        case "dimensions" if isinstance(first, Call) and first.function == "shape":
            return _then(emitter.instance(emitter.value(first.arguments[0]), "ir.RankedType"), "{}.shape")
        case "dimensions":
            return emitter.guarded(
                emitter.value(first), "shape", lambda text: comparison(text, "is not", "rt.UNRANKED")
            )
        case "element_count":
            static = emitter.guarded(
                emitter.value(first), "shape", lambda text: comparison("ir.DYNAMIC", "not in", text)
            )
            return _then(static, "rt.product({})")
        case "min" | "max":
            numbers = emitter.value(first)
            if not (isinstance(first, ex.ListOf) and first.items):
                numbers = emitter.guarded(numbers, "numbers", truthy)
            return _then(numbers, "rt.smallest({})" if function == "min" else "rt.largest({})")
        case "count":
            return _then(emitter.value(_countable(emitter, first)), "len({})")
        case "listed":
            return _then(emitter.nullable(first)[0], "rt.listed({})")
        case "arguments":
            return _then(emitter.value(first), "{}.arguments")
        case "reversed":
            return _then(emitter.value(first), "{}[::-1]")
        case "index":
            return _index(emitter, first, expr.arguments[1])
    return _of_several(emitter, expr)


def _then(code: expressions.Code, form: str) -> expressions.Code:
    return expressions.Code(form.format(code.text if "({})" in form else code.atom), code.guards)


def _countable(emitter: expressions.Emitter, items: Expr) -> Expr:
    """Before an op exists, its results are counted by their types."""
    inner = items.arguments[0] if isinstance(items, Call) and items.function == "listed" else items
    if isinstance(inner, PartRef) and inner.part.role is Role.RESULT and inner.part in emitter.types:
        return Call("type", (items,), items.sort)
    return items


def _index(emitter: expressions.Emitter, items: Expr, position: Expr) -> expressions.Code:
    """Only a literal index can count from the end."""
    index = emitter.value(position)
    # A loop that is spelt out has numbers for its variable.
    if index.text.isdigit() and isinstance(items, ex.ListOf):
        leading = [*takewhile(lambda item: not isinstance(item, ex.Splice), items.items)]
        if int(index.text) < len(leading):
            return emitter.value(ex.children(items)[int(index.text)])

    def is_inside(text: str) -> Test:
        if isinstance(position, ex.Literal) and isinstance(position.value, int):
            return comparison(f"len({text})", ">", str(max(position.value, -position.value - 1)))
        return Test(f"0 <= {index.atom} < len({text})")

    listed = emitter.value(items)
    listed = emitter.guarded(replace(listed, guards=all_of(listed.guards, index.guards)), "items", is_inside)
    return replace(listed, text=f"{listed.text}[{index.text}]")


def _of_several(emitter: expressions.Emitter, expr: Call) -> expressions.Code:
    codes = [emitter.value(argument) for argument in expr.arguments]
    first, second, last = codes[0], codes[1], expr.arguments[-1]
    tests: list[Test] = []
    match expr.function:
        case "slice":
            text = f"{first.atom}[{'' if second.text == '0' else second.text}:{codes[2].text if codes[2:] else ''}]"
        case "range":
            text = f"rt.indices({first.text}, {second.text})"
            if not (_is_length(last) and isinstance(expr.arguments[0], ex.Literal)):
                tests.append(comparison(f"{second.atom} - {first.atom}", "<=", "rt.LONGEST_LIST"))
        case "repeat":
            text = f"({first.text},) * {second.atom}"
            tests += [] if _is_length(last) else [Test(f"0 <= {second.atom} <= rt.LONGEST_LIST")]
        case operator:
            text = f"{first.atom} {operator} {second.atom}"
            if operator in ("/", "//", "%") and not (isinstance(last, ex.Literal) and last.value):
                tests.append(comparison(second.atom, "!=", "0"))
    emitter.guard_count += len(tests)
    guards = all_of(*(code.guards for code in codes), tests)
    return expressions.Code(text, guards, is_atom=expr.function in ("slice", "range"))


def _is_length(count: Expr) -> bool:
    """Whether a list of that length can be built."""
    if isinstance(count, ex.Literal) and count.sort.kind is Kind.INT:
        return count.value in range(1 << 24)
    return isinstance(count, Call) and count.function == "count"
