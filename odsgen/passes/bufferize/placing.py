"""An insertion point whose new ops take the location of the op that they are made for."""

from __future__ import annotations

from odsgen import ir

_UNKNOWN = ir.Location.unknown()


class Before(ir.InsertionPoint):
    """Builds before an op, or at `where`, with the op's location."""

    def __init__(self, op: ir.Operation, where: ir.Operation | ir.Block | None = None) -> None:
        super().__init__(where or op)

        def locate(new: ir.Operation) -> None:
            for each in new.walk() if new.regions else (new,):
                if each._location is _UNKNOWN:
                    each._location, each._offset = op._location, op._offset

        self.listener = locate
