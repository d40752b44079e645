"""The rewriter, through which patterns change IR so that a driver can follow and undo what they do."""

from __future__ import annotations

from odsgen.ir import Block, BlockArgument, Error, InsertionPoint, Location, Operation, Type, Value
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.structure.insertion import current_point
from odsgen.ir.structure.values import wrong_kind
from odsgen.rewrite.journal import Journal
from odsgen.rewrite.navigation import block_of, region_of
from odsgen.rewrite.placing import locate_like

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Literal, TypeVar

    from odsgen.ir import Region
    from odsgen.rewrite.patterns import Pattern

    OpT = TypeVar("OpT", bound=Operation)

_UNKNOWN = Location.unknown()


class RewriteError(Error):
    """Patterns could not do what was asked of them, or misbehaved."""


class Rewriter:
    """Changes IR for a pattern. Ops that the pattern constructs land before the matched op, with its location.

    What a pattern did through the rewriter is undone if it then returns False.
    """

    def __init__(self) -> None:
        self._journal = Journal()
        self._matched: Operation | None = None
        self._reason: str | None = None
        self._explains = False  # Generated patterns, which mostly miss, give their reasons only if it is set.
        self._point = _Point(self, Block())

    def decline(self, reason: str) -> Literal[False]:
        """`return rewriter.decline("why")` tells whoever wonders why the pattern did not apply."""
        self._reason = reason
        return False

    # Ops

    def at(self, where: Block | Operation) -> InsertionPoint:
        """`with rewriter.at(...)` builds at the end of a block, or before an op."""
        return _Point(self, where)

    def at_start(self, block: Block) -> InsertionPoint:
        return self.at(block.first_op or block)

    def after(self, op: Operation) -> InsertionPoint:
        return self.at(op.next_op or block_of(op))

    def insert(self, op: OpT) -> OpT:
        """Put an op from `create` or `clone` where a constructor would have put it."""
        point = current_point.get()
        if point is None:
            raise ValueError(f"there is no place for '{op.name}': use `with rewriter.at(...)`")
        point.insert(op)
        return op

    def move_op(self, op: Operation, where: Block | Operation) -> None:
        """Move an op to the end of a block, or before another op."""
        self.at(where).insert(op)

    def modify(self, op: Operation) -> _Change:
        """Inside this `with`, the op's operands, successors, attributes, location and result types may be set.

        So may the types and locations of its regions' arguments.
        """
        self._journal.note_change(op)
        return _Change()

    def replace_op(self, op: Operation, replacement: Operation | Value | Iterable[Operation | Value]) -> None:
        """Give the uses of the op's results to other values, or to another op's results, and erase it."""
        if isinstance(replacement, Operation):
            if replacement.parent_block is None:
                self.move_op(replacement, op)
            values: Sequence[Value] = replacement.results
        else:
            values = (replacement,) if isinstance(replacement, Value) else [_as_value(each) for each in replacement]
        if len(values) != len(op.results):
            raise ValueError(f"'{op.name}' has {len(op.results)} results, but got {len(values)} replacements")
        for result, value in zip(op.results, values, strict=True):
            self.replace_all_uses(result, value)
        self.erase_op(op)

    def replace_all_uses(self, old: Value, new: Value, *, where: Callable[[Operation], bool] | None = None) -> None:
        """Make the ops that use `old`, or those for which `where` is true, use `new`."""
        if not isinstance(new, Value):
            raise TypeError(f"a value can only be replaced by a Value, but got {type(new).__name__}")
        if old is not new:
            self._journal.replace_uses(old, new, list(filter(where, old._users) if where else old._users))

    def erase_op(self, op: Operation) -> None:
        """Erase the op and all in it. Nothing outside it may still use its results."""
        for result in op.results:
            for user in result._users:
                if not op.is_ancestor_of(user):
                    raise ValueError(f"cannot erase '{op.name}': '{user.name}' still uses result #{result.index}")
        for point in (self._point, current_point.get()):
            if point is not None and point.before is op:
                point.block, point.before = block_of(op), op.next_op
        self._journal.erase(op)

    # Blocks

    def create_block(self, where: Region | Block, argument_types: Iterable[Type] = ()) -> Block:
        """A new block at the end of a region, or before another block."""
        block = Block(argument_types)
        self._place_blocks([block], where)
        return block

    def split_block(self, op: Operation) -> tuple[Block, Block]:
        """Cut the op's block in two, and return the part before `op` and the part that starts with it.

        The first has the arguments and the predecessors, and needs a terminator. Either may be the old `Block`
        object: only the shorter part moves, so that cutting one block many times stays cheap.
        """
        block, journal = block_of(op), self._journal
        region, position, new = region_of(block), journal.position(block), Block()
        head: list[Operation] = []
        tail: list[Operation] = []
        first, last = block.first_op, op
        while first is not None and first is not op:
            head.append(first)
            tail.append(last)
            if last.next_op is None:
                journal.splice_blocks(region, position + 1, 0, [new])
                journal.move_ops(tail, new, None)
                return block, new
            first, last = first.next_op, last.next_op
        journal.splice_blocks(region, position, 0, [new])
        journal.move_ops(head, new, None)
        arguments = block.arguments
        journal.set_arguments(block, ())
        journal.set_arguments(new, arguments)
        for branch in block._branches.copy():
            journal.steps.append((setattr, branch, "successors", branch.successors))
            branch.successors = [new if to is block else to for to in branch.successors]
        return new, block

    def inline_block(self, block: Block, where: Block | Operation, arguments: Sequence[Value] = ()) -> None:
        """Move the block's ops to the end of another or before an op, and erase it. Its arguments get those values."""
        if len(arguments) != len(block.arguments):
            raise ValueError(f"the block has {len(block.arguments)} arguments, but got {len(arguments)} values")
        if block._branches:
            raise ValueError("cannot inline a block that is still branched to")
        ops = block.operations
        if isinstance(where, Block):
            self._journal.move_ops(ops, where, None)
        else:
            self._journal.move_ops(ops, block_of(where), where)
        self._journal.touched += reversed(ops)
        for argument, value in zip(block.arguments, arguments, strict=True):
            self.replace_all_uses(argument, value)
        if block.parent_region is not None:
            self._journal.erase_blocks(block.parent_region, [block])

    def inline_region(self, region: Region, where: Region | Block) -> None:
        """Move all blocks of `region` to the end of another, or before a block."""
        blocks = list(region.blocks)
        self._journal.splice_blocks(region, 0, len(blocks), ())
        self._place_blocks(blocks, where)

    def erase_block(self, block: Block) -> None:
        """Erase a block that nothing else branches to, with its ops."""
        if any(branch.parent_block is not block for branch in block._branches):
            raise ValueError("cannot erase a block that is still branched to")
        self._journal.erase_blocks(region_of(block), [block])

    def add_argument(self, block: Block, type: Type) -> BlockArgument:
        if not isinstance(type, Type):
            raise wrong_kind("an argument's type", Type, type)
        argument: BlockArgument = BlockArgument(block, len(block.arguments), type, _UNKNOWN)
        self._journal.set_arguments(block, (*block.arguments, argument))
        return argument

    def erase_arguments(self, block: Block, indices: Iterable[int]) -> None:
        """Remove unused arguments of a block."""
        doomed = {block.arguments[index] for index in indices}
        if used := [argument.index for argument in doomed if argument.has_uses]:
            raise ValueError(f"block argument #{min(used)} is still used")
        self._journal.set_arguments(block, [argument for argument in block.arguments if argument not in doomed])

    def _place_blocks(self, blocks: Sequence[Block], where: Region | Block) -> None:
        if isinstance(where, Block):
            self._journal.splice_blocks(region_of(where), self._journal.position(where), 0, blocks)
        else:
            self._journal.splice_blocks(where, len(where.blocks), 0, blocks)

    # For drivers, which run inside `with rewriter._point`

    def _aim(self, op: Operation) -> None:
        self._matched = self._point.before = op
        self._reason = None

    def _attempt(self, pattern: Pattern, op: Operation) -> bool:
        """Apply the pattern, or leave the IR as it is."""
        self._matched = self._point.before = op
        self._reason = None
        steps = self._journal.steps
        kept = len(steps)
        try:
            applied = pattern.apply(op, self)
        except Exception as error:
            note_op(error, op)
            raise
        if applied:
            return True
        if len(steps) > kept:
            self._journal.undo(kept)
            if applied is None:
                message = f"pattern '{pattern.name}' rewrote '{op.name}' but returned None; it must return True"
                raise RewriteError(op._diagnostic(message))
        return False

    def _notice(self, op: Operation) -> None:
        """`op` is about to be inserted. One that is only moved keeps its location, even an unknown one."""
        self._journal.note_insertion(op)
        model = self._matched
        if model is not None and op._location is _UNKNOWN and op.parent_block is None:
            locate_like(model, op)


def _as_value(item: Operation | Value) -> Value:
    """An op of one result stands for that, as it does in a constructor."""
    if not isinstance(item, Operation):
        return item
    if len(item.results) != 1:
        raise ValueError(f"'{item.name}' stands for one value in a list, but has {len(item.results)} results")
    return item.results[0]


class _Point(InsertionPoint):
    """Tells the rewriter of each op, and follows the op that it stands before into other blocks."""

    def __init__(self, rewriter: Rewriter, where: Block | Operation) -> None:
        super().__init__(where)
        self.listener = rewriter._notice

    def insert(self, op: Operation) -> None:
        if self.before is not None:
            self.block = block_of(self.before)
        super().insert(op)


class _Change:
    """Marks the extent of a change in place for the reader; the rewriter needs only its start."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass
