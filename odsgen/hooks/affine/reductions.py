"""For each `arith.AtomicRMWKind`, the op that combines two numbers and the number that changes nothing."""

from __future__ import annotations

from math import inf, nan
from typing import Any

from odsgen import ir
from odsgen.ir.builtin.integers import integer_width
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


def combiner(kind: arith.AtomicRMWKind) -> Any:
    """The op's class. `assign` has none."""
    return arith.DIALECT.ops.get(f"arith.{kind.name}" + "i" * (kind.name[-1] in "su"))
