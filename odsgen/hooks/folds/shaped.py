"""What the folds of `tensor` and `memref` share: what a type says of a shape, and constant sizes."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds.elements import known_integer
from odsgen.hooks.prelude import views

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Mixed = list[int | ir.Value]

# Ops that have an operand for each dynamic size of their result, and the accessor of those operands.
_SIZE_OPERANDS = {
    "memref.alloc": "dynamicSizes",
    "memref.alloca": "dynamicSizes",
    "memref.expand_shape": "output_shape",
    "memref.subview": "sizes",
    "memref.view": "sizes",
    "tensor.empty": "dynamicSizes",
    "tensor.expand_shape": "output_shape",
    "tensor.extract_slice": "sizes",
    "tensor.generate": "dynamicExtents",
    "tensor.splat": "dynamicSizes",
}


def _facts(type: ir.Type) -> set[tuple[object, ...]]:
    """What a cast to the type checks at run time."""
    if not isinstance(type, ir.RankedType):
        return set()
    facts: set[tuple[object, ...]] = {("rank", type.rank), *(("size", at, size) for at, size in enumerate(type.shape))}
    if isinstance(type, ir.RankedTensorType) and type.encoding is not None:
        facts.add(("encoding", type.encoding))
    if isinstance(type, ir.MemRefType):
        if layout := type.get_strides_and_offset():
            facts |= {("offset", layout[1]), *(("stride", at, stride) for at, stride in enumerate(layout[0]))}
        if layout is None or type.layout is None:  # Contiguous rows say more than dynamic strides do.
            facts.add(("layout", type.layout))
    return {fact for fact in facts if fact[-1] != ir.DYNAMIC}


def follows_from(type: ir.Type, others: Sequence[ir.Type]) -> bool:
    """Whether a value that has all the other types is known to have this one, so that a cast to it checks nothing."""
    return not _facts(type).difference(*map(_facts, others))


def dynamic_size(value: ir.Value, dimension: int) -> ir.Value | None:
    """The operand that gave the value a size which its type leaves dynamic."""
    op, type = value.defining_op, value.type
    if op is None or op.name not in _SIZE_OPERANDS or not isinstance(type, ir.RankedType):
        return None
    sizes: Sequence[ir.Value] = getattr(op, _SIZE_OPERANDS[op.name])
    is_dynamic = 0 <= dimension < type.rank and type.shape[dimension] == ir.DYNAMIC
    is_one_each = len(sizes) == type.shape.count(ir.DYNAMIC)
    return sizes[type.shape[:dimension].count(ir.DYNAMIC)] if is_dynamic and is_one_each else None


def with_constants(dynamic: Sequence[ir.Value], static: ir.DenseArrayAttr | Sequence[int]) -> Mixed:
    """A mixed list with the numbers of its constants. A negative one stays a value, as no type could hold it."""
    mixed = views.mixed_list(dynamic, static)
    known = [entry if isinstance(entry, int) else known_integer(entry) for entry in mixed]
    return [entry if number is None or number < 0 else number for entry, number in zip(mixed, known, strict=True)]


def slice_with_constants(op: Any) -> tuple[Mixed, Mixed, Mixed] | None:
    """The offsets, sizes and strides of a slice; None unless a constant is among its operands."""
    operands = (*op.offsets, *op.sizes, *op.strides)
    if all((number := known_integer(value)) is None or number < 0 for value in operands):
        return None
    return (
        with_constants(op.offsets, op.static_offsets),
        with_constants(op.sizes, op.static_sizes),
        with_constants(op.strides, op.static_strides),
    )


def without_dimensions(sizes: Mixed, dropped: Sequence[int]) -> list[int]:
    return [size for at, size in enumerate(views.split_mixed_list(sizes)[1]) if at not in dropped]
