"""The constant folds of `arith`. An op whose result would be poison or undefined is left alone."""

from __future__ import annotations

import math

from odsgen import ir
from odsgen.hooks.folds import floats, integers
from odsgen.hooks.folds.elements import element_type, elementwise, filled
from odsgen.ir.builtin.integers import integer_width, to_signed, to_unsigned
from odsgen.rewrite.constants import constant_value, scalar_constant
from odsgen_dialects import arith

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from odsgen.rewrite.folding import Fold, Folded

    Reader = Callable[[int, int], int]
    KeepsPromise = Callable[[Any, int, int, int], bool]


def _promised_readings(op: Any) -> list[Reader]:
    """The ways of reading numbers in which the op's flags say that it does not overflow."""
    readings = {arith.IntegerOverflowFlags.nsw: to_signed, arith.IntegerOverflowFlags.nuw: to_unsigned}
    return [read for flag, read in readings.items() if flag in op.overflowFlags.value]


def _never_overflows(exact: Callable[[int, int, int], int | None]) -> KeepsPromise:
    def holds(op: Any, a: int, b: int, width: int) -> bool:
        results = [(read, exact(read(a, width), read(b, width), width)) for read in _promised_readings(op)]
        return all(result is not None and read(result, width) == result for read, result in results)

    return holds


def _divides_exactly(remainder: integers.Arithmetic) -> KeepsPromise:
    return lambda op, a, b, width: not (op.isExact and remainder(a, b, width))


def _shifts_out_zeros(op: Any, a: int, b: int, width: int) -> bool:
    return not (op.isExact and a & ((1 << to_unsigned(b, width)) - 1))


def _integer(compute: integers.Arithmetic, keeps_promise: KeepsPromise | None = None) -> Fold:
    def fold(op: ir.Operation) -> Folded:
        def scalar(a: ir.IntegerAttr, b: ir.IntegerAttr) -> ir.Attribute | None:
            width = integer_width(a.type)
            result = compute(a.value, b.value, width)
            if result is None or (keeps_promise and not keeps_promise(op, a.value, b.value, width)):
                return None
            return ir.IntegerAttr.get(a.type, result)

        return None if constant_value(op._operands[0]) is None else elementwise(op, scalar)

    return fold


fold_addi = _integer(integers.add, _never_overflows(integers.add))
fold_subi = _integer(integers.subtract, _never_overflows(integers.subtract))
fold_muli = _integer(integers.multiply, _never_overflows(integers.multiply))
fold_divsi = _integer(integers.divide_signed, _divides_exactly(integers.remainder_signed))
fold_divui = _integer(integers.divide_unsigned, _divides_exactly(integers.remainder_unsigned))
fold_ceildivsi = _integer(integers.ceil_divide_signed)
fold_ceildivui = _integer(integers.ceil_divide_unsigned)
fold_floordivsi = _integer(integers.floor_divide_signed)
fold_remsi = _integer(integers.remainder_signed)
fold_remui = _integer(integers.remainder_unsigned)
fold_andi = _integer(integers.bit_and)
fold_ori = _integer(integers.bit_or)
fold_xori = _integer(integers.bit_xor)
fold_shli = _integer(integers.shift_left, _never_overflows(lambda a, b, width: a << to_unsigned(b, width)))
fold_shrsi = _integer(integers.shift_right_signed, _shifts_out_zeros)
fold_shrui = _integer(integers.shift_right_unsigned, _shifts_out_zeros)
fold_maxsi = _integer(integers.max_signed)
fold_maxui = _integer(integers.max_unsigned)
fold_minsi = _integer(integers.min_signed)
fold_minui = _integer(integers.min_unsigned)


def is_lowest(number: int, value: ir.Value) -> bool:
    width = integer_width(element_type(value))
    return 2 * to_unsigned(number, width) == 1 << width


def _extended(compute: Callable[[ir.IntegerAttr, ir.IntegerAttr], int]) -> Fold:
    """For an op whose second result is what does not fit in the first."""

    def fold(op: ir.Operation) -> Folded:
        high_type = element_type(op.results[1])
        low = elementwise(op, lambda a, b: ir.IntegerAttr.get(a.type, compute(a, b)))
        high = elementwise(op, lambda a, b: ir.IntegerAttr.get(high_type, compute(a, b) >> integer_width(a.type)), 1)
        return None if low is None or high is None else (low, high)

    return fold


fold_addui_extended = _extended(lambda a, b: a.unsigned + b.unsigned)
fold_mulsi_extended = _extended(lambda a, b: a.signed * b.signed)
fold_mului_extended = _extended(lambda a, b: a.unsigned * b.unsigned)


def fold_cmpi(op: arith.CmpIOp) -> Folded:
    """A lone constant moves to the right, where patterns look for it."""
    lhs, rhs = op._operands
    if lhs is not rhs and constant_value(lhs) is None:
        return None
    compare = integers.COMPARISONS[op.predicate.name]
    if lhs is rhs:
        return filled(op.result.type, ir.BoolAttr.get(bool(compare(0, 0, 1))))
    if constant_value(rhs) is not None:
        return elementwise(op, lambda a, b: ir.BoolAttr.get(bool(compare(a.value, b.value, integer_width(a.type)))))
    mirrored = arith.CmpIPredicate[integers.mirrored(op.predicate.name)]
    op.attributes["predicate"] = ir.IntegerAttr.get(ir.IntegerType.get(64), mirrored.value)
    op.operands = rhs, lhs
    return ()


def fold_select(op: arith.SelectOp) -> Folded:
    """Patterns deal with a condition that is the same for all elements."""
    return elementwise(op, lambda condition, a, b: a if condition.value else b)


def _float(compute: floats.Arithmetic) -> Fold:
    return lambda op: elementwise(op, compute)


def _float_extreme(compute: floats.Arithmetic, never_chosen: Callable[[ir.FloatAttr], bool]) -> Fold:
    def fold(op: ir.Operation) -> Folded:
        lhs, rhs = op._operands
        held = scalar_constant(rhs)
        if isinstance(held, ir.FloatAttr) and never_chosen(held):
            return lhs
        return elementwise(op, compute)

    return fold


fold_addf = _float(floats.add)
fold_subf = _float(floats.subtract)
fold_mulf = _float(floats.multiply)
fold_divf = _float(floats.divide)
fold_remf = _float(floats.remainder)
fold_maximumf = _float_extreme(floats.maximum, lambda held: floats.exact(held) == -math.inf)
fold_minimumf = _float_extreme(floats.minimum, lambda held: floats.exact(held) == math.inf)
fold_maxnumf = _float_extreme(floats.max_number, floats.is_nan)
fold_minnumf = _float_extreme(floats.min_number, floats.is_nan)


def fold_negf(op: arith.NegFOp) -> Folded:
    return elementwise(op, floats.negate)


def fold_cmpf(op: arith.CmpFOp) -> Folded:
    """One NaN decides the result."""
    for operand in op._operands:
        held = scalar_constant(operand)
        if isinstance(held, ir.FloatAttr) and floats.is_nan(held):
            return filled(op.result.type, ir.BoolAttr.get(floats.compare(op.predicate.name, held, held)))
    return elementwise(op, lambda a, b: ir.BoolAttr.get(floats.compare(op.predicate.name, a, b)))


def _cast(convert: Callable[[Any, Any], ir.Attribute | None]) -> Fold:
    """`convert` takes an element and the type to give it."""
    return lambda op: elementwise(op, lambda a: convert(a, element_type(op.results[0])))


def _truncated(a: ir.FloatAttr, type: ir.Type, read: Reader) -> ir.Attribute | None:
    number = math.trunc(floats.exact(a)) if floats.is_finite(a) else None
    return None if number is None or read(number, integer_width(type)) != number else ir.IntegerAttr.get(type, number)


def _reinterpreted(a: ir.IntegerAttr | ir.FloatAttr, type: ir.Type) -> ir.Attribute:
    bits = a.bits if isinstance(a, ir.FloatAttr) else a.unsigned
    return ir.FloatAttr.from_bits(type, bits) if isinstance(type, ir.FloatType) else ir.IntegerAttr.get(type, bits)


fold_extsi = fold_index_cast = _cast(lambda a, type: ir.IntegerAttr.get(type, a.signed))
fold_extui = fold_index_castui = _cast(lambda a, type: ir.IntegerAttr.get(type, a.unsigned))
fold_extf = fold_truncf = _cast(floats.convert)
fold_sitofp = _cast(lambda a, type: floats.nearest(type, a.signed))
fold_uitofp = _cast(lambda a, type: floats.nearest(type, a.unsigned))
fold_fptosi = _cast(lambda a, type: _truncated(a, type, to_signed))
fold_fptoui = _cast(lambda a, type: _truncated(a, type, to_unsigned))
fold_bitcast = _cast(_reinterpreted)


def fold_trunci(op: arith.TruncIOp) -> Folded:
    def scalar(a: ir.IntegerAttr) -> ir.Attribute | None:
        type = element_type(op.out)
        widths = integer_width(a.type), integer_width(type)
        fits = all(read(a.value, widths[0]) == read(a.value, widths[1]) for read in _promised_readings(op))
        return ir.IntegerAttr.get(type, a.value) if fits else None

    return elementwise(op, scalar)


def _scaling(apply: floats.Arithmetic) -> Fold:
    """Folds where the scale is a power of two and nothing is rounded, in the wider type or after it."""

    def fold(op: ir.Operation) -> Folded:
        def scalar(a: ir.FloatAttr, scale: ir.FloatAttr) -> ir.Attribute | None:
            type, widest = element_type(op.results[0]), ir.FloatType.get("f128")
            wide, factor = floats.convert(a, widest), floats.convert(scale, widest)
            if wide is None or factor is None or floats.convert(scale, ir.FloatType.get("f8E8M0FNU")) is None:
                return None
            scaled = apply(wide, factor) if a.type.width <= 64 else None
            return None if scaled is None else floats.convert(scaled, type)

        return elementwise(op, scalar) if op._operands[0].type.__class__ is op._operands[1].type.__class__ else None

    return fold


fold_scaling_extf = _scaling(floats.multiply)
fold_scaling_truncf = _scaling(floats.divide)
