"""Runs regions op by op, counts the steps, and says where a program went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from odsgen import ir
from odsgen.execution.errors import ExecutionError, Fault
from odsgen.execution.functions import name_of
from odsgen.execution.interpreter.holding import held_arguments
from odsgen.execution.interpreter.values import Buffer
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen_dialects.prelude import FunctionOpInterface

MOST_CALLS = 2_000  # That are under way at once.
_MOST_CALLS_SHOWN = 10

Results: TypeAlias = Any
"""What a `run` hook returns: a list with an item for each result, the only result, or a `Jump`."""

Step: TypeAlias = Callable[["Frame"], "Jump | None"]


class Jump(NamedTuple):
    """From a terminator: go on in that block."""

    block: ir.Block
    arguments: Sequence[Any] = ()


class Machine:
    """What lasts for a whole run. `prepare` gives the step that runs an op."""

    def __init__(self, prepare: Callable[[ir.Operation], Step], max_steps: int) -> None:
        self.max_steps = max_steps
        self.steps_left = max_steps
        self.shared: dict[object, Any] = {}
        self.symbols = ir.SymbolTables()
        self.depth = 0
        self._prepare = prepare
        self._plans: dict[ir.Block, list[tuple[ir.Operation, Step]]] = {}

    def plan(self, block: ir.Block) -> list[tuple[ir.Operation, Step]]:
        if block not in self._plans:
            self._plans[block] = [(op, self._prepare(op)) for op in block]
        return self._plans[block]


class _Contents(dict[object, Any]):
    def __missing__(self, key: object) -> Any:
        raise Fault("uses a value that is not computed yet")


class Frame:
    """One call of a function. `frame[value]` is what a value holds; a hook may keep notes under other keys."""

    def __init__(self, machine: Machine, caller: Frame | None = None) -> None:
        self.shared = machine.shared
        """For hooks to keep what outlives a call."""
        self.symbols = machine.symbols
        self._contents = _Contents()
        self._machine = machine
        self._caller = caller
        self._op: Any = None  # That is running.
        self._is_trusted = True  # Whether that op's hook is one of odsgen's, whose values need no check.
        self._stack: list[Buffer] = []

    def __getitem__(self, value: object) -> Any:
        return self._contents[value]

    def __setitem__(self, value: object, content: object) -> None:
        self._contents[value] = content

    def all(self, values: Iterable[ir.Value]) -> list[Any]:
        return [self._contents[value] for value in values]

    def known(self, value: ir.Value) -> Any:
        """For a value that decides something, and so must not be poison."""
        content = self._contents[value]
        if content is None:
            raise Fault(f"depends on a value of type '{value.type}' that is poison")
        return content

    def all_known(self, values: Iterable[ir.Value]) -> list[Any]:
        return [self.known(value) for value in values]

    def spend(self, steps: int) -> None:
        """Count work that a hook does in a loop of its own."""
        machine = self._machine
        machine.steps_left -= steps
        if machine.steps_left < 0:
            raise Fault(
                f"is reached after {machine.max_steps:,} steps, which is the limit; --max-steps or max_steps= raises it"
            )

    def on_stack(self, size: int) -> Buffer:
        """A buffer that lasts until the end of the region of the nearest `AutomaticAllocationScope`, or of the call."""
        self._stack.append(Buffer(size, "stack"))
        return self._stack[-1]

    def run(self, region: ir.Region, arguments: Sequence[Any] = ()) -> list[Any]:
        """What the operands of its last terminator hold. A region without blocks gives nothing."""
        owner, is_trusted, kept = self._op, self._is_trusted, len(self._stack)
        if not isinstance(region, ir.Region):
            raise TypeError(f"a frame runs a Region, not {region.__class__.__name__}")
        if region.blocks and not is_trusted:
            arguments = held_arguments(arguments, region.entry)
        self.spend(1)
        given = self._run_blocks(Jump(region.entry, arguments)) if region.blocks else []
        self._op, self._is_trusted = owner, is_trusted
        if len(self._stack) > kept and "AutomaticAllocationScope" in owner.traits:
            self._release(kept)
        return given

    def call(self, callee: ir.Operation | None, arguments: Sequence[Any]) -> list[Any]:
        if not (callee is None or isinstance(callee, ir.Operation)):
            raise TypeError(f"a frame calls an Operation, not {callee.__class__.__name__}")
        function = FunctionOpInterface.of(callee) if callee else None
        if callee is None or function is None or not function.function_body().blocks:
            raise Fault(f"calls {f'@{name_of(callee)}' if callee else 'a function'}, which has no body")
        machine, inside = self._machine, Frame(self._machine, self)
        if machine.depth >= MOST_CALLS:
            raise Fault(f"is inside {MOST_CALLS:,} calls, which is the limit")
        inside._op, inside._is_trusted = callee, self._is_trusted
        machine.depth += 1
        results = inside.run(function.function_body(), arguments)
        machine.depth -= 1
        inside._release(0)
        if len(results) != len(function.result_types()):
            raise Fault(f"gets {len(results)} results from @{name_of(callee)}, not {len(function.result_types())}")
        return results

    def _release(self, kept: int) -> None:
        while len(self._stack) > kept:
            self._stack.pop().is_freed = True

    def _run_blocks(self, start: Jump) -> list[Any]:
        machine, contents = self._machine, self._contents
        jump: Jump | None = start
        try:
            while jump is not None:
                block, arguments = jump
                if len(arguments) != len(block.arguments):
                    raise Fault(f"gives {len(arguments)} values to a block that takes {len(block.arguments)}")
                contents.update(zip(block.arguments, arguments, strict=True))
                jump = None
                for self._op, step in machine.plan(block):
                    machine.steps_left -= 1
                    if machine.steps_left < 0:
                        self.spend(0)
                    jump = step(self)
            last = block.last_op
            return self.all(last.operands) if last is not None and "Terminator" in last.traits else []
        except Fault as fault:
            raise self._error(self._op._diagnostic(f"'{self._op.name}' op {fault}")) from None
        except RecursionError:
            raise Fault("is nested too deep in calls and regions") from None
        except ir.VerificationError as error:  # A hook raised `op.error`.
            raise self._error(error.diagnostics[0]) from None
        except Exception as error:
            note_op(error, self._op)
            raise

    def _error(self, diagnostic: ir.Diagnostic) -> ExecutionError:
        calls, frame = [], self._caller
        while frame is not None and frame._caller is not None:
            calls.append(frame._op)
            frame = frame._caller
        diagnostic.notes += tuple(call._diagnostic("called from here", "note") for call in calls[:_MOST_CALLS_SHOWN])
        if len(calls) > _MOST_CALLS_SHOWN:
            diagnostic.notes += (
                ir.Diagnostic(f"and from {len(calls) - _MOST_CALLS_SHOWN:,} more calls", severity="note"),
            )
        return ExecutionError(diagnostic)
