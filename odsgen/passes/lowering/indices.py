"""Builds arithmetic on indices and loops over them. What is known stays a number, and costs no op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from odsgen import ir
from odsgen.ir.builtin.integers import to_signed
from odsgen.rewrite.placing import here
from odsgen_dialects import arith, memref, scf, tensor

Index = int | ir.Value


def as_value(index: Index) -> ir.Value:
    return arith.ConstantOp.index(index).result if isinstance(index, int) else index


def as_values(indices: Iterable[Index]) -> list[ir.Value]:
    return [as_value(index) for index in indices]


def add(left: Index, right: Index) -> Index:
    if isinstance(left, int) and isinstance(right, int):
        return to_signed(left + right, 64)
    if left == 0 or right == 0:
        return right if left == 0 else left
    return arith.AddIOp(as_value(left), as_value(right)).result


def multiply(left: Index, right: Index) -> Index:
    if isinstance(left, int) and isinstance(right, int):
        return to_signed(left * right, 64)
    if left == 0 or right == 0:
        return 0
    if left == 1 or right == 1:
        return right if left == 1 else left
    return arith.MulIOp(as_value(left), as_value(right)).result


def product(indices: Iterable[Index]) -> Index:
    return reduce(multiply, [1, *indices])


def shape_of(value: ir.Value) -> tuple[int, ...]:
    """The shape of a ranked tensor or memref."""
    if not isinstance(value.type, ir.RankedTensorType | ir.MemRefType):
        raise ValueError(f"{value.type} has no rank")
    return value.type.shape


def size_of(value: ir.Value, dimension: int) -> Index:
    size = shape_of(value)[dimension]
    if size != ir.DYNAMIC:
        return size
    if isinstance(value.type, ir.MemRefType):
        return memref.DimOp(value, as_value(dimension)).result
    return tensor.DimOp(value, as_value(dimension)).result


def sizes_of(value: ir.Value) -> list[Index]:
    return [size_of(value, dimension) for dimension in range(len(shape_of(value)))]


def loop_nest(sizes: Sequence[Index]) -> tuple[ir.InsertionPoint, list[ir.Value]]:
    """Build a loop from zero to each size. Returns the place inside the innermost, and the counters."""
    point = here()
    counters: list[ir.Value] = []
    if sizes:
        zero, one, *bounds = as_values([0, 1, *sizes])
        for bound in bounds:
            with point:
                body = scf.ForOp(zero, bound, one).region.entry
            with ir.InsertionPoint(body):
                point = ir.InsertionPoint(scf.YieldOp())
            counters.append(body.arguments[0])
    return point, counters


def accumulate(count: Index, initial: ir.Value, step: Callable[[ir.Value, ir.Value], Index]) -> ir.Value:
    """Build a loop that gives `step(counter, so_far)` for each counter below `count`, and return the last of those."""
    loop = scf.ForOp(as_value(0), as_value(count), as_value(1), [initial])
    with ir.InsertionPoint(loop.region.entry):
        scf.YieldOp([as_value(step(*loop.region.arguments))])
    return loop.results[0]


def copy_body(block: ir.Block, arguments: Sequence[ir.Value]) -> list[ir.Value]:
    """Build a copy of the block's ops with these values for its arguments. Returns what its terminator would yield."""
    values: dict[ir.Value, ir.Value] = dict(zip(block.arguments, arguments, strict=True))
    *ops, terminator = block
    for op in ops:
        here().insert(op.clone(values))
    return [values.get(value, value) for value in terminator.operands]
