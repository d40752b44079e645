"""Where the buffer of each memref may come from.

A *site* is a value that is a new buffer on the heap each time its op runs. Sets of sites are the bits of an integer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from odsgen import ir
from odsgen.passes.bufferize.plan import exits
from odsgen.passes.deallocate.channels import channels_of
from odsgen.passes.graphs import post_order
from odsgen.rewrite import SymbolUses
from odsgen_dialects import bufferization, func, memref
from odsgen_dialects.prelude import BranchOpInterface, MemoryEffectOpInterface, ViewLikeOpInterface

MANUAL_MARK = "bufferization.manual_deallocation"

_Edges = defaultdict[ir.Value, list[ir.Value]]


def is_buffer(value: ir.Value) -> bool:
    return isinstance(value.type, ir.BaseMemRefType)


class Origins:
    def __init__(self, root: ir.Operation) -> None:
        self._symbols = ir.SymbolTables()
        ops = list(root.walk())
        # The functions of which every call is in sight. They need not keep to the convention of the others.
        self.internal = _internal_functions(root, ops)
        self._flows: _Edges = defaultdict(list)  # to the values that may be in the same buffer
        self._returns: _Edges = defaultdict(list)  # from what an internal function returns to its calls' results
        self._passes: _Edges = defaultdict(list)  # from its parameters to its calls' operands
        self._viewed: dict[ir.Value, ir.Value] = {}
        self._fresh: list[ir.Value] = []
        self._given_up: list[ir.Value] = []
        for op in ops:
            self._visit(op)

        sources: _Edges = defaultdict(list)
        for source, targets in self._flows.items():
            for target in targets:
                sources[target].append(source)
        # What the program may free itself, or keeps where it cannot be followed.
        self.manual = set(_reached(self._given_up, sources, self._passes))
        # What may not start where its buffer does, so that its address does not tell the buffer.
        views = [op.results[0] for op in ops if isinstance(op, memref.ViewOp)]
        self.shifted = set(_reached(views, self._flows, self._returns))

        returned = {result for results in self._returns.values() for result in results}
        candidates = [*self._fresh, *returned]
        self._bits: dict[ir.Value, int] = {}
        self.inside: dict[ir.Block, int] = {}  # the sites in a block, however deep
        self._number(root, set(candidates) - self.manual)
        self._sites: defaultdict[ir.Value, int] = defaultdict(int)
        self._spread()
        self._owning = {
            (function, at)
            for function, ends in self.internal.items()
            for end in ends
            for at, value in enumerate(end.operands)
            if self.sites(value)
        }

    def may_own_result(self, function: func.FuncOp, index: int) -> bool:
        """Whether an internal function may return a buffer of its own there."""
        return (function, index) in self._owning

    def sites(self, value: ir.Value) -> int:
        """Those whose buffer the value may lie in."""
        return self._sites.get(value, 0)

    def own_site(self, value: ir.Value) -> int:
        """The value's bit, if it is a site."""
        return self._bits.get(value, 0) & self.sites(value)

    def whole(self, value: ir.Value) -> ir.Value:
        """The value that this one is certain to be a view of, or else itself."""
        path: dict[ir.Value, None] = {}
        while value in self._viewed and value not in path:  # Only where nothing runs can views form a ring.
            path[value] = None
            value = self._viewed[value]
        self._viewed.update(dict.fromkeys(path, value))
        return value

    def internal_callee(self, op: ir.Operation) -> func.FuncOp | None:
        callee = self._symbols.lookup(op, op.callee) if isinstance(op, func.CallOp) else None
        return callee if isinstance(callee, func.FuncOp) and callee in self.internal else None

    def _visit(self, op: ir.Operation) -> None:
        if op.successors:
            branch = BranchOpInterface.of(op)
            for index, block in enumerate(op.successors):
                if branch is not None and len(branch.successor_operands(index)) == len(block.arguments):
                    self._link(zip(branch.successor_operands(index), block.arguments, strict=True))
                else:
                    self._mix(op.operands, block.arguments)
        if op.regions:
            self._visit_regions(op)
        elif any(map(is_buffer, (*op.operands, *op.results))):
            self._visit_plain(op)

    def _visit_regions(self, op: ir.Operation) -> None:
        channels = channels_of(op)
        for channel in channels or ():
            for sender, receiver in product(channel.senders, channel.receivers):
                self._link(zip(channel.sent(sender), channel.received(receiver), strict=True))
        if channels is None and "FunctionOpInterface" not in op.traits:
            ends = [block.terminator for region in op.regions for block in region.blocks]
            sent = [*op.operands, *[value for end in ends if end for value in end.operands]]
            self._mix(sent, [*op.results, *[value for region in op.regions for value in region.arguments]])

    def _visit_plain(self, op: ir.Operation) -> None:
        effects = MemoryEffectOpInterface.of(op)
        if isinstance(op, memref.StoreOp | bufferization.ToTensorOp) and is_buffer(op.operands[0]):
            self._given_up.append(op.operands[0])
        elif isinstance(op, bufferization.DeallocOp):
            self._given_up += op.memrefs
        elif effects is not None and not isinstance(op, memref.ReallocOp):
            self._given_up += effects.freed_values()

        if callee := self.internal_callee(op):
            self._visit_call(op, callee)
        elif isinstance(op, memref.AllocOp | bufferization.CloneOp | func.CallOp | func.CallIndirectOp):
            self._fresh += filter(is_buffer, op.results) if MANUAL_MARK not in op.attributes else ()
        elif (view := ViewLikeOpInterface.of(op)) is not None and op.results:
            self._viewed[op.results[0]] = view.view_source()
            self._mix([view.view_source()], op.results)
        else:
            self._mix(op.operands, op.results)

    def _visit_call(self, call: ir.Operation, callee: func.FuncOp) -> None:
        self._mix([*call.operands, *call.results], call.results)
        for parameter, operand in zip(callee.body.arguments, call.operands, strict=True):
            self._passes[parameter].append(operand)
        for end in self.internal[callee]:
            for value, result in zip(end.operands, call.results, strict=True):
                if is_buffer(value):
                    self._returns[value].append(result)

    def _link(self, pairs: Iterable[tuple[ir.Value, ir.Value]]) -> None:
        for source, target in pairs:
            if is_buffer(source) and is_buffer(target):
                self._flows[source].append(target)

    def _mix(self, sources: Iterable[ir.Value], targets: Iterable[ir.Value]) -> None:
        self._link(product(filter(is_buffer, sources), filter(is_buffer, targets)))

    def _number(self, op: ir.Operation, sites: set[ir.Value]) -> None:
        for result in filter(sites.__contains__, op.results):
            self._bits[result] = 1 << len(self._bits)
        for block in [block for region in op.regions for block in region.blocks]:
            first = len(self._bits)
            for inner in block:
                self._number(inner, sites)
            self.inside[block] = (1 << len(self._bits)) - (1 << first)

    def _spread(self) -> None:
        """The result of a call of an internal function is a site only if the function may return one of its own."""
        sites = self._sites
        sites.update({value: self._bits[value] for value in self._fresh if value in self._bits})
        pending = dict.fromkeys(sites)
        while pending:
            batch, pending = pending, {}
            for value in _reached(batch, self._flows):
                pending.pop(value, None)
                grown = [(target, sites[value]) for target in self._flows.get(value, ())]
                grown += [(result, self._bits.get(result, 0)) for result in self._returns.get(value, ())]
                for target, more in grown if sites[value] else ():
                    if more & ~sites[target]:
                        sites[target] |= more
                        pending[target] = None


def _reached(starts: Iterable[ir.Value], *graphs: _Edges) -> list[ir.Value]:
    """Each value comes before those that it flows to, but for loops. So a chain takes one round."""
    return post_order(starts, lambda value: [target for edges in graphs for target in edges.get(value, ())])[::-1]


def _internal_functions(root: ir.Operation, ops: Sequence[ir.Operation]) -> dict[func.FuncOp, list[ir.Operation]]:
    """The private functions that are only ever called by name, each with its returns."""
    uses = SymbolUses(root)
    return {
        op: exits(op)
        for op in ops
        if isinstance(op, func.FuncOp) and op is not root and op.body.blocks
        if op.sym_visibility and op.sym_visibility.value == "private"
        if "llvm.emit_c_interface" not in op.attributes
        if all(isinstance(user, func.CallOp) for user in uses.users(op))
    }
