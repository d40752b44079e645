"""`Engine`: from a module to functions that Python can call."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from odsgen import ir
from odsgen.execution.jit import bridges
from odsgen.execution.jit.calls import CompiledFunction, Crossing, dispatcher
from odsgen.execution.jit.lowering import Boundary, Passes, is_renamed, lower
from odsgen.execution.jit.machine import MachineCode
from odsgen.execution.llvm_ir.module import Translation
from odsgen.limits import deep_recursion
from odsgen.suggestions import did_you_mean
from odsgen_dialects import llvm


class Engine(Mapping[str, CompiledFunction]):
    """The public functions of a module, compiled for this processor, by name. The module is left as it is.

    `passes` run first, to lower ops of other dialects. `buffer_passes` run once tensors have become buffers.
    A function that the module only declares is taken from `functions`, `libraries` or the C library, in that order.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__  # It is no value, as other mappings are.

    def __init__(
        self,
        module: ir.Operation,
        *,
        passes: Passes = "",
        buffer_passes: Passes = "",
        opt_level: int = 2,
        functions: Mapping[str, Callable[..., Any]] | None = None,
        libraries: Iterable[str | os.PathLike[str]] = (),
    ) -> None:
        if not isinstance(module, ir.Operation) or module.name != "builtin.module":
            raise TypeError(f"an engine needs a module, such as ir.parse gives, but got {module!r:.80}")
        if not isinstance(opt_level, int) or not 0 <= opt_level <= 3:
            raise ValueError(f"opt_level must be 0, 1, 2 or 3, not {opt_level!r}")
        if isinstance(libraries, str | os.PathLike):
            raise TypeError("libraries must be a list of paths, not one path")
        for name, function in (functions or {}).items():
            if not callable(function):
                raise TypeError(f"functions[{name!r}] must be callable, but is {function!r:.80}")
        self._libraries = [*[ctypes.CDLL(os.fspath(path)) for path in libraries], ctypes.CDLL(None)]

        with deep_recursion():
            lowered = lower(module, passes, buffer_passes, dict(functions or {}))
        self._symbols = ir.SymbolTable(lowered.module)
        callbacks = [(each, function) for each, function in lowered.callbacks if each.symbol in self._symbols]
        if callbacks:
            bridges.declare_exits(lowered.module)
        self._dispatch = dispatcher([(self._define(each, n), function) for n, (each, function) in enumerate(callbacks)])
        for op in lowered.module.regions[0].entry:
            if isinstance(op, llvm.LLVMFuncOp) and op.body.blocks and is_renamed(op.sym_name.value):
                op.attributes["linkage"] = llvm.LinkageAttr.get("internal")
        crossings = {f"odsgen:entry{n}": self._crossing(each) for n, each in enumerate(lowered.entries)}
        entries = {name: each for name, each in crossings.items() if not each.obstacle}
        for name, each in entries.items():
            callee = self._function(each.boundary)
            bridges.build_entry(name, callee, each.arguments, each.results, may_raise=bool(callbacks))

        self._code = code = MachineCode(Translation(lowered.module), lowered.module, opt_level)
        if entries:
            code.link(entries, self._address_of)
        kept = (code, self._dispatch, self._libraries)
        self._functions = {
            each.boundary.name: CompiledFunction(each, code.addresses[name] if name in entries else None, kept)
            for name, each in crossings.items()
        }

    @property
    def llvm_ir(self) -> str:
        """The LLVM IR that was compiled, as it is after optimisation."""
        return str(self._code.module)

    def __getitem__(self, name: str) -> CompiledFunction:
        if name not in self._functions:
            advice = did_you_mean(str(name), self._functions)
            raise KeyError(f"the module has no public function {name!r}" + (f"; {advice}" if advice else ""))
        return self._functions[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __len__(self) -> int:
        return len(self._functions)

    def __repr__(self) -> str:
        return f"<engine with {', '.join(self._functions) or 'no functions'}>"

    def _function(self, boundary: Boundary) -> llvm.LLVMFuncOp:
        function = self._symbols.lookup(boundary.symbol)
        if not isinstance(function, llvm.LLVMFuncOp):
            raise ir.Error(f"the buffer passes have removed the function '{boundary.name}'")
        return function

    def _crossing(self, boundary: Boundary) -> Crossing:
        return Crossing(boundary, self._function(boundary))

    def _define(self, boundary: Boundary, number: int) -> Crossing:
        function, crossing = self._function(boundary), self._crossing(boundary)
        gives_arrays = any(isinstance(type, ir.BaseMemRefType) for type in boundary.on_buffers.results)
        if obstacle := crossing.obstacle or (gives_arrays and "it returns an array; pass it a memref to fill"):
            raise ir.Error(ir.Diagnostic.at(function, f"'{boundary.name}' cannot be a function in Python: {obstacle}"))
        bridges.define_callback(function, number, crossing.arguments, crossing.results)
        return crossing

    def _address_of(self, name: str) -> int:
        found = [self._dispatch] if name == bridges.CALLBACK else (_symbol(each, name) for each in self._libraries)
        if address := next((ctypes.cast(each, ctypes.c_void_p).value for each in found if each is not None), None):
            return address
        message = f"'{name}' is declared, but no library defines it and it is not among the engine's functions"
        declaration = self._symbols.lookup(name)
        raise ir.Error(ir.Diagnostic.at(declaration, message) if declaration else message)


def _symbol(library: ctypes.CDLL, name: str) -> Any:
    try:
        return library[name]
    except AttributeError:
        return None
