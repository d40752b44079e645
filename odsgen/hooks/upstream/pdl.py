"""Directives of pdl and pdl_interp. They know pdl's types by name, as pdl_interp can be loaded without them."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.imported import type_name, type_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ITEMS = {f"!pdl.{mnemonic}": mnemonic for mnemonic in ("attribute", "operation", "type", "value")}


def range_of(item: ir.Type) -> ir.Type:
    """Any other type stays as it is, for the op's constraints to judge."""
    mnemonic = _ITEMS.get(type_name(item))
    return type_named(f"!pdl.range<{mnemonic}>") if mnemonic else item


def parse_range_type(p: ir.OpParser, items: Sequence[ir.Type]) -> ir.Type:
    if items:
        return range_of(items[0])
    p.expect(":")
    return p.type()


def print_range_type(p: ir.OpPrinter, op: ir.Operation, items: Sequence[ir.Type], type: ir.Type) -> str:
    if items and range_of(items[0]) is not type:
        raise p.decline()
    return "" if items else f": {p.show(type)}"


def parse_results_value_type(p: ir.OpParser, index: ir.Attribute | None) -> ir.Type:
    if index is None:
        return type_named("!pdl.range<value>")
    p.expect("->")
    return p.type()


def print_results_value_type(p: ir.OpPrinter, op: ir.Operation, index: ir.Attribute | None, type: ir.Type) -> str:
    if index is None and type_name(type) != "!pdl.range":
        raise p.decline()
    return "" if index is None else f" -> {p.show(type)}"


def parse_create_operation_op_results(p: ir.OpParser) -> tuple[list[ir.Reference], list[ir.Type], ir.UnitAttr | None]:
    if not p.accept("->"):
        return [], [], None
    if p.accept("<"):
        p.expect_keyword("inferred")
        p.expect(">")
        return [], [], ir.UnitAttr.get()
    p.expect("(")
    values = p.operands()
    p.expect(":")
    types = p.type_list()
    p.expect(")")
    return values, types, None


def print_create_operation_op_results(
    p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], types: Sequence[ir.Type], is_inferred: bool
) -> str:
    if values and is_inferred:
        raise p.decline()
    return f" -> ({p.values(values)} : {p.types(types)})" if values else " -> <inferred>" * is_inferred


def parse_item_variable(p: ir.OpParser, arguments: list[ir.Argument]) -> ir.Type:
    arguments.append(variable := p.argument(typed=True))
    assert variable.type
    return range_of(variable.type)


def print_item_variable(p: ir.OpPrinter, op: ir.Operation, arguments: Sequence[ir.BlockArgument], type: ir.Type) -> str:
    if [range_of(argument.type) for argument in arguments] != [type]:
        raise p.decline()
    return f"{p.value(arguments[0])} : {p.show(arguments[0].type)}"
