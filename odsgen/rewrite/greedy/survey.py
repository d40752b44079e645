"""What the greedy driver does in bulk before each round: share constants, and erase dead ops."""

from __future__ import annotations

from odsgen.rewrite.effects import CHANGES, effects_of, has_declared_effects, is_dead
from odsgen.rewrite.unchecked import erase_unused, replace_by_equal, result_types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Block, Operation, Region
    from odsgen.rewrite.journal import Journal


class Survey:
    """One walk over the IR inside `root`. It lists the ops, parents first, and the regions of several blocks."""

    def __init__(self, root: Operation, *, share_constants: bool) -> None:
        self.ops: list[Operation] = []
        self.branching_regions: list[Region] = []
        self.changing: set[Operation] = set()  # Ops with regions that `erase_dead_ops` kept for their effects.
        self._shares_constants = share_constants
        self._visit(root, None)

    def _visit(self, parent: Operation, pool: _ConstantPool | None) -> None:
        is_closed = pool is None or not parent.is_registered or "IsolatedFromAbove" in parent.traits
        for region in parent.regions:
            blocks = region._blocks
            if len(blocks) > 1:
                self.branching_regions.append(region)
                blocks = _chains_in_order(blocks)
            for block in blocks:
                if pool is None or (is_closed and block is region._blocks[0]):
                    pool = _ConstantPool(block)
                self._visit_block(block, pool)

    def _visit_block(self, block: Block, pool: _ConstantPool) -> None:
        ops, op = self.ops, block.first_op
        while op is not None:
            following = op.next_op
            if op.regions:
                ops.append(op)
                self._visit(op, pool)
            elif op._operands or "ConstantLike" not in op.traits or not self._shares_constants or pool.adopt(op):
                ops.append(op)
            op = following

    def erase_dead_ops(self, journal: Journal) -> list[Operation]:
        """Returns the other ops, last first. Going backwards, a whole dead chain falls at once."""
        live, gone = [], journal.erased_inside
        effects: dict[Operation, int] = {}
        for op in reversed(self.ops):
            if op in gone:
                continue
            if op.regions and effects_of(op, effects) & CHANGES:
                self.changing.add(op)
                live.append(op)
            elif (op.results and op.results[0]._users) or not is_dead(op):
                live.append(op)
            elif op.regions or op._successors:
                journal.erase(op)
            else:
                erase_unused(op)
        journal.commit()
        return live


class _ConstantPool:
    """The constants at the start of an entry block, one of each."""

    def __init__(self, entry: Block) -> None:
        self._entry = entry
        self._constants: dict[tuple[object, ...], Operation] = {}
        self._members: set[Operation | None] = {None}

    def adopt(self, op: Operation) -> bool:
        """Move a constant into the pool, or replace it by its equal and return False. One with effects stays."""
        if "NoMemoryEffect" not in op.traits and has_declared_effects(op):
            return True
        known = self._constants.setdefault((op.__class__, op._attributes, result_types(op)), op)
        if known is not op:
            replace_by_equal(op, known)
            return False
        if op.parent_block is not self._entry or op.previous_op not in self._members:
            self._entry.insert(op, self._entry.first_op)
        self._members.add(op)
        return True


def _chains_in_order(blocks: list[Block]) -> list[Block]:
    """No block before its only predecessor: a chain that is merged from its end has its ops moved again and again."""
    ordered: dict[Block, None] = {}
    for block in blocks:
        chain: dict[Block, None] = {}
        link: Block | None = block
        while link is not None and link not in ordered and link not in chain:
            chain[link] = None
            link = next(iter(link._branches)).parent_block if len(link._branches) == 1 else None
        ordered.update(dict.fromkeys(reversed(chain)))
    return list(ordered)
