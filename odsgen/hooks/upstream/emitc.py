"""Directives of emitc."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.imported import type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def parse_header(p: ir.OpParser) -> tuple[ir.StringAttr, ir.UnitAttr | None]:
    is_standard, name = p.accept("<"), ir.StringAttr.get(p.string())
    if is_standard:
        p.expect(">")
    return name, ir.UnitAttr.get() if is_standard else None


def print_header(p: ir.OpPrinter, op: ir.Operation, name: ir.StringAttr, is_standard: bool) -> str:
    return f"<{p.show.string(name.value)}>" if is_standard else p.show.string(name.value)


def _initializer_type(type: Any) -> ir.Type:
    """An array starts as a tensor."""
    return ir.RankedTensorType.get(type.shape, type.elementType) if type_name(type) == "!emitc.array" else type


def parse_type_and_initializer(p: ir.OpParser) -> tuple[ir.TypeAttr, ir.Attribute | None]:
    type = p.type()
    return ir.TypeAttr.get(type), p.attribute(_initializer_type(type)) if p.accept("=") else None


def print_type_and_initializer(p: ir.OpPrinter, op: ir.Operation, type: ir.TypeAttr, value: ir.Attribute | None) -> str:
    if isinstance(value, ir.TypedAttr) and value.type is not _initializer_type(type.value):
        raise p.decline()
    return p.show(type.value) + ("" if value is None else f" = {p.show.without_type(value)}")
