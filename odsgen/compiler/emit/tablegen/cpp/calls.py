"""The functions and operators of the rule language as C++. Arithmetic that overflows 64 bits has no value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.compiler.emit.tablegen.cpp import expressions, natives
from odsgen.compiler.emit.tablegen.cpp.natives import DYNAMIC, UNRANKED, cpp_type
from odsgen.compiler.emit.tablegen.text import InexpressibleError, braced, cpp_string
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Template
from odsgen.compiler.model.expressions import Call, Expr, PartRef
from odsgen.compiler.model.sorts import INT, Kind, Sort

if TYPE_CHECKING:
    from odsgen.compiler.emit.tablegen.cpp.expressions import Binding, Emitter

_LONGEST_LIST = 1 << 24
_CHECKED = {"+": "Add", "-": "Sub", "*": "Mul", "sum": "Add", "product": "Mul", "element_count": "Mul"}
_PRELUDE_FUNCTIONS = "odsgen.hooks.prelude.functions"


def emit_function(emitter: Emitter, expr: ex.HookCall) -> str:
    name = expr.hook.function if expr.hook.module == _PRELUDE_FUNCTIONS else ""
    trait = expressions.constant_text(expr.arguments[-1]) if name in ("has_trait", "ancestor_with") else None
    if test := natives.TRAIT_TESTS.get(trait or ""):
        op = emitter.named(expr.arguments[0])
        if name == "has_trait":
            return test.format(op)
        ancestor = emitter.let("::mlir::Operation *", f"{op}->getParentOp()", "op")
        emitter.lines.append(f"while ({ancestor} && !{test.format(ancestor)}) {ancestor} = {ancestor}->getParentOp();")
        return emitter.non_null(ancestor, expr.sort)
    if name not in natives.FUNCTIONS:
        raise InexpressibleError(f"calls the Python function '{expr.hook.function}'")
    operands = [emitter.named(argument) for argument in expr.arguments]
    return emitter.entry(*natives.FUNCTIONS[name], operands, expr.sort, optional=expr.optional)


def emit_call(emitter: Emitter, expr: Call) -> str:
    function, first, sort = expr.function, expr.arguments[0], expr.sort
    match function, first:
        case "type", PartRef(part) if part in emitter.types:
            return emitter.read(emitter.types[part], sort)
        case "type", Call("listed", (PartRef(part),)) if part in emitter.types:
            return _listed(emitter.types[part], sort)
        case "count", PartRef(part) | Call("listed", (PartRef(part),)) if part in emitter.types:
            binding = emitter.types[part]
            return f"int64_t({binding.value}.size())" if part.is_list else f"int64_t(bool({binding.present or 1}))"
        case "type", _:
            return _types(emitter.value(first), first.sort)
        case "listed", PartRef(part):
            return _listed(emitter.binding(part), sort)
        case "count", ex.Field(array, "values") if array.sort.cls and array.sort.cls.name == "DenseArrayAttr":
            return emitter.value(ex.Field(array, "count", INT))  # Floats can be counted, though not read.
        case "count", _:
            return f"int64_t({emitter.value(first)}.size())"
        case "text", _:
            return emit_text(emitter, first)
    operands = [emitter.named(argument) for argument in expr.arguments]
    if function in _CHECKED and sort == INT:
        return _checked(emitter, function, operands)
    result = (
        _of_one(emitter, function, operands[0], sort) if len(operands) == 1 else _of_several(emitter, expr, operands)
    )
    if result is None:
        raise InexpressibleError(f"uses '{function}', which has no C++ form")
    return result


def _listed(binding: Binding, sort: Sort) -> str:
    type, item = cpp_type(sort), expressions.normalized(binding.value, sort.item or sort)
    return f"({binding.present or 'true'} ? {type}{{{item}}} : {type}())"


def _types(values: str, sort: Sort) -> str:
    if sort.item is None:
        return f"{values}.getType()"
    return f"::llvm::map_to_vector({values}, [](auto item) {{ return {_types('item', sort.item)}; }})"


def _checked(emitter: Emitter, function: str, operands: list[str]) -> str:
    overflows = f"::llvm::{_CHECKED[function]}Overflow<int64_t>"
    result = emitter.let("int64_t", "1" if _CHECKED[function] == "Mul" else "0", "int")
    if function in ("+", "-", "*"):
        left, right = ("0", *operands)[-2:]
        emitter.lines.append(f"if ({overflows}({left}, {right}, {result})) {emitter.give_up}")
        return result
    is_dynamic = f"item == {DYNAMIC} || " if function == "element_count" else ""
    step = f"if ({is_dynamic}{overflows}({result}, item, {result})) {emitter.give_up}"
    emitter.lines.append(braced(f"for (int64_t item : {operands[0]})", [step]))
    return result


def _of_one(emitter: Emitter, function: str, operand: str, sort: Sort) -> str | None:
    match function:
        case "shape":
            shaped = emitter.let("auto", f"::llvm::dyn_cast<::mlir::ShapedType>({operand})", "shaped")
            emitter.require(shaped)
            return f"({shaped}.hasRank() ? ::llvm::to_vector_of<int64_t>({shaped}.getShape()) : {UNRANKED})"
        case "dimensions":
            emitter.require(f"{operand} != {UNRANKED}")
            return operand
        case "element_type":
            return f"::mlir::getElementTypeOrSelf({operand})"
        case "min" | "max":
            emitter.require(f"{operand}.size()")
            return f"(*::llvm::{function}_element({operand}))"
        case "arguments":
            return expressions.normalized(f"{operand}->getArguments()", sort)
        case "reversed":
            return f"{cpp_type(sort)}({operand}.rbegin(), {operand}.rend())"
        case "sorted":
            emitter.lines.append(f"::llvm::sort({(items := emitter.let(cpp_type(sort), operand, 'items'))});")
            return items
        case "flatten":
            items = emitter.let(cpp_type(sort), "", "items")
            emitter.lines.append(f"for (auto &group : {operand}) ::llvm::append_range({items}, group);")
            return items
        case "lookup":
            name = f"::llvm::dyn_cast<::mlir::StringAttr>({operand})"
            reference = (
                f"{name} ? ::mlir::SymbolRefAttr::get({name}) : ::llvm::dyn_cast<::mlir::SymbolRefAttr>({operand})"
            )
            emitter.require(symbol := emitter.let("::mlir::SymbolRefAttr", reference, "symbol"))
            return emitter.non_null(
                f"::mlir::SymbolTable::lookupNearestSymbolFrom({emitter.need_op()}, {symbol})", sort
            )
        case "-":
            return f"(-{operand})"
    return None


def _of_several(emitter: Emitter, expr: Call, operands: list[str]) -> str | None:
    first, second, type = operands[0], operands[1], cpp_type(expr.sort)
    size = f"int64_t({first}.size())"
    match expr.function:
        case "index":
            position = expr.arguments[1]
            if isinstance(position, ex.Literal) and isinstance(position.value, int) and position.value < 0:
                second = emitter.let("int64_t", f"{size} + {second}", "at")
            emitter.require(f"{second} >= 0 && {second} < {size}")
            return f"{type}({first}[{second}])" if "*" not in type else f"{first}[{second}]"
        case "slice":
            start, stop = (
                emitter.let("int64_t", f"std::clamp<int64_t>({at} < 0 ? {size} + {at} : {at}, 0, {size})", "at")
                for at in (*operands[1:], size)[:2]
            )
            return f"{type}({first}.begin() + {start}, {first}.begin() + std::max({start}, {stop}))"
        case "range":
            emitter.require(f"double({second}) - double({first}) <= {_LONGEST_LIST}")
            return f"::llvm::to_vector(::llvm::seq<int64_t>({first}, std::max({first}, {second})))"
        case "repeat":
            emitter.require(f"{second} >= 0 && {second} <= {_LONGEST_LIST}")
            return f"{type}(size_t({second}), {first})"
        case "//" | "%" | "/" if expr.sort == INT:
            emitter.require(f"{second} != 0 && ({first} != INT64_MIN || {second} != -1)")
            quotient = f"::llvm::divideFloorSigned({first}, {second})"
            return f"({first} - {quotient} * {second})" if expr.function == "%" else quotient
        case "/":
            emitter.require(f"{second} != 0")
            return f"(double({first}) / {second})"
        case "+" | "-" | "*" | "&" | "|" | "^" if not expr.sort.item:
            return f"({first} {expr.function} {second})"
    return None


def emit_message(emitter: Emitter, message: Template) -> str:
    """What follows a diagnostic's `<<`."""
    pieces = (cpp_string(each) if isinstance(each, str) else emit_text(emitter, each, quoted=True) for each in message)
    return " << ".join(pieces) or '""'


def emit_text(emitter: Emitter, expr: Expr, *, quoted: bool = False) -> str:
    """In a message, types stand in quotes and what has no value is `?`."""
    inner = emitter.nested('return "?";') if quoted else emitter
    value, text = inner.named(expr), inner.let("std::string", "", "text")
    out = inner.fresh("out")
    inner.lines.extend([f"::llvm::raw_string_ostream {out}({text});", _shown(out, value, expr.sort, quoted)])
    return inner.result("std::string", text) if quoted else text


def _shown(out: str, value: str, sort: Sort, quoted: bool) -> str:
    if sort.item or sort.kind is Kind.SHAPE:
        item = _shown(out, "item", sort.item or INT, quoted)
        items = f"::llvm::interleaveComma({value}, {out}, [&](auto item) {{ {item} }});"
        return items if sort.item else f'if ({value} == {UNRANKED}) {out} << "*"; else {items}'
    if sort.enum:
        cases = (f"{value} == {number}u ? {cpp_string(name)} : " for name, number in sort.enum.cases)
        return f'{out} << ({"".join(cases)}"?");'
    forms = {
        Kind.INT: f'({value} == {DYNAMIC} ? "?" : std::to_string({value}))',
        Kind.BOOL: f'({value} ? "true" : "false")',
        Kind.TYPE: f'"\'" << {value} << "\'"' if quoted else value,
        Kind.OP: f"{value}->getName()",
        Kind.REGION: '"a region"',
        Kind.BLOCK: '"a block"',
    }
    return f"{out} << {forms.get(sort.kind, value)};"
