"""Carries out the plan: replaces each tensor by its buffer, in the order in which the ops run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen import ir
from odsgen.ir.analysis.symbols import nearest_symbol_table
from odsgen.passes.bufferize import buffers
from odsgen.passes.bufferize.buffers import any_layout, buffer_type, common_type, contiguous, convert
from odsgen.passes.bufferize.flow import running_order, successor_operands
from odsgen.passes.bufferize.other_ops import model_of
from odsgen.passes.bufferize.plan import Plan, argument_attribute, exits, is_tensor
from odsgen.passes.bufferize.tensor_ops import subview
from odsgen.passes.bufferize.uses import CHOICES
from odsgen.rewrite.navigation import terminator_of
from odsgen.rewrite.placing import Before
from odsgen_dialects import arith, bufferization, func, memref, scf, tensor


class Rewriting:
    """An op is reached when its operands are already buffers, so the IR is not valid until a scope is done."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._signatures: dict[func.FuncOp, ir.FunctionType] = {}
        self._globals: dict[tuple[ir.Operation, ir.Attribute], str] = {}
        self._tensor_types = {op: [value.type for value in op.operands] for op in plan.foreign}
        self._tensors: dict[ir.Value, ir.Value] = {}  # the tensor that stays, for the buffer that was taken from it
        self._replacements: dict[ir.Value, ir.Value] = {}

    def run(self, scope: ir.Operation) -> None:
        try:
            if isinstance(scope, func.FuncOp) and self._plan.options.function_boundaries:
                self._function(scope)
            else:
                self._foreign_regions(scope)
        except ValueError as error:
            raise scope.error(f"was not bufferized: {error}") from error
        for old, new in self._replacements.items():  # In a graph region, a use may come first.
            old.replace_all_uses_with(new)
        self._replacements.clear()
        for buffer in self._tensors:
            if not buffer.has_uses and buffer.defining_op:
                buffer.defining_op.erase()
        self._tensors.clear()

    def _region(self, region: ir.Region) -> None:
        for block in region.blocks[1:]:
            for argument in filter(is_tensor, block.arguments):
                argument.type = any_layout(argument.type)
        for block in running_order(region):
            for op in block:
                self._catch_up(op)
                if op in self._plan.tensor_operands or (op.regions and not isinstance(op, func.FuncOp)):
                    try:
                        with Before(op):
                            self._op(op)
                    except ValueError as error:
                        raise op.error(f"was not bufferized: {error}") from error

    def _catch_up(self, op: ir.Operation) -> None:
        """Replacing all of an op's operands at once keeps one with thousands of them cheap."""
        if not self._replacements.keys().isdisjoint(op.operands):
            op.operands = [self._replacements.get(value, value) for value in op.operands]

    def _op(self, op: ir.Operation) -> None:
        self._make_copies(op)
        if op in self._plan.foreign:
            self._foreign(op)
        elif op in self._plan.redundant:
            self._replace(op, [op.operands[1]])
        elif op in self._plan.calls:
            self._call(op)
        elif isinstance(op, scf.InParallelOp):
            self._in_parallel(op)
        elif op not in self._plan.tensor_operands:
            self._foreign_regions(op)
        elif isinstance(op, tensor.EmptyOp) and not op.result.has_uses:
            op.erase()
        elif isinstance(op, arith.ConstantOp):
            self._replace(op, memref.GetGlobalOp(contiguous(op.result.type), self._global(op)).results)
        elif model := model_of(op):
            self._foreign_regions(op)
            self._replace(op, model.bufferize())
        elif isinstance(op, scf.ForOp):
            self._for(op)
        elif isinstance(op, scf.WhileOp):
            self._while(op)
        elif isinstance(op, scf.ForallOp):
            self._forall(op)
        elif op.name in CHOICES:
            self._choice(op)
        elif op.successors:
            positions = [index for passed in successor_operands(op) for index in passed]
            self._pass(op, positions, [type for successor in op.successors for type in successor.argument_types])

    def _replace(self, op: ir.Operation, values: Sequence[ir.Value]) -> None:
        if values is None or len(values) != len(op.results) or not all(isinstance(each, ir.Value) for each in values):
            raise ValueError(f"its 'bufferize' must return a value for each of its {len(op.results)} results")
        for result, value in zip(op.results, values, strict=True):
            if is_tensor(result) and not isinstance(value.type, ir.BaseMemRefType):
                raise ValueError(f"its 'bufferize' must return a memref for result #{result.index}, not {value.type}")
        self._replacements.update(zip(op.results, values, strict=True))
        for each in op.walk() if op.regions else (op,):
            each.operands = ()
        op.detach()

    def _make_copies(self, op: ir.Operation) -> None:
        for index, reason, keeps_elements in self._plan.copies.get(op, ()):
            old = op.operands[index]
            make = buffers.duplicate if keeps_elements else buffers.allocate_like
            op.set_operand(index, make(old, buffer_type(old).memory_space))
            buffers.explain(op, f"{'copies' if keeps_elements else 'gets a new buffer for'} operand #{index}: {reason}")

    def _global(self, op: arith.ConstantOp) -> str:
        module, value, type = nearest_symbol_table(op), op.attributes["value"], contiguous(op.result.type)
        if module is None or not isinstance(type, ir.MemRefType):
            raise ValueError("a constant needs a module around it, to hold its buffer")
        if (module, value) not in self._globals:
            name = "__constant_" + "x".join([*map(str, type.shape), ""]) + str(type.element_type).partition("<")[0]
            plain = ir.RankedTensorType.get(type.shape, type.element_type)
            elements = value
            if isinstance(value, ir.DenseElementsAttr) and value.type != plain:
                elements = ir.DenseElementsAttr.get(plain, value.values())
            with Before(op, module.regions[0].entry.first_op):
                made = memref.GlobalOp(name, type, "private", elements, constant=True, alignment=buffers.ALIGNMENT)
            table = self._plan.symbols.table(module)
            self._globals[module, value] = table.insert(made)
        return self._globals[module, value]

    # Ops that stay on tensors

    def _foreign(self, op: ir.Operation) -> None:
        for index in self._plan.tensor_operands[op]:
            buffer, type = op.operands[index], self._tensor_types[op][index]
            op.set_operand(index, self._tensors.get(buffer) or bufferization.ToTensorOp(type, buffer).result)
        self._foreign_regions(op)
        self._take_buffers(op, op.results, op.next_op)

    def _foreign_regions(self, op: ir.Operation) -> None:
        for region in op.regions:
            if region.blocks:
                self._take_buffers(op, region.arguments, region.entry.first_op)
                self._region(region)

    def _take_buffers(self, op: ir.Operation, values: Iterable[ir.Value], before: ir.Operation | None) -> None:
        layout = contiguous if self._plan.options.unknown_layout == "identity-layout-map" else any_layout
        for value in values:
            if is_tensor(value) and value.has_uses:
                users = set(value.users)
                with Before(op, before):
                    buffer = bufferization.ToBufferOp(layout(value.type), value, read_only=True).buffer
                value.replace_all_uses_with(buffer, where=users.__contains__)
                self._tensors[buffer] = value

    # Control flow

    def _pass(self, op: ir.Operation, operands: Iterable[int], types: Iterable[ir.Type]) -> None:
        """Give those of the operands that were tensors these types."""
        tensors, values = set(self._plan.tensor_operands.get(op, ())), list(op.operands)
        with Before(op):
            for index, type in zip(operands, types, strict=True):
                if index in tensors and isinstance(type, ir.BaseMemRefType):
                    values[index] = convert(op, values[index], type)
        op.operands = values

    def _choice(self, op: ir.Operation) -> None:
        for region in op.regions:
            self._region(region)
        ends = exits(op)
        for result in filter(is_tensor, op.results):
            result.type = common_type(result.type, [end.operands[result.index] for end in ends])
        for end in ends:
            self._pass(end, range(len(op.results)), [result.type for result in op.results])

    def _enter_loop(self, op: ir.Operation, arguments: Sequence[ir.Value]) -> None:
        first = len(op.operands) - len(arguments)
        for argument, initial in zip(arguments, op.operands[first:], strict=True):
            if is_tensor(argument):
                type = buffer_type(initial)
                argument.type = type if argument in self._plan.stable else any_layout(type, type.memory_space)
        self._pass(op, range(first, len(op.operands)), [argument.type for argument in arguments])

    def _repeat(self, end: ir.Operation, arguments: Sequence[ir.Value]) -> None:
        for index, argument in enumerate(arguments):
            if argument in self._plan.stable:  # It is that buffer, whatever its type has forgotten on the way.
                with Before(end):
                    end.set_operand(index, buffers.cast(end.operands[index], buffer_type(argument)))
        self._pass(end, range(len(arguments)), [argument.type for argument in arguments])

    def _for(self, op: scf.ForOp) -> None:
        carried = op.region.arguments[1:]
        self._enter_loop(op, carried)
        self._region(op.region)
        self._repeat(terminator_of(op.region.entry), carried)
        _copy_types(op.results, carried)

    def _while(self, op: scf.WhileOp) -> None:
        self._enter_loop(op, op.before.arguments)
        self._region(op.before)
        forwarded = terminator_of(op.before.entry).operands[1:]
        _copy_types(op.after.arguments, forwarded)
        _copy_types(op.results, forwarded)
        self._region(op.after)
        self._repeat(terminator_of(op.after.entry), op.before.arguments)

    def _forall(self, op: scf.ForallOp) -> None:
        body, outputs = op.region.entry, op.outputs
        for argument, buffer in zip(op.carried_arguments(), outputs, strict=True):
            argument.replace_all_uses_with(buffer)
        self._region(op.region)
        for _ in outputs:
            body.erase_argument(len(body.arguments) - 1)
        counts = [len(op.dynamicLowerBound), len(op.dynamicUpperBound), len(op.dynamicStep), 0]
        attributes = {**op.attributes, "operandSegmentSizes": ir.DenseArrayAttr.get(ir.IntegerType.get(32), counts)}
        bounds = op.operands[: sum(counts)]
        Before(op).insert(scf.ForallOp.create(operands=bounds, attributes=attributes, regions=[ir.Region([body])]))
        self._replace(op, outputs)

    def _in_parallel(self, op: scf.InParallelOp) -> None:
        insertions = [each for each in op.region.entry if isinstance(each, tensor.ParallelInsertSliceOp)]
        for each in insertions:
            self._catch_up(each)
            with Before(each, op):
                self._make_copies(each)
        for each in insertions:
            if each not in self._plan.redundant:
                with Before(each, op):
                    memref.CopyOp(each.source, subview(each, each.dest, each.source))
            each.erase()

    # Functions

    def _boundary_type(self, type: ir.Type, layout: ir.Attribute | None = None) -> ir.Type:
        if not isinstance(type, ir.TensorType):
            return type
        if layout is not None:
            return buffers.with_layout(type, layout)
        return contiguous(type) if self._plan.options.boundary_layout == "identity-layout-map" else any_layout(type)

    def _declared_signature(self, function: func.FuncOp) -> ir.FunctionType:
        inputs = [
            self._boundary_type(type, argument_attribute(function, index, "buffer_layout"))
            for index, type in enumerate(function.argument_types())
        ]
        return ir.FunctionType.get(inputs, [self._boundary_type(type) for type in function.result_types()])

    def _function(self, function: func.FuncOp) -> None:
        signature = self._declared_signature(function)
        if function.body.blocks:
            for argument, type in zip(function.body.arguments, signature.inputs, strict=True):
                argument.type = type
            self._region(function.body)
            ends = exits(function)
            # A recursive call has already relied on the declared results.
            if self._plan.options.boundary_layout == "infer-layout-map" and function not in self._signatures:
                results = [
                    common_type(type, [end.operands[index] for end in ends])
                    if isinstance(type, ir.TensorType)
                    else type
                    for index, type in enumerate(function.result_types())
                ]
                signature = ir.FunctionType.get(signature.inputs, results)
            for end in ends:
                self._pass(end, range(len(end.operands)), signature.results)
        self._signatures[function] = signature
        function.attributes["function_type"] = ir.TypeAttr.get(signature)

    def _call(self, op: ir.Operation) -> None:
        callee, summary, given = self._plan.callee(op), self._plan.calls[op], op.operands
        assert callee is not None, "only calls of functions are in the plan"
        if callee not in self._signatures:
            self._signatures[callee] = self._declared_signature(callee)
        signature = self._signatures[callee]
        self._pass(op, range(len(given)), signature.inputs)
        for result, type in zip(op.results, signature.results, strict=True):
            result.type = type
        # Where the callee got a copy in another layout, all must look as if it had worked on the original.
        with Before(op, op.next_op):
            for index in sorted(summary.written):
                if not buffers.always_fits(buffer_type(given[index]), buffer_type(op.operands[index])):
                    memref.CopyOp(op.operands[index], given[index])
            for index in summary.results:
                if (returned := summary.returned_argument(index)) is not None:
                    result = op.results[index]
                    self._replacements[result] = buffers.cast_shape(given[returned], result.type)


def _copy_types(targets: Iterable[ir.Value], sources: Iterable[ir.Value]) -> None:
    for target, source in zip(targets, sources, strict=True):
        target.type = source.type
