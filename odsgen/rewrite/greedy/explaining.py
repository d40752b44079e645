"""The rewriter for `--debug-only=greedy-rewriter`, which says why each pattern does not apply."""

from __future__ import annotations

from odsgen.rewrite.rewriter import Rewriter
from odsgen.rewrite.running import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from odsgen.ir import Operation
    from odsgen.rewrite.patterns import Pattern


class ExplainingRewriter(Rewriter):
    """It keeps every reason: a pattern has one for each order of commutative operands."""

    def __init__(self, trace: Callable[[str], object]) -> None:
        super().__init__()
        self._trace, self._explains = trace, True
        self._reasons: dict[str, None] = {}

    def decline(self, reason: str) -> Literal[False]:
        self._reasons[reason] = None
        return super().decline(reason)

    def _attempt(self, pattern: Pattern, op: Operation) -> bool:
        self._reasons.clear()
        if super()._attempt(pattern, op):
            return True
        reasons = "; ".join(self._reasons) or "it gives no reason"
        self._trace(f"'{pattern.name}' does not apply to {describe(op)}: {reasons}")
        return False
