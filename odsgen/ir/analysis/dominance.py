"""Dominance between blocks, ops and values."""

from __future__ import annotations

from odsgen.ir.structure.blocks import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.structure.blocks import Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value


def is_graph_region(region: Region | None) -> bool:
    """Whether a value may be used before its definition in `region`."""
    op = region.parent_op if region and len(region._blocks) == 1 else None
    return op is not None and (not op.is_registered or "HasOnlyGraphRegion" in op.traits)


class Dominance:
    """Answers dominance questions. It keeps what it learns of a region, so make a new one after changing branches."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def is_reachable(self, block: Block) -> bool:
        region = block.parent_region
        return region is None or block is region._blocks[0] or block in self.tree(region).children

    def dominates(self, definition: Value | Operation, user: Operation) -> bool:
        """Whether `user` may use the value, or the results of the op."""
        owner: Operation | Block = getattr(definition, "owner", definition)  # type: ignore[arg-type]
        home = owner if isinstance(owner, Block) else owner.parent_block
        if home is None:
            return False
        ancestor: Operation | None = user
        while ancestor and ancestor.parent_block and ancestor.parent_block.parent_region is not home.parent_region:
            ancestor = ancestor.parent_op
        if ancestor is None or ancestor.parent_block is None:
            return False
        if ancestor.parent_block is not home:
            return self.block_dominates(home, ancestor.parent_block)
        return isinstance(owner, Block) or is_graph_region(home.parent_region) or owner.is_before_in_block(ancestor)

    def block_dominates(self, first: Block, second: Block) -> bool:
        """Whether every path to `second` passes through `first`, a block of the same region."""
        region = first.parent_region
        return first is second or (region is not None and self.tree(region).dominates(first, second))


class DominatorTree:
    """The dominator tree of a region's reachable blocks, by the method of Cooper, Harvey and Kennedy."""

    def __init__(self, region: Region) -> None:
        order = _reverse_post_order(region.entry)
        self.children: dict[Block, list[Block]] = {block: [] for block in order}
        for block, parent in zip(order[1:], _immediate_dominators(order)[1:], strict=True):
            self.children[order[parent]].append(block)
        # A block dominates exactly those whose number in a walk of the tree falls in its range.
        size = dict.fromkeys(order, 1)
        for block in reversed(order):
            size[block] += sum(size[child] for child in self.children[block])
        self._ranges = {order[0]: range(len(order))}
        for block in order:
            start = self._ranges[block].start + 1
            for child in self.children[block]:
                self._ranges[child] = range(start, start + size[child])
                start += size[child]

    def dominates(self, first: Block, second: Block) -> bool:
        if second not in self._ranges:
            return True  # No path reaches it.
        return self._ranges[second].start in self._ranges.get(first, ())


def _reverse_post_order(entry: Block) -> list[Block]:
    order, seen, stack = [], {entry}, [(entry, iter(entry.successors))]
    while stack:
        block, successors = stack[-1]
        for successor in successors:
            if successor not in seen:
                seen.add(successor)
                stack.append((successor, iter(successor.successors)))
                break
        else:
            order.append(block)
            stack.pop()
    return order[::-1]


def _immediate_dominators(order: list[Block]) -> list[int]:
    """For each block, the position in `order` of its immediate dominator."""
    position = {block: index for index, block in enumerate(order)}
    predecessors: list[list[int]] = [[] for _ in order]
    # Latest first: the meeting point then only moves up, which keeps a block with many predecessors linear.
    for index in reversed(range(len(order))):
        for successor in order[index].successors:
            predecessors[position[successor]].append(index)
    parents = [0] + [-1] * (len(order) - 1)
    changed = True
    while changed:
        changed = False
        for index in range(1, len(order)):
            common, *others = (p for p in predecessors[index] if parents[p] >= 0)
            for other in others:
                while common != other:
                    if common > other:
                        common = parents[common]
                    else:
                        other = parents[other]
            if parents[index] != common:
                parents[index], changed = common, True
    return parents
