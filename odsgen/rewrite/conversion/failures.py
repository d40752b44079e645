"""Why an op could not be converted, and the error that says so."""

from __future__ import annotations

from odsgen.ir import Diagnostic
from odsgen.rewrite.conversion.types import signature_of
from odsgen.rewrite.rewriter import RewriteError
from odsgen.rewrite.running import current_pass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from odsgen.ir import Operation, Type
    from odsgen.rewrite.manager.registry import PassRegistry

NOT_RECURSIVE = "the op comes from this same pattern, which is not marked recursive"


class ConversionError(RewriteError):
    """A conversion failed, and left the IR as it was."""


class Stuck:
    """An op that is not legal, with what came of each pattern for it: a reason, or another op that is stuck."""

    def __init__(
        self, op: Operation, objection: str, attempts: list[tuple[str, str | Stuck]], old_type: Type | None = None
    ) -> None:
        self.op = op
        self.objection = objection
        self.attempts = attempts
        self.old_type = old_type  # what seems to be all that is wrong with the op
        self.types = _types_of(op)  # Now, as the op may be taken back before the error is written.

    def cause(self) -> Stuck:
        """The op at the end of the best pattern's chain: the one that is really stuck."""
        inner = next((outcome for _, outcome in self.attempts if isinstance(outcome, Stuck)), None)
        return inner.cause() if inner else self

    def error(self, registry: PassRegistry, *, partial: bool) -> ConversionError:
        cause = self.cause()
        message = f"failed to legalize operation '{cause.op.name}'"
        if cause.op is not self.op:
            message += f", made while converting '{self.op.name}'"
        elif partial:
            message += " that was explicitly marked illegal"
        notes = [*self._story(), note(f"{cause.objection}; its types are {cause.types}"), *_advice(cause, registry)]
        return ConversionError(self.op._diagnostic(message, notes=_shortened(notes)))

    def _story(self) -> Iterator[Diagnostic]:
        name = self.op.name
        if not self.attempts:
            yield note(f"there is no pattern for '{name}'")
        for pattern, outcome in self.attempts:
            if isinstance(outcome, str):
                yield note(f"pattern '{pattern}' declined '{name}': {outcome}")
                continue
            if outcome.op is self.op:
                yield note(f"pattern '{pattern}' changed '{name}', but did not make it legal")
                if outcome.attempts == [(pattern, NOT_RECURSIVE)]:
                    yield note(
                        "did it forget rewriter.replace_op? To convert an op in several steps, it needs recursive=True"
                    )
                    continue
            else:
                yield note(f"pattern '{pattern}' made '{outcome.op.name}' from '{name}'")
            yield from outcome._story()


def _types_of(op: Operation) -> str:
    if (signature := signature_of(op)) is not None:
        return str(signature)
    operands, results = (", ".join([str(value.type) for value in values]) for values in (op.operands, op.results))
    return f"({operands}) -> ({results})"


def _advice(stuck: Stuck, registry: PassRegistry) -> Iterator[Diagnostic]:
    op = stuck.op
    if stuck.old_type is not None:
        advice = f"if only its types need to change, add {type(op).__name__} or its dialect to a retyping_pattern"
        yield note(f"'{op.name}' still has the type '{stuck.old_type}'; {advice}")
        return
    passes = registry.converting(op.name)
    if any(each.name == current_pass() for each in passes):  # Another pass for the whole dialect would do no better.
        passes = [each for each in passes if op.name in each.converts and each.name != current_pass()]
    names = [f"--{each.name}" for each in passes]
    if names:
        yield note(f"'{op.name}' is converted by {' or '.join(names)}")


def _shortened(notes: list[Diagnostic], kept: int = 20) -> list[Diagnostic]:
    left_out = len(notes) - 2 * kept
    return notes if left_out < 2 else [*notes[:kept], note(f"({left_out} more steps)"), *notes[-kept:]]


def note(message: str) -> Diagnostic:
    return Diagnostic(message, severity="note")
