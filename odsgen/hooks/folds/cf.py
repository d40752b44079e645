"""The canonicalizations of `cf` that look into blocks."""

from __future__ import annotations

from itertools import pairwise

from odsgen import ir
from odsgen.rewrite.constants import constant_value
from odsgen_dialects import cf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite import Rewriter

    Edge = tuple[tuple[ir.Value, ...], ir.Block]


def _only_passes_on(block: ir.Block) -> cf.BranchOp | None:
    """The block's branch, if that is all it holds and nothing else needs its arguments."""
    branch = block.first_op
    if isinstance(branch, cf.BranchOp) and all(user is branch for value in block.arguments for user in value._users):
        return branch
    return None


def _shortcut(operands: tuple[ir.Value, ...], block: ir.Block, rewriter: Rewriter) -> Edge:
    """Where an edge leads past blocks that only pass it on. One into an endless round of them stays.

    Those blocks are made to lead straight there too, so that no other edge has to walk the chain.
    """
    chain: dict[cf.BranchOp, None] = {}
    target = block
    while (branch := _only_passes_on(target)) is not None:
        if branch in chain:
            return operands, block
        chain[branch], target = None, branch.dest
    for following, branch in pairwise(reversed(chain)):
        with rewriter.modify(branch):
            branch.operands, branch.successors = _passed_on(branch.destOperands, following), [target]
    return _passed_on(operands, next(iter(chain))) if chain else operands, target


def _passed_on(arguments: tuple[ir.Value, ...], branch: cf.BranchOp) -> tuple[ir.Value, ...]:
    """What the branch passes if its block gets these arguments."""
    block = branch.parent_block
    return tuple([arguments[value.index] if value.owner is block else value for value in branch.destOperands])


def canonicalize_br(op: cf.BranchOp, rewriter: Rewriter) -> bool:
    block, target, operands = op.parent_block, op.dest, op.destOperands
    if block is not None and target is not block and len(target._branches) == 1:
        if any(value.parent_block is target for value in operands):  # Only where it cannot be reached.
            return False
        rewriter.erase_op(op)
        rewriter.inline_block(target, block, operands)
        return True
    values, end = _shortcut(operands, target, rewriter)
    if end is not target:
        with rewriter.modify(op):
            op.operands, op.successors = values, [end]
    return end is not target


def canonicalize_cond_br(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    return _take_shortcuts(op, rewriter) or _select_operands(op, rewriter)


def _select_operands(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    """If both edges lead to a block that nothing else leads to, the condition only chooses its arguments."""
    if op.trueDest is not op.falseDest or any(branch is not op for branch in op.trueDest._branches):
        return False
    pairs = list(zip(op.trueDestOperands, op.falseDestOperands, strict=True))
    if any(a is not b and isinstance(a.type, ir.ShapedType) for a, b in pairs):
        return False
    from odsgen_dialects import arith

    rewriter.replace_op(
        op, cf.BranchOp([a if a is b else arith.select(op.condition, a, b) for a, b in pairs], op.trueDest)
    )
    return True


def _take_shortcuts(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    true_values, true_end = _shortcut(op.trueDestOperands, op.trueDest, rewriter)
    false_values, false_end = _shortcut(op.falseDestOperands, op.falseDest, rewriter)
    if (true_end, false_end) == op.successors:
        return False
    new = cf.CondBranchOp(op.condition, true_values, false_values, true_end, false_end, op.branch_weights)
    rewriter.replace_op(op, new)
    return True


def canonicalize_switch(op: cf.SwitchOp, rewriter: Rewriter) -> bool:
    """Edges take shortcuts, and a case that then does what the default does is left out."""
    labels = [op.case_values.element(at) for at in range(len(op.caseDestinations))] if op.case_values else []
    edges = list(zip(op.caseOperands, op.caseDestinations, strict=False))
    default, *shortened = [_shortcut(*edge, rewriter) for edge in [(op.defaultOperands, op.defaultDestination), *edges]]
    cases: dict[ir.Attribute | None, Edge] = {}
    for label, edge in zip(labels, shortened, strict=True):
        cases.setdefault(label, edge)  # Of equal labels the first counts.
    cases = {label: edge for label, edge in cases.items() if edge != default}
    flag = constant_value(op.flag)
    if not cases or (isinstance(flag, ir.IntegerAttr) and flag.type is op.flag.type):
        rewriter.replace_op(op, cf.BranchOp(*cases.get(flag, default)))
        return True
    passed, blocks = [values for values, _ in cases.values()], [block for _, block in cases.values()]
    if (default[1], *blocks) == op.successors:
        return False
    kept = ir.DenseElementsAttr.get(ir.VectorType.get([len(cases)], op.flag.type), cases)
    rewriter.replace_op(op, cf.SwitchOp(op.flag, default[0], passed, default[1], blocks, kept))
    return True
