"""The maps that the affine dialect's builders make, and the groups into which a parallel loop's bounds fall."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def identity_map(dimensions: int) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.get(ir.AffineMap.get_identity(dimensions))


def constant_map(numbers: Sequence[int]) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.get(ir.AffineMap.get(0, 0, numbers))


def symbol_map() -> ir.AffineMapAttr:
    return ir.AffineMapAttr.get(ir.AffineMap.get(0, 1, [ir.AffineExpr.get_symbol(0)]))


def groups_of(sizes: Sequence[int]) -> ir.DenseElementsAttr:
    return ir.DenseElementsAttr.get(ir.RankedTensorType.get([len(sizes)], ir.IntegerType.get(32)), sizes)


def single_groups(count: int) -> ir.Attribute:
    return groups_of([1] * count)


def group_sizes(groups: ir.Attribute) -> tuple[int, ...] | None:
    return tuple(groups.values()) if isinstance(groups, ir.DenseElementsAttr) else None


def grouped_results(map: ir.AffineMapAttr, groups: ir.Attribute) -> list[tuple[ir.AffineExpr, ...]]:
    """The results that bound each loop."""
    results = iter(map.value.results)
    return [tuple([next(results) for _ in range(size)]) for size in group_sizes(groups) or ()]
