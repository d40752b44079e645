"""Directives for lists of indices in which each entry is a number or a value."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.numbers import short_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_I64 = ir.IntegerType.get(64)


def parse_dynamic_index_list(p: ir.OpParser) -> tuple[list[ir.Reference], ir.DenseArrayAttr]:
    return parse_delimited_index_list(p, "[", "]")


def print_dynamic_index_list(
    p: ir.OpPrinter, op: ir.Operation, dynamic: Sequence[ir.Value], static: ir.DenseArrayAttr | None
) -> str:
    return print_delimited_index_list(p, op, dynamic, static, "[", "]") if static else f"[{p.values(dynamic)}]"


def parse_delimited_index_list(p: ir.OpParser, open: str, close: str) -> tuple[list[ir.Reference], ir.DenseArrayAttr]:
    dynamic: list[ir.Reference] = []

    def read() -> int:
        if p.peek() != "%":
            return _static_index(p)
        dynamic.append(p.operand())
        return ir.DYNAMIC

    static = short_list(p) if open + close == "[]" else None
    if static is None:
        static = tuple(p.delimited(open, close, read, "in dynamic index list"))
    return dynamic, ir.DenseArrayAttr.get(_I64, static)


def _static_index(p: ir.OpParser) -> int:
    # MLIR reads `[4]`, its spelling of a scalable size, in every such list, and takes it for 4.
    bracketed = p.accept("[")
    number = p.signed_integer(64)
    if bracketed:
        p.expect("]")
    return number


def print_delimited_index_list(
    p: ir.OpPrinter, op: ir.Operation, dynamic: Sequence[ir.Value], static: ir.DenseArrayAttr, open: str, close: str
) -> str:
    if static.values.count(ir.DYNAMIC) != len(dynamic):
        raise p.decline()
    if not dynamic:
        return f"{open}{str([*static.values])[1:-1]}{close}"
    names = map(p.value, dynamic)
    return f"{open}{', '.join([next(names) if n == ir.DYNAMIC else str(n) for n in static.values])}{close}"
