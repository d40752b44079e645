"""Where new ops go, and which location they get."""

from __future__ import annotations

from odsgen import ir

_UNKNOWN = ir.Location.unknown()


def here() -> ir.InsertionPoint:
    """For code that is only called inside an insertion point."""
    point = ir.InsertionPoint.current()
    assert point is not None, "there is no insertion point"
    return point


def locate_like(model: ir.Operation, new: ir.Operation) -> None:
    """The new op and all in it get the model's location, unless they have one."""
    for each in new.walk() if new.regions else (new,):
        if each._location is _UNKNOWN:
            each._location, each._offset = model._location, model._offset


class Before(ir.InsertionPoint):
    """Builds before an op, or at `where`, with the op's location."""

    def __init__(self, op: ir.Operation, where: ir.Operation | ir.Block | None = None) -> None:
        super().__init__(where or op)
        self.listener = lambda new: locate_like(op, new)
