"""Indexing maps: making them, and finding from them and the operands' shapes how far each loop runs."""

from __future__ import annotations

from functools import lru_cache

from odsgen import ir
from odsgen.hooks.affine.values import OPERATORS, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


def projection(loops: int, picked: Iterable[int]) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.get(ir.AffineMap.get(loops, 0, map(ir.AffineExpr.get_dim, picked)))


@lru_cache(maxsize=256)
def indexing(loops: str, positions: tuple[str, ...]) -> tuple[ir.AffineMapAttr, ...]:
    maps = []
    for position in positions:
        try:
            map = ir.parse_attribute(f"affine_map<({loops}) -> ({position})>")
        except ir.ParseError as error:
            reason = error.diagnostics[0].message
            raise ValueError(f"has a definition with the bad map ({loops}) -> ({position}): {reason}") from None
        assert isinstance(map, ir.AffineMapAttr)
        maps.append(map)
    return tuple(maps)


@lru_cache(maxsize=256)
def used_loops(map: ir.AffineMapAttr) -> tuple[int, ...]:
    pending, found = list(map.value.results), set()
    for expression in pending:
        if isinstance(expression, ir.AffineBinaryExpr):
            pending += expression.lhs, expression.rhs
        elif isinstance(expression, ir.AffineDimExpr):
            found.add(expression.position)
    return tuple(sorted(found))


@lru_cache(maxsize=256)
def picked_loops(map: ir.AffineMapAttr) -> tuple[int, ...] | None:
    picked = tuple([result.position for result in map.value.results if isinstance(result, ir.AffineDimExpr)])
    return picked if len(picked) == map.value.num_results else None


def indexed_shape(type: ir.Type) -> tuple[int, ...] | None:
    if isinstance(type, ir.RankedTensorType | ir.MemRefType):
        return type.shape
    return None if isinstance(type, ir.TensorType | ir.BaseMemRefType) else ()


def loop_sources(maps: Sequence[ir.AffineMapAttr]) -> dict[int, tuple[int, int]]:
    """For each loop, the first operand and dimension that its counter alone indexes, and that so give its size."""
    sources: dict[int, tuple[int, int]] = {}
    for operand, map in enumerate(maps):
        for dimension, result in enumerate(map.value.results):
            if isinstance(result, ir.AffineDimExpr):
                sources.setdefault(result.position, (operand, dimension))
    return sources


def shapes_fault(maps: Sequence[ir.AffineMapAttr], types: Sequence[ir.Type]) -> str | None:
    """The maps must already fit the ranks. Sizes are compared only when those of all loops are known."""
    return _shapes_fault(tuple(maps), tuple([indexed_shape(type) or () for type in types]))


@lru_cache(maxsize=1024)
def _shapes_fault(maps: tuple[ir.AffineMapAttr, ...], shapes: tuple[tuple[int, ...], ...]) -> str | None:
    sources, sizes = loop_sources(maps), []
    for loop in range(maps[0].value.num_dims if maps else 0):
        if loop not in sources:
            return f"has no operand that gives the size of loop {loop}: no map has d{loop} as a result"
        operand, dimension = sources[loop]
        sizes.append(shapes[operand][dimension])
    if ir.DYNAMIC in sizes:
        return None
    first, last = [0] * len(sizes), [size - 1 for size in sizes]
    for operand, (map, shape) in enumerate(zip(maps, shapes, strict=True)):
        for dimension, (result, size) in enumerate(zip(map.value.results, shape, strict=True)):
            if size not in (0, ir.DYNAMIC) and (fault := _range_fault(result, first, last, size)):
                return f"indexes dimension {dimension} of operand #{operand}, which has size {size}, {fault}"
    return None


def _range_fault(index: ir.AffineExpr, first: Sequence[int], last: Sequence[int], size: int) -> str | None:
    """Like MLIR, this looks at the first and the last iteration only."""
    if type(index) is ir.AffineDimExpr and last[index.position] == size - 1:
        return None
    try:
        low, high = sorted((_evaluate(index, first), _evaluate(index, last)))
    except ZeroDivisionError:
        return "with a division by zero"
    fits = low >= 0 and (high == size - 1 if isinstance(index, ir.AffineDimExpr) else high < size)
    return None if fits else f"from {low} to {high}"


def _evaluate(expression: ir.AffineExpr, counters: Sequence[int]) -> int:
    """Unlike a fold, MLIR's verifier divides by negative numbers too."""
    return reduced(expression, len(counters), counters.__getitem__, int, lambda name, a, b: OPERATORS[name](a, b))
