"""The flow between the blocks of one region: their order, what branches pass, and which tensors are alive."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from odsgen import ir
from odsgen.ir.analysis.dominance import DominatorTree
from odsgen.rewrite.branches import passed_positions


def running_order(region: ir.Region) -> Sequence[ir.Block]:
    """Each block after those that dominate it; unreachable ones last."""
    if len(region.blocks) < 2:
        return region.blocks
    return list(dict.fromkeys([*DominatorTree(region).children, *region.blocks]))


def successor_operands(branch: ir.Operation) -> list[range]:
    """For each successor, the numbers of the operands that go to it."""
    positions = passed_positions(branch)
    if positions is None:
        needs = "implement BranchOpInterface, with the operands for its successors last and in their order"
        raise branch.error(f"was not bufferized: it must {needs}")
    return positions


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
