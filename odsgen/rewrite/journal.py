"""The elementary edits of IR, each recorded so that it can be taken back."""

from __future__ import annotations

from odsgen.ir import Block
from odsgen.rewrite.navigation import region_of
from odsgen.rewrite.unchecked import swap_operand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from odsgen.ir import BlockArgument, DictionaryAttr, Operation, Region, Type, Value


class Journal:
    """Makes edits, and keeps what a driver needs to follow them up or undo them."""

    def __init__(self) -> None:
        self.steps: list[tuple[Any, ...]] = []  # each a function that undoes an edit, and its arguments
        self.created: list[Operation] = []
        self.modified: list[Operation] = []  # changed in place
        self.touched: list[Operation] = []  # may be dead or match anew, because of a change next to them
        self.erased_inside: set[Operation] = set()  # still in a block, which went with something around it
        self._last_positions: dict[Region, int] = {}

    def is_live(self, op: Operation) -> bool:
        return op.parent_block is not None and op not in self.erased_inside

    def undo(self, kept: int = 0) -> None:
        """Take back all but the first `kept` steps."""
        while len(self.steps) > kept:
            function, *arguments = self.steps.pop()
            function(*arguments)
        self.forget_news()

    def commit(self) -> None:
        """Keep the edits for good."""
        self.steps.clear()
        self.forget_news()

    def forget_news(self) -> None:
        """Forget which ops were affected, but not how to undo the edits."""
        self.created.clear()
        self.modified.clear()
        self.touched.clear()

    def note_insertion(self, op: Operation) -> None:
        """`op` is about to be put somewhere: it is new, or being moved."""
        if op.parent_block is not None:
            self.steps.append((op.parent_block.insert, op, op.next_op))
            self.touched.append(op)
        else:
            self.steps.append((_discard, op))
            self.created += op.walk() if op.regions else (op,)

    def note_change(self, op: Operation) -> None:
        """`op` is about to be changed in place."""
        arguments = [argument for region in op.regions for argument in region.arguments]
        types = [(value, value._type) for value in (*op.results, *arguments)]
        places = [(item, item._location, item._offset) for item in (op, *arguments)]
        self.steps.append((_restore, op, op._operands, op._successors, op._attributes, types, places))
        self.modified.append(op)
        self.touched += [value.owner for value in op._operands if not isinstance(value.owner, Block)]

    def replace_uses(self, old: Value, new: Value, users: Sequence[Operation]) -> None:
        for user in users:
            if user in new._users:
                self.steps.append((setattr, user, "operands", user._operands))
            else:  # Without a copy of the operands, of which an op may have thousands.
                self.steps.append((swap_operand, user, new, old))
            swap_operand(user, old, new)
        self.touched += users
        if not isinstance(old.owner, Block):
            self.touched.append(old.owner)

    def erase(self, op: Operation) -> None:
        if op.regions:
            self._erase_inside([inner for inner in op.walk() if inner is not op])
        self._unlink(op)
        if op.parent_block is not None:
            self.steps.append((op.parent_block.insert, op, op.next_op))
            op.detach()

    def _erase_inside(self, ops: list[Operation]) -> None:
        self.erased_inside.update(ops)
        self.steps.append((self.erased_inside.difference_update, ops))
        for op in ops:
            self._unlink(op)

    def _unlink(self, op: Operation) -> None:
        self.steps.append((_relink, op, op._operands, op._successors))
        for value in op._operands:
            users = value._users
            users.pop(op, None)
            if len(users) < 2 and not isinstance(value.owner, Block):
                self.touched.append(value.owner)
        op._operands = ()
        if op._successors:
            for block in op._successors:
                if len(block._branches) == 2:  # The other branch is about to be the only one.
                    self.touched += block._branches
            op.successors = ()

    def move_ops(self, ops: Sequence[Operation], block: Block, before: Operation | None) -> None:
        """Move neighbouring ops of one block."""
        if ops:
            self.steps.append((_insert_ops, ops, ops[-1].parent_block, ops[-1].next_op))
            _insert_ops(ops, block, before)

    def set_arguments(self, block: Block, arguments: Sequence[BlockArgument]) -> None:
        self.steps.append((_set_arguments, block, block.arguments))
        _set_arguments(block, arguments)

    def splice_blocks(self, region: Region, start: int, count: int, blocks: Sequence[Block]) -> None:
        """Put `blocks`, which are in no region, in the place of `count` blocks of `region`."""
        self.steps.append((_splice, region, start, len(blocks), region._blocks[start : start + count]))
        _splice(region, start, count, blocks)

    def erase_blocks(self, region: Region, doomed: Sequence[Block]) -> None:
        self._erase_inside([inner for block in doomed for op in block for inner in op.walk()])
        if len(doomed) == 1:
            self.splice_blocks(region, self.position(doomed[0]), 1, ())
        else:
            gone = set(doomed)
            self.splice_blocks(region, 0, len(region._blocks), [b for b in region._blocks if b not in gone])

    def position(self, block: Block) -> int:
        """The block's index in its region. Edits cluster, so the search spreads out from the last one found."""
        region = region_of(block)
        blocks, centre, reach = region._blocks, self._last_positions.get(region, 0), 8
        while True:
            start = max(centre - reach, 0)
            if block in (window := blocks[start : centre + reach]):
                found = self._last_positions[region] = start + window.index(block)
                return found
            reach *= 4


def _discard(op: Operation) -> None:
    for inner in op.walk():
        _relink(inner, (), ())
    op.detach()


def _relink(op: Operation, operands: Sequence[Value], successors: Sequence[Block]) -> None:
    op.operands, op.successors = operands, successors


def _restore(
    op: Operation,
    operands: Sequence[Value],
    successors: Sequence[Block],
    attributes: DictionaryAttr,
    types: Sequence[tuple[Value, Type]],
    places: Sequence[tuple[Any, object, int]],
) -> None:
    _relink(op, operands, successors)
    op._attributes = attributes
    for value, type in types:
        value.type = type
    for item, location, offset in places:
        item._location, item._offset = location, offset


def _insert_ops(ops: Sequence[Operation], block: Block, before: Operation | None) -> None:
    for op in ops:
        block.insert(op, before)


def _set_arguments(block: Block, arguments: Sequence[BlockArgument]) -> None:
    block.arguments = tuple(arguments)
    for index, argument in enumerate(arguments):
        argument.owner, argument.index = block, index


def _splice(region: Region, start: int, count: int, blocks: Sequence[Block]) -> None:
    for block in region._blocks[start : start + count]:
        block.parent_region = None
    for block in blocks:
        block.parent_region = region
    region._blocks[start : start + count] = blocks
