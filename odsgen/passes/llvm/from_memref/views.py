"""Lowers the ops that read a descriptor, or make a new one for the same buffer."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.functions import constant_integer
from odsgen.hooks.prelude.views import mixed_list
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.descriptors import Ranked, Unranked, pack, row_major_strides, unpack, view_of
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import I1, I8
from odsgen.rewrite.navigation import region_of
from odsgen_dialects import llvm, memref

LOWERINGS = Lowerings()


@LOWERINGS.of(memref.RankOp)
def lower_rank(op: memref.RankOp, b: Builder) -> ir.Value:
    return b.size(view_of(b, op.memref).rank())


@LOWERINGS.of(memref.DimOp)
def lower_dim(op: memref.DimOp, b: Builder) -> ir.Value:
    view = view_of(b, op.source)
    if isinstance(view, Unranked):
        return llvm.load(b.index, b.advance(view.sizes_address(), b.index, b.value(op.index)))
    index = b.value(op.index)
    known = constant_integer(op.index if constant_integer(index) is None else index)
    if known is not None:
        return b.size(view.size(known)) if 0 <= known < view.type.rank else llvm.mlir_poison(b.index)
    size, *others = map(b.size, view.sizes())
    for dimension, other in enumerate(others, 1):
        size = llvm.select(llvm.icmp("eq", index, b.size(dimension)), other, size)
    return size


@LOWERINGS.of(memref.ExtractAlignedPointerAsIndexOp)
def lower_extract_aligned_pointer(op: memref.ExtractAlignedPointerAsIndexOp, b: Builder) -> ir.Value:
    return llvm.ptrtoint(b.index, view_of(b, op.source).aligned())


@LOWERINGS.of(memref.ExtractStridedMetadataOp)
def lower_extract_strided_metadata(op: memref.ExtractStridedMetadataOp, b: Builder) -> list[ir.Value]:
    view = Ranked(b, op.source)
    base = pack(b, op.results[0].type, [view.allocated(), view.aligned(), 0])
    return [base, *map(b.size, [view.offset(), *view.sizes(), *view.strides()])]


@LOWERINGS.of(memref.AssumeAlignmentOp)
def lower_assume_alignment(op: memref.AssumeAlignmentOp, b: Builder) -> ir.Value:
    view = Ranked(b, op.memref)
    llvm.intr_assume(b.number(I1, 1), [[view.address(), b.size(op.alignment.value)]], ["align"])
    return view.descriptor


@LOWERINGS.of(memref.DistinctObjectsOp)
def lower_distinct_objects(op: memref.DistinctObjectsOp, b: Builder) -> list[ir.Value]:
    """LLVM is not told: it would take an assumption for each pair."""
    return b.values(op.operands)


@LOWERINGS.of(memref.CastOp)
def lower_cast(op: memref.CastOp, b: Builder) -> ir.Value:
    view, type = view_of(b, op.source), op.dest.type
    if isinstance(view, Unranked):
        return llvm.load(b.type(type), view.pointer) if isinstance(type, ir.MemRefType) else b.value(op.source)
    if isinstance(type, ir.UnrankedMemRefType):
        return pack(b, type, [view.rank(), b.on_stack(view.descriptor)])
    b.check_convertible(type)
    return view.descriptor


@LOWERINGS.of(memref.MemorySpaceCastOp)
def lower_memory_space_cast(op: memref.MemorySpaceCastOp, b: Builder) -> ir.Value:
    view, type = view_of(b, op.source), op.dest.type
    converted = b.type(type)
    if isinstance(view, Ranked):
        assert isinstance(converted, llvm.StructType)
        fields = unpack(view.type, view.descriptor)
        return pack(b, type, [*[b.pointer_as(pointer, converted.body[0]) for pointer in fields[:2]], *fields[2:]])
    new = Unranked(b, type, view.rank(), view.pointer)
    new.give_room_on_stack()
    allocated, aligned = (b.pointer_as(pointer, new.header.body[0]) for pointer in (view.allocated(), view.aligned()))
    new.write_header(allocated, aligned, view.offset())
    llvm.intr_memcpy(new.sizes_address(), view.sizes_address(), b.bytes_of(b.index, b.mul(2, view.rank())), False)
    return pack(b, type, [view.rank(), new.pointer])


@LOWERINGS.of(memref.ReinterpretCastOp)
def lower_reinterpret_cast(op: memref.ReinterpretCastOp, b: Builder) -> ir.Value:
    view = view_of(b, op.source)
    static = [*op.static_offsets.values, *op.static_sizes.values, *op.static_strides.values]
    return pack(b, op.result.type, [view.allocated(), view.aligned(), *mixed_list(b.values(op.operands[1:]), static)])


@LOWERINGS.of(memref.SubViewOp, memref.ExpandShapeOp, memref.CollapseShapeOp)
def refuse_unexpanded_view(op: ir.Operation, b: Builder) -> None:
    raise UnsupportedError("its offset and strides are not spelled out yet; run --expand-strided-metadata first")


@LOWERINGS.of(memref.ViewOp)
def lower_view(op: memref.ViewOp, b: Builder) -> ir.Value:
    view, type = Ranked(b, op.source), op.results[0].type
    sizes = mixed_list(b.values(op.sizes), type.shape)
    start = b.advance(view.address(), I8, b.value(op.byte_shift))
    return pack(b, type, [view.allocated(), start, 0, *sizes, *row_major_strides(b, sizes)])


@LOWERINGS.of(memref.TransposeOp)
def lower_transpose(op: memref.TransposeOp, b: Builder) -> ir.Value:
    view = Ranked(b, op.in_)
    order = [dimension.num_dims - 1 for dimension in op.permutation.value.results]  # Each is one dimension.
    permuted = [numbers[dimension] for numbers in (view.sizes(), view.strides()) for dimension in order]
    return pack(b, op.results[0].type, [view.allocated(), view.aligned(), view.offset(), *permuted])


@LOWERINGS.of(memref.ReshapeOp)
def lower_reshape(op: memref.ReshapeOp, b: Builder) -> ir.Value:
    view, shape, type = view_of(b, op.source), Ranked(b, op.shape), op.result.type
    if isinstance(type, ir.MemRefType):
        written = [shape.address([at]) for at, size in enumerate(type.shape) if size == ir.DYNAMIC]
        sizes = mixed_list([_extent(b, shape.element, address) for address in written], type.shape)
        # The result's type says that its offset is 0, which an unranked source does not promise.
        return pack(b, type, [view.allocated(), view.address(), 0, *sizes, *row_major_strides(b, sizes)])
    b.check_convertible(type)
    new = Unranked(b, type, b.size(shape.size(0)), shape.aligned())
    new.give_room_on_stack()
    new.write_header(view.allocated(), view.aligned(), view.offset())
    arguments = [new.sizes_address(), new.strides_address(), new.rank(), shape.address(), b.size(shape.strides()[0])]
    name = f"__odsgen_reshape_{shape.element}"
    b.call(name, arguments, define=lambda entry: _define_reshape(b, shape.element, entry))
    return pack(b, type, [new.rank(), new.pointer])


def _extent(b: Builder, type: ir.Type, address: ir.Value) -> ir.Value:
    return b.resized(llvm.load(type, address), b.index, signed=True)


def _define_reshape(b: Builder, extent_type: ir.Type, entry: ir.Block) -> None:
    """Fills a descriptor's sizes and strides from a list of extents, last dimension first."""
    sizes, strides, rank, extents, extent_step = entry.arguments
    header, body, done = (b.rewriter.create_block(region_of(entry), [b.index] * count) for count in (2, 0, 0))
    llvm.br([rank, b.size(1)], header)
    left, stride = header.arguments
    with b.rewriter.at(header):
        llvm.cond_br(llvm.icmp("sgt", left, b.size(0)), [], [], body, done)
    with b.rewriter.at(body):
        dimension = llvm.sub(left, b.size(1))
        size = _extent(b, extent_type, b.advance(extents, extent_type, b.mul(dimension, extent_step)))
        llvm.store(size, b.advance(sizes, b.index, dimension))
        llvm.store(stride, b.advance(strides, b.index, dimension))
        llvm.br([dimension, llvm.mul(stride, size)], header)
    with b.rewriter.at(done):
        llvm.return_()
