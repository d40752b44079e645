"""Builds the arith ops that compute affine expressions, in the order that MLIR gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from odsgen import ir
from odsgen.hooks.affine.values import reduced
from odsgen.passes.lowering.indices import as_value
from odsgen_dialects import arith


def has_valid_divisors(expressions: Iterable[ir.AffineExpr]) -> bool:
    """Whether nothing is divided by a constant that is not positive, which an affine expression gives no meaning."""
    pending = list(expressions)
    while pending:
        match pending.pop():
            case ir.AffineBinaryExpr("mod" | "floordiv" | "ceildiv", _, ir.AffineConstantExpr(number)) if number <= 0:
                return False
            case ir.AffineBinaryExpr(_, left, right):
                pending += left, right
    return True


def evaluate(expression: ir.AffineExpr, operands: Sequence[ir.Value], dimensions: int) -> ir.Value:
    """`operands` are so many dimensions, and then the symbols."""
    return reduced(expression, dimensions, operands.__getitem__, as_value, lambda name, a, b: _OPERATORS[name](a, b))


def evaluate_map(map: ir.AffineMapAttr, operands: Sequence[ir.Value]) -> list[ir.Value]:
    return [evaluate(result, operands, map.value.num_dims) for result in map.value.results]


def greatest(values: Iterable[ir.Value]) -> ir.Value:
    return reduce(lambda left, right: arith.MaxSIOp(left, right).result, values)


def least(values: Iterable[ir.Value]) -> ir.Value:
    return reduce(lambda left, right: arith.MinSIOp(left, right).result, values)


def modulo(dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    """Never negative, unlike a remainder."""
    remainder = arith.RemSIOp(dividend, divisor)
    is_negative = arith.CmpIOp("slt", remainder, as_value(0))
    return arith.SelectOp(is_negative, arith.AddIOp(remainder, divisor), remainder).result


def _floor_divide(dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    """For a negative `a`, `a floordiv b` is `-1 - (-1 - a) / b`."""
    zero, minus_one = as_value(0), as_value(-1)
    is_negative = arith.CmpIOp("slt", dividend, zero)
    quotient = arith.DivSIOp(arith.SelectOp(is_negative, arith.SubIOp(minus_one, dividend), dividend), divisor)
    return arith.SelectOp(is_negative, arith.SubIOp(minus_one, quotient), quotient).result


def _ceil_divide(dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    """`a ceildiv b` is `(a - 1) / b + 1` for a positive `a`, and `-(-a / b)` for any other."""
    zero, one = as_value(0), as_value(1)
    not_positive = arith.CmpIOp("sle", dividend, zero)
    size = arith.SelectOp(not_positive, arith.SubIOp(zero, dividend), arith.SubIOp(dividend, one))
    quotient = arith.DivSIOp(size, divisor)
    return arith.SelectOp(not_positive, arith.SubIOp(zero, quotient), arith.AddIOp(quotient, one)).result


def _add(left: ir.Value, right: ir.Value) -> ir.Value:
    return arith.AddIOp(left, right).result


def _multiply(left: ir.Value, right: ir.Value) -> ir.Value:
    return arith.MulIOp(left, right, "nsw").result


_OPERATORS: dict[str, Callable[[ir.Value, ir.Value], ir.Value]] = {
    "+": _add,
    "*": _multiply,
    "mod": modulo,
    "floordiv": _floor_divide,
    "ceildiv": _ceil_divide,
}
