"""`--convert-scf-to-cf`: turns the regions of scf ops into blocks and branches."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.views import mixed_list
from odsgen.rewrite import ConversionTarget, apply_partial_conversion, pattern
from odsgen.rewrite.manager.registry import current_registry
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import arith, cf, scf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import TypeVar

    from odsgen.rewrite import Pattern, Rewriter

    OpT = TypeVar("OpT", bound=ir.Operation)


def convert_scf_to_cf(root: ir.Operation, *, allow_pattern_rollback: bool = True) -> None:
    """The option is `mlir-opt`'s, and changes nothing."""
    apply_partial_conversion(root, ConversionTarget(legal=[arith, cf], illegal=[scf]), PATTERNS)


def _makes_blocks(op_class: type[OpT]) -> Callable[[Callable[[OpT, Rewriter], None]], Pattern]:
    """A pattern that applies wherever the region around the op may have several blocks."""

    def decorate(lower: Callable[[OpT, Rewriter], None]) -> Pattern:
        @pattern(op_class, name=lower.__name__)
        def checked(op: OpT, rewriter: Rewriter) -> bool:
            parent = op.parent_op
            has_one_block = parent and not parent.traits.isdisjoint(("SingleBlock", "HasOnlyGraphRegion"))
            if parent and has_one_block and not parent.name.startswith("scf."):
                others = current_registry().converting(parent.name)
                advice = f"; run --{others[0].name} first" if others else ""
                return rewriter.decline(f"the region of '{parent.name}' around it must stay one block{advice}")
            lower(op, rewriter)
            return True

        return checked

    return decorate


@_makes_blocks(scf.ForOp)
def lower_for(op: scf.ForOp, rewriter: Rewriter) -> None:
    before, after = rewriter.split_block(op)
    body, yield_op = op.region.entry, terminator_of(op.region.blocks[-1])
    header = rewriter.create_block(after, body.argument_types)
    index, *carried = header.arguments
    with rewriter.at(yield_op):
        latch = cf.BranchOp([arith.AddIOp(index, op.step), *yield_op.operands], header)
        _keep_loop_annotations(op, latch)
    rewriter.erase_op(yield_op)
    for old, new in zip(body.arguments, header.arguments, strict=True):
        rewriter.replace_all_uses(old, new)
    rewriter.erase_arguments(body, range(len(body.arguments)))
    rewriter.inline_region(op.region, after)
    with rewriter.at(before):
        cf.BranchOp([op.lowerBound, *op.initArgs], header)
    with rewriter.at(header):
        cf.CondBranchOp(arith.CmpIOp("ult" if op.unsignedCmp else "slt", index, op.upperBound), [], [], body, after)
    rewriter.replace_op(op, carried)


@_makes_blocks(scf.IfOp)
def lower_if(op: scf.IfOp, rewriter: Rewriter) -> None:
    before, join = rewriter.split_block(op)
    if op.results:
        after, join = join, rewriter.create_block(join, [result.type for result in op.results])
        with rewriter.at(join):
            cf.BranchOp([], after)
    then_block = _inline_before(op.thenRegion, join, rewriter)
    else_block = _inline_before(op.elseRegion, join, rewriter) if op.elseRegion.blocks else join
    with rewriter.at(before):
        cf.CondBranchOp(op.condition, [], [], then_block, else_block)
    rewriter.replace_op(op, join.arguments)


@_makes_blocks(scf.ExecuteRegionOp)
def lower_execute_region(op: scf.ExecuteRegionOp, rewriter: Rewriter) -> None:
    before, after = rewriter.split_block(op)
    results = [rewriter.add_argument(after, result.type) for result in op.results]
    entry = _inline_before(op.region, after, rewriter)
    with rewriter.at(before):
        cf.BranchOp([], entry)
    rewriter.replace_op(op, results)


@_makes_blocks(scf.IndexSwitchOp)
def lower_index_switch(op: scf.IndexSwitchOp, rewriter: Rewriter) -> None:
    before, after = rewriter.split_block(op)
    results = [rewriter.add_argument(after, result.type) for result in op.results]
    cases = [_inline_before(region, after, rewriter) for region in op.caseRegions]
    default = _inline_before(op.defaultRegion, after, rewriter)
    i64 = ir.IntegerType.get(64)  # Anything narrower would send a large index to a case that it does not equal.
    values = ir.DenseElementsAttr.get(ir.VectorType.get([len(cases)], i64), op.cases.values) if cases else None
    with rewriter.at(before):
        cf.SwitchOp(arith.IndexCastOp(i64, op.arg), [], [[] for _ in cases], default, cases, values)
    rewriter.replace_op(op, results)


@_makes_blocks(scf.WhileOp)
def lower_while(op: scf.WhileOp, rewriter: Rewriter) -> None:
    before, after = rewriter.split_block(op)
    header, body = op.before.entry, op.after.entry
    condition_op, yield_op = terminator_of(op.before.blocks[-1]), terminator_of(op.after.blocks[-1])
    condition, *forwarded = condition_op.operands
    only_loops_back = body.first_op is yield_op and yield_op.operands == body.arguments
    rewriter.inline_region(op.before, after)
    with rewriter.at(before):
        cf.BranchOp(op.inits, header)
    with rewriter.at(condition_op):
        latch: ir.Operation = cf.CondBranchOp(condition, forwarded, [], header if only_loops_back else body, after)
    rewriter.erase_op(condition_op)
    if not only_loops_back:
        rewriter.inline_region(op.after, after)
        latch = _branch_instead(yield_op, header, rewriter)
    _keep_loop_annotations(op, latch)
    rewriter.replace_op(op, forwarded)


@pattern(scf.ParallelOp)
def lower_parallel(op: scf.ParallelOp, rewriter: Rewriter) -> bool:
    """Makes a nest of `scf.for`, with the reductions at the end of the innermost."""
    loops = _loop_nest(op.lowerBound, op.upperBound, op.step, op.initVals, rewriter)
    innermost, reduce_op = loops[-1].region.entry, terminator_of(op.region.blocks[-1])
    rewriter.inline_block(op.region.entry, innermost, [loop.region.arguments[0] for loop in loops])
    reduced: list[ir.Value] = []
    for region, so_far, value in zip(reduce_op.regions, innermost.arguments[1:], reduce_op.operands, strict=True):
        return_op = terminator_of(region.blocks[-1])
        rewriter.inline_block(region.entry, reduce_op, [so_far, value])
        reduced += return_op.operands
        rewriter.erase_op(return_op)
    rewriter.erase_op(reduce_op)
    with rewriter.at(innermost):
        scf.YieldOp(reduced)
    _keep_loop_annotations(op, loops[-1])
    rewriter.replace_op(op, loops[0])
    return True


@pattern(scf.ForallOp)
def lower_forall(op: scf.ForallOp, rewriter: Rewriter) -> bool:
    if op.outputs:
        return rewriter.decline("it has shared tensor outputs, which must be bufferized first")
    lower = _indices(op.dynamicLowerBound, op.staticLowerBound)
    upper = _indices(op.dynamicUpperBound, op.staticUpperBound)
    steps = _indices(op.dynamicStep, op.staticStep)
    rewriter.erase_op(terminator_of(op.region.blocks[-1]))
    if not steps:
        rewriter.inline_block(op.region.entry, op)
    else:
        body = scf.ParallelOp(lower, upper, steps).region.entry
        rewriter.inline_block(op.region.entry, body, body.arguments)
        with rewriter.at(body):
            scf.ReduceOp()
    rewriter.erase_op(op)
    return True


def _indices(dynamic: Iterable[ir.Value], static: ir.DenseArrayAttr) -> list[ir.Operand]:
    return [arith.ConstantOp.index(each) if isinstance(each, int) else each for each in mixed_list(dynamic, static)]


def _loop_nest(
    lower: Sequence[ir.Value],
    upper: Sequence[ir.Value],
    steps: Sequence[ir.Value],
    initial: Sequence[ir.Value],
    rewriter: Rewriter,
) -> list[scf.ForOp]:
    """Outermost first. The innermost is empty, without even a terminator."""
    loops = [scf.ForOp(lower[0], upper[0], steps[0], initial)]
    for bounds in zip(lower[1:], upper[1:], steps[1:], strict=True):
        outer = loops[-1].region.entry
        with rewriter.at(outer):
            loops.append(scf.ForOp(*bounds, outer.arguments[1:]))
            scf.YieldOp(loops[-1].results)
    return loops


def _inline_before(region: ir.Region, successor: ir.Block, rewriter: Rewriter) -> ir.Block:
    """Move the blocks before `successor`, to which they then branch in place of yielding. Returns the entry."""
    entry = region.entry
    for block in region.blocks:
        if isinstance(block.last_op, scf.YieldOp):
            _branch_instead(block.last_op, successor, rewriter)
    rewriter.inline_region(region, successor)
    return entry


def _branch_instead(terminator: ir.Operation, successor: ir.Block, rewriter: Rewriter) -> ir.Operation:
    with rewriter.at(terminator):
        branch = cf.BranchOp(terminator.operands, successor)
    rewriter.erase_op(terminator)
    return branch


def _keep_loop_annotations(loop: ir.Operation, new: ir.Operation) -> None:
    """LLVM looks for them on the branch that closes the loop."""
    for name, value in loop.attributes.items():
        is_of_llvm = isinstance(value, ir.OpaqueAttr | ir.DialectAttribute) and value.dialect == "llvm"
        if is_of_llvm or name.startswith("llvm."):
            new.attributes[name] = value


PATTERNS = (lower_for, lower_if, lower_while, lower_parallel, lower_forall, lower_execute_region, lower_index_switch)
