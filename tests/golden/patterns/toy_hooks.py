"""The hand-written fold and pattern of toy."""

from __future__ import annotations

import toy

from odsgen import ir, rewrite


def fold_square(op: toy.SquareOp) -> rewrite.Folded:
    held = rewrite.constant_value(op.input)
    return ir.IntegerAttr.get(held.type, held.value**2) if isinstance(held, ir.IntegerAttr) else None


def canonicalize_trace(op: toy.TraceOp, rewriter: rewrite.Rewriter) -> bool:
    if "keep" in op.attributes:
        return False
    rewriter.replace_op(op, op.input)
    return True
