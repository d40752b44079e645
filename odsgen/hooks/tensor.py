"""The builder of a tensor slice that takes numbers and values in one list."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.views import split_slice
from odsgen_dialects import tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.hooks.prelude.views import Mixed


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
