"""Lowers the ops that read and write single elements."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.passes.llvm.descriptors import Ranked
from odsgen.passes.llvm.patterns import Lowerings
from odsgen.passes.llvm.types import is_llvm_float, width_of
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import llvm, memref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

LOWERINGS = Lowerings()

_ATOMIC_OPERATIONS = {
    "addf": "fadd",
    "addi": "add",
    "andi": "_and",
    "assign": "xchg",
    "maximumf": "fmaximum",
    "maxnumf": "fmax",
    "maxs": "max",
    "maxu": "umax",
    "minimumf": "fminimum",
    "minnumf": "fmin",
    "mins": "min",
    "minu": "umin",
    "ori": "_or",
    "xori": "_xor",
}


def _address(b: Builder, buffer: ir.Value, indices: Sequence[ir.Value]) -> ir.Value:
    return Ranked(b, buffer).address(b.values(indices))


def _is_nontemporal(op: ir.Operation) -> bool:
    return op.attributes.get("nontemporal") is ir.BoolAttr.get(True)


@LOWERINGS.of(memref.LoadOp)
def lower_load(op: memref.LoadOp, b: Builder) -> ir.Value:
    address = _address(b, op.memref, op.indices)
    return llvm.load(b.type(op.result.type), address, op.alignment, nontemporal=_is_nontemporal(op))


@LOWERINGS.of(memref.StoreOp)
def lower_store(op: memref.StoreOp, b: Builder) -> None:
    llvm.store(b.value(op.value), _address(b, op.memref, op.indices), op.alignment, nontemporal=_is_nontemporal(op))


@LOWERINGS.of(memref.PrefetchOp)
def lower_prefetch(op: memref.PrefetchOp, b: Builder) -> None:
    address = _address(b, op.memref, op.indices)
    llvm.intr_prefetch(address, int(op.isWrite.value), op.localityHint, int(op.isDataCache.value))


@LOWERINGS.of(memref.AtomicRMWOp)
def lower_atomic_rmw(op: memref.AtomicRMWOp, b: Builder) -> ir.Value:
    address, value, kind = _address(b, op.memref, op.indices), b.value(op.value), str(op.kind)
    _atomic_bits(b, op.value.type)
    if kind in _ATOMIC_OPERATIONS:
        return llvm.atomicrmw(_ATOMIC_OPERATIONS[kind], address, value, "acq_rel")
    multiply = {"mulf": llvm.fmul, "muli": llvm.mul}[kind]
    return _retry_until_stored(b, address, lambda block, current: multiply(current, value))


@LOWERINGS.of(memref.GenericAtomicRMWOp)
def lower_generic_atomic_rmw(op: memref.GenericAtomicRMWOp, b: Builder) -> ir.Value:
    def run_body(block: ir.Block, current: ir.Value) -> ir.Value:
        end = terminator_of(op.regions[0].entry)
        b.rewriter.inline_block(op.regions[0].entry, block, [current])
        (updated,) = b.values(end.operands)
        b.rewriter.erase_op(end)
        return updated

    return _retry_until_stored(b, _address(b, op.memref, op.indices), run_body)


def _atomic_bits(b: Builder, type: ir.Type) -> ir.Type:
    """The integer type that holds an element, if LLVM can change such an element atomically."""
    converted = b.type(type)
    is_number = isinstance(type, ir.IntegerType | ir.IndexType) or is_llvm_float(type)
    if is_number and width_of(converted) >= 8 and width_of(converted).bit_count() == 1:
        return ir.IntegerType.get(width_of(converted))
    raise UnsupportedError(f"LLVM has no atomic operations on '{type}'")


def _retry_until_stored(b: Builder, address: ir.Value, update: Callable[[ir.Block, ir.Value], ir.Value]) -> ir.Value:
    """A loop that swaps in `update` of the element, unless that has changed meanwhile. Gives the old element."""
    type, bits = b.type(b.op.results[0].type), _atomic_bits(b, b.op.results[0].type)
    before, after = b.split()
    loop = b.rewriter.create_block(after, [bits])
    with b.rewriter.at(before):
        llvm.br([llvm.load(bits, address)], loop)
    with b.rewriter.at(loop):
        (expected,) = loop.arguments
        current = expected if type is bits else llvm.bitcast(type, expected)
        updated = update(loop, current)
        wanted = updated if type is bits else llvm.bitcast(bits, updated)
        outcome = llvm.cmpxchg(address, expected, wanted, "acq_rel", "monotonic")
        llvm.cond_br(llvm.extractvalue(outcome, [1]), [], [llvm.extractvalue(outcome, [0])], after, loop)
    return current
