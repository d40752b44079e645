"""How the tensors of one function are used: which ops read and write them, and where each is read for the last time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odsgen import ir
from odsgen.passes.bufferize.calls import summary_at
from odsgen.passes.bufferize.other_ops import model_of
from odsgen.passes.bufferize.plan import Plan, exits, is_tensor
from odsgen.passes.lowering.elementwise_to_linalg import is_elementwise_on_tensors
from odsgen.rewrite.conversion.casts import cast_origin
from odsgen.rewrite.manager.registry import current_registry
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import builtin, func, scf, tensor
from odsgen_dialects.bufferization import BufferizableOpInterface
from odsgen_dialects.prelude import BranchOpInterface

CHOICES = frozenset(["scf.if", "scf.index_switch", "scf.execute_region", "shape.assuming"])
"""Ops that run one of their regions once, and give what it yields."""

_STRUCTURED = CHOICES | {"scf.for", "scf.while", "scf.forall"}

Values = dict[ir.Value, None]  # an ordered set


class Access(NamedTuple):
    """An op's tensor operands by number."""

    read: Sequence[int]
    written: Sequence[int] = ()
    model: BufferizableOpInterface | None = None


class Uses:
    def __init__(self, scope: ir.Operation, plan: Plan) -> None:
        self._plan = plan
        self.access: dict[ir.Operation, Access] = {}
        self.read: set[ir.Value] = set()
        self.among_blocks: set[ir.Value] = set()  # used in a region of several blocks
        self.last_reads: dict[ir.Operation, list[ir.Value]] = defaultdict(list)  # last in the op's block
        self.next_to_last_reads: dict[ir.Operation, list[tuple[ir.Value, ir.Operation]]] = defaultdict(list)
        self.outer_reads: dict[ir.Block | ir.Region, Values] = {}  # of what is defined outside
        self._sources: dict[ir.Value, list[ir.Value]] = defaultdict(list)  # whose buffer a tensor may get
        self._writes: list[ir.Value] = []
        self._writes_until_end: dict[ir.Operation, int] = {}
        for region in scope.regions:
            self._scan_region(region, all_read=False)
        self._first_write = self._trace_writes()

    def is_written_in(self, loop: ir.Operation, argument: ir.Value) -> bool:
        """Whether the loop would like to write into its argument. A wrong answer costs a copy, and nothing else."""
        return self._first_write.get(argument, len(self._writes)) < self._writes_until_end[loop]

    def _trace_writes(self) -> dict[ir.Value, int]:
        first: dict[ir.Value, int] = {}
        for number, written in enumerate(self._writes):
            pending = [written]
            while pending:
                value = pending.pop()
                if value not in first:
                    first[value] = number
                    pending += self._sources.get(value, ())
        return first

    def _scan_region(self, region: ir.Region, all_read: bool) -> Values:
        # Between blocks only liveness protects a buffer, so there every use keeps its tensor alive.
        all_read = all_read or len(region.blocks) > 1
        reads = [value for block in region.blocks for value in self._scan_block(block, all_read)]
        self.outer_reads[region] = {value: None for value in reads if _region_of(value) is not region}
        return self.outer_reads[region]

    def _scan_block(self, block: ir.Block, all_read: bool) -> Values:
        last: dict[ir.Value, ir.Operation] = {}
        next_to_last: dict[ir.Value, ir.Operation] = {}
        for op in block:
            if isinstance(op, func.FuncOp):
                continue
            for value in self._scan_op(op, all_read):
                if last.get(value, op) is not op:
                    next_to_last[value] = last[value]
                last[value] = op
        for value, op in last.items():
            self.last_reads[op].append(value)
        for value, op in next_to_last.items():
            self.next_to_last_reads[op].append((value, last[value]))
        self.read.update(last)
        if all_read:
            self.among_blocks.update(last)
        self.outer_reads[block] = {value: None for value in last if value.parent_block is not block}
        return self.outer_reads[block]

    def _scan_op(self, op: ir.Operation, all_read: bool) -> list[ir.Value]:
        """The tensors from outside that the op and its regions read."""
        operands, reads = op.operands, []
        tensors = [index for index, value in enumerate(operands) if is_tensor(value)]
        if tensors or any(map(is_tensor, op.results)) or _has_tensor_arguments(op):
            self._plan.tensor_operands[op] = tensors
            access = self.access[op] = self._classify(op, tensors)
            reads = [operands[index] for index in (tensors if all_read else access.read)]
            self._writes += [operands[index] for index in access.written]
        elif isinstance(op, func.ConstantOp):
            self._check_reference(op)
        if op.regions:
            for region in op.regions:
                reads += self._scan_region(region, all_read)
            self._writes_until_end[op] = len(self._writes)
            self._link_regions(op)
        return reads

    def _classify(self, op: ir.Operation, tensors: list[int]) -> Access:
        if model := model_of(op):
            return self._modelled(op, tensors, model)
        if isinstance(op, scf.ForallOp) or (op.successors and BranchOpInterface.of(op)):
            return Access(tensors, tensors)
        parent = op.parent_op
        leaves_structured_op = "Terminator" in op.traits and parent is not None and parent.name in _STRUCTURED
        if op.name in _STRUCTURED or leaves_structured_op or isinstance(op, tensor.ParallelInsertSliceOp):
            return Access(tensors)
        options = self._plan.options
        if options.function_boundaries:
            if isinstance(op, func.ReturnOp):
                return Access(tensors)
            if callee := self._plan.callee(op):
                summary = self._plan.calls[op] = summary_at(callee, self._plan)
                for index, place in summary.results.items():
                    aliased = [at for at, argument in summary.arguments.items() if argument.overlaps(place)]
                    self._sources[op.results[index]] += [op.operands[at] for at in aliased]
                return Access(sorted(summary.read), sorted(summary.written))
        if not options.unknown_ops and (options.function_boundaries or not op.name.startswith("func.")):
            raise op.error(f"was not bufferized: {_advice(op)}")
        self._plan.foreign.add(op)
        return Access(tensors)

    def _modelled(self, op: ir.Operation, tensors: list[int], model: BufferizableOpInterface) -> Access:
        written = [index for index in tensors if model.writes_operand(index)]
        viewed: set[int] = set()
        for result in filter(is_tensor, op.results):
            aliased = model.aliased_operands(result.index)
            if not set(aliased).issubset(tensors):
                raise op.error(f"says that result #{result.index} aliases operands {list(aliased)}, not all tensors")
            viewed.update(index for index in aliased if index not in written)
            self._sources[result] += [op.operands[index] for index in aliased]
        return Access([index for index in tensors if index in viewed or model.reads_operand(index)], written, model)

    def _check_reference(self, op: func.ConstantOp) -> None:
        type = op.result.type
        types = (*type.inputs, *type.results) if isinstance(type, ir.FunctionType) else ()
        if self._plan.options.function_boundaries and any(isinstance(each, ir.TensorType) for each in types):
            raise op.error("was not bufferized: a function on tensors can only be called directly")

    def _link_regions(self, op: ir.Operation) -> None:
        if op not in self.access:
            return
        if isinstance(op, scf.ForOp):
            carried = op.region.arguments[1:]
            self._link(carried, op.initArgs)
            self._link(carried, terminator_of(op.region.entry).operands)
            self._link(op.results, carried)
        elif isinstance(op, scf.WhileOp):
            forwarded = terminator_of(op.before.entry).operands[1:]
            self._link(op.before.arguments, op.inits)
            self._link(op.before.arguments, terminator_of(op.after.entry).operands)
            self._link(op.after.arguments, forwarded)
            self._link(op.results, forwarded)
        elif op.name in CHOICES:
            for end in exits(op):
                self._link(op.results, end.operands)

    def _link(self, targets: Iterable[ir.Value], sources: Iterable[ir.Value]) -> None:
        for target, source in zip(targets, sources, strict=True):
            self._sources[target].append(source)


def _region_of(value: ir.Value) -> ir.Region | None:
    return value.parent_block.parent_region if value.parent_block else None


def _has_tensor_arguments(op: ir.Operation) -> bool:
    return bool(op.regions) and any(is_tensor(value) for region in op.regions for value in region.arguments)


def _advice(op: ir.Operation) -> str:
    if is_elementwise_on_tensors(op):
        return "run --convert-elementwise-to-linalg first"
    if isinstance(op, builtin.UnrealizedConversionCastOp):
        return _leftover(op)
    converters = [each.name for each in current_registry().converting(op.name)]
    converters = [name for name in converters if name != "one-shot-bufferize" and not name.endswith("-to-llvm")]
    if converters and not op.name.startswith("scf."):  # Those passes come after this one.
        return f"run --{converters[0]} first, or keep the op on tensors with allow-unknown-ops"
    return "it does not implement BufferizableOpInterface; the option allow-unknown-ops keeps it on tensors"


def _leftover(cast: ir.Operation) -> str:
    """Where the cast stands shows which op or pattern is at fault."""
    makers = [value.defining_op or _region_owner(value) for value in cast.operands]
    users = [user for result in cast.results for user in result.users]
    source, target = (_side(values, ops) for values, ops in ((cast.operands, makers), (cast.results, users)))
    origin = f"--{name}" if (name := cast_origin(cast)) else "a conversion"
    causes = "one side was not converted, or a pattern gave a value of the wrong type"
    return f"{origin} left it between {source} and {target}; {causes}"


def _region_owner(value: ir.Value) -> ir.Operation | None:
    return value.parent_block.parent_op if value.parent_block else None


def _side(values: Sequence[ir.Value], ops: Sequence[ir.Operation | None]) -> str:
    types = ", ".join([f"'{value.type}'" for value in values]) or "nothing"
    return f"the {types} of '{ops[0].name}'" if ops and ops[0] else types
