"""Integer arithmetic at any width, for the folds of `arith` and `index`. Where it is undefined, it gives None."""

from __future__ import annotations

import operator

from odsgen.ir.builtin.integers import to_signed, to_unsigned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Arithmetic = Callable[[int, int, int], int | None]
    """Takes two numbers, of which only the low bits count, and the width. The caller wraps the result."""


def _wrapping(compute: Callable[[int, int], int]) -> Arithmetic:
    return lambda a, b, width: compute(a, b)


def _read_as(read: Callable[[int, int], int], compute: Callable[[int, int], int | None]) -> Arithmetic:
    return lambda a, b, width: compute(read(a, width), read(b, width))


def _division(read: Callable[[int, int], int], divide: Callable[[int, int], int]) -> Arithmetic:
    def compute(a: int, b: int, width: int) -> int | None:
        result = divide(read(a, width), divisor) if (divisor := read(b, width)) else None
        return result if result is None or read(result, width) == result else None

    return compute


def _shift(read: Callable[[int, int], int], shift: Callable[[int, int], int]) -> Arithmetic:
    return lambda a, b, width: shift(read(a, width), count) if (count := to_unsigned(b, width)) < width else None


def _towards_zero(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else _upwards(a, b)


def _upwards(a: int, b: int) -> int:
    return -(-a // b)


add = _wrapping(operator.add)
subtract = _wrapping(operator.sub)
multiply = _wrapping(operator.mul)
bit_and = _wrapping(operator.and_)
bit_or = _wrapping(operator.or_)
bit_xor = _wrapping(operator.xor)
divide_signed = _division(to_signed, _towards_zero)
divide_unsigned = _division(to_unsigned, operator.floordiv)
ceil_divide_signed = _division(to_signed, _upwards)
ceil_divide_unsigned = _division(to_unsigned, _upwards)
floor_divide_signed = _division(to_signed, operator.floordiv)
remainder_signed = _division(to_signed, lambda a, b: a - b * _towards_zero(a, b))
remainder_unsigned = _division(to_unsigned, operator.mod)
shift_left = _shift(to_unsigned, operator.lshift)
shift_right_signed = _shift(to_signed, operator.rshift)
shift_right_unsigned = _shift(to_unsigned, operator.rshift)
max_signed = _read_as(to_signed, max)
max_unsigned = _read_as(to_unsigned, max)
min_signed = _read_as(to_signed, min)
min_unsigned = _read_as(to_unsigned, min)

_ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}

COMPARISONS: dict[str, Arithmetic] = {
    "eq": _read_as(to_unsigned, operator.eq),
    "ne": _read_as(to_unsigned, operator.ne),
    **{f"s{word}": _read_as(to_signed, test) for word, test in _ORDERS.items()},
    **{f"u{word}": _read_as(to_unsigned, test) for word, test in _ORDERS.items()},
}


def mirrored(predicate: str) -> str:
    """The predicate that says the same of swapped operands."""
    return predicate.translate(str.maketrans("lg", "gl"))
