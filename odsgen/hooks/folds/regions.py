"""Replacing an op by the one region of it that is known to run."""

from __future__ import annotations

from odsgen.rewrite.navigation import terminator_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen import ir
    from odsgen.rewrite import Rewriter


def inline_in_place_of(
    op: ir.Operation, region: ir.Region, rewriter: Rewriter, arguments: Sequence[ir.Value] = (), first_result: int = 0
) -> None:
    """The results become the operands of the region's terminator, from `first_result` on."""
    end = terminator_of(region.entry)
    rewriter.inline_block(region.entry, op, arguments)
    rewriter.replace_op(op, end.operands[first_result:])
    rewriter.erase_op(end)
