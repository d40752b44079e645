"""Replacing an op by the one region of it that is known to run."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen import ir
    from odsgen.rewrite import Rewriter


def last_op(region: ir.Region) -> ir.Operation:
    """The terminator of a region of one block."""
    last = region.entry.last_op
    if last is None:
        raise ValueError("the block has no terminator")
    return last


def inline_in_place_of(
    op: ir.Operation, region: ir.Region, rewriter: Rewriter, arguments: Sequence[ir.Value] = (), first_result: int = 0
) -> None:
    """The results become the operands of the region's terminator, from `first_result` on."""
    end = last_op(region)
    rewriter.inline_block(region.entry, op, arguments)
    rewriter.replace_op(op, end.operands[first_result:])
    rewriter.erase_op(end)
