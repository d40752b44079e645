"""The calling convention: memrefs are passed field by field, and several results come back as one struct."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.descriptors import Unranked, field_positions, pack, unpack
from odsgen.passes.llvm.types import POINTER
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from odsgen.passes.llvm.builder import Builder


def parameter_types(b: Builder, type: ir.Type) -> list[ir.Type]:
    """Those that stand for one parameter of a `func.func`."""
    converted = b.type(type)
    if not isinstance(type, ir.BaseMemRefType):
        return [converted]
    assert isinstance(converted, llvm.StructType)
    return [converted.body[position[0]] if len(position) == 1 else b.index for position in field_positions(type)]


def result_type(b: Builder, types: Sequence[ir.Type]) -> ir.Type | None:
    converted = [b.type(type) for type in types]
    return llvm.StructType.get(converted) if len(converted) > 1 else converted[0] if converted else None


def passed(type: ir.Type, value: ir.Value) -> list[ir.Value]:
    """The arguments that stand for a converted value."""
    return unpack(type, value) if isinstance(type, ir.BaseMemRefType) else [value]


def received(b: Builder, type: ir.Type, arguments: Sequence[ir.Value]) -> ir.Value:
    return pack(b, type, arguments) if isinstance(type, ir.BaseMemRefType) else arguments[0]


def returned(b: Builder, results: Sequence[ir.Value]) -> ir.Value | None:
    """The one value for a function to return."""
    values = [_moved_to_heap(b, result) if _is_unranked(result) else b.value(result) for result in results]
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
    return [
        _moved_to_stack(b, type, value) if isinstance(type, ir.UnrankedMemRefType) else value
        for type, value in zip(types, values, strict=True)
    ]


def _is_unranked(value: ir.Value) -> bool:
    return isinstance(value.type, ir.UnrankedMemRefType)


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
