"""Runs the ops of `scf`. Parallel loops run in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.execution import Frame, Results
from odsgen.hooks.running.ranges import counting, mixed, nested
from odsgen.ir.builtin.integers import integer_width, to_signed, to_unsigned, wrap

if TYPE_CHECKING:
    from odsgen_dialects import scf


def run_execute_region(op: ir.Operation, frame: Frame) -> Results:
    return frame.run(op.regions[0])


def run_if(op: scf.IfOp, frame: Frame) -> Results:
    return frame.run(op.regions[0 if frame.known(op.condition) else 1])


def run_index_switch(op: scf.IndexSwitchOp, frame: Frame) -> Results:
    number, cases = frame.known(op.arg), op.cases.values
    return frame.run(op.regions[cases.index(number) + 1 if number in cases else 0])


def run_for(op: scf.ForOp, frame: Frame) -> Results:
    type, read = op.step.type, to_unsigned if op.unsignedCmp else to_signed
    carried = frame.all(op.initArgs)
    for counter in counting(*(read(bound, integer_width(type)) for bound in frame.all_known(op.operands[:3]))):
        carried = frame.run(op.region, [wrap(counter, type), *carried])
    return carried


def run_while(op: scf.WhileOp, frame: Frame) -> Results:
    carried = frame.all(op.inits)
    while True:
        goes_on, *passed = frame.run(op.before, carried)
        if not goes_on:
            return passed
        carried = frame.run(op.after, passed)


def run_condition(op: scf.ConditionOp, frame: Frame) -> None:
    frame.known(op.condition)


def _counters(*bounds: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return nested([counting(*each) for each in zip(*bounds, strict=True)])


def run_parallel(op: scf.ParallelOp, frame: Frame) -> Results:
    totals, end = frame.all(op.initVals), op.region.entry.last_op
    assert end is not None
    for counters in _counters(*map(frame.all_known, (op.lowerBound, op.upperBound, op.step))):
        pairs = zip(end.regions, totals, frame.run(op.region, counters), strict=True)
        totals = [frame.run(region, [total, term])[0] for region, total, term in pairs]
    return totals


def run_forall(op: scf.ForallOp, frame: Frame) -> Results:
    """Each iteration reads the outputs as they were before the loop."""
    outputs = frame.all_known(op.outputs)
    results = [each.copy() for each in outputs]
    frame[op] = dict(zip(op.region.arguments[len(op.staticStep.values) :], results, strict=True))
    for counters in _counters(
        mixed(op.staticLowerBound.values, op.dynamicLowerBound, frame),
        mixed(op.staticUpperBound.values, op.dynamicUpperBound, frame),
        mixed(op.staticStep.values, op.dynamicStep, frame),
    ):
        frame.run(op.region, [*counters, *outputs])
    return results


def run_in_parallel(op: scf.InParallelOp, frame: Frame) -> None:
    frame.run(op.region)
