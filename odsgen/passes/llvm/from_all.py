"""`--convert-to-llvm`: all the lowerings in one conversion."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm import from_arith, from_cf, from_func, from_index, from_math, from_memref, from_ub
from odsgen.passes.llvm.lowering import run
from odsgen.rewrite.manager.passes import suggest

_BY_DIALECT = {
    module.LOWERINGS.dialect: module.LOWERINGS
    for module in (from_arith, from_cf, from_func, from_index, from_math, from_memref, from_ub)
}


def convert(root: ir.Operation, *, filter_dialects: tuple[str, ...] = (), index_bitwidth: int = 0) -> None:
    """With `filter_dialects`, only the ops of those."""
    for name in filter_dialects:
        if name not in _BY_DIALECT:
            advice = suggest(name, _BY_DIALECT) or f"the dialects are {', '.join(_BY_DIALECT)}"
            raise root.error(f"cannot be lowered with filter-dialects={name}; {advice}")
    chosen = [each for name, each in _BY_DIALECT.items() if name in filter_dialects or not filter_dialects]
    # A pass cannot replace the function that it runs on, and so must leave its `return` and its calls too.
    run(root, [each for each in chosen if each.dialect != "func" or root.name != "func.func"], index_bitwidth)
