"""Runs the ops of `memref` that look at a buffer in another way."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, Any

from odsgen import ir
from odsgen.execution import Buffer, Fault, Frame, MemRef, Results
from odsgen.execution.interpreter.values import row_major
from odsgen.hooks.prelude.numbers import float_bits, float_from_bits, wrapped
from odsgen.hooks.prelude.views import index_groups
from odsgen.hooks.running.ranges import expanded_shape, geometry, kept_dimensions, known_elements, sizes_of, slice_of
from odsgen.ir.builtin.integers import integer_width, to_signed

if TYPE_CHECKING:
    from odsgen_dialects import memref


_ADDRESS_BITS = 40  # Between the made-up addresses of two buffers.


def run_cast(op: memref.CastOp, frame: Frame) -> Results:
    view, type = frame[op.source], op.dest.type
    layout = type.get_strides_and_offset() if isinstance(type, ir.MemRefType) else None
    if view and layout and len(layout[0]) == len(view.shape) and prod(view.shape):
        pairs = [(a, b) for a, b, size in zip(layout[0], view.strides, view.shape, strict=True) if size > 1]
        if any(declared not in (found, ir.DYNAMIC) for declared, found in (*pairs, (layout[1], view.offset))):
            raise Fault(f"has the strides {list(view.strides)} and the offset {view.offset} for '{type}'")
    return view


def run_subview(op: memref.SubViewOp, frame: Frame) -> Results:
    source = frame.known(op.source)
    (offsets, sizes, steps), kept = slice_of(op, source.shape, frame), kept_dimensions(op, op.result.type)
    strides = [source.strides[at] * steps[at] for at in kept]
    return MemRef(source.buffer, [sizes[at] for at in kept], strides, source.place(offsets))


def run_reinterpret_cast(op: memref.ReinterpretCastOp, frame: Frame) -> Results:
    (offset,), sizes, strides = geometry(op, frame)
    return MemRef(frame.known(op.source).buffer, sizes, strides, offset)


def run_transpose(op: memref.TransposeOp, frame: Frame) -> Results:
    source, results = frame.known(op.operands[0]), op.permutation.value.results
    order = [each.position for each in results if isinstance(each, ir.AffineDimExpr)]
    return MemRef(
        source.buffer, [source.shape[at] for at in order], [source.strides[at] for at in order], source.offset
    )


def run_reshape(op: memref.ReshapeOp, frame: Frame) -> Results:
    source, shape = frame.known(op.source), known_elements(frame.known(op.shape))
    if prod(shape) != prod(source.shape):
        raise Fault(f"has {prod(source.shape)} elements for the sizes {shape}")
    return MemRef(source.buffer, shape, offset=source.offset)


def run_expand_shape(op: memref.ExpandShapeOp, frame: Frame) -> Results:
    source = frame.known(op.src)
    shape, groups = (
        expanded_shape(op, source.shape, frame),
        zip(index_groups(op.reassociation), source.strides, strict=True),
    )
    strides = [outer * inner for group, outer in groups for inner in row_major([shape[at] for at in group])]
    return MemRef(source.buffer, shape, strides or None, source.offset)


def run_collapse_shape(op: memref.CollapseShapeOp, frame: Frame) -> Results:
    source, shape, strides = frame.known(op.src), [], []
    for group in index_groups(op.reassociation):
        long = [at for at in group if source.shape[at] != 1] or [group[-1]]
        sizes, stride = [source.shape[at] for at in long], source.strides[long[-1]]
        if prod(source.shape) and [source.strides[at] for at in long] != [stride * each for each in row_major(sizes)]:
            raise Fault(f"joins the dimensions {list(group)}, which are not contiguous")
        shape.append(prod(sizes))
        strides.append(stride)
    return MemRef(source.buffer, shape, strides, source.offset)


def run_extract_strided_metadata(op: memref.ExtractStridedMetadataOp, frame: Frame) -> Results:
    source = frame.known(op.source)
    return [MemRef(source.buffer, ()), source.offset, *source.shape, *source.strides]


def run_extract_aligned_pointer_as_index(op: ir.Operation, frame: Frame) -> Results:
    addresses, buffer = frame.shared.setdefault("addresses", {}), frame.known(op.operands[0]).buffer
    return (
        addresses.setdefault(buffer.whole if isinstance(buffer, _Bytes) else buffer, len(addresses) + 1)
        << _ADDRESS_BITS
    )


class _Bytes(Buffer):
    """The bytes of another buffer as wider elements, the lowest byte first."""

    def __init__(self, whole: Buffer, start: int, count: int, type: ir.Type) -> None:
        super().__init__(count, whole.kind)
        self.whole, self._start, self._type = whole, start, type
        self._width = -(-(type.width if isinstance(type, ir.FloatType) else integer_width(type)) // 8)

    def read(self, place: int) -> Any:
        found = [self.whole.read(at) for at in self._places(place)]
        if None in found:
            return None
        make = float_from_bits if isinstance(self._type, ir.FloatType) else wrapped
        return make(int.from_bytes([byte % 256 for byte in found], "little"), self._type)

    def write(self, place: int, element: Any) -> None:
        bits = float_bits(element) if isinstance(element, float) else element
        for count, at in enumerate(self._places(place)):
            self.whole.write(at, None if bits is None else to_signed(bits >> 8 * count, 8))

    def free(self) -> None:
        self.whole.free()

    def _places(self, place: int) -> range:
        return range(self._start + place * self._width, self._start + (place + 1) * self._width)


def run_view(op: memref.ViewOp, frame: Frame) -> Results:
    source, shape, type = frame.known(op.source), sizes_of(op.result, op.sizes, frame), op.result.type.element_type
    if not isinstance(type, ir.IntegerType | ir.IndexType | ir.FloatType):
        raise Fault(f"has no meaning for elements of type '{type}'")
    return MemRef(_Bytes(source.buffer, source.offset + frame.known(op.byte_shift), prod(shape), type), shape)
