"""Directives for types: one that is written only when it is not the usual one, and the parameters of one."""

from __future__ import annotations

from odsgen import ir


def parse_leading_type_unless(p: ir.OpParser, usual: ir.Type) -> tuple[ir.Type, ir.Type]:
    first = p.type()
    return (first, p.type()) if p.accept(",") else (usual, first)


def print_leading_type_unless(
    p: ir.OpPrinter, op: ir.Operation, first: ir.Type, second: ir.Type, usual: ir.Type
) -> str:
    return p.show.spell(second) if first is usual else p.types((first, second))


def parse_keyword_or_string(p: ir.AttributeParser) -> str:
    return p.keyword_or_string()


def print_keyword_or_string(show: ir.Speller, text: str) -> str:
    return show.keyword_or_string(text)
