"""The constant folds of `index`. An op folds only if its result is the same on 32-bit and 64-bit targets."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.folds import integers
from odsgen.hooks.folds.elements import index_attribute, known_integer, known_integers
from odsgen.ir.builtin.integers import integer_width, to_signed, to_unsigned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.rewrite.folding import Fold, Folded
    from odsgen_dialects import index


def _portable(compute: integers.Arithmetic, op: ir.Operation) -> int | None:
    """The 64-bit result, if cutting it gives the 32-bit one."""
    numbers = known_integers(op._operands)
    if numbers is None:
        return None
    wide, narrow = (compute(numbers[0], numbers[1], width) for width in (64, 32))
    return None if wide is None or narrow is None or to_unsigned(wide - narrow, 32) else wide


def _binary(compute: integers.Arithmetic) -> Fold:
    return lambda op: None if (result := _portable(compute, op)) is None else index_attribute(result)


fold_add = _binary(integers.add)
fold_sub = _binary(integers.subtract)
fold_mul = _binary(integers.multiply)
fold_divs = _binary(integers.divide_signed)
fold_divu = _binary(integers.divide_unsigned)
fold_ceildivs = _binary(integers.ceil_divide_signed)
fold_ceildivu = _binary(integers.ceil_divide_unsigned)
fold_floordivs = _binary(integers.floor_divide_signed)
fold_rems = _binary(integers.remainder_signed)
fold_remu = _binary(integers.remainder_unsigned)
fold_maxs = _binary(integers.max_signed)
fold_maxu = _binary(integers.max_unsigned)
fold_mins = _binary(integers.min_signed)
fold_minu = _binary(integers.min_unsigned)
fold_shl = _binary(integers.shift_left)
fold_shrs = _binary(integers.shift_right_signed)
fold_shru = _binary(integers.shift_right_unsigned)
fold_and = _binary(integers.bit_and)
fold_or = _binary(integers.bit_or)
fold_xor = _binary(integers.bit_xor)


def fold_cmp(op: index.CmpOp) -> Folded:
    compare = integers.COMPARISONS[op.pred.value.name]
    result = compare(0, 0, 64) if op.lhs is op.rhs else _portable(compare, op)
    return None if result is None else ir.BoolAttr.get(bool(result))


def _cast(read: Callable[[int, int], int]) -> Fold:
    def fold(op: index.CastSOp | index.CastUOp) -> Folded:
        number, source, type = known_integer(op.input), op.input.type, op.output.type
        if number is None:
            return None
        result = ir.IntegerAttr.get(type, read(number, integer_width(source)))
        is_portable = isinstance(type, ir.IndexType) or result is ir.IntegerAttr.get(type, read(number, 32))
        return result if is_portable else None

    return fold


fold_casts = _cast(to_signed)
fold_castu = _cast(to_unsigned)
