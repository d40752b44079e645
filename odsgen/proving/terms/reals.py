"""Floats as z3's, in the formats of `ir.builtin.floats`. Numbers meet in a format as they do in rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

import z3

from odsgen.ir.builtin.floats import FORMATS, Float, FloatFormat
from odsgen.ir.support.floats import common_format
from odsgen.proving.terms import integers
from odsgen.proving.terms.truths import Truth, UnsupportedError

MODES = {
    "to_nearest_even": z3.RNE,
    "to_nearest_away": z3.RNA,
    "downward": z3.RTN,
    "upward": z3.RTP,
    "toward_zero": z3.RTZ,
}
_LIKE_IEEE = ("f8E3M4", "f8E4M3", "f8E5M2", "bf16", "f16", "tf32", "f32", "f64", "f128")


class Real:
    """z3 has one NaN. Where its bits are asked for and nothing says which they are, they are those of any quiet one.

    One that `is_loose` is a double that has met no format yet, as a plain `float` is in rules.
    """

    def __init__(
        self, format: FloatFormat, term: Any, bits: Callable[[], Any] | None = None, *, is_loose: bool = False
    ) -> None:
        self.is_loose = is_loose
        self.format = format
        self.term = term
        self._bits = bits

    @cached_property
    def bits(self) -> Any:
        if self._bits:
            return self._bits()
        any_nan = z3.FreshConst(z3.BitVecSort(width_of(self.format))) | self.format.encode(float("nan"))
        return z3.If(z3.fpIsNaN(self.term), any_nan, z3.fpToIEEEBV(self.term))


def width_of(format: FloatFormat) -> int:
    return format.sign_bit.bit_length()


@cache
def sort_of(format: FloatFormat) -> Any:
    name = next(name for name, each in FORMATS.items() if each is format)
    if name not in _LIKE_IEEE:
        raise UnsupportedError(f"z3 has no float format like {name}")
    return z3.FPSort(width_of(format) - format.precision, format.precision)


def of_bits(bits: Any, format: FloatFormat) -> Real:
    return Real(format, z3.fpBVToFP(bits, sort_of(format)), lambda: bits)


def rounded(number: Any, format: FloatFormat, mode: str = "to_nearest_even") -> Real:
    if isinstance(number, Real) and number.is_loose:
        number = Real(number.format, number.term)
    if isinstance(number, Real):
        return (
            number
            if number.format is format
            else Real(format, z3.fpFPToFP(MODES[mode](), number.term, sort_of(format)))
        )
    if isinstance(number, integers.Integer):
        (bits,), is_signed = integers.whole(number)
        return Real(format, (z3.fpSignedToFP if is_signed else z3.fpUnsignedToFP)(MODES[mode](), bits, sort_of(format)))
    return of_bits(z3.BitVecVal(format.encode(number), width_of(format)), format)


def format_of(number: Any) -> FloatFormat | None:
    return number.format if isinstance(number, Float) or (isinstance(number, Real) and not number.is_loose) else None


def met(numbers: Sequence[Any]) -> list[Real]:
    if format := common_format(each.number(0) for each in map(format_of, numbers) if each):
        return [rounded(each, format) for each in numbers]
    return [Real(FORMATS["f64"], rounded(each, FORMATS["f64"]).term, is_loose=True) for each in numbers]


def arithmetic(compute: Callable[..., Any], *numbers: Any) -> Real:
    operands = met(numbers)
    return Real(operands[0].format, compute(z3.RNE(), *(each.term for each in operands)), is_loose=operands[0].is_loose)


def compared(test: Callable[[Any, Any], Any], first: Any, second: Any) -> Truth:
    a, b = met((first, second))
    return test(a.term, b.term)


def unknown_function(name: str, *numbers: Any) -> Real:
    """Of which nothing is assumed, but that it is a function. The result has the format of the first number."""
    operands = [met([each])[0] for each in numbers]
    sorts = [sort_of(each.format) for each in operands]
    return Real(operands[0].format, z3.Function(name, *sorts, sorts[0])(*(each.term for each in operands)))


def chosen(test: Truth, then: Any, otherwise: Any) -> Real:
    """Of two that have the same format."""
    a, b = met((then, otherwise))
    return Real(a.format, z3.If(test, a.term, b.term), lambda: z3.If(test, a.bits, b.bits))


def extreme(first: Any, second: Any, *, is_least: bool) -> Real:
    """A NaN if there is one. -0.0 is below 0.0."""
    a, b = met((first, second))
    small, large = (a.term, b.term) if is_least else (b.term, a.term)
    is_first = z3.Or(z3.fpIsNaN(a.term), z3.fpLT(small, large), z3.And(z3.fpEQ(small, large), z3.fpIsNegative(small)))
    return Real(a.format, z3.If(is_first, a.term, b.term), is_loose=a.is_loose)


def is_negative(number: Real) -> Truth:
    top = width_of(number.format) - 1
    return z3.If(z3.fpIsNaN(number.term), z3.Extract(top, top, number.bits) == 1, z3.fpIsNegative(number.term))


def with_sign(number: Real, negative: Truth) -> Real:
    size, sign = z3.fpAbs(number.term), number.format.sign_bit
    term = z3.If(negative, z3.fpNeg(size), size)
    return Real(number.format, term, lambda: z3.If(negative, number.bits | sign, number.bits & (sign - 1)))


def truncated(number: Real) -> integers.Integer:
    """Of a finite one."""
    width = int(number.format.finite_range()[1]).bit_length() + 1 if not number.format.is_wide else 0
    if not width:
        raise UnsupportedError("it takes the whole part of a float that is wider than f64")
    return integers.of_bits(z3.fpToSBV(z3.RTZ(), number.term, z3.BitVecSort(width)), is_signed=True)


def value_in(model: Any, number: Real) -> float:
    return number.format.number(model.eval(number.bits, model_completion=True).as_long())
