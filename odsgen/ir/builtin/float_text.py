"""Spells floats as MLIR does: six digits if they read back, else as many as the format needs, else the bits."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.builtin.floats import FloatFormat

_SHORT_DIGITS = 6
_MOST_PADDING = 3  # zeros that may be written to avoid an exponent
_DOUBLE_PRECISION = 53


def spell_float(format: FloatFormat, bits: int) -> str:
    """A literal that reads back as exactly these bits."""
    parts = format.split(bits)
    if parts is not None:
        negative, significand, exponent = parts
        text = _spell_decimal(format, bits, negative, significand, exponent)
        # Literals are read as doubles, so for a wider format even the right digits may give another number.
        if text and (format.precision <= _DOUBLE_PRECISION or format.encode(float(text)) == bits):
            return text
    return f"0x{bits:X}"


def _spell_decimal(format: FloatFormat, bits: int, negative: bool, significand: int, exponent: int) -> str:
    """Empty if the digits would look like an integer."""
    sign = "-" if negative else ""
    if not significand:
        return sign + "0.000000e+00"
    whole, power = _as_decimal(significand, exponent)
    digits, scale = _round(whole, power, _SHORT_DIGITS)
    text = f"{sign}{digits[0]}.{digits[1:]:0<6}e{scale + len(digits) - 1:+03}"
    if format.precision <= _DOUBLE_PRECISION:
        short_bits = format.encode(float(text))
    else:
        short_bits = format.round(negative, int(digits) * 10 ** max(scale, 0), 10 ** max(-scale, 0))
    if short_bits == bits:
        return text
    precision = 2 + format.precision * 59 // 196
    text = _lay_out(*_round(whole, power, precision), precision)
    return text and sign + text


def _as_decimal(significand: int, exponent: int) -> tuple[int, int]:
    """`n` and `p` such that `n * 10**p` is exactly `significand * 2**exponent`."""
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    return (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)


def _round(whole: int, power: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits without trailing zeros, and the power of ten of the last.

    LLVM first cuts digits off by an estimate from the bit length (59/196 is just under log10(2)), and rounds half up
    only if some are left over. Its last digit is therefore not always the nearest, and we must give the same.
    """
    surplus = max(whole.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    digits = str(whole // 10**surplus)
    power += surplus
    if len(digits) > precision:
        power += len(digits) - precision
        digits = str(int(digits[:precision]) + (digits[precision] >= "5"))
    trimmed = digits.rstrip("0")
    return trimmed, power + len(digits) - len(trimmed)


def _lay_out(digits: str, power: int, precision: int) -> str:
    leading = power + len(digits) - 1
    if power > _MOST_PADDING or (power >= 0 and leading >= precision) or leading < -_MOST_PADDING:
        return f"{digits[0]}.{digits[1:] or '0'}E{leading:+}"
    if power >= 0:
        return ""
    return f"{digits[:power]}.{digits[power:]}" if leading >= 0 else f"0.{digits.zfill(-power)}"
