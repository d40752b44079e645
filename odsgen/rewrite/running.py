"""What code inside a pass can learn from the pass manager that runs it, and tell it."""

from __future__ import annotations

import sys
from contextvars import ContextVar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.ir import Diagnostic, Operation
    from odsgen.rewrite.manager.manager import PassManager

DEBUG_TOPICS = ("dialect-conversion", "greedy-rewriter", "inlining")

running: ContextVar[tuple[PassManager, str] | None] = ContextVar("odsgen.running_pass", default=None)


def current_pass() -> str | None:
    """The name of the pass that is running, if one is."""
    now = running.get()
    return now[1] if now else None


def remark(op: Operation, message: str) -> None:
    """Tell the user something about an op. To fail instead, `raise op.error(message)`."""
    _report(op._diagnostic(message, "remark"))


def warn(op: Operation, message: str) -> None:
    """Like `remark`, as a warning."""
    _report(op._diagnostic(message, "warning"))


def _report(diagnostic: Diagnostic) -> None:
    now = running.get()
    (now[0].on_diagnostic if now else show_diagnostic)(diagnostic)


def show_diagnostic(diagnostic: Diagnostic) -> None:
    write_to_stderr(diagnostic.render() + "\n")


def write_to_stderr(text: str) -> None:
    sys.stderr.write(text)


def tracer(topic: str) -> Callable[[str], object] | None:
    """What takes the lines of a debug trace, if that topic is asked for."""
    now = running.get()
    if now is None or topic not in now[0].debug:
        return None
    log = now[0].log
    return lambda line: log(f"[{topic}] {line}\n")


def describe(op: Operation) -> str:
    """The op's name and place, for a trace."""
    position = op.location.file_position()
    return f"'{op.name}' at {':'.join(map(str, position))}" if position else f"'{op.name}'"
