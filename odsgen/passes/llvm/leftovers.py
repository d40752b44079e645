"""Finds the op that keeps a cast alive, and the pass that should have converted it."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.conversion.casts import cast_origin
from odsgen.rewrite.conversion.failures import note
from odsgen.rewrite.manager.pipeline import Pipeline, Step
from odsgen.rewrite.manager.registry import current_registry
from odsgen.rewrite.running import current_pass, running
from odsgen_dialects.builtin import UnrealizedConversionCastOp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

_BUFFERIZE = "one-shot-bufferize"


def explain(root: ir.Operation, casts: Sequence[ir.Operation]) -> list[ir.Diagnostic]:
    """An error at the first op that each missing pass would have converted, in the order of the text."""
    cast_of: dict[ir.Operation, ir.Operation] = {}
    for cast in casts:
        for culprit in _culprits(cast):
            cast_of.setdefault(culprit, cast)
    if not cast_of:
        return [_unexplained(casts[0])]
    advisor = _Advisor()
    groups: dict[str, list[ir.Operation]] = {}
    for op in root.walk():
        if op in cast_of:
            groups.setdefault(advisor.pass_for(op) or op.name, []).append(op)
    return [advisor.error(ops, cast_of[ops[0]]) for ops in groups.values()] or [_unexplained(casts[0])]


def _culprits(cast: ir.Operation) -> list[ir.Operation]:
    """The unconverted ops stand on the side of the cast whose types are further from the machine."""
    users = [user for result in cast.results for user in result.users]
    makers = [maker for value in cast.operands for maker in _makers(value)]
    source, target = (max(map(_abstraction, _types(side)), default=0) for side in (cast.operands, cast.results))
    suspects = makers if source > target else users if target > source else users + makers
    return [op for op in suspects if not isinstance(op, UnrealizedConversionCastOp) and not op.name.startswith("llvm.")]


def _makers(value: ir.Value) -> list[ir.Operation]:
    """The ops that give a value its type. For a block's argument, the branches there or else the op around it."""
    if not isinstance(value.owner, ir.Block):
        return [value.owner]
    branches = [block.last_op for block in value.owner.predecessors]
    return [op for op in branches or [value.owner.parent_op] if op is not None]


def _types(values: Iterable[ir.Value]) -> list[ir.Type]:
    return [value.type for value in values]


def _abstraction(type: ir.Type) -> int:
    if isinstance(type, ir.DialectType | ir.OpaqueType):
        return 0 if type.dialect == "llvm" else 4
    if isinstance(type, ir.VectorType):
        return max(_abstraction(type.element_type), int(type.rank != 1))
    if isinstance(type, ir.IntegerType):
        return int(not type.is_signless)
    if isinstance(type, ir.FloatType):
        return int(type.width < 16)
    return 3 if isinstance(type, ir.TensorType) else 2 if isinstance(type, ir.BaseMemRefType) else 1


def _describe(cast: ir.Operation) -> str:
    source, target = (", ".join([f"'{type}'" for type in _types(side)]) for side in (cast.operands, cast.results))
    return f"the cast from {source or 'nothing'} to {target}"


def _origin(cast: ir.Operation) -> str:
    name = cast_origin(cast)
    return f"that --{name} made" if name else "that was in the input"


def _unexplained(cast: ir.Operation) -> ir.Diagnostic:
    message = f"{_describe(cast)} {_origin(cast)} cannot be removed: no other cast undoes it"
    return cast._diagnostic(message, notes=[_keeping_note()])


def _keeping_note() -> ir.Diagnostic:
    return note("to keep casts for later passes, write --reconcile-unrealized-casts=allow-leftovers")


class _Advisor:
    """Knows the passes that exist, and which of them the running pipeline has before and after this one."""

    def __init__(self) -> None:
        self._registry = current_registry()
        self._converting: dict[str, list[str]] = {}
        now = running.get()
        steps = list(_steps(now[0])) if now else []
        strict = [s for s in steps if s.definition.name == current_pass() and not s.options.get("allow_leftovers")]
        here = steps.index(strict[0]) if strict else len(steps)
        names = [step.definition.name for step in steps]
        self._earlier, self._later = names[:here], names[here + 1 :]

    def pass_for(self, op: ir.Operation) -> str | None:
        on_tensors = any(isinstance(value.type, ir.TensorType) for value in (*op.operands, *op.results))
        if on_tensors and op.name.startswith(("arith.", "bufferization.", "func.", "linalg.", "scf.", "tensor.")):
            return _BUFFERIZE
        if op.name not in self._converting:
            self._converting[op.name] = [each.name for each in self._registry.converting(op.name)]
        names = self._converting[op.name]
        # Of the passes that name the op, some only rewrite a few cases of it; the dialect's own pass takes all.
        finishers = [name for name in names if name.endswith("-to-llvm")]
        return next(iter(finishers + names), None)

    def error(self, ops: Sequence[ir.Operation], cast: ir.Operation) -> ir.Diagnostic:
        op = ops[0]
        problem = f"'{op.name}' was never converted, so {_describe(cast)} {_origin(cast)} cannot be removed"
        notes = [] if cast.location is op.location else [cast._diagnostic("the cast is for this value", "note")]
        if len(ops) > 1:
            names = ", ".join(dict.fromkeys(f"'{other.name}'" for other in ops[1:]))
            notes.append(
                note(f"{len(ops) - 1} more {'op has' if len(ops) == 2 else 'ops have'} the same fault: {names}")
            )
        return op._diagnostic(f"{problem}; {self._advice(op)}", notes=[*notes, _keeping_note()])

    def _advice(self, op: ir.Operation) -> str:
        name = self.pass_for(op)
        if name is None:
            return f"no known pass converts '{op.name}'"
        if name in self._later:
            return f"--{name} is out of order: it must run before --{current_pass()}"
        if name in self._earlier or (name.endswith("-to-llvm") and "convert-to-llvm" in self._earlier):
            return f"--{name} is out of order: it ran before this op was made, and must run after that"
        if name.endswith("-to-llvm"):
            return f"--{name} is missing from the pipeline"
        return f"--{name} is missing from the pipeline, before the passes that convert what it makes"


def _steps(pipeline: Pipeline) -> Iterator[Step]:
    for step in pipeline.steps:
        yield from [step] if isinstance(step, Step) else _steps(step)
