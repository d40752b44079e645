"""What generated modules call for patterns and meanings. No other code should, and no name here may ever change."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import constant_value, scalar_constant
from odsgen.rewrite.dialects import Rewrites
from odsgen.rewrite.draft import Draft
from odsgen.rewrite.greedy.driver import apply_patterns
from odsgen.rewrite.manager.passes import Pass
from odsgen.rewrite.meanings import Case, Meaning, Outcome
from odsgen.rewrite.patterns import Pattern as AnyPattern
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.rewriter import Rewriter
from odsgen.rewrite.selection import Selector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from odsgen.rewrite.patterns import Producer

__all__ = [
    "Case",
    "Draft",
    "Meaning",
    "Outcome",
    "Pattern",
    "Rewriter",
    "Rewrites",
    "constant_value",
    "exact_float",
    "float_value",
    "integer_value",
    "is_number",
    "pattern_pass",
]


class Pattern(AnyPattern):
    """`producers` says what must give the first operands, in either order if the op is commutative."""

    __slots__ = ()

    def __init__(
        self,
        root: type[ir.Operation],
        apply: Callable[[Any, Any], bool],
        *,
        name: str | None = None,
        benefit: int = 1,
        producers: Sequence[Producer] = (),
    ) -> None:
        super().__init__(root, apply, name=name, benefit=benefit)
        self._producers = producers


def pattern_pass(name: str, patterns: list[Pattern], summary: str = "", anchor: str | None = None) -> Pass:
    selector = Selector(PatternIndex(patterns))

    def run(op: ir.Operation) -> None:
        apply_patterns(op, selector, max_iterations=None)

    return Pass(name, run, summary=summary, anchor=anchor)


def integer_value(value: ir.Value) -> int | None:
    """Signed, unless the type is unsigned or `i1`."""
    held = scalar_constant(value)
    return held.value if isinstance(held, ir.IntegerAttr) else None


def exact_float(value: ir.Value) -> float | None:
    held = scalar_constant(value)
    return held.value if isinstance(held, ir.FloatAttr) else None


def float_value(value: ir.Value) -> float | None:
    """For modules that compute with Python's floats: None also for a number that none of those holds exactly."""
    held = scalar_constant(value)
    if not isinstance(held, ir.FloatAttr):
        return None
    return held.value if held.type.width <= 64 or ir.FloatAttr.get(held.type, float(held.value)) is held else None


def is_number(value: ir.Value, number: float) -> bool:
    """A signless integer is read both ways, so that `-1` and `255` both find an `i8` of all ones. Zeros have signs."""
    held = constant_value(value)
    if held is None:
        return False
    if isinstance(held, ir.IntegerAttr) and held.value >= 0 and number >= 0:  # Both readings are the same.
        return held.value == number
    held = scalar_constant(value)
    if isinstance(held, ir.IntegerAttr):
        return held.value == number or (_is_signless(held.type) and number in (held.signed, held.unsigned))
    if not isinstance(held, ir.FloatAttr):
        return False
    from odsgen.ir.support.floats import identical  # The formats are loaded with the first float.

    return identical(held.value, number)


def _is_signless(type: ir.Type) -> bool:
    return not isinstance(type, ir.IntegerType) or type.is_signless
