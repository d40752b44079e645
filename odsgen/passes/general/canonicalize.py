"""`--canonicalize`: the greedy driver with the folds and patterns that dialects declare."""

from __future__ import annotations

from functools import lru_cache

from odsgen.ir import Context
from odsgen.rewrite import RewriteError, apply_patterns
from odsgen.rewrite.dialects import canonicalization_patterns
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.selection import Selector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation
    from odsgen.rewrite import Pattern


def canonicalize(
    op: Operation,
    *,
    top_down: bool = True,
    region_simplify: str = "normal",
    max_iterations: int = 10,
    max_num_rewrites: int = -1,
    test_convergence: bool = False,
    disable_patterns: tuple[str, ...] = (),
    enable_patterns: tuple[str, ...] = (),
) -> None:
    context = Context.current()
    dialects = (context, *context._dialects.values(), *context._loaders.values())
    converged = apply_patterns(
        op,
        _patterns(dialects, tuple(disable_patterns), tuple(enable_patterns)),
        top_down=top_down,
        simplify_regions=region_simplify != "disabled",
        merge_blocks=region_simplify == "aggressive",
        max_iterations=max_iterations if max_iterations >= 0 else None,
        max_rewrites=max_num_rewrites if max_num_rewrites >= 0 else None,
    )
    if test_convergence and not converged:
        raise RewriteError(op._diagnostic(f"canonicalization did not converge in max-iterations={max_iterations}"))


@lru_cache(maxsize=2)
def _patterns(dialects: tuple[object, ...], disabled: tuple[str, ...], enabled: tuple[str, ...]) -> Selector:
    """Kept while the dialects stay the same, since a nested pipeline runs the pass once for each function."""

    def is_chosen(pattern: Pattern) -> bool:
        return pattern.name not in disabled and (not enabled or pattern.name in enabled)

    return Selector(PatternIndex((), lambda op_class: list(filter(is_chosen, canonicalization_patterns(op_class)))))
