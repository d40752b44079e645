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


def parameter_types(b: Builder, type: ir.Type) -> list[ir.Type]:
    """Those that stand for one parameter of a `func.func`."""
    converted = _single_type(b, type)
    if not isinstance(type, ir.BaseMemRefType) or _is_bare(b, type):
        return [converted]
    assert isinstance(converted, llvm.StructType)
    return [converted.body[position[0]] if len(position) == 1 else b.index for position in field_positions(type)]


def result_type(b: Builder, types: Sequence[ir.Type]) -> ir.Type | None:
    converted = [_single_type(b, type) for type in types]
    return llvm.StructType.get(converted) if len(converted) > 1 else converted[0] if converted else None


def passed(b: Builder, type: ir.Type, value: ir.Value) -> list[ir.Value]:
    """The arguments that stand for a converted value."""
    if _is_bare(b, type):
        return [aligned_pointer(value)]
    return unpack(type, value) if isinstance(type, ir.BaseMemRefType) else [value]


def received(b: Builder, type: ir.Type, arguments: Sequence[ir.Value]) -> ir.Value:
    if _is_bare(b, type):
        arguments = [*arguments, *arguments, *map(b.size, _static_fields(type))]
    return pack(b, type, arguments) if isinstance(type, ir.BaseMemRefType) else arguments[0]


def returned(b: Builder, results: Sequence[ir.Value]) -> ir.Value | None:
    """The one value for a function to return."""
    values = [_result(b, result) for result in results]
    if len(values) < 2:
        return values[0] if values else None
    packed = llvm.mlir_poison(llvm.StructType.get([value.type for value in values]))
    for position, value in enumerate(values):
        packed = llvm.insertvalue(packed, value, [position])
    return packed


def results_of_call(b: Builder, types: Sequence[ir.Type], call: llvm.CallOp) -> list[ir.Value]:
    values: Iterable[ir.Value] = call.results
    if len(types) > 1:
        values = [llvm.extractvalue(call.results[0], [position]) for position in range(len(types))]
    return [_result_of_call(b, type, value) for type, value in zip(types, values, strict=True)]


def _result(b: Builder, value: ir.Value) -> ir.Value:
    if _is_bare(b, value.type):
        return aligned_pointer(b.value(value))
    return _moved_to_heap(b, value) if isinstance(value.type, ir.UnrankedMemRefType) else b.value(value)


def _result_of_call(b: Builder, type: ir.Type, value: ir.Value) -> ir.Value:
    if _is_bare(b, type):
        return received(b, type, [value])
    return _moved_to_stack(b, type, value) if isinstance(type, ir.UnrankedMemRefType) else value


def _is_bare(b: Builder, type: ir.Type) -> bool:
    return b.conversion.uses_bare_pointers and isinstance(type, ir.BaseMemRefType)


def _single_type(b: Builder, type: ir.Type) -> ir.Type:
    """The type of a value that is not taken apart."""
    converted = b.type(type)
    if not _is_bare(b, type):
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
