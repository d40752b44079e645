"""Follows which tensors are alive in which buffers at one point of a function, and judges writes there."""

from __future__ import annotations

from collections.abc import Container, Iterable

from odsgen import ir
from odsgen.passes.bufferize.places import Place, View, new_place, tick
from odsgen.passes.bufferize.plan import Copy, Plan
from odsgen.passes.bufferize.uses import Access


class Tracker:
    def __init__(self, plan: Plan, used_among_blocks: Container[ir.Value]) -> None:
        self._plan = plan
        self._used_among_blocks = used_among_blocks
        self.places: dict[ir.Value, Place] = {}
        self.holes: dict[ir.Value, View] = {}  # a slice of a live tensor that will be replaced, and not read before
        self.barrier = 0  # Older buffers are shared by iterations that may run at the same time.

    def operand_places(self, op: ir.Operation) -> dict[int, Place]:
        try:
            return {index: self.places[op.operands[index]] for index in self._plan.tensor_operands.get(op, ())}
        except KeyError:
            raise op.error("was not bufferized: it uses a tensor that is defined after it or outside") from None

    def revive(self, values: Iterable[ir.Value]) -> None:
        for value in values:
            place = self.places.get(value)
            if place is not None and (not place.is_undefined or value in self._used_among_blocks):
                self.pin(value, place)

    def kill(self, values: Iterable[ir.Value]) -> None:
        for value in values:
            if value in self.places:
                self.holes.pop(value, None)
                self.unpin(value, self.places[value])

    def pin(self, value: ir.Value, place: Place) -> None:
        """Keep the place from being written, for the sake of `value`."""
        for buffer in place.buffers:
            buffer.live[value] = None

    def unpin(self, value: ir.Value, place: Place) -> None:
        for buffer in place.buffers:
            buffer.live.pop(value, None)

    def obstacle(self, place: Place) -> str | None:
        """Why the place must not be written now."""
        for buffer in place.buffers:
            if buffer.read_only:
                return f"its buffer is read-only: {buffer.read_only}"
            if buffer.born < self.barrier:
                return "its buffer is shared by iterations that may run at the same time"
            for value in buffer.live:
                if self.holes.get(value) not in place.within:
                    return f"its buffer holds {_describe(value)}, which is still read"
        return None

    def copy(self, op: ir.Operation, places: dict[int, Place], index: int, reason: str, is_read: bool = True) -> None:
        self._plan.copies.setdefault(op, []).append(Copy(index, reason, is_read and not places[index].is_undefined))
        places[index] = new_place()

    def claim(self, op: ir.Operation, places: dict[int, Place], access: Access, in_place: bool = False) -> None:
        """Make it safe to write the written operands, by copies where need be. Updates `places`."""
        for index in access.written:
            reason = self.obstacle(places[index])
            if reason and in_place:
                raise op.error(f"cannot write into operand #{index} in place: {reason}")
            for other in () if reason else _rivals(places, index, access):
                if in_place or (other not in access.written and len(places[other].within) > len(places[index].within)):
                    self.copy(op, places, other, f"it overlaps operand #{index}, which is written")  # the smaller
                else:
                    reason = f"the op also uses its buffer as operand #{other}"
                    break
            if reason:
                self.copy(op, places, index, reason, index in access.read)
            places[index] = places[index].defined()
            for buffer in places[index].buffers:
                buffer.written = tick()


def _rivals(places: dict[int, Place], written: int, access: Access) -> list[int]:
    """The other operands that a write to this one would disturb."""
    place, rivals = places[written], []
    for index in dict.fromkeys([*access.read, *access.written]):
        if index != written and places[index].overlaps(place):
            is_same = places[index].view is place.view and index not in access.written
            if not (is_same and access.model and access.model.may_share_buffer(index, written)):
                rivals.append(index)
    return rivals


def _describe(value: ir.Value) -> str:
    op = value.owner.parent_op if isinstance(value.owner, ir.Block) else value.owner
    assert op is not None, "an analysed block is in an op"
    what = f"argument #{value.index}" if op is not value.owner else "a result" if op.results[1:] else "the result"
    position = op.location.file_position()
    return f"{what} of '{op.name}'" + (f" on line {position[1]}" if position else "")
