"""Combines numbers in the way that an `arith.AtomicRMWKind` names, by what the op of that kind computes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from odsgen import ir
from odsgen.execution import Fault
from odsgen.hooks.affine.reductions import combiner
from odsgen.rewrite.meanings import meaning_of
from odsgen_dialects import arith


@cache
def combining(kind: arith.AtomicRMWKind, type: ir.Type) -> Callable[[Any, Any], Any]:
    if (cls := combiner(kind)) is None:
        return lambda old, new: new
    with ir.InsertionPoint(block := ir.Block([type, type])):
        op = cls(*block.arguments)
    meaning = meaning_of(cls)
    if not (computation := meaning.of(op) if meaning and not isinstance(type, ir.ShapedType) else None):
        raise Fault(f"cannot combine values of type '{type}' by {kind.name}")
    return lambda old, new: (computation.compute(old, new) or [None])[0]
