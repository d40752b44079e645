"""What stops a program."""

from odsgen import ir


class ExecutionError(ir.Error):
    """The program cannot go on. The diagnostic is at the op, and its notes are the calls that led there."""


class Fault(Exception):
    """For a `run` hook to raise. The message follows `'dialect.name' op` in an `ExecutionError`."""
