"""`--lower-poly`: a polynomial becomes a tensor of its coefficients, lowest power first.

odsgen opt valid.mlir --defs poly.yaml --load-pass-plugin lower_poly.py --lower-poly
"""

from functools import reduce

import poly

from odsgen import ir, rewrite
from odsgen.rewrite import ConversionRewriter
from odsgen_dialects import arith, func, tensor


def coefficients(polynomial: ir.Value, rewriter: ConversionRewriter) -> list[ir.Value]:
    source = rewriter.converted(polynomial)
    return [tensor.extract(source, [arith.ConstantOp.index(power)]) for power in range(source.type.shape[0])]


@rewrite.pattern(poly.FromCoeffsOp)
def lower_from_coeffs(op: poly.FromCoeffsOp, rewriter: ConversionRewriter) -> bool:
    rewriter.replace_op(op, tensor.from_elements(rewriter.convert_type(op.result.type), op.coeffs))
    return True


@rewrite.pattern((poly.AddOp, poly.SubOp))
def lower_termwise(op: poly.AddOp | poly.SubOp, rewriter: ConversionRewriter) -> bool:
    combine = arith.addi if isinstance(op, poly.AddOp) else arith.subi
    rewriter.replace_op(op, combine(rewriter.converted(op.lhs), rewriter.converted(op.rhs)))
    return True


@rewrite.pattern(poly.MulOp)
def lower_mul(op: poly.MulOp, rewriter: ConversionRewriter) -> bool:
    """The product is cyclic: powers wrap around, as a negative index does."""
    lhs, rhs = coefficients(op.lhs, rewriter), coefficients(op.rhs, rewriter)
    powers = range(len(lhs))
    terms = [reduce(arith.addi, [arith.muli(lhs[at], rhs[power - at]) for at in powers]) for power in powers]
    rewriter.replace_op(op, tensor.from_elements(rewriter.convert_type(op.result.type), terms))
    return True


@rewrite.pattern(poly.EvalOp)
def lower_eval(op: poly.EvalOp, rewriter: ConversionRewriter) -> bool:
    """By Horner's rule, as every scheme gives the same value. The modulus is unsigned, and is applied last."""
    value: ir.Value = arith.ConstantOp.integer(op.result.type, 0).result
    for coefficient in reversed(coefficients(op.input, rewriter)):
        value = arith.addi(arith.muli(value, op.point), coefficient)
    if op.modulus is not None:
        wider = max(value.type, op.modulus.type, key=width)
        value = resized(arith.remui(resized(value, wider), resized(op.modulus, wider)), op.result.type)
    rewriter.replace_op(op, value)
    return True


def width(type: ir.Type) -> int:
    return type.width if isinstance(type, ir.IntegerType) else 64


def resized(value: ir.Value, type: ir.Type) -> ir.Value:
    if value.type is type:
        return value
    if isinstance(value.type, ir.IndexType) or isinstance(type, ir.IndexType):
        return arith.index_castui(type, value)
    return arith.extui(type, value) if width(type) > width(value.type) else arith.trunci(type, value)


@rewrite.pattern(poly.MapOp)
def lower_map(op: poly.MapOp, rewriter: ConversionRewriter) -> bool:
    body, coefficient = op.body.entry, op.input.type.coefficient
    end = body.last_op
    if body.argument_types != (coefficient,) or not isinstance(end, poly.YieldOp) or end.value.type is not coefficient:
        return rewriter.decline("its body does not turn one coefficient into another")
    source = rewriter.converted(op.input)
    generate = tensor.GenerateOp(source.type)
    with rewriter.at(generate.body.entry):
        element = tensor.extract(source, generate.body.arguments)
        rewriter.inline_block(body, generate.body.entry, [element])
        tensor.YieldOp(end.value)
    rewriter.erase_op(end)
    rewriter.replace_op(op, generate)
    return True


@rewrite.define_pass("lower-poly", converts=["poly"])
def lower_poly(module: ir.Operation) -> None:
    """Lower poly to arith and tensor."""
    converter = rewrite.TypeConverter()
    converter.add_rule(poly.PolyType, lambda type: ir.RankedTensorType.get([type.terms], type.coefficient))
    target = rewrite.ConversionTarget(illegal=[poly])
    target.add_dynamically_legal(ir.Operation, when=converter.is_legal)
    signatures = rewrite.retyping_pattern(func.FuncOp, func.CallOp, func.ReturnOp)
    patterns = [lower_from_coeffs, lower_termwise, lower_mul, lower_eval, lower_map, signatures]
    rewrite.apply_full_conversion(module, target, patterns, converter)
