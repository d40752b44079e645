"""Directives for ops with regions: the regions themselves, and the operands and result types in front of them."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.support.syntax import ensure_terminator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_operand_of_type(p: ir.OpParser, type: ir.Type) -> ir.Reference:
    operand = p.operand()
    p.resolve(operand, type)
    return operand


def print_operand_of_type(p: ir.OpPrinter, op: ir.Operation, value: ir.Value, type: ir.Type) -> str:
    return p.value(value)


def parse_arrow_types(p: ir.OpParser) -> list[ir.Type]:
    return p.result_types() if p.accept("->") else []


def print_arrow_types(p: ir.OpPrinter, op: ir.Operation, types: Sequence[ir.Type]) -> str:
    return f"-> {p.show.result_types(types)}" if types else ""


parse_arrow_types_in_parentheses = parse_arrow_types


def print_arrow_types_in_parentheses(p: ir.OpPrinter, op: ir.Operation, types: Sequence[ir.Type]) -> str:
    return f"-> ({p.types(types)})" if types else ""


def parse_region_arguments(p: ir.OpParser, arguments: list[ir.Argument]) -> None:
    arguments += p.delimited("(", ")", lambda: p.argument(typed=True))


def print_region_arguments(p: ir.OpPrinter, op: ir.Operation, arguments: Sequence[ir.BlockArgument]) -> str:
    return f"({', '.join(map(p.argument, arguments))})"


def parse_region_as_written(p: ir.OpParser) -> ir.Region:
    return p.region()


def print_region_as_written(p: ir.OpPrinter, op: ir.Operation, region: ir.Region) -> str:
    return p.region(region)


def parse_region_ending_with(
    p: ir.OpParser, arguments: Sequence[ir.Argument], terminator: str, always: bool
) -> ir.Region:
    region = p.region(arguments)
    ensure_terminator(p, terminator, region)
    return region


def print_region_ending_with(
    p: ir.OpPrinter,
    op: ir.Operation,
    arguments: Sequence[ir.BlockArgument],
    region: ir.Region,
    terminator: str,
    always: bool,
) -> str:
    is_shown = always or bool(op.results) or _holds_anything(region.entry.last_op)
    return p.region(region, arguments=False, terminator=is_shown)


def _holds_anything(op: ir.Operation | None) -> bool:
    return op is not None and bool(
        op.operands or op.attributes or any(block.first_op for region in op.regions for block in region.blocks)
    )
