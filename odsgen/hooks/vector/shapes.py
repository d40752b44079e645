"""What the vector dialect's rules compute in Python: vector types and maps."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def vector_of(sizes: Sequence[int], element: ir.Type) -> ir.VectorType | None:
    try:
        return ir.VectorType.get(map(abs, sizes), element, [size < 0 for size in sizes])
    except ValueError:
        return None


def picked_dimensions(map: ir.AffineMapAttr) -> tuple[int, ...]:
    zero, results = ir.AffineExpr.get_constant(0), map.value.results
    return tuple(
        [each.position if isinstance(each, ir.AffineDimExpr) else -1 if each is zero else -2 for each in results]
    )


def minor_identity(rank: int, count: int) -> ir.AffineMapAttr | None:
    if not 0 <= count <= rank:
        return None
    return ir.AffineMapAttr.get(ir.AffineMap.get(rank, 0, map(ir.AffineExpr.get_dim, range(rank - count, rank))))
