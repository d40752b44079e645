"""Builders of tensor ops that take numbers and values in one list."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.views import split_slice
from odsgen_dialects import arith, tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.hooks.prelude.views import Mixed


def build_dim(source: ir.Value, dimension: int) -> tensor.DimOp:
    """A `tensor.dim`, after the constant that it needs."""
    return tensor.DimOp(source, arith.ConstantOp.index(dimension).result)


def build_extract_slice(
    source: ir.Value[ir.RankedTensorType],
    offsets: Mixed,
    sizes: Mixed,
    strides: Mixed,
    shape: Sequence[int] | None = None,
) -> tensor.ExtractSliceOp:
    """A `tensor.extract_slice` with its type inferred. `shape` is the result's, if that leaves out sizes of 1."""
    dynamic, static = split_slice(offsets, sizes, strides)
    whole = source.type
    type = ir.RankedTensorType.get(static[1] if shape is None else shape, whole.element_type, whole.encoding)
    return tensor.ExtractSliceOp(type, source, *dynamic, *static)


def build_insert_slice(
    source: ir.Value, dest: ir.Value, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> tensor.InsertSliceOp:
    dynamic, static = split_slice(offsets, sizes, strides)
    return tensor.InsertSliceOp(source, dest, *dynamic, *static)
