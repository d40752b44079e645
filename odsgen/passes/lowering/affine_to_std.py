"""`--lower-affine`: turns affine ops into arith, scf, memref and vector ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from odsgen import ir
from odsgen.hooks.affine.maps import grouped_results
from odsgen.hooks.affine.reductions import combiner, neutral
from odsgen.hooks.prelude.views import mixed_list
from odsgen.passes.lowering.affine_expressions import (
    evaluate,
    evaluate_map,
    greatest,
    has_valid_divisors,
    least,
    modulo,
)
from odsgen.passes.lowering.indices import Index, add, as_value, as_values, multiply
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import affine, arith, memref, scf


def lower_affine(root: ir.Operation) -> None:
    ops = [op for op in root.walk() if op.name.startswith("affine.")]
    for op in ops:
        _check_divisors(op)
    if ops:
        apply_partial_conversion(root, ConversionTarget(illegal=[affine]), _PATTERNS)


def _check_divisors(op: ir.Operation) -> None:
    for name in op._property_names:
        match op.attributes.get(name):
            case ir.AffineMapAttr(ir.AffineMap(_, _, expressions)) | ir.IntegerSetAttr(
                ir.IntegerSet(_, _, expressions)
            ):
                if not has_valid_divisors(expressions):
                    raise op.error(f"divides by a constant that is not positive in '{name}'")


def lower_apply(op: affine.ApplyOp, rewriter: Rewriter) -> bool:
    rewriter.replace_op(op, evaluate_map(op.map, op.operands))
    return True


def lower_extreme(op: affine.MinOp | affine.MaxOp, rewriter: Rewriter) -> bool:
    choose = least if isinstance(op, affine.MinOp) else greatest
    rewriter.replace_op(op, choose(evaluate_map(op.map, op.operands)))
    return True


def _strides(op: affine.DelinearizeIndexOp | affine.LinearizeIndexOp) -> list[Index]:
    """What one step of each index is worth. The outermost size, if there is one, has no part in that."""
    sizes = mixed_list(op.dynamic_basis, op.static_basis)
    strides: list[Index] = [1]
    for size in sizes[::-1][: max(len(op.multi_index) - 1, 0)]:
        strides.append(multiply(strides[-1], size))
    return strides[::-1][: len(op.multi_index)]


def lower_delinearize(op: affine.DelinearizeIndexOp, rewriter: Rewriter) -> bool:
    strides, position = as_values(_strides(op)[:-1]), op.linear_index
    indices: list[ir.Value] = []
    for at in range(len(op.results)):
        rest = modulo(position, strides[at - 1]) if at else position
        divide = arith.DivSIOp if at else arith.FloorDivSIOp
        indices.append(divide(rest, strides[at]).result if at < len(strides) else rest)
    rewriter.replace_op(op, indices)
    return True


def lower_linearize(op: affine.LinearizeIndexOp, rewriter: Rewriter) -> bool:
    terms = [multiply(index, stride) for index, stride in zip(op.multi_index, _strides(op), strict=True)]
    rewriter.replace_op(op, as_value(reduce(add, [0, *terms])))
    return True


def _move_body(
    rewriter: Rewriter, source: ir.Region, target: ir.Block, end: Callable[[Sequence[ir.Value]], object] = scf.YieldOp
) -> None:
    """Moves a region's ops to a block, where `end` builds what stands for their `affine.yield`."""
    terminator = terminator_of(source.entry)
    rewriter.inline_block(source.entry, target, target.arguments[: len(source.arguments)])
    with rewriter.at(terminator):
        end(terminator.operands)
    rewriter.erase_op(terminator)


def lower_for(op: affine.ForOp, rewriter: Rewriter) -> bool:
    bounds = (op.lowerBoundMap.value, op.lowerBoundOperands), (op.upperBoundMap.value, op.upperBoundOperands)
    if any(len(operands) != map.num_dims + map.num_symbols for map, operands in bounds):
        return rewriter.decline("a bound does not have the operands that its map takes")
    lower = greatest(evaluate_map(op.lowerBoundMap, op.lowerBoundOperands))
    upper = least(evaluate_map(op.upperBoundMap, op.upperBoundOperands))
    loop = scf.ForOp(lower, upper, as_value(op.step.value), op.inits)
    _move_body(rewriter, op.region, loop.region.entry)
    rewriter.replace_op(op, loop)
    return True


def lower_parallel(op: affine.ParallelOp, rewriter: Rewriter) -> bool:
    kinds = [arith.AtomicRMWKind(kind.value) for kind in op.reductions if isinstance(kind, ir.IntegerAttr)]
    types = [result.type for result in op.results]
    for kind, type in zip(kinds, types, strict=True):
        if combiner(kind) is None or (isinstance(type, ir.IntegerType) and not type.is_signless):
            return rewriter.decline(f"arith has no op for the reduction '{kind!s}' of {type}")
    low, high = op.lowerBoundsMap.value, op.upperBoundsMap.value
    middle = low.num_dims + low.num_symbols
    if len(op.operands) != middle + high.num_dims + high.num_symbols:
        return rewriter.decline("its bounds do not have the operands that their maps take")
    lower, upper = [], []
    starts = grouped_results(op.lowerBoundsMap, op.lowerBoundsGroups)
    for start, end in zip(starts, grouped_results(op.upperBoundsMap, op.upperBoundsGroups), strict=True):
        lower.append(greatest([evaluate(each, op.operands, low.num_dims) for each in start]))
        upper.append(least([evaluate(each, op.operands[middle:], high.num_dims) for each in end]))
    steps = as_values([step.value for step in op.steps if isinstance(step, ir.IntegerAttr)])
    if not steps:  # The body runs once, and scf.parallel needs a loop for that.
        lower, upper, steps = [as_value(0)], [as_value(1)], [as_value(1)]
    initial = [_constant(type, neutral(kind, type)) for kind, type in zip(kinds, types, strict=True)]
    loop = scf.ParallelOp(lower, upper, steps, initial)

    def reduce_values(values: Sequence[ir.Value]) -> None:
        for kind, region in zip(kinds, scf.ReduceOp(values).regions, strict=True):
            with rewriter.at(region.entry):
                scf.ReduceReturnOp(combiner(kind)(*region.arguments))

    _move_body(rewriter, op.region, loop.region.entry, reduce_values)
    rewriter.replace_op(op, loop)
    return True


def _constant(type: ir.Type, number: float | None) -> ir.Operation:
    assert number is not None
    is_float = isinstance(type, ir.FloatType)
    return arith.ConstantOp(ir.FloatAttr.get(type, number) if is_float else ir.IntegerAttr.get(type, int(number)))


def lower_if(op: affine.IfOp, rewriter: Rewriter) -> bool:
    set, zero = op.condition.value, as_value(0)
    tests: list[ir.Operation] = []
    for constraint, is_equality in zip(set.constraints, set.equalities, strict=True):
        test = arith.CmpIOp("eq" if is_equality else "sge", evaluate(constraint, op.operands, set.num_dims), zero)
        tests.append(arith.AndIOp(tests[-1], test) if tests else test)
    choice = scf.IfOp([result.type for result in op.results], tests[-1])
    for source, target in zip(op.regions, choice.regions, strict=True):
        if source.blocks:
            _move_body(rewriter, source, target.entry if target.blocks else rewriter.create_block(target))
    rewriter.replace_op(op, choice)
    return True


def lower_load(op: affine.LoadOp, rewriter: Rewriter) -> bool:
    rewriter.replace_op(op, memref.LoadOp(op.memref, evaluate_map(op.map, op.indices)))
    return True


def lower_store(op: affine.StoreOp, rewriter: Rewriter) -> bool:
    rewriter.replace_op(op, memref.StoreOp(op.value, op.memref, evaluate_map(op.map, op.indices)))
    return True


def lower_vector_access(op: affine.VectorLoadOp | affine.VectorStoreOp, rewriter: Rewriter) -> bool:
    from odsgen_dialects import vector  # Few programs need this large dialect.

    indices = evaluate_map(op.map, op.indices)
    if isinstance(op, affine.VectorLoadOp):
        rewriter.replace_op(op, vector.LoadOp(op.result.type, op.memref, indices))
    else:
        rewriter.replace_op(op, vector.StoreOp(op.value, op.memref, indices))
    return True


def lower_prefetch(op: affine.PrefetchOp, rewriter: Rewriter) -> bool:
    indices = evaluate_map(op.map, op.indices)
    rewriter.replace_op(op, memref.PrefetchOp(op.memref, indices, op.isWrite, op.localityHint, op.isDataCache))
    return True


def lower_transfer(op: affine.DmaStartOp | affine.DmaWaitOp, rewriter: Rewriter) -> bool:
    places, rest = [], op.operands
    for map in (op.src_map, op.dst_map, op.tag_map) if isinstance(op, affine.DmaStartOp) else (op.tag_map,):
        end = 1 + map.value.num_dims + map.value.num_symbols
        places.append([rest[0], *evaluate_map(map, rest[1:end])])
        rest = rest[end:]
    tag = places[-1]
    if isinstance(op, affine.DmaWaitOp):
        rewriter.replace_op(op, memref.DmaWaitOp(tag[0], tag[1:], rest[0]))
    else:
        rewriter.replace_op(op, memref.DmaStartOp([*places[0], *places[1], rest[0], *tag, *rest[1:]]))
    return True


_PATTERNS = (
    pattern(affine.ApplyOp)(lower_apply),
    pattern(affine.MinOp)(lower_extreme),
    pattern(affine.MaxOp)(lower_extreme),
    pattern(affine.DelinearizeIndexOp)(lower_delinearize),
    pattern(affine.LinearizeIndexOp)(lower_linearize),
    pattern(affine.ForOp)(lower_for),
    pattern(affine.ParallelOp)(lower_parallel),
    pattern(affine.IfOp)(lower_if),
    pattern(affine.LoadOp)(lower_load),
    pattern(affine.StoreOp)(lower_store),
    pattern(affine.VectorLoadOp)(lower_vector_access),
    pattern(affine.VectorStoreOp)(lower_vector_access),
    pattern(affine.PrefetchOp)(lower_prefetch),
    pattern(affine.DmaStartOp)(lower_transfer),
    pattern(affine.DmaWaitOp)(lower_transfer),
)
