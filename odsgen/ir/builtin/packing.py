"""Packs the numbers of a tensor into little-endian bytes, and unpacks them, many at a time."""

from __future__ import annotations

import struct

from odsgen.ir.builtin.attributes import float_format
from odsgen.ir.builtin.integers import integer_width, to_unsigned, wrap
from odsgen.ir.builtin.types import FloatType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.interned import Type

_UNSIGNED_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
_FLOAT_CODES = {"f16": "e", "f32": "f", "f64": "d"}


def byte_size(type: Type) -> int:
    """The bytes that one number takes. Even one of no bits takes a byte, so that it can be counted."""
    return max((_width(type) + 7) // 8, 1)


def pack_bits(type: Type, values: Sequence[int]) -> bytes:
    """Packs integers, which wrap around, or the bits of floats."""
    width, size = _width(type), byte_size(type)
    if values and (min(values) < 0 or max(values).bit_length() > width):
        mask = (1 << width) - 1
        values = [value & mask for value in values]
    if size in _UNSIGNED_CODES:
        return struct.pack(f"<{len(values)}{_UNSIGNED_CODES[size]}", *values)
    return b"".join([value.to_bytes(size, "little") for value in values])


def unpack_bits(type: Type, data: bytes) -> Sequence[int]:
    """The integers, as `IntegerAttr.value` has them, or the bits of the floats."""
    width, size = _width(type), byte_size(type)
    is_float = isinstance(type, FloatType)
    values: Sequence[int]
    if size in _UNSIGNED_CODES:
        code = _UNSIGNED_CODES[size]
        values = struct.unpack(f"<{len(data) // size}{code if is_float or wrap(-1, type) > 0 else code.lower()}", data)
        if width == 8 * size:
            return values
    else:
        values = [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]
    return [to_unsigned(value, width) if is_float else wrap(value, type) for value in values]


def pack_floats(type: FloatType, values: Sequence[float]) -> bytes:
    """Packs Python floats, rounded to the type."""
    if type.name in _FLOAT_CODES:
        try:
            return struct.pack(f"<{len(values)}{_FLOAT_CODES[type.name]}", *values)
        except (OverflowError, struct.error):
            pass  # `struct` refuses what rounds to infinity
    if type.name == "bf16":
        return _pack_bfloats(type, values)
    return pack_bits(type, list(map(float_format(type).encode, values)))


def unpack_floats(type: FloatType, data: bytes) -> Sequence[float]:
    if type.name in _FLOAT_CODES:
        return struct.unpack(f"<{len(data) // byte_size(type)}{_FLOAT_CODES[type.name]}", data)
    return list(map(float_format(type).decode, unpack_bits(type, data)))


def unpack_numbers(type: Type, data: bytes) -> Sequence[float]:
    return unpack_floats(type, data) if isinstance(type, FloatType) else unpack_bits(type, data)


def pack_flags(flags: bytes) -> bytes:
    """Eight one-byte flags to a byte, the first in the lowest bit."""
    digits = flags[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits or b"0", 2).to_bytes((len(flags) + 7) // 8, "little")


def unpack_flags(data: bytes, count: int) -> bytes:
    digits = f"{int.from_bytes(data, 'little'):0{count}b}".encode()
    return digits[::-1][:count].translate(bytes.maketrans(b"01", b"\0\1"))


def _pack_bfloats(type: FloatType, values: Sequence[float]) -> bytes:
    """A bf16 is the upper half of an f32. Only near a tie, or for a NaN, can rounding twice go wrong."""
    single = FloatType.get("f32")
    encode = float_format(type).encode
    pairs = zip(unpack_bits(single, pack_floats(single, values)), values, strict=True)
    return pack_bits(
        type,
        [encode(value) if bits & 0xFFFF == 0x8000 or value != value else bits + 0x8000 >> 16 for bits, value in pairs],
    )


def _width(type: Type) -> int:
    return type.width if isinstance(type, FloatType) else integer_width(type)
