"""`--expand-strided-metadata`: turns views into arithmetic and a `memref.reinterpret_cast` of the whole buffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from odsgen import ir
from odsgen.hooks.linalg.indexing import picked_loops
from odsgen.hooks.prelude import views
from odsgen.passes.lowering.indices import Index, add, as_value, multiply, product
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen_dialects import arith, memref


class Layout(NamedTuple):
    base: ir.Value
    offset: Index
    sizes: Sequence[Index]
    strides: Sequence[Index]


def expand_strided_metadata(root: ir.Operation) -> None:
    patterns = [expand_subview, expand_expand_shape, expand_collapse_shape, expand_transpose]
    target = ConversionTarget(illegal=[op for each in patterns for op in each.roots])
    apply_partial_conversion(root, target, patterns)


def _prefer_known(numbers: Sequence[int], others: Sequence[Index]) -> list[Index]:
    return [other if number == ir.DYNAMIC else number for number, other in zip(numbers, others, strict=True)]


def _static_layout(type: ir.Type) -> tuple[Sequence[int], Sequence[int], int]:
    layout = type.get_strides_and_offset() if isinstance(type, ir.MemRefType) else None
    assert isinstance(type, ir.MemRefType) and layout is not None, "a verified view is strided"
    return type.shape, *layout


def layout_of(buffer: ir.Value) -> Layout:
    (sizes, strides, offset), found = _static_layout(buffer.type), memref.ExtractStridedMetadataOp(buffer)
    start = found.offset if offset == ir.DYNAMIC else offset
    return Layout(found.base_buffer, start, _prefer_known(sizes, found.sizes), _prefer_known(strides, found.strides))


def reinterpret(type: ir.Type, layout: Layout) -> memref.ReinterpretCastOp:
    """The op's numbers are static exactly where the type's are."""
    sizes, strides, offset = _static_layout(type)
    pairs = (([offset], [layout.offset]), (sizes, layout.sizes), (strides, layout.strides))
    dynamic = [[as_value(b) for a, b in zip(*pair, strict=True) if a == ir.DYNAMIC] for pair in pairs]
    return memref.ReinterpretCastOp(type, layout.base, dynamic[0], dynamic[1], dynamic[2], [offset], sizes, strides)


def _groups(op: ir.Operation) -> Sequence[Sequence[int]]:
    reassociation = op.attributes["reassociation"]
    assert isinstance(reassociation, ir.ArrayAttr)
    return views.index_groups(reassociation)


def _is_strided(value: ir.Value) -> bool:
    return isinstance(value.type, ir.MemRefType) and value.type.get_strides_and_offset() is not None


@pattern(memref.SubViewOp)
def expand_subview(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    static = [[int(n) for n in each.values] for each in (op.static_offsets, op.static_sizes, op.static_strides)]
    full = views.subview_type(op.source.type, static[0], static[1], static[2])
    dropped = views.dropped_memref_dimensions(full, op.result.type) if full else None
    if dropped is None:
        return rewriter.decline("its types do not tell which dimensions it drops")
    source = layout_of(op.source)
    offset = source.offset
    for start, stride in zip(views.mixed_list(op.offsets, static[0]), source.strides, strict=True):
        offset = add(offset, multiply(start, stride))
    sizes, steps = views.mixed_list(op.sizes, static[1]), views.mixed_list(op.strides, static[2])
    kept = [at for at in range(len(sizes)) if at not in dropped]
    strides = [multiply(steps[at], source.strides[at]) for at in kept]
    rewriter.replace_op(
        op, reinterpret(op.result.type, Layout(source.base, offset, [sizes[at] for at in kept], strides))
    )
    return True


@pattern(memref.ExpandShapeOp)
def expand_expand_shape(op: memref.ExpandShapeOp, rewriter: Rewriter) -> bool:
    if not _is_strided(op.src):
        return rewriter.decline("its source is not strided")
    source, sizes = layout_of(op.src), views.mixed_list(op.output_shape, op.static_output_shape)
    strides: list[Index] = [1] * len(sizes)
    for group, stride in zip(_groups(op), source.strides, strict=True):
        for at in reversed(group):
            strides[at] = stride if at == group[-1] else multiply(strides[at + 1], sizes[at + 1])
    rewriter.replace_op(op, reinterpret(op.result.type, source._replace(sizes=sizes, strides=strides)))
    return True


@pattern(memref.CollapseShapeOp)
def expand_collapse_shape(op: memref.CollapseShapeOp, rewriter: Rewriter) -> bool:
    if not _is_strided(op.src):
        return rewriter.decline("its source is not strided")
    source, groups = layout_of(op.src), _groups(op)
    sizes = [product([source.sizes[at] for at in group]) for group in groups]
    known = _static_layout(op.result.type)[1]
    strides = [_innermost_stride(source, g) if n == ir.DYNAMIC else n for g, n in zip(groups, known, strict=True)]
    rewriter.replace_op(op, reinterpret(op.result.type, source._replace(sizes=sizes, strides=strides)))
    return True


def _innermost_stride(layout: Layout, group: Sequence[int]) -> Index:
    """That of the last dimension whose size is not 1: the stride of such a dimension may be anything."""
    stride = layout.strides[group[0]]
    for at in group[1:]:
        size = layout.sizes[at]
        if not isinstance(size, int):
            is_unit = arith.CmpIOp("eq", size, as_value(1))
            stride = arith.SelectOp(is_unit, as_value(stride), as_value(layout.strides[at])).result
        elif size != 1:
            stride = layout.strides[at]
    return stride


@pattern(memref.TransposeOp)
def expand_transpose(op: memref.TransposeOp, rewriter: Rewriter) -> bool:
    permutation = op.attributes["permutation"]
    assert isinstance(permutation, ir.AffineMapAttr)
    source, order = layout_of(op.in_), picked_loops(permutation) or ()
    sizes, strides = [source.sizes[at] for at in order], [source.strides[at] for at in order]
    rewriter.replace_op(op, reinterpret(op.result.type, source._replace(sizes=sizes, strides=strides)))
    return True
