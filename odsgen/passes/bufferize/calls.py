"""What a call does to buffers, going by its callee's summary or, where there is none, by the worst case."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.bufferize.places import Buffer, Place, new_place, somewhere_in
from odsgen.passes.bufferize.plan import Plan, Summary, argument_attribute
from odsgen_dialects import func


def summary_at(callee: func.FuncOp, plan: Plan) -> Summary:
    """An external function, or one that is still being analysed, may do anything that its attributes allow."""
    if callee in plan.summaries:
        return plan.summaries[callee]
    arguments = {index: new_place() for index in _tensors(callee.argument_types())}
    buffers = [buffer for place in arguments.values() for buffer in place.candidates]
    buffers.append(Buffer("it comes from an external or recursive function"))
    results = {index: somewhere_in(buffers) for index in _tensors(callee.result_types())}
    access = {index: _declared_access(callee, index) for index in arguments}
    read, written = ({index for index in arguments if word in access[index]} for word in ("read", "write"))
    return Summary(read, written, arguments, results)


def _tensors(types: tuple[ir.Type, ...]) -> list[int]:
    return [index for index, type in enumerate(types) if isinstance(type, ir.TensorType)]


def _declared_access(callee: func.FuncOp, index: int) -> str:
    access = argument_attribute(callee, index, "access")
    return access.value if isinstance(access, ir.StringAttr) and not callee.body.blocks else "read-write"


def result_places(summary: Summary, operands: dict[int, Place]) -> dict[int, Place]:
    """Translate the callee's buffers into the caller's. Those that the callee made are new at each call."""
    ours: dict[Buffer, list[Buffer]] = {}
    for index, argument in summary.arguments.items():
        ours.setdefault(argument.buffers[0], []).extend(operands[index].candidates)
        if argument.read_only:
            operands[index].freeze("a function that it was passed to may still refer to it")
    places = {}
    for index, result in summary.results.items():
        returned = summary.returned_argument(index)
        if returned is not None:
            places[index] = operands[returned].defined()
            continue
        for buffer in result.buffers:
            if buffer not in ours:
                ours[buffer] = [Buffer(buffer.read_only)]
        places[index] = somewhere_in([each for buffer in result.buffers for each in ours[buffer]])
    return places
