"""Runs the ops of `tensor`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from odsgen import ir
from odsgen.execution import Fault, Frame, Results, Tensor
from odsgen.execution.interpreter.values import positions
from odsgen.hooks.prelude.numbers import float_bits, float_from_bits, wrapped
from odsgen.hooks.prelude.views import index_groups
from odsgen.hooks.running.ranges import expanded_shape, kept_dimensions, known_elements, mixed, sizes_of, slice_of

if TYPE_CHECKING:
    from odsgen_dialects import tensor


def run_empty(op: tensor.EmptyOp, frame: Frame) -> Results:
    return Tensor.filled(sizes_of(op.result, op.dynamicSizes, frame), None)


def run_splat(op: tensor.SplatOp, frame: Frame) -> Results:
    return Tensor.filled(sizes_of(op.aggregate, op.dynamicSizes, frame), frame[op.input])


def run_from_elements(op: tensor.FromElementsOp, frame: Frame) -> Results:
    return Tensor(sizes_of(op.result, (), frame), frame.all(op.elements))


def run_generate(op: tensor.GenerateOp, frame: Frame) -> Results:
    shape = sizes_of(op.result, op.dynamicExtents, frame)
    return Tensor(shape, (frame.run(op.body, position)[0] for position in positions(shape)))


def run_extract(op: tensor.ExtractOp, frame: Frame) -> Results:
    return [frame.known(op.tensor)[frame.all_known(op.indices)]]


def run_insert(op: tensor.InsertOp, frame: Frame) -> Results:
    result = frame.known(op.dest).copy()
    result[frame.all_known(op.indices)] = frame[op.scalar]
    return result


def run_bitcast(op: tensor.BitcastOp, frame: Frame) -> Results:
    source, type = frame.known(op.source), op.dest.type.element_type
    make = float_from_bits if isinstance(type, ir.FloatType) else wrapped
    bits = (float_bits(each) if isinstance(each, float) else each for each in source.elements)
    return Tensor(source.shape, (None if each is None else make(each, type) for each in bits))


def _slice(op: Any, whole: Tensor, frame: Frame) -> tuple[list[int], Iterator[tuple[int, ...]]]:
    """Its sizes, and the positions of its elements."""
    offsets, sizes, strides = slice_of(op, whole.shape, frame)
    frame.spend(prod(sizes))
    if not prod(sizes):
        return sizes, iter(())
    axes = zip(offsets, sizes, strides, strict=True)
    return sizes, product(*([offset + at * stride for at in range(size)] for offset, size, stride in axes))


def run_extract_slice(op: tensor.ExtractSliceOp, frame: Frame) -> Results:
    source = frame.known(op.source)
    sizes, places = _slice(op, source, frame)
    return Tensor([sizes[at] for at in kept_dimensions(op, op.result.type)], map(source.__getitem__, places))


def _insert_slice(op: Any, target: Tensor, frame: Frame) -> None:
    source, (sizes, places) = frame.known(op.source), _slice(op, target, frame)
    if source.shape != tuple(sizes[at] for at in kept_dimensions(op, op.source.type)):
        raise Fault(f"puts a tensor of the sizes {list(source.shape)} into a slice of the sizes {sizes}")
    for position, element in zip(places, source.elements, strict=True):
        target[position] = element


def run_insert_slice(op: tensor.InsertSliceOp, frame: Frame) -> Results:
    result = frame.known(op.dest).copy()
    _insert_slice(op, result, frame)
    return result


def run_parallel_insert_slice(op: tensor.ParallelInsertSliceOp, frame: Frame) -> None:
    """The loop keeps, under its own key, the result for each of its outputs."""
    _insert_slice(op, frame[op.dest.owner.parent_op][op.dest], frame)


def run_pad(op: tensor.PadOp, frame: Frame) -> Results:
    source = frame.known(op.source)
    low, high = mixed(op.static_low.values, op.low, frame), mixed(op.static_high.values, op.high, frame)
    shape = [sum(each) for each in zip(low, source.shape, high, strict=True)]

    def element(position: Sequence[int]) -> Any:
        inner = [index - before for index, before in zip(position, low, strict=True)]
        is_inside = all(0 <= index < size for index, size in zip(inner, source.shape, strict=True))
        frame.spend(1)
        return source[inner] if is_inside else frame.run(op.region, position)[0]

    return Tensor(shape, map(element, positions(shape)))


def run_reshape(op: tensor.ReshapeOp, frame: Frame) -> Results:
    return Tensor(known_elements(frame.known(op.shape)), frame.known(op.source).elements)


def run_expand_shape(op: tensor.ExpandShapeOp, frame: Frame) -> Results:
    source = frame.known(op.src)
    return Tensor(expanded_shape(op, source.shape, frame), source.elements)


def run_collapse_shape(op: tensor.CollapseShapeOp, frame: Frame) -> Results:
    source = frame.known(op.src)
    return Tensor([prod(source.shape[at] for at in group) for group in index_groups(op.reassociation)], source.elements)


def run_concat(op: tensor.ConcatOp, frame: Frame) -> Results:
    inputs, at = frame.all_known(op.inputs), op.dim.value
    outer, inner = inputs[0].shape[:at], inputs[0].shape[at + 1 :]
    if any((each.shape[:at], each.shape[at + 1 :]) != (outer, inner) for each in inputs):
        raise Fault(f"has inputs whose sizes differ outside dimension {at}")
    runs = [(each.elements, prod(each.shape[at:])) for each in inputs if each.elements]
    pieces = (
        elements[row * run : (row + 1) * run] for row in range(prod(outer) if runs else 0) for elements, run in runs
    )
    return Tensor([*outer, sum(each.shape[at] for each in inputs), *inner], (x for piece in pieces for x in piece))


def _picked(whole: Tensor, indices: Tensor, dimensions: Sequence[int], frame: Frame) -> Iterator[list[int]]:
    """The positions of the slice at each row of coordinates."""
    coordinates, rest = (
        known_elements(indices),
        [1 if at in dimensions else size for at, size in enumerate(whole.shape)],
    )
    for start in range(0, len(coordinates), len(dimensions)):
        fixed = dict(zip(dimensions, coordinates[start : start + len(dimensions)], strict=True))
        frame.spend(prod(rest))
        yield from ([fixed.get(at, index) for at, index in enumerate(position)] for position in positions(rest))


def run_gather(op: tensor.GatherOp, frame: Frame) -> Results:
    (source, indices), dimensions = frame.all_known(op.operands), op.gather_dims.values
    keeps_rank = len(op.result.type.shape) == len(indices.shape) - 1 + len(source.shape)
    rest = [
        1 if at in dimensions else size for at, size in enumerate(source.shape) if keeps_rank or at not in dimensions
    ]
    return Tensor([*indices.shape[:-1], *rest], map(source.__getitem__, _picked(source, indices, dimensions, frame)))


def run_scatter(op: tensor.ScatterOp, frame: Frame) -> Results:
    source, dest, indices = frame.all_known(op.operands)
    result, places = dest.copy(), list(map(tuple, _picked(dest, indices, op.scatter_dims.values, frame)))
    if len(places) != len(source.elements):
        raise Fault(f"has {len(source.elements)} elements for {len(places)} positions")
    if len(set(places)) < len(places):
        raise Fault("has coordinates that are not unique")
    for position, element in zip(places, source.elements, strict=True):
        result[position] = element
    return result
