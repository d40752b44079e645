"""`llvm.emit_c_interface`: a second function, `_mlir_ciface_NAME`, with a signature that C can spell.

It takes each memref as a pointer to its descriptor. A result that is a struct goes to a pointer in front of those.
"""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm import signature_attributes
from odsgen.passes.llvm.builder import UnsupportedError
from odsgen.passes.llvm.types import POINTER
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.passes.llvm.calling import Convention
    from odsgen_dialects import func

MARK = "llvm.emit_c_interface"


def request_c_wrappers(function: ir.Operation) -> None:
    function.attributes[MARK] = ir.UnitAttr.get()


def add_c_interface(convention: Convention, old: func.FuncOp, function: llvm.LLVMFuncOp) -> None:
    """C calls a function that has a body through the interface; a declaration gets a body that calls C."""
    b = convention.b
    inputs, result = old.argument_types(), convention.result_type(old.result_types())
    by_pointer = isinstance(result, llvm.StructType)
    name = f"_mlir_ciface_{old.sym_name.value}"
    if b.fresh_name(name) != name:
        raise UnsupportedError(f"its C interface would be '@{name}', but the module has that symbol already")
    parameters = [POINTER] * by_pointer + [POINTER if _is_memref(type) else b.type(type) for type in inputs]
    signature = llvm.LLVMFunctionType.get(llvm.VoidType.get() if by_pointer or not result else result, parameters)
    interface = llvm.LLVMFuncOp(name, signature, sym_visibility=old.sym_visibility)
    interface.attributes[MARK] = ir.UnitAttr.get()
    if arg_attrs := signature_attributes.of_c_arguments(b, old.arg_attrs, inputs, added=by_pointer):
        interface.attributes["arg_attrs"] = arg_attrs
    if function.res_attrs is not None and not by_pointer:
        interface.attributes["res_attrs"] = function.res_attrs
    if function.body.blocks:
        _call_from_c(convention, inputs, result, interface, function)
    else:
        function.attributes["linkage"] = llvm.LinkageAttr.get("private")
        _call_into_c(convention, inputs, result, function, interface)


def _is_memref(type: ir.Type) -> bool:
    return isinstance(type, ir.BaseMemRefType)


def _call_from_c(
    convention: Convention,
    inputs: Sequence[ir.Type],
    result: ir.Type | None,
    caller: llvm.LLVMFuncOp,
    callee: llvm.LLVMFuncOp,
) -> None:
    b = convention.b
    entry = b.rewriter.create_block(caller.body, caller.argument_types())
    by_pointer = isinstance(result, llvm.StructType)
    with b.rewriter.at(entry):
        arguments: list[ir.Value] = []
        for type, given in zip(inputs, entry.arguments[by_pointer:], strict=True):
            arguments += convention.passed(type, llvm.load(b.type(type), given) if _is_memref(type) else given)
        results = llvm.CallOp(arguments, result=result, callee=callee.sym_name.value, CConv=callee.CConv).results
        if by_pointer:
            llvm.store(results[0], entry.arguments[0])
        llvm.return_(None if by_pointer or not results else results[0])


def _call_into_c(
    convention: Convention,
    inputs: Sequence[ir.Type],
    result: ir.Type | None,
    caller: llvm.LLVMFuncOp,
    callee: llvm.LLVMFuncOp,
) -> None:
    b = convention.b
    entry = b.rewriter.create_block(caller.body, caller.argument_types())
    given = iter(entry.arguments)
    with b.rewriter.at(entry):
        arguments = []
        for type in inputs:
            value = convention.received(type, [next(given) for _ in convention.parameter_types(type)])
            arguments.append(b.on_stack(value) if _is_memref(type) else value)
        if isinstance(result, llvm.StructType):
            slot = llvm.alloca(POINTER, b.size(1), result)
            llvm.CallOp([slot, *arguments], callee=callee.sym_name.value)
            llvm.return_(llvm.load(result, slot))
        else:
            llvm.return_(*llvm.CallOp(arguments, result=result, callee=callee.sym_name.value).results)
