"""`--eliminate-empty-tensors` and `--empty-tensor-to-alloc-tensor`: where a `tensor.empty` gets its memory."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen import ir
from odsgen.rewrite import Rewriter, apply_patterns, pattern
from odsgen.rewrite.navigation import block_of
from odsgen.rewrite.placing import Before, here
from odsgen_dialects import bufferization, tensor
from odsgen_dialects.prelude import DestinationStyleOpInterface, LoopLikeOpInterface

_Insertion = tensor.InsertSliceOp | tensor.ParallelInsertSliceOp | bufferization.MaterializeInDestinationOp


def empty_tensor_to_alloc_tensor(root: ir.Operation) -> None:
    apply_patterns(root, [allocate_empty])


@pattern(tensor.EmptyOp)
def allocate_empty(op: tensor.EmptyOp, rewriter: Rewriter) -> bool:
    rewriter.replace_op(op, bufferization.AllocTensorOp(op.result.type, op.dynamicSizes))
    return True


def eliminate_empty_tensors(root: ir.Operation) -> None:
    """What is computed in an empty tensor and then put somewhere is computed there. Its elements never mattered."""
    dominance = ir.Dominance()
    for op in [op for op in root.walk() if isinstance(op, _Insertion)]:
        if (use := _empty_behind(op)) is None:
            continue
        user, index = use
        empty = user.operands[index]
        point = _place(empty, op.operands[1:], user, dominance)
        if point is not None and _may_write_early(op, point) and _is_same_size(op, empty, user):
            with Before(op, point):
                place = _destination(op)
                user.set_operand(index, place if place.type is empty.type else tensor.CastOp(empty.type, place).dest)


def _empty_behind(insertion: ir.Operation) -> tuple[ir.Operation, int] | None:
    """The use of a `tensor.empty` from which ops that work in place lead to what is inserted."""
    op, index, seen = insertion, 0, set()
    while (value := op.operands[index]) not in seen and (source := value.defining_op) is not None:
        if isinstance(source, tensor.EmptyOp):
            return None if op is insertion else (op, index)
        seen.add(value)
        found = _updated_operand(source, value)
        if found is None:
            return None
        op, index = source, found
    return None


def _updated_operand(op: ir.Operation, result: ir.Value) -> int | None:
    """The operand of which the result is a newer version, with the same sizes."""
    loop, styled = LoopLikeOpInterface.of(op), DestinationStyleOpInterface.of(op)
    given: Sequence[ir.Value] = ()
    if isinstance(op, tensor.CastOp):
        given = op.operands
    elif styled is not None:
        given = styled.destinations()
    elif loop is not None and _is_static(result):  # A loop may change a size that its type leaves open.
        given = loop.initial_values()
    if len(given) != len(op.results) or not (isinstance(op, tensor.CastOp) or given[result.index].type is result.type):
        return None
    # The value may be an input too, and inputs come first.
    same = [at for at, operand in enumerate(op.operands) if operand is given[result.index]]
    return same[-list(given[result.index :]).count(given[result.index])]


def _is_static(value: ir.Value) -> bool:
    return isinstance(value.type, ir.ShapedType) and value.type.has_static_shape


def _place(
    empty: ir.Value, needed: Sequence[ir.Value], user: ir.Operation, dominance: ir.Dominance
) -> ir.Operation | None:
    """The op before which the destination can be taken: the empty tensor's own, or the one after something needed."""
    after = [value.owner.first_op if isinstance(value.owner, ir.Block) else value.owner.next_op for value in needed]
    for point in filter(None, (empty.defining_op, *after)):
        is_early = point.is_ancestor_of(user) or dominance.dominates(point, user)
        if is_early and all(dominance.dominates(value, point) for value in needed):
            return point
    return None


def _is_same_size(insertion: ir.Operation, empty: ir.Value, user: ir.Operation) -> bool:
    """Sizes that the types leave open are known to agree only if the insertion runs whenever the user does."""
    place = insertion.operands[isinstance(insertion, bufferization.MaterializeInDestinationOp)]
    have, want = place.type, empty.type
    if not isinstance(have, ir.RankedType) or not isinstance(want, ir.RankedType) or have.rank != want.rank:
        return False
    if any(ir.DYNAMIC not in pair and pair[0] != pair[1] for pair in zip(have.shape, want.shape, strict=True)):
        return False
    holder = insertion.parent_op if isinstance(insertion, tensor.ParallelInsertSliceOp) else insertion
    return (_is_static(empty) and _is_static(place)) or (
        holder is not None and holder.parent_block is user.parent_block
    )


def _may_write_early(op: ir.Operation, point: ir.Operation) -> bool:
    """A memref changes at once, so nothing else may use it between `point` and the op."""
    if not isinstance(op, bufferization.MaterializeInDestinationOp) or isinstance(op.dest.type, ir.TensorType):
        return True
    if not op.restrict or point.parent_block is not block_of(op):
        return False
    between: ir.Operation | None = point
    while between is not None and between is not op:
        if any(op.dest in inner.operands for inner in between.walk()):
            return False
        between = between.next_op
    return True


def _destination(op: _Insertion) -> ir.Value:
    """The place that the op writes, as a tensor."""
    if not isinstance(op, bufferization.MaterializeInDestinationOp):
        counts = [1, len(op.offsets), len(op.sizes), len(op.strides)]
        attributes = {name: op.attributes[name] for name in ("static_offsets", "static_sizes", "static_strides")}
        attributes["operandSegmentSizes"] = ir.DenseArrayAttr.get(ir.IntegerType.get(32), counts)
        slice = tensor.ExtractSliceOp.create(operands=op.operands[1:], results=[op.source.type], attributes=attributes)
        here().insert(slice)
        return slice.result
    if not isinstance(op.dest.type, ir.MemRefType):
        return op.dest
    del op.attributes["restrict"]  # The new op takes over the promise.
    type = ir.RankedTensorType.get(op.dest.type.shape, op.dest.type.element_type)
    return bufferization.ToTensorOp(type, op.dest, restrict=True, writable=True).result
