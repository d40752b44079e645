"""Lowering the ops that work element by element."""

from __future__ import annotations

from itertools import product

from odsgen import ir
from odsgen.passes.llvm.builder import UnsupportedError
from odsgen.passes.llvm.patterns import keep_discardable_attributes
from odsgen.passes.llvm.types import I32, is_llvm_float, scalar_of
from odsgen_dialects import arith, llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from odsgen.passes.llvm.builder import Builder
    from odsgen.passes.llvm.patterns import Lowerings

    Emit = Callable[..., ir.Value | Sequence[ir.Value]]

_MOST_ROWS = 1 << 16


def elementwise(lowerings: Lowerings, *ops: type[ir.Operation]) -> Callable[[Emit], None]:
    """Adds `emit(op, builder, type, *operands)`, which sees only scalars and vectors of one dimension.

    `type` is that of the first result.
    """

    def add(emit: Emit) -> None:
        def lower(op: ir.Operation, b: Builder) -> ir.Value | Sequence[ir.Value]:
            for value in (*op.operands, *op.results):
                check_computable(scalar_of(value.type))
            return row_by_row(op, b, emit)

        lower.__name__ = emit.__name__
        lowerings.of(*ops)(lower)

    return add


def check_computable(scalar: ir.Type) -> None:
    if isinstance(scalar, ir.FloatType) and not is_llvm_float(scalar):
        raise UnsupportedError(f"LLVM cannot compute with '{scalar}'")


def row_by_row(op: ir.Operation, b: Builder, emit: Emit) -> ir.Value | Sequence[ir.Value]:
    """A vector of several dimensions is an array of rows."""
    operands, model = b.values(op.operands), op.results[0].type
    if not isinstance(model, ir.VectorType) or model.rank < 2:
        return emit(op, b, b.type(model), *operands)
    if model.element_count // model.shape[-1] > _MOST_ROWS:
        raise UnsupportedError(f"'{model}' has more than {_MOST_ROWS} rows, which is the limit")
    row_type = b.type(ir.VectorType.get(model.shape[-1:], model.element_type, model.scalable_dims[-1:]))
    results = [llvm.mlir_poison(b.type(result.type)) for result in op.results]
    for position in product(*map(range, model.shape[:-1])):
        made = emit(op, b, row_type, *[llvm.extractvalue(operand, position) for operand in operands])
        rows = [made] if isinstance(made, ir.Value) else made
        results = [llvm.insertvalue(whole, row, position) for whole, row in zip(results, rows, strict=True)]
    return results


def one_to_one(lowerings: Lowerings, table: Mapping[type[ir.Operation], type[ir.Operation]]) -> None:
    """Adds the ops that each have an equal in LLVM, with the same operands."""

    @elementwise(lowerings, *table)
    def lower_to_equal_op(op: ir.Operation, b: Builder, result: ir.Type, *operands: ir.Value) -> Sequence[ir.Value]:
        equal = table[type(op)]
        flags = {name: flag for name, flag in _flags(op).items() if name in equal._property_names}
        new = b.rewriter.insert(equal.create(operands=operands, results=[result], attributes=flags))
        keep_discardable_attributes(op, new)
        return new.results


def _flags(op: ir.Operation) -> dict[str, ir.Attribute]:
    flags: dict[str, ir.Attribute] = {}
    for name, flag in op.attributes.items():
        if name == "fastmath":
            flags["fastmathFlags"] = fastmath(op)
        elif name == "overflowFlags" and isinstance(flag, arith.IntegerOverflowAttr):
            flags[name] = ir.IntegerAttr.get(I32, flag.value.value)
        elif name == "isExact":
            flags[name] = flag
    return flags


def fastmath(op: ir.Operation) -> llvm.FastmathFlagsAttr:
    """The two dialects have the same keywords for different bits."""
    flags = op.attributes.get("fastmath")
    return llvm.FastmathFlagsAttr.get(str(flags.value) if isinstance(flags, arith.FastMathAttr) else "none")
