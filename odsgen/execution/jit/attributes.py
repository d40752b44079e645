"""Runs a compiled function from attributes to attributes, as the interpreter does."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np

from odsgen import ir
from odsgen.execution.errors import ExecutionError
from odsgen.execution.functions import find_function, name_of
from odsgen.execution.jit.engine import Engine
from odsgen.execution.jit.numbers import dtypes_of
from odsgen.ir.support import element_type
from odsgen_dialects import llvm


def engine_for(module: ir.Operation, entry: str, libraries: Sequence[str], opt_level: int) -> Engine:
    """One whose only function is `entry`. The module's other functions become private."""
    function, _ = find_function(module, entry)
    module = function.parent_op or module
    for op in module.regions[0].entry:
        if "FunctionOpInterface" in op.traits:
            op.attributes["sym_visibility"] = ir.StringAttr.get("public" if op is function else "private")
    engine = Engine(module, libraries=libraries, opt_level=opt_level)
    if not engine:
        raise ExecutionError(function._diagnostic(f"@{name_of(function)} is not a 'func.func' or an 'llvm.func'"))
    return engine


def run_compiled(engine: Engine, arguments: Sequence[ir.Attribute]) -> list[ir.Attribute]:
    (function,) = engine.values()
    types = function.type
    try:
        given = list(map(_argument, arguments, types.inputs))
        results = function(*given, *arguments[len(given) :])
    except TypeError as error:
        raise ExecutionError(str(error)) from None
    finally:
        ctypes.CDLL(None).fflush(None)  # What the program printed comes before its results.
    return list(map(_result, [results] if len(types.results) == 1 else results or (), types.results))


def _argument(given: ir.Attribute, type: ir.Type) -> object:
    if isinstance(given, ir.IntegerAttr | ir.FloatAttr) and given.type is type:
        return given.value
    if not isinstance(given, ir.DenseElementsAttr) or given.type.element_type is not element_type(type):
        raise TypeError(f"the function takes '{type}', but is given {given}")
    return np.array(given) if dtypes_of(given.type.element_type) else None


def _result(value: Any, type: ir.Type) -> ir.Attribute:
    if isinstance(type, ir.ShapedType):
        shaped = type if isinstance(type, ir.VectorType) else ir.RankedTensorType.get(value.shape, type.element_type)
        return ir.DenseElementsAttr.get(shaped, value.ravel().tolist())
    if isinstance(type, llvm.StructType):
        return ir.ArrayAttr.get(list(map(_result, value, type.body)))
    if isinstance(type, ir.ComplexType):
        return ir.ArrayAttr.get([_result(part, type.element_type) for part in (value.real, value.imag)])
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr.get(type, value)
    return ir.IntegerAttr.get(
        type if isinstance(type, ir.IntegerType | ir.IndexType) else ir.IntegerType.get(64), int(value)
    )
