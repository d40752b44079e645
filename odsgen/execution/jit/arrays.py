"""numpy arrays as memref descriptors, and descriptors as arrays. Neither way copies the elements."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from odsgen import ir
from odsgen.execution.interpreter.values import row_major
from odsgen.execution.jit.numbers import Array, dtypes_of

_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [ctypes.c_void_p], None

_HEADER = 3  # The allocated and aligned pointers and the offset come before the sizes and strides.


def descriptor_of(type: ir.BaseMemRefType, array: Array) -> list[int] | None:
    """The fields of a ranked descriptor, or None if the array does not have the type's layout.

    The allocated pointer is null, so compiled code cannot free what numpy owns.
    """
    size, shape = array.itemsize, array.shape
    wanted, offset = [ir.DYNAMIC] * array.ndim, ir.DYNAMIC
    if isinstance(type, ir.MemRefType) and type.layout is None:
        wanted, offset = list(row_major(shape)), 0
    elif isinstance(type, ir.MemRefType) and (layout := type.get_strides_and_offset()):
        wanted, offset = list(layout[0]), layout[1]
    strides = []
    for at, (step, want) in enumerate(zip(array.strides, wanted, strict=True)):
        if shape[at] < 2 or not array.size:  # No step is ever taken.
            strides.append(row_major(shape)[at] if want == ir.DYNAMIC else want)
        elif step % size or want not in (ir.DYNAMIC, step // size):
            return None
        else:
            strides.append(step // size)
    if offset == ir.DYNAMIC:
        offset = _reach(shape, strides)[0]
    start = array.__array_interface__["data"][0] - offset * size
    return [0, start, offset, *shape, *strides] if array.flags.aligned else None


def _reach(shape: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    """How many elements of the buffer lie before the first one, and how many after it."""
    spans = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)] if all(shape) else []
    return -sum(span for span in spans if span < 0), sum(span for span in spans if span > 0)


class Descriptor(NamedTuple):
    allocated: int
    aligned: int
    offset: int
    shape: list[int]
    strides: list[int]

    @classmethod
    def read(cls, type: ir.BaseMemRefType, scalars: Iterator[int], *, is_result: bool) -> Descriptor:
        """An unranked memref points to its fields. For a result those are on the heap."""
        if isinstance(type, ir.MemRefType):
            rank, fields = type.rank, list(islice(scalars, _HEADER + 2 * type.rank))
        else:
            rank, address = next(scalars), next(scalars)
            fields = list((ctypes.c_int64 * (_HEADER + 2 * rank)).from_address(address))
            if is_result:
                _free(address)
        return cls(fields[0], fields[1], fields[2], fields[_HEADER : _HEADER + rank], fields[_HEADER + rank :])

    def view(self, element: ir.Type, owner: object) -> Array:
        """An array over the memory, which keeps `owner` alive."""
        dtype = dtypes_of(element)[0]
        if not all(self.shape):
            return np.empty(self.shape, dtype)
        (before, after), size = _reach(self.shape, self.strides), dtype.itemsize
        memory = _Memory(self.aligned + (self.offset - before) * size, (before + 1 + after) * size, owner)
        return np.ndarray(self.shape, dtype, np.asarray(memory), before * size, [each * size for each in self.strides])


class _Memory:
    def __init__(self, address: int, size: int, owner: object) -> None:
        self.__array_interface__ = {"version": 3, "shape": (size,), "typestr": "|u1", "data": (address, False)}
        self.owner = owner


class Allocation:
    """Memory from `malloc`, which is freed with this object."""

    def __init__(self, address: int) -> None:
        weakref.finalize(self, _free, address).atexit = False
