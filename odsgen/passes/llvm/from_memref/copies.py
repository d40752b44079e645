"""Lowers `memref.copy`, to `memcpy` or to a function of the module's own, so that no runner library is needed."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder
from odsgen.passes.llvm.descriptors import Ranked, Unranked, view_of
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import I8, POINTER
from odsgen.rewrite.navigation import region_of
from odsgen_dialects import llvm, memref

LOWERINGS = Lowerings()

_STRIDED_COPY = "__odsgen_copy_strided"


@LOWERINGS.of(memref.CopyOp)
def lower_copy(op: memref.CopyOp, b: Builder) -> None:
    source, target = view_of(b, op.source), view_of(b, op.target)
    if isinstance(source, Ranked) and isinstance(target, Ranked) and source.is_contiguous() and target.is_contiguous():
        size = b.bytes_of(source.element, b.product(source.sizes()))
        llvm.intr_memcpy(target.address(), source.address(), size, False)
        return
    top = llvm.intr_stacksave(POINTER)  # Or a copy in a loop would fill the stack.
    source, target = _in_memory(b, source), _in_memory(b, target)
    places = [b.pointer_as(view.address(), POINTER) for view in (target, source)]
    lists = [source.sizes_address(), target.strides_address(), source.strides_address()]
    arguments = [*places, *lists, source.rank(), b.bytes_of(source.element)]
    b.call(_STRIDED_COPY, arguments, define=lambda entry: _define_strided_copy(b, entry))
    llvm.intr_stackrestore(top)


def _in_memory(b: Builder, view: Ranked | Unranked) -> Unranked:
    if isinstance(view, Unranked):
        return view
    return Unranked(b, view.type, b.size(view.rank()), b.on_stack(view.descriptor))


def _define_strided_copy(b: Builder, entry: ir.Block) -> None:
    """Rank 0 is one element. Otherwise the function calls itself for each index of the first dimension."""
    target, source, *lists, rank, element_bytes = entry.arguments
    element, start, header, body, done = (
        b.rewriter.create_block(region_of(entry), types) for types in ((), (), [b.index], (), ())
    )
    zero, one = b.size(0), b.size(1)
    llvm.cond_br(llvm.icmp("eq", rank, zero), [], [], element, start)
    with b.rewriter.at(element):
        llvm.intr_memcpy(target, source, element_bytes, False)
        llvm.br([], done)
    with b.rewriter.at(start):
        size, *strides = [llvm.load(b.index, pointer) for pointer in lists]
        steps = [llvm.mul(stride, element_bytes) for stride in strides]
        inner = [*[b.advance(pointer, b.index, 1) for pointer in lists], llvm.sub(rank, one), element_bytes]
        llvm.br([zero], header)
    (index,) = header.arguments
    with b.rewriter.at(header):
        llvm.cond_br(llvm.icmp("slt", index, size), [], [], body, done)
    with b.rewriter.at(body):
        places = [b.advance(place, I8, b.mul(index, step)) for place, step in zip((target, source), steps, strict=True)]
        b.call(_STRIDED_COPY, [*places, *inner])
        llvm.br([llvm.add(index, one)], header)
    with b.rewriter.at(done):
        llvm.return_()
