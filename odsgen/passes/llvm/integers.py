"""Lowers the integer arithmetic that `arith` and `index` both have."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.elementwise import elementwise, one_to_one
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.passes.llvm.builder import Builder
    from odsgen.passes.llvm.patterns import Lowerings

_EQUALS: dict[type[ir.Operation], tuple[str, str]] = {
    llvm.AddOp: ("arith.addi", "index.add"),
    llvm.SubOp: ("arith.subi", "index.sub"),
    llvm.MulOp: ("arith.muli", "index.mul"),
    llvm.SDivOp: ("arith.divsi", "index.divs"),
    llvm.UDivOp: ("arith.divui", "index.divu"),
    llvm.SRemOp: ("arith.remsi", "index.rems"),
    llvm.URemOp: ("arith.remui", "index.remu"),
    llvm.AndOp: ("arith.andi", "index.and"),
    llvm.OrOp: ("arith.ori", "index.or"),
    llvm.XOrOp: ("arith.xori", "index.xor"),
    llvm.ShlOp: ("arith.shli", "index.shl"),
    llvm.AShrOp: ("arith.shrsi", "index.shrs"),
    llvm.LShrOp: ("arith.shrui", "index.shru"),
    llvm.SMaxOp: ("arith.maxsi", "index.maxs"),
    llvm.UMaxOp: ("arith.maxui", "index.maxu"),
    llvm.SMinOp: ("arith.minsi", "index.mins"),
    llvm.UMinOp: ("arith.minui", "index.minu"),
}


def add_integer_lowerings(lowerings: Lowerings, dialect: ir.Dialect) -> None:
    """`dialect` is `arith` or `index`."""
    ops = dialect.ops
    one_to_one(lowerings, {ops[name]: equal for equal, names in _EQUALS.items() for name in names if name in ops})
    for emit, names in _ROUNDING_DIVISIONS.items():
        elementwise(lowerings, *[ops[name] for name in names if name in ops])(emit)


def lower_signed_ceiling_division(
    op: ir.Operation, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value
) -> ir.Value:
    quotient, is_inexact, signs = _signed_division(b, type, lhs, rhs)
    rounds = llvm.and_(is_inexact, llvm.icmp("eq", *signs))
    return llvm.select(rounds, llvm.add(quotient, b.number(type, 1)), quotient)


def lower_signed_floor_division(op: ir.Operation, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value) -> ir.Value:
    quotient, is_inexact, signs = _signed_division(b, type, lhs, rhs)
    rounds = llvm.and_(is_inexact, llvm.icmp("ne", *signs))
    return llvm.select(rounds, llvm.sub(quotient, b.number(type, 1)), quotient)


def lower_unsigned_ceiling_division(
    op: ir.Operation, b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value
) -> ir.Value:
    quotient = llvm.udiv(lhs, rhs)
    is_inexact = llvm.icmp("ne", llvm.mul(quotient, rhs), lhs)
    return llvm.select(is_inexact, llvm.add(quotient, b.number(type, 1)), quotient)


def _signed_division(
    b: Builder, type: ir.Type, lhs: ir.Value, rhs: ir.Value
) -> tuple[ir.Value, ir.Value, tuple[ir.Value, ir.Value]]:
    """The quotient rounded towards zero, whether it was rounded, and whether each operand is negative."""
    quotient, zero = llvm.sdiv(lhs, rhs), b.number(type, 0)
    is_inexact = llvm.icmp("ne", llvm.mul(quotient, rhs), lhs)
    return quotient, is_inexact, (llvm.icmp("slt", lhs, zero), llvm.icmp("slt", rhs, zero))


_ROUNDING_DIVISIONS = {
    lower_signed_ceiling_division: ("arith.ceildivsi", "index.ceildivs"),
    lower_unsigned_ceiling_division: ("arith.ceildivui", "index.ceildivu"),
    lower_signed_floor_division: ("arith.floordivsi", "index.floordivs"),
}
