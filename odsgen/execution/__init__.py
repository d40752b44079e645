"""Runs IR. `Engine` compiles a module, `run` interprets a function, and most other names are for `run` hooks."""

from odsgen.execution.errors import ExecutionError, Fault
from odsgen.execution.interpreter.entry import Poison, run
from odsgen.execution.interpreter.frames import Frame, Jump, Results
from odsgen.execution.interpreter.values import Buffer, MemRef, Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.execution.jit.calls import CompiledFunction
    from odsgen.execution.jit.engine import Engine
    from odsgen.execution.llvm_ir.module import to_llvm_ir
else:
    # They import dialects, whose hooks import this package. The first two need the extra `run`.
    _LOADED_ON_USE = {"CompiledFunction": "jit.calls", "Engine": "jit.engine", "to_llvm_ir": "llvm_ir.module"}

    def __getattr__(name):
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_LOADED_ON_USE[name]}", fromlist=[name]), name)


__all__ = [
    "Buffer",
    "CompiledFunction",
    "Engine",
    "ExecutionError",
    "Fault",
    "Frame",
    "Jump",
    "MemRef",
    "Poison",
    "Results",
    "Tensor",
    "run",
    "to_llvm_ir",
]
