"""Steps from one part of the IR to another, for code that counts on that part being there."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Block, Operation, Region


def region_of(block: Block) -> Region:
    if block.parent_region is None:
        raise ValueError("the block is not in a region")
    return block.parent_region


def block_of(op: Operation) -> Block:
    if op.parent_block is None:
        raise ValueError(f"'{op.name}' is not in a block")
    return op.parent_block


def terminator_of(block: Block) -> Operation:
    if block.last_op is None:
        raise ValueError("the block has no terminator")
    return block.last_op


def dialect_of(op: Operation) -> str:
    return op.name.partition(".")[0]
