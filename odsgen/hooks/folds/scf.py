"""The canonicalizations of `scf`: regions whose fate is known, and results that need no region."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds.elements import known_integer
from odsgen.hooks.folds.regions import inline_in_place_of
from odsgen.hooks.prelude import views
from odsgen.rewrite.constants import constant_value
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import scf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.rewrite import Rewriter


def canonicalize_if(op: scf.IfOp, rewriter: Rewriter) -> bool:
    steps = _take_known_branch, _choose_outside, _drop_unused_results, _drop_empty_else
    return any(step(op, rewriter) for step in steps)


def _take_known_branch(op: scf.IfOp, rewriter: Rewriter) -> bool:
    condition = known_integer(op.condition)
    if condition is None:
        return False
    taken = op.thenRegion if condition else op.elseRegion
    if taken.blocks:
        inline_in_place_of(op, taken, rewriter)
    else:
        rewriter.erase_op(op)
    return True


def _choose_outside(op: scf.IfOp, rewriter: Rewriter) -> bool:
    """A result that both branches take from outside is that value, or for scalars a `select`."""
    has_changed = False
    for result in op.results:
        then, otherwise = (terminator_of(region.entry).operands[result.index] for region in op.regions)
        is_inside = any(value.parent_block is region.entry for region in op.regions for value in (then, otherwise))
        if result.has_uses and not is_inside and (then is otherwise or not isinstance(result.type, ir.ShapedType)):
            from odsgen_dialects import arith

            rewriter.replace_all_uses(
                result, then if then is otherwise else arith.select(op.condition, then, otherwise)
            )
            has_changed = True
    return has_changed


def _drop_unused_results(op: ir.Operation, rewriter: Rewriter) -> bool:
    kept = [result.index for result in op.results if result.has_uses]
    if len(kept) == len(op.results):
        return False
    _keep_results(op, kept, op.operands, rewriter)
    return True


def _keep_results(op: ir.Operation, kept: Sequence[int], operands: Sequence[ir.Value], rewriter: Rewriter) -> None:
    """Put an op with fewer results, whose regions yield just those, in the place of `op`."""
    types = [op.results[index].type for index in kept]
    regions = [ir.Region() for _ in op.regions]
    new = rewriter.insert(type(op).create(operands=operands, results=types, attributes=op.attributes, regions=regions))
    for old, region in zip(op.regions, regions, strict=True):
        end = terminator_of(old.entry)
        with rewriter.modify(end):
            end.operands = [end.operands[index] for index in kept]
        rewriter.inline_region(old, region)
    for index, result in zip(kept, new.results, strict=True):
        rewriter.replace_all_uses(op.results[index], result)
    rewriter.erase_op(op)


def _drop_empty_else(op: scf.IfOp, rewriter: Rewriter) -> bool:
    if op.results or not op.elseRegion.blocks or op.elseRegion.entry.first_op is not terminator_of(op.elseRegion.entry):
        return False
    with rewriter.modify(op):
        rewriter.erase_block(op.elseRegion.entry)
    return True


def canonicalize_index_switch(op: scf.IndexSwitchOp, rewriter: Rewriter) -> bool:
    key = known_integer(op.arg)
    if key is None:
        return _drop_unused_results(op, rewriter)
    cases = dict(zip(op.cases.values, op.caseRegions, strict=True))
    inline_in_place_of(op, cases.get(key, op.defaultRegion), rewriter)
    return True


def canonicalize_execute_region(op: scf.ExecuteRegionOp, rewriter: Rewriter) -> bool:
    if op.no_inline or len(op.region.blocks) != 1 or not isinstance(terminator_of(op.region.entry), scf.YieldOp):
        return False
    inline_in_place_of(op, op.region, rewriter)
    return True


def _bound(bound: int | ir.Value, *, unsigned: bool) -> int | None:
    if isinstance(bound, int):
        return bound
    held = constant_value(bound)
    return None if not isinstance(held, ir.IntegerAttr) else held.unsigned if unsigned else held.signed


def _trip_count(
    lower: int | ir.Value, upper: int | ir.Value, step: int | ir.Value, unsigned: bool = False
) -> int | None:
    first, limit, stride = (_bound(each, unsigned=unsigned) for each in (lower, upper, step))
    if lower is upper or (first is not None and limit is not None and first >= limit):
        return 0
    return None if first is None or limit is None or stride is None or stride <= 0 else -((first - limit) // stride)


def canonicalize_for(op: scf.ForOp, rewriter: Rewriter) -> bool:
    trips = _trip_count(op.lowerBound, op.upperBound, op.step, op.unsignedCmp)
    if trips == 0:
        rewriter.replace_op(op, op.initArgs)
    elif trips == 1:
        inline_in_place_of(op, op.region, rewriter, [op.lowerBound, *op.initArgs])
    else:
        return _drop_carried_values(op, rewriter)
    return True


def _drop_carried_values(op: scf.ForOp, rewriter: Rewriter) -> bool:
    """Those that never change, and those that nothing reads."""
    kept, dropped = [], []
    carried = zip(
        op.initArgs, op.region.arguments[1:], terminator_of(op.region.entry).operands, op.results, strict=True
    )
    for initial, argument, yielded, result in carried:
        if yielded is argument or yielded is initial or not (argument.has_uses or result.has_uses):
            rewriter.replace_all_uses(argument, initial)
            rewriter.replace_all_uses(result, initial)
            dropped.append(argument.index)
        else:
            kept.append(result.index)
    if dropped:
        rewriter.erase_arguments(op.region.entry, dropped)
        _keep_results(op, kept, [*op.operands[:3], *(op.initArgs[index] for index in kept)], rewriter)
    return bool(dropped)


def canonicalize_while(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    """With a condition that is false, only the first region runs, and once."""
    if known_integer(terminator_of(op.before.entry).operands[0]) != 0:
        return False
    inline_in_place_of(op, op.before, rewriter, op.inits, first_result=1)
    return True


def canonicalize_parallel(op: scf.ParallelOp, rewriter: Rewriter) -> bool:
    if 0 not in map(_trip_count, op.lowerBound, op.upperBound, op.step):
        return False
    rewriter.replace_op(op, op.initVals)
    return True


def canonicalize_forall(op: scf.ForallOp, rewriter: Rewriter) -> bool:
    lower = views.mixed_list(op.dynamicLowerBound, op.staticLowerBound)
    upper = views.mixed_list(op.dynamicUpperBound, op.staticUpperBound)
    if 0 not in map(_trip_count, lower, upper, views.mixed_list(op.dynamicStep, op.staticStep)):
        return False
    rewriter.replace_op(op, op.outputs)
    return True
