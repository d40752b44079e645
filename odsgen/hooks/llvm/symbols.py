"""Directives for the llvm dialect's functions, calls and globals."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm import types as type_syntax
from odsgen.hooks.prelude.directives import functions
from odsgen.ir.diagnostics.source import encode_text
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_signature(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[ir.TypeAttr, ir.ArrayAttr | None, ir.ArrayAttr | None]:
    inputs: list[functions.Entry] = []
    variadic = type_syntax.parse_parameters(p, lambda: functions.parse_function_argument(p, arguments, inputs))
    results = _parse_result(p)
    returned = results[0][0] if results else llvm.VoidType.get()
    signature = llvm.LLVMFunctionType.get(returned, [type for type, _ in inputs], variadic)
    return ir.TypeAttr.get(signature), functions.attribute_array(inputs), functions.attribute_array(results)


def _parse_result(p: ir.OpParser) -> list[functions.Entry]:
    start, results = p.pos, functions.parse_function_results(p)
    if len(results) > 1:
        raise p.error("expected zero or one function result", start)
    return results


def print_signature(
    p: ir.OpPrinter,
    op: ir.Operation,
    type: ir.TypeAttr,
    argument_attributes: ir.ArrayAttr | None,
    result_attributes: ir.ArrayAttr | None,
    arguments: Sequence[ir.BlockArgument],
) -> str:
    signature = type.value
    assert isinstance(signature, llvm.LLVMFunctionType)
    inputs = functions.print_function_arguments(p, signature.inputs, argument_attributes, arguments)
    if signature.variadic:
        inputs += ", ..." if inputs else "..."
    results = [] if isinstance(signature.return_type, llvm.VoidType) else [signature.return_type]
    return f"({inputs}){functions.print_function_results(p, results, result_attributes)}"


def parse_callee(p: ir.OpParser) -> tuple[ir.SymbolRefAttr | None, Sequence[ir.Reference]]:
    pointer = p.optional_operand()
    callee = None if pointer else ir.SymbolRefAttr.get(p.symbol_name())
    arguments = p.delimited("(", ")", p.operand)
    return callee, [pointer, *arguments] if pointer else arguments


def print_callee(
    p: ir.OpPrinter, op: ir.Operation, callee: ir.SymbolRefAttr | None, operands: Sequence[ir.Value]
) -> str:
    if callee is None:
        return f"{p.value(operands[0])}({p.values(operands[1:])})"
    return f"{p.show.spell(callee)}({p.values(operands)})"


def parse_call_types(
    p: ir.OpParser, callee: ir.SymbolRefAttr | None
) -> tuple[Sequence[ir.Type], ir.Type | None, ir.ArrayAttr | None, ir.ArrayAttr | None]:
    types = []
    if callee is None:
        types.append(p.type())
        p.expect(",")
    start, inputs = p.pos, p.delimited("(", ")", lambda: functions.parse_entry(p))
    if not p.at("->"):
        raise p.error("expected '->' and the result of the call", start)
    results = _parse_result(p)
    types += [type for type, _ in inputs]
    result = results[0][0] if results else None
    return types, result, functions.attribute_array(inputs), functions.attribute_array(results)


def print_call_types(
    p: ir.OpPrinter,
    op: ir.Operation,
    callee: ir.SymbolRefAttr | None,
    types: Sequence[ir.Type],
    result: ir.Type | None,
    argument_attributes: ir.ArrayAttr | None,
    result_attributes: ir.ArrayAttr | None,
) -> str:
    pointer = "" if callee else f"{p.show.spell(types[0])}, "
    inputs = functions.print_function_arguments(p, types if callee else types[1:], argument_attributes, ())
    returned = functions.print_function_results(p, [result], result_attributes) if result else " -> ()"
    return f"{pointer}({inputs}){returned}"


def string_type(string: ir.StringAttr) -> ir.Type:
    return llvm.ArrayType.get(len(encode_text(string.value)), ir.IntegerType.get(8))


def parse_global_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    p.attribute_dictionary(attributes)
    attributes.setdefault("addr_space", ir.IntegerAttr.get(ir.IntegerType.get(32), 0))


def print_global_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    return p.show.dictionary(attributes.items()) if attributes else ""


def parse_global_type(p: ir.OpParser, value: ir.Attribute | None) -> tuple[ir.TypeAttr, ir.Region]:
    if isinstance(value, ir.StringAttr) and not p.at(":"):
        return ir.TypeAttr.get(string_type(value)), ir.Region()
    p.expect(":")
    return ir.TypeAttr.get(p.type()), p.region() if p.at("{") else ir.Region()


def print_global_type(
    p: ir.OpPrinter, op: ir.Operation, value: ir.Attribute | None, type: ir.TypeAttr, initializer: ir.Region
) -> str:
    if isinstance(value, ir.StringAttr):
        return ""
    return f": {p.show.spell(type.value)}" + (f" {p.region(initializer)}" if initializer.blocks else "")
