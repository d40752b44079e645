"""Each primitive of the core form as Python."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import compare, is_not_none, negated
from odsgen.compiler.model import core, hook_results
from odsgen.compiler.model.core import Apply
from odsgen.compiler.model.expressions import DYNAMIC, Constraint, Function, Hook, InterfaceName, Literal, MethodName
from odsgen.compiler.model.primitives import FLOAT_MODULE, LONGEST_LIST, Primitive
from odsgen.compiler.model.python_names import case_name, field_name, method_name
from odsgen.compiler.model.sorts import Class, Kind

if TYPE_CHECKING:
    from odsgen.compiler.emit.python.module import Module
    from odsgen.compiler.emit.python.translator import Translator

_BY_IDENTITY = (Kind.TYPE, Kind.ATTRIBUTE, Kind.ENUM, Kind.VALUE, Kind.REGION, Kind.BLOCK, Kind.OP)
_NAMED_NUMBERS = {DYNAMIC: "ir.DYNAMIC", LONGEST_LIST: "rt.LONGEST_LIST"}


def literal(module: Module, term: Literal) -> py.Expr:
    value, enum = term.value, term.sort.enum
    if enum:
        word = next((word for word, number in enum.cases if number == value), None)
        cls = module.class_name(enum)
        return py.call(cls, str(value)) if word is None else f"{cls}.{case_name(word)}"
    if isinstance(value, str):
        return py.Text(value)
    if term.is_long:
        return py.call(float_function(module, "literal"), py.Text(term.digits))
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else py.call("float", py.Text(repr(value)))
    return _NAMED_NUMBERS.get(value) or repr(value)


def float_function(module: Module, name: str) -> str:
    return module.hook(Hook(FLOAT_MODULE, name))


def applied(translator: Translator, term: Apply) -> py.Expr:
    module, detail, given = translator.module, term.detail, term.operands
    if term.primitive is Primitive.COMPLETE and isinstance(given[0], core.Collect):
        return py.call("rt.complete", translator.generator(given[0]))
    operands = [translator.term(operand) for operand in given]
    if core.is_on_floats(term):
        return py.call(float_function(module, term.primitive.name.lower()), *operands)
    first, second = (*operands, "", "")[:2]

    def builtin(name: str, stand_in: str) -> py.Expr:
        return py.call(module.builtin(name) or stand_in, first)

    match term.primitive:  # The most frequent first.
        case Primitive.VALUE | Primitive.AS_INSTANCE | Primitive.SIZES:
            return first
        case Primitive.FIELD:
            assert isinstance(detail, str)
            return py.attribute(first, field_name(given[0].sort, detail))
        case Primitive.IS_INSTANCE:
            assert isinstance(detail, Class)
            return py.call("isinstance", first, module.class_name(detail))
        case Primitive.TYPE:
            return types_of(first, given[0].sort.depth)
        case Primitive.DIMENSIONS:
            return py.attribute(first, "shape")
        case Primitive.PRESENT:
            return is_not_none(first)
        case Primitive.NOT:
            return negated(first)
        case Primitive.EQUAL:
            return compare(first, "is" if given[0].sort.kind in _BY_IDENTITY else "==", second)
        case Primitive.COUNT:
            return py.call("len", _any_sequence(first))
        case Primitive.ITEM | Primitive.ITEM_FROM_END:
            return py.item(_any_sequence(first), second)
        case Primitive.LESS:
            return compare(first, "<", second)
        case Primitive.AT_MOST:
            return compare(first, "<=", second)
        case Primitive.GREATER:
            return compare(first, ">", second)
        case Primitive.AT_LEAST:
            return compare(first, ">=", second)
        case Primitive.IN_LIST | Primitive.IN_TEXT | Primitive.IN_BITS:
            return compare(first, "in", second)
        case Primitive.IS_SHAPED:
            return py.call("isinstance", first, "ir.ShapedType")
        case Primitive.IS_RANKED:
            return py.call("isinstance", first, "ir.RankedType")
        case Primitive.HAS_RANK:
            return compare(first, "!=", "rt.UNRANKED")
        case Primitive.SATISFIES:
            assert isinstance(detail, Constraint)
            return py.call(f"{module.constraint(detail)}.accepts", first)
        case Primitive.MAKE:
            assert isinstance(detail, Class)
            passed = core.passed_to_get(term, operands, module.parameters_of(detail))
            return _made(f"{module.class_name(detail)}.get", passed, may_fail=term.optional)
        case Primitive.CALL:
            assert isinstance(detail, Function)
            return _made(module.function(detail), operands, may_fail=term.optional and detail.is_conversion)
        case Primitive.CALL_HOOK:
            assert isinstance(detail, Hook)
            returns = hook_results.of_sort(term.sort, module.class_name, term.optional)
            return py.call(module.checked_hook(detail, returns), *operands)
        case Primitive.ADD | Primitive.JOIN_TEXTS:
            return py.joined("+", first, second)
        case Primitive.SUBTRACT:
            return py.joined("-", first, second)
        case Primitive.MULTIPLY:
            return py.joined("*", first, second)
        case Primitive.DIVIDE:
            raise AssertionError("this is always on floats")
        case Primitive.FLOOR_DIVIDE:
            return py.joined("//", first, second)
        case Primitive.REMAINDER:
            return py.joined("%", first, second)
        case Primitive.BIT_AND:
            return py.joined("&", first, second)
        case Primitive.BIT_OR:
            return py.joined("|", first, second)
        case Primitive.LIST:
            return py.tuple_of(operands)
        case Primitive.JOIN_LISTS:
            spread = (
                each.items if isinstance(each, py.Display) else [py.starred(_any_sequence(each))] for each in operands
            )
            return py.tuple_of(item for items in spread for item in items)
        case Primitive.SLICE | Primitive.SLICE_TO_END:
            return py.sliced(first, "" if second == "0" else second, *(operands[2:] or [""]))
        case Primitive.REVERSED:
            return py.sliced(first, "", "", "-1")
        case Primitive.REPEAT:
            return py.joined("*", py.tuple_of([first]), second)
        case Primitive.RANGE:
            return py.call("rt.indices", first, second)
        case Primitive.SORTED:
            return py.call("rt.ordered", first)
        case Primitive.SUM:
            return builtin("sum", "rt.total")
        case Primitive.MIN:
            return builtin("min", "rt.smallest")
        case Primitive.MAX:
            return builtin("max", "rt.largest")
        case Primitive.PRODUCT | Primitive.ELEMENT_COUNT:
            return py.call("rt.product", first)
        case Primitive.ARGUMENTS:
            return py.attribute(first, "arguments")
        case Primitive.LOOKUP:
            return py.call("rt.lookup", translator.symbols, translator.this, first)
        case (
            Primitive.COMPATIBLE
            | Primitive.COMPLETE
            | Primitive.DISTINCT
            | Primitive.ELEMENT_TYPE
            | Primitive.FLATTEN
            | Primitive.IS_REPEAT
            | Primitive.LISTED
            | Primitive.SAME
            | Primitive.SHAPE
            | Primitive.TEXT
        ):
            return py.call(f"rt.{term.primitive.name.lower()}", *operands)
        case Primitive.IMPLEMENTS:
            if isinstance(detail, InterfaceName):
                return is_not_none(py.call(f"{module.qualified(detail.dialect, detail.name)}.of", first))
            assert isinstance(detail, str)
            return py.call("rt.has_trait", first, py.Text(detail))
        case Primitive.CALL_METHOD:
            assert isinstance(detail, MethodName)
            interface = module.qualified(detail.interface.dialect, detail.interface.name)
            return py.call(
                "rt.ask", f"{interface}.{method_name(detail.name, detail.interface.kind)}", interface, *operands
            )
        case _:
            assert_never(term.primitive)


def types_of(values: py.Expr, depth: int) -> py.Expr:
    """Of one value, a list of them, or a list of lists."""
    if depth > 1:
        return py.call("rt.nested_types", values)
    return py.call("rt.types", values) if depth else py.attribute(values, "type")


def _any_sequence(items: py.Expr) -> py.Expr:
    """Where it need not be a tuple."""
    match items:
        case py.Call("tuple", (str(variable),)):
            return variable
    return items


def _made(function: py.Expr, operands: Sequence[py.Expr], *, may_fail: bool) -> py.Expr:
    return py.call("rt.try_make", function, *operands) if may_fail else py.call(function, *operands)
