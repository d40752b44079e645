"""The lowerings above the llvm dialect, by name. Their modules are imported only to be run."""

from odsgen.rewrite import Pass

_TO_LLVM = (
    "convert-shape-to-std",
    "convert-elementwise-to-linalg",
    "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}",
    "convert-linalg-to-loops",
    "expand-realloc",
    "convert-scf-to-cf",
    "expand-strided-metadata",
    "convert-to-llvm",
    "reconcile-unrealized-casts",
)

PASSES = (
    Pass(
        "convert-shape-to-std",
        "odsgen.passes.lowering.shapes:convert_shape_to_std",
        summary="turn shape ops into arith, scf and tensor ops",
        converts="shape",
        title="ConvertShapeToStandardPass",
    ),
    Pass(
        "convert-elementwise-to-linalg",
        "odsgen.passes.lowering.elementwise:convert_elementwise_to_linalg",
        summary="turn elementwise ops on ranked tensors into linalg.generic",
        title="ConvertElementwiseToLinalgPass",
    ),
    Pass(
        "convert-linalg-to-loops",
        "odsgen.passes.lowering.loops:convert_linalg_to_loops",
        summary="turn linalg ops on memrefs into scf.for loops",
        converts="linalg",
        title="ConvertLinalgToLoopsPass",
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
    Pass("lower-to-llvm", pipeline=",".join(_TO_LLVM), summary="run every lowering from tensors to the llvm dialect"),
)

RETIRED = {"convert-std-to-llvm": "convert-to-llvm"}
