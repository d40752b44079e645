"""Numbers, vectors and structs between Python and the scalars of a frame."""

from __future__ import annotations

import numbers
from collections.abc import Iterator
from typing import Any

import numpy as np

from odsgen import ir
from odsgen.ir.builtin.attributes import float_format
from odsgen_dialects import llvm

Array = np.ndarray[Any, np.dtype[Any]]

_FLOAT_NAMES = {"f16": "float16", "f32": "float32", "f64": "float64", "bf16": "bfloat16"}
_UNSIGNED_64 = ir.IntegerType.get_unsigned(64)


class MismatchError(Exception):
    """A value is not of a type. The text says what it is instead."""


def dtypes_of(element: ir.Type) -> list[np.dtype[Any]]:
    """Those that can hold such elements; results have the first. numpy has bfloat16 once ml_dtypes is imported."""
    names: list[str] = []
    match element:
        case ir.IndexType():
            names = ["int64", "uint64"]
        case ir.IntegerType(1):
            names = ["bool"]
        case ir.IntegerType(width) if width in (8, 16, 32, 64):
            names = [f"int{width}"] * (not element.is_unsigned) + [f"uint{width}"] * (not element.is_signed)
        case ir.FloatType() if element.name in _FLOAT_NAMES:
            names = [_FLOAT_NAMES[element.name]]
        case ir.ComplexType(ir.FloatType() as part) if part.name in ("f32", "f64"):
            names = [f"complex{2 * part.width}"]
    return [np.dtype(name) for name in names if name in np.sctypeDict]


def is_plain(type: ir.Type) -> bool:
    """Whether `to_scalars` and `from_scalars` take the type."""
    if isinstance(type, llvm.StructType):
        return not type.opaque and all(map(is_plain, type.body))
    if isinstance(type, ir.VectorType):
        return bool(dtypes_of(type.element_type))
    if isinstance(type, ir.ComplexType):
        return isinstance(type.element_type, ir.FloatType)
    return isinstance(type, ir.IntegerType | ir.IndexType | ir.FloatType | llvm.PointerType)


def as_array(type: ir.ShapedType, value: object) -> Array:
    """The value as an array over the same memory, if it has the type's elements and shape."""
    if not (hasattr(value, "__array__") or hasattr(value, "__array_interface__") or _is_buffer(value)):
        raise MismatchError(f"{describe(value)}, which is not an array")
    array = np.asarray(memoryview(value) if isinstance(value, bytes) else value)
    shape = type.shape if isinstance(type, ir.RankedType) else array.shape
    fits = len(shape) == array.ndim and all(want in (have, ir.DYNAMIC) for want, have in zip(shape, array.shape))  # noqa: B905
    if not fits or array.dtype not in dtypes_of(type.element_type):
        raise MismatchError(describe(array))
    return array


def _is_buffer(value: Any) -> bool:
    try:
        memoryview(value)
    except TypeError:
        return False
    return True


def describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with shape {value.shape}"
    return "None" if value is None else f"a value of type {type(value).__name__}"


def to_scalars(type: ir.Type, value: object) -> list[int]:
    if isinstance(type, llvm.StructType):
        if not isinstance(value, tuple) or len(value) != len(type.body):
            raise MismatchError(f"a tuple of {len(value)}" if isinstance(value, tuple) else describe(value))
        return [bits for pair in zip(type.body, value, strict=True) for bits in to_scalars(*pair)]
    if isinstance(type, ir.VectorType):
        return [bits for lane in as_array(type, value).ravel().tolist() for bits in to_scalars(type.element_type, lane)]
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(type, ir.ComplexType):
        if isinstance(value, numbers.Complex):
            return [*to_scalars(type.element_type, value.real), *to_scalars(type.element_type, value.imag)]
    elif isinstance(type, ir.FloatType):
        if isinstance(value, numbers.Real):
            try:
                return [float_format(type).encode(float(value))]
            except (OverflowError, ValueError):
                raise MismatchError("a number that it cannot hold") from None
    elif isinstance(value, numbers.Integral):
        integer = _integer_type(type)
        low = 0 if integer.is_unsigned else -(1 << integer.width - 1)
        if low <= int(value) < 1 << integer.width - integer.is_signed:
            return [int(value)]
        raise MismatchError(f"{value if int(value).bit_length() < 200 else 'a number'}, which it cannot hold")
    raise MismatchError(describe(value))


def from_scalars(type: ir.Type, scalars: Iterator[int]) -> Any:
    if isinstance(type, llvm.StructType):
        return tuple([from_scalars(member, scalars) for member in type.body])
    if isinstance(type, ir.VectorType):
        lanes = [from_scalars(type.element_type, scalars) for _ in range(type.element_count)]
        return np.array(lanes, dtypes_of(type.element_type)[0]).reshape(type.shape)
    if isinstance(type, ir.ComplexType):
        return complex(from_scalars(type.element_type, scalars), from_scalars(type.element_type, scalars))
    if isinstance(type, ir.FloatType):
        return float_format(type).decode(next(scalars) % (1 << type.width))
    integer, number = _integer_type(type), next(scalars)
    if integer.width == 1 and integer.is_signless:
        return bool(number)
    return number % (1 << integer.width) if integer.is_unsigned else number


def _integer_type(type: ir.Type) -> ir.IntegerType:
    if isinstance(type, ir.IntegerType):
        return type
    return _UNSIGNED_64 if isinstance(type, llvm.PointerType) else ir.IntegerType.get(64)
