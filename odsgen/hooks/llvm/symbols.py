"""Directives and functions for the llvm dialect's functions, calls and globals."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm import members
from odsgen.hooks.llvm import types as type_syntax
from odsgen.hooks.prelude.directives import functions
from odsgen.hooks.prelude.directives.dictionaries import add_dictionary
from odsgen.ir.diagnostics.encoding import encode_text
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    CallTypes = tuple[Sequence[ir.Type], ir.Type | None, ir.ArrayAttr | None, ir.ArrayAttr | None]


def parse_signature(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[ir.TypeAttr, ir.ArrayAttr | None, ir.ArrayAttr | None]:
    start = p.pos
    inputs: list[functions.Entry] = []
    variadic = type_syntax.parse_parameters(p, lambda: functions.parse_function_argument(p, arguments, inputs))
    results = _parse_result(p)
    for role, entries in ("arguments have LLVM types", inputs), ("result has an LLVM type", results):
        if not all(members.is_compatible(type) for type, _ in entries):
            raise p.error(f"failed to verify that its {role}", start)
    returned = results[0][0] if results else llvm.VoidType.get()
    try:
        signature = llvm.LLVMFunctionType.get(returned, [type for type, _ in inputs], variadic)
    except ValueError as problem:
        raise p.error(str(problem), start) from None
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


def parse_v_scale_range(p: ir.OpParser) -> llvm.VScaleRangeAttr | None:
    if not p.accept_keyword("vscale_range"):
        return None
    p.expect("(")
    least = ir.IntegerAttr.get(ir.IntegerType.get(32), p.signed_integer(32))
    p.expect(",")
    greatest = ir.IntegerAttr.get(ir.IntegerType.get(32), p.signed_integer(32))
    p.expect(")")
    return llvm.VScaleRangeAttr.get(least, greatest)


def print_v_scale_range(p: ir.OpPrinter, op: ir.Operation, range: llvm.VScaleRangeAttr | None) -> str:
    return f"vscale_range({range.minRange.value}, {range.maxRange.value})" if range else ""


def parse_other_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    if p.accept_keyword("attributes"):
        add_dictionary(p, attributes)


def print_other_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    return functions.print_function_attributes(p, op, attributes)


def parse_optional_body(p: ir.OpParser, arguments: list[ir.Argument]) -> ir.Region:
    return p.region(arguments) if p.at("{") else ir.Region()


def print_optional_body(
    p: ir.OpPrinter, op: ir.Operation, arguments: Sequence[ir.BlockArgument], body: ir.Region
) -> str:
    return functions.print_function_body(p, op, arguments, body)


def needs_location(call: ir.Operation, callee: ir.Operation) -> bool:
    if not (isinstance(callee, llvm.LLVMFuncOp) and callee.body.blocks and _has_subprogram(callee)):
        return False
    caller = call.parent_op
    while caller and "FunctionOpInterface" not in caller.traits:
        caller = caller.parent_op
    return isinstance(call.location, ir.UnknownLoc) and caller is not None and _has_subprogram(caller)


def _has_subprogram(function: ir.Operation) -> bool:
    pending, seen = [function.location], set()
    while pending:
        location = pending.pop()
        if isinstance(location, ir.FusedLoc) and isinstance(location.metadata, llvm.DISubprogramAttr):
            return True
        if location not in seen:
            seen.add(location)
            pending += location._children()
    return False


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


def parse_call_types(p: ir.OpParser, callee: ir.SymbolRefAttr | None) -> CallTypes:
    if callee is not None:
        return parse_intrinsic_types(p)
    pointer = p.type()
    p.expect(",")
    types, result, argument_attributes, result_attributes = parse_intrinsic_types(p)
    return [pointer, *types], result, argument_attributes, result_attributes


def parse_intrinsic_types(p: ir.OpParser) -> CallTypes:
    start, inputs = p.pos, p.delimited("(", ")", lambda: functions.parse_entry(p))
    if not p.at("->"):
        raise p.error("expected '->' and the result of the call", start)
    results = _parse_result(p)
    if results and isinstance(results[0][0], llvm.VoidType):
        raise p.error("expected a non-void result type", start)
    types = [type for type, _ in inputs]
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
    arguments = types if callee else types[1:]
    return pointer + print_intrinsic_types(p, op, arguments, result, argument_attributes, result_attributes)


def print_intrinsic_types(
    p: ir.OpPrinter,
    op: ir.Operation,
    types: Sequence[ir.Type],
    result: ir.Type | None,
    argument_attributes: ir.ArrayAttr | None,
    result_attributes: ir.ArrayAttr | None,
) -> str:
    inputs = functions.print_function_arguments(p, types, argument_attributes, ())
    returned = functions.print_function_results(p, [result], result_attributes) if result else " -> ()"
    return f"({inputs}){returned}"


def string_type(string: ir.StringAttr) -> ir.Type:
    return llvm.ArrayType.get(len(encode_text(string.value)), ir.IntegerType.get(8))


def is_zero(value: ir.Attribute) -> bool:
    if isinstance(value, ir.ArrayAttr):
        return all(map(is_zero, value.elements))
    if isinstance(value, ir.SparseElementsAttr):
        value = value.values
    if isinstance(value, ir.DenseElementsAttr):
        return is_zero(value.element(0)) if value.is_splat else all(item == 0 for item in value.values())
    return isinstance(value, ir.IntegerAttr | ir.FloatAttr) and value.value == 0


def parse_global_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    if p.at("{"):
        add_dictionary(p, attributes)


def print_global_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    space = op.attributes.get("addr_space")
    shown = attributes | {"addr_space": space} if space else attributes
    return p.show.dictionary(sorted(shown.items())) if shown else ""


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
