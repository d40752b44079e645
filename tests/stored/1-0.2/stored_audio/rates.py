"""A function and a directive that are not in the hook module."""

from odsgen import ir


def is_common_rate(hertz: int) -> bool:
    return hertz in (4000, 8000, 44100, 48000)


def parse_times(p: ir.OpParser) -> ir.Reference | None:
    return p.operand() if p.accept_keyword("times") else None


def print_times(p: ir.OpPrinter, op: ir.Operation, count: ir.Value | None) -> str:
    return f"times {p.value(count)}" if count else ""
