"""`--one-shot-bufferize`: analyses every function, callees first, and only then changes the IR."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.bufferize import other_ops, tensor_ops
from odsgen.passes.bufferize.analysis import Analysis
from odsgen.passes.bufferize.buffers import explains_copies
from odsgen.passes.bufferize.plan import Options, Plan
from odsgen.passes.bufferize.rewriting import Rewriting
from odsgen.passes.graphs import post_order
from odsgen_dialects import func
from odsgen_dialects.bufferization import BufferizableOpInterface

for _op_class, _model in (tensor_ops.MODELS | other_ops.MODELS).items():
    BufferizableOpInterface.attach(_op_class, _model)


def one_shot_bufferize(
    root: ir.Operation,
    *,
    bufferize_function_boundaries: bool = False,
    allow_return_allocs_from_loops: bool = False,
    allow_unknown_ops: bool = False,
    function_boundary_type_conversion: str = "infer-layout-map",
    unknown_type_conversion: str = "fully-dynamic-layout-map",
    explain_copies: bool = False,
) -> None:
    if bufferize_function_boundaries and "SymbolTable" not in root.traits:
        raise root.error("is not a module, which bufferize-function-boundaries needs, as it changes calls too")
    plan = Plan(
        Options(
            bufferize_function_boundaries,
            allow_return_allocs_from_loops,
            allow_unknown_ops,
            function_boundary_type_conversion,
            unknown_type_conversion,
        )
    )
    scopes: list[ir.Operation] = [*_callees_first(root, plan)]
    if not isinstance(root, func.FuncOp):
        scopes.append(root)
    for scope in scopes:
        Analysis(scope, plan).run()
    rewriting, token = Rewriting(plan), explains_copies.set(explain_copies)
    try:
        for scope in scopes:
            rewriting.run(scope)
    finally:
        explains_copies.reset(token)


def _callees_first(root: ir.Operation, plan: Plan) -> list[func.FuncOp]:
    """Every function; each after those that it calls, unless they call it too."""
    functions = dict.fromkeys(root.walk(func.FuncOp))
    return post_order(
        functions, lambda caller: [each for op in caller.walk() if (each := plan.callee(op)) in functions]
    )
