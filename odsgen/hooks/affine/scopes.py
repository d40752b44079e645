"""Which values an affine op may use as dimensions and as symbols.

A value qualifies by itself, or if all of some other values do. Those chains can be long and can meet again, so they are
walked with a stack and each value is looked at once.
"""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.functions import constant_integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Needs = Sequence[ir.Value] | None  # The values on which one depends, or None if it does not qualify at all.

_INDEX = ir.IndexType.get()
_AFFINE_FUNCTIONS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_SIZE_QUERIES = ("memref.dim", "tensor.dim")
# The ops whose result has sizes that are among their operands, and the accessor of those.
_DYNAMIC_SIZES = {"memref.alloc": "dynamicSizes", "memref.subview": "sizes", "memref.view": "sizes"}


def is_dimension(value: ir.Value, user: ir.Operation) -> bool:
    return _is_counter(value) or _qualifies(value, _symbol_regions(user), _dimension_needs)


def is_symbol(value: ir.Value, user: ir.Operation) -> bool:
    return _qualifies(value, _symbol_regions(user), _symbol_needs)


def _qualifies(
    value: ir.Value, regions: list[ir.Region], needs_of: Callable[[ir.Value, list[ir.Region]], Needs]
) -> bool:
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is not _INDEX:
            return False
        if _region_of(value) in regions:
            continue
        needs = needs_of(value, regions)
        if needs is None:
            return False
        pending += [each for each in needs if each not in seen]
        seen.update(needs)
    return True


def _dimension_needs(value: ir.Value, regions: list[ir.Region]) -> Needs:
    op = value.defining_op
    if op is None:
        return () if _is_counter(value) else None
    if op.name in _AFFINE_FUNCTIONS:
        return op.operands
    return () if _qualifies(value, regions, _symbol_needs) else None


def _symbol_needs(value: ir.Value, regions: list[ir.Region]) -> Needs:
    op = value.defining_op
    if op is None:
        return None
    if "ConstantLike" in op.traits:
        return ()
    if op.name in _SIZE_QUERIES and len(op.operands) == 2:
        return _size_needs(*op.operands)
    return op.operands if _is_pure(op) else None


def _size_needs(shaped: ir.Value, position: ir.Value) -> Needs:
    """For one size of a memref or tensor."""
    home = _region_of(shaped)
    if home and home.parent_op and "AffineScope" in home.parent_op.traits:
        return ()
    op, casts = shaped.defining_op, set()
    while op and op.name == "memref.cast" and op not in casts and op.operands:
        if isinstance(op.operands[0].type, ir.UnrankedMemRefType):
            return None
        casts.add(op)  # In a graph region they can form a ring.
        shaped = op.operands[0]
        op = shaped.defining_op
    index, type = constant_integer(position), shaped.type
    if not (op and op.name in _DYNAMIC_SIZES and isinstance(type, ir.MemRefType)):
        return None
    if index is None or not 0 <= index < type.rank:
        return None
    if type.shape[index] != ir.DYNAMIC:
        return ()
    sizes: Sequence[ir.Value] = getattr(op, _DYNAMIC_SIZES[op.name])
    return sizes[type.shape[:index].count(ir.DYNAMIC) :][:1]


def _is_pure(op: ir.Operation) -> bool:
    if "Pure" in op.traits:
        return True
    from odsgen.rewrite import effects  # Most inputs never need the rewrite layer.

    return effects.has_no_effects(op) and effects.is_speculatable(op)


def _is_counter(value: ir.Value) -> bool:
    loop = value.owner.parent_op if isinstance(value, ir.BlockArgument) and value.type is _INDEX else None
    return loop is not None and (loop.name == "affine.parallel" or (loop.name == "affine.for" and value.index == 0))


def _symbol_regions(user: ir.Operation) -> list[ir.Region]:
    """The region of the nearest affine scope, and those around it whose values it can see."""
    regions: list[ir.Region] = []
    block = user.parent_block
    while block and (region := block.parent_region) and (op := region.parent_op):
        if regions or "AffineScope" in op.traits:
            regions.append(region)
            if "IsolatedFromAbove" in op.traits:
                break
        block = op.parent_block
    return regions


def _region_of(value: ir.Value) -> ir.Region | None:
    block = value.parent_block
    return block.parent_region if block else None
