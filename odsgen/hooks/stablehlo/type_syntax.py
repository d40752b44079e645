"""Directives for an op's types, which have a short form beside the function type."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def _spread(p: ir.OpParser, signature: ir.FunctionType, operands: int, at: int) -> list[ir.Type]:
    """The types of so many operands, and of one result."""
    if len(signature.inputs) != operands:
        raise p.error(f"{operands} operands present, but expected {len(signature.inputs)}", at)
    if len(signature.results) != 1:
        raise p.error("expected single output", at)
    return [*signature.inputs, *signature.results]


def parse_type_or_signature(p: ir.OpParser, *, outputs: int) -> list[ir.Type]:
    start, type = p.pos, p.type()
    return _spread(p, type, outputs - 1, start) if isinstance(type, ir.FunctionType) else [type] * outputs


def print_type_or_signature(p: ir.OpPrinter, op: ir.Operation, *types: ir.Type) -> str:
    is_short = len(set(types)) == 1 and not isinstance(types[0], ir.FunctionType)
    return p.show.spell(types[0]) if is_short else p.show.function_type(types[:-1], types[-1:])


def parse_token_types(p: ir.OpParser, inputs: Sequence[ir.Reference]) -> tuple[list[ir.Type], ir.Type]:
    *types, result = parse_type_or_signature(p, outputs=len(inputs) + 1)
    return types, result


def print_token_types(
    p: ir.OpPrinter, op: ir.Operation, inputs: Sequence[ir.Value], types: Sequence[ir.Type], result: ir.Type
) -> str:
    return print_type_or_signature(p, op, *types, result)


def _of_parts(type: ir.Type) -> ir.Type | None:
    """The tensor of the real parts of a complex one."""
    if isinstance(type, ir.TensorType) and isinstance(type.element_type, ir.ComplexType):
        return type.with_element_type(type.element_type.element_type)
    return None


def parse_complex_types(p: ir.OpParser) -> tuple[ir.Type, ir.Type, ir.Type]:
    start, type = p.pos, p.type()
    if isinstance(type, ir.FunctionType):
        real, imaginary, result = _spread(p, type, 2, start)
        return real, imaginary, result
    if part := _of_parts(type):
        return part, part, type
    raise p.error("expected tensor with complex element type", start)


def print_complex_types(p: ir.OpPrinter, op: ir.Operation, real: ir.Type, imaginary: ir.Type, result: ir.Type) -> str:
    is_short = real is imaginary is _of_parts(result)
    return p.show.spell(result) if is_short else p.show.function_type((real, imaginary), (result,))


def parse_select_types(p: ir.OpParser) -> tuple[ir.Type, ir.Type, ir.Type, ir.Type]:
    start, types = p.pos, p.type_list()
    if len(types) == 2:
        return types[0], types[1], types[1], types[1]
    if len(types) != 1 or not isinstance(types[0], ir.FunctionType):
        raise p.error("expected functional type or list of two types", start)
    condition, on_true, on_false, result = _spread(p, types[0], 3, start)
    return condition, on_true, on_false, result


def print_select_types(
    p: ir.OpPrinter, op: ir.Operation, condition: ir.Type, on_true: ir.Type, on_false: ir.Type, result: ir.Type
) -> str:
    if on_true is on_false is result:
        return p.types((condition, result))
    return p.show.function_type((condition, on_true, on_false), (result,))
