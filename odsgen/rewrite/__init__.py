"""Transforming IR: patterns and their drivers, dialect conversion, passes and the pass manager."""

from __future__ import annotations

from odsgen.rewrite.patterns import Pattern, pattern
from odsgen.rewrite.rewriter import RewriteError, Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite.effects import has_no_effects, is_dead, is_speculatable
    from odsgen.rewrite.greedy import apply_patterns
else:
    # Dialects import this package to declare patterns, and the modules below import dialects.
    _LOADED_ON_USE = {
        "effects": ("has_no_effects", "is_dead", "is_speculatable"),
        "greedy": ("apply_patterns",),
    }

    def __getattr__(name):
        for module, names in _LOADED_ON_USE.items():
            if name in names:
                globals()[name] = getattr(__import__(f"{__name__}.{module}", fromlist=[name]), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Pattern",
    "RewriteError",
    "Rewriter",
    "apply_patterns",
    "has_no_effects",
    "is_dead",
    "is_speculatable",
    "pattern",
]
