"""Transforming IR: patterns and their drivers, dialect conversion, passes and the pass manager."""

from __future__ import annotations

from odsgen.rewrite.patterns import Pattern, pattern
from odsgen.rewrite.rewriter import RewriteError, Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite.constants import constant_value
    from odsgen.rewrite.conversion.driver import analyze_conversion, apply_full_conversion, apply_partial_conversion
    from odsgen.rewrite.conversion.failures import ConversionError
    from odsgen.rewrite.conversion.retyping import retyping_pattern
    from odsgen.rewrite.conversion.rewriter import ConversionRewriter
    from odsgen.rewrite.conversion.target import ConversionTarget
    from odsgen.rewrite.conversion.types import TypeConverter
    from odsgen.rewrite.dataflow.constants import ConstantAnalysis
    from odsgen.rewrite.dataflow.forward import ForwardAnalysis
    from odsgen.rewrite.effects import has_no_effects, is_dead, is_speculatable
    from odsgen.rewrite.folding import Folded
    from odsgen.rewrite.greedy.driver import apply_patterns
    from odsgen.rewrite.manager.instruments import IRPrinter, PassInstrument, PassTimer
    from odsgen.rewrite.manager.manager import PassManager
    from odsgen.rewrite.manager.passes import Pass, PipelineError, define_pass
    from odsgen.rewrite.manager.pipeline import Pipeline
    from odsgen.rewrite.manager.registry import PassRegistry
    from odsgen.rewrite.running import remark, warn
    from odsgen.rewrite.symbols import SymbolUses
else:
    # Dialects import this package to declare patterns, and the modules below import dialects.
    _LOADED_ON_USE = {
        "constants": ("constant_value",),
        "conversion.driver": ("analyze_conversion", "apply_full_conversion", "apply_partial_conversion"),
        "conversion.failures": ("ConversionError",),
        "conversion.retyping": ("retyping_pattern",),
        "conversion.rewriter": ("ConversionRewriter",),
        "conversion.target": ("ConversionTarget",),
        "conversion.types": ("TypeConverter",),
        "dataflow.constants": ("ConstantAnalysis",),
        "dataflow.forward": ("ForwardAnalysis",),
        "effects": ("has_no_effects", "is_dead", "is_speculatable"),
        "folding": ("Folded",),
        "greedy.driver": ("apply_patterns",),
        "manager.instruments": ("PassInstrument", "IRPrinter", "PassTimer"),
        "manager.manager": ("PassManager",),
        "manager.passes": ("Pass", "PipelineError", "define_pass"),
        "manager.pipeline": ("Pipeline",),
        "manager.registry": ("PassRegistry",),
        "running": ("remark", "warn"),
        "symbols": ("SymbolUses",),
    }

    def __getattr__(name):
        for module, names in _LOADED_ON_USE.items():
            if name in names:
                globals()[name] = getattr(__import__(f"{__name__}.{module}", fromlist=[name]), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "ConstantAnalysis",
    "ConversionError",
    "ConversionRewriter",
    "ConversionTarget",
    "Folded",
    "ForwardAnalysis",
    "IRPrinter",
    "Pass",
    "PassInstrument",
    "PassManager",
    "PassRegistry",
    "PassTimer",
    "Pattern",
    "Pipeline",
    "PipelineError",
    "RewriteError",
    "Rewriter",
    "SymbolUses",
    "TypeConverter",
    "analyze_conversion",
    "apply_full_conversion",
    "apply_partial_conversion",
    "apply_patterns",
    "constant_value",
    "define_pass",
    "has_no_effects",
    "is_dead",
    "is_speculatable",
    "pattern",
    "remark",
    "retyping_pattern",
    "warn",
]
