"""Finds the reachable blocks and the facts of an analysis together, starting from none of either."""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush

from odsgen import ir
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.rewrite.branches import passed_positions
from odsgen.rewrite.calls import CallGraph, is_return
from odsgen.rewrite.dataflow.stand_ins import Assuming, original
from odsgen_dialects.prelude import BranchOpInterface, CallOpInterface, ChoiceOpInterface, RegionBranchOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from odsgen.rewrite.dataflow.forward import ForwardAnalysis


class Solver:
    """A value without a fact is not known to be computed yet, and an op waits until its operands are."""

    def __init__(self, analysis: ForwardAnalysis[Any], root: ir.Operation) -> None:
        self.reached: set[ir.Block] = set()
        self._analysis, self._root, self._calls = analysis, root, CallGraph(root)
        self._facts: dict[ir.Value, Any] = {}
        self._changes: dict[ir.Value, int] = defaultdict(int)
        self._changed: dict[ir.Value, None] = {}
        self._targets: dict[ir.Value, dict[ir.Value, None]] = defaultdict(dict)  # what each value is handed over as
        self._askers: dict[ir.Value, dict[ir.Operation, None]] = defaultdict(dict)  # ops that read it, but not use it
        self._returned: dict[ir.Operation, list[ir.Value]] = {}
        self._in_graphs: list[ir.Operation] = []
        self._visiting: ir.Operation | None = None
        # Earlier ops go first, so that one with many operands is not visited again for each of them.
        self._ops: list[ir.Operation] = []
        self._numbers: dict[ir.Operation, int] = {}
        self._queue: list[int] = []
        self._queued: set[int] = set()

    def solve(self) -> None:
        self._open(self._root.regions)
        self._drain()
        while self._in_graphs:  # There, ops can wait for one another.
            self._give_up([result for result in self._in_graphs.pop().results if result not in self._facts])
            self._drain()

    def fact(self, value: ir.Value) -> Any:
        if self._visiting is not None:
            self._askers[value][self._visiting] = None
        return self._facts[value] if value in self._facts else self._analysis.unknown(value)

    # Facts

    def _drain(self) -> None:
        while self._changed or self._queue:
            if self._changed:
                self._spread(self._changed.popitem()[0])
                continue
            self._queued.remove(number := heappop(self._queue))
            op = self._visiting = self._ops[number]
            try:
                self._visit(op)
            except Exception as error:
                note_op(error, op)
                raise
            finally:
                self._visiting = None

    def _spread(self, value: ir.Value) -> None:
        for op in (*value._users, *self._askers.get(value, ())):
            number = self._numbers.get(op)
            if number is not None and number not in self._queued:
                self._queued.add(number)
                heappush(self._queue, number)
        for target in self._targets.get(value, ()):
            self._learn(target, self._analysis.carry(self._facts[value], value, target))

    def _learn(self, value: ir.Value, fact: Any) -> None:
        analysis, facts = self._analysis, self._facts
        if value in facts:
            fact = analysis.join(facts[value], fact)
            if fact == facts[value] or self._changes[value] > analysis.max_changes:
                return
            self._changes[value] += 1
            if self._changes[value] > analysis.max_changes:
                fact = analysis.unknown(value)
        facts[value] = fact
        self._changed[value] = None

    def _give_up(self, values: Iterable[ir.Value]) -> None:
        for value in values:
            self._learn(value, self._analysis.unknown(value))

    def _hand_over(self, sources: Sequence[ir.Value], targets: Sequence[ir.Value]) -> None:
        if len(sources) != len(targets):
            self._give_up(targets)
            return
        for source, target in zip(sources, targets, strict=True):
            if target not in self._targets[source]:
                self._targets[source][target] = None
                if self._has_fact(source):
                    self._learn(target, self._analysis.carry(self._facts[source], source, target))

    def _has_fact(self, value: ir.Value) -> bool:
        if value not in self._facts and value.parent_block not in self.reached:  # It is from outside the root.
            self._give_up([value])
        return value in self._facts

    # Control

    def _reach(self, block: ir.Block) -> None:
        if block in self.reached:
            return
        self.reached.add(block)
        ops, parent = block.operations, block.parent_op
        for number, op in enumerate(ops, len(self._ops)):
            self._numbers[op] = number
            self._queued.add(number)
            heappush(self._queue, number)
        self._ops += ops
        if parent is not None and (not parent.is_registered or "HasOnlyGraphRegion" in parent.traits):
            self._in_graphs += ops
        if parent is not None and parent is not self._root and block.terminator is None:
            self._lose_track(parent)

    def _open(self, regions: Iterable[ir.Region]) -> None:
        """Enter them with unknown arguments."""
        for region in regions:
            if region.blocks:
                self._give_up(region.arguments)
                self._reach(region.entry)

    def _lose_track(self, op: ir.Operation) -> None:
        """A block of the op ends without saying where control goes."""
        if op in self._calls.functions:
            self._give_up(self._results_of(op))
        elif RegionBranchOpInterface.of(op) is not None:
            self._give_up(op.results)
            self._open(op.regions)

    def _visit(self, op: ir.Operation) -> None:
        if not all(map(self._has_fact, op._operands)):
            return
        call = CallOpInterface.of(op)
        if call is not None and (callee := self._calls.callee(op)) is not None:
            self._call(op, call, callee)
        elif op in self._calls.functions:
            self._give_up(op.results)
            is_shut = len(op.regions) == 1 and self._calls.is_only_called(op)
            self._open(() if is_shut else op.regions)
        elif op.regions and (flow := RegionBranchOpInterface.of(op)) is not None:
            self._send(op, flow, op)
        else:
            self._transfer(op)
            if op.regions:
                self._open(op.regions[at] for at in self._choices(op, len(op.regions)))
        if op._successors:
            self._branch(op)
        elif op.next_op is None and ("Terminator" in op.traits or not op.is_registered):
            self._leave(op)

    def _transfer(self, op: ir.Operation) -> None:
        facts = self._analysis.transfer(op, [self._facts[value] for value in op._operands]) if op.results else None
        if facts is None:
            self._give_up(op.results)
        elif not isinstance(facts, list | tuple) or len(facts) != len(op.results):
            name = type(self._analysis).__name__
            raise TypeError(f"{name}.transfer must give None or a list with a fact for each result, but gave {facts!r}")
        else:
            for result, fact in zip(op.results, facts, strict=True):
                self._learn(result, fact)

    def _assuming(self, op: ir.Operation) -> Assuming:
        return Assuming(op, [self._analysis.constant(self._facts[value], value) for value in op._operands])

    def _choices(self, op: ir.Operation, count: int) -> Sequence[int]:
        """Which of its successors or regions the op may go to."""
        chooser = ChoiceOpInterface.of(op)
        if chooser is None or (op._successors and op.regions):
            return range(count)
        with self._assuming(op):
            choice = chooser.known_choice()
        return [choice] if choice is not None and 0 <= choice < count else range(count)

    def _branch(self, op: ir.Operation) -> None:
        interface, positions = BranchOpInterface.of(op), passed_positions(op)
        for at in self._choices(op, len(op._successors)):
            if positions:
                passed = op._operands[positions[at].start : positions[at].stop]
            else:
                passed = interface.successor_operands(at) if interface is not None else ()
            self._hand_over(passed, op._successors[at].arguments)
            self._reach(op._successors[at])

    def _send(self, op: ir.Operation, flow: RegionBranchOpInterface, sender: ir.Operation) -> None:
        with self._assuming(sender):
            regions, results = flow.regions_after(sender), list(map(original, flow.results_after(sender)))
            arguments, values = flow.arguments_bound_after(sender), list(map(original, flow.values_bound_after(sender)))
        if sender is op:
            chosen = {op.regions[at] for at in self._choices(op, len(op.regions))}
            regions = tuple([region for region in regions if region in chosen])
        bound = set(arguments)
        for region in regions:
            if region.blocks:
                self._give_up([argument for argument in region.arguments if argument not in bound])
                self._reach(region.entry)
        self._hand_over(values, arguments)
        if results:
            self._give_up([value for value, result in zip(results, op.results, strict=False) if value is result])
            self._hand_over(results, op.results)

    def _leave(self, terminator: ir.Operation) -> None:
        op = terminator.parent_op
        if op in self._calls.functions:
            is_plain = is_return(terminator, self._calls.functions[op])
            self._hand_over(terminator._operands if is_plain else (), self._results_of(op))
        elif op is not None and op is not self._root and (flow := RegionBranchOpInterface.of(op)) is not None:
            self._send(op, flow, terminator)

    def _call(self, op: ir.Operation, call: CallOpInterface, callee: ir.Operation) -> None:
        body = self._calls.functions[callee].function_body()
        self._hand_over(call.call_arguments(), body.arguments)
        self._reach(body.entry)
        self._hand_over(self._results_of(callee), op.results)
        self._open(op.regions)

    def _results_of(self, function: ir.Operation) -> list[ir.Value]:
        """Values between its returns and its calls, so that there is no edge for each pair of them."""
        if function not in self._returned:
            interface = self._calls.functions[function]
            entry, unknown = interface.function_body().entry, ir.Location.unknown()
            types = enumerate(interface.result_types(), len(entry.arguments))
            self._returned[function] = [ir.BlockArgument(entry, at, type, unknown) for at, type in types]
        return self._returned[function]
