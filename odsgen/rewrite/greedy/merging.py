"""Makes one block of several that do the same. A value from outside in which they differ becomes an argument."""

from __future__ import annotations

from collections import defaultdict

from odsgen.ir import Operation
from odsgen.rewrite.branches import Edges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir import Block, Region, Value
    from odsgen.rewrite.journal import Journal

    Column = tuple[Value, ...]  # what each of the blocks has as one operand of one op


def merge_equal_blocks(region: Region, journal: Journal) -> bool:
    """Returns whether it merged any."""
    merged: dict[Block, None] = {}
    candidates = region.blocks[1:]
    while candidates:
        groups: dict[object, list[Block]] = defaultdict(list)
        for block in candidates:
            if _is_self_contained(block):
                groups[_outline(block)].append(block)
        survivors = []
        for blocks in groups.values():
            if len(blocks) > 1 and _merge(blocks, journal):
                survivors.append(blocks[0])
                merged.update(dict.fromkeys(blocks[1:]))
        # Blocks that led to different ones may be equal now.
        leading = dict.fromkeys([each for block in survivors for each in block.predecessors])
        candidates = [block for block in leading if block is not region.entry and block not in merged]
    if merged:
        journal.erase_blocks(region, list(merged))
    return bool(merged)


def _values(block: Block) -> list[Value]:
    return [*block.arguments, *[result for op in block for result in op.results]]


def _is_self_contained(block: Block) -> bool:
    if block in block.successors or any(op.regions for op in block):
        return False
    return all(user.parent_block is block for value in _values(block) for user in value._users)


def _outline(block: Block) -> object:
    """Equal for blocks that differ at most in the values that they take from outside."""
    values = _values(block)
    numbers = {value: number for number, value in enumerate(values)}
    ops = [
        (type(op), op._attributes, len(op.results), *[numbers.get(value, value._type) for value in op._operands])
        for op in block
    ]
    return len(block.arguments), *[value._type for value in values], *ops, *block.successors


def _merge(blocks: Sequence[Block], journal: Journal) -> bool:
    """Send the branches to the others to the first. That fails if one of them cannot pass what that needs."""
    first, differences = blocks[0], _differences(blocks)
    branches = dict.fromkeys([branch for block in blocks for branch in block._branches])
    numbers = {block: number for number, block in enumerate(blocks)}
    if differences:
        edges = [found for branch in branches if (found := Edges.of(branch))]
        owners = [value.owner for column in differences for value in column]
        if len(edges) < len(branches) or any(isinstance(owner, Operation) and owner.successors for owner in owners):
            return False
        for column, uses in differences.items():
            argument = first.add_argument(column[0].type)
            for op, index in uses:
                op.set_operand(index, argument)
        for each in edges:
            for block, values in zip(each.successors, each.passed, strict=True):
                values += [column[numbers[block]] for column in differences if block in numbers]
            each.write()
    for branch in branches:
        branch.successors = [first if block in numbers else block for block in branch.successors]
    for block in blocks[1:]:
        for op in block:
            journal.erase(op)
    return True


def _differences(blocks: Sequence[Block]) -> dict[Column, list[tuple[Operation, int]]]:
    """The operands from outside in which the blocks differ, each with its uses in the first."""
    differences: dict[Column, list[tuple[Operation, int]]] = defaultdict(list)
    for ops in zip(*blocks, strict=True):
        for index, column in enumerate(zip(*[op._operands for op in ops], strict=True)):
            if column[0].parent_block is not blocks[0] and len(set(column)) > 1:
                differences[column].append((ops[0], index))
    return differences
