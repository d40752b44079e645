"""The bit patterns of the floating-point formats, their numbers, and rounding to them."""

from __future__ import annotations

from math import copysign, frexp, inf, ldexp, nan

from odsgen.ir.builtin.float_text import spell_float

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction
    from typing import Any

_DOUBLE_PRECISION = 53

# How a format spends its special bit patterns.
_IEEE = "the highest exponent is for infinities and NaNs"
_NAN_ALL_ONES = "no infinity; NaN has every exponent and fraction bit set"
_NAN_NEGATIVE_ZERO = "no infinity; NaN takes the place of negative zero"
_FINITE = "no infinity and no NaN"


class Float(float):
    """A number of some format. To Python it is the nearest float and no more; rules and attributes read its bits."""

    __slots__ = ("bits", "format")
    bits: int
    format: FloatFormat

    def __reduce__(self) -> tuple[type[float], tuple[float]]:
        return float, (float(self),)


class LongLiteral(float):
    """A literal with more digits than a double has, which a wider format can use."""

    __slots__ = ("digits",)

    def __init__(self, digits: str) -> None:
        self.digits = digits


def exact(number: float) -> float | Fraction:
    """The number itself: a fraction if its format is wider than a double, unless it is zero or not finite."""
    if not (isinstance(number, Float) and number.format.is_wide):
        return number
    parts = number.format.split(number.bits)
    if parts is None or not parts[1]:
        return number
    from fractions import Fraction

    negative, significand, exponent = parts
    return (-significand if negative else significand) * Fraction(2) ** exponent


class FloatFormat:
    """A sign bit, a biased exponent and a fraction."""

    def __init__(self, exponent_bits: int, fraction_bits: int, bias: int, specials: str = _IEEE) -> None:
        self.precision = fraction_bits + 1
        self.is_wide = self.precision > _DOUBLE_PRECISION
        self._fraction_bits = fraction_bits
        self._specials = specials
        self._sign = 1 << (exponent_bits + fraction_bits)
        self.sign_bit = self._sign
        self._lowest_exponent = 1 - bias - fraction_bits  # the worth of the last bit of a subnormal number
        self._infinity = self._sign - (1 << fraction_bits)
        self._largest = {_IEEE: self._infinity - 1, _NAN_ALL_ONES: self._sign - 2}.get(specials, self._sign - 1)

    def spell(self, bits: int) -> str:
        """A literal that reads back as exactly these bits."""
        return spell_float(self, bits)

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        """Whether the number is negative, and `m` and `e` of its magnitude `m * 2**e`; `None` unless it is finite."""
        magnitude = bits & (self._sign - 1)
        if magnitude > self._largest or (bits == self._sign and self._specials is _NAN_NEGATIVE_ZERO):
            return None
        steps = max((magnitude >> self._fraction_bits) - 1, 0)
        return bits >= self._sign, magnitude - (steps << self._fraction_bits), self._lowest_exponent + steps

    def decode(self, bits: int) -> float:
        """The nearest Python float."""
        parts = self.split(bits)
        if parts is None:
            return self._decode_special(bits)
        negative, significand, exponent = parts
        try:
            # Dividing integers rounds once, even to a subnormal double.
            value = significand / (1 << -exponent) if exponent < -1074 else ldexp(significand, exponent)
        except OverflowError:
            value = inf
        return -value if negative else value

    def number(self, bits: int) -> Float:
        number = Float(self.decode(bits))
        number.format, number.bits = self, bits
        return number

    def encode(self, value: float | Fraction) -> int:
        """The bits of the nearest number, ties to even. Any value is rounded once, whatever its size."""
        if type(value) is float and value and -inf < value < inf:
            return self._round_double(value)
        if isinstance(value, Float):
            return value.bits if value.format is self else self._encode(exact(value))
        if isinstance(value, LongLiteral) and self.is_wide:
            from fractions import Fraction

            value = Fraction(value.digits)
        return self._encode(value)

    def compute(self, operation: Callable[[Any, Any], Any], a: float, b: float) -> Any:
        """What an arithmetic operation on two of its numbers gives, for `encode` to round.

        A double has more than twice the digits of the narrower formats, so rounding by way of one does no harm.
        """
        result = _compute_wide(operation, exact(a), exact(b)) if self.is_wide else operation(a, b)
        return nan if result != result else result  # The sign of a new NaN differs between processors.

    def spans(self, value: float | Fraction) -> bool:
        """Whether rounding the value gives a number near it, or an infinity."""
        return self._specials is _IEEE or -(top := self.decode(self._largest)) <= value <= top

    def positive_range(self) -> tuple[float, float]:
        """The least and the greatest finite number above zero, as the nearest Python floats."""
        return self.decode(0) or self.decode(1), self.decode(self._largest)

    def finite_range(self) -> tuple[Float, Float]:
        """The same as numbers of the format."""
        return self.number(int(not self.decode(0))), self.number(self._with_sign(False, self._largest))

    def contains(self, other: FloatFormat) -> bool:
        """Whether each number of the other format is sure to be one of this."""
        is_finer = self.precision >= other.precision and self._lowest_exponent <= other._lowest_exponent
        return self is other or (is_finer and self._specials is _IEEE and self._top_exponent() >= other._top_exponent())

    def round(self, negative: bool, numerator: int, denominator: int) -> int:
        """The bits of the number nearest to a fraction."""
        magnitude = 0
        if numerator:
            exponent = max(_floor_log2(numerator, denominator) - self._fraction_bits, self._lowest_exponent)
            steps = exponent - self._lowest_exponent
            # A significand that rounds up to the next power of two carries into the exponent by itself.
            magnitude = (steps << self._fraction_bits) + _nearest_multiple(numerator, denominator, exponent)
        return self._with_sign(negative, magnitude)

    def canonical(self, bits: int) -> int:
        """The pattern that stands for `bits`, where a format has several for one number."""
        return bits

    def _top_exponent(self) -> int:
        return (self._largest >> self._fraction_bits) + self._lowest_exponent + self._fraction_bits

    def _encode(self, value: float | Fraction) -> int:
        if value != value:
            return self._nan(copysign(1.0, value) < 0)
        if value in (inf, -inf):
            return self._overflow(value < 0)
        if value and isinstance(value, float):
            return self._round_double(value)
        numerator, denominator = value.as_integer_ratio()
        return self.round(numerator < 0 if numerator else copysign(1.0, value) < 0, abs(numerator), denominator)

    def _round_double(self, value: float) -> int:
        """As `round`, but quicker: scaling by a power of two is exact, and Python rounds ties to even."""
        exponent = max(frexp(value)[1] - self.precision, self._lowest_exponent)
        steps = exponent - self._lowest_exponent
        return self._with_sign(value < 0, (steps << self._fraction_bits) + round(ldexp(abs(value), -exponent)))

    def _with_sign(self, negative: bool, magnitude: int) -> int:
        if magnitude > self._largest:
            return self._overflow(negative)
        if negative and (magnitude or self._specials is not _NAN_NEGATIVE_ZERO):
            return self._sign | magnitude
        return magnitude

    def _decode_special(self, bits: int) -> float:
        infinite = self._specials is _IEEE and bits & (self._sign - 1) == self._infinity
        return copysign(inf if infinite else nan, -1.0 if bits >= self._sign else 1.0)

    def _overflow(self, negative: bool) -> int:
        if self._specials is _IEEE:
            return self._sign * negative | self._infinity
        return self._sign * negative | self._largest if self._specials is _FINITE else self._nan(negative)

    def _nan(self, negative: bool) -> int:
        if self._specials is _FINITE:
            raise ValueError("this float type has no NaN")
        if self._specials is _IEEE:
            return self._sign * negative | self._infinity | 1 << (self._fraction_bits - 1)
        return self._sign if self._specials is _NAN_NEGATIVE_ZERO else self._sign * negative | (self._sign - 1)


class _ExtendedFormat(FloatFormat):
    """x87's 80 bits: an IEEE format of 79 bits that also stores the leading bit of the significand."""

    _LEADING = 1 << 63

    def __init__(self) -> None:
        super().__init__(15, 63, 16383)
        self.sign_bit = 1 << 79

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        return None if self._is_unnormal(bits) else super().split(self._narrow(self.canonical(bits)))

    def _encode(self, value: float | Fraction) -> int:
        bits = super()._encode(value)
        return self._widen(bits) if value != value or value in (inf, -inf) else bits

    def _with_sign(self, negative: bool, magnitude: int) -> int:
        return self._widen(super()._with_sign(negative, magnitude))

    def canonical(self, bits: int) -> int:
        if self._is_unnormal(bits):
            return bits | 0x7FFF << 64
        return bits | 1 << 64 if bits & self._LEADING and not bits >> 64 & 0x7FFF else bits

    def _decode_special(self, bits: int) -> float:
        return nan if self._is_unnormal(bits) else super()._decode_special(self._narrow(bits))

    def _is_unnormal(self, bits: int) -> bool:
        return bool(bits >> 64 & 0x7FFF) and not bits & self._LEADING

    def _narrow(self, bits: int) -> int:
        return bits >> 64 << 63 | bits & (self._LEADING - 1)

    def _widen(self, bits: int) -> int:
        return bits >> 63 << 64 | (self._LEADING if bits >> 63 & 0x7FFF else 0) | bits & (self._LEADING - 1)


class _PowerOfTwoFormat(FloatFormat):
    """Eight bits of exponent and nothing else: no sign, no zero and no infinity."""

    _NAN = 0xFF

    def __init__(self) -> None:
        super().__init__(8, 0, 127, _NAN_ALL_ONES)

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        return None if bits == self._NAN else (False, 1, bits - 127)

    def spans(self, value: float | Fraction) -> bool:
        return 0 < value <= 2**127

    def round(self, negative: bool, numerator: int, denominator: int) -> int:
        if not numerator:
            return 0
        if negative:
            raise ValueError("f8E8M0FNU has no negative values")
        exponent = max(_floor_log2(numerator, denominator), -127)
        return min(exponent + 127 + (_nearest_multiple(numerator, denominator, exponent) == 2), self._NAN)

    def _round_double(self, value: float) -> int:
        return self.round(value < 0, *abs(value).as_integer_ratio())

    def _nan(self, negative: bool) -> int:
        return self._NAN


def _compute_wide(operation: Callable[[Any, Any], Any], a: float | Fraction, b: float | Fraction) -> Any:
    """Here only zeros, infinities and NaNs are floats. Beside one, just the sign of the other number matters."""
    if not isinstance(a, float) and not isinstance(b, float):
        return operation(a, b)
    other = b if isinstance(a, float) else a
    result = operation(*(x if isinstance(x, float) else -1.0 if x < 0 else 1.0 for x in (a, b)))
    return int(result) * (-other if other < 0 else other) if abs(result) == 1 else result


def _floor_log2(numerator: int, denominator: int) -> int:
    guess = numerator.bit_length() - denominator.bit_length()
    return guess - (numerator < denominator << guess if guess >= 0 else numerator << -guess < denominator)


def _nearest_multiple(numerator: int, denominator: int, exponent: int) -> int:
    """The fraction in units of `2**exponent`, rounded to the nearest integer, ties to even."""
    if exponent >= 0:
        denominator <<= exponent
    else:
        numerator <<= -exponent
    quotient, remainder = divmod(numerator, denominator)
    return quotient + (2 * remainder + (quotient & 1) > denominator)


FORMATS = {
    "f4E2M1FN": FloatFormat(2, 1, 1, _FINITE),
    "f6E2M3FN": FloatFormat(2, 3, 1, _FINITE),
    "f6E3M2FN": FloatFormat(3, 2, 3, _FINITE),
    "f8E3M4": FloatFormat(3, 4, 3),
    "f8E4M3": FloatFormat(4, 3, 7),
    "f8E4M3FN": FloatFormat(4, 3, 7, _NAN_ALL_ONES),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, _NAN_NEGATIVE_ZERO),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, _NAN_NEGATIVE_ZERO),
    "f8E5M2": FloatFormat(5, 2, 15),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, _NAN_NEGATIVE_ZERO),
    "f8E8M0FNU": _PowerOfTwoFormat(),
    "bf16": FloatFormat(8, 7, 127),
    "f16": FloatFormat(5, 10, 15),
    "tf32": FloatFormat(8, 10, 127),
    "f32": FloatFormat(8, 23, 127),
    "f64": FloatFormat(11, 52, 1023),
    "f80": _ExtendedFormat(),
    "f128": FloatFormat(15, 112, 16383),
}
