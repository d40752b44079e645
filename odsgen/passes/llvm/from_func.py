"""`--convert-func-to-llvm`."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm import c_interface, calling
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.patterns import Lowerings, discardable_attributes
from odsgen.passes.llvm.types import POINTER
from odsgen_dialects import func, llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LOWERINGS = Lowerings()


@LOWERINGS.of(func.FuncOp)
def lower_func(op: func.FuncOp, b: Builder) -> None:
    groups = [calling.parameter_types(b, type) for type in op.argument_types()]
    function = _declare(op, b, [type for group in groups for type in group])
    b.rewriter.inline_region(op.body, function.body)
    for block in function.body.blocks:
        if block is function.body.entry:
            b.rewriter.convert_signature(block, groups, lambda old, new: calling.received(b, old.type, new))
        elif block.arguments and not block.predecessors:  # No branch will convert it.
            b.rewriter.convert_signature(block)
    if c_interface.MARK in op.attributes:
        c_interface.add_c_interface(b, op, function)


def _declare(op: func.FuncOp, b: Builder, inputs: Sequence[ir.Type]) -> llvm.LLVMFuncOp:
    attributes = discardable_attributes(op)
    linkage = attributes.pop("llvm.linkage", None)
    if linkage is not None and not isinstance(linkage, llvm.LinkageAttr):
        raise UnsupportedError(f"its 'llvm.linkage' is {linkage}, and not like #llvm.linkage<internal>")
    variadic = attributes.pop("func.varargs", None) is ir.BoolAttr.get(True)
    if variadic and c_interface.MARK in attributes:
        raise UnsupportedError("a variadic function cannot have a C interface")
    if b.conversion.uses_bare_pointers and c_interface.MARK in attributes:
        raise UnsupportedError(
            f"'{c_interface.MARK}' is for descriptors; C can call a function on bare pointers as it is"
        )
    results = op.result_types()
    function = llvm.LLVMFuncOp(
        op.sym_name,
        llvm.LLVMFunctionType.get(calling.result_type(b, results) or llvm.VoidType.get(), inputs, variadic),
        linkage,
        arg_attrs=_argument_attributes(b, op.arg_attrs, op.argument_types()),
        res_attrs=_result_attributes(op.res_attrs, results),
        no_inline=op.no_inline,
        sym_visibility=op.sym_visibility,
    )
    function.attributes.update(attributes)
    return function


def _argument_attributes(b: Builder, given: ir.ArrayAttr | None, types: Sequence[ir.Type]) -> ir.ArrayAttr | None:
    """Those of a descriptor are dropped: they are about the buffer, and not true of each field."""
    empty = ir.DictionaryAttr.get({})
    dictionaries = [
        empty if isinstance(type, ir.BaseMemRefType) and not b.conversion.uses_bare_pointers else dictionary
        for dictionary, type in zip(given.elements if given else (), types, strict=False)
        for _ in calling.parameter_types(b, type)
    ]
    is_complete = given is not None and len(given.elements) == len(types)
    return ir.ArrayAttr.get(dictionaries) if is_complete and set(dictionaries) - {empty} else None


def _result_attributes(given: ir.ArrayAttr | None, types: Sequence[ir.Type]) -> ir.ArrayAttr | None:
    is_kept = given and len(given.elements) == len(types) == 1 and not isinstance(types[0], ir.BaseMemRefType)
    return given if is_kept else None


@LOWERINGS.of(func.ReturnOp)
def lower_return(op: func.ReturnOp, b: Builder) -> None:
    llvm.return_(calling.returned(b, op.operands))


@LOWERINGS.of(func.CallOp, func.CallIndirectOp)
def lower_call(op: func.CallOp | func.CallIndirectOp, b: Builder) -> list[ir.Value]:
    is_direct = isinstance(op, func.CallOp)
    arguments = [field for value in op.operands for field in calling.passed(b, value.type, b.value(value))]
    types = [result.type for result in op.results]
    call = llvm.CallOp(
        arguments,
        result=calling.result_type(b, types),
        callee=op.attributes["callee"] if is_direct else None,
        arg_attrs=_argument_attributes(b, op.arg_attrs, [value.type for value in op.call_arguments()]),
        res_attrs=_result_attributes(op.res_attrs, types),
        no_inline="no_inline" in op.attributes,
    )
    return calling.results_of_call(b, types, call)


@LOWERINGS.of(func.ConstantOp)
def lower_constant(op: func.ConstantOp, b: Builder) -> ir.Value:
    return llvm.mlir_addressof(POINTER, op.value)
