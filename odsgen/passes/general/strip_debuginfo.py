"""`--strip-debuginfo`: makes every location unknown."""

from __future__ import annotations

from odsgen.ir import Location, Operation, Source


def strip_debuginfo(root: Operation) -> None:
    unknown = Location.unknown()
    for op in root.walk():
        if op.parent_block is None and isinstance(source := op._location, Source):
            source.written_locations[op._offset] = unknown  # Its source also holds the file's external resources.
        else:
            op.location = unknown
        for argument in [each for region in op.regions for block in region.blocks for each in block.arguments]:
            argument.location = unknown
