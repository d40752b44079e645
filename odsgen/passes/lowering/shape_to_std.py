"""`--convert-shape-to-std`: a shape becomes a tensor of extents, a size an index, and a constraint an assertion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeVar

from odsgen import ir
from odsgen.hooks.tensor import build_extract_slice
from odsgen.passes.lowering.indices import Index, accumulate, as_value, as_values, multiply, size_of, sizes_of
from odsgen.rewrite import (
    ConversionRewriter,
    ConversionTarget,
    Pattern,
    TypeConverter,
    apply_partial_conversion,
    pattern,
)
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import arith, cf, memref, scf, shape, tensor

_INDEX = ir.IndexType.get()
_I1 = ir.IntegerType.get(1)
_EXTENTS = ir.RankedTensorType.get([ir.DYNAMIC], _INDEX)
_LOWERED_TYPES: dict[type[ir.Type], ir.Type] = {
    shape.ShapeType: _EXTENTS,
    shape.SizeType: _INDEX,
    shape.WitnessType: _I1,
}

_Lowering = TypeVar("_Lowering", bound=Callable[..., ir.Value | Sequence[ir.Value]])

_PATTERNS: list[Pattern] = []


def convert_shape_to_std(root: ir.Operation) -> None:
    for op in root.walk():
        _check_types(op)
    converter = TypeConverter()
    for type_class in _LOWERED_TYPES:
        converter.add_rule(type_class, lambda old: _LOWERED_TYPES[type(old)])
    apply_partial_conversion(
        root, ConversionTarget(illegal=[shape]), [*_PATTERNS, reduce_to_loop, inline_assuming], converter
    )


def _check_types(op: ir.Operation) -> None:
    """These types can hold an error, which would be lost on whoever gets them outside the shape dialect."""
    if not op.name.startswith("shape."):
        for value in (*op.operands, *op.results, *[each for region in op.regions for each in region.arguments]):
            if type(value.type) in _LOWERED_TYPES:
                raise op.error(f"has a {value.type}, which can only be lowered between shape ops")


def _lowers(*roots: type[ir.Operation]) -> Callable[[_Lowering], _Lowering]:
    """Add a pattern for a function that takes the op and its converted operands, and builds the results."""

    def add_pattern(build: _Lowering) -> _Lowering:
        def apply(op: ir.Operation, rewriter: ConversionRewriter) -> bool:
            if any(isinstance(value.type, shape.ValueShapeType) for value in op.operands):
                return rewriter.decline("a !shape.value_shape has no lowering")
            built = build(op, *rewriter.converted_all(op.operands))
            pairs = zip([built] if isinstance(built, ir.Value) else built, op.results, strict=True)
            rewriter.replace_op(op, [_cast(value, rewriter.convert_type(result.type)) for value, result in pairs])
            return True

        _PATTERNS.append(Pattern(roots, apply, name=build.__name__.lstrip("_")))
        return build

    return add_pattern


def _cast(value: ir.Value, type: ir.Type) -> ir.Value:
    if value.type == type:
        return value
    if _EXTENTS not in (value.type, type):  # Two static lengths may differ, on a path that never runs.
        value = tensor.cast(_EXTENTS, value)
    return tensor.cast(type, value)


def _from_extents(extents: Sequence[Index]) -> ir.Value:
    return tensor.FromElementsOp.with_element_type(_INDEX, as_values(extents)).result


def _generate(rank: ir.Value, extent: Callable[[ir.Value], ir.Value]) -> ir.Value:
    op = tensor.GenerateOp(_EXTENTS, [rank])
    with ir.InsertionPoint(op.body.entry):
        tensor.YieldOp(extent(op.body.arguments[0]))
    return op.result


def _rank(extents: ir.Value) -> ir.Value:
    return as_value(size_of(extents, 0))


def _extent(extents: ir.Value, dimension: Index) -> ir.Value:
    return tensor.ExtractOp(extents, [as_value(dimension)]).result


def _truth(holds: bool) -> ir.Value:
    return arith.ConstantOp(ir.BoolAttr.get(holds)).result


def _both(left: ir.Value, right: ir.Value) -> ir.Value:
    return arith.AndIOp(left, right).result


def _equal(left: ir.Value, right: Index) -> ir.Value:
    return arith.CmpIOp("eq", left, as_value(right)).result


def _either(
    condition: ir.Value, type: ir.Type, then: Callable[[], ir.Value], other: Callable[[], ir.Value]
) -> ir.Value:
    choice = scf.IfOp([type], condition)
    for block, build in ((choice.thenRegion.entry, then), (choice.elseRegion.entry, other)):
        with ir.InsertionPoint(block):
            scf.YieldOp([build()])
    return choice.results[0]


# Sizes


@_lowers(shape.ConstSizeOp)
def _const_size(op: shape.ConstSizeOp) -> ir.Value:
    return as_value(op.value.value)


@_lowers(shape.AddOp, shape.MulOp, shape.DivOp)
def _arithmetic(op: ir.Operation, left: ir.Value, right: ir.Value) -> ir.Value:
    build: dict[str, Any] = {"shape.add": arith.AddIOp, "shape.mul": arith.MulIOp, "shape.div": arith.FloorDivSIOp}
    result: ir.Value = build[op.name](left, right).result
    return result


@_lowers(shape.IndexToSizeOp, shape.SizeToIndexOp, shape.FromExtentTensorOp, shape.ToExtentTensorOp, shape.AnyOp)
def _first_operand(op: ir.Operation, *operands: ir.Value) -> ir.Value:
    if not operands:
        raise op.error("has no operand to choose")
    return operands[0]


@_lowers(shape.RankOp)
def _rank_of_shape(op: shape.RankOp, extents: ir.Value) -> ir.Value:
    return _rank(extents)


@_lowers(shape.GetExtentOp)
def _get_extent(op: shape.GetExtentOp, extents: ir.Value, dimension: ir.Value) -> ir.Value:
    return _extent(extents, dimension)


@_lowers(shape.DimOp)
def _dim(op: shape.DimOp, value: ir.Value, dimension: ir.Value) -> ir.Value:
    return _dimension(op, value, dimension)


def _dimension(op: ir.Operation, value: ir.Value, dimension: ir.Value) -> ir.Value:
    if isinstance(value.type, ir.BaseMemRefType):
        return memref.DimOp(value, dimension).result
    if isinstance(value.type, ir.TensorType):
        return tensor.DimOp(value, dimension).result
    return _extent(_shape_of(op, value), dimension)


@_lowers(shape.NumElementsOp)
def _num_elements(op: shape.NumElementsOp, extents: ir.Value) -> ir.Value:
    return accumulate(_rank(extents), as_value(1), lambda at, count: multiply(count, _extent(extents, at)))


# Shapes


@_lowers(shape.ConstShapeOp)
def _const_shape(op: shape.ConstShapeOp) -> ir.Value:
    return _from_extents(op.shape.values())


@_lowers(shape.FromExtentsOp)
def _from_sizes(op: shape.FromExtentsOp, *sizes: ir.Value) -> ir.Value:
    return _from_extents(sizes)


@_lowers(shape.ShapeOfOp)
def _shape_of(op: ir.Operation, value: ir.Value) -> ir.Value:
    type = value.type
    if isinstance(type, ir.RankedTensorType | ir.MemRefType):
        return _from_extents(sizes_of(value))
    if isinstance(type, ir.VectorType):
        if any(type.scalable_dims):
            raise op.error("cannot be lowered for a scalable vector")
        return _from_extents(type.shape)
    rank = tensor.RankOp(value).result if isinstance(type, ir.TensorType) else memref.RankOp(value).result
    return _generate(rank, lambda dimension: _dimension(op, value, dimension))


@_lowers(shape.MaxOp, shape.MinOp)
def _extremum(op: ir.Operation, left: ir.Value, right: ir.Value) -> ir.Value:
    pick = arith.MaxSIOp if isinstance(op, shape.MaxOp) else arith.MinSIOp
    if left.type == _INDEX:
        return pick(left, right).result
    return _generate(_rank(left), lambda at: pick(_extent(left, at), _extent(right, at)).result)


@_lowers(shape.ConcatOp)
def _concat(op: shape.ConcatOp, left: ir.Value, right: ir.Value) -> ir.Value:
    return tensor.ConcatOp(_EXTENTS, 0, [_cast(left, _EXTENTS), _cast(right, _EXTENTS)]).result


@_lowers(shape.SplitAtOp)
def _split_at(op: shape.SplitAtOp, extents: ir.Value[ir.RankedTensorType], index: ir.Value) -> list[ir.Value]:
    rank = _rank(extents)
    cut = arith.SelectOp(arith.CmpIOp("slt", index, as_value(0)), arith.AddIOp(index, rank), index).result
    head = build_extract_slice(extents, [0], [cut], [1])
    return [head.result, build_extract_slice(extents, [cut], [arith.SubIOp(rank, cut).result], [1]).result]


# Broadcasting, which aligns shapes at their ends


def _padded_extent(extents: ir.Value, rank: ir.Value, dimension: ir.Value) -> ir.Value:
    """The extent after ones have been put in front of the shape, up to `rank`."""
    own = arith.SubIOp(dimension, arith.SubIOp(rank, _rank(extents))).result
    is_padding = arith.CmpIOp("slt", own, as_value(0)).result
    return _either(is_padding, _INDEX, lambda: as_value(1), lambda: _extent(extents, own))


def _largest_rank(shapes: Sequence[ir.Value]) -> ir.Value:
    return reduce(lambda a, b: arith.MaxUIOp(a, b).result, map(_rank, shapes)) if shapes else as_value(0)


def _broadcast_extent(extents: Sequence[ir.Value]) -> ir.Value:
    return reduce(lambda a, b: arith.SelectOp(_equal(b, 1), a, b).result, extents) if extents else as_value(1)


@_lowers(shape.BroadcastOp)
def _broadcast(op: shape.BroadcastOp, *shapes: ir.Value) -> ir.Value:
    rank = _largest_rank(shapes)
    return _generate(rank, lambda at: _broadcast_extent([_padded_extent(each, rank, at) for each in shapes]))


@_lowers(shape.IsBroadcastableOp)
def _is_broadcastable(op: ir.Operation, *shapes: ir.Value) -> ir.Value:
    rank = _largest_rank(shapes)

    def agree(dimension: ir.Value, so_far: ir.Value) -> ir.Value:
        extents = [_padded_extent(each, rank, dimension) for each in shapes]
        common = _broadcast_extent(extents)
        return reduce(_both, [arith.OrIOp(_equal(each, 1), _equal(each, common)).result for each in extents], so_far)

    return accumulate(rank, _truth(True), agree)


# Comparisons and constraints


@_lowers(shape.ShapeEqOp)
def _shape_eq(op: ir.Operation, *shapes: ir.Value) -> ir.Value:
    return reduce(_both, [_same_shape(shapes[0], other) for other in shapes[1:]]) if shapes[1:] else _truth(True)


def _same_shape(left: ir.Value, right: ir.Value) -> ir.Value:
    def agree(at: ir.Value, so_far: ir.Value) -> ir.Value:
        return _both(so_far, _equal(_extent(left, at), _extent(right, at)))

    rank = _rank(left)
    return _either(
        _equal(rank, _rank(right)), _I1, lambda: accumulate(rank, _truth(True), agree), lambda: _truth(False)
    )


def _required(condition: ir.Value, message: str) -> ir.Value:
    cf.AssertOp(condition, message)
    return condition


@_lowers(shape.MeetOp)
def _meet(op: shape.MeetOp, left: ir.Value, right: ir.Value) -> ir.Value:
    is_same = _equal(left, right) if left.type == _INDEX else _same_shape(left, right)
    _required(is_same, op.error_.value if op.error_ else "required equal operands")
    return left


@_lowers(shape.CstrBroadcastableOp)
def _require_broadcastable(op: ir.Operation, *shapes: ir.Value) -> ir.Value:
    return _required(_is_broadcastable(op, *shapes), "required broadcastable shapes")


@_lowers(shape.CstrEqOp)
def _require_equal(op: ir.Operation, *shapes: ir.Value) -> ir.Value:
    return _required(_shape_eq(op, *shapes), "required equal shapes")


@_lowers(shape.CstrRequireOp)
def _require(op: shape.CstrRequireOp, condition: ir.Value) -> ir.Value:
    return _required(condition, op.msg.value)


@_lowers(shape.ConstWitnessOp)
def _const_witness(op: shape.ConstWitnessOp) -> ir.Value:
    return _truth(True) if op.passing.value else _required(_truth(False), "a constraint on shapes does not hold")


@_lowers(shape.AssumingAllOp)
def _assuming_all(op: shape.AssumingAllOp, *witnesses: ir.Value) -> ir.Value:
    return reduce(_both, witnesses)


# Ops with a body, which moves out and is then lowered in its turn


def _inline(
    body: ir.Block, before: ir.Operation, values: Sequence[ir.Value], rewriter: ConversionRewriter
) -> list[ir.Value]:
    end = terminator_of(body)
    rewriter.inline_block(body, before, values)
    with rewriter.at(end):
        yielded = rewriter.converted_all(end.operands)
    rewriter.erase_op(end)
    return list(yielded)


@pattern(shape.ReduceOp)
def reduce_to_loop(op: shape.ReduceOp, rewriter: ConversionRewriter) -> bool:
    extents, *initial = rewriter.converted_all(op.operands)
    loop = scf.ForOp(as_value(0), _rank(extents), as_value(1), initial)
    dimension, *carried = loop.region.arguments
    with rewriter.at(loop.region.entry):
        extent, end = _extent(extents, dimension), scf.YieldOp()
    rewriter.convert_signature(op.region.entry)
    yielded = _inline(op.region.entry, end, [dimension, extent, *carried], rewriter)
    with rewriter.modify(end):
        end.operands = yielded
    rewriter.replace_op(op, loop)
    return True


@pattern(shape.AssumingOp)
def inline_assuming(op: shape.AssumingOp, rewriter: ConversionRewriter) -> bool:
    """The witness was asserted where it was made."""
    rewriter.replace_op(op, _inline(op.doRegion.entry, op, (), rewriter))
    return True
