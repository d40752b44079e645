"""Directives for the gpu dialect's ops."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects import gpu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_async_dependencies(p: ir.OpParser) -> tuple[ir.Type | None, list[ir.Reference]]:
    start, token = p.pos, None
    if p.accept_keyword("async"):
        if not names_results(p):
            raise p.error("needs to be named when marked 'async'", start)
        token = gpu.AsyncTokenType.get()
    return token, p.delimited("[", "]", p.operand) if p.at("[") else []


def names_results(p: ir.OpParser) -> bool:
    """Whether `=` stands in front of the op that is being read."""
    at = p.op_offset - 1
    while at > 0 and p.text[at].isspace():
        at -= 1
    line = p.text[p.text.rfind("\n", 0, at) + 1 : at + 1] if p.text.find("\n", at, p.op_offset) >= 0 else ""
    return at >= 0 and (p.text[at] == "=" or line.partition("//")[0].rstrip().endswith("="))


def print_async_dependencies(
    p: ir.OpPrinter, op: ir.Operation, token: ir.Type | None, dependencies: Sequence[ir.Value]
) -> str:
    return " ".join(["async"] * (token is not None) + [f"[{p.values(dependencies)}]"] * bool(dependencies))


def parse_offloading_handler(p: ir.OpParser) -> ir.Attribute:
    if not p.accept("<"):
        return gpu.SelectObjectAttr.get()
    handler = p.attribute()
    p.expect(">")
    return handler


def print_offloading_handler(p: ir.OpPrinter, op: ir.Operation, handler: ir.Attribute | None) -> str:
    return "" if handler is None or handler is gpu.SelectObjectAttr.get() else f"<{p.show.spell(handler)}>"


def parse_launch_size_type(
    p: ir.OpParser, cluster: ir.Reference | None
) -> tuple[ir.Type, ir.Type | None, ir.Type | None, ir.Type | None]:
    type = p.type() if p.accept(":") else ir.IndexType.get()
    of_cluster = type if cluster else None
    return type, of_cluster, of_cluster, of_cluster


def print_launch_size_type(
    p: ir.OpPrinter,
    op: ir.Operation,
    type: ir.Type,
    cluster: ir.Value | None,
    cluster_x: ir.Type | None,
    cluster_y: ir.Type | None,
    cluster_z: ir.Type | None,
) -> str:
    return "" if isinstance(type, ir.IndexType) else f": {p.show.spell(type)}"
