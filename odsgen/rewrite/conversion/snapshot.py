"""A record of IR from which it can be put back as it was, with the same objects, however it was changed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Block, Operation


class Snapshot:
    def __init__(self, root: Operation) -> None:
        self._root = root
        ops = list(root.walk())
        self._ops = [(op, op._operands, op._successors, op._attributes, op._location, op._offset) for op in ops]
        self._regions = [(region, list(region._blocks)) for op in ops for region in op.regions]
        self._blocks = [(b, b.arguments, b.operations) for _, blocks in self._regions for b in blocks]
        self._values = [result for op in ops for result in op.results]
        self._types = [value._type for value in self._values]
        self._arguments = {a: (a._type, a._location) for _, arguments, _ in self._blocks for a in arguments}

    def restore(self) -> None:
        self._drop_newcomers()
        for region, blocks in self._regions:
            region._blocks = blocks
            for block in blocks:
                block.parent_region = region
        for block, arguments, ops in self._blocks:
            block.arguments = arguments
            for index, argument in enumerate(arguments):
                argument.owner, argument.index = block, index
            _link(block, ops)
        for op, operands, successors, attributes, location, offset in self._ops:
            op.operands, op.successors = operands, successors
            op._attributes, op._location, op._offset = attributes, location, offset
        for value, type in zip(self._values, self._types, strict=True):
            value._type = type
        for argument, (type, location) in self._arguments.items():
            argument._type, argument._location = type, location

    def _drop_newcomers(self) -> None:
        """New ops must not stay users of old values, even those that never got a place."""
        old = {entry[0] for entry in self._ops}
        suspects = list(self._root.walk())
        suspects += [user for value in (*self._values, *self._arguments) for user in value._users]
        suspects += [branch for block, _, _ in self._blocks for branch in block._branches]
        outside = set(self._root.results)
        for op in suspects:
            # Users of the root's own results are not its business.
            if op not in old and (outside.isdisjoint(op._operands) or self._root.is_ancestor_of(op)):
                op.operands = op.successors = ()


def _link(block: Block, ops: list[Operation]) -> None:
    chain: list[Operation | None] = [None, *ops, None]
    for previous, op, following in zip(chain, ops, chain[2:], strict=False):
        op.parent_block, op.previous_op, op.next_op = block, previous, following
    block.first_op, block.last_op, block._is_ordered = chain[1], chain[-2], False
