"""Finds the function that a run starts with."""

from __future__ import annotations

from odsgen import ir
from odsgen.execution.errors import ExecutionError
from odsgen_dialects.prelude import FunctionOpInterface


def name_of(function: ir.Operation) -> str:
    return ir.symbol_name(function) or function.name


def find_function(module: ir.Operation, name: str) -> tuple[ir.Operation, FunctionOpInterface]:
    """One that has a body. `a::b` is `b` in the module `a`, and `module` may be the function itself."""
    found = module
    for word in name.split("::") if FunctionOpInterface.of(module) is None else ():
        symbols = {name_of(op): op for op in found._children() if "sym_name" in op.attributes}
        if (word := word.removeprefix("@")) not in symbols:
            raise ExecutionError(found._diagnostic(f"there is no function @{word} to run"))._suggesting(word, symbols)
        found = symbols[word]
    function = FunctionOpInterface.of(found)
    if function is None or not function.function_body().blocks:
        raise ExecutionError(found._diagnostic(f"@{name_of(found)} is not a function with a body, so it cannot be run"))
    return found, function
