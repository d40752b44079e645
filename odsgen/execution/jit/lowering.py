"""Lowers a copy of the user's module to the llvm dialect, and notes how its functions meet Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from odsgen import ir
from odsgen.execution.errors import ExecutionError
from odsgen.rewrite import Pass, PassManager, SymbolUses
from odsgen.rewrite.navigation import dialect_of
from odsgen.rewrite.placing import Before
from odsgen_dialects import arith, bufferization, cf, func, llvm, scf

Passes = str | Pass | Sequence[str | Pass] | PassManager

_TO_BUFFERS = """
    lower-affine,
    convert-shape-to-std,
    convert-elementwise-to-linalg,
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},
    buffer-deallocation-pipeline{private-function-dynamic-ownership},
    convert-bufferization-to-memref,
    convert-linalg-to-loops
"""
_TO_LLVM = """
    lower-affine,
    expand-realloc,
    convert-scf-to-cf,
    expand-strided-metadata,
    convert-to-llvm,
    reconcile-unrealized-casts
"""
_LOWERED_DIALECTS = {"affine", "arith", "bufferization", "builtin", "cf", "complex", "func", "index", "linalg", "llvm"}
_LOWERED_DIALECTS |= {"math", "memref", "scf", "shape", "tensor", "ub"}

# Under its own name, a function `exp` or `free` would be taken for the C library's, by LLVM and by the lowerings.
_PREFIX = "odsgen."
_FAILURE = "odsgen:failure"

_Function = func.FuncOp | llvm.LLVMFuncOp


@dataclass
class Boundary:
    """A function that Python calls, or that is written in Python."""

    name: str
    symbol: str
    written: ir.FunctionType
    on_buffers: ir.FunctionType  # It may have more results: for each memref, whether the caller owns it.
    is_bare: bool = False


@dataclass
class Lowered:
    module: ir.Operation
    entries: list[Boundary] = field(default_factory=list)
    callbacks: list[tuple[Boundary, Callable[..., Any]]] = field(default_factory=list)


def lower(
    module: ir.Operation, passes: Passes, buffer_passes: Passes, functions: dict[str, Callable[..., Any]]
) -> Lowered:
    module = module.clone()
    lowered = Lowered(module)
    _manager(passes).run(module)
    symbols = {op.sym_name.value: op for op in module.regions[0].entry if isinstance(op, _Function)}
    defined = {name: op for name, op in symbols.items() if op.body.blocks}
    public = {name: op for name, op in defined.items() if not op.sym_visibility or op.sym_visibility.value == "public"}
    in_python = {name: op for name, op in symbols.items() if name in functions and name not in defined}
    written = {name: _signature(op) for name, op in (public | in_python).items()}

    uses = SymbolUses(module)
    # The longest first, in case one has the name that another is to get.
    for name, op in sorted((defined | in_python).items(), key=lambda each: -len(each[0])):
        uses.rename(op, _PREFIX + name)
        op.attributes.pop("llvm.emit_c_interface", None)
    demands_writing = any(
        isinstance(op, bufferization.MaterializeInDestinationOp) and op.results for op in module.walk()
    )
    for op in public.values():
        _mark_tensors(op, "bufferization.writable", ir.BoolAttr.get(False))
        if demands_writing:
            _copy_tensors(op)
        op.attributes["sym_visibility"] = ir.StringAttr.get("private")  # So it says which results it owns.
    for op in in_python.values():
        _mark_tensors(op, "bufferization.access", ir.StringAttr.get("read"))
    _run_own(_TO_BUFFERS, module)
    for op in public.values():
        del op.attributes["sym_visibility"]

    def boundary(name: str, op: _Function) -> Boundary:
        return Boundary(name, op.sym_name.value, written[name], _signature(op), "llvm.bareptr" in op.attributes)

    lowered.entries = [boundary(name, op) for name, op in public.items()]
    lowered.callbacks = [(boundary(name, op), functions[name]) for name, op in in_python.items()]
    if asserts := [op for op in module.walk() if isinstance(op, cf.AssertOp)]:
        lowered.callbacks.append(_raise_from(module, asserts))
    _manager(buffer_passes).run(module, assume_verified=True)
    _run_own(_TO_LLVM, module)
    return lowered


def is_renamed(symbol: str) -> bool:
    return symbol.startswith(_PREFIX)


def _run_own(pipeline: str, module: ir.Operation) -> None:
    """What fails first is often a function or a loop, which only holds the types of the ops that are at fault."""
    try:
        PassManager(pipeline, verify_each=False).run(module, assume_verified=True)
    except ir.Error as error:
        if op := next((op for op in module.walk() if dialect_of(op) not in _LOWERED_DIALECTS), None):
            message = f"the engine cannot lower dialect '{dialect_of(op)}', so a pass must first remove '{op.name}'"
            error.diagnostics[0].notes += (ir.Diagnostic.at(op, message, severity="note"),)
        raise


def _manager(passes: Passes) -> PassManager:
    return passes if isinstance(passes, PassManager) else PassManager(passes)


def _signature(op: _Function) -> ir.FunctionType:
    return ir.FunctionType.get(op.argument_types(), op.result_types())


def _mark_tensors(op: _Function, key: str, value: ir.Attribute) -> None:
    types = op.argument_types()
    old = [each.entries for each in op.arg_attrs or () if isinstance(each, ir.DictionaryAttr)] or [{}] * len(types)
    new = [
        each | {key: value} if isinstance(type, ir.TensorType) else each for each, type in zip(old, types, strict=True)
    ]
    if new != old:
        op.attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(ir.DictionaryAttr.get, new)))


def _copy_tensors(function: _Function) -> None:
    """Bufferization copies an argument for any op that writes it, but for one that insists on writing in place."""
    for argument in function.body.arguments:
        if isinstance(argument.type, ir.TensorType) and (users := set(argument.users)):
            with Before(function, function.body.entry.first_op):
                copy = bufferization.AllocTensorOp(argument.type, [], argument).result
            argument.replace_all_uses_with(copy, where=users.__contains__)


def _raise_from(module: ir.Operation, asserts: Sequence[cf.AssertOp]) -> tuple[Boundary, Callable[[int], None]]:
    """Have each assertion call a function in Python that raises, where it would otherwise end the process."""
    number = ir.IntegerType.get(64)
    type = ir.FunctionType.get([number], [])
    with Before(module, module.regions[0].entry):
        func.FuncOp(_FAILURE, type, sym_visibility="private")
    for index, op in enumerate(asserts):
        with Before(op):
            failed = arith.XOrIOp(op.arg, arith.ConstantOp(ir.BoolAttr.get(True)))
            with ir.InsertionPoint(scf.IfOp([], failed).thenRegion.entry):
                func.CallOp([], _FAILURE, [arith.ConstantOp.integer(number, index)])
                scf.YieldOp()
        op.erase()

    def fail(index: int) -> None:
        raise ExecutionError(ir.Diagnostic.at(asserts[index], f"assertion failed: {asserts[index].msg.value}"))

    return Boundary(_FAILURE, _FAILURE, type, type), fail
