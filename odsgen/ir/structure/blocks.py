"""Blocks, which hold ops in a linked list, and regions, which hold blocks."""

from __future__ import annotations

from operator import attrgetter

from odsgen.ir.builtin.locations import Location, location_scope
from odsgen.ir.context import Context
from odsgen.ir.interned import Type
from odsgen.ir.structure.values import BlockArgument, Linked, Value, all_of_kind, fragment_text, wrong_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from odsgen.ir.structure.operation import Operation

_UNKNOWN = Location.unknown()
_ORDER_GAP = 1 << 60  # Room for sixty insertions at one place before the block is numbered again.


class Block(Linked):
    """A list of ops with arguments. Iterating gives the ops; ops may be erased meanwhile."""

    __slots__ = ("_branches", "_is_ordered", "arguments", "first_op", "last_op", "parent_region")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.parent_region: Region | None = None
        self.first_op: Operation | None = None
        self.last_op: Operation | None = None
        self._branches: dict[Operation, int] = {}  # each with its number of edges to here
        self._is_ordered = False
        self.arguments: tuple[BlockArgument[Any], ...] = ()
        if argument_types:
            scope, argument_types = location_scope.get(), all_of_kind("an argument's type", Type, argument_types)
            where = _UNKNOWN if scope is None else scope.locate()
            self.arguments = tuple([BlockArgument(self, i, type, where) for i, type in enumerate(argument_types)])

    def __iter__(self) -> Iterator[Operation]:
        op = self.first_op
        while op is not None:
            previous, following = op.previous_op, op.next_op
            yield op
            op = following if following is None or following.parent_block else self._op_after(previous, op)

    def _op_after(self, previous: Operation | None, op: Operation) -> Operation | None:
        """Where iteration goes on when the op that followed `op` has been erased."""
        if op.parent_block is self:
            return op.next_op
        if previous is None:
            return self.first_op
        if previous.parent_block is self:
            return previous.next_op
        raise RuntimeError(f"'{op.name}' and both its neighbours were erased during iteration: loop over a list of ops")

    def __str__(self) -> str:
        return fragment_text(self)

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
        return [op.parent_block for op, edges in self._branches.items() if op.parent_block for _ in range(edges)]

    def add_argument(self, type: Type, loc: Location | None = None) -> BlockArgument:
        if not isinstance(type, Type):
            raise wrong_kind("an argument's type", Type, type)
        if not (loc is None or isinstance(loc, Location)):
            raise wrong_kind("a location", Location, loc)
        argument: BlockArgument = BlockArgument(self, len(self.arguments), type, loc or Location.current())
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
        if op.parent_block is not None or isinstance(op, Value) or op.regions:
            self.insert(op, None)
        else:
            self._append_new(op)

    def _append_new(self, op: Operation) -> None:
        """One that is in no block, and cannot hold this one."""
        last, self.last_op = self.last_op, op
        op.parent_block, op.previous_op = self, last
        if last is None:
            self.first_op = op
        else:
            last.next_op = op
        if self._is_ordered:
            op._order = (0 if last is None else last._order) + _ORDER_GAP

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Put `op` in front of `before`, or at the end, taking it from where it was."""
        if isinstance(op, Value):  # An op's function returns its result, so this is an easy slip.
            raise TypeError("a block holds ops, but got a value: use its defining_op")
        if before is not None and before.parent_block is not self:
            raise ValueError(f"cannot insert before '{before.name}', which is no longer in this block")
        if op is before:
            return
        if op.regions and op.is_ancestor_of(self.parent_op):
            raise ValueError(f"cannot put '{op.name}' inside itself")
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
        if op.parent_block is not self:
            raise ValueError(f"cannot split before '{op.name}', which is not in this block")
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


class Region(Linked):
    """A list of blocks that belongs to an op. The first is the entry block."""

    __slots__ = ("_blocks", "_context", "parent_op")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.parent_op: Operation | None = None
        self._blocks: list[Block] = []
        self._context = Context.current()  # Its op is verified in this one.
        for block in list(blocks) if blocks else ():
            self.append(block)

    def __iter__(self) -> Iterator[Block]:
        return iter(tuple(self._blocks))

    def __str__(self) -> str:
        return fragment_text(self)

    def __repr__(self) -> str:
        return f"<region with {len(self._blocks)} blocks>"

    @property
    def blocks(self) -> Sequence[Block]:
        """The region's blocks, in order."""
        return self._blocks

    if not TYPE_CHECKING:  # A getter in C is four times as quick.
        blocks = property(attrgetter("_blocks"), doc=blocks.__doc__)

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
        if block.parent_region or (block.first_op and self.parent_op):
            self.insert(len(self._blocks), block)
        else:
            block.parent_region = self
            self._blocks.append(block)

    def insert(self, index: int, block: Block) -> None:
        """Put `block` at `index`, taking it from where it was."""
        if self._is_inside((block,)):
            raise ValueError("cannot put a block inside itself")
        block.detach()
        block.parent_region = self
        self._blocks.insert(index, block)

    def take_blocks(self, other: Region, index: int | None = None) -> None:
        """Move all of `other`'s blocks here, to `index` or the end."""
        if self._is_inside(other._blocks):
            raise ValueError("cannot put a block inside itself")
        moved, other._blocks = other._blocks, []
        for block in moved:
            block.parent_region = self
        at = len(self._blocks) if index is None else index
        self._blocks[at:at] = moved

    def _is_inside(self, blocks: Sequence[Block]) -> bool:
        op = self.parent_op
        while op is not None and op.parent_block not in blocks:
            op = op.parent_op
        return op is not None
