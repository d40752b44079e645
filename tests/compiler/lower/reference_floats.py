"""Floats as docs/rules.md has them, computed with fractions. It shares no code with the runtime."""

import math
import operator
from fractions import Fraction
from typing import NamedTuple

# Bits of precision, and the highest exponent.
FORMATS = {
    "f16": (11, 15),
    "bf16": (8, 127),
    "f32": (24, 127),
    "f64": (53, 1023),
    "f80": (64, 16383),
    "f128": (113, 16383),
}


class Real(NamedTuple):
    value: Fraction | float  # A float if it is zero, infinite or not a number.
    format: str | None = None


def decoded(name, bits):
    precision, top = FORMATS[name]
    stored = precision if name == "f80" else precision - 1
    exponent, fraction = bits >> stored & (2 * top + 1), bits & ((1 << precision - 1) - 1)
    sign = -1 if bits >> stored > 2 * top + 1 else 1
    if exponent == 2 * top + 1:
        return Real(math.nan if fraction else sign * math.inf, name)
    significand = fraction + (1 << precision - 1 if exponent else 0)
    return Real(sign * significand * Fraction(2) ** (max(exponent, 1) - top - precision + 1) or sign * 0.0, name)


def literal(digits):
    is_long = len(digits.partition("e")[0].replace(".", "").strip("-0")) > 17
    return Real(Fraction(digits if is_long else float(digits)) or float(digits))


def rounded(number, name):
    value = number.value if isinstance(number, Real) else Fraction(number) or 0.0
    if isinstance(value, float):
        return Real(value, name)
    precision, top = FORMATS[name or "f64"]
    exponent = abs(value.numerator).bit_length() - value.denominator.bit_length()
    exponent -= abs(value) < Fraction(2) ** exponent
    unit, sign = Fraction(2) ** (max(exponent, 1 - top) - precision + 1), -1 if value < 0 else 1
    nearest = round(value / unit) * unit
    return Real(sign * math.inf if abs(nearest) >= 2 ** (top + 1) else nearest or sign * 0.0, name)


def met(*numbers):
    names = {number.format for number in numbers if isinstance(number, Real)} - {None}
    names |= {"f32"} if {"f16", "bf16"} <= names else set()
    return [rounded(number, max(names, key=FORMATS.get, default=None)) for number in numbers]


def computed(operation, left, right):
    (a, name), (b, _) = met(left, right)
    signs = [x if isinstance(x, float) else 1.0 if x > 0 else -1.0 for x in (a, b)]
    if b == 0 and operation in (operator.truediv, operator.mod):  # The divisor was too small for the format.
        return Real(signs[0] * math.copysign(math.inf, b) if operation is operator.truediv else math.nan, name)
    if not all(map(math.isfinite, signs)):
        result = operation(*signs)
        return Real(a if abs(result) == 1 else result, name)
    if result := operation(Fraction(a), Fraction(b)):
        return rounded(result, name)
    return Real(operation(*signs), name)  # A zero, with the sign that it needs.


def is_nan(number):
    return number.value != number.value
