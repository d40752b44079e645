"""The two passes that need Python. The others are declared in toy.yaml, or come with odsgen."""

from typing import cast

import numpy as np
import toy

from odsgen import frontend, ir, rewrite
from odsgen_dialects import arith, func, linalg, tensor


@rewrite.define_pass("infer-shapes", anchor=func.FuncOp)
def infer_shapes(function: func.FuncOp) -> None:
    """Give every value a shape, once all calls are inlined."""
    for op in function.body.entry:
        if isinstance(op, toy.ShapeInference):
            op.results[0].type = op.inferred_type()
        elif isinstance(op, func.ReturnOp):
            function.function_type = ir.FunctionType.get(function.argument_types(), [v.type for v in op.operands])
        op.verify()


@rewrite.pattern(toy.TransposeOp)
def transpose(op: toy.TransposeOp, rewriter: rewrite.Rewriter) -> bool:
    type = cast(ir.RankedTensorType, op.result.type)
    rewriter.replace_op(op, linalg.TransposeOp(op.input, tensor.empty(type), range(type.rank)[::-1]))
    return True


@rewrite.pattern(toy.ReshapeOp)
def reshape(op: toy.ReshapeOp, rewriter: rewrite.Rewriter) -> bool:
    sizes = arith.constant(ir.DenseElementsAttr.from_array(np.array(op.result.type.shape)))
    rewriter.replace_op(op, tensor.ReshapeOp(op.result.type, op.input, sizes))
    return True


@rewrite.define_pass("lower-rest")
def lower_rest(module: ir.Operation) -> None:
    """Lower what moves elements, and make each print a call of a function that Python supplies."""
    rewrite.apply_patterns(module, [transpose, reshape])
    for number, op in enumerate(list(module.walk(toy.PrintOp))):
        with ir.InsertionPoint(module.regions[0].entry):
            show = frontend.Function(f"print.{number}", [op.input.type], [])
        with ir.InsertionPoint(op), op.location:
            show(op.input)
        op.erase()
