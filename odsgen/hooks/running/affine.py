"""Runs the ops of `affine`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import TYPE_CHECKING, Any

from odsgen import ir
from odsgen.execution import Fault, Frame, MemRef, Results, Tensor
from odsgen.execution.interpreter.holding import held
from odsgen.execution.interpreter.values import positions, row_major
from odsgen.hooks.affine.maps import group_sizes
from odsgen.hooks.affine.reductions import neutral
from odsgen.hooks.affine.values import value_of
from odsgen.hooks.running.memref import transfer
from odsgen.hooks.running.ranges import applied, counting, mixed, nested
from odsgen.hooks.running.reductions import combining
from odsgen_dialects import arith

if TYPE_CHECKING:
    from odsgen_dialects import affine


def _results(op: Any, frame: Frame) -> list[Any]:
    operands, map = frame.all(op.operands), op.map.value
    return [value_of(each, operands.__getitem__, map.num_dims) for each in map.results]


def run_min(op: ir.Operation, frame: Frame) -> Results:
    """Also for `apply`."""
    return None if None in (results := _results(op, frame)) else min(results)


def run_max(op: ir.Operation, frame: Frame) -> Results:
    return None if None in (results := _results(op, frame)) else max(results)


def _basis(op: Any, count: int, frame: Frame) -> list[int]:
    """A size for each index. That of the outermost never counts."""
    basis = mixed(op.static_basis.values, op.dynamic_basis, frame)
    if min(basis, default=1) <= 0:
        raise Fault(f"has a size that is not positive among {basis}")
    return [1, *basis][len(basis) + 1 - count :]


def run_delinearize_index(op: affine.DelinearizeIndexOp, frame: Frame) -> Results:
    rest, indices = frame[op.linear_index], []
    for stride in row_major(_basis(op, len(op.results), frame)):
        index, rest = (None, None) if rest is None else divmod(rest, stride)
        indices.append(index)
    return indices


def run_linearize_index(op: affine.LinearizeIndexOp, frame: Frame) -> Results:
    indices, basis = frame.all(op.multi_index), _basis(op, len(op.multi_index), frame)
    return None if None in indices else sum(map(prod, zip(indices, row_major(basis), strict=True)))


def run_for(op: affine.ForOp, frame: Frame) -> Results:
    start = max(applied(op.lowerBoundMap.value, frame.all(op.lowerBoundOperands)))
    stop = min(applied(op.upperBoundMap.value, frame.all(op.upperBoundOperands)))
    carried = frame.all(op.inits)
    for counter in counting(start, stop, op.step.value):
        carried = frame.run(op.region, [counter, *carried])
    return carried


def _grouped(map: ir.AffineMapAttr, groups: ir.Attribute, operands: Sequence[int]) -> list[list[int]]:
    results = iter(applied(map.value, operands))
    return [list(islice(results, size)) for size in group_sizes(groups) or ()]


def run_parallel(op: affine.ParallelOp, frame: Frame) -> Results:
    operands, lower = frame.all(op.operands), op.lowerBoundsMap.value
    starts = _grouped(op.lowerBoundsMap, op.lowerBoundsGroups, operands)
    stops = _grouped(op.upperBoundsMap, op.upperBoundsGroups, operands[lower.num_dims + lower.num_symbols :])
    steps, reductions = _integers(op.steps), zip(_integers(op.reductions), op.results, strict=True)
    kinds = [(arith.AtomicRMWKind(kind), result.type) for kind, result in reductions]
    totals = [held(neutral(kind, type), type) for kind, type in kinds]
    for counters in nested([counting(max(a), min(b), step) for a, b, step in zip(starts, stops, steps, strict=True)]):
        terms = frame.run(op.region, counters)
        totals = [combining(*kind)(total, term) for kind, total, term in zip(kinds, totals, terms, strict=True)]
    return totals


def _integers(array: ir.ArrayAttr) -> list[int]:
    return [each.value for each in array.elements if isinstance(each, ir.IntegerAttr)]


def run_if(op: affine.IfOp, frame: Frame) -> Results:
    condition = op.condition.value
    numbers = applied(
        ir.AffineMap.get(condition.num_dims, condition.num_symbols, condition.constraints), frame.all(op.operands)
    )
    holds = all(n == 0 if is_equality else n >= 0 for n, is_equality in zip(numbers, condition.equalities, strict=True))
    return frame.run(op.regions[0 if holds else 1])


def _position(op: Any, frame: Frame) -> list[int]:
    return applied(op.map.value, frame.all(op.indices))


def run_load(op: affine.LoadOp, frame: Frame) -> Results:
    return [frame.known(op.memref)[_position(op, frame)]]


def run_store(op: affine.StoreOp, frame: Frame) -> None:
    frame.known(op.memref)[_position(op, frame)] = frame[op.value]


def _lanes(op: Any, shape: Sequence[int], frame: Frame) -> Iterator[list[int]]:
    """A vector lies along the last dimensions."""
    start = _position(op, frame)
    if len(shape) > len(start):
        raise Fault("has a vector with more dimensions than its memref")
    frame.spend(prod(shape))
    for lane in positions(shape):
        yield [a + b for a, b in zip(start, (0,) * (len(start) - len(lane)) + lane, strict=True)]


def run_vector_load(op: affine.VectorLoadOp, frame: Frame) -> Results:
    shape = op.result.type.shape
    return Tensor(shape, map(frame.known(op.memref).__getitem__, _lanes(op, shape, frame)))


def run_vector_store(op: affine.VectorStoreOp, frame: Frame) -> None:
    view, vector = frame.known(op.memref), frame.known(op.value)
    for position, element in zip(_lanes(op, vector.shape, frame), vector.elements, strict=True):
        view[position] = element


def run_dma_start(op: affine.DmaStartOp, frame: Frame) -> None:
    given = iter(frame.all_known(op.operands))

    def end(map: ir.AffineMap) -> tuple[MemRef, list[int]]:
        return next(given), applied(map, list(islice(given, map.num_dims + map.num_symbols)))

    transfer([end(each.value) for each in (op.src_map, op.dst_map, op.tag_map)], list(given), frame)
