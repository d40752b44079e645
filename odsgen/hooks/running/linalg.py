"""Runs any structured op: its body once for each point of its loops, in order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from odsgen import ir
from odsgen.execution import Fault, Frame, MemRef, Results, Tensor
from odsgen.hooks.linalg.indexing import loop_sources, picked_loops
from odsgen.hooks.running.ranges import applied, nested
from odsgen_dialects import linalg


def run_structured(op: ir.Operation, frame: Frame) -> Results:
    structured = linalg.LinalgStructuredInterface.of(op)
    if structured is None:
        raise Fault("has no meaning, as it is not a structured op")
    maps, body, inputs = structured.operand_maps(), structured.body_region(), len(structured.input_values())
    is_indexed = [isinstance(value.type, ir.TensorType | ir.BaseMemRefType) for value in op.operands]
    operands = [frame.known(v) if indexed else frame[v] for v, indexed in zip(op.operands, is_indexed, strict=True)]
    operands[inputs:] = outputs = [each.copy() if isinstance(each, Tensor) else each for each in operands[inputs:]]
    sizes = [operands[at].shape[dimension] for _, (at, dimension) in sorted(loop_sources(maps).items())]
    for operand, map in zip(operands, maps, strict=True):
        _check_sizes(operand, map, sizes)
    places, is_read = [_placing(map) for map in maps], [argument.has_uses for argument in body.arguments]
    # Some bodies have no arguments for the outputs.
    reading = list(zip(operands, places, is_indexed, is_read, strict=False))
    for counters in nested([range(size) for size in sizes]):
        frame[op] = counters
        elements = [each[place(counters)] if indexed and read else each for each, place, indexed, read in reading]
        for output, place, element in zip(outputs, places[inputs:], frame.run(body, elements), strict=True):
            output[place(counters)] = element
    return [each for each in outputs if isinstance(each, Tensor)]


def _check_sizes(operand: Any, map: ir.AffineMapAttr, sizes: Sequence[int]) -> None:
    for result, size in zip(
        map.value.results, operand.shape if isinstance(operand, Tensor | MemRef) else (), strict=False
    ):
        if isinstance(result, ir.AffineDimExpr) and size != sizes[result.position]:
            raise Fault(f"has operands that give loop {result.position} the sizes {sizes[result.position]} and {size}")


def _placing(map: ir.AffineMapAttr) -> Callable[[Sequence[int]], Sequence[int]]:
    picked = picked_loops(map)
    return lambda counters: applied(map.value, counters) if picked is None else [counters[at] for at in picked]


def run_index(op: linalg.IndexOp, frame: Frame) -> Results:
    """A structured op keeps its counters under its own key."""
    return frame[op.parent_op][op.dim.value]
