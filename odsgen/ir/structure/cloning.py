"""Deep copies of ops."""

from __future__ import annotations

from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.values import BlockArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value

    OpT = TypeVar("OpT", bound=Operation)


def clone_op(root: OpT, values: dict[Value, Value]) -> OpT:
    """Copy the structure first and wire it afterwards, because a use may come before its definition."""
    blocks: dict[Block, Block] = {}
    root_copy = _copy_unwired(root, values, blocks)
    copies: list[tuple[Operation, Operation]] = [(root, root_copy)]
    for op in root.walk():
        if op is not root and op.parent_block is not None:
            copy = _copy_unwired(op, values, blocks)
            blocks[op.parent_block].append(copy)
            copies.append((op, copy))
    for op, copy in copies:
        copy.operands = [values.get(value, value) for value in op._operands]
        if op._successors:
            copy.successors = [blocks.get(block, block) for block in op._successors]
    return root_copy


def _copy_unwired(op: OpT, values: dict[Value, Value], blocks: dict[Block, Block]) -> OpT:
    regions = tuple([_copy_region(region, values, blocks) for region in op.regions])
    copy = type(op).__new__(type(op))
    copy._initialize((), [result._type for result in op.results], op._attributes, regions, (), op._location, op._offset)
    values.update(zip(op.results, copy.results, strict=True))
    return copy


def _copy_region(region: Region, values: dict[Value, Value], blocks: dict[Block, Block]) -> Region:
    copy = Region([_copy_empty(block, values, blocks) for block in region._blocks])
    copy._context = region._context
    return copy


def _copy_empty(block: Block, values: dict[Value, Value], blocks: dict[Block, Block]) -> Block:
    copy = blocks[block] = Block()
    copy.arguments = tuple([BlockArgument(copy, a.index, a._type, a._location, a._offset) for a in block.arguments])
    values.update(zip(block.arguments, copy.arguments, strict=True))
    return copy
