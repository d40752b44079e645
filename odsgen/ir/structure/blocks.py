"""Blocks, which hold ops in a linked list, and regions, which hold blocks."""

from __future__ import annotations

from operator import attrgetter

from odsgen.ir.builtin.locations import Location
from odsgen.ir.structure.values import BlockArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from odsgen.ir.interned import Type
    from odsgen.ir.structure.operation import Operation

_ORDER_GAP = 1 << 60  # Room for sixty insertions at one place before the block is numbered again.


class Block:
    """A list of ops with arguments. Iterating gives the ops; the current one may be erased meanwhile."""

    __slots__ = ("_branches", "_is_ordered", "arguments", "first_op", "last_op", "parent_region")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.parent_region: Region | None = None
        self.first_op: Operation | None = None
        self.last_op: Operation | None = None
        self._branches: dict[Operation, None] = {}
        self._is_ordered = False
        self.arguments: tuple[BlockArgument[Any], ...] = ()
        if argument_types:
            unknown = Location.unknown()
            self.arguments = tuple([BlockArgument(self, i, type, unknown) for i, type in enumerate(argument_types)])

    def __iter__(self) -> Iterator[Operation]:
        op = self.first_op
        while op is not None:
            following = op.next_op
            yield op
            op = following

    def __repr__(self) -> str:
        return f"<block ({', '.join(map(str, self.argument_types))}) with {len(self.operations)} ops>"

    @property
    def operations(self) -> list[Operation]:
        """A copy of the list of ops."""
        return list(self)

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple([argument._type for argument in self.arguments])

    @property
    def parent_op(self) -> Operation | None:
        return self.parent_region.parent_op if self.parent_region else None

    @property
    def terminator(self) -> Operation | None:
        """The last op, if it is a terminator or is unregistered and so may be one."""
        last = self.last_op
        return last if last and ("Terminator" in last.traits or not last.is_registered) else None

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last_op.successors if self.last_op else ()

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that branch here, once for each edge."""
        return [op.parent_block for op in self._branches for to in op.successors if to is self and op.parent_block]

    def add_argument(self, type: Type, location: Location | None = None) -> BlockArgument:
        argument: BlockArgument = BlockArgument(self, len(self.arguments), type, location or Location.unknown())
        self.arguments += (argument,)
        return argument

    def erase_argument(self, index: int) -> None:
        erased = self.arguments[index]
        if erased._users:
            raise ValueError(f"block argument #{index} is still used")
        self.arguments = tuple([argument for argument in self.arguments if argument is not erased])
        for position, argument in enumerate(self.arguments):
            argument.index = position

    def append(self, op: Operation) -> None:
        if op.parent_block is not None or self._is_ordered:
            self.insert(op, None)
            return
        last, self.last_op = self.last_op, op
        op.parent_block, op.previous_op = self, last
        if last is None:
            self.first_op = op
        else:
            last.next_op = op

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Put `op` in front of `before`, or at the end, taking it from where it was."""
        if before is not None and before.parent_block is not self:
            raise ValueError(f"cannot insert before '{before.name}', which is no longer in this block")
        if op is before:
            return
        if op.parent_block is not None:
            op.detach()
        after = self.last_op if before is None else before.previous_op
        op.parent_block, op.previous_op, op.next_op = self, after, before
        if after is None:
            self.first_op = op
        else:
            after.next_op = op
        if before is None:
            self.last_op = op
        else:
            before.previous_op = op
        if self._is_ordered:
            low = after._order if after else 0
            op._order = (low + before._order) // 2 if before else low + _ORDER_GAP
            self._is_ordered = op._order != low

    def split_before(self, op: Operation) -> Block:
        """Move `op` and all that follows it to a new block after this one, and return that."""
        tail = Block()
        if self.parent_region:
            self.parent_region.insert(self.parent_region.blocks.index(self) + 1, tail)
        moved: Operation | None = op
        while moved is not None:
            following = moved.next_op
            tail.append(moved)
            moved = following
        return tail

    def detach(self) -> None:
        """Take the block out of its region, keeping its ops."""
        if self.parent_region:
            self.parent_region._blocks.remove(self)
            self.parent_region = None

    def _number_ops(self) -> None:
        for position, op in enumerate(self, 1):
            op._order = position * _ORDER_GAP
        self._is_ordered = True


class Region:
    """A list of blocks that belongs to an op. The first is the entry block."""

    __slots__ = ("_blocks", "parent_op")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.parent_op: Operation | None = None
        self._blocks: list[Block] = []
        for block in list(blocks) if blocks else ():
            self.append(block)

    def __repr__(self) -> str:
        return f"<region with {len(self._blocks)} blocks>"

    @property
    def blocks(self) -> Sequence[Block]:
        return self._blocks

    if not TYPE_CHECKING:  # A getter in C is four times as quick.
        blocks = property(attrgetter("_blocks"))

    @property
    def entry(self) -> Block:
        if not self._blocks:
            raise ValueError("the region has no block yet: call add_block()")
        return self._blocks[0]

    @property
    def arguments(self) -> tuple[BlockArgument[Any], ...]:
        """The entry block's arguments; none for an empty region."""
        return self._blocks[0].arguments if self._blocks else ()

    def add_block(self, argument_types: Iterable[Type] = ()) -> Block:
        """Append a new block and return it."""
        block = Block(argument_types)
        self.append(block)
        return block

    def append(self, block: Block) -> None:
        if block.parent_region:
            block.detach()
        block.parent_region = self
        self._blocks.append(block)

    def insert(self, index: int, block: Block) -> None:
        """Put `block` at `index`, taking it from where it was."""
        block.detach()
        block.parent_region = self
        self._blocks.insert(index, block)

    def take_blocks(self, other: Region, index: int | None = None) -> None:
        """Move all of `other`'s blocks here, to `index` or the end."""
        moved, other._blocks = other._blocks, []
        for block in moved:
            block.parent_region = self
        at = len(self._blocks) if index is None else index
        self._blocks[at:at] = moved
