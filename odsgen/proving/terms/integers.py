"""Integers without bounds, as bit vectors that are just wide enough.

Each knows its range, and gives its low bits on demand. So a sum that is wrapped is never wider than its type, and
only a comparison or a division needs all the bits.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import z3

from odsgen.ir.builtin.integers import to_signed, to_unsigned
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of

LARGEST_EXPONENT = 255
_MOST_BITS = 4096


class Doubt:
    """Where `condition` holds, a power of two is beyond its range. That matters once all its bits are needed."""

    def __init__(self, condition: Truth) -> None:
        self.condition = condition
        self.matters = False


class Integer:
    """`low(n)` gives its `n` low bits in two's complement. With an `exponent`, it is two to that power."""

    def __init__(self, least: int, most: int, low: Callable[[int], Any], doubts: Sequence[Doubt] = ()) -> None:
        self.least, self.most = least, most
        self.low = cache(low)
        self.doubts = tuple(doubts)
        self.exponent: Integer | None = None


Number: TypeAlias = int | Integer


def _known(number: Number) -> Integer:
    return Integer(number, number, lambda n: z3.BitVecVal(number, n)) if isinstance(number, int) else number


def _made(bounds: Sequence[int], low: Callable[[int], Any], *sources: Integer) -> Number:
    doubts = [doubt for each in sources for doubt in each.doubts]
    return bounds[0] if len(set(bounds)) == 1 and not doubts else Integer(min(bounds), max(bounds), low, doubts)


def _resizing(bits: Any, is_signed: bool) -> Callable[[int], Any]:
    width, extend = bits.size(), z3.SignExt if is_signed else z3.ZeroExt
    return lambda n: bits if n == width else z3.Extract(n - 1, 0, bits) if n < width else extend(n - width, bits)


def _range(width: int, is_signed: bool) -> tuple[int, int]:
    return (-(1 << width - 1), (1 << width - 1) - 1) if is_signed else (0, (1 << width) - 1)


def of_bits(bits: Any, *, is_signed: bool) -> Integer:
    return Integer(*_range(bits.size(), is_signed), _resizing(bits, is_signed))


def low_bits(number: Number, count: int) -> Any:
    return _known(number).low(count)


def _width(numbers: Sequence[Integer]) -> tuple[int, bool]:
    """That holds them all, and whether it has a sign."""
    is_signed = any(each.least < 0 for each in numbers)
    bits = max(max(max(each.most, 0), ~min(each.least, -1)).bit_length() for each in numbers)
    return max(bits + is_signed, 1), is_signed


def _bounded(number: Number) -> Integer:
    """For whatever relies on its range."""
    known = _known(number)
    for doubt in known.doubts:
        doubt.matters = True
    return known


def whole(*numbers: Number, spare: int = 0) -> tuple[list[Any], bool]:
    """All their bits at one width, and whether those are signed."""
    known = [_bounded(each) for each in numbers]
    width, is_signed = _width(known)
    if width > _MOST_BITS:
        raise UnsupportedError(f"it computes with integers of more than {_MOST_BITS:,} bits")
    return [each.low(width + spare) for each in known], is_signed


def wrapped(number: Number, width: int, *, is_signed: bool) -> Number:
    if isinstance(number, int) or not width:
        return (to_signed if is_signed else to_unsigned)(number if isinstance(number, int) else 0, width)
    least, most = _range(width, is_signed)
    fits = least <= number.least and number.most <= most and not number.doubts
    return number if fits else of_bits(number.low(width), is_signed=is_signed)


def less(first: Number, second: Number) -> Truth:
    a, b = _bounded(first), _bounded(second)
    if a.most < b.least or a.least >= b.most:
        return a.most < b.least
    (left, right), is_signed = whole(a, b)
    return left < right if is_signed else z3.ULT(left, right)


def equal(first: Number, second: Number) -> Truth:
    if isinstance(first, Integer) and first.exponent and isinstance(second, int) and second <= 0:
        return False
    a, b = _bounded(first), _bounded(second)
    if a.most < b.least or b.most < a.least or (isinstance(first, int) and isinstance(second, int)):
        return first == second
    (left, right), _ = whole(a, b)
    return left == right


def chosen(test: Truth, then: Number, otherwise: Number, bounds: Sequence[int] = ()) -> Number:
    if isinstance(test, bool):
        return then if test else otherwise
    a, b = _known(then), _known(otherwise)
    return _made(bounds or (a.least, a.most, b.least, b.most), lambda n: z3.If(test, a.low(n), b.low(n)), a, b)


def smaller(first: Number, second: Number) -> Number:
    a, b = _known(first), _known(second)
    return chosen(less(a, b), first, second, (min(a.least, b.least), min(a.most, b.most)))


def larger(first: Number, second: Number) -> Number:
    a, b = _known(first), _known(second)
    return chosen(less(a, b), second, first, (max(a.least, b.least), max(a.most, b.most)))


def _by_corners(compute: Callable[[Any, Any], Any], first: Number, second: Number) -> Number:
    a, b = _known(first), _known(second)
    corners = [compute(x, y) for x in (a.least, a.most) for y in (b.least, b.most)]
    return _made(corners, lambda n: compute(a.low(n), b.low(n)), a, b)


def add(first: Number, second: Number) -> Number:
    return first if second == 0 else _by_corners(operator.add, first, second)


def subtract(first: Number, second: Number) -> Number:
    return first if second == 0 else _by_corners(operator.sub, first, second)


def multiply(first: Number, second: Number) -> Number:
    product = _by_corners(operator.mul, first, second)
    for other, power in (first, second), (second, first):
        if isinstance(power, Integer) and power.exponent and isinstance(product, Integer):
            return Integer(product.least, product.most, _shifting(other, power.exponent), product.doubts)
    return product


def _shifting(number: Number, count: Integer) -> Callable[[int], Any]:
    return lambda n: low_bits(number, n) << _shift_count(count, n)


def _shift_count(count: Integer, width: int) -> Any:
    """A shift by the width or more moves every bit out."""
    return low_bits(count if _bounded(count).most < 1 << width else smaller(count, width), width)


def power_of_two(exponent: Integer, doubt: Callable[[Truth], Doubt]) -> Integer:
    """For an exponent that is not negative."""
    is_large = less(LARGEST_EXPONENT, exponent)
    most = 1 << min(max(exponent.most, 0), LARGEST_EXPONENT)
    power = Integer(1, most, _shifting(1, exponent), [] if is_large is False else [doubt(is_large)])
    power.exponent = exponent
    return power


def _exponent(number: Number) -> Number | None:
    if isinstance(number, Integer):
        return number.exponent
    return number.bit_length() - 1 if number > 0 and number.bit_count() == 1 else None


def floor_divide(dividend: Number, divisor: Number) -> Number:
    if isinstance(divisor, int) and divisor < 0:
        return floor_divide(subtract(0, dividend), -divisor)
    a, exponent = _known(dividend), _exponent(divisor)
    if exponent == 0:
        return dividend
    if exponent is not None:
        (bits,), is_signed = whole(a)
        count = _shift_count(_known(exponent), bits.size())
        bounds = (
            [a.least >> exponent, a.most >> exponent] if isinstance(exponent, int) else [a.least, a.most, -is_signed, 0]
        )
        return _made(bounds, _resizing(bits >> count if is_signed else z3.LShR(bits, count), is_signed))
    (left, right), is_signed = whole(a, divisor)
    if not is_signed:
        return _made((0, a.most), _resizing(z3.UDiv(left, right), False))
    (left, right), _ = whole(a, divisor, spare=1)  # The lowest number over -1 needs a bit more.
    quotient, largest = left / right, max(abs(a.least), abs(a.most))
    return _made((-largest, largest), _resizing(z3.If(_is_rounded_up(left, right), quotient - 1, quotient), True))


def _is_rounded_up(left: Any, right: Any) -> Truth:
    """By z3's signed division, which rounds towards zero."""
    return all_of([z3.SRem(left, right) != 0, (left < 0) != (right < 0)])


def remainder(dividend: Number, divisor: Number) -> Number:
    """With the divisor's sign."""
    if isinstance(divisor, int) and divisor < 0:
        return subtract(0, remainder(subtract(0, dividend), -divisor))
    if isinstance(exponent := _exponent(divisor), int):
        return wrapped(dividend, exponent, is_signed=False)
    if exponent is not None:
        return bit_and(dividend, subtract(divisor, 1))
    b, ((left, right), is_signed) = _known(divisor), whole(dividend, divisor)
    if not is_signed:
        return _made((0, max(b.most - 1, 0)), _resizing(z3.URem(left, right), False))
    (left, right), _ = whole(dividend, divisor, spare=1)  # As for the quotient, so that z3 has one divider.
    rest, bounds = z3.SRem(left, right), (min(b.least + 1, 0), max(b.most - 1, 0))
    return _made(bounds, _resizing(z3.If(_is_rounded_up(left, right), rest + right, rest), True))


def _bitwise(compute: Callable[[Any, Any], Any]) -> Callable[[Number, Number], Number]:
    def apply(first: Number, second: Number) -> Number:
        if isinstance(first, int) and isinstance(second, int):
            return int(compute(first, second))
        a, b = _known(first), _known(second)
        masks = [each for each in (a, b) if compute is operator.and_ and each.least >= 0 and not each.doubts]
        bounds = (0, min(each.most for each in masks)) if masks else _range(*_width([a, b]))
        return _made(bounds, lambda n: compute(a.low(n), b.low(n)), *([] if masks else [a, b]))

    return apply


bit_and, bit_or, bit_xor = map(_bitwise, (operator.and_, operator.or_, operator.xor))


def value_in(model: Any, number: Number) -> int:
    if isinstance(number, int):
        return number
    width, is_signed = _width([number])
    found = model.eval(number.low(width), model_completion=True)
    return int(found.as_signed_long() if is_signed else found.as_long())
