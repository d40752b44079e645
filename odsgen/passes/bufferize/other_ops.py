"""`BufferizableOpInterface` for the ops of the arith, bufferization, linalg and ub dialects."""

from __future__ import annotations

from typing import Any

from odsgen import ir
from odsgen.passes.bufferize.buffers import allocate, allocate_result, buffer_type, common_type, convert, duplicate
from odsgen.passes.bufferize.model import Model, Models, Results
from odsgen.passes.lowering.elementwise_to_linalg import build_elementwise
from odsgen.passes.lowering.indices import shape_of, sizes_of
from odsgen.rewrite.placing import here
from odsgen_dialects import arith, bufferization, linalg, memref, ub


class _Constant(Model[arith.ConstantOp]):
    """The rewrite itself makes the globals, as equal constants share one."""

    def is_writable_result(self, result: int) -> bool:
        return False


class _Select(Model[arith.SelectOp]):
    def aliased_operands(self, result: int) -> tuple[int, ...]:
        return () if isinstance(self.op.condition.type, ir.ShapedType) else (1, 2)

    def bufferize(self) -> Results:
        op = self.op
        if isinstance(op.condition.type, ir.ShapedType):
            buffer = allocate(op.result.type, sizes_of(op.true_value))
            build_elementwise(op.operands, [buffer], lambda each: arith.SelectOp(each[0], each[1], each[2]).results)
            return (buffer,)
        type = common_type(op.result.type, op.operands[1:])
        return arith.SelectOp(op.condition, convert(op, op.true_value, type), convert(op, op.false_value, type)).results


class _Poison(Model[ub.PoisonOp]):
    def bufferize(self) -> Results:
        if ir.DYNAMIC in shape_of(self.op.result):
            raise ValueError(f"nothing says how large a {self.op.result.type} is")
        return (allocate_result(self.op.result, ()),)


class _AllocTensor(Model[bufferization.AllocTensorOp]):
    def bufferize(self) -> Results:
        op, space = self.op, self.op.attributes.get("memory_space")
        if op.copy is None:
            return (allocate_result(op.result, op.dynamic_sizes, space),)
        return (duplicate(op.copy, buffer_type(op.copy).memory_space if space is None else space),)


class _DeallocTensor(Model[bufferization.DeallocTensorOp]):
    def reads_operand(self, operand: int) -> bool:
        return False

    def bufferize(self) -> Results:
        return memref.DeallocOp(self.op.tensor).results


class _ToTensor(Model[bufferization.ToTensorOp]):
    def is_writable_result(self, result: int) -> bool:
        """Without `restrict` another tensor may be in the same buffer, unknown to the analysis."""
        return bool(self.op.writable and self.op.restrict)

    def bufferize(self) -> Results:
        return (self.op.buffer,)


class _ToBuffer(Model[bufferization.ToBufferOp]):
    def writes_operand(self, operand: int) -> bool:
        return not self.op.read_only

    def bufferize(self) -> Results:
        return (convert(self.op, self.op.tensor, buffer_type(self.op.buffer)),)


class _Materialize(Model[bufferization.MaterializeInDestinationOp]):
    destination = 1

    def reads_operand(self, operand: int) -> bool:
        return operand == 0

    def may_share_buffer(self, read: int, written: int) -> bool:
        return True

    def bufferize(self) -> Results:
        if self.op.source is not self.op.dest:
            memref.CopyOp(self.op.source, self.op.dest)
        return (self.op.dest,) if self.op.results else ()


class _Structured(Model[Any]):
    def __init__(self, op: Any) -> None:
        super().__init__(op)
        self._first_output = len(op.input_values())

    def reads_operand(self, operand: int) -> bool:
        if self.op.body_region().arguments[operand].has_uses:
            return True
        return operand >= self._first_output and not self._overwrites_all(operand)

    def _overwrites_all(self, operand: int) -> bool:
        """A diagonal leaves elements out, and a loop that the output does not depend on may run zero times."""
        return bool(self.op.operand_maps()[operand].value.is_permutation)

    def writes_operand(self, operand: int) -> bool:
        return operand >= self._first_output

    def aliased_operands(self, result: int) -> tuple[int, ...]:
        return (self._first_output + result,)

    def may_share_buffer(self, read: int, written: int) -> bool:
        maps = self.op.operand_maps()
        return maps[read] == maps[written] and self._overwrites_all(written)

    def bufferize(self) -> Results:
        op = self.op
        body = ir.Region(op.body_region().blocks)
        here().insert(type(op).create(operands=op.operands, attributes=op.attributes, regions=[body]))
        return tuple(op.operands[self._first_output :])


class _Softmax(Model[linalg.SoftmaxOp]):
    destination = 1

    def reads_operand(self, operand: int) -> bool:
        return operand == 0

    def bufferize(self) -> Results:
        op = self.op
        here().insert(linalg.SoftmaxOp.create(operands=op.operands, attributes=op.attributes))
        return (op.output,) if op.results else ()


def model_of(op: ir.Operation) -> bufferization.BufferizableOpInterface | None:
    """What the op itself says, or else what follows from its being a structured op."""
    model = bufferization.BufferizableOpInterface.of(op)
    return _Structured(op) if model is None and isinstance(op, linalg.LinalgStructuredInterface) else model


MODELS: Models = {
    arith.ConstantOp: _Constant,
    arith.SelectOp: _Select,
    bufferization.AllocTensorOp: _AllocTensor,
    bufferization.DeallocTensorOp: _DeallocTensor,
    bufferization.MaterializeInDestinationOp: _Materialize,
    bufferization.ToBufferOp: _ToBuffer,
    bufferization.ToTensorOp: _ToTensor,
    linalg.SoftmaxOp: _Softmax,
    ub.PoisonOp: _Poison,
}
