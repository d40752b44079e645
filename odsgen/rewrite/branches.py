"""The operands that a branch of any dialect passes to its successors: finding them, and changing their number.

`BranchOpInterface` only hands out the values. They are taken to end the op's operands, in the order of the
successors, and the interface is asked whether that is so. Their number can change only as `_passed_groups` declares.
"""

from __future__ import annotations

from itertools import accumulate, islice, pairwise

from odsgen.ir import DenseArrayAttr
from odsgen_dialects.prelude import BranchOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from odsgen.ir import Attribute, Operation

_SEGMENTS = "operandSegmentSizes"
_MOST_ASKED = 8  # Each answer takes time for every successor, and a switch may have thousands.


def passed_positions(branch: Operation) -> list[range] | None:
    """For each successor, the numbers of the operands that go to it. None if they cannot be told."""
    interface, operands = BranchOpInterface.of(branch), branch._operands
    positions = _trailing_positions(branch)
    if interface is None or (positions and positions[0].start < 0):
        return None
    asked = [n for n in range(len(positions)) if n < _MOST_ASKED or n == len(positions) - 1]
    agrees = all([*interface.successor_operands(n)] == [operands[at] for at in positions[n]] for n in asked)
    return positions if agrees else None


def _trailing_positions(branch: Operation) -> list[range]:
    counts = [len(block.arguments) for block in branch._successors]
    return [range(*ends) for ends in pairwise(accumulate(counts, initial=len(branch._operands) - sum(counts)))]


class Edges:
    """A branch's own operands, its successors, and the values for each. Change the lists, then `write` them back."""

    def __init__(self, branch: Operation) -> None:
        operands, positions = branch._operands, _trailing_positions(branch)
        self._branch = branch
        self.own = operands[: positions[0].start]
        self.successors = list(branch._successors)
        self.passed = [list(operands[each.start : each.stop]) for each in positions]

    @classmethod
    def of(cls, branch: Operation) -> Edges | None:
        """None unless the branch can pass any number of values to each successor."""
        return cls(branch) if branch._passed_groups and passed_positions(branch) else None

    def write(self) -> None:
        branch = self._branch
        branch.attributes.update(_size_attributes(branch, [len(values) for values in self.passed]))
        branch.operands = [*self.own, *[value for values in self.passed for value in values]]
        branch.successors = self.successors


def _size_attributes(branch: Operation, counts: Sequence[int]) -> dict[str, Attribute]:
    """Those that say how the operands are grouped, when each successor gets its count of them."""
    old: dict[str, Any] = branch._attributes.entries
    sizes: dict[str, list[int]] = {}
    left, totals = iter(counts), []
    for name in branch._passed_groups:
        if name is not None:
            sizes[name] = list(islice(left, len(old[name].values)))
        totals.append(next(left, 0) if name is None else sum(sizes[name]))
    if _SEGMENTS in branch._property_names:
        sizes[_SEGMENTS] = [*old[_SEGMENTS].values[: -len(totals)], *totals]
    return {name: DenseArrayAttr.get(old[name].element_type, values) for name, values in sizes.items()}
