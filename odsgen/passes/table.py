"""Every bundled pass by name. Their modules are imported only to be run, and their titles are `mlir-opt`'s."""

from odsgen.rewrite import Pass

_GENERAL = (
    Pass(
        "canonicalize",
        "odsgen.passes.general.canonicalize:canonicalize",
        summary="fold ops, apply their patterns, and erase dead ops, blocks and block arguments",
        choices={"region-simplify": ("disabled", "normal", "aggressive")},
        title="Canonicalizer",
    ),
    Pass(
        "cse", "odsgen.passes.general.cse:cse", summary="replace an op by an equal one that dominates it", title="CSE"
    ),
    Pass(
        "inline",
        "odsgen.passes.general.inline.order:inline",
        summary="replace calls by the bodies of their functions, and erase private functions that are left unused",
        title="Inliner",
    ),
    Pass(
        "sccp",
        "odsgen.passes.general.sccp:propagate_constants",
        summary="replace values that are constant on every path through branches, regions and calls",
        title="SCCP",
    ),
    Pass(
        "loop-invariant-code-motion",
        "odsgen.passes.general.licm:hoist_invariants",
        summary="move ops that give the same result in every iteration out of their loops",
    ),
    Pass(
        "symbol-dce",
        "odsgen.passes.general.symbol_dce:erase_dead_symbols",
        summary="erase private symbols that nothing live refers to",
        title="SymbolDCE",
    ),
    Pass(
        "strip-debuginfo",
        "odsgen.passes.general.strip_debuginfo:strip_debuginfo",
        summary="make every location unknown",
        title="StripDebugInfo",
    ),
    Pass(
        "mlir-opt",
        "odsgen.passes.general.mlir_opt:run_mlir_opt",
        summary="hand the module to mlir-opt, to run passes of MLIR's own, and read the result back",
    ),
    Pass(
        "view-op-graph",
        "odsgen.passes.general.view_op_graph:view_op_graph",
        summary="print the ops and the values between them to standard error, for Graphviz",
        title="ViewOpGraphPass",
    ),
)

_BOUNDARY_OPS = ("alloc_tensor", "dealloc_tensor", "materialize_in_destination", "to_buffer", "to_tensor")
_LAYOUTS = ("infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map")

_BUFFERIZE = Pass(
    "one-shot-bufferize",
    "odsgen.passes.bufferize.one_shot:one_shot_bufferize",
    summary="turn tensors into memrefs, writing in place wherever no older value is still read",
    converts=("tensor", *[f"bufferization.{name}" for name in _BOUNDARY_OPS]),
    choices={"function-boundary-type-conversion": _LAYOUTS, "unknown-type-conversion": _LAYOUTS[1:]},
    title="OneShotBufferizePass",
)

_AROUND_BUFFERIZE = (
    Pass(
        "eliminate-empty-tensors",
        "odsgen.passes.bufferize.empty_tensors:eliminate_empty_tensors",
        summary="compute a tensor in the place where it is inserted, and not in a tensor.empty",
        title="EmptyTensorEliminationPass",
    ),
    Pass(
        "empty-tensor-to-alloc-tensor",
        "odsgen.passes.bufferize.empty_tensors:empty_tensor_to_alloc_tensor",
        summary="turn tensor.empty into bufferization.alloc_tensor",
        title="EmptyTensorToAllocTensorPass",
    ),
    Pass(
        "buffer-deallocation-pipeline",
        "odsgen.passes.deallocate.ownership:free_buffers",
        summary="free each buffer once nothing needs it, and give callers the buffers that functions return",
    ),
    Pass(
        "convert-bufferization-to-memref",
        "odsgen.passes.deallocate.to_memref:convert_bufferization_to_memref",
        summary="turn bufferization.clone and dealloc into memref, arith and scf ops",
        converts=("bufferization.clone", "bufferization.dealloc"),
        title="ConvertBufferizationToMemRefPass",
    ),
)

_LOWERING = (
    Pass(
        "lower-affine",
        "odsgen.passes.lowering.affine_to_std:lower_affine",
        summary="turn affine ops into arith, scf, memref and vector ops",
        converts="affine",
        title="LowerAffinePass",
    ),
    Pass(
        "convert-shape-to-std",
        "odsgen.passes.lowering.shape_to_std:convert_shape_to_std",
        summary="turn shape ops into arith, scf and tensor ops",
        converts="shape",
        title="ConvertShapeToStandardPass",
    ),
    Pass(
        "convert-elementwise-to-linalg",
        "odsgen.passes.lowering.elementwise_to_linalg:convert_elementwise_to_linalg",
        summary="turn elementwise ops on ranked tensors into linalg.generic",
        title="ConvertElementwiseToLinalgPass",
    ),
    Pass(
        "linalg-generalize-named-ops",
        "odsgen.passes.lowering.generalize_linalg:generalize_named_ops",
        summary="turn named linalg ops, and other structured ops, into linalg.generic",
        title="LinalgGeneralizeNamedOpsPass",
    ),
    Pass(
        "convert-linalg-to-loops",
        "odsgen.passes.lowering.linalg_to_loops:convert_linalg_to_loops",
        summary="turn linalg ops on memrefs into scf.for loops",
        converts="linalg",
        title="ConvertLinalgToLoopsPass",
    ),
    Pass(
        "convert-scf-to-cf",
        "odsgen.passes.lowering.scf_to_cf:convert_scf_to_cf",
        summary="turn structured control flow into branches",
        converts="scf",
        title="SCFToControlFlowPass",
    ),
    Pass(
        "convert-math-to-libm",
        "odsgen.passes.lowering.math_to_libm:convert_math_to_libm",
        summary="turn math ops into calls of the C library",
        title="ConvertMathToLibmPass",
    ),
    Pass(
        "arith-expand",
        "odsgen.passes.lowering.arith_expand:arith_expand",
        summary="spell out rounding divisions, minima and maxima in simpler arith ops",
        title="ArithExpandOpsPass",
    ),
    Pass(
        "memref-expand",
        "odsgen.passes.lowering.memref_expand:memref_expand",
        summary="turn a memref.reshape with a ranked result into memref.reinterpret_cast",
        title="ExpandOpsPass",
    ),
    Pass(
        "expand-realloc",
        "odsgen.passes.lowering.memref_expand:expand_realloc",
        summary="turn memref.realloc into an allocation and a copy, for when the buffer must grow",
        converts="memref.realloc",
        title="ExpandReallocPass",
    ),
    Pass(
        "expand-strided-metadata",
        "odsgen.passes.lowering.strided_metadata:expand_strided_metadata",
        summary="turn views of memrefs into arithmetic on offsets, sizes and strides",
        converts=("memref.subview", "memref.expand_shape", "memref.collapse_shape"),
        title="ExpandStridedMetadataPass",
    ),
)


def _to_llvm(name: str, dialect: str, title: str, choices: dict[str, tuple[str, ...]] | None = None) -> Pass:
    function = f"odsgen.passes.llvm.passes:{name.replace('-', '_')}"
    summary = f"turn {dialect} ops into ops of the llvm dialect"
    return Pass(name, function, summary=summary, converts=dialect, choices=choices, title=title)


_LLVM = (
    _to_llvm("convert-arith-to-llvm", "arith", "ArithToLLVMConversionPass"),
    _to_llvm("convert-cf-to-llvm", "cf", "ConvertControlFlowToLLVMPass"),
    _to_llvm(
        "convert-complex-to-llvm",
        "complex",
        "ConvertComplexToLLVMPass",
        choices={"complex-range": ("improved", "basic", "none")},
    ),
    _to_llvm("convert-func-to-llvm", "func", "ConvertFuncToLLVMPass"),
    _to_llvm("convert-index-to-llvm", "index", "ConvertIndexToLLVMPass"),
    _to_llvm("convert-math-to-llvm", "math", "ConvertMathToLLVMPass"),
    _to_llvm("convert-ub-to-llvm", "ub", "UBToLLVMConversionPass"),
    _to_llvm("finalize-memref-to-llvm", "memref", "FinalizeMemRefToLLVMConversionPass"),
    Pass(
        "convert-to-llvm",
        "odsgen.passes.llvm.passes:convert_to_llvm",
        summary="turn arith, cf, complex, func, index, math, memref and ub ops into ops of the llvm dialect",
        converts=("arith", "cf", "complex", "func", "index", "math", "memref", "ub"),
        title="ConvertToLLVMPass",
    ),
    Pass(
        "llvm-request-c-wrappers",
        "odsgen.passes.llvm.c_interface:request_c_wrappers",
        summary="mark every function llvm.emit_c_interface, so that it gets a wrapper for C",
        anchor="func.func",
        title="LLVMRequestCWrappersPass",
    ),
    Pass(
        "reconcile-unrealized-casts",
        "odsgen.passes.llvm.reconcile:reconcile_unrealized_casts",
        summary="remove the casts that conversions left, or say which op keeps one and which pass is missing",
        title="ReconcileUnrealizedCastsPass",
    ),
)

_WHOLE_LOWERING = Pass(
    "lower-to-llvm",
    pipeline="""
        lower-affine,
        convert-shape-to-std,
        convert-elementwise-to-linalg,
        one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},
        convert-bufferization-to-memref,
        convert-linalg-to-loops,
        expand-realloc,
        convert-scf-to-cf,
        expand-strided-metadata,
        convert-to-llvm,
        reconcile-unrealized-casts
    """,
    summary="run every lowering from tensors to the llvm dialect",
)

PASSES = (*_GENERAL, _BUFFERIZE, *_AROUND_BUFFERIZE, *_LOWERING, *_LLVM, _WHOLE_LOWERING)

# Passes of older versions of MLIR, which old tutorials still name, and their successors.
RETIRED = {
    "arith-bufferize": "one-shot-bufferize",
    "func-bufferize": "one-shot-bufferize=bufferize-function-boundaries",
    "linalg-bufferize": "one-shot-bufferize",
    "scf-bufferize": "one-shot-bufferize",
    "tensor-bufferize": "one-shot-bufferize",
    "convert-scf-to-std": "convert-scf-to-cf",
    "convert-std-to-llvm": "convert-to-llvm",
}
