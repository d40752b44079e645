"""Runs the ops of `bufferization`. A tensor is a copy of what its buffer holds at that time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.execution import Frame, MemRef, Results, Tensor
from odsgen.hooks.running.memref import copy, laid_out
from odsgen.hooks.running.ranges import sizes_of

if TYPE_CHECKING:
    from odsgen_dialects import bufferization


def run_alloc_tensor(op: bufferization.AllocTensorOp, frame: Frame) -> Results:
    return frame[op.copy] if op.copy else Tensor.filled(sizes_of(op.result, op.dynamic_sizes, frame), None)


def run_to_tensor(op: bufferization.ToTensorOp, frame: Frame) -> Results:
    tensor = frame.known(op.buffer).copy()
    frame.spend(len(tensor.elements))
    return tensor


def run_clone(op: ir.Operation, frame: Frame) -> Results:
    """Also for `to_buffer`."""
    source = frame.known(op.operands[0])
    copy(source, result := laid_out(op.results[0].type, source.shape), frame)
    return result


def run_materialize_in_destination(op: bufferization.MaterializeInDestinationOp, frame: Frame) -> Results:
    source, dest = frame.all_known(op.operands)
    copy(source, dest if isinstance(dest, MemRef) else laid_out(op.dest.type, dest.shape), frame)
    return [source] * len(op.results)


def run_dealloc(op: bufferization.DeallocOp, frame: Frame) -> Results:
    pairs = zip(op.memrefs, frame.all_known(op.conditions), strict=True)
    owned = {frame.known(view).buffer for view, is_owned in pairs if is_owned}
    retained = [view.buffer for view in frame.all_known(op.retained)]
    for buffer in owned.difference(retained):
        buffer.free()
    return [buffer in owned for buffer in retained]
