"""The syntax of Shardy's meshes and shardings."""

from __future__ import annotations

import odsgen_dialects.sdy as sdy
from odsgen import ir
from odsgen.ir.support.syntax import stripped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    T = TypeVar("T")


def _clause(p: ir.AttributeParser, name: str, brackets: str, read: Callable[[], T]) -> list[T]:
    """`, name={...}`, or nothing."""
    start = p.pos
    if p.accept(",") and p.accept_keyword(name):
        p.expect("=")
        return p.delimited(brackets[0], brackets[1], read)
    p.pos = start
    return []


def parse_mesh_attr(p: ir.AttributeParser) -> sdy.MeshAttr:
    def axis() -> tuple[str, int]:
        name = p.string()
        p.expect("=")
        return name, p.signed_integer(64)

    p.expect("<")
    axes = p.delimited("[", "]", axis)
    devices = _clause(p, "device_ids", "[]", lambda: p.signed_integer(64))
    p.expect(">")
    return sdy.MeshAttr.get([name for name, _ in axes], [size for _, size in axes], devices)


def print_mesh_attr(show: ir.Speller, item: sdy.MeshAttr) -> str:
    axes = ", ".join([f"{show.string(name)}={size}" for name, size in zip(item.names, item.sizes, strict=True)])
    return f"<[{axes}]{f', device_ids={list(item.device_ids)}' if item.device_ids else ''}>"


def parse_axis_ref_attr(p: ir.AttributeParser) -> sdy.AxisRefAttr:
    name = p.string()
    if not p.accept(":"):
        return sdy.AxisRefAttr.get(name)
    p.expect("(")
    before = p.signed_integer(64)
    p.expect(")")
    return sdy.AxisRefAttr.get(name, (before, p.signed_integer(64)))


def print_axis_ref_attr(show: ir.Speller, item: sdy.AxisRefAttr) -> str:
    return show.string(item.name) + (":({}){}".format(*item.part) if item.part else "")


def _in_braces(show: ir.Speller, axes: Iterable[sdy.AxisRefAttr], *more: str) -> str:
    return "{" + ", ".join([*(print_axis_ref_attr(show, axis) for axis in axes), *more]) + "}"


def parse_dimension_sharding_attr(p: ir.AttributeParser) -> sdy.DimensionShardingAttr:
    start, read = p.pos, p.delimited("{", "}", lambda: None if p.accept("?") else parse_axis_ref_attr(p))
    if None in read[:-1]:
        raise p.error("expected '?' only after the last axis", start)
    start, word = p.pos, p.optional_keyword()
    if word and not (word[0] == "p" and word[1:].isdigit() and len(word) < 20):
        raise p.error(f"expected a priority such as 'p1', but found '{word}'", start)
    return sdy.DimensionShardingAttr.get(filter(None, read), None not in read, int(word[1:]) if word else None)


def print_dimension_sharding_attr(show: ir.Speller, item: sdy.DimensionShardingAttr) -> str:
    priority = "" if item.priority is None else f"p{item.priority}"
    return _in_braces(show, item.axes, *["?"] * (not item.is_closed)) + priority


def parse_tensor_sharding_attr(p: ir.AttributeParser) -> sdy.TensorShardingAttr:
    p.expect("<")
    mesh = parse_mesh_attr(p) if p.accept_keyword("mesh") else ir.SymbolRefAttr.get(p.symbol_name())
    p.expect(",")
    dimensions = p.delimited("[", "]", lambda: parse_dimension_sharding_attr(p))
    others = [_clause(p, name, "{}", lambda: parse_axis_ref_attr(p)) for name in ("replicated", "unreduced")]
    p.expect(">")
    return sdy.TensorShardingAttr.get(mesh, dimensions, *others)


def print_tensor_sharding_attr(show: ir.Speller, item: sdy.TensorShardingAttr) -> str:
    mesh = f"mesh{print_mesh_attr(show, item.mesh)}" if isinstance(item.mesh, sdy.MeshAttr) else show.spell(item.mesh)
    dimensions = ", ".join([print_dimension_sharding_attr(show, each) for each in item.dimensions])
    others = ("replicated", item.replicated), ("unreduced", item.unreduced)
    return f"<{mesh}, [{dimensions}]{''.join([f', {name}={_in_braces(show, axes)}' for name, axes in others if axes])}>"


def parse_shardings(p: ir.OpParser) -> sdy.TensorShardingPerValueAttr:
    return sdy.TensorShardingPerValueAttr.get(p.delimited("[", "]", lambda: stripped(p, sdy.TensorShardingAttr)))


def print_shardings(p: ir.OpPrinter, op: ir.Operation, shardings: sdy.TensorShardingPerValueAttr) -> str:
    return f"[{', '.join(map(p.show.stripped, shardings.shardings))}]"
