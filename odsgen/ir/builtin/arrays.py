"""Dense attributes from and to other libraries' arrays, through the buffer protocol and numpy's array interface."""

from __future__ import annotations

import struct
import sys

from odsgen.ir.builtin import packing
from odsgen.ir.builtin.elements import DenseElementsAttr, number_type, static_type
from odsgen.ir.builtin.integers import integer_width, is_bit, wrap
from odsgen.ir.builtin.shaped import RankedTensorType
from odsgen.ir.builtin.types import ComplexType, FloatType, IntegerType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from odsgen.ir.builtin.attributes import DenseArrayAttr
    from odsgen.ir.builtin.elements import DenseResourceElementsAttr
    from odsgen.ir.builtin.shaped import RankedType
    from odsgen.ir.interned import Type

_FLOATS = {"e": "f16", "f": "f32", "d": "f64"}
_CODES = {"b1": "?", "f2": "e", "f4": "f", "f8": "d"}
_CODES |= {f"i{size}": code for size, code in zip((1, 2, 4, 8), "bhiq", strict=True)}
_CODES |= {f"u{size}": code for size, code in zip((1, 2, 4, 8), "BHIQ", strict=True)}
_TRUTH = bytes([0, *[1] * 255])


def from_array(array: Any, type: Type | None) -> DenseElementsAttr:
    try:
        view = memoryview(array)
    except (TypeError, ValueError):
        raise TypeError(f"expected an array of numbers, but got {array.__class__.__name__}") from None
    element_type = _element_type(view)
    own = RankedTensorType.get(view.shape or (), element_type)
    wanted = own if type is None else static_type(type)
    if wanted.shape != own.shape:
        raise ValueError(f"an array of the shape {list(own.shape)} is not a '{wanted}'")
    data = _little_endian(view, packing.byte_size(number_type(element_type) or element_type))
    if is_bit(element_type):
        data = data.translate(_TRUTH)
    if wanted.element_type is element_type:
        return DenseElementsAttr.from_data(wanted, data)
    numbers = packing.unpack_numbers(number_type(element_type) or element_type, data)
    if isinstance(element_type, ComplexType):
        if not isinstance(wanted.element_type, ComplexType):
            raise ValueError(f"an array of complex numbers is not a '{wanted}'")
        return DenseElementsAttr.get(wanted, zip(numbers[::2], numbers[1::2], strict=True))
    return DenseElementsAttr.get(wanted, numbers)


def _element_type(view: memoryview) -> Type:
    code = view.format.lstrip("@=<>!")
    if code == "?":
        return IntegerType.get(1)
    if code in _FLOATS:
        return FloatType.get(_FLOATS[code])
    if (part := {"F": "f", "D": "d"}.get(code, code.removeprefix("Z"))) in _FLOATS:
        return ComplexType.get(FloatType.get(_FLOATS[part]))
    if len(code) == 1 and code.lower() in "bhilqn":
        return IntegerType.get(8 * view.itemsize, "signless" if code.islower() else "unsigned")
    raise TypeError(f"no element type stands for an array's items of the format '{view.format}'")


def _little_endian(view: memoryview, size: int) -> bytes:
    """The numbers in row-major order, whatever the strides. Each has `size` bytes."""
    data = view.tobytes()
    if view.format[0] == "<" or (view.format[0] not in ">!" and sys.byteorder == "little"):
        return data
    swapped = bytearray(len(data))
    for byte in range(size):
        swapped[byte::size] = data[size - 1 - byte :: size]
    return bytes(swapped)


def array_interface(attribute: DenseElementsAttr) -> dict[str, object]:
    """It shares the attribute's bytes where it can, and a splat has strides of zero."""
    return _interface(attribute.type, attribute._data, is_splat=attribute.is_splat)


def interface_of_list(attribute: DenseArrayAttr) -> dict[str, object]:
    type = RankedTensorType.get([len(attribute.values)], attribute.element_type)
    return _interface(type, packing.pack_bits(attribute.element_type, attribute._exact))


def interface_of_resource(attribute: DenseResourceElementsAttr) -> dict[str, object]:
    type, data = static_type(attribute.type), attribute.resource.data
    scalar = number_type(type.element_type)
    size = packing.byte_size(scalar) * (1 if scalar is type.element_type else 2) if scalar else 0
    if data is None or len(data) != size * type.element_count:
        raise ValueError(f"the resource '{attribute.resource.name}' does not hold the bytes of a '{type}'")
    return _interface(type, data)


def _interface(type: RankedType, stored: bytes | tuple[str, ...], *, is_splat: bool = False) -> dict[str, object]:
    kind, data = _exported(type.element_type, stored)
    strides = (0,) * type.rank if is_splat else None
    return {"version": 3, "shape": type.shape, "typestr": f"<{kind}", "data": data, "strides": strides}


def buffer(attribute: DenseElementsAttr) -> memoryview:
    kind, data = _exported(attribute.type.element_type, attribute._data)
    if kind not in _CODES or not attribute.type.element_count or sys.byteorder != "little":
        raise BufferError(f"Python's memoryview cannot stand for a '{attribute.type}'")
    view: Any = memoryview(data * attribute.type.element_count if attribute.is_splat else data)
    shaped: memoryview = view.cast(_CODES[kind], attribute.type.shape)
    return shaped


def _exported(element_type: Type, data: bytes | tuple[str, ...]) -> tuple[str, bytes]:
    """numpy's name for the narrowest kind of item that holds each element exactly, and the stored elements as such."""
    scalar = number_type(element_type)
    is_complex = scalar is not element_type
    if isinstance(data, bytes) and isinstance(scalar, FloatType) and scalar.width <= 64:
        if scalar.name not in ("f32", "f64") and (is_complex or scalar.name != "f16"):
            numbers, scalar = packing.unpack_floats(scalar, data), FloatType.get("f32")
            data = packing.pack_floats(scalar, numbers)
        return f"c{scalar.width // 4}" if is_complex else f"f{scalar.width // 8}", data
    is_integer = scalar is not None and not is_complex and not isinstance(scalar, FloatType)
    if not (isinstance(data, bytes) and is_integer and integer_width(element_type) <= 64):
        raise TypeError(f"no array has items that hold '{element_type}': use values()")
    if element_type is IntegerType.get(1):
        return "b1", data
    size = next(size for size in (1, 2, 4, 8) if 8 * size >= integer_width(element_type))
    kind = f"{'u' if wrap(-1, element_type) > 0 else 'i'}{size}"
    if 8 * size != integer_width(element_type):
        integers = packing.unpack_bits(element_type, data)
        data = struct.pack(f"<{len(integers)}{_CODES[kind]}", *integers)
    return kind, data
