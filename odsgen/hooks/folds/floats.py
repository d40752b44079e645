"""IEEE arithmetic in every float type, rounded once to the nearest number. What a type cannot hold gives None."""

from __future__ import annotations

import math
import operator

from odsgen.ir import FloatAttr
from odsgen.ir.builtin import floats as formats
from odsgen.ir.builtin.attributes import float_format
from odsgen.ir.support.floats import quotient

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction
    from typing import Any

    from odsgen.ir import Type

    Arithmetic = Callable[[FloatAttr, FloatAttr], FloatAttr | None]


def is_nan(a: FloatAttr) -> bool:
    return math.isnan(a.value)


def is_finite(a: FloatAttr) -> bool:
    return float_format(a.type).split(a.bits) is not None


def exact(a: FloatAttr) -> float | Fraction:
    """The number itself: a fraction where the type is wider than a Python float."""
    return formats.exact(a.value)


def nearest(type: Type, number: float | Fraction) -> FloatAttr | None:
    try:
        rounded = FloatAttr.from_bits(type, float_format(type).encode(number))
    except ValueError:
        return None
    is_lost = (number == 0 and rounded.value != 0) or (abs(number) == math.inf and is_finite(rounded))
    return None if is_lost else rounded


def _quiet(nan: FloatAttr) -> FloatAttr:
    """The top bit of the payload marks a quiet NaN, in the types that have such a bit."""
    quieted = FloatAttr.from_bits(nan.type, nan.bits | (1 << float_format(nan.type).precision) // 4)
    return quieted if is_nan(quieted) else nan


def _arithmetic(compute: Callable[[Any, Any], Any]) -> Arithmetic:
    def rounded(a: FloatAttr, b: FloatAttr) -> FloatAttr | None:
        if is_nan(a) or is_nan(b):
            return _quiet(a if is_nan(a) else b)
        return nearest(a.type, float_format(a.type).compute(compute, a.value, b.value))

    return rounded


def _remainder(a: Any, b: Any) -> Any:
    if isinstance(a, float):
        return math.nan if b == 0 or math.isinf(a) else math.fmod(a, b)
    magnitude = abs(a) % abs(b) or 0.0
    return -magnitude if a < 0 else magnitude


add = _arithmetic(operator.add)
subtract = _arithmetic(operator.sub)
multiply = _arithmetic(operator.mul)
divide = _arithmetic(quotient)
remainder = _arithmetic(_remainder)


def negate(a: FloatAttr) -> FloatAttr | None:
    """In a type without a negative zero, zero and NaN are their own opposites."""
    flipped = FloatAttr.from_bits(a.type, a.bits ^ 1 << (a.type.width - 1))
    if float_format(a.type).precision == 1:  # It has no sign.
        return None
    return flipped if is_nan(flipped) == is_nan(a) else a


def _order(a: FloatAttr) -> tuple[float | Fraction, float]:
    return exact(a), math.copysign(1, a.value)


def _extreme(choose: Callable[..., FloatAttr], *, prefers_nan: bool) -> Arithmetic:
    """A signalling NaN wins either way."""

    def chosen(a: FloatAttr, b: FloatAttr) -> FloatAttr:
        if not (is_nan(a) or is_nan(b)):
            return choose(a, b, key=_order)
        winners = [each for each in (a, b) if is_nan(each) and (prefers_nan or _quiet(each) is not each)]
        return _quiet(winners[0]) if winners else b if is_nan(a) else a

    return chosen


maximum = _extreme(max, prefers_nan=True)
minimum = _extreme(min, prefers_nan=True)
max_number = _extreme(max, prefers_nan=False)
min_number = _extreme(min, prefers_nan=False)

# By the predicate without its first letter, which says what a NaN gives: `ord` and `uno` test nothing else.
_ORDERED_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    **{word: getattr(operator, word) for word in ("eq", "ne", "lt", "le", "gt", "ge")},
    "rd": lambda a, b: True,
    "no": lambda a, b: False,
}


def compare(predicate: str, a: FloatAttr, b: FloatAttr) -> bool:
    if predicate in ("true", "false"):
        return predicate == "true"
    if is_nan(a) or is_nan(b):
        return predicate.startswith("u")
    return _ORDERED_TESTS[predicate[1:]](exact(a), exact(b))


def convert(a: FloatAttr, type: Type) -> FloatAttr | None:
    """The same number in another type, if it is one there. Rounding is left to the program's own mode."""
    if is_nan(a):
        return _convert_nan(a, type)
    converted = nearest(type, exact(a))
    return converted if converted is not None and _order(converted) == _order(a) else None


def _convert_nan(nan: FloatAttr, type: Type) -> FloatAttr | None:
    """A quiet NaN keeps its sign and payload, if they fit."""
    source_bits, target_bits = (float_format(each).precision - 1 for each in (nan.type, type))
    payload = nan.bits & ((1 << source_bits) - 1)
    moved, lost = divmod(payload << target_bits, 1 << source_bits)
    plain = nearest(type, math.copysign(math.nan, nan.value) if payload else math.nan)
    if plain is None or lost or _quiet(nan) is not nan:
        return None
    converted = FloatAttr.from_bits(type, plain.bits | moved)
    return converted if is_nan(converted) else plain
