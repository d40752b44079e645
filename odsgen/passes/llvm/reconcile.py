"""`--reconcile-unrealized-casts`: removes the casts that cancel out, and explains the others."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite import ConversionError
from odsgen.rewrite.conversion.casts import reconcile_casts
from odsgen_dialects.builtin import UnrealizedConversionCastOp


def reconcile_unrealized_casts(root: ir.Operation, *, allow_leftovers: bool = False) -> None:
    """With `allow_leftovers`, casts that cannot be removed stay, for later passes."""
    leftovers = reconcile_casts([op for op in root.walk() if isinstance(op, UnrealizedConversionCastOp)])
    if leftovers and not allow_leftovers:
        from odsgen.passes.llvm.leftovers import explain

        raise ConversionError(*explain(root, leftovers))
