"""The folds of `shape` on known shapes. What would be an error at run time is left to happen there."""

from __future__ import annotations

from itertools import zip_longest
from math import prod

from odsgen import ir
from odsgen.hooks.folds.elements import index_attribute, known_integer, known_integers
from odsgen.hooks.folds.regions import inline_in_place_of
from odsgen.rewrite.constants import constant_value
from odsgen_dialects import shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.rewrite import Folded, Rewriter

    Extents = tuple[int, ...]

_MOST_EXTENTS = 1 << 16  # A splat may stand for any number of them.


def _partly_known(value: ir.Value) -> Extents | None:
    """The extents of a constant, or those that the type of a `shape_of` operand gives, dynamic ones included."""
    producer, held = value.owner, constant_value(value)
    if isinstance(producer, shape.ShapeOfOp):
        return producer.arg.type.shape if isinstance(producer.arg.type, ir.RankedType) else None
    if isinstance(held, ir.DenseElementsAttr) and held.type.element_count <= _MOST_EXTENTS:
        extents = tuple(held.values())
        return extents if all(extent >= 0 for extent in extents) else None
    return None


def _known(value: ir.Value) -> Extents | None:
    extents = _partly_known(value)
    return None if extents is None or ir.DYNAMIC in extents else extents


def _all_known(values: Sequence[ir.Value]) -> list[Extents] | None:
    shapes = [extents for value in values if (extents := _known(value)) is not None]
    return shapes if len(shapes) == len(values) else None


def _attribute(extents: Sequence[int] | None) -> ir.Attribute | None:
    if extents is None or any(extent < 0 for extent in extents):
        return None
    return ir.DenseElementsAttr.get(ir.RankedTensorType.get([len(extents)], ir.IndexType.get()), extents)


def _broadcast(shapes: Sequence[Extents] | None) -> list[int] | None:
    columns = [set(column) - {1} for column in zip_longest(*map(reversed, shapes or ()), fillvalue=1)]
    if shapes is None or any(len(column) > 1 for column in columns):
        return None
    return [max(column, default=1) for column in reversed(columns)]


def fold_shape_of(op: shape.ShapeOfOp) -> Folded:
    return _attribute(_known(op.result))


def fold_same_extents(op: ir.Operation) -> Folded:
    return _attribute(_known(op.operands[0]))


def fold_from_extents(op: shape.FromExtentsOp) -> Folded:
    return _attribute(known_integers(op.extents))


def fold_rank(op: shape.RankOp) -> Folded:
    extents = _partly_known(op.shape)
    return None if extents is None else index_attribute(len(extents))


def fold_num_elements(op: shape.NumElementsOp) -> Folded:
    extents = _known(op.shape)
    return None if extents is None else index_attribute(prod(extents))


def fold_get_extent(op: shape.GetExtentOp) -> Folded:
    extents, dimension = _partly_known(op.shape), known_integer(op.dim)
    if extents is None or dimension is None or not 0 <= dimension < len(extents) or extents[dimension] == ir.DYNAMIC:
        return None
    return index_attribute(extents[dimension])


def fold_any(op: shape.AnyOp) -> Folded:
    return next((_attribute(extents) for value in op.inputs if (extents := _known(value)) is not None), None)


def fold_broadcast(op: shape.BroadcastOp) -> Folded:
    deciding = list(dict.fromkeys(value for value in op.shapes if _known(value) != ()))
    if len(deciding) == 1 and deciding[0].type is op.result.type:
        return deciding[0]
    return _attribute(_broadcast(_all_known(op.shapes)))


def fold_concat(op: shape.ConcatOp) -> Folded:
    shapes = _all_known(op.operands)
    return None if shapes is None else _attribute(shapes[0] + shapes[1])


def fold_split_at(op: shape.SplitAtOp) -> Folded:
    extents, at = _known(op.operand), known_integer(op.index)
    if extents is None or at is None or abs(at) > len(extents):
        return None
    head, tail = _attribute(extents[:at]), _attribute(extents[at:])
    return None if head is None or tail is None else (head, tail)


def _are_equal(values: Sequence[ir.Value]) -> bool | None:
    shapes = _all_known(values)
    return True if len(set(values)) < 2 else None if shapes is None else len(set(shapes)) == 1


def _are_broadcastable(values: Sequence[ir.Value]) -> bool | None:
    if len({value for value in values if _partly_known(value) != ()}) < 2:
        return True
    shapes = _all_known(values)
    return None if shapes is None else _broadcast(shapes) is not None


def fold_shape_eq(op: shape.ShapeEqOp) -> Folded:
    return None if (truth := _are_equal(op.shapes)) is None else ir.BoolAttr.get(truth)


def fold_is_broadcastable(op: shape.IsBroadcastableOp) -> Folded:
    return None if (truth := _are_broadcastable(op.shapes)) is None else ir.BoolAttr.get(truth)


def fold_cstr_eq(op: shape.CstrEqOp) -> Folded:
    return ir.BoolAttr.get(True) if _are_equal(op.shapes) else None


def fold_cstr_broadcastable(op: shape.CstrBroadcastableOp) -> Folded:
    return ir.BoolAttr.get(True) if _are_broadcastable(op.shapes) else None


def fold_assuming_all(op: shape.AssumingAllOp) -> Folded:
    open_questions = tuple(dict.fromkeys(witness for witness in op.inputs if not known_integer(witness)))
    if len(open_questions) < 2:
        return open_questions[0] if open_questions else ir.BoolAttr.get(True)
    if open_questions == op.inputs:
        return None
    op.operands = open_questions
    return ()


def canonicalize_assuming(op: shape.AssumingOp, rewriter: Rewriter) -> bool:
    if not known_integer(op.witness):
        return False
    inline_in_place_of(op, op.doRegion, rewriter)
    return True
