"""Integers of any width: wrapping, and decimal text beyond the number of digits that Python agrees to convert."""

from __future__ import annotations

from odsgen.ir.builtin.types import IndexType, IntegerType
from odsgen.limits import MAX_INTEGER_DIGITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.interned import Type

_SAFE_DIGITS = 600  # a host cannot set Python's limit below 640
_SAFE_BITS = 1990


def integer_width(type: Type) -> int:
    """The number of bits in a constant of an integer or index type."""
    if isinstance(type, IntegerType):
        return type.width
    if isinstance(type, IndexType):
        return 64
    raise ValueError(f"expected an integer or index type, not '{type}'")


def is_bit(type: Type) -> bool:
    """Whether `type` is `i1`, `si1` or `ui1`."""
    return isinstance(type, IntegerType) and type.width == 1


def to_unsigned(value: int, width: int) -> int:
    return value if value >= 0 and value.bit_length() <= width else value & ((1 << width) - 1)


def to_signed(value: int, width: int) -> int:
    if value.bit_length() < width:
        return value
    value = to_unsigned(value, width)
    return value - (1 << width) if width and value >> (width - 1) else value


def wrap(value: int, type: Type) -> int:
    """`value` cut to the type's width: unsigned for an unsigned type and for `i1`, and signed otherwise."""
    if isinstance(type, IntegerType) and (type.is_unsigned or (type.width == 1 and type.is_signless)):
        return to_unsigned(value, type.width)
    return to_signed(value, integer_width(type))


def literal_fits(magnitude: int, negative: bool, type: Type) -> bool:
    """Whether MLIR takes the literal for the type. A signless type takes both ranges; none takes `-0`."""
    width = integer_width(type)
    if negative:
        return magnitude > 0 and (magnitude - 1).bit_length() < width
    signed = width > 0 and (not isinstance(type, IntegerType) or type.is_signed)
    return magnitude.bit_length() <= width - signed


def parse_integer(digits: str) -> int:
    """The value of a decimal or `0x` literal without a sign."""
    hexadecimal = digits.startswith("0x")
    if len(digits) - 2 * hexadecimal > MAX_INTEGER_DIGITS:
        raise ValueError(f"integer literal is longer than the limit of {MAX_INTEGER_DIGITS} digits")
    if hexadecimal:
        return int(digits, 16)
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return parse_integer(digits[:-half]) * scale + parse_integer(digits[-half:])


def spell_integer(value: int) -> str:
    """Decimal, unless that has more digits than the reader takes."""
    if value.bit_length() <= _SAFE_BITS:
        return str(value)
    if value < 0:
        return "-" + spell_integer(-value)
    if value.bit_length() > 3 * MAX_INTEGER_DIGITS and value >= 10**MAX_INTEGER_DIGITS:
        return f"0x{value:X}"
    half = value.bit_length() * 3 // 20
    high, low = divmod(value, 10**half)
    return spell_integer(high) + spell_integer(low).zfill(half)
