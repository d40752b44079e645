"""The indexing maps of convolutions and poolings: giving them strides and dilations, and recognising them."""

from __future__ import annotations

from functools import lru_cache

from odsgen import ir
from odsgen.hooks.linalg.indexing import used_loops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Maps = tuple[ir.AffineMapAttr, ...]

# What a loop may be, by how the input uses it, whether the filter and the output do, and whether it is parallel.
_ROLES = {
    ("alone", False, True, True): "batch",
    ("in a sum", False, True, True): "position in the output",
    ("in a sum", True, False, False): "position in the filter",
    ("alone", True, False, False): "input channel",
    (None, True, True, True): "output channel",
    ("alone", True, True, True): "channel with filters of its own",
}


def steps_attribute(steps: Sequence[int]) -> ir.DenseElementsAttr:
    return ir.DenseElementsAttr.get(ir.RankedTensorType.get([len(steps)], ir.IntegerType.get(64)), steps)


@lru_cache(maxsize=256)
def windowed(maps: Maps, strides: ir.Attribute, dilations: ir.Attribute) -> Maps | None:
    """In each sum, the term that the output's position depends on gets the stride."""
    image, parallel = maps[0].value, set(used_loops(maps[-1]))
    results = list(image.results)
    sums = [(at, terms) for at, result in enumerate(results) if (terms := _summands(result))]
    steps = _steps(strides), _steps(dilations)
    if any(len(each) != len(sums) for each in steps):
        return None
    for (at, terms), stride, dilation in zip(sums, *steps, strict=True):
        left, right = (term * (stride if _scaled_loop(term) in parallel else dilation) for term in terms)
        results[at] = left + right
    return ir.AffineMapAttr.get(ir.AffineMap.get(image.num_dims, 0, results)), *maps[1:]


def _steps(given: ir.Attribute) -> Sequence[int]:
    """An op that does not verify is asked for its maps too, when it is printed."""
    if isinstance(given, ir.DenseElementsAttr) and isinstance(given.type.element_type, ir.IntegerType):
        return given.values()
    return ()


def _summands(expression: ir.AffineExpr) -> tuple[ir.AffineExpr, ...]:
    if isinstance(expression, ir.AffineBinaryExpr) and expression.operator == "+":
        return expression.lhs, expression.rhs
    return ()


def _scaled_loop(term: ir.AffineExpr) -> int | None:
    """The loop in `d1` or `d1 * 2`."""
    if isinstance(term, ir.AffineBinaryExpr) and term.operator == "*":
        term = term.lhs
    return term.position if isinstance(term, ir.AffineDimExpr) else None


@lru_cache(maxsize=256)
def convolution_fault(maps: Maps, parallel: tuple[int, ...]) -> str | None:
    if len(maps) < 3:
        return f"expected a map each for the input, the filter and the output, but has {len(maps)}"
    uses: dict[int, str] = {}
    for result in maps[0].value.results:
        terms = _summands(result)
        for loop in map(_scaled_loop, terms or [result]):
            if loop is None or loop in uses or not (terms or isinstance(result, ir.AffineDimExpr)):
                return f"cannot index the input of a convolution with '{result}'; is a stride or a dilation 0?"
            uses[loop] = "in a sum" if terms else "alone"
    filter, output = maps[1], maps[-1]
    if not (filter.value.is_projected_permutation and output.value.is_projected_permutation):
        return "expected the maps of the filter and the output to be projected permutations"
    for loop in range(output.value.num_dims):
        if (uses.get(loop), loop in used_loops(filter), loop in used_loops(output), loop in parallel) not in _ROLES:
            return f"expected loop {loop} of a convolution to be one of: {', '.join(_ROLES.values())}"
    return None if "in a sum" in uses.values() else "expected the filter to slide along some dimension of the input"
