"""The tensors that a loop carries, analysed in one visit of its body.

An argument that the loop writes *owns* its buffer: whatever flows into it must be free to overwrite, or is copied.
Any other argument *borrows* what flows into it, and is never written.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from odsgen import ir
from odsgen.passes.bufferize.places import Buffer, Place, View, new_place, somewhere_in, tick
from odsgen.passes.bufferize.plan import Plan, is_tensor
from odsgen.passes.bufferize.tracker import Tracker
from odsgen.passes.bufferize.uses import Access


@dataclass(eq=False)
class _Slot:
    argument: ir.Value
    owns: bool
    initial: Place
    mark: Place  # a buffer that stands for whatever the argument is in some iteration
    inside: Place
    yielded: Place

    @property
    def is_stable(self) -> bool:
        return self.yielded.view is self.inside.view


class Carried:
    """Make one before the loop's body is visited, and `close` it at the terminator that starts the next iteration."""

    def __init__(
        self, loop: ir.Operation, arguments: Sequence[ir.Value], owners: Sequence[ir.Value], tracker: Tracker
    ) -> None:
        self._loop, self._tracker = loop, tracker
        first = len(loop.operands) - len(arguments)
        places = tracker.operand_places(loop)
        tracker.claim(loop, places, Access(list(places), [at for at in places if arguments[at - first] in owners]))
        self.start = tick()
        self._slots: dict[int, _Slot] = {}
        self._pins: list[tuple[ir.Value, Place]] = []
        for number, argument in enumerate(arguments):
            if is_tensor(argument):
                initial, mark, owns = places[first + number], new_place(), argument in owners
                inside = mark if owns else Place((*initial.candidates, *mark.candidates), View())
                self._slots[number] = _Slot(argument, owns, initial, mark, inside, inside)
                # A stand-in for the argument, which unlike it is alive until the loop ends.
                self._pins.append((ir.Value(argument.owner, argument.index, argument.type), initial if owns else mark))
                tracker.pin(*self._pins[-1])

    @property
    def arguments(self) -> dict[ir.Value, Place]:
        return {slot.argument: slot.inside for slot in self._slots.values()}

    def close(self, end: ir.Operation | None, plan: Plan) -> None:
        """Without `end`, each argument keeps its buffer."""
        if end is not None:
            self._pass_on(end)
        for pin in self._pins:
            self._tracker.unpin(*pin)
        for number, slot in self._slots.items():
            if slot.is_stable:
                plan.stable.add(slot.argument)
            elif not plan.options.allocs_from_loops:
                raise (end or self._loop).error(
                    f"operand #{number} is not in the buffer of the loop's corresponding argument; "
                    "the option allow-return-allocs-from-loops lets a loop yield other buffers"
                )
            if reason := slot.mark.read_only:
                self.outside(slot.inside).freeze(reason)

    def _pass_on(self, end: ir.Operation) -> None:
        places = self._tracker.operand_places(end)
        for number, slot in self._slots.items():
            slot.yielded = places[number]
        takers: dict[Buffer, _Slot] = {}
        for number, slot in sorted(self._slots.items(), key=lambda item: not item[1].is_stable):
            if reason := self._obstacle(slot, takers):
                self._tracker.copy(end, places, number, reason)
                slot.yielded = places[number]
            takers.update(dict.fromkeys(slot.yielded.buffers, slot))

    def _obstacle(self, slot: _Slot, takers: dict[Buffer, _Slot]) -> str | None:
        for buffer in slot.yielded.buffers:
            if buffer in takers and (slot.owns or takers[buffer].owns):
                return "the next iteration would get its buffer twice, and write to it"
            if slot.owns and buffer.read_only:
                return f"the next iteration writes to it, but its buffer is read-only: {buffer.read_only}"
            if slot.owns and buffer.born < self.start:
                return "the next iteration writes to it, but its buffer is from outside the loop"
            if not slot.owns and not slot.is_stable and buffer.born < self.start < buffer.written:
                return "the next iteration overwrites its buffer"
        return None

    def outside(self, place: Place) -> Place:
        """Where a tensor of the last iteration lies, for those who come after the loop."""
        for slot in self._slots.values():
            if slot.is_stable and place.view is slot.inside.view:
                return slot.initial.defined()
        buffers, unseen = dict.fromkeys(place.buffers), list(self._slots.values())
        while reached := [slot for slot in unseen if slot.mark.buffers[0] in buffers]:
            for slot in reached:
                unseen.remove(slot)
                buffers.update(dict.fromkeys([*slot.initial.buffers, *slot.yielded.buffers]))
        return somewhere_in(buffers)
