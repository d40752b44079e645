"""The calling convention: memrefs are passed field by field, and several results come back as one struct.

With bare pointers a memref is passed and returned as its aligned pointer alone, so its type must tell the rest.
"""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import UnsupportedError
from odsgen.passes.llvm.descriptors import Unranked, aligned_pointer, field_positions, pack, unpack
from odsgen.passes.llvm.types import POINTER
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from odsgen.passes.llvm.builder import Builder

BARE_MARK = "llvm.bareptr"


class Convention:
    """That of one function, which may be lowered already; or without one, that of a call through a pointer."""

    def __init__(self, b: Builder, function: ir.Operation | None) -> None:
        self.b = b
        self.is_bare = b.conversion.uses_bare_pointers or (function is not None and BARE_MARK in function.attributes)

    def is_descriptor(self, type: ir.Type) -> bool:
        return not self.is_bare and isinstance(type, ir.BaseMemRefType)

    def parameter_types(self, type: ir.Type) -> list[ir.Type]:
        """Those that stand for one parameter of a `func.func`."""
        converted = self._single_type(type)
        if self.is_bare or not isinstance(type, ir.BaseMemRefType):
            return [converted]
        assert isinstance(converted, llvm.StructType)
        return [converted.body[field[0]] if len(field) == 1 else self.b.index for field in field_positions(type)]

    def result_type(self, types: Sequence[ir.Type]) -> ir.Type | None:
        converted = [self._single_type(type) for type in types]
        return llvm.StructType.get(converted) if len(converted) > 1 else converted[0] if converted else None

    def signature(self, inputs: Sequence[ir.Type], results: Sequence[ir.Type], variadic: bool) -> llvm.LLVMFunctionType:
        parameters = [parameter for type in inputs for parameter in self.parameter_types(type)]
        return llvm.LLVMFunctionType.get(self.result_type(results) or llvm.VoidType.get(), parameters, variadic)

    def passed(self, type: ir.Type, value: ir.Value) -> list[ir.Value]:
        """The arguments that stand for a converted value."""
        if not isinstance(type, ir.BaseMemRefType):
            return [value]
        return [aligned_pointer(value)] if self.is_bare else unpack(type, value)

    def received(self, type: ir.Type, arguments: Sequence[ir.Value]) -> ir.Value:
        if not isinstance(type, ir.BaseMemRefType):
            return arguments[0]
        return pack(self.b, type, [*arguments, *arguments, *_static_fields(type)] if self.is_bare else arguments)

    def returned(self, results: Sequence[ir.Value]) -> ir.Value | None:
        """The one value for a function to return."""
        values = [self._result(result) for result in results]
        if len(values) < 2:
            return values[0] if values else None
        packed = llvm.mlir_poison(llvm.StructType.get([value.type for value in values]))
        for position, value in enumerate(values):
            packed = llvm.insertvalue(packed, value, [position])
        return packed

    def results_of_call(self, types: Sequence[ir.Type], call: llvm.CallOp) -> list[ir.Value]:
        values: Iterable[ir.Value] = call.results
        if len(types) > 1:
            values = [llvm.extractvalue(call.results[0], [position]) for position in range(len(types))]
        return [self._result_of_call(type, value) for type, value in zip(types, values, strict=True)]

    def _result(self, value: ir.Value) -> ir.Value:
        if self._is_pointer(value.type):
            return aligned_pointer(self.b.value(value))
        return _moved_to_heap(self.b, value) if isinstance(value.type, ir.UnrankedMemRefType) else self.b.value(value)

    def _result_of_call(self, type: ir.Type, value: ir.Value) -> ir.Value:
        if self._is_pointer(type):
            return self.received(type, [value])
        return _moved_to_stack(self.b, type, value) if isinstance(type, ir.UnrankedMemRefType) else value

    def _is_pointer(self, type: ir.Type) -> bool:
        return self.is_bare and isinstance(type, ir.BaseMemRefType)

    def _single_type(self, type: ir.Type) -> ir.Type:
        """The type of a value that is not taken apart."""
        converted = self.b.type(type)
        if not self._is_pointer(type):
            return converted
        _static_fields(type)
        assert isinstance(converted, llvm.StructType)
        return converted.body[0]


def _static_fields(type: ir.Type) -> list[int]:
    """The offset, sizes and strides of a memref that is passed as a bare pointer."""
    if isinstance(type, ir.MemRefType) and (layout := type.get_strides_and_offset()):
        fields = [layout[1], *type.shape, *layout[0]]
        if ir.DYNAMIC not in fields:
            return fields
    raise UnsupportedError(f"'{type}' cannot be passed as a bare pointer: its sizes, strides and offset must be static")


def _moved_to_heap(b: Builder, memref: ir.Value) -> ir.Value:
    """An unranked memref points into the stack of the function that made it. The caller frees this copy."""
    assert isinstance(memref.type, ir.UnrankedMemRefType)
    view = Unranked.of(b, memref)
    size = view.descriptor_bytes()
    (copy,) = b.call("malloc", [size], POINTER)
    llvm.intr_memcpy(copy, view.pointer, size, False)
    return pack(b, memref.type, [view.rank(), copy])


def _moved_to_stack(b: Builder, type: ir.UnrankedMemRefType, descriptor: ir.Value) -> ir.Value:
    rank, on_heap = unpack(type, descriptor)
    view = Unranked(b, type, rank, on_heap)
    view.give_room_on_stack()
    llvm.intr_memcpy(view.pointer, on_heap, view.descriptor_bytes(), False)
    b.call("free", [on_heap])
    return pack(b, type, [rank, view.pointer])
