"""Decides which operands must be copied, in one walk through a function in the order in which it runs.

The walk knows the buffers that each tensor may lie in, and the tensors in each buffer that will still be read. A write
is in place if there are none. No op is looked at twice, so the time is linear in the size of the function.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from odsgen import ir
from odsgen.passes.bufferize.calls import result_places
from odsgen.passes.bufferize.carried import Carried
from odsgen.passes.bufferize.flow import live_on_entry, running_order, successor_operands
from odsgen.passes.bufferize.places import Buffer, Place, View, any_of, new_place, somewhere_in, tick
from odsgen.passes.bufferize.plan import Plan, Summary, argument_attribute, exits, is_tensor
from odsgen.passes.bufferize.tensor_ops import keeps_view, slice_bounds
from odsgen.passes.bufferize.tracker import Tracker
from odsgen.passes.bufferize.uses import CHOICES, Access, Uses
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import bufferization, func, scf, tensor

_FOREIGN = "it belongs to an op that stays on tensors"


class Analysis:
    """Of one function, or of what stands outside all functions. Its findings go into the plan."""

    def __init__(self, scope: ir.Operation, plan: Plan) -> None:
        self._scope, self._plan = scope, plan
        self._uses = Uses(scope, plan)
        self._tracker = Tracker(plan, self._uses.among_blocks)
        self._handed_on: dict[ir.Region, list[Buffer]] = {}  # by branches, to the arguments of blocks

    def run(self) -> None:
        scope = self._scope
        if isinstance(scope, func.FuncOp) and self._plan.options.function_boundaries:
            if scope.body.blocks:
                self._plan.summaries[scope] = self._function(scope)
            return
        for region in scope.regions:
            for argument in filter(is_tensor, region.arguments):
                self._define(argument, new_place("it is an argument, and bufferize-function-boundaries is off"))
            self._region(region)

    def _function(self, function: func.FuncOp) -> Summary:
        arguments, values = {}, function.body.arguments
        for argument in filter(is_tensor, values):
            is_locked = argument_attribute(function, argument.index, "writable") == ir.BoolAttr.get(False)
            arguments[argument.index] = new_place("the argument is not writable" if is_locked else None)
            self._define(argument, arguments[argument.index])
        self._region(function.body)
        read = {index for index in arguments if values[index] in self._uses.read}
        written = {index for index, place in arguments.items() if place.buffers[0].written}
        tensors = [index for index, type in enumerate(function.result_types()) if isinstance(type, ir.TensorType)]
        return Summary(read, written, arguments, self._yielded(function, tensors))

    def _define(self, value: ir.Value, place: Place) -> None:
        self._tracker.places[value] = place
        if value in self._uses.read:
            self._tracker.revive([value])

    # Blocks. A tensor from outside is `mortal` in one if nothing reads it once that has been left.

    def _region(self, region: ir.Region, mortal: Collection[ir.Value] = ()) -> None:
        if len(region.blocks) > 1:
            self._linked_blocks(region, mortal)
        elif region.blocks:
            self._block(region.entry, mortal)

    def _block(self, block: ir.Block, mortal: Collection[ir.Value], lasting: Collection[ir.Value] = ()) -> None:
        def dies(value: ir.Value) -> bool:
            return (value.parent_block is block or value in mortal) and value not in lasting

        uses = self._uses
        for op in block:
            dying = list(filter(dies, uses.last_reads.get(op, ())))
            if op.regions and not isinstance(op, func.FuncOp):
                self._op_with_regions(op, dying)
            elif op in uses.access:
                self._tracker.kill(dying)
                self._op(op)
            for value, last_reader in uses.next_to_last_reads.get(op, ()):
                if dies(value):
                    self._note_hole(value, last_reader)

    def _note_hole(self, value: ir.Value, reader: ir.Operation) -> None:
        """If all that is left to do with a tensor is to replace a slice, that slice may be written already."""
        readers = reader.region.entry.operations if isinstance(reader, scf.InParallelOp) else [reader]
        uses = [(op, index) for op in readers for index, operand in enumerate(op.operands) if operand is value]
        if len(uses) == 1 and value in self._tracker.places:
            op, index = uses[0]
            if index == 1 and isinstance(op, tensor.InsertSliceOp | tensor.ParallelInsertSliceOp):
                self._tracker.holes[value] = self._tracker.places[value].view.slice(slice_bounds(op, op.source))

    def _linked_blocks(self, region: ir.Region, mortal: Collection[ir.Value]) -> None:
        """The arguments of blocks own their buffers, like those that a loop writes."""
        tracker, order = self._tracker, running_order(region)
        outer = self._uses.outer_reads[region]
        live = live_on_entry(order, self._uses.outer_reads, lambda value: value in mortal or value not in outer)
        handed_on = self._handed_on[region] = []
        for block in order:
            if block is not region.entry:
                tracker.revive(live[block])
                for argument in filter(is_tensor, block.arguments):
                    self._define(argument, new_place())
            lasting = {value: None for successor in block.successors for value in live[successor]}
            self._block(block, live[block], lasting)
            tracker.kill(lasting)
            branch = terminator_of(block)
            places = tracker.operand_places(branch)
            if not any(is_tensor(argument) for successor in branch.successors for argument in successor.arguments):
                continue
            for successor, positions in zip(branch.successors, successor_operands(branch), strict=True):
                passed = [index for index in positions if index in places]
                if not passed:
                    continue
                tracker.revive(live[successor])
                tracker.claim(branch, places, Access(passed, passed))
                tracker.kill(live[successor])
                handed_on += [buffer for index in passed for buffer in places[index].candidates]

    def _yielded(self, op: ir.Operation, results: Iterable[int]) -> dict[int, Place]:
        """Where the tensors lie that leave the op's regions."""
        ends = [self._tracker.operand_places(end) for end in exits(op)]
        handed_on = [buffer for region in op.regions for buffer in self._handed_on.get(region, ())]
        extra = [somewhere_in(handed_on)] if handed_on else []
        return {index: any_of([end[index] for end in ends] + extra) for index in results}

    # Ops with regions

    def _op_with_regions(self, op: ir.Operation, dying: list[ir.Value]) -> None:
        if op.name in CHOICES:
            self._choice(op, dying)
            return
        # The regions may run again, so what they read stays alive to the end.
        read_inside = [self._uses.outer_reads[region] for region in op.regions]
        self._tracker.kill([value for value in dying if not any(value in reads for reads in read_inside)])
        if isinstance(op, scf.ForOp):
            self._for(op)
        elif isinstance(op, scf.WhileOp):
            self._while(op)
        elif isinstance(op, scf.ForallOp):
            self._forall(op)
        elif isinstance(op, scf.InParallelOp):
            self._in_parallel(op)
        else:
            self._other_regions(op)
        self._tracker.kill(dying)

    def _choice(self, op: ir.Operation, dying: list[ir.Value]) -> None:
        tracker = self._tracker
        tracker.kill(dying)
        for region in op.regions:
            read = self._uses.outer_reads[region]
            mortal = {value: None for value in dying if value in read}
            tracker.revive(mortal)
            self._region(region, mortal)
            tracker.kill(mortal)
        self._define_results(op, self._yielded(op, [result.index for result in op.results if is_tensor(result)]))

    def _enter_loop(self, op: ir.Operation, arguments: Sequence[ir.Value]) -> Carried:
        owners = [each for each in arguments if isinstance(op, scf.ForallOp) or self._uses.is_written_in(op, each)]
        carried = Carried(op, arguments, owners, self._tracker)
        for argument, place in carried.arguments.items():
            self._define(argument, place)
        return carried

    def _leave_loop(self, op: ir.Operation, carried: Carried, last_values: Sequence[ir.Value]) -> None:
        for result, value in zip(op.results, last_values, strict=True):
            if is_tensor(result):
                self._define(result, carried.outside(self._tracker.places[value]))

    def _for(self, op: scf.ForOp) -> None:
        carried = self._enter_loop(op, op.region.arguments[1:])
        self._region(op.region)
        carried.close(terminator_of(op.region.entry), self._plan)
        self._leave_loop(op, carried, op.region.arguments[1:])

    def _while(self, op: scf.WhileOp) -> None:
        carried = self._enter_loop(op, op.before.arguments)
        self._region(op.before)
        forwarded = terminator_of(op.before.entry).operands[1:]
        for argument, value in zip(op.after.arguments, forwarded, strict=True):
            if is_tensor(argument):
                self._define(argument, self._tracker.places[value])
        self._region(op.after)
        carried.close(terminator_of(op.after.entry), self._plan)
        self._leave_loop(op, carried, forwarded)

    def _forall(self, op: scf.ForallOp) -> None:
        shared = op.carried_arguments()
        carried = self._enter_loop(op, shared)
        outer, self._tracker.barrier = self._tracker.barrier, carried.start
        self._region(op.region)
        self._tracker.barrier = outer
        carried.close(None, self._plan)
        self._leave_loop(op, carried, shared)

    def _in_parallel(self, op: scf.InParallelOp) -> None:
        """The insertions are always in place. Their sources are copied beforehand if one of them could be hit."""
        insertions = {each: self._tracker.operand_places(each) for each in op.region.entry}
        for each, places in insertions.items():
            if not isinstance(each, tensor.ParallelInsertSliceOp):
                raise each.error("was not bufferized: only 'tensor.parallel_insert_slice' can combine parallel results")
            if places[1].read_only:
                raise each.error(f"cannot write into its destination in place: {places[1].read_only}")
        for each, places in insertions.items():
            if not self._is_redundant(each, places) and any(places[0].overlaps(to[1]) for to in insertions.values()):
                self._tracker.copy(each, places, 0, "it overlaps a shared output, which is written")

    def _other_regions(self, op: ir.Operation) -> None:
        """Nothing is known of how often the regions run, nor of what becomes of the tensors that they yield."""
        tracker = self._tracker
        if op in self._uses.access:
            self._op(op)
        outer, tracker.barrier = tracker.barrier, tick()
        for region in op.regions:
            for argument in filter(is_tensor, region.arguments):
                self._define(argument, new_place(_FOREIGN))
            self._region(region)
        tracker.barrier = outer

    # Other ops

    def _op(self, op: ir.Operation) -> None:
        tracker, access = self._tracker, self._uses.access[op]
        places = tracker.operand_places(op)
        if op in self._plan.foreign:
            self._foreign(op, places)
        elif op in self._plan.calls:
            tracker.claim(op, places, access)
            self._define_results(op, result_places(self._plan.calls[op], places))
        elif isinstance(op, tensor.InsertSliceOp) and self._is_redundant(op, places):
            self._define(op.result, places[1].defined())
        elif access.model is not None:
            tracker.claim(op, places, access, in_place=isinstance(op, bufferization.MaterializeInDestinationOp))
            if isinstance(op, bufferization.ToBufferOp):
                self._escape(op, places)
            for result in filter(is_tensor, op.results):
                self._define(result, _result_place(op, result.index, access, places))

    def _define_results(self, op: ir.Operation, places: dict[int, Place]) -> None:
        for index, place in places.items():
            self._define(op.results[index], place)

    def _is_redundant(self, op: ir.Operation, places: dict[int, Place]) -> bool:
        if places[0].view is places[1].view.slice(slice_bounds(op, op.operands[0])):
            self._plan.redundant.add(op)
        return op in self._plan.redundant

    def _escape(self, op: bufferization.ToBufferOp, places: dict[int, Place]) -> None:
        # Among linked blocks, a write that was visited earlier may run later.
        in_cycle_of_blocks = any(region.parent_op and region.parent_op.is_ancestor_of(op) for region in self._handed_on)
        if in_cycle_of_blocks and op not in self._plan.copies and not places[0].read_only:
            self._tracker.copy(op, places, 0, "another block may write to its buffer")
        places[0].freeze("'bufferization.to_buffer' has handed it out")

    def _foreign(self, op: ir.Operation, places: dict[int, Place]) -> None:
        if op.regions or (("Terminator" in op.traits or op.next_op is None) and not isinstance(op, func.ReturnOp)):
            for place in places.values():
                place.freeze(_FOREIGN)
        buffers = [buffer for place in places.values() for buffer in place.candidates]
        for result in filter(is_tensor, op.results):
            self._define(result, somewhere_in([*buffers, Buffer(_FOREIGN)]))


def _result_place(op: ir.Operation, result: int, access: Access, places: dict[int, Place]) -> Place:
    assert access.model is not None
    aliased = access.model.aliased_operands(result)
    if not access.model.is_writable_result(result):
        locked = Buffer("it is a constant" if "ConstantLike" in op.traits else f"'{op.name}' does not allow writes")
        return somewhere_in([locked, *[buffer for index in aliased for buffer in places[index].candidates]])
    if not aliased:
        is_blank = isinstance(op, tensor.EmptyOp | bufferization.AllocTensorOp) and not places
        return new_place()._replace(is_undefined=is_blank)
    if len(aliased) > 1:
        return any_of([places[index] for index in aliased])._replace(view=View())
    source = places[aliased[0]]
    if isinstance(op, tensor.ExtractSliceOp):
        return source.slice(slice_bounds(op, op.result))
    return source if aliased[0] in access.written or keeps_view(op) else source._replace(view=View())
