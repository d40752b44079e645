"""Directives for types that are written only when they are not the usual one."""

from __future__ import annotations

from odsgen import ir


def parse_leading_type_unless(p: ir.OpParser, usual: ir.Type) -> tuple[ir.Type, ir.Type]:
    first = p.type()
    return (first, p.type()) if p.accept(",") else (usual, first)


def print_leading_type_unless(
    p: ir.OpPrinter, op: ir.Operation, first: ir.Type, second: ir.Type, usual: ir.Type
) -> str:
    return p.show.spell(second) if first is usual else p.types((first, second))
