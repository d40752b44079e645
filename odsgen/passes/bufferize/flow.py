"""The flow between the blocks of one region: their order, what branches pass, and which tensors are alive."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from odsgen import ir
from odsgen.ir.analysis.dominance import DominatorTree
from odsgen_dialects.prelude import BranchOpInterface


def running_order(region: ir.Region) -> Sequence[ir.Block]:
    """Each block after those that dominate it; unreachable ones last."""
    if len(region.blocks) < 2:
        return region.blocks
    return list(dict.fromkeys([*DominatorTree(region).children, *region.blocks]))


def successor_operands(branch: ir.Operation, successor: int) -> range:
    """The numbers of the operands that go to a successor. Those of all successors must end the list, in order."""
    interface = BranchOpInterface.of(branch)
    assert interface is not None, "only branches with the interface are bufferized"
    groups = [interface.successor_operands(index) for index in range(len(branch.successors))]
    passed = tuple([value for group in groups for value in group])
    start = len(branch.operands) - len(passed)
    if branch.operands[start:] != passed:
        raise branch.error("was not bufferized: the operands for its successors must come last, in their order")
    start += sum(map(len, groups[:successor]))
    return range(start, start + len(groups[successor]))


def live_on_entry(
    blocks: Sequence[ir.Block],
    reads: Mapping[ir.Block | ir.Region, Mapping[ir.Value, None]],
    is_followed: Callable[[ir.Value], bool],
) -> dict[ir.Block, dict[ir.Value, None]]:
    """For each block, the tensors from elsewhere that it or a block after it reads."""
    live: dict[ir.Block, dict[ir.Value, None]] = {block: {} for block in blocks}
    pending = [(block, value) for block in blocks for value in reads[block] if is_followed(value)]
    while pending:
        block, value = pending.pop()
        if value.parent_block is not block and value not in live[block]:
            live[block][value] = None
            pending += [(predecessor, value) for predecessor in block.predecessors]
    return live
