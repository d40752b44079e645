"""The functions on integers and floats that the language has for what ops compute. The prover knows each of them."""

from __future__ import annotations

import math

from odsgen import ir
from odsgen.ir.builtin.attributes import float_format
from odsgen.ir.builtin.floats import FORMATS, Float, exact
from odsgen.ir.builtin.integers import integer_width, to_signed, to_unsigned, wrap
from odsgen.ir.builtin.stored_numbers import stored_type as stored_type
from odsgen.ir.support import floats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction

    from odsgen.ir.builtin.floats import FloatFormat

# Each takes a fraction to an integer.
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "to_nearest_even": round,
    "downward": math.floor,
    "upward": math.ceil,
    "toward_zero": math.trunc,
    "to_nearest_away": lambda number: math.trunc(2 * number) - math.trunc(number),
}


def integer_type(type: ir.Type) -> ir.Type | None:
    scalar = type.element_type if isinstance(type, ir.ShapedType) else type
    return scalar if isinstance(scalar, ir.IntegerType | ir.IndexType) else None


def signed(number: int, type: ir.Type) -> int:
    return to_signed(number, integer_width(type))


def unsigned(number: int, type: ir.Type) -> int:
    return to_unsigned(number, integer_width(type))


def wrapped(number: int, type: ir.Type) -> int:
    return wrap(number, type)


def bit_xor(first: int, second: int) -> int:
    return first ^ second


def count_ones(number: int) -> int | None:
    return number.bit_count() if number >= 0 else None


def as_float(number: float) -> Float:
    """A number without a format of its own is an f64."""
    return number if isinstance(number, Float) else FORMATS["f64"].number(FORMATS["f64"].encode(number))


def _format_of(type: ir.Type) -> FloatFormat | None:
    scalar = type.element_type if isinstance(type, ir.ShapedType) else type
    return float_format(scalar) if isinstance(scalar, ir.FloatType) else None


def _fraction(number: float) -> Fraction:
    from fractions import Fraction  # Most folds do without.

    return Fraction(exact(number))


def _is_finite(number: float) -> bool:
    return number.format.split(number.bits) is not None if isinstance(number, Float) else abs(number) < math.inf


def nearest(number: float | Fraction, format: FloatFormat) -> Float | None:
    """None for a zero, an infinity, a NaN or a negative number in a format that has no such thing."""
    try:
        made = format.number(format.encode(number))
    except ValueError:
        return None
    value = exact(number) if isinstance(number, float) else number
    return None if (not value and made) or (abs(value) == math.inf and _is_finite(made)) else made


def rounded(number: float, type: ir.Type) -> float | None:
    format = _format_of(type)
    if format is None or (isinstance(number, Float) and number.format is format):
        return number if format else None
    return _moved_nan(number, format) if isinstance(number, Float) and number != number else nearest(number, format)


def _moved_nan(nan: Float, format: FloatFormat) -> float | None:
    """It keeps its sign, and what fits of its payload."""
    source_bits, target_bits = nan.format.precision - 1, format.precision - 1
    payload = nan.bits & ((1 << source_bits) - 1)
    plain = nearest(math.copysign(math.nan, nan) if payload else math.nan, format)
    if plain is None:
        return None
    moved = format.number(plain.bits | payload << target_bits >> source_bits)
    return moved if moved != moved else plain


def rounded_in_mode(number: float, type: ir.Type, mode: str) -> float | None:
    format = _format_of(type)
    if format is None or mode not in ROUNDINGS:
        return None
    if mode == "to_nearest_even" or not _is_finite(number) or not exact(number):
        return rounded(number, type)
    value, (least, greatest) = _fraction(number), map(_fraction, format.finite_range())
    if abs(value) > greatest and mode in ("toward_zero", "downward" if value > 0 else "upward"):
        return nearest(greatest if value > 0 else -greatest, format)
    exponent = value.numerator.bit_length() - value.denominator.bit_length()  # Exact, for a power of two below.
    step = max(_fraction(2) ** (exponent - format.precision + 1), least)
    return nearest(ROUNDINGS[mode](value / step) * step or math.copysign(0.0, number), format)


def integral(number: float, mode: str) -> float | None:
    number = as_float(number)
    if mode not in ROUNDINGS:
        return None
    if not _is_finite(number):
        return number if number == number else floats.quiet(number)
    return nearest(ROUNDINGS[mode](_fraction(number)) or math.copysign(0.0, number), number.format)


def truncated(number: float) -> int | None:
    return math.trunc(exact(number)) if _is_finite(number) else None


def is_infinite(number: float) -> bool:
    return number == number and not _is_finite(number)


def is_normal(number: float) -> bool:
    number = as_float(number)
    parts = number.format.split(number.bits)
    return parts is not None and parts[1].bit_length() == number.format.precision


def is_negative(number: float) -> bool:
    return math.copysign(1.0, as_float(number)) < 0


def with_sign(number: float, negative: bool) -> float | None:
    """In a format without a negative zero, zero and NaN are their own opposites."""
    number = as_float(number)
    if is_negative(number) == negative:
        return number
    if number.format.precision == 1:  # It has no sign.
        return None
    flipped = number.format.number(number.bits ^ number.format.sign_bit)
    return flipped if (flipped != flipped) == (number != number) else number


def float_bits(number: float) -> int:
    return as_float(number).bits


def float_from_bits(bits: int, type: ir.Type) -> float | None:
    return ir.FloatAttr.from_bits(type, to_unsigned(bits, type.width)).value if isinstance(type, ir.FloatType) else None


def square_root(number: float) -> float | None:
    number = as_float(number)
    if number != number or is_negative(number) or not _is_finite(number) or not exact(number):
        return (
            floats.quiet(number)
            if number != number
            else nearest(math.nan, number.format)
            if exact(number) < 0
            else number
        )
    value, scale = _fraction(number), 1 << 2 * number.format.precision
    square = value.numerator * value.denominator * scale * scale
    root = math.isqrt(square)
    # Half a unit more stands for the digits that follow, so that this is rounded once.
    return nearest(_fraction(2 * root + (root * root != square)) / (2 * scale * value.denominator), number.format)


def multiply_add(first: float, second: float, addend: float) -> float | None:
    if not (_is_finite(first) and _is_finite(second) and exact(first) and exact(second)):
        return floats.add(floats.multiply(first, second), addend)
    if not _is_finite(addend):
        return floats.add(first, addend)
    format = floats.common_format((first, second, addend)) or FORMATS["f64"]
    return nearest(_fraction(first) * _fraction(second) + _fraction(addend), format)
