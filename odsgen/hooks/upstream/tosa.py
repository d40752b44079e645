"""Directives of tosa."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives.columns import parse_each, print_each
from odsgen.hooks.prelude.directives.regions import parse_arrow_types
from odsgen.hooks.prelude.imported import attribute_name
from odsgen.ir.support.syntax import type_of_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ENUMS = {"mode": "#tosa.resize_mode"} | {name: f"#tosa.{name}" for name in ("block_size", "nan_mode", "rounding_mode")}
_ASSIGNMENTS = ("arguments", "constant string", "operands")
_DYNAMIC = -1  # In the shape of a variable.


def parse_bare_enums(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    def read_entry() -> None:
        start, name = p.pos, p.keyword_or_string()
        if name in attributes:
            raise p.error(f"duplicate key '{name}' in dictionary attribute", start)
        p.expect("=")
        attributes[name] = _read_case(p, name) if name in _ENUMS and p.peek_keyword() else p.attribute()

    if p.at("{"):
        p.delimited("{", "}", read_entry)


def _read_case(p: ir.OpParser, name: str) -> ir.Attribute:
    start, case = p.pos, p.keyword()
    try:
        return ir.parse_attribute(f"{_ENUMS[name]}<{case}>", p.context)
    except ir.ParseError:
        raise p.error(f"invalid {name} value: {case}", start) from None


def print_bare_enums(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    entries = []
    for name, value in attributes.items():
        text = p.show.stripped(value)[1:-1] if attribute_name(value) == _ENUMS.get(name) else p.show(value)
        entries.append(f"{p.show.keyword_or_string(name)} = {text}")
    return f"{{{', '.join(entries)}}}" if entries else ""


def parse_branch_signature(p: ir.OpParser) -> tuple[list[ir.Reference], ir.Type, Sequence[ir.Type], Sequence[ir.Type]]:
    """The names before the inputs mean nothing: each region declares its arguments again."""
    if not p.accept("("):
        p.expect(":")
        return [], p.type(), [], parse_arrow_types(p)
    (inputs,) = parse_each(p, [], "=", kinds=_ASSIGNMENTS)
    p.expect(")")
    p.expect(":")
    condition, signature = p.type(), type_of_class(p, ir.FunctionType, "function type")
    return inputs, condition, signature.inputs, signature.results


def print_branch_signature(
    p: ir.OpPrinter,
    op: ir.Operation,
    inputs: Sequence[ir.Value],
    condition: ir.Type,
    types: Sequence[ir.Type],
    results: Sequence[ir.Type],
) -> str:
    if not inputs:
        return f": {p.show(condition)} -> {p.show.result_types(results)}"
    assignments = print_each(p, op, op.regions[0].arguments, " = ", inputs, kinds=_ASSIGNMENTS)
    return f"({assignments}) : {p.show(condition)} {p.show.function_type(types, results)}"


def _shape_and_element(type: ir.Type | None) -> tuple[ir.DenseElementsAttr, ir.TypeAttr] | None:
    if not isinstance(type, ir.RankedTensorType | ir.VectorType | ir.MemRefType):
        return None
    sizes = [_DYNAMIC if size == ir.DYNAMIC else size for size in type.shape]
    shape = ir.DenseElementsAttr.get(ir.RankedTensorType.get([len(sizes)], ir.IndexType.get()), sizes)
    return shape, ir.TypeAttr.get(type.element_type)


def parse_variable_op_type_or_initial_value(
    p: ir.OpParser,
) -> tuple[ir.DenseElementsAttr, ir.TypeAttr, ir.Attribute | None]:
    value = p.attribute() if p.accept("=") else None
    if value is None:
        p.expect(":")
    if described := _shape_and_element(p.type() if value is None else getattr(value, "type", None)):
        return *described, value
    raise p.error("expected ranked type", p.op_offset)


def print_variable_op_type_or_initial_value(
    p: ir.OpPrinter, op: ir.Operation, shape: ir.DenseElementsAttr, element: ir.TypeAttr, value: ir.Attribute | None
) -> str:
    try:
        sizes = [ir.DYNAMIC if size == _DYNAMIC else size for size in shape.values()]
        type = ir.RankedTensorType.get(sizes, element.value)
    except ValueError:
        raise p.decline() from None
    if _shape_and_element(type if value is None else getattr(value, "type", None)) != (shape, element):
        raise p.decline()
    return f": {p.show(type)}" if value is None else f"= {p.show(value)}"
