"""Runs IR. `run` interprets a function, and the other names are for the `run` hooks of ops."""

from odsgen.execution.errors import ExecutionError, Fault
from odsgen.execution.interpreter.entry import Poison, run
from odsgen.execution.interpreter.frames import Frame, Jump, Results
from odsgen.execution.interpreter.values import Buffer, MemRef, Tensor

__all__ = ["Buffer", "ExecutionError", "Fault", "Frame", "Jump", "MemRef", "Poison", "Results", "Tensor", "run"]
