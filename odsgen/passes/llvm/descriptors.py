"""Memref descriptors, laid out as MLIR's runner libraries and C interface expect.

A ranked one is `(allocated, aligned, offset, sizes[rank], strides[rank])`, with the offset and strides counted in
elements from `aligned`. An unranked one is `(rank, pointer to a ranked one)`.
"""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.types import I8, POINTER, pointer_into
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from odsgen.passes.llvm.builder import Builder, Size

_ALLOCATED, _ALIGNED, _OFFSET, _SIZES, _STRIDES = range(5)


def field_positions(type: ir.BaseMemRefType) -> list[tuple[int, ...]]:
    """Where the scalars of a descriptor are, in the order in which functions take them."""
    if not isinstance(type, ir.MemRefType):
        return [(0,), (1,)]
    per_dimension = [(field, at) for field in (_SIZES, _STRIDES) for at in range(type.rank)]
    return [(_ALLOCATED,), (_ALIGNED,), (_OFFSET,), *per_dimension]


def pack(b: Builder, type: ir.BaseMemRefType, fields: Iterable[Size]) -> ir.Value:
    descriptor = llvm.mlir_poison(b.type(type))
    for position, field in zip(field_positions(type), fields, strict=True):
        descriptor = llvm.insertvalue(descriptor, b.size(field), position)
    return descriptor


def unpack(type: ir.BaseMemRefType, descriptor: ir.Value) -> list[ir.Value]:
    positions = field_positions(type)
    return [_field(descriptor, position, len(positions)) for position in positions]


def aligned_pointer(descriptor: ir.Value) -> ir.Value:
    """Of a ranked memref."""
    return llvm.extractvalue(descriptor, [_ALIGNED])


def _field(descriptor: ir.Value, position: tuple[int, ...], reach: int) -> ir.Value:
    """The value that `pack` put there, if that is within reach; this keeps most descriptors out of the code."""
    insertion = descriptor.defining_op
    for _ in range(reach):
        if not isinstance(insertion, llvm.InsertValueOp):
            break
        written = tuple(insertion.position.values)
        if written == position:
            return insertion.value
        if written == position[:1]:
            break
        insertion = insertion.container.defining_op
    return llvm.extractvalue(descriptor, position)


def row_major_strides(b: Builder, sizes: Sequence[Size]) -> list[Size]:
    strides: list[Size] = [1]
    for size in reversed(sizes[1:]):
        strides.append(b.mul(strides[-1], size))
    return strides[::-1] if sizes else []


class Ranked:
    """Reads a ranked memref. What its type says is taken from there."""

    def __init__(self, b: Builder, memref: ir.Value) -> None:
        assert isinstance(memref.type, ir.MemRefType)
        self.b = b
        self.descriptor = b.value(memref)
        self.type = memref.type
        self.element = b.type(self.type.element_type)
        layout = self.type.get_strides_and_offset()
        assert layout is not None, "the type could be converted"
        self._strides, self._offset = layout

    def allocated(self) -> ir.Value:
        return self._read(_ALLOCATED)

    def aligned(self) -> ir.Value:
        return self._read(_ALIGNED)

    def offset(self) -> Size:
        return self._read(_OFFSET) if self._offset == ir.DYNAMIC else self._offset

    def rank(self) -> Size:
        return self.type.rank

    def size(self, dimension: int) -> Size:
        size = self.type.shape[dimension]
        return self._read(_SIZES, dimension) if size == ir.DYNAMIC else size

    def sizes(self) -> list[Size]:
        return [self.size(dimension) for dimension in range(self.type.rank)]

    def strides(self) -> list[Size]:
        return [self._read(_STRIDES, at) if step == ir.DYNAMIC else step for at, step in enumerate(self._strides)]

    def address(self, indices: Sequence[Size] = ()) -> ir.Value:
        """Of the element at the indices, or without any, of the first."""
        position = self.offset()
        for index, stride in zip(indices, self.strides() if indices else (), strict=True):
            position = self.b.add(position, self.b.mul(index, stride))
        return self.b.advance(self.aligned(), self.element, position)

    def is_contiguous(self) -> bool:
        """Whether the type promises that the elements follow each other in row-major order."""
        if self.type.layout is None:
            return True
        step = 1
        for size, stride in zip(reversed(self.type.shape), reversed(self._strides), strict=True):
            if size != 1 and (step == ir.DYNAMIC or stride != step):
                return False
            step = ir.DYNAMIC if ir.DYNAMIC in (step, size) else step * size
        return True

    def _read(self, *position: int) -> ir.Value:
        return _field(self.descriptor, position, 3 + 2 * self.type.rank)


class Unranked:
    """Reads a ranked descriptor that is in memory, and whose rank is a value."""

    def __init__(self, b: Builder, type: ir.BaseMemRefType, rank: ir.Value, pointer: ir.Value) -> None:
        self.b = b
        self.element = b.type(type.element_type)
        self.pointer = pointer
        self._rank = rank
        pointer_type = pointer_into(type)
        assert pointer_type is not None, "the type could be converted"
        self.header = llvm.StructType.get([pointer_type, pointer_type, b.index])

    @classmethod
    def of(cls, b: Builder, memref: ir.Value) -> Unranked:
        assert isinstance(memref.type, ir.UnrankedMemRefType)
        return cls(b, memref.type, *unpack(memref.type, b.value(memref)))

    def allocated(self) -> ir.Value:
        return self._read(_ALLOCATED)

    def aligned(self) -> ir.Value:
        return self._read(_ALIGNED)

    def offset(self) -> Size:
        return self._read(_OFFSET)

    def rank(self) -> ir.Value:
        return self._rank

    def address(self) -> ir.Value:
        return self.b.advance(self.aligned(), self.element, self.offset())

    def sizes_address(self) -> ir.Value:
        return self.b.advance(self._address_of(_OFFSET), self.b.index, 1)

    def strides_address(self) -> ir.Value:
        return self.b.advance(self.sizes_address(), self.b.index, self._rank)

    def write_header(self, allocated: ir.Value, aligned: ir.Value, offset: Size) -> None:
        for field, value in enumerate((allocated, aligned, self.b.size(offset))):
            llvm.store(value, self._address_of(field))

    def descriptor_bytes(self) -> ir.Value:
        b = self.b
        return llvm.add(b.bytes_of(self.header), b.bytes_of(b.index, b.mul(2, self._rank)))

    def give_room_on_stack(self) -> None:
        """Point to new memory that is large enough for the rank."""
        self.pointer = llvm.alloca(POINTER, self.descriptor_bytes(), I8, alignment=16)

    def _address_of(self, field: int) -> ir.Value:
        return llvm.getelementptr(POINTER, self.pointer, [], [0, field], self.header)

    def _read(self, field: int) -> ir.Value:
        return llvm.load(self.header.body[field], self._address_of(field))


def view_of(b: Builder, memref: ir.Value) -> Ranked | Unranked:
    return Ranked(b, memref) if isinstance(memref.type, ir.MemRefType) else Unranked.of(b, memref)
