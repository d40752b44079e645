"""Runs the ops of `memref` that allocate, read, write and free."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from odsgen import ir
from odsgen.execution import Buffer, Fault, Frame, MemRef, Results
from odsgen.execution.interpreter.holding import in_buffer, of_attribute
from odsgen.execution.interpreter.values import check_inside, positions, row_major
from odsgen.hooks.running.ranges import sizes_of
from odsgen.hooks.running.reductions import combining

if TYPE_CHECKING:
    from odsgen_dialects import memref


def laid_out(type: ir.Type, shape: Sequence[int], symbols: Sequence[int] = ()) -> MemRef:
    """A new buffer on the heap. The symbols are the layout's dynamic offset and strides; the rest is row-major."""
    usual, layout = (0, *row_major(shape)), type.get_strides_and_offset() if isinstance(type, ir.MemRefType) else None
    given, declared = iter(symbols), (layout[1], *layout[0]) if layout else usual
    offset, *strides = [next(given, u) if d == ir.DYNAMIC else d for d, u in zip(declared, usual, strict=True)]
    last = offset + sum(max(stride, 0) * (size - 1) for stride, size in zip(strides, shape, strict=True))
    return MemRef(Buffer(last + 1 if prod(shape) else 0), shape, strides, offset)


def run_alloc(op: memref.AllocOp | memref.AllocaOp, frame: Frame) -> Results:
    return laid_out(op.memref.type, sizes_of(op.memref, op.dynamicSizes, frame), frame.all_known(op.symbolOperands))


def run_alloca(op: memref.AllocaOp, frame: Frame) -> Results:
    view = run_alloc(op, frame)
    return MemRef(frame.on_stack(view.buffer.size), view.shape, view.strides, view.offset)


def run_realloc(op: memref.ReallocOp, frame: Frame) -> Results:
    source = frame.known(op.source)
    result = laid_out(op.result.type, sizes_of(op.result, op.operands[1:], frame))
    frame.spend(count := min(source.shape[0], result.shape[0]))
    for at in range(count):
        result[at,] = source[at,]
    source.buffer.free()
    return result


def run_dealloc(op: memref.DeallocOp, frame: Frame) -> None:
    frame.known(op.memref).buffer.free()


def run_get_global(op: memref.GetGlobalOp, frame: Frame) -> Results:
    declared: Any = frame.symbols.lookup(op, op.name_)
    if declared not in frame.shared:
        if declared.initial_value is None:
            raise Fault("names a global that is defined elsewhere")
        if isinstance(declared.initial_value, ir.UnitAttr):
            made = laid_out(op.result.type, sizes_of(op.result, (), frame))
        else:
            made = in_buffer(of_attribute(declared.initial_value))
        made.buffer.kind = "constant" if declared.constant else "global"
        frame.shared[declared] = made
    return frame.shared[declared]


def run_load(op: memref.LoadOp, frame: Frame) -> Results:
    return [frame.known(op.memref)[frame.all_known(op.indices)]]


def run_store(op: memref.StoreOp, frame: Frame) -> None:
    frame.known(op.memref)[frame.all_known(op.indices)] = frame[op.value]


def copy(source: Any, target: MemRef, frame: Frame) -> None:
    """From a memref or a tensor."""
    if source.shape != target.shape:
        raise Fault(f"copies from the sizes {list(source.shape)} to the sizes {list(target.shape)}")
    frame.spend(prod(source.shape))
    for position, element in zip(positions(source.shape), source.copy().elements, strict=True):
        target[position] = element


def run_copy(op: memref.CopyOp, frame: Frame) -> None:
    copy(frame.known(op.source), frame.known(op.target), frame)


def run_atomic_rmw(op: memref.AtomicRMWOp, frame: Frame) -> Results:
    view, position = frame.known(op.memref), frame.all_known(op.indices)
    old = view[position]
    view[position] = combining(op.kind, op.value.type)(old, frame[op.value])
    return [old]


def run_generic_atomic_rmw(op: memref.GenericAtomicRMWOp, frame: Frame) -> Results:
    view, position = frame.known(op.memref), frame.all_known(op.indices)
    old = view[position]
    (view[position],) = frame.run(op.atomic_body, [old])
    return [old]


def transfer(ends: Sequence[tuple[MemRef, Sequence[int]]], counts: Sequence[int], frame: Frame) -> None:
    """A transfer from the first view and position to the second, which is over at once."""
    if len(counts) > 1:
        raise Fault("has a stride, which cannot be run")
    (source, start), (target, end) = ends[:2]
    for view, position in ends:
        check_inside(position, view.shape)
    frame.spend(max(counts[0], 0))
    for at in range(counts[0]):
        target.buffer.write(target.place(end) + at, source.buffer.read(source.place(start) + at))


def run_dma_start(op: memref.DmaStartOp, frame: Frame) -> None:
    given = iter(frame.all_known(op.operands))

    def end() -> tuple[MemRef, list[int]]:
        view = next(given)
        return view, [next(given) for _ in view.shape]

    source, target, count, tag = end(), end(), next(given), end()
    transfer([source, target, tag], [count, *given], frame)
