"""Memref types for tensors, and the ops that allocate, copy and cast buffers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar

from odsgen import ir
from odsgen.hooks.prelude.views import mixed_list
from odsgen.passes.lowering.indices import Index, accumulate, as_value, multiply, shape_of, sizes_of
from odsgen.rewrite import remark
from odsgen_dialects import memref

ALIGNMENT = 64

explains_copies: ContextVar[bool] = ContextVar("odsgen.explains_copies", default=False)


def explain(op: ir.Operation, message: str) -> None:
    if explains_copies.get():
        remark(op, f"'{op.name}' {message}")


def buffer_type(value: ir.Value) -> ir.BaseMemRefType:
    assert isinstance(value.type, ir.BaseMemRefType), f"expected a buffer, but got {value.type}"
    return value.type


def ranked_type(value: ir.Value) -> ir.MemRefType:
    if not isinstance(value.type, ir.MemRefType):
        raise ValueError(f"{value.type} has no rank")
    return value.type


def with_layout(like: ir.Type, layout: ir.Attribute | None, space: ir.Attribute | None = None) -> ir.BaseMemRefType:
    """The memref with the shape and the elements of a tensor or memref type."""
    if isinstance(like, ir.RankedTensorType | ir.MemRefType):
        return ir.MemRefType.get(like.shape, like.element_type, layout, space)
    assert isinstance(like, ir.ShapedType), f"expected a tensor or a memref, but got {like}"
    return ir.UnrankedMemRefType.get(like.element_type, space)


def contiguous(like: ir.Type, space: ir.Attribute | None = None) -> ir.BaseMemRefType:
    return with_layout(like, None, space)


def any_layout(like: ir.Type, space: ir.Attribute | None = None) -> ir.BaseMemRefType:
    rank = like.rank if isinstance(like, ir.RankedTensorType | ir.MemRefType) else 0
    return with_layout(like, ir.StridedLayoutAttr.get(ir.DYNAMIC, [ir.DYNAMIC] * rank), space)


def common_type(like: ir.Type, buffers: Iterable[ir.Value]) -> ir.BaseMemRefType:
    """A type that all these buffers can be given."""
    types = list(dict.fromkeys(map(buffer_type, buffers)))
    return types[0] if len(types) == 1 else any_layout(like, types[0].memory_space if types else None)


def allocate(like: ir.Type, sizes: Sequence[Index], space: ir.Attribute | None = None) -> ir.Value:
    """`sizes` has an entry for every dimension."""
    type = contiguous(like, space)
    if not isinstance(type, ir.MemRefType):
        raise ValueError(f"{like} has no rank")
    dynamic = [as_value(size) for size, known in zip(sizes, type.shape, strict=True) if known == ir.DYNAMIC]
    return memref.AllocOp(type, dynamic, alignment=ALIGNMENT).memref


def allocate_result(result: ir.Value, dynamic: Sequence[ir.Value], space: ir.Attribute | None = None) -> ir.Value:
    return allocate(result.type, mixed_list(dynamic, shape_of(result)), space)


def allocate_like(buffer: ir.Value, space: ir.Attribute | None) -> ir.Value:
    type = buffer_type(buffer)
    if isinstance(type, ir.MemRefType):
        return allocate(type, sizes_of(buffer), space)
    rank = memref.RankOp(buffer).result
    shape = memref.AllocaOp(ir.MemRefType.get([ir.DYNAMIC], rank.type), [rank]).memref

    def note_size(dimension: ir.Value, count: ir.Value) -> Index:
        size = memref.DimOp(buffer, dimension).result
        memref.StoreOp(size, shape, [dimension])
        return multiply(count, size)

    count = accumulate(rank, as_value(1), note_size)
    flat = allocate(ir.MemRefType.get([ir.DYNAMIC], type.element_type), [count], space)
    return memref.ReshapeOp(contiguous(type, space), flat, shape).result


def duplicate(buffer: ir.Value, space: ir.Attribute | None) -> ir.Value:
    copy = allocate_like(buffer, space)
    memref.CopyOp(buffer, copy)
    return copy


def cast(buffer: ir.Value, type: ir.BaseMemRefType) -> ir.Value:
    """For a buffer that is known to have the type's layout."""
    return buffer if buffer.type == type else memref.CastOp(type, buffer).dest


def cast_shape(buffer: ir.Value, like: ir.Type) -> ir.Value:
    """The buffer with the shape of another type, and all that is known of its own layout."""
    type = buffer_type(buffer)
    if isinstance(type, ir.MemRefType):
        return cast(buffer, with_layout(like, type.layout, type.memory_space))
    return cast(buffer, any_layout(like, type.memory_space))


def always_fits(source: ir.BaseMemRefType, target: ir.BaseMemRefType) -> bool:
    """Whether every buffer of one type has the layout and the memory space of the other."""
    if source.memory_space != target.memory_space:
        return False
    if not isinstance(target, ir.MemRefType):
        return True
    if not isinstance(source, ir.MemRefType):
        return target == any_layout(target, target.memory_space)
    if source.layout == target.layout:
        return True
    have, want = source.get_strides_and_offset(), target.get_strides_and_offset()
    if have is None or want is None or (target.layout is None and ir.DYNAMIC in want[0]):
        return False
    pairs = zip((*have[0], have[1]), (*want[0], want[1]), strict=True)
    return all(wanted in (ir.DYNAMIC, found) for found, wanted in pairs)


def convert(op: ir.Operation, buffer: ir.Value, type: ir.BaseMemRefType) -> ir.Value:
    """The buffer under another type that `op` needs; a copy if it may not have that layout."""
    if not always_fits(buffer_type(buffer), type):
        if not always_fits(contiguous(type, type.memory_space), type):
            raise op.error(f"was not bufferized: neither {buffer.type} nor a new buffer has the layout of {type}")
        explain(op, f"copies a buffer: it is a {buffer.type}, but must be a {type}")
        buffer = duplicate(buffer, type.memory_space)
    return cast(buffer, type)
