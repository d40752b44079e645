"""The prelude's functions that are written in Python, for arguments that are not known."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import z3

from odsgen import ir
from odsgen.compiler.model.expressions import Hook
from odsgen.compiler.model.meanings import NUMBER_MODULE
from odsgen.compiler.model.primitives import FLOAT_MODULE
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.hooks.prelude.functions import MOST_POWER_BITS
from odsgen.ir.builtin.attributes import float_format
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.builtin.integers import integer_width
from odsgen.proving.terms import integers, reals, values
from odsgen.proving.terms.integers import Doubt, Integer, Number
from odsgen.proving.terms.reals import Real
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of, negated
from odsgen.proving.terms.values import Node, element_type, only_if

_PRELUDE = "odsgen.hooks.prelude.functions"
_MOST_FACTORS = 16


def called(hook: Hook, arguments: tuple[Any, ...], sort: Sort, doubt: Callable[[Truth], Doubt]) -> Any:
    if (hook.module, hook.function) == (_PRELUDE, "pow"):
        return _power(arguments[0], arguments[1], doubt)
    if known := _FUNCTIONS.get(hook.function) if hook.module in (_PRELUDE, FLOAT_MODULE, NUMBER_MODULE) else None:
        return known(*arguments)
    names, numbers = [a for a in arguments if isinstance(a, str)], [a for a in arguments if not isinstance(a, str)]
    if hook.is_bundled and sort.kind is Kind.FLOAT and all(isinstance(each, Real | float) for each in numbers):
        return reals.unknown_function(" ".join([hook.function, *names]), *numbers)
    raise UnsupportedError(f"it depends on the Python function '{hook.function}'")


def _power(base: Number, exponent: Number, doubt: Callable[[Truth], Doubt]) -> Any:
    if isinstance(exponent, int) and exponent <= _MOST_FACTORS:
        factors: list[Number] = [1, *[base] * exponent]
        return None if exponent < 0 else reduce(integers.multiply, factors)
    if not (isinstance(base, int) and base > 1 and base.bit_count() == 1):
        raise UnsupportedError("it has a power whose exponent is large or unknown, and whose base is no power of two")
    count = integers.multiply(exponent, base.bit_length() - 1)
    assert isinstance(count, Integer)
    is_in_reach = all_of([integers.less(-1, count), integers.less(count, MOST_POWER_BITS)])
    return only_if(is_in_reach, integers.power_of_two(count, doubt))


def _bit(number: Number, at: int) -> Number:
    return integers.of_bits(z3.Extract(at, at, integers.low_bits(number, at + 1)), is_signed=False)


def _count_ones(number: Integer) -> Any:
    (bits,), _ = integers.whole(number)
    return only_if(integers.less(-1, number), reduce(integers.add, (_bit(number, at) for at in range(bits.size()))))


def _ceil_log2(count: Integer) -> Any:
    (bits,), _ = integers.whole(count)
    steps = (integers.chosen(integers.less(1 << at, count), 1, 0) for at in range(bits.size()))
    return only_if(integers.less(0, count), reduce(integers.add, steps))


def _constant(value: Node) -> Any:
    if value.is_constant is False:
        return None
    if isinstance(value.type, ir.ShapedType):
        raise UnsupportedError("it depends on the attribute of a constant tensor or vector")
    return only_if(
        value.is_constant, values.number_attribute(element_type(value.type), values.taken(values.element_of(value)))
    )


def _constant_integer(value: Node) -> Any:
    type = element_type(value.type)
    if isinstance(type, ir.FloatType) or value.is_constant is False:
        return None
    return only_if(value.is_constant, _reading(is_signed=True)(values.taken(values.element_of(value)), type))


def _reading(*, is_signed: bool) -> Callable[[Number, ir.Type], Number]:
    return lambda number, type: integers.wrapped(number, integer_width(type), is_signed=is_signed)


def _real(number: Any) -> Real:
    return reals.rounded(number, reals.format_of(number) or FORMATS["f64"])


def _rounded(number: Any, type: ir.Type, mode: str = "to_nearest_even") -> Any:
    scalar = element_type(type)
    return (
        reals.rounded(number, float_format(scalar), mode)
        if isinstance(scalar, ir.FloatType) and mode in reals.MODES
        else None
    )


def _integral(number: Any, mode: str) -> Real | None:
    real = _real(number)
    return Real(real.format, z3.fpRoundToIntegral(reals.MODES[mode](), real.term)) if mode in reals.MODES else None


def _truncated(number: Any) -> Any:
    if isinstance(number, Integer):
        return number
    return only_if(negated(z3.Or(z3.fpIsNaN(number.term), z3.fpIsInf(number.term))), reals.truncated(number))


def _from_bits(bits: Number, type: ir.Type) -> Real | None:
    is_float = isinstance(type, ir.FloatType)
    return (
        reals.of_bits(integers.low_bits(bits, reals.width_of(float_format(type))), float_format(type))
        if is_float
        else None
    )


_FUNCTIONS: dict[str, Any] = {
    "ceil_log2": _ceil_log2,
    "constant": _constant,
    "constant_integer": _constant_integer,
    "identical": lambda first, second: values.equal(first, second, is_identity=True),
    "signed": _reading(is_signed=True),
    "unsigned": _reading(is_signed=False),
    "wrapped": values.held,
    "bit_xor": integers.bit_xor,
    "count_ones": _count_ones,
    "rounded": _rounded,
    "rounded_in_mode": _rounded,
    "integral": _integral,
    "truncated": _truncated,
    "is_infinite": lambda number: z3.fpIsInf(_real(number).term),
    "is_normal": lambda number: z3.fpIsNormal(_real(number).term),
    "is_negative": lambda number: reals.is_negative(_real(number)),
    "with_sign": lambda number, negative: reals.with_sign(_real(number), negative),
    "float_bits": lambda number: integers.of_bits(_real(number).bits, is_signed=False),
    "float_from_bits": _from_bits,
    "square_root": lambda number: reals.arithmetic(z3.fpSqrt, _real(number)),
    "multiply_add": lambda *numbers: reals.arithmetic(z3.fpFMA, *numbers),
}
