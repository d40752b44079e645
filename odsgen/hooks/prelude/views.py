"""Arithmetic on the shapes and layouts of slices and reshapes, for the prelude's rules and for passes.

A *mixed* list holds a number for each static entry and a value for each dynamic one.
"""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Groups = Sequence[Sequence[int]]
    Mixed = Sequence[int | ir.Value]


def mixed_list(dynamic: Iterable[ir.Value], static: ir.DenseArrayAttr | Iterable[int]) -> list[int | ir.Value]:
    """`static`, with the next of the `dynamic` values in place of each `DYNAMIC`."""
    values = iter(dynamic)
    numbers = static.values if isinstance(static, ir.DenseArrayAttr) else static
    return [next(values) if number == ir.DYNAMIC else number for number in numbers]


def split_mixed_list(mixed: Mixed) -> tuple[list[ir.Value], list[int]]:
    """The operands and the attribute's numbers that stand for a mixed list."""
    dynamic = [entry for entry in mixed if not isinstance(entry, int)]
    return dynamic, [entry if isinstance(entry, int) else ir.DYNAMIC for entry in mixed]


def split_slice(
    offsets: Mixed, sizes: Mixed, strides: Mixed
) -> tuple[tuple[list[ir.Value], list[ir.Value], list[ir.Value]], tuple[list[int], list[int], list[int]]]:
    """The three operands and the three attributes of a slice, as its constructor takes them."""
    at, by, step = split_mixed_list(offsets), split_mixed_list(sizes), split_mixed_list(strides)
    return (at[0], by[0], step[0]), (at[1], by[1], step[1])


def _wrapped(number: int) -> int:
    return (number - ir.DYNAMIC) % 2**64 + ir.DYNAMIC


def size_sum(sizes: Sequence[int]) -> int:
    return ir.DYNAMIC if ir.DYNAMIC in sizes else _wrapped(sum(sizes))


def size_product(sizes: Sequence[int]) -> int:
    """Zero times a dynamic size is zero."""
    if 0 in sizes:
        return 0
    if ir.DYNAMIC in sizes:
        return ir.DYNAMIC
    product = 1
    for size in sizes:
        product = _wrapped(product * size)
    return product


def dropped_dimensions(full: Sequence[int], reduced: Sequence[int]) -> tuple[int, ...] | None:
    """Which dimensions of size 1 must go for `full` to become `reduced`; the earliest are kept."""
    dropped: list[int] = []
    for dimension, size in enumerate(full):
        kept = dimension - len(dropped)
        if kept == len(reduced) or size != reduced[kept]:
            if size != 1:
                return None
            dropped.append(dimension)
    return tuple(dropped) if len(full) - len(dropped) == len(reduced) else None


def dropped_memref_dimensions(full: ir.MemRefType, reduced: ir.MemRefType) -> tuple[int, ...] | None:
    """As `dropped_dimensions`, but where there is a choice the strides decide."""
    excess = full.rank - reduced.rank
    units = [dimension for dimension, size in enumerate(full.shape) if size == 1]
    if excess in (0, len(units)):
        return tuple(units[:excess])
    full_layout, reduced_layout = full.get_strides_and_offset(), reduced.get_strides_and_offset()
    if full_layout is None or reduced_layout is None:
        return None
    left, dropped = list(full_layout[0]), []
    for dimension in units:
        stride = full_layout[0][dimension]
        if left.count(stride) > reduced_layout[0].count(stride):
            left.remove(stride)
            dropped.append(dimension)
    return tuple(dropped) if len(dropped) == excess else None


def subview_type(
    source: ir.MemRefType, offsets: Sequence[int], sizes: Sequence[int], steps: Sequence[int]
) -> ir.MemRefType | None:
    """The type of a slice that keeps every dimension."""
    layout = source.get_strides_and_offset()
    if layout is None or not len(offsets) == len(sizes) == len(steps) == source.rank:
        return None
    strides, offset = layout
    offset = size_sum([offset, *map(size_product, zip(offsets, strides, strict=True))])
    return _strided(source, sizes, list(map(size_product, zip(steps, strides, strict=True))), offset)


def _strided(like: ir.MemRefType, shape: Sequence[int], strides: Sequence[int], offset: int) -> ir.MemRefType | None:
    try:
        return ir.MemRefType.get(shape, like.element_type, ir.StridedLayoutAttr.get(offset, strides), like.memory_space)
    except ValueError:
        return None


def _contiguous(like: ir.MemRefType, shape: Sequence[int]) -> ir.MemRefType | None:
    try:
        return ir.MemRefType.get(shape, like.element_type, None, like.memory_space)
    except ValueError:
        return None


def has_identity_layout(type: ir.MemRefType) -> bool:
    """As in MLIR, `strided<[1]>` counts: its affine map is the identity."""
    layout = type.layout
    return layout is None or (isinstance(layout, ir.StridedLayoutAttr) and (layout.strides, layout.offset) == ((1,), 0))


def with_canonical_layout(type: ir.MemRefType) -> ir.MemRefType:
    """Each dynamic stride or offset is a symbol. As in MLIR, layouts that number their symbols differently differ."""
    factors = None if has_identity_layout(type) else _layout_factors(type)
    if factors is None:
        return type
    contiguous = _contiguous(type, type.shape) or type
    usual, _ = contiguous.get_strides_and_offset() or ((), 0)
    if factors == list(map(ir.AffineExpr.get_constant, (*usual, 0))):
        return contiguous
    if type.rank == 0:
        return type
    *strides, offset = factors
    position = sum([ir.AffineExpr.get_dim(at) * stride for at, stride in enumerate(strides)], offset)
    layout = ir.AffineMapAttr.get(ir.AffineMap.get(type.rank, layout_symbol_count(type), [position]))
    return ir.MemRefType.get(type.shape, type.element_type, layout, type.memory_space)


def _layout_factors(type: ir.MemRefType) -> list[ir.AffineExpr] | None:
    """The stride of each dimension, and then the offset."""
    layout = type.layout
    if isinstance(layout, ir.StridedLayoutAttr):
        symbols = map(ir.AffineExpr.get_symbol, range(type.rank + 1))
        numbers = layout.offset, *layout.strides
        offset, *strides = [next(symbols) if n == ir.DYNAMIC else ir.AffineExpr.get_constant(n) for n in numbers]
        return [*strides, offset]
    results = layout.value.results if isinstance(layout, ir.AffineMapAttr) else ()
    from odsgen.ir.builtin.affine import linear_form  # Most files have no affine map.

    return linear_form(results[0], type.rank) if len(results) == 1 else None


def layout_symbol_count(type: ir.MemRefType) -> int:
    layout = type.layout
    if isinstance(layout, ir.StridedLayoutAttr):
        return (*layout.strides, layout.offset).count(ir.DYNAMIC)
    return layout.value.num_symbols if isinstance(layout, ir.AffineMapAttr) else 0


def index_groups(reassociation: ir.ArrayAttr) -> tuple[tuple[int, ...], ...]:
    """An `IndexListArrayAttr` as numbers."""
    groups = [group.elements for group in reassociation.elements if isinstance(group, ir.ArrayAttr)]
    return tuple([tuple([index.value for index in group if isinstance(index, ir.IntegerAttr)]) for group in groups])


def collapsed_shape(shape: Sequence[int], groups: Groups) -> tuple[int, ...] | None:
    """A group with a dynamic size is dynamic, even beside a size of zero."""
    if any(not 0 <= dimension < len(shape) for group in groups for dimension in group):
        return None
    grouped = [[shape[dimension] for dimension in group] for group in groups]
    return tuple([ir.DYNAMIC if ir.DYNAMIC in sizes else size_product(sizes) for sizes in grouped])


def expanded_type(source: ir.MemRefType, shape: Sequence[int], groups: Groups) -> ir.MemRefType | None:
    """The type of `source` with each dimension split into a group of those of `shape`."""
    if has_identity_layout(source):
        return _contiguous(source, shape)
    layout = source.get_strides_and_offset()
    if layout is None or len(groups) != source.rank or collapsed_shape(shape, groups) is None:
        return None
    strides = [1] * len(shape)
    for group, stride in zip(groups, layout[0], strict=True):
        for dimension in reversed(group):
            strides[dimension] = stride
            stride = size_product((stride, shape[dimension]))
    return _strided(source, shape, strides, layout[1])


def collapsed_type(source: ir.MemRefType, groups: Groups) -> ir.MemRefType | None:
    """The type of `source` with each group of dimensions made one; `None` if a group is known to have gaps."""
    shape, layout = collapsed_shape(source.shape, groups), source.get_strides_and_offset()
    if shape is None or layout is None:
        return None
    if has_identity_layout(source):
        return _contiguous(source, shape)
    strides = []
    for group in groups:
        stride = _group_stride([source.shape[at] for at in group], [layout[0][at] for at in group]) if group else None
        if stride is None:
            return None
        strides.append(stride)
    return _strided(source, shape, strides, layout[1])


def _group_stride(sizes: Sequence[int], strides: Sequence[int]) -> int | None:
    # The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    last = max([at for at, size in enumerate(sizes) if size != 1], default=0)
    step = inner = ir.DYNAMIC if last and sizes[last] == ir.DYNAMIC else strides[last]
    for at in reversed(range(len(sizes) - 1)):
        step = size_product((step, sizes[at + 1]))
        if sizes[at] != 1 and step != strides[at] and ir.DYNAMIC not in (step, strides[at]):
            return None
    return inner


def transposed_type(source: ir.MemRefType, permutation: ir.AffineMapAttr) -> ir.MemRefType | None:
    layout, map = source.get_strides_and_offset(), permutation.value
    if layout is None or not map.is_permutation or map.num_dims != source.rank:
        return None
    order = [result.position for result in map.results if isinstance(result, ir.AffineDimExpr)]
    return _strided(source, [source.shape[at] for at in order], [layout[0][at] for at in order], layout[1])


def rank_reduced_type(full: ir.MemRefType, shape: Sequence[int]) -> ir.MemRefType | None:
    """`full` without the dimensions of size 1 that `shape` leaves out."""
    dropped, layout = dropped_dimensions(full.shape, shape), full.get_strides_and_offset()
    if dropped is None or layout is None:
        return None
    return _strided(full, shape, [stride for at, stride in enumerate(layout[0]) if at not in dropped], layout[1])
