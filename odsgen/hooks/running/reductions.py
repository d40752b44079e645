"""Combines numbers in the way that an `arith.AtomicRMWKind` names, by what the op of that kind computes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import inf, nan
from typing import Any

from odsgen import ir
from odsgen.execution import Fault
from odsgen.ir.builtin.integers import integer_width
from odsgen.rewrite.meanings import meaning_of
from odsgen_dialects import arith

_NEUTRAL = {
    "addf": 0.0,
    "mulf": 1.0,
    "maximumf": -inf,
    "minimumf": inf,
    "maxnumf": nan,
    "minnumf": nan,
    "muli": 1,
    "andi": -1,
    "minu": -1,
    "addi": 0,
    "ori": 0,
    "xori": 0,
    "maxu": 0,
}


def neutral(kind: arith.AtomicRMWKind, type: ir.Type) -> float | None:
    """What a reduction starts with."""
    if kind.name in ("maxs", "mins"):
        return (1 << integer_width(type) >> 1) - (kind.name == "mins")
    return _NEUTRAL.get(kind.name)


@cache
def combining(kind: arith.AtomicRMWKind, type: ir.Type) -> Callable[[Any, Any], Any]:
    if kind.name == "assign":
        return lambda old, new: new
    cls: Any = arith.DIALECT.ops[f"arith.{kind.name}" + "i" * (kind.name[-1] in "su")]
    with ir.InsertionPoint(block := ir.Block([type, type])):
        op = cls(*block.arguments)
    meaning = meaning_of(cls)
    if not (computation := meaning.of(op) if meaning and not isinstance(type, ir.ShapedType) else None):
        raise Fault(f"cannot combine values of type '{type}' by {kind.name}")
    return lambda old, new: (computation.compute(old, new) or [None])[0]
