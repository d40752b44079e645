"""Builds conditions on buffers, and frees under them. What is known stays a `bool`, and costs no op."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects import arith, memref, scf

I1 = ir.IntegerType.get(1)

Condition = bool | ir.Value


def as_value(condition: Condition) -> ir.Value:
    return arith.ConstantOp.integer(I1, int(condition)).result if isinstance(condition, bool) else condition


def both(left: Condition, right: Condition) -> Condition:
    if isinstance(left, bool):
        return left and right
    return (right and left) if isinstance(right, bool) else arith.AndIOp(left, right).result


def either(left: Condition, right: Condition) -> Condition:
    if isinstance(left, bool):
        return left or right
    return (right or left) if isinstance(right, bool) else arith.OrIOp(left, right).result


def negated(condition: Condition) -> Condition:
    return not condition if isinstance(condition, bool) else arith.XOrIOp(condition, as_value(True)).result


class Addresses:
    """Tells at run time whether two memrefs lie in one buffer. It is for one place in the IR."""

    def __init__(self) -> None:
        self._known: dict[ir.Value, ir.Value] = {}

    def are_same(self, first: ir.Value, second: ir.Value) -> Condition:
        return first is second or arith.CmpIOp("eq", self._address(first), self._address(second)).result

    def _address(self, buffer: ir.Value) -> ir.Value:
        if buffer not in self._known:
            self._known[buffer] = memref.ExtractAlignedPointerAsIndexOp(buffer).results[0]
        return self._known[buffer]


def free_if(condition: Condition, buffer: ir.Value) -> None:
    """Free the whole buffer that a memref lies in."""
    if isinstance(condition, ir.Value):
        with ir.InsertionPoint(scf.IfOp([], condition).thenRegion.entry):
            free_if(True, buffer)
            scf.YieldOp()
    elif condition:
        is_strided = isinstance(buffer.type, ir.MemRefType) and buffer.type.get_strides_and_offset() is not None
        if is_strided and not isinstance(buffer.defining_op, memref.AllocOp):
            buffer = memref.ExtractStridedMetadataOp(buffer).results[0]
        memref.DeallocOp(buffer)
