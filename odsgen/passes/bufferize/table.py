"""The bufferization pass by name, and the passes that it replaced."""

from odsgen.rewrite import Pass

_LAYOUTS = ("infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map")
_BOUNDARY_OPS = ("alloc_tensor", "dealloc_tensor", "materialize_in_destination", "to_buffer", "to_tensor")

PASSES = (
    Pass(
        "one-shot-bufferize",
        "odsgen.passes.bufferize.one_shot:one_shot_bufferize",
        summary="turn tensors into memrefs, writing in place wherever no older value is still read",
        converts=("tensor", *[f"bufferization.{name}" for name in _BOUNDARY_OPS]),
        choices={"function-boundary-type-conversion": _LAYOUTS},
        title="OneShotBufferizePass",
    ),
)

RETIRED = {
    "arith-bufferize": "one-shot-bufferize",
    "func-bufferize": "one-shot-bufferize=bufferize-function-boundaries",
    "linalg-bufferize": "one-shot-bufferize",
    "scf-bufferize": "one-shot-bufferize",
    "tensor-bufferize": "one-shot-bufferize",
}
