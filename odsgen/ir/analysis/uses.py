"""The exact checks on uses, for the few that the verifier's one pass leaves in doubt."""

from __future__ import annotations

from odsgen.ir.analysis.dominance import Dominance
from odsgen.ir.diagnostics.errors import VerificationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.diagnostics.errors import Diagnostic
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value


def verify_isolation(root: Operation, doubtful: list[Operation]) -> None:
    for op in doubtful:
        for value in op._operands:
            home = value.parent_block
            if home is None:
                raise op.error("uses a value whose op is not in any block")
            if not root.is_ancestor_of(home.parent_op):
                note = root._diagnostic("required by region isolation constraints", "note")
                raise op.error("using value defined outside the region", notes=[note])


def verify_dominance(doubtful: list[Operation]) -> None:
    dominance = Dominance()
    for op in doubtful:
        if op.parent_block is None or not dominance.is_reachable(op.parent_block):
            continue
        for index, value in enumerate(op._operands):
            if not dominance.dominates(value, op):
                notes = _definition_notes(value, op)
                raise VerificationError(op._diagnostic(f"operand #{index} does not dominate this use", notes=notes))


def _definition_notes(value: Value, user: Operation) -> list[Diagnostic]:
    home = value.parent_block
    holder = value.defining_op or (home.parent_op if home else None)
    if holder is None:
        return []
    relation = _relation(home, user)
    if value.defining_op is not None:
        verb = "is " if relation.startswith("neither") else ""
        return [holder._diagnostic(f"operand defined here (op {verb}{relation})", "note")]
    number = home.parent_region._blocks.index(home) if home and home.parent_region else 0
    return [holder._diagnostic(f"operand defined as a block argument (block #{number} {relation})", "note")]


def _relation(home: Block | None, user: Operation) -> str:
    """Where a block is, as seen from an op."""
    if home is user.parent_block:
        return "in the same block"
    around_home, around_user = _regions_around(home), _regions_around(user.parent_block)
    if around_home and around_home[0] in around_user:
        return "in the same region" if around_home[0] is around_user[0] else "in a parent region"
    is_child = around_user and around_user[0] in around_home
    return "in a child region" if is_child else "neither in a parent nor in a child region"


def _regions_around(block: Block | None) -> list[Region]:
    regions = []
    while block and (region := block.parent_region):
        regions.append(region)
        block = region.parent_op.parent_block if region.parent_op else None
    return regions
