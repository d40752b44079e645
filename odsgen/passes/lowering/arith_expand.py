"""`--arith-expand`: spells out rounding divisions, minima and maxima in simpler arith ops."""

from __future__ import annotations

from typing import Any

from odsgen import ir
from odsgen.rewrite import ConversionTarget, Rewriter, apply_partial_conversion, pattern
from odsgen_dialects import arith

_KEEPS_LEFT_IF: dict[type[ir.Operation], str] = {
    arith.MaxSIOp: "sgt",
    arith.MaxUIOp: "ugt",
    arith.MinSIOp: "slt",
    arith.MinUIOp: "ult",
}
_DIVISIONS = (arith.CeilDivSIOp, arith.CeilDivUIOp, arith.FloorDivSIOp)


def arith_expand(root: ir.Operation) -> None:
    patterns = [expand_division, expand_integer_extremum, expand_float_extremum, expand_number_extremum]
    target = ConversionTarget(legal=[arith], illegal=[op for each in patterns for op in each.roots])
    apply_partial_conversion(root, target, patterns)


@pattern(_DIVISIONS)
def expand_division(op: Any, rewriter: Rewriter) -> bool:
    """Corrects the truncated quotient by one, which cannot overflow."""
    type, left, right = op.result.type, op.lhs, op.rhs
    if isinstance(type, ir.TensorType) and not (isinstance(type, ir.RankedTensorType) and ir.DYNAMIC not in type.shape):
        return rewriter.decline("no constant has a dynamic shape: run --convert-elementwise-to-linalg first")
    zero, one = _constant(type, 0), _constant(type, 1)
    is_unsigned, rounds_down = isinstance(op, arith.CeilDivUIOp), isinstance(op, arith.FloorDivSIOp)
    quotient = (arith.DivUIOp if is_unsigned else arith.DivSIOp)(left, right).result
    is_off = arith.CmpIOp("ne", left, arith.MulIOp(quotient, right)).result
    if not is_unsigned:
        signs = arith.CmpIOp("slt" if rounds_down else "sge", arith.XOrIOp(left, right), zero)
        is_off = arith.AndIOp(is_off, signs).result
    corrected = (arith.SubIOp if rounds_down else arith.AddIOp)(quotient, one)
    rewriter.replace_op(op, arith.SelectOp(is_off, corrected, quotient))
    return True


def _constant(type: ir.Type, number: int) -> ir.Value:
    if isinstance(type, ir.ShapedType):
        return arith.ConstantOp(ir.DenseElementsAttr.get_splat(type, number)).result
    return arith.ConstantOp(ir.IntegerAttr.get(type, number)).result


@pattern(tuple(_KEEPS_LEFT_IF))
def expand_integer_extremum(op: Any, rewriter: Rewriter) -> bool:
    rewriter.replace_op(op, arith.SelectOp(arith.CmpIOp(_KEEPS_LEFT_IF[type(op)], op.lhs, op.rhs), op.lhs, op.rhs))
    return True


@pattern((arith.MaxNumFOp, arith.MinNumFOp))
def expand_number_extremum(op: Any, rewriter: Rewriter) -> bool:
    """A NaN loses."""
    left, right = op.lhs, op.rhs
    best = arith.SelectOp(arith.CmpFOp("ugt" if isinstance(op, arith.MaxNumFOp) else "ult", left, right), left, right)
    rewriter.replace_op(op, arith.SelectOp(arith.CmpFOp("uno", left, left), right, best))
    return True


@pattern((arith.MaximumFOp, arith.MinimumFOp))
def expand_float_extremum(op: Any, rewriter: Rewriter) -> bool:
    """A NaN wins, and -0 is less than +0."""
    left, right, is_maximum = op.lhs, op.rhs, isinstance(op, arith.MaximumFOp)
    if isinstance(left.type, ir.UnrankedTensorType):
        return rewriter.decline("the tensors have no rank")
    best = arith.SelectOp(arith.CmpFOp("ugt" if is_maximum else "ult", left, right), left, right)
    # Equal numbers differ at most in the sign of a zero.
    bits = [arith.BitcastOp(_integers_like(left.type), value) for value in (left, right)]
    tie = arith.BitcastOp(left.type, (arith.AndIOp if is_maximum else arith.OrIOp)(bits[0], bits[1]))
    best = arith.SelectOp(arith.CmpFOp("oeq", left, right), tie, best)
    rewriter.replace_op(op, arith.SelectOp(arith.CmpFOp("uno", right, right), right, best))
    return True


def _integers_like(type: ir.Type) -> ir.Type:
    if isinstance(type, ir.ShapedType):
        return type.with_element_type(_integers_like(type.element_type))
    assert isinstance(type, ir.FloatType)
    return ir.IntegerType.get(type.width)
