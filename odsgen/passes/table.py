"""The general passes, by name. Their modules are imported only to be run."""

from odsgen.rewrite import Pass

PASSES = (
    Pass(
        "canonicalize",
        "odsgen.passes.canonicalize:canonicalize",
        summary="fold ops, apply their patterns, and erase dead ops and unreachable blocks",
        choices={"region-simplify": ("disabled", "normal", "aggressive")},
        title="Canonicalizer",
    ),
    Pass("cse", "odsgen.passes.cse:cse", summary="replace an op by an equal one that dominates it", title="CSE"),
    Pass(
        "loop-invariant-code-motion",
        "odsgen.passes.licm:hoist_invariants",
        summary="move ops that give the same result in every iteration out of their loops",
    ),
    Pass(
        "symbol-dce",
        "odsgen.passes.symbol_dce:erase_dead_symbols",
        summary="erase private symbols that nothing live refers to",
        title="SymbolDCE",
    ),
    Pass(
        "convert-scf-to-cf",
        "odsgen.passes.scf_to_cf:convert_scf_to_cf",
        summary="turn structured control flow into branches",
        converts=("scf",),
        title="SCFToControlFlowPass",
    ),
)

RETIRED = {"convert-scf-to-std": "convert-scf-to-cf"}
