"""`--buffer-deallocation-pipeline`: each buffer has one owner at a time, which frees it or hands it on.

A block owns what it allocates. At its end, a buffer goes with a memref that lives on in it, or else is freed. Where
that depends on the path taken, an `i1` travels beside the memref. A region only borrows the buffers around it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from odsgen import ir
from odsgen.ir.analysis.dominance import is_graph_region
from odsgen.passes.bufferize.flow import live_on_entry
from odsgen.passes.deallocate.channels import Receiver, channels_of, receive_another, send_more
from odsgen.passes.deallocate.conditions import I1, Addresses, Condition, as_value, both, either, free_if, negated
from odsgen.passes.deallocate.origins import Origins, is_buffer
from odsgen.passes.lowering.memref_expand import expand_reallocs
from odsgen.rewrite import warn
from odsgen.rewrite.branches import Edges
from odsgen.rewrite.navigation import region_of, terminator_of
from odsgen.rewrite.placing import Before
from odsgen_dialects import bufferization, cf, func, memref, scf


def free_buffers(root: ir.Operation, *, private_function_dynamic_ownership: bool = False) -> None:
    origins = Origins(root)
    if reallocs := {op for op in root.walk() if isinstance(op, memref.ReallocOp) and op.result not in origins.manual}:
        expand_reallocs(root, reallocs.__contains__, emit_deallocs=False)
        origins = Origins(root)
    _Freeing(origins, private_function_dynamic_ownership).enter(root)


class _Held(NamedTuple):
    """The block owns the buffer that `value` lies in, if `condition` holds. That buffer is from one of `sites`."""

    value: ir.Value
    condition: Condition
    sites: int


class _Freeing:
    def __init__(self, origins: Origins, flags_results: bool) -> None:
        self._origins = origins
        self._flags_results = flags_results  # of internal functions
        self._received: dict[Receiver, list[_Held]] = {}
        self._flagged: dict[ir.Operation, list[ir.Value]] = {}  # the operands of a terminator that need a flag

    def enter(self, op: ir.Operation) -> None:
        """Do the op's regions. What its results come to own is left in `_received`."""
        inside = self._inside(block for region in op.regions for block in region.blocks)
        for channel in channels_of(op) or ():
            received = [channel.received(receiver) for receiver in channel.receivers]
            places = [at for at, value in enumerate(received[0]) if self._origins.sites(value) & inside]
            for receiver, values in zip(channel.receivers, received, strict=True):
                self._receive(receiver, [values[at] for at in places], inside)
            for sender in channel.senders:
                if sender is not op:
                    self._flagged[sender] = [channel.sent(sender)[at] for at in places]
                elif places:
                    with Before(op):
                        send_more(op, [as_value(False)] * len(places))
        for region in op.regions:
            if is_graph_region(region):
                for each in [each for block in region.blocks for each in self._block(block)]:
                    _warn_of_leak(each.value, f"the ops in '{op.name}' are not known to run in order")
            elif region.blocks:
                self._region(region)
        if self._flags_results and isinstance(op, func.FuncOp) and op in self._origins.internal:
            flags = [I1 for type in op.result_types() if isinstance(type, ir.BaseMemRefType)]
            type = ir.FunctionType.get(op.argument_types(), [*op.result_types(), *flags])
            op.attributes["function_type"] = ir.TypeAttr.get(type)
            _extend_result_attributes(op, len(flags))

    def _inside(self, blocks: Iterable[ir.Block]) -> int:
        return reduce(or_, [self._origins.inside[block] for block in blocks], 0)

    def _receive(self, receiver: Receiver, values: Iterable[ir.Value], sites: int) -> None:
        held = [_Held(value, receive_another(receiver, I1), self._origins.sites(value) & sites) for value in values]
        self._received[receiver] = held

    def _region(self, region: ir.Region) -> None:
        """The entry block runs once and dominates the others, so it keeps its buffers until the region is left."""
        entry, *others = region.blocks
        later = self._inside(others)
        edges = {block: Edges.of(terminator_of(block)) for block in region.blocks if later and block.successors}
        if later:
            for block, values in self._followed(others, later).items():
                self._receive(block, values, later)
        owned = {block: self._block(block) for block in region.blocks}
        for block, held in owned.items():
            if not block.successors:
                self._leave(block, held if block is entry else held + owned[entry])
            elif later:
                self._branch(terminator_of(block), edges[block], [] if block is entry else held)

    def _followed(self, blocks: Sequence[ir.Block], sites: int) -> dict[ir.Block, list[ir.Value]]:
        """For each block, the values that it gets or still needs, which may lie in a buffer of those sites."""
        own = set(blocks)

        def is_followed(value: ir.Value) -> bool:
            return value.parent_block in own and bool(self._origins.sites(value) & sites)

        every = region_of(blocks[0]).blocks
        live = live_on_entry(every, {block: dict.fromkeys(_used_in(block)) for block in every}, is_followed)
        return {block: [*filter(is_followed, block.arguments), *live[block]] for block in blocks}

    def _block(self, block: ir.Block) -> list[_Held]:
        """What the block owns at its end."""
        held = list(self._received.get(block, ()))
        for op in block.operations:
            buffers = list(filter(is_buffer, op.results))
            if op.regions:
                self.enter(op)
                held += self._received.get(op, ())
            elif buffers:
                has_flags = self._flags_results and self._origins.internal_callee(op) is not None
                for result in buffers:
                    condition: Condition = receive_another(op, I1) if has_flags else True
                    if site := self._origins.own_site(result):
                        held.append(_Held(result, condition, site))
                _extend_result_attributes(op, len(buffers) * has_flags)
        return held

    def _branch(self, branch: ir.Operation, edges: Edges | None, held: Sequence[_Held]) -> None:
        if not held and not any(self._received[successor] for successor in branch.successors):
            return
        if edges is None:
            raise branch.error("cannot hand buffers on: it needs 'BranchesWith', with variadic operands that come last")
        for index, successor in enumerate(branch.successors):
            passed = edges.passed[index]
            values = [each.value for each in self._received[successor]]
            kept = [passed[value.index] if value.owner is successor else value for value in values]
            if held and len(branch.successors) > 1:  # What is freed depends on the edge, so it gets a block.
                detour = region_of(successor).add_block()
                with Before(branch, detour):
                    cf.BranchOp([*passed, *map(as_value, self._settle(held, kept))], successor)
                edges.successors[index], edges.passed[index] = detour, []
            else:
                with Before(branch):
                    passed += map(as_value, self._settle(held, kept))
        edges.write()

    def _leave(self, block: ir.Block, held: Sequence[_Held]) -> None:
        end, parent = block.terminator, block.parent_op
        assert parent is not None
        with Before(end or parent, end or block):
            if end is None:
                self._settle(held, [])
            elif end in self._flagged:
                send_more(end, list(map(as_value, self._settle(held, self._flagged[end]))))
            elif isinstance(end, func.ReturnOp) and isinstance(parent, func.FuncOp):
                self._return(end, parent, held)
            else:
                needed = reduce(or_, map(self._origins.sites, _used_in([end])), 0)
                for each in held:
                    if each.sites & needed:
                        _warn_of_leak(each.value, f"it is not known where '{end.name}' sends it")
                self._settle([each for each in held if not each.sites & needed], [])

    def _return(self, end: func.ReturnOp, function: func.FuncOp, held: Sequence[_Held]) -> None:
        """The caller owns each result. An internal function may instead return one that it never owns as it is."""
        operands, ends = list(end.operands), self._origins.internal.get(function)
        places = [at for at, value in enumerate(operands) if is_buffer(value)]
        conditions = self._settle(held, [operands[at] for at in places])
        if ends is not None and self._flags_results:
            send_more(end, list(map(as_value, conditions)))
            return
        for at, condition in zip(places, conditions, strict=True):
            if ends is None or self._origins.may_own_result(function, at):
                operands[at] = _owned(operands[at], condition)
        end.operands = operands

    def _settle(self, held: Sequence[_Held], kept: Sequence[ir.Value]) -> list[Condition]:
        """Free what none of `kept` lies in. Gives, for each of those, whether it now owns its buffer."""
        origins, addresses = self._origins, Addresses()
        conditions: list[Condition] = [False] * len(kept)
        first: dict[ir.Value, int] = {}
        for at, value in enumerate(kept):
            first.setdefault(origins.whole(value), at)
        # A buffer has one owner, so no other can be in one that is owned for certain.
        certain = {origins.whole(each.value) for each in held if each.condition is True}
        doubtful = [at for whole, at in first.items() if whole not in certain]
        for value, left, sites in held:
            if (same := first.get(origins.whole(value))) is not None:
                conditions[same] = either(conditions[same], left)
                continue
            heirs = [at for at in doubtful if origins.sites(kept[at]) & sites]
            if heirs and not origins.shifted.isdisjoint([value, *[kept[at] for at in heirs]]):
                _warn_of_leak(value, "a 'memref.view' may still lie in it, and its address does not tell")
                continue
            for at in heirs:
                is_heir = addresses.are_same(value, kept[at])
                conditions[at] = either(conditions[at], both(left, is_heir))
                left = both(left, negated(is_heir))
            free_if(left, value)
        return conditions


def _used_in(ops: Iterable[ir.Operation]) -> list[ir.Value]:
    return [value for op in ops for inner in op.walk() for value in inner.operands]


def _owned(buffer: ir.Value, condition: Condition) -> ir.Value:
    """The buffer if the condition holds, and a copy if not."""
    if isinstance(condition, bool):
        return buffer if condition else bufferization.CloneOp(buffer.type, buffer).output
    choice = scf.IfOp([buffer.type], condition)
    for region, is_owned in zip(choice.regions, (True, False), strict=True):
        with ir.InsertionPoint(region.entry):
            scf.YieldOp([_owned(buffer, is_owned)])
    return choice.results[0]


def _extend_result_attributes(op: ir.Operation, count: int) -> None:
    if count and isinstance(old := op.attributes.get("res_attrs"), ir.ArrayAttr):
        op.attributes["res_attrs"] = ir.ArrayAttr.get([*old, *[ir.DictionaryAttr.get({})] * count])


def _warn_of_leak(value: ir.Value, reason: str) -> None:
    op = value.owner if isinstance(value.owner, ir.Operation) else value.owner.parent_op
    assert op is not None
    warn(op, f"a buffer of '{op.name}' is never freed: {reason}")
