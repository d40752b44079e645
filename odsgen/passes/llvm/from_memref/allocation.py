"""Lowers the ops that make and free buffers: on the heap, on the stack, and global ones."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.views import mixed_list
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.descriptors import Ranked, pack, row_major_strides, view_of
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import I8, POINTER, nested_arrays, pointer_into
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import llvm, memref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.passes.llvm.builder import Size

LOWERINGS = Lowerings()

_NOT_ON_THE_HEAP = 0xDEADBEEF  # As in MLIR: freeing a global then fails at once.
_MALLOC_ALIGNMENT = 16


@LOWERINGS.of(memref.AllocOp)
def lower_alloc(op: memref.AllocOp, b: Builder) -> ir.Value:
    type = op.memref.type
    return _allocate(b, type, mixed_list(b.values(op.dynamicSizes), type.shape), op.alignment)[0]


@LOWERINGS.of(memref.ReallocOp)
def lower_realloc(op: memref.ReallocOp, b: Builder) -> ir.Value:
    """Always moves the buffer, which the op allows, and which takes no branch."""
    source, type = Ranked(b, op.source), op.result.type
    (size,) = mixed_list(b.values(op.operands[1:]), type.shape)
    descriptor, aligned = _allocate(b, type, [size], op.alignment)
    kept = llvm.intr_umin(b.size(size), b.size(source.size(0)))
    llvm.intr_memcpy(aligned, source.address(), b.bytes_of(source.element, kept), False)
    b.call("free", [b.pointer_as(source.allocated(), POINTER)])
    return descriptor


def _allocate(
    b: Builder, type: ir.MemRefType, sizes: Sequence[Size], asked: ir.IntegerAttr | None
) -> tuple[ir.Value, ir.Value]:
    """A descriptor of new memory on the heap, and its aligned pointer."""
    pointer_type, element = _pointer_type(b, type), b.type(type.element_type)
    size, alignment = b.bytes_of(element, b.product(sizes)), _alignment(type, asked)
    if b.conversion.uses_aligned_alloc:
        step = b.size(max(alignment, _MALLOC_ALIGNMENT))
        whole_steps = llvm.add(size, _padding(b, size, step))
        allocated = aligned = b.pointer_as(b.call("aligned_alloc", [step, whole_steps], POINTER)[0], pointer_type)
    elif alignment > 1:
        step = b.size(alignment)
        allocated = b.pointer_as(b.call("malloc", [llvm.add(size, step)], POINTER)[0], pointer_type)
        aligned = b.advance(allocated, I8, _padding(b, llvm.ptrtoint(b.index, allocated), step))
    else:
        allocated = aligned = b.pointer_as(b.call("malloc", [size], POINTER)[0], pointer_type)
    return _dense_descriptor(b, type, allocated, aligned, sizes), aligned


def _alignment(type: ir.MemRefType, asked: ir.IntegerAttr | None) -> int:
    """A power of two. LLVM assumes that a vector is aligned to its size, which is more than `malloc` promises."""
    element, needed = type.element_type, 1
    if isinstance(element, ir.VectorType):
        scalar = element.element_type
        bits = scalar.width if isinstance(scalar, ir.IntegerType | ir.FloatType) else 64
        needed = (bits * (element.shape[-1] if element.rank else 1) + 7) // 8
    return 1 << (max(needed, asked.value if asked else 1) - 1).bit_length()


def _padding(b: Builder, number: ir.Value, step: ir.Value) -> ir.Value:
    """What is missing to a multiple of a power of two."""
    return llvm.and_(llvm.sub(b.size(0), number), llvm.sub(step, b.size(1)))


def _pointer_type(b: Builder, type: ir.MemRefType) -> ir.Type:
    b.check_convertible(type)
    if (
        type.layout is not None
        and type.get_strides_and_offset() != ir.MemRefType.get(type.shape, I8).get_strides_and_offset()
    ):
        raise UnsupportedError(f"it cannot lay out '{type}'; make a buffer without a layout, and take a view of that")
    pointer = pointer_into(type)
    assert pointer is not None, "the type could be converted"
    return pointer


def _dense_descriptor(
    b: Builder, type: ir.MemRefType, allocated: ir.Value, aligned: ir.Value, sizes: Sequence[Size]
) -> ir.Value:
    return pack(b, type, [allocated, aligned, 0, *sizes, *row_major_strides(b, sizes)])


@LOWERINGS.of(memref.DeallocOp)
def lower_dealloc(op: memref.DeallocOp, b: Builder) -> None:
    b.call("free", [b.pointer_as(view_of(b, op.memref).allocated(), POINTER)])


@LOWERINGS.of(memref.AllocaOp)
def lower_alloca(op: memref.AllocaOp, b: Builder) -> ir.Value:
    type = op.memref.type
    pointer_type, sizes = _pointer_type(b, type), mixed_list(b.values(op.dynamicSizes), type.shape)
    pointer = llvm.alloca(pointer_type, b.size(b.product(sizes)), b.type(type.element_type), op.alignment)
    return _dense_descriptor(b, type, pointer, pointer, sizes)


@LOWERINGS.of(memref.AllocaScopeOp)
def lower_alloca_scope(op: memref.AllocaScopeOp, b: Builder) -> Sequence[ir.Value]:
    body = op.regions[0].entry
    end, top = terminator_of(body), llvm.intr_stacksave(POINTER)
    if not isinstance(end, memref.AllocaScopeReturnOp):
        raise UnsupportedError(f"its region ends in '{end.name}'")
    results = end.operands
    b.rewriter.erase_op(end)
    b.rewriter.inline_block(body, op)
    llvm.intr_stackrestore(top)
    return results


@LOWERINGS.of(memref.GlobalOp)
def lower_global(op: memref.GlobalOp, b: Builder) -> None:
    type, value = op.type.value, op.initial_value
    assert isinstance(type, ir.MemRefType)
    pointer_type = _pointer_type(b, type)
    assert isinstance(pointer_type, llvm.PointerType)
    storage = nested_arrays(type.shape, b.type(type.element_type))
    is_undefined = isinstance(value, ir.UnitAttr) or (value is not None and not type.element_count)
    is_public = op.sym_visibility is None or op.sym_visibility.value == "public"
    new = llvm.GlobalOp(
        op.sym_name,
        storage,
        "external" if is_public else "private",
        constant=op.constant,
        value=None if is_undefined or value is None else _initial_value(value),
        alignment=op.alignment,
        addr_space=pointer_type.address_space,
    )
    if is_undefined:
        with b.rewriter.at(b.rewriter.create_block(new.initializer)):
            llvm.return_(llvm.mlir_undef(storage))


def _initial_value(value: ir.Attribute) -> ir.Attribute:
    assert isinstance(value, ir.ElementsAttr)
    if isinstance(value, ir.SparseElementsAttr):
        raise UnsupportedError("LLVM's exporter does not read a sparse initial value; write it as dense<...>")
    if not isinstance(value.type, ir.RankedType) or value.type.rank:
        return value
    if not isinstance(value, ir.DenseElementsAttr):
        raise UnsupportedError("a global of rank 0 needs an initial value that is written as dense<...>")
    return value.element(0)


@LOWERINGS.of(memref.GetGlobalOp)
def lower_get_global(op: memref.GetGlobalOp, b: Builder) -> ir.Value:
    type = op.result.type
    pointer_type = _pointer_type(b, type)
    allocated = llvm.inttoptr(pointer_type, b.number(ir.IntegerType.get(64), _NOT_ON_THE_HEAP))
    return _dense_descriptor(b, type, allocated, llvm.mlir_addressof(pointer_type, op.name_), type.shape)
