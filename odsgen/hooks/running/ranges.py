"""Sizes, slices and loop ranges, which the hooks of several dialects need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, cast

from odsgen import ir
from odsgen.execution import Fault, Frame, MemRef, Tensor
from odsgen.execution.interpreter.values import check_sizes
from odsgen.hooks.affine.values import value_of
from odsgen.hooks.prelude.views import dropped_dimensions, index_groups


def mixed(static: Sequence[int], dynamic: Sequence[ir.Value], frame: Frame) -> list[int]:
    """The numbers, with what the next value holds in the place of each dynamic one."""
    given = iter(frame.all_known(dynamic))
    return [next(given) if number == ir.DYNAMIC else number for number in static]


def sizes_of(value: ir.Value, dynamic: Sequence[ir.Value], frame: Frame) -> list[int]:
    assert isinstance(value.type, ir.RankedType)
    return mixed(value.type.shape, dynamic, frame)


def geometry(op: Any, frame: Frame) -> tuple[list[int], list[int], list[int]]:
    """The offsets, sizes and strides of a slice or a view."""
    return (
        mixed(op.static_offsets.values, op.offsets, frame),
        mixed(op.static_sizes.values, op.sizes, frame),
        mixed(op.static_strides.values, op.strides, frame),
    )


def slice_of(op: Any, shape: Sequence[int], frame: Frame) -> tuple[list[int], list[int], list[int]]:
    """The same, which must lie inside the shape."""
    offsets, sizes, strides = geometry(op, frame)
    check_sizes(sizes)
    for at, (offset, size, stride, whole) in enumerate(zip(offsets, sizes, strides, shape, strict=True)):
        last = offset + (size - 1) * stride
        if size and not (0 <= offset < whole and 0 <= last < whole):
            raise Fault(f"is out of bounds: it takes {offset} to {last} of dimension {at}, which has size {whole}")
    return offsets, sizes, strides


def kept_dimensions(op: Any, smaller: ir.Type) -> list[int]:
    """Those of a slice that its type has. The others have size 1."""
    assert isinstance(smaller, ir.RankedType)
    dropped = dropped_dimensions(op.static_sizes.values, smaller.shape) or ()
    return [at for at in range(len(op.static_sizes.values)) if at not in dropped]


def expanded_shape(op: Any, source: Sequence[int], frame: Frame) -> list[int]:
    shape = mixed(op.static_output_shape.values, op.output_shape, frame)
    if [prod(shape[at] for at in group) for group in index_groups(op.reassociation)] != list(source):
        raise Fault(f"cannot expand the sizes {list(source)} to {shape}")
    return shape


def known_elements(shaped: Tensor | MemRef) -> list[Any]:
    elements = shaped.copy().elements
    if None in elements:
        raise Fault("depends on an element that is poison")
    return elements


def applied(map: ir.AffineMap, operands: Sequence[int | None]) -> list[int]:
    """The results of a map, which decide something."""
    results = [value_of(each, operands.__getitem__, map.num_dims) for each in map.results]
    if None in results:
        raise Fault("depends on poison, or divides by a number that is not positive")
    return cast(list[int], results)


def counting(start: int, stop: int, step: int) -> range:
    if step <= 0:
        raise Fault(f"has the step {step}, which is not positive")
    return range(start, stop, step)


def nested(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """The counters of a nest of loops. Unlike `product`, it does not list the ranges first."""
    if not ranges:
        yield ()
    elif all(ranges):
        yield from ((*outer, index) for outer in nested(ranges[:-1]) for index in ranges[-1])


def run_rank(op: ir.Operation, frame: Frame) -> int:
    return len(frame.known(op.operands[0]).shape)


def run_dim(op: ir.Operation, frame: Frame) -> int:
    shaped, dimension = frame.all_known(op.operands)
    if not 0 <= dimension < len(shaped.shape):
        raise Fault(f"is out of bounds: it asks for dimension {dimension} of {len(shaped.shape)}")
    return int(shaped.shape[dimension])


def run_unchanged(op: ir.Operation, frame: Frame) -> list[Any]:
    """For casts and promises. The interpreter holds a result's sizes to its type."""
    return frame.all(op.operands)


def run_nothing(op: ir.Operation, frame: Frame) -> None:
    """For hints."""
