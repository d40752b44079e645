"""How values go into, round and out of the regions of loops and conditionals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from odsgen import ir
from odsgen.passes.bufferize.plan import exits
from odsgen.passes.bufferize.uses import CHOICES
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import scf
from odsgen_dialects.prelude import LoopLikeOpInterface, RegionBranchOpInterface

_SEGMENTS = "operandSegmentSizes"

Receiver = ir.Block | ir.Operation


class Channel(NamedTuple):
    """The last `width` operands of any one sender become the last arguments or results of any one receiver."""

    senders: Sequence[ir.Operation]
    receivers: Sequence[Receiver]
    width: int

    def sent(self, sender: ir.Operation) -> Sequence[ir.Value]:
        return sender.operands[len(sender.operands) - self.width :]

    def received(self, receiver: Receiver) -> Sequence[ir.Value]:
        values = receiver.arguments if isinstance(receiver, ir.Block) else receiver.results
        return values[len(values) - self.width :]


def channels_of(op: ir.Operation) -> list[Channel] | None:
    """None for an op of which it is not known how it runs its regions."""
    if op.name in CHOICES or _is_choice(op):
        return [Channel(exits(op), [op], len(op.results))]
    if isinstance(op, scf.WhileOp):
        before, after = op.before.entry, op.after.entry
        return [
            Channel([op, terminator_of(after)], [before], len(op.operands)),
            Channel([terminator_of(before)], [after, op], len(op.results)),
        ]
    loop = LoopLikeOpInterface.of(op)
    if loop is None or len(op.regions) != 1 or len(op.regions[0].blocks) != 1 or not op.regions[0].entry.terminator:
        return None
    body = op.regions[0].entry
    channel = Channel([op, terminator_of(body)], [body, op], len(op.results))
    declared = [loop.initial_values(), loop.yielded_values(), loop.carried_arguments()]
    assumed = [*map(channel.sent, channel.senders), channel.received(body)]
    return [channel] if list(map(tuple, declared)) == list(map(tuple, assumed)) else None


def _is_choice(op: ir.Operation) -> bool:
    """Whether the op declares that it runs at most one region, once, and gives what that yields."""
    flow, blocks = RegionBranchOpInterface.of(op), [block for region in op.regions for block in region.blocks]
    if flow is None or any(region.arguments for region in op.regions) or not all(each.terminator for each in blocks):
        return False
    ends = exits(op)
    gives_yielded = all(tuple(flow.results_after(end)) == end.operands and not flow.regions_after(end) for end in ends)
    return bool(ends) and gives_yielded and not flow.results_after(op)


def receive_another(receiver: Receiver, type: ir.Type) -> ir.Value:
    """A new last argument or result. The other results stay the values that they are."""
    if isinstance(receiver, ir.Block):
        return receiver.add_argument(type)
    receiver.results += (ir.OpResult(receiver, len(receiver.results), type),)
    receiver._stencil = None
    return receiver.results[-1]


def send_more(sender: ir.Operation, values: Sequence[ir.Value]) -> None:
    sender.operands = [*sender.operands, *values]
    sizes = sender.attributes.get(_SEGMENTS)
    if isinstance(sizes, ir.DenseArrayAttr):
        *others, last = sizes.values
        sender.attributes[_SEGMENTS] = ir.DenseArrayAttr.get(sizes.element_type, [*others, last + len(values)])
