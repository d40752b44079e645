"""The conversions to the llvm dialect: one for each dialect, and one for all. `from_<dialect>` has the patterns."""

from __future__ import annotations

from importlib import import_module

from odsgen import ir
from odsgen.passes.llvm.builder import Conversion
from odsgen.passes.llvm.data_layout import WIDEST_INDEX, index_width_in, own_index_width
from odsgen.rewrite import ConversionTarget, apply_partial_conversion
from odsgen.rewrite.manager.passes import suggest
from odsgen.rewrite.navigation import dialect_of
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_DIALECTS = ("arith", "cf", "complex", "func", "index", "math", "memref", "ub")


def convert_to_llvm(root: ir.Operation, *, filter_dialects: tuple[str, ...] = (), index_bitwidth: int = 0) -> None:
    """With `filter_dialects`, only the ops of those."""
    for name in filter_dialects:
        if name not in _DIALECTS:
            advice = suggest(name, _DIALECTS) or f"the dialects are {', '.join(_DIALECTS)}"
            raise root.error(f"cannot be lowered with filter-dialects={name}; {advice}")
    # A pass cannot replace the function that it runs on, and so must leave its `return` and its calls too.
    chosen = [name for name in filter_dialects or _DIALECTS if name != "func" or root.name != "func.func"]
    _convert(root, chosen, index_bitwidth)


def _pass_for(dialect: str) -> Callable[..., None]:
    def convert(root: ir.Operation, *, index_bitwidth: int = 0) -> None:
        _convert(root, [dialect], index_bitwidth)

    return convert


convert_arith_to_llvm = _pass_for("arith")
convert_cf_to_llvm = _pass_for("cf")
convert_index_to_llvm = _pass_for("index")
convert_math_to_llvm = _pass_for("math")
convert_ub_to_llvm = _pass_for("ub")


def convert_complex_to_llvm(root: ir.Operation, *, complex_range: str = "basic") -> None:
    _convert(root, ["complex"], 0, scales_complex_division=complex_range == "improved")


def convert_func_to_llvm(
    root: ir.Operation, *, index_bitwidth: int = 0, use_bare_ptr_memref_call_conv: bool = False
) -> None:
    if root.name == "func.func":
        raise root.error("cannot be replaced by a pass that runs on it; run --convert-func-to-llvm on the module")
    _convert(root, ["func"], index_bitwidth, uses_bare_pointers=use_bare_ptr_memref_call_conv)


def finalize_memref_to_llvm(root: ir.Operation, *, index_bitwidth: int = 0, use_aligned_alloc: bool = False) -> None:
    _convert(root, ["memref"], index_bitwidth, uses_aligned_alloc=use_aligned_alloc)


def _convert(root: ir.Operation, dialects: Sequence[str], index_bitwidth: int, **options: bool) -> None:
    """Convert every op of the dialects, or fail at one. A width of 0 stands for that of the data layout."""
    if not 0 <= index_bitwidth <= WIDEST_INDEX:
        raise root.error(f"cannot be lowered with an index-bitwidth of {index_bitwidth}; the most is {WIDEST_INDEX}")
    target = ConversionTarget(legal=[llvm], illegal=dialects)
    ops = list(root.walk())
    # An unwritten body must stay as it is until its op is lowered.
    target.add_legal(*{op.name for op in ops if "linalg.ImplicitBodyInterface" in op.traits}, recursively=True)
    used = set(map(dialect_of, ops))  # The other dialects are not worth the time to import them.
    modules = [import_module(f"{__package__}.from_{name}") for name in dict.fromkeys(dialects) if name in used]
    patterns = [pattern for module in modules for pattern in module.LOWERINGS.patterns]
    with_own_layout = [op for op in ops[1:] if op.regions and own_index_width(op)]
    for scope in (*reversed(with_own_layout), root):  # Innermost first.
        conversion = Conversion(index_bitwidth or index_width_in(scope), **options)
        apply_partial_conversion(scope, target, patterns, conversion)
