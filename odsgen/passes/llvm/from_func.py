"""`--convert-func-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm import c_interface, signature_attributes
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.calling import BARE_MARK, Convention
from odsgen.passes.llvm.patterns import Lowerings, discardable_attributes, keep_discardable_attributes
from odsgen.passes.llvm.types import POINTER
from odsgen_dialects import func, llvm

LOWERINGS = Lowerings()

_VARIADIC_MARK = "func.varargs"
_NO_MEMORY_EFFECTS = llvm.MemoryEffectsAttr.get(*["none"] * 6)


@LOWERINGS.of(func.FuncOp)
def lower_func(op: func.FuncOp, b: Builder) -> None:
    convention = Convention(b, op)
    groups = [convention.parameter_types(type) for type in op.argument_types()]
    function = _declare(op, convention)
    b.rewriter.inline_region(op.body, function.body)
    for block in function.body.blocks:
        if block is function.body.entry:
            b.rewriter.convert_signature(block, groups, lambda old, new: convention.received(old.type, new))
        elif block.arguments and not block.predecessors:  # No branch will convert it.
            b.rewriter.convert_signature(block)
    if c_interface.MARK in op.attributes:
        c_interface.add_c_interface(convention, op, function)


def _declare(op: func.FuncOp, convention: Convention) -> llvm.LLVMFuncOp:
    attributes = discardable_attributes(op)
    attributes.pop(_VARIADIC_MARK, None)
    linkage = attributes.pop("llvm.linkage", None)
    if linkage is not None and not isinstance(linkage, llvm.LinkageAttr):
        raise UnsupportedError(f"its 'llvm.linkage' is {linkage}, and not like #llvm.linkage<internal>")
    if attributes.pop("llvm.readnone", None):
        attributes["memory_effects"] = _NO_MEMORY_EFFECTS
    if _is_variadic(op) and c_interface.MARK in attributes:
        raise UnsupportedError("a variadic function cannot have a C interface")
    if convention.is_bare and c_interface.MARK in attributes:
        raise UnsupportedError(
            f"'{c_interface.MARK}' is for descriptors; C can call a function on bare pointers as it is"
        )
    inputs, results = op.argument_types(), op.result_types()
    function = llvm.LLVMFuncOp(
        op.sym_name,
        convention.signature(inputs, results, _is_variadic(op)),
        linkage,
        arg_attrs=signature_attributes.of_arguments(convention, op.arg_attrs, inputs),
        res_attrs=signature_attributes.of_results(convention.b, op.res_attrs, results),
        no_inline=op.no_inline,
        sym_visibility=op.sym_visibility,
    )
    function.attributes.update(attributes)
    return function


def _is_variadic(function: ir.Operation) -> bool:
    """Of a `func.func`, or of what it has become."""
    if isinstance(function, llvm.LLVMFuncOp):
        type = function.function_type.value
        return isinstance(type, llvm.LLVMFunctionType) and type.variadic
    return function.attributes.get(_VARIADIC_MARK) is ir.BoolAttr.get(True)


@LOWERINGS.of(func.ReturnOp)
def lower_return(op: func.ReturnOp, b: Builder) -> None:
    keep_discardable_attributes(op, llvm.ReturnOp(Convention(b, op.parent_op).returned(op.operands)))


@LOWERINGS.of(func.CallOp, func.CallIndirectOp)
def lower_call(op: func.CallOp | func.CallIndirectOp, b: Builder) -> list[ir.Value]:
    name = op.callee if isinstance(op, func.CallOp) else None
    callee = b.conversion.symbols.lookup(op, name) if name else None
    convention = Convention(b, callee)
    inputs, results = [value.type for value in op.call_arguments()], [result.type for result in op.results]
    call = llvm.CallOp(
        [field for value in op.operands for field in convention.passed(value.type, b.value(value))],
        result=convention.result_type(results),
        callee=name,
        var_callee_type=convention.signature(inputs, results, True) if callee and _is_variadic(callee) else None,
        arg_attrs=signature_attributes.of_arguments(convention, op.arg_attrs, inputs),
        res_attrs=signature_attributes.of_results(b, op.res_attrs, results),
        no_inline="no_inline" in op.attributes,
    )
    if callee and "CConv" in callee.attributes:  # To LLVM, a call in another convention is undefined.
        call.attributes["CConv"] = callee.attributes["CConv"]
    keep_discardable_attributes(op, call)
    return convention.results_of_call(results, call)


@LOWERINGS.of(func.ConstantOp)
def lower_constant(op: func.ConstantOp, b: Builder) -> ir.Value:
    type = op.result.type
    assert isinstance(type, ir.FunctionType)
    own, indirect = Convention(b, b.conversion.symbols.lookup(op, op.value)), Convention(b, None)
    if own.is_bare and any(map(indirect.is_descriptor, (*type.inputs, *type.results))):
        raise UnsupportedError(f"'{op.value}' has '{BARE_MARK}', but a call through a pointer passes descriptors")
    return llvm.mlir_addressof(POINTER, op.value)
