"""`--cse`: replaces an op by an equal one that dominates it, and erases dead ops."""

from __future__ import annotations

from odsgen.ir.analysis.dominance import DominatorTree
from odsgen.rewrite.effects import CHANGES, READS, effects_of, is_dead
from odsgen.rewrite.unchecked import erase_unused, replace_by_equal, result_types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Block, Operation, Region

    Key = tuple[object, ...]


def cse(op: Operation) -> None:
    for region in op.regions:
        _Scope().simplify_region(region)


class _Scope:
    """The ops whose results are at hand, within one region that is isolated from above."""

    def __init__(self) -> None:
        self.known: dict[Key, Operation] = {}  # in the order of their adding, so that leaving a block pops its own
        self.contents: dict[Operation, _Contents] = {}
        self.effects: dict[Operation, int] = {}

    def simplify_region(self, region: Region) -> None:
        if not region.blocks:
            return
        children = DominatorTree(region).children if len(region.blocks) > 1 else {}
        pending: list[Block | int] = [region.entry]
        while pending:
            entry = pending.pop()
            if isinstance(entry, int):
                for _ in range(len(self.known) - entry):
                    self.known.popitem()
            else:
                pending += (len(self.known), *children.get(entry, ()))
                self._simplify_block(entry)

    def _simplify_block(self, block: Block) -> None:
        memory = object()  # Stands for the state of memory: two reads are equal only in the same state.
        for op in block:
            if op.regions:
                is_open = op.is_registered and "IsolatedFromAbove" not in op.traits
                for region in op.regions:
                    (self if is_open else _Scope()).simplify_region(region)
            effects = effects_of(op, self.effects)
            if effects & CHANGES:
                memory = object()
            elif not (op.results and op.results[0]._users) and is_dead(op):
                erase_unused(op)
            elif effects in (0, READS) and op.results and "Terminator" not in op.traits and "Symbol" not in op.traits:
                equal = self._find_or_add(op, memory if effects else None)
                if equal is not op:
                    replace_by_equal(op, equal)

    def _find_or_add(self, op: Operation, memory: object) -> Operation:
        operands = op._operands
        if "Commutative" in op.traits and (len(operands) != 2 or id(operands[0]) > id(operands[1])):
            operands = operands[::-1] if len(operands) == 2 else tuple(sorted(operands, key=id))
        key = op.__class__, op._attributes, memory, operands, result_types(op)
        first = self.known.setdefault(key, op)
        if first is op or not op.regions:
            return first
        # Only now that all else is equal is it worth looking into the regions.
        if first not in self.contents:
            self.contents[first] = _Contents(first)
        self.known.setdefault((key, self.contents[first]), first)
        return self.known.setdefault((key, _Contents(op)), op)


class _Contents:
    """What is in an op's regions, comparing equal to that of another op if only the values defined inside differ."""

    def __init__(self, root: Operation) -> None:
        ops = list(root.walk())
        blocks = [block for op in ops for region in op.regions for block in region.blocks]
        values = [*(a for block in blocks for a in block.arguments), *(r for op in ops for r in op.results)]
        numbers: dict[object, int] = {item: number for number, item in enumerate((*blocks, *values))}
        inner = [
            (
                type(op),
                op._attributes,
                len(op.results),
                numbers[op.parent_block],
                *[numbers.get(used, used) for used in (*op._operands, *op._successors)],
            )
            for op in ops[1:]
        ]
        layout = [tuple([len(region.blocks) for region in op.regions]) for op in ops]
        self._parts = (*inner, *layout, *[len(block.arguments) for block in blocks], *[v._type for v in values])
        self._hash = hash(self._parts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Contents) and self._parts == other._parts
