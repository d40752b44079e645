"""Runs the ops of `func`, `cf`, `ub` and `builtin`. Direct calls and plain branches need no hook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.execution import Fault, Frame, Jump, Results, Tensor
from odsgen.execution.interpreter.holding import held, of_attribute
from odsgen.ir.builtin.stored_numbers import stored_type

if TYPE_CHECKING:
    from odsgen_dialects import arith, cf, func


def run_constant(op: func.ConstantOp, frame: Frame) -> Results:
    return frame.symbols.lookup(op, op.value)


def run_call_indirect(op: func.CallIndirectOp, frame: Frame) -> Results:
    return frame.call(frame.known(op.callee), frame.all(op.callee_operands))


def run_assert(op: cf.AssertOp, frame: Frame) -> None:
    if not frame.known(op.arg):
        raise Fault(f"failed: {op.msg.value}")


def run_cond_br(op: cf.CondBranchOp, frame: Frame) -> Results:
    taken = 0 if frame.known(op.condition) else 1
    return Jump(op.successors[taken], frame.all(op.successor_operands(taken)))


def run_switch(op: cf.SwitchOp, frame: Frame) -> Results:
    flag, cases = frame.known(op.flag), of_attribute(op.case_values).elements if op.case_values else []
    numbers = [held(case, op.flag.type) for case in cases]
    taken = numbers.index(flag) + 1 if flag in numbers else 0
    return Jump(op.successors[taken], frame.all(op.successor_operands(taken)))


def run_select(op: arith.SelectOp, frame: Frame) -> Results:
    """Between what is not made of numbers, such as memrefs."""
    condition, first, second = frame.all(op.operands)
    if not isinstance(condition, Tensor):
        return [None if condition is None else first if condition else second]
    columns = [each.elements for each in frame.all_known(op.operands)]
    if len(set(map(len, columns))) > 1:
        raise Fault("has operands of different sizes")
    return Tensor(
        condition.shape, (None if bit is None else a if bit else b for bit, a, b in zip(*columns, strict=True))
    )


def run_poison(op: ir.Operation, frame: Frame) -> Results:
    """Of a type that is not made of numbers."""
    return None


def run_unreachable(op: ir.Operation, frame: Frame) -> None:
    raise Fault("is reached")


def run_unrealized_conversion_cast(op: ir.Operation, frame: Frame) -> Results:
    if len(op.operands) != len(op.results) or not all(map(_is_alike, op.operands, op.results)):
        raise Fault("has a meaning only between types that store the same numbers, but for the signedness of integers")
    return [held(frame[operand], result.type) for operand, result in zip(op.operands, op.results, strict=True)]


def _is_alike(first: ir.Value, second: ir.Value) -> bool:
    def signless(type: ir.Type) -> ir.Type:
        if isinstance(type, ir.TensorType | ir.VectorType):
            return type.with_element_type(signless(type.element_type))
        return ir.IntegerType.get(type.width) if isinstance(type, ir.IntegerType) else type

    return signless(stored_type(first.type)) is signless(stored_type(second.type))
