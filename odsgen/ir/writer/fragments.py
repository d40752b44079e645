"""The text of a value, block or region, with the names that it has in the IR around it."""

from __future__ import annotations

from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.operation import Operation, UnregisteredOp
from odsgen.ir.structure.values import BlockArgument
from odsgen.ir.writer.names import Names
from odsgen.ir.writer.printer import OpPrinter
from odsgen.ir.writer.spelling import Speller
from odsgen.ir.writer.text import is_valid
from odsgen.limits import deep_recursion


def fragment_text(item: BlockArgument | Block | Region) -> str:
    holder = item.owner if isinstance(item, BlockArgument) else item
    root = holder.parent_op
    while root is not None and root.parent_op is not None:
        root = root.parent_op
    generic = root is None or not is_valid(root)
    show = Speller(aliases=False)
    printer = OpPrinter(Names(root or _around(holder), generic=generic), show, generic=generic, debug_info=False)
    with deep_recursion():
        if isinstance(item, BlockArgument):
            return show.resolve(printer.argument(item))
        return show.resolve(printer.region(item) if isinstance(item, Region) else printer._block(item))


def _around(item: Block | Region) -> Operation:
    """An op through which to name what belongs to none. `item` does not learn of it."""
    region, op = Region(), UnregisteredOp.named("").create()
    region._blocks = [*(item if isinstance(item, Region) else item.parent_region or [item])]
    op.regions = (region,)
    return op
