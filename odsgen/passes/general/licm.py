"""`--loop-invariant-code-motion`: moves ops out of loops where that cannot add an effect or a trap."""

from __future__ import annotations

from odsgen.limits import deep_recursion
from odsgen.rewrite.effects import effects_of, is_speculatable
from odsgen_dialects.prelude import LoopLikeOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation, Region, Value


def hoist_invariants(root: Operation) -> None:
    with deep_recursion():
        for region in root.regions:
            _Hoister().visit(region, 1, ())


class _Hoister:
    """Visits ops in order, and moves each at once out of all the loops that it can leave."""

    def __init__(self) -> None:
        self._depths: dict[Region | None, int] = {}
        self._effects: dict[Operation, int] = {}
        self._tried: set[Operation] = set()

    def visit(self, region: Region, depth: int, loops: tuple[Operation, ...]) -> None:
        """`loops` are around the region with no other op between them, the outermost first."""
        self._depths[region] = depth
        pending = [op for block in region.blocks for op in block]
        for op in pending:
            if op.regions and op not in self._tried:
                self._visit_inside(op, depth + 1, loops)
            self._tried.add(op)
            if loops and self._depth_of(op) == depth and (steps := self._loops_to_leave(op, depth, len(loops))):
                op.move_before(loops[-steps])
                # Among several blocks, a user can come before the definition.
                pending += [user for result in op.results for user in result._users if user in self._tried]

    def _visit_inside(self, op: Operation, depth: int, loops: tuple[Operation, ...]) -> None:
        loop = None if "IsolatedFromAbove" in op.traits else LoopLikeOpInterface.of(op)
        repeated = loop.loop_regions() if loop is not None else ()
        for region in op.regions:
            self.visit(region, depth, (*loops, op) if region in repeated else ())

    def _loops_to_leave(self, op: Operation, depth: int, most: int) -> int:
        if "Terminator" in op.traits or "Symbol" in op.traits or effects_of(op, self._effects):
            return 0
        for each in op.walk() if op.regions else (op,):
            for value in each._operands:
                distance = depth - self._depth_of(value)
                if not distance:
                    return 0
                if distance > 0:  # The other values are the op's own.
                    most = min(most, distance)
        return most if is_speculatable(op) else 0

    def _depth_of(self, item: Operation | Value) -> int:
        block = item.parent_block
        return self._depths.get(block.parent_region, 0) if block else 0
