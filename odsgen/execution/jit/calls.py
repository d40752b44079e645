"""Calls from Python into compiled code, and from there back into Python."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from odsgen import ir
from odsgen.execution.jit.arrays import Allocation, Descriptor, descriptor_of
from odsgen.execution.jit.bridges import Frame, can_cross
from odsgen.execution.jit.lowering import Boundary
from odsgen.execution.jit.numbers import (
    Array,
    MismatchError,
    as_array,
    describe,
    dtypes_of,
    from_scalars,
    is_plain,
    to_scalars,
)
from odsgen_dialects import llvm

_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p)
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
_JMP_BUF_BYTES = 1024  # More than any platform's.

_ARRAYS = ir.TensorType | ir.BaseMemRefType


class Crossing:
    """The frames of a function, or the reason why values cannot cross to or from it."""

    def __init__(self, boundary: Boundary, lowered: llvm.LLVMFuncOp) -> None:
        self.boundary = boundary
        types = [*boundary.written.inputs, *boundary.written.results]
        self.obstacle = next((f"Python has no value for '{type}'" for type in types if not _has_value(type)), None)
        if boundary.is_bare and any(isinstance(type, _ARRAYS) for type in types):
            self.obstacle = "it takes bare pointers"
        if not self.obstacle and not all(map(can_cross, (*lowered.argument_types(), *lowered.result_types()))):
            self.obstacle = f"Python has no values for '{lowered.function_type.value}'"
        self.arguments = Frame(() if self.obstacle else lowered.argument_types())
        self.results = Frame(() if self.obstacle else lowered.result_types())


def _has_value(type: ir.Type) -> bool:
    return bool(dtypes_of(type.element_type)) if isinstance(type, _ARRAYS) else is_plain(type)


class _Call:
    """One that is under way: where to jump to if Python raises inside it, and what was raised."""

    def __init__(self) -> None:
        self.way_out = ctypes.create_string_buffer(_JMP_BUF_BYTES)
        self.error: BaseException | None = None


class _Calls(threading.local):
    def __init__(self) -> None:
        self.stack: list[_Call] = []


_calls = _Calls()


class CompiledFunction:
    """Call it with a number or an array for each argument. It gives None, its one result, or a tuple of them."""

    def __init__(self, crossing: Crossing, address: int | None, code: object) -> None:
        self.name = crossing.boundary.name
        self.type = crossing.boundary.written
        self._crossing = crossing
        self._entry = _ENTRY(address) if address else None
        self._code = code  # The machine code goes when nothing holds this.

    def __repr__(self) -> str:
        return f"<compiled function {self.name} : {self.type}>"

    def __call__(self, *arguments: object) -> Any:
        crossing, count = self._crossing, len(self.type.inputs)
        if self._entry is None:
            raise TypeError(f"'{self.name}' cannot be called: {crossing.obstacle}")
        if len(arguments) != count:
            raise TypeError(f"'{self.name}' takes {count} argument{'s' * (count != 1)}, but got {len(arguments)}")
        passed = _Arguments(crossing.boundary, arguments)
        call, results = _Call(), ctypes.create_string_buffer(crossing.results.size)
        _calls.stack.append(call)
        try:
            self._entry(crossing.arguments.pack(passed.scalars), results, call.way_out)
        finally:
            _calls.stack.pop()
        if call.error is not None:
            raise call.error
        values = self._results(crossing.results.unpack(results.raw), passed.shared)
        return tuple(values) if len(values) > 1 else values[0] if values else None

    def _results(self, scalars: Iterator[int], shared: Sequence[Array]) -> list[Any]:
        types = self._crossing.boundary.on_buffers.results
        values = _read(types, scalars, is_result=True)
        buffers = {at: value for at, value in enumerate(values) if isinstance(value, Descriptor)}
        owned = dict(zip(buffers, values[len(self.type.results) :] or [True] * len(buffers), strict=True))
        owners = {each.allocated: Allocation(each.allocated) for at, each in buffers.items() if owned[at]}
        for at, descriptor in buffers.items():
            type, owner = self.type.results[at], owners.get(descriptor.allocated)
            assert isinstance(type, _ARRAYS)
            view = descriptor.view(type.element_type, owner or shared)
            # A tensor shares its memory with nothing. A memref may, if an array keeps that memory alive.
            is_kept = owner is not None or any(np.may_share_memory(view, each) for each in shared)
            values[at] = view if owned[at] or (is_kept and isinstance(type, ir.BaseMemRefType)) else view.copy()
        return values[: len(self.type.results)]


def _read(types: Sequence[ir.Type], scalars: Iterator[int], *, is_result: bool) -> list[Any]:
    return [
        Descriptor.read(type, scalars, is_result=is_result)
        if isinstance(type, ir.BaseMemRefType)
        else from_scalars(type, scalars)
        for type in types
    ]


class _Arguments:
    """The scalars for a call, and whatever they point into."""

    def __init__(self, boundary: Boundary, values: Sequence[object]) -> None:
        self.shared: list[Array] = []  # those that the function may write
        self._alive: list[object] = []
        triples = list(enumerate(zip(boundary.written.inputs, boundary.on_buffers.inputs, values, strict=True)))
        found: dict[int, list[int]] = {}
        for at, (type, buffer, value) in sorted(triples, key=lambda each: isinstance(each[1][0], ir.TensorType)):
            try:
                is_array = isinstance(type, _ARRAYS) and isinstance(buffer, ir.BaseMemRefType)
                found[at] = self._array(type, buffer, value) if is_array else to_scalars(type, value)
            except MismatchError as error:
                raise TypeError(f"argument #{at} of '{boundary.name}' must be {type}, but got {error}") from None
        self.scalars = [scalar for at in sorted(found) for scalar in found[at]]

    def _array(self, type: Any, buffer: Any, value: object) -> list[int]:
        array = as_array(type, value)
        fields = descriptor_of(buffer, array)
        if isinstance(type, ir.BaseMemRefType):
            if not array.flags.writeable or isinstance(value, np.generic):
                raise MismatchError("an array that is read-only")
            self.shared.append(array)
        elif fields is None or any(np.may_share_memory(array, each) for each in self.shared):
            array = array.copy()
            fields = descriptor_of(buffer, array)
        if fields is None:
            fault = f"strides of {array.strides} bytes" if array.flags.aligned else "elements that are not aligned"
            raise MismatchError(f"{describe(array)} and {fault}")
        self._alive.append(array)
        if isinstance(buffer, ir.MemRefType):
            return fields
        in_memory = (ctypes.c_int64 * len(fields))(*fields)
        self._alive.append(in_memory)
        return [array.ndim, ctypes.addressof(in_memory)]


def dispatcher(callbacks: Sequence[tuple[Crossing, Callable[..., Any]]]) -> Any:
    """The C function that compiled code calls for all of them."""

    def dispatch(number: int, arguments: int, results: int) -> int | None:
        try:
            crossing, function = callbacks[number]
            data = _call_back(crossing, function, ctypes.string_at(arguments, crossing.arguments.size))
            ctypes.memmove(results, data, len(data))
        except BaseException as error:  # It is raised again once compiled code has been left.
            _calls.stack[-1].error = error
            return ctypes.addressof(_calls.stack[-1].way_out)
        return None

    return _CALLBACK(dispatch)


def _call_back(crossing: Crossing, function: Callable[..., Any], frame: bytes) -> bytes:
    """The function gets copies of arrays, as it may keep them. What it writes to that of a memref is copied back."""
    boundary = crossing.boundary
    values = _read(boundary.on_buffers.inputs, crossing.arguments.unpack(frame), is_result=False)
    memrefs: list[tuple[Array, Array]] = []
    for at, type in enumerate(boundary.written.inputs):
        if isinstance(type, _ARRAYS):
            view = values[at].view(type.element_type, None)
            values[at] = view.copy()
            memrefs += [(view, values[at])] * isinstance(type, ir.BaseMemRefType)
    before = [view.tobytes() for view, _ in memrefs]
    returned, types = function(*values), boundary.written.results
    for (view, copy), old in zip(memrefs, before, strict=True):
        if copy.tobytes() != old:  # A constant's memory cannot be written at all.
            view[...] = copy
    results = [returned] if len(types) == 1 else returned if types else []
    try:
        if not isinstance(results, tuple | list) or len(results) != len(types):
            raise MismatchError(describe(returned))
        return crossing.results.pack([each for pair in zip(types, results, strict=True) for each in to_scalars(*pair)])
    except MismatchError as error:
        raise TypeError(f"'{boundary.name}' must return {', '.join(map(str, types))}, but gave {error}") from None
