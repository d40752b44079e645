"""The operands that a branch of any dialect passes to its successors: finding them, and changing their number.

`BranchOpInterface` only hands out the values. They are taken to end the op's operands, in the order of the
successors, and the interface is asked whether that is so.
"""

from __future__ import annotations

from itertools import accumulate, pairwise

from odsgen.ir import Block, DenseArrayAttr, Error, IndexType
from odsgen_dialects.prelude import BranchOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir import Attribute, Operation

_SEGMENTS = "operandSegmentSizes"
_MOST_ASKED = 8  # Each answer takes time for every successor, and a switch may have thousands.

_layouts: dict[tuple[object, ...], str | None] = {}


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

    def __init__(self, branch: Operation, layout: str) -> None:
        operands, positions = branch._operands, _trailing_positions(branch)
        self._branch, self._layout = branch, layout
        self.own = operands[: positions[0].start]
        self.successors = list(branch._successors)
        self.passed = [list(operands[each.start : each.stop]) for each in positions]

    @classmethod
    def of(cls, branch: Operation) -> Edges | None:
        """None unless the branch can pass any number of values to each successor."""
        key = (type(branch), branch._attributes, len(branch._operands), *[len(b.arguments) for b in branch._successors])
        if key not in _layouts:
            _layouts[key] = _find_layout(branch)
        layout = _layouts[key]
        return None if layout is None else cls(branch, layout)

    def write(self) -> None:
        branch = self._branch
        branch.attributes.update(_size_attributes(branch, self._layout, list(map(len, self.passed))))
        branch.operands = [*self.own, *[value for values in self.passed for value in values]]
        branch.successors = self.successors


def _find_layout(branch: Operation) -> str | None:
    """The attribute that counts the values for each of a list of successors, or "" if the op needs none.

    Nothing declares it, so each candidate is tried on a copy of the op that passes one more value to each successor.
    """
    positions = passed_positions(branch)
    if not positions:
        return None
    counts, any_type = [len(each) + 1 for each in positions], IndexType.get()
    stand_ins = Block([any_type] * (positions[0].start + sum(counts))).arguments
    arrays = [
        name for name, held in branch.attributes.items() if isinstance(held, DenseArrayAttr) and name != _SEGMENTS
    ]
    for layout in ("", *arrays):
        try:
            copy = type(branch).create(
                operands=stand_ins,
                attributes={**branch.attributes, **_size_attributes(branch, layout, counts)},
                successors=[Block([any_type] * count) for count in counts],
            )
            if passed_positions(copy):
                return layout
        except (Error, ValueError):  # An attribute that means something else may leave the copy in no state to answer.
            continue
    return None


def _size_attributes(branch: Operation, layout: str, counts: Sequence[int]) -> dict[str, Attribute]:
    attributes: dict[str, Attribute] = {}
    segments, listed = branch.attributes.get(_SEGMENTS), branch.attributes.get(layout)
    if isinstance(listed, DenseArrayAttr):
        first = max(len(counts) - len(listed.values), 0)
        attributes[layout] = DenseArrayAttr.get(listed.element_type, counts[first:])
        counts = [*counts[:first], sum(counts[first:])]
    if isinstance(segments, DenseArrayAttr):
        attributes[_SEGMENTS] = DenseArrayAttr.get(segments.element_type, [*segments.values[: -len(counts)], *counts])
    return attributes
