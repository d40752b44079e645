"""`--convert-bufferization-to-memref`: spells out `bufferization.clone` and `dealloc` in memref, arith and scf ops."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.bufferize import buffers
from odsgen.passes.deallocate.conditions import Addresses, Condition, as_value, both, either, free_if, negated
from odsgen.passes.lowering import indices
from odsgen.passes.lowering.indices import Index, add, multiply
from odsgen.passes.lowering.strided_metadata import Layout, reinterpret
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen_dialects import arith, bufferization, memref


def convert_bufferization_to_memref(root: ir.Operation) -> None:
    target = ConversionTarget(illegal=[bufferization.CloneOp, bufferization.DeallocOp])
    apply_partial_conversion(root, target, [lower_clone, lower_dealloc])


@pattern(bufferization.CloneOp)
def lower_clone(op: bufferization.CloneOp, rewriter: Rewriter) -> bool:
    type = buffers.buffer_type(op.output)
    dense = buffers.contiguous(op.input.type, type.memory_space)
    if buffers.always_fits(dense, type):
        rewriter.replace_op(op, [buffers.cast(buffers.duplicate(op.input, type.memory_space), type)])
        return True
    layout = type.get_strides_and_offset() if isinstance(type, ir.MemRefType) else None
    if layout is None or not isinstance(dense, ir.MemRefType):
        return rewriter.decline(f"it is not known how to lay out a copy of '{op.input.type}' as '{type}'")
    copy = _allocate_strided(type, indices.sizes_of(op.input), *layout)
    memref.CopyOp(op.input, copy)
    rewriter.replace_op(op, [copy])
    return True


def _allocate_strided(type: ir.BaseMemRefType, sizes: list[Index], given: tuple[int, ...], offset: int) -> ir.Value:
    """A view of a flat buffer that is long enough. A stride that the type leaves open steps over all the others."""
    before: Index = 0
    extent: Index = 1
    for size, stride in zip(sizes, given, strict=True):
        if stride != ir.DYNAMIC:
            reach = multiply(_last(size), abs(stride))
            before, extent = add(before, reach if stride < 0 else 0), add(extent, reach)
    strides: list[Index] = list(given)
    for at in reversed(range(len(sizes))):
        if given[at] == ir.DYNAMIC:
            strides[at], extent = extent, multiply(extent, sizes[at])
    start = before if offset == ir.DYNAMIC else offset
    flat = ir.MemRefType.get([ir.DYNAMIC], type.element_type)
    base = buffers.allocate(flat, [add(start, extent)], type.memory_space)
    return reinterpret(type, Layout(base, start, sizes, strides)).result


def _last(size: Index) -> Index:
    """The highest index of a dimension, or 0 if it has none."""
    if isinstance(size, int):
        return max(size - 1, 0)
    return add(arith.MaxSIOp(size, indices.as_value(1)).result, -1)


@pattern(bufferization.DeallocOp)
def lower_dealloc(op: bufferization.DeallocOp, rewriter: Rewriter) -> bool:
    addresses, listed = Addresses(), list(zip(op.memrefs, op.conditions, strict=True))

    def is_among(buffer: ir.Value, others: list[tuple[ir.Value, Condition]]) -> Condition:
        found: Condition = False
        for other, condition in others:
            found = either(found, both(condition, addresses.are_same(buffer, other)))
        return found

    results = [as_value(is_among(buffer, [*listed])) for buffer in op.retained]
    retained: list[tuple[ir.Value, Condition]] = [(buffer, True) for buffer in op.retained]
    frees = [
        both(wanted, negated(is_among(each, [*retained, *listed[:at]]))) for at, (each, wanted) in enumerate(listed)
    ]
    for condition, buffer in zip(frees, op.memrefs, strict=True):
        free_if(condition, buffer)
    rewriter.replace_op(op, results)
    return True
