"""`--convert-linalg-to-loops`: turns structured ops on memrefs into loops, and their indexing maps into arith."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen import ir
from odsgen.hooks.linalg.indexing import loop_sources
from odsgen.ir.builtin.affine_expr import AffineBinaryExpr, AffineConstantExpr, AffineDimExpr
from odsgen.passes.lowering.indices import Index, add, as_value, loop_nest, multiply, size_of
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import arith, linalg, memref


def convert_linalg_to_loops(root: ir.Operation) -> None:
    target = ConversionTarget(illegal=[linalg])
    target.add_dynamically_legal(ir.Operation, when=lambda op: linalg.LinalgStructuredInterface.of(op) is None)
    apply_partial_conversion(root, target, [structured_to_loops])


@pattern(ir.Operation, recursive=True)
def structured_to_loops(op: ir.Operation, rewriter: Rewriter) -> bool:
    structured = linalg.LinalgStructuredInterface.of(op)
    if structured is None:
        return rewriter.decline("it is not a structured op")
    if any(isinstance(value.type, ir.TensorType) for value in op.operands):
        return rewriter.decline("it works on tensors: run --one-shot-bufferize first")
    maps, body = structured.operand_maps(), structured.body_region().entry
    sources = loop_sources(maps)
    inside, counters = loop_nest(
        [size_of(op.operands[at], dimension) for _, (at, dimension) in sorted(sources.items())]
    )

    def position(operand: int) -> list[ir.Value]:
        return [as_value(_evaluate(result, counters)) for result in maps[operand].value.results]

    end = terminator_of(body)
    assert inside.before is not None, "the innermost loop ends in a terminator"
    for index in [each for each in body if isinstance(each, linalg.IndexOp)]:
        rewriter.replace_op(index, counters[index.dim.value])
    with inside:
        elements = [
            memref.LoadOp(value, position(argument.index)).result
            if argument.has_uses and isinstance(value.type, ir.MemRefType)
            else value
            for value, argument in zip(op.operands, body.arguments, strict=True)
        ]
        rewriter.inline_block(body, inside.before, elements)
        for at, element in enumerate(end.operands, len(structured.input_values())):
            memref.StoreOp(element, op.operands[at], position(at))
    rewriter.erase_op(end)
    rewriter.erase_op(op)
    return True


def _evaluate(expression: ir.AffineExpr, counters: Sequence[ir.Value]) -> Index:
    if isinstance(expression, AffineDimExpr):
        return counters[expression.position]
    if isinstance(expression, AffineConstantExpr):
        return expression.value
    assert isinstance(expression, AffineBinaryExpr), "an indexing map has no symbols"
    left, right = _evaluate(expression.lhs, counters), _evaluate(expression.rhs, counters)
    if expression.operator in ("+", "*"):
        return add(left, right) if expression.operator == "+" else multiply(left, right)
    dividend, divisor = as_value(left), as_value(right)
    if expression.operator == "ceildiv":
        return arith.CeilDivSIOp(dividend, divisor).result
    quotient = arith.FloorDivSIOp(dividend, divisor).result
    if expression.operator == "floordiv":
        return quotient
    return arith.SubIOp(dividend, arith.MulIOp(quotient, divisor)).result
