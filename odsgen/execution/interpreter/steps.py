"""How each op is run: by what it computes, by its `run` hook, or by what its traits and interfaces say."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from odsgen import ir
from odsgen.execution.errors import Fault
from odsgen.execution.interpreter.frames import Frame, Jump, Results, Step
from odsgen.execution.interpreter.holding import held, held_arguments, of_attribute
from odsgen.execution.interpreter.values import Tensor, element_count
from odsgen.ir.diagnostics.hook_faults import HookResultError
from odsgen.rewrite.constants import constant_value
from odsgen.rewrite.meanings import Computation, Meaning, meaning_of, rows
from odsgen_dialects.prelude import BranchOpInterface, CallOpInterface

Runner = Callable[[Any, Frame], Results]

_ELEMENTS_IN_A_STEP = 64  # Copying a tensor is that much quicker than running ops.


def prepare(op: ir.Operation) -> Step:
    meaning = meaning_of(op.__class__)
    if meaning and (computation := meaning.of(op)):
        if computation.is_scalar:
            return _on_scalars(op, meaning, computation)
        if all(isinstance(result.type, ir.ShapedType) for result in op.results):
            return _on_elements(op, meaning, computation)
    return _by_hook(op, _runners(op._dialect).get(op.__class__) or _usual_runner(op))


@cache
def _runners(dialect: ir.Dialect | None) -> Mapping[type[ir.Operation], Runner]:
    found: Any = dialect._runners() if dialect and dialect._runners else {}
    return dict(found)


def _undefined(meaning: Meaning, elements: Sequence[object]) -> Fault:
    shown = ", ".join("poison" if each is None else str(each) for each in elements)
    return Fault(f"has undefined behaviour for ({shown}): {meaning.undefined_if}")


def _on_scalars(op: ir.Operation, meaning: Meaning, computation: Computation) -> Step:
    operands, results, compute = op.operands, op.results, computation.compute

    def step(frame: Frame) -> None:
        contents = frame._contents
        outcome = compute(*map(contents.__getitem__, operands))
        if outcome is None:
            raise _undefined(meaning, frame.all(operands))
        contents.update(zip(results, outcome, strict=True))

    return step


def _on_elements(op: ir.Operation, meaning: Meaning, computation: Computation) -> Step:
    """A scalar among the operands goes with each element."""

    def step(frame: Frame) -> None:
        operands = frame.all(op.operands)
        shapes = list(dict.fromkeys(each.shape for each in operands if isinstance(each, Tensor)))
        if len(shapes) > 1:
            raise Fault(f"has operands of the sizes {list(shapes[0])} and {list(shapes[1])}")
        types = (result.type for result in op.results)
        shapes += [type.shape for type in types if isinstance(type, ir.RankedType) and type.has_static_shape]
        if not shapes:  # Nothing gives the sizes, so it is poison as a whole.
            frame._contents.update(dict.fromkeys(op.results))
            return
        frame.spend(count := element_count(shapes[0]))
        outcomes = []
        for row in rows([each.elements if isinstance(each, Tensor) else each for each in operands], count):
            if (outcome := computation.compute(*row)) is None:
                raise _undefined(meaning, row)
            outcomes.append(outcome)
        for at, result in enumerate(op.results):
            frame[result] = held(Tensor(shapes[0], [each[at] for each in outcomes]), result.type, is_trusted=True)

    return step


def _by_hook(op: ir.Operation, hook: Runner) -> Step:
    results, is_trusted = op.results, getattr(hook, "__module__", "").startswith("odsgen.")
    has_successors = bool(op.successors)

    def step(frame: Frame) -> Jump | None:
        frame._is_trusted = is_trusted
        given = hook(op, frame)
        if has_successors or isinstance(given, Jump):
            if not (isinstance(given, Jump) and given.block in op.successors):
                raise HookResultError.of(hook, "a Jump to a successor" if has_successors else "results", given)
            try:
                return given if is_trusted else Jump(given.block, held_arguments(given.arguments, given.block))
            except TypeError as error:
                raise HookResultError.of(hook, "a Jump with what the arguments hold", given, f": {error}") from None
        listed = given if isinstance(given, list) else [] if given is None and len(results) != 1 else [given]
        if len(listed) != len(results):
            raise HookResultError.of(hook, f"a list of {len(results)} results", given)
        for result, content in zip(results, listed, strict=True):
            try:
                frame[result] = held(content, result.type, is_trusted=is_trusted)
            except TypeError as error:
                raise HookResultError.of(hook, "what the results hold", given, f": {error}") from None
            if isinstance(content, Tensor):
                frame.spend(len(content.elements) // _ELEMENTS_IN_A_STEP)
        return None

    return step


def _usual_runner(op: ir.Operation) -> Runner:
    if "ConstantLike" in op.traits and len(op.results) == 1:
        return _constant
    if (call := CallOpInterface.of(op)) and (symbol := call.callee_symbol()):
        return lambda op, frame: frame.call(frame.symbols.lookup(op, symbol), frame.all(call.call_arguments()))
    if len(op.successors) == 1 and (branch := BranchOpInterface.of(op)):
        return lambda op, frame: Jump(op.successors[0], frame.all(branch.successor_operands(0)))
    if "Terminator" in op.traits and not (op.successors or op.results):
        return lambda op, frame: None
    return _without_meaning


def _constant(op: ir.Operation, frame: Frame) -> Results:
    if op not in frame.shared:
        content = of_attribute(constant_value(op.results[0]))
        try:
            frame.shared[op] = held(content, op.results[0].type)
        except TypeError:
            return _without_meaning(op, frame)
    return frame.shared[op]


def _without_meaning(op: ir.Operation, frame: Frame) -> Results:
    if meaning_of(op.__class__):
        raise Fault("has no meaning for these types: 'computes' does not cover them, and it has no 'run' hook")
    raise Fault("has no meaning: its definition has neither 'computes' nor a 'run' hook")
