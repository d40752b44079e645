"""The lowerings to the llvm dialect, by name. Their modules are imported only to be run."""

from odsgen.rewrite import Pass


def _lowering(name: str, dialect: str, title: str) -> Pass:
    summary = f"turn {dialect} ops into ops of the llvm dialect"
    return Pass(name, f"odsgen.passes.llvm.from_{dialect}:convert", summary=summary, converts=dialect, title=title)


PASSES = (
    _lowering("convert-arith-to-llvm", "arith", "ArithToLLVMConversionPass"),
    _lowering("convert-cf-to-llvm", "cf", "ConvertControlFlowToLLVMPass"),
    _lowering("convert-func-to-llvm", "func", "ConvertFuncToLLVMPass"),
    _lowering("convert-index-to-llvm", "index", "ConvertIndexToLLVMPass"),
    _lowering("convert-math-to-llvm", "math", "ConvertMathToLLVMPass"),
    _lowering("convert-ub-to-llvm", "ub", "UBToLLVMConversionPass"),
    _lowering("finalize-memref-to-llvm", "memref", "FinalizeMemRefToLLVMConversionPass"),
    Pass(
        "convert-to-llvm",
        "odsgen.passes.llvm.from_all:convert",
        summary="turn arith, cf, func, index, math, memref and ub ops into ops of the llvm dialect",
        title="ConvertToLLVMPass",
    ),
    Pass(
        "reconcile-unrealized-casts",
        "odsgen.passes.llvm.reconcile:reconcile_unrealized_casts",
        summary="remove the casts that conversions left, or say which op keeps one and which pass is missing",
        title="ReconcileUnrealizedCastsPass",
    ),
)
