"""Names values after the names in their locations, as `--mlir-use-nameloc-as-prefix` does."""

from __future__ import annotations

from odsgen.ir.builtin.locations import NameLoc
from odsgen.ir.writer.names import Names, sanitized, stems_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.structure.blocks import Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import BlockArgument, Value


class LocationNames(Names):
    """A location's name takes the place of what the op suggests. No two ops share their work, as `Names` lets them."""

    def _name_region(self, region: Region) -> list[Region]:
        parent = region.parent_op
        suggested = dict(stems_from(parent._argument_names, parent)) if parent and not self._generic else {}
        arguments = {argument: argument for block in region.blocks for argument in block.arguments}
        for value, stem in suggested.items():
            if value in arguments:
                self._name_argument(arguments[value], stem)
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            for argument in block.arguments:
                if argument not in self.values:
                    self._name_argument(argument, "" if number else f"%arg{self._next_argument}")
                    self._next_argument += not number
            for op in block:
                self._name_results(op)
        return [inner for block in region.blocks for op in block for inner in op.regions]

    def _name_argument(self, argument: BlockArgument, usual: str) -> None:
        stem = _stem_of(argument, usual)
        self.values[argument] = self._unique(stem) if stem else self._next_number()

    def _suggested(self, op: Operation) -> Sequence[tuple[Value, str]]:
        usual = super()._suggested(op) or [(op.results[0], "")]
        return [(value, _stem_of(op, stem)) for value, stem in usual]


def _stem_of(owner: Operation | BlockArgument, usual: str) -> str:
    named = owner.location._first(NameLoc)
    return usual if named is None else sanitized(named.label)
