"""`--loop-invariant-code-motion`: moves ops out of loops where that cannot add an effect or a trap."""

from __future__ import annotations

from odsgen.rewrite import has_no_effects, is_speculatable
from odsgen_dialects.prelude import LoopLikeOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation, Region, Value


def hoist_invariants(root: Operation) -> None:
    # Inner loops first, so that what leaves one can go on to leave the next.
    for op in [op for op in root.walk(post_order=True) if op.regions and op is not root]:
        loop = LoopLikeOpInterface.of(op)
        if loop is not None and "IsolatedFromAbove" not in op.traits:
            for region in loop.loop_regions():
                _hoist_from(region, op)


def _hoist_from(region: Region, loop: Operation) -> None:
    pending = [op for block in region.blocks for op in block]
    passed_over: set[Operation] = set()
    for op in pending:
        if not (_is_invariant(op, region) and has_no_effects(op) and is_speculatable(op)):
            passed_over.add(op)
            continue
        op.move_before(loop)
        # Among several blocks, a user can come before the definition.
        freed = [user for result in op.results for user in result._users if user in passed_over]
        passed_over.difference_update(freed)
        pending += dict.fromkeys(freed)


def _is_invariant(op: Operation, region: Region) -> bool:
    if "Terminator" in op.traits or "Symbol" in op.traits:
        return False
    inside = op.walk() if op.regions else (op,)
    return not any(_is_defined_in(value, region) for each in inside for value in each._operands)


def _is_defined_in(value: Value, region: Region) -> bool:
    block = value.parent_block
    return block is not None and block.parent_region is region
