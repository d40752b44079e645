"""`--convert-elementwise-to-linalg`: turns elementwise ops on ranked tensors into `linalg.generic`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from odsgen import ir
from odsgen.hooks.linalg.indexing import projection
from odsgen.passes.lowering.indices import as_value, shape_of, size_of
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen_dialects import linalg, tensor


def convert_elementwise_to_linalg(root: ir.Operation) -> None:
    target = ConversionTarget()
    target.add_dynamically_legal(ir.Operation, when=lambda op: not is_elementwise_on_tensors(op))
    apply_partial_conversion(root, target, [elementwise_to_generic])


def is_elementwise_on_tensors(op: ir.Operation) -> bool:
    return "ElementwiseMappable" in op.traits and any(isinstance(value.type, ir.TensorType) for value in op.operands)


@pattern(ir.Operation)
def elementwise_to_generic(op: ir.Operation, rewriter: Rewriter) -> bool:
    if any(isinstance(value.type, ir.UnrankedTensorType) for value in (*op.operands, *op.results)):
        return rewriter.decline("a loop nest needs ranked tensors")

    def on_elements(elements: Sequence[ir.Value]) -> Sequence[ir.Value]:
        types = [result.type.element_type for result in op.results]
        return rewriter.insert(type(op).create(operands=elements, results=types, attributes=op.attributes)).results

    rewriter.replace_op(op, build_elementwise(op.operands, _destinations(op), on_elements))
    return True


def _destinations(op: ir.Operation) -> list[ir.Value]:
    """An operand of the result's type, whose buffer may then be used again, or else an empty tensor."""
    tensors = [value for value in op.operands if isinstance(value.type, ir.TensorType)]
    found: list[ir.Value] = []
    for result in op.results:
        alike = next((value for value in tensors if value.type == result.type and value not in found), None)
        if alike is None:
            dynamic = [at for at, size in enumerate(shape_of(result)) if size == ir.DYNAMIC]
            alike = tensor.EmptyOp(result.type, [as_value(size_of(tensors[0], at)) for at in dynamic]).result
        found.append(alike)
    return found


def build_elementwise(
    inputs: Sequence[ir.Value], outputs: Sequence[ir.Value], compute: Callable[[Sequence[ir.Value]], Sequence[ir.Value]]
) -> linalg.GenericOp:
    """A `linalg.generic` that gives each place in `outputs` what `compute` builds from the inputs' elements there."""
    rank = len(shape_of(outputs[0]))
    is_indexed = [isinstance(value.type, ir.TensorType | ir.BaseMemRefType) for value in (*inputs, *outputs)]
    maps = [projection(rank, range(rank if indexed else 0)) for indexed in is_indexed]
    kinds = [linalg.IteratorTypeAttr.get("parallel")] * rank
    generic = linalg.GenericOp(inputs, outputs, ir.ArrayAttr.get(maps), ir.ArrayAttr.get(kinds))
    body = generic.region.entry
    with ir.InsertionPoint(body):
        linalg.YieldOp(compute(body.arguments[: len(inputs)]))
    return generic
