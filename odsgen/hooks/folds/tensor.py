"""The folds and canonicalizations of `tensor` that no pattern can state."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds import shaped
from odsgen.hooks.folds.elements import filled, known_integers, known_number
from odsgen.hooks.prelude import views
from odsgen.rewrite.constants import NUMBERS, constant_value, scalar_constant
from odsgen.rewrite.draft import Draft
from odsgen.rewrite.effects import has_no_effects
from odsgen_dialects import tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.hooks.folds.shaped import Mixed
    from odsgen.rewrite import Folded, Rewriter


def _flat_index(shape: Sequence[int], operands: Sequence[ir.Value]) -> int | None:
    """The place in row-major order, if the indices are constants within the shape."""
    indices, flat = known_integers(operands), 0
    if indices is None:
        return None
    for index, size in zip(indices, shape, strict=True):
        if not 0 <= index < size:
            return None
        flat = flat * size + index
    return flat


def fold_extract(op: tensor.ExtractOp) -> Folded:
    source = op.tensor
    producer = source.owner
    if isinstance(producer, tensor.FromElementsOp):
        flat = _flat_index(source.type.shape, op.indices)
        return None if flat is None else producer.elements[flat]
    held = constant_value(source)
    if not isinstance(held, ir.DenseElementsAttr) or held.type is not source.type:
        return None
    flat = 0 if held.is_splat and held.type.element_count else _flat_index(held.type.shape, op.indices)
    return element if flat is not None and isinstance(element := held.element(flat), NUMBERS) else None


def fold_insert(op: tensor.InsertOp) -> Folded:
    scalar = constant_value(op.scalar)
    return op.dest if scalar is not None and scalar is scalar_constant(op.dest) else None


def fold_from_elements(op: tensor.FromElementsOp) -> Folded:
    type = op.result.type
    holds_numbers = isinstance(type.element_type, ir.IntegerType | ir.IndexType | ir.FloatType)
    if holds_numbers and all(map(known_number, op.elements)):
        return ir.DenseElementsAttr.get(type, map(constant_value, op.elements))
    return None


def fold_splat(op: tensor.SplatOp) -> Folded:
    held = known_number(op.input)
    return None if held is None else filled(op.aggregate.type, held)


def fold_reshaped_constant(op: ir.Operation) -> Folded:
    """The same elements in the result's shape."""
    held, type = constant_value(op.operands[0]), op.results[0].type
    if not (isinstance(held, ir.DenseElementsAttr) and held.type is op.operands[0].type and type.has_static_shape):
        return None
    return ir.DenseElementsAttr.from_data(type, held._data) if type.element_count == held.type.element_count else None


def fold_extract_slice(op: tensor.ExtractSliceOp) -> Folded:
    held, type = scalar_constant(op.source), op.result.type
    return filled(type, held) if isinstance(held, NUMBERS) and held.type is type.element_type else None


def canonicalize_extract(op: tensor.ExtractOp, rewriter: Rewriter) -> bool:
    """An element of a generated tensor is computed where it is needed."""
    producer = op.tensor.owner
    if not isinstance(producer, tensor.GenerateOp) or not has_no_effects(producer):
        return False
    *body, end = producer.body.entry
    mapping: dict[ir.Value, ir.Value] = dict(zip(producer.body.arguments, op.indices, strict=True))
    for inner in body:
        rewriter.insert(inner.clone(mapping))
    rewriter.replace_op(op, mapping.get(end.operands[0], end.operands[0]))
    return True


def _cast(value: ir.Value, type: ir.Type) -> ir.Value:
    return value if value.type is type else tensor.cast(type, value)


def canonicalize_empty(op: tensor.EmptyOp, rewriter: Rewriter) -> bool:
    """Constant sizes move into the type."""
    type = op.result.type
    sizes, shape = views.split_mixed_list(shaped.with_constants(op.dynamicSizes, type.shape))
    if len(sizes) < len(op.dynamicSizes):
        with Draft(op, rewriter) as draft:
            return draft.replace(_cast(tensor.empty(type.with_shape(shape), sizes), type))
    return False


def canonicalize_extract_slice(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> bool:
    """Constant operands move into the attributes, and sizes into the type."""
    lists, type = shaped.slice_with_constants(op), op.result.type
    dropped = views.dropped_dimensions(op.static_sizes.values, type.shape)
    if lists and dropped is not None:
        with Draft(op, rewriter) as draft:
            known = type.with_shape(shaped.without_dimensions(lists[1], dropped))
            operands, numbers = views.split_slice(*lists)
            return draft.replace(_cast(tensor.extract_slice(known, op.source, *operands, *numbers), type))
    return False


def canonicalize_insert_slice(op: tensor.InsertSliceOp, rewriter: Rewriter) -> bool:
    """Constant operands move into the attributes; sizes only where the source was known to have them before a cast."""
    lists = shaped.slice_with_constants(op)
    if lists is None:
        return False
    cast = op.source.owner
    if (
        isinstance(cast, tensor.CastOp)
        and shaped.follows_from(cast.dest.type, [cast.source.type])
        and _insert_instead(op, cast.source, lists, rewriter)
    ):
        return True
    return _insert_instead(op, op.source, (lists[0], views.mixed_list(op.sizes, op.static_sizes), lists[2]), rewriter)


def _insert_instead(
    op: tensor.InsertSliceOp, source: ir.Value, lists: tuple[Mixed, Mixed, Mixed], rewriter: Rewriter
) -> bool:
    operands, numbers = views.split_slice(*lists)
    if sum(map(len, operands)) < len(op.offsets) + len(op.sizes) + len(op.strides):
        with Draft(op, rewriter) as draft:
            return draft.replace(tensor.insert_slice(source, op.dest, *operands, *numbers))
    return False
