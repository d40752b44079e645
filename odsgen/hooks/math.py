"""The functions that the ops of `math` compute with."""

from __future__ import annotations

import math

from odsgen.hooks.prelude.numbers import as_float, nearest

# Where C gives an infinity, Python raises what it also raises for a NaN.
_POLES = {
    **{(name, 0.0): -math.inf for name in ("log", "log2", "log10")},
    ("log1p", -1.0): -math.inf,
    ("atanh", -1.0): -math.inf,
    ("atanh", 1.0): math.inf,
}


def library(name: str, number: float) -> float | None:
    try:
        result = getattr(math, name)(float(number))
    except ValueError:
        result = _POLES.get((name, float(number)), math.nan)
    except OverflowError:
        result = math.copysign(math.inf, number) if name == "sinh" else math.inf
    return nearest(result, as_float(number).format)


def library_of_two(name: str, first: float, second: float) -> float | None:
    infinite = math.copysign(math.inf, first) if second % 2 == 1 else math.inf  # Only a power can be.
    try:
        result = getattr(math, name)(float(first), float(second))
    except ValueError:
        result = math.nan if first else infinite
    except OverflowError:
        result = infinite
    return nearest(result, as_float(first).format)


def wrapped_power(base: int, exponent: int, width: int) -> int:
    return pow(base, abs(exponent), 1 << width) if exponent >= 0 or abs(base) == 1 else 0
