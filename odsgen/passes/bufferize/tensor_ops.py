"""`BufferizableOpInterface` for the ops of the tensor dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import Any

from odsgen import ir
from odsgen.hooks.memref import build_subview
from odsgen.hooks.prelude import views
from odsgen.passes.bufferize import buffers
from odsgen.passes.bufferize.buffers import allocate, allocate_result, buffer_type, contiguous, convert, ranked_type
from odsgen.passes.bufferize.model import Model, Models, Results
from odsgen.passes.lowering.elementwise_to_linalg import build_elementwise
from odsgen.passes.lowering.indices import Index, add, as_values, copy_body, loop_nest, shape_of, size_of, sizes_of
from odsgen.rewrite import constant_value
from odsgen_dialects import arith, builtin, linalg, memref, tensor

# Sizes and single elements


class _Dim(Model[tensor.DimOp]):
    def reads_operand(self, operand: int) -> bool:
        return False

    def bufferize(self) -> Results:
        return memref.DimOp(self.op.source, self.op.index).results


class _Rank(Model[tensor.RankOp]):
    def reads_operand(self, operand: int) -> bool:
        return False

    def bufferize(self) -> Results:
        return memref.RankOp(self.op.tensor).results


class _Extract(Model[tensor.ExtractOp]):
    def bufferize(self) -> Results:
        return memref.LoadOp(self.op.tensor, self.op.indices).results


class _Insert(Model[tensor.InsertOp]):
    destination = 1

    def bufferize(self) -> Results:
        memref.StoreOp(self.op.scalar, self.op.dest, self.op.indices)
        return (self.op.dest,)


# Slices and other views


def _slice_lists(op: Any) -> list[list[Index]]:
    parts = ((op.offsets, op.static_offsets), (op.sizes, op.static_sizes), (op.strides, op.static_strides))
    return [views.mixed_list(dynamic, static) for dynamic, static in parts]


def slice_bounds(op: ir.Operation, part: ir.Value) -> object:
    """Equal for two ops that are sure to mean the same slice of a tensor, seen as `part` sees it."""
    return shape_of(part), *[_known(entry) for entries in _slice_lists(op) for entry in entries]


def _known(index: Index) -> Index:
    constant = None if isinstance(index, int) else constant_value(index)
    return constant.value if isinstance(constant, ir.IntegerAttr) else index


def subview(op: ir.Operation, whole: ir.Value, part: ir.Value) -> ir.Value:
    """The slice that `op` describes, with the rank of `part`."""
    offsets, sizes, strides = _slice_lists(op)
    shape = views.split_mixed_list(sizes)[1]
    is_reduced = len(shape_of(part)) < len(shape)
    return build_subview(whole, offsets, sizes, strides, shape_of(part) if is_reduced else None).result


class _ExtractSlice(Model[tensor.ExtractSliceOp]):
    viewed = (0,)

    def bufferize(self) -> Results:
        return (subview(self.op, self.op.source, self.op.result),)


class _InsertSlice(Model[tensor.InsertSliceOp]):
    destination = 1

    def reads_operand(self, operand: int) -> bool:
        offsets, sizes, strides = _slice_lists(self.op)
        covers_all = tuple(sizes) == shape_of(self.op.dest) and set(offsets) <= {0} and set(strides) <= {1}
        return operand == 0 or not covers_all

    def bufferize(self) -> Results:
        memref.CopyOp(self.op.source, subview(self.op, self.op.dest, self.op.source))
        return (self.op.dest,)


def keeps_view(op: ir.Operation) -> bool:
    """Whether the result is the operand's memref, under another type."""
    return isinstance(op, tensor.CastOp)


class _Cast(Model[tensor.CastOp]):
    viewed = (0,)

    def bufferize(self) -> Results:
        return (buffers.cast_shape(self.op.source, self.op.dest.type),)


def _without_gaps(op: ir.Operation, buffer: ir.Value) -> ir.Value:
    type = buffer_type(buffer)
    if isinstance(type, ir.MemRefType):
        return convert(op, buffer, contiguous(type, type.memory_space))
    buffers.explain(op, f"copies a buffer: a {type} may have gaps")
    return buffers.duplicate(buffer, type.memory_space)


class _Reshape(Model[tensor.ReshapeOp]):
    viewed = (0,)

    def bufferize(self) -> Results:
        source, shape = _without_gaps(self.op, self.op.source), _without_gaps(self.op, self.op.shape)
        return memref.ReshapeOp(
            contiguous(self.op.result.type, buffer_type(source).memory_space), source, shape
        ).results


class _ExpandShape(Model[tensor.ExpandShapeOp]):
    viewed = (0,)

    def bufferize(self) -> Results:
        op = self.op
        groups = op.attributes["reassociation"]
        assert isinstance(groups, ir.ArrayAttr)
        shape, output = shape_of(op.result), (op.output_shape, [int(n) for n in op.static_output_shape.values])
        if not shape_of(op.src):  # Unlike a tensor, a memref must say that these sizes are 1.
            shape = (1,) * len(shape)
            output = ((), list(shape))
        type = views.expanded_type(ranked_type(op.src), shape, views.index_groups(groups))
        if type is None:
            raise ValueError(f"{op.src.type} is not strided")
        return (buffers.cast_shape(memref.ExpandShapeOp(type, op.src, groups, *output).result, op.result.type),)


class _CollapseShape(Model[tensor.CollapseShapeOp]):
    viewed = (0,)

    def bufferize(self) -> Results:
        op, groups = self.op, self.op.attributes["reassociation"]
        assert isinstance(groups, ir.ArrayAttr)
        source = op.src if _can_collapse(ranked_type(op.src), views.index_groups(groups)) else _without_gaps(op, op.src)
        return memref.CollapseShapeOp(source, groups).results


def _can_collapse(type: ir.MemRefType, groups: Sequence[Sequence[int]]) -> bool:
    """Whether the type proves that no group has gaps."""
    layout = type.get_strides_and_offset()
    if layout is None or views.collapsed_type(type, groups) is None:
        return False
    merged = [group for group in groups if sum(type.shape[at] != 1 for at in group) > 1]
    unknown = [layout[0][at] for group in merged for at in group]
    unknown += [type.shape[at] for group in merged for at in group[1:]]
    return type.layout is None or ir.DYNAMIC not in unknown


# New tensors


class _Empty(Model[tensor.EmptyOp]):
    def bufferize(self) -> Results:
        return (allocate_result(self.op.result, self.op.dynamicSizes),)


class _FromElements(Model[tensor.FromElementsOp]):
    def bufferize(self) -> Results:
        buffer, shape = allocate_result(self.op.result, ()), shape_of(self.op.result)
        if self.op.elements:
            numbers = as_values(range(max(shape, default=0)))
            for element, position in zip(self.op.elements, product(*[numbers[:size] for size in shape]), strict=True):
                memref.StoreOp(element, buffer, position)
        return (buffer,)


class _Splat(Model[tensor.SplatOp]):
    def bufferize(self) -> Results:
        buffer = allocate_result(self.op.aggregate, self.op.dynamicSizes)
        if isinstance(self.op.input.type, ir.IntegerType | ir.FloatType | ir.IndexType):
            linalg.FillOp([self.op.input], [buffer])
        else:
            build_elementwise([], [buffer], lambda _: [self.op.input])
        return (buffer,)


def _generate(buffer: ir.Value, body: ir.Region) -> None:
    inside, position = loop_nest(sizes_of(buffer))
    with inside:
        memref.StoreOp(copy_body(body.entry, position)[0], buffer, position)


class _Generate(Model[tensor.GenerateOp]):
    def bufferize(self) -> Results:
        buffer = allocate_result(self.op.result, self.op.dynamicExtents)
        _generate(buffer, self.op.body)
        return (buffer,)


def _place(part: ir.Value, whole: ir.Value, offsets: Sequence[Index]) -> None:
    memref.CopyOp(part, build_subview(whole, offsets, sizes_of(part), [1] * len(offsets)))


class _Pad(Model[tensor.PadOp]):
    def bufferize(self) -> Results:
        op = self.op
        low, high = views.mixed_list(op.low, op.static_low), views.mixed_list(op.high, op.static_high)
        sizes = [reduce(add, parts) for parts in zip(low, sizes_of(op.source), high, strict=True)]
        buffer = allocate(op.result.type, sizes)
        _generate(buffer, op.region)
        _place(op.source, buffer, low)
        return (buffer,)


class _Concat(Model[tensor.ConcatOp]):
    def bufferize(self) -> Results:
        inputs, axis = self.op.inputs, self.op.attributes["dim"]
        assert isinstance(axis, ir.IntegerAttr)
        starts: list[Index] = [0]
        for part in inputs:
            starts.append(add(starts[-1], size_of(part, axis.value)))
        sizes = sizes_of(inputs[0])
        sizes[axis.value] = starts.pop()
        buffer = allocate(self.op.result.type, sizes)
        for part, start in zip(inputs, starts, strict=True):
            _place(part, buffer, [start if at == axis.value else 0 for at in range(len(sizes))])
        return (buffer,)


def _signless(type: ir.Type) -> ir.Type:
    return ir.IntegerType.get(type.width) if isinstance(type, ir.IntegerType) else type


def _with_sign_of(type: ir.Type, value: ir.Value) -> ir.Value:
    """arith takes only signless integers. These casts vanish in the llvm dialect, which has no others."""
    return value if value.type == type else builtin.UnrealizedConversionCastOp([type], [value]).results[0]


class _Bitcast(Model[tensor.BitcastOp]):
    def bufferize(self) -> Results:
        buffer = allocate(self.op.dest.type, sizes_of(self.op.source))
        element = buffer_type(buffer).element_type

        def reinterpret(elements: Sequence[ir.Value]) -> list[ir.Value]:
            bits = _with_sign_of(_signless(elements[0].type), elements[0])
            return [_with_sign_of(element, arith.BitcastOp(_signless(element), bits).out)]

        build_elementwise([self.op.source], [buffer], reinterpret)
        return (buffer,)


# Gathering and scattering. The `list` has a slice of the `whole` for each row of coordinates.


def _has_unit_dimensions(listed: ir.Value, whole: ir.Value, coordinates: ir.Value) -> bool:
    return len(shape_of(listed)) == len(shape_of(coordinates)) - 1 + len(shape_of(whole))


def _position_in_whole(
    position: Sequence[ir.Value], whole: ir.Value, coordinates: ir.Value, dimensions: Sequence[int]
) -> list[ir.Value]:
    batch, rank = len(shape_of(coordinates)) - 1, len(shape_of(whole))
    rest = list(position[batch:])
    if len(rest) == rank:
        rest = [counter for at, counter in enumerate(rest) if at not in dimensions]
    for column, dimension in enumerate(dimensions):
        found: ir.Value = memref.LoadOp(coordinates, as_values([*position[:batch], column])).result
        is_index = isinstance(found.type, ir.IndexType)
        rest.insert(dimension, found if is_index else arith.IndexCastOp(ir.IndexType.get(), found).out)
    return rest


class _Gather(Model[tensor.GatherOp]):
    def bufferize(self) -> Results:
        op, dimensions = self.op, [int(each) for each in self.op.gather_dims.values]
        keeps_units = _has_unit_dimensions(op.result, op.source, op.indices)
        sizes = sizes_of(op.indices)[:-1]
        for at, size in enumerate(sizes_of(op.source)):
            sizes += [size] if at not in dimensions else [1] if keeps_units else []
        buffer = allocate(op.result.type, sizes)
        inside, position = loop_nest(sizes)
        with inside:
            element = memref.LoadOp(op.source, _position_in_whole(position, op.source, op.indices, dimensions))
            memref.StoreOp(element, buffer, position)
        return (buffer,)


class _Scatter(Model[tensor.ScatterOp]):
    destination = 1

    def bufferize(self) -> Results:
        op, dimensions = self.op, [int(each) for each in self.op.scatter_dims.values]
        inside, position = loop_nest(sizes_of(op.source))
        with inside:
            target = _position_in_whole(position, op.dest, op.indices, dimensions)
            memref.StoreOp(memref.LoadOp(op.source, position), op.dest, target)
        return (op.dest,)


MODELS: Models = {
    tensor.BitcastOp: _Bitcast,
    tensor.CastOp: _Cast,
    tensor.CollapseShapeOp: _CollapseShape,
    tensor.ConcatOp: _Concat,
    tensor.DimOp: _Dim,
    tensor.EmptyOp: _Empty,
    tensor.ExpandShapeOp: _ExpandShape,
    tensor.ExtractOp: _Extract,
    tensor.ExtractSliceOp: _ExtractSlice,
    tensor.FromElementsOp: _FromElements,
    tensor.GatherOp: _Gather,
    tensor.GenerateOp: _Generate,
    tensor.InsertOp: _Insert,
    tensor.InsertSliceOp: _InsertSlice,
    tensor.PadOp: _Pad,
    tensor.RankOp: _Rank,
    tensor.ReshapeOp: _Reshape,
    tensor.ScatterOp: _Scatter,
    tensor.SplatOp: _Splat,
}
