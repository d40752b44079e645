"""What the vector dialect's rules compute in Python: vector types, maps, and the mask that an op takes."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects import vector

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


def expected_mask_type(op: ir.Operation) -> ir.Type | None:
    return op.expected_mask_type() if isinstance(op, vector.MaskableOpInterface) else None


def supports_passthru(op: ir.Operation) -> bool:
    return isinstance(op, vector.MaskableOpInterface) and op.supports_passthru()
