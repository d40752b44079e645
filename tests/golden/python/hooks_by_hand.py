"""The hand-written half of the `hooks` dialect."""

from __future__ import annotations

from collections.abc import Iterable

import hooks

from odsgen import ir


def is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, number))


def verify_range(op: hooks.RangeOp) -> None:
    if op.start is op.stop:
        raise op.error("is empty")


def result_names_range(op: hooks.RangeOp) -> Iterable[tuple[ir.Value, str]]:
    yield op.result, f"by {op.step.value}"


def cost_range(op: hooks.RangeOp, lanes: int) -> int:
    return len(op.operands) * lanes


def parse_bounds(p: ir.OpParser, keyword: str) -> tuple[ir.Reference, ir.Reference | None]:
    return p.operand(), p.operand() if p.accept_keyword(keyword) else None


def print_bounds(p: ir.OpPrinter, op: ir.Operation, start: ir.Value, stop: ir.Value | None, keyword: str) -> str:
    return p.value(start) + (f" {keyword} {p.value(stop)}" if stop else "")


def parse_prime(p: ir.OpParser) -> hooks.PrimeOp:
    return p.create(hooks.PrimeOp, attributes={"number": ir.IntegerAttr.get(ir.IntegerType.get(64), p.integer())})


def print_prime(p: ir.OpPrinter, op: hooks.PrimeOp) -> str | None:
    return f" {op.number.value:#x}" if len(op.attributes) == 1 else None
