"""The functions of the rule language on floats, each named like its primitive. None of them raises.

A `Float` computes in its own format. Any other number takes the format of the floats that it meets, or else f64.
"""

from __future__ import annotations

import builtins
import operator
from functools import reduce
from math import copysign, inf, nan

from odsgen.ir.builtin.floats import FORMATS, Float, LongLiteral, exact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    from odsgen.ir.builtin.floats import FloatFormat


def literal(digits: str) -> float:
    return LongLiteral(digits)


def _wider(first: FloatFormat, second: FloatFormat) -> FloatFormat:
    """Of two that each have numbers that the other lacks, neither is as wide as f32."""
    return first if first.contains(second) else second if second.contains(first) else FORMATS["f32"]


def common_format(numbers: Iterable[object]) -> FloatFormat | None:
    formats = [number.format for number in numbers if isinstance(number, Float)]
    return reduce(_wider, formats) if formats else None


def _rounded(number: Any, format: FloatFormat | None) -> float:
    """A format without infinities leaves alone what lies beyond its range."""
    if isinstance(number, Float) and number.format is format:
        return number
    if format and format.spans(number):
        return format.number(format.encode(number))
    return FORMATS["f64"].decode(FORMATS["f64"].encode(number))


def _met(numbers: Sequence[float]) -> list[float]:
    format = common_format(numbers)
    return [_rounded(number, format) for number in numbers]


def _arithmetic(compute: Callable[[Any, Any], Any]) -> Callable[[float, float], float]:
    def rounded(a: float, b: float) -> float:
        format = common_format((a, b))
        a, b = _rounded(a, format), _rounded(b, format)
        if a != a or b != b:
            return quiet(a if a != a else b)
        return _rounded(format.compute(compute, a, b) if format else compute(a, b), format)

    return rounded


def quiet(number: float) -> float:
    """The same NaN with the top bit of its payload set, in the formats that have such a bit."""
    if not isinstance(number, Float):
        return number
    quieted = number.format.number(number.bits | (1 << number.format.precision) // 4)
    return quieted if quieted != quieted else number


def quotient(a: Any, b: Any) -> Any:
    """As IEEE 754 has it, where Python's would raise."""
    return a / b if b else a * copysign(inf, b) if a else nan


def _remainder(a: Any, b: Any) -> Any:
    return (a % b or (-0.0 if b < 0 else 0.0)) if b else nan


add = _arithmetic(operator.add)
subtract = _arithmetic(operator.sub)
multiply = _arithmetic(operator.mul)
divide = _arithmetic(quotient)
remainder = _arithmetic(_remainder)


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[[float, float], bool]:
    return lambda a, b: test(*map(exact, _met((a, b))))


less = _comparison(operator.lt)
at_most = _comparison(operator.le)
greater = _comparison(operator.gt)
at_least = _comparison(operator.ge)


def _equality(test: Callable[[float, float], bool]) -> Callable[[object, object], bool]:
    """Of numbers, lists of them at any depth, or None."""

    def are_equal(a: Any, b: Any) -> bool:
        if a is None or b is None:
            return a is b
        if isinstance(a, tuple | list):
            return len(a) == len(b) and all(map(are_equal, a, b))
        return test(*_met((a, b)))

    return are_equal


def _are_identical(a: float, b: float) -> bool:
    return a.bits == b.bits if isinstance(a, Float) and isinstance(b, Float) else a.hex() == b.hex()


equal = _equality(lambda a, b: exact(a) == exact(b))
identical = _equality(_are_identical)


def in_list(item: object, items: Iterable[object]) -> bool:
    return any(equal(item, other) for other in items)


def is_repeat(items: Sequence[object], item: object, count: int) -> bool:
    return len(items) == count and all(equal(item, other) for other in items)


def _numbers_in(item: object) -> Iterator[object]:
    for inner in item if isinstance(item, tuple | list) else ():
        yield from _numbers_in(inner)
    yield item


def _kinds_among(items: Sequence[object]) -> int:
    """How many of them differ. A NaN differs even from itself."""
    format = common_format(_numbers_in(items))

    def key(item: Any) -> object:
        if isinstance(item, tuple | list):
            return tuple(map(key, item))
        return exact(_rounded(item, format)) if item == item else object()

    return len(set(map(key, items)))


def same(items: Sequence[object]) -> bool:
    return _kinds_among(items) <= 1


def distinct(items: Sequence[object]) -> bool:
    return _kinds_among(items) == len(items)


def sum(numbers: Sequence[float]) -> float:
    return reduce(add, _met(numbers) or [0.0])


def product(numbers: Sequence[float]) -> float:
    return reduce(multiply, _met(numbers) or [1.0])


def sorted(numbers: Sequence[float]) -> tuple[float, ...]:
    """-0.0 comes before 0.0, and NaNs come last."""
    return tuple(builtins.sorted(_met(numbers), key=lambda n: (0, exact(n), copysign(1, n)) if n == n else (1, 0, 0)))


def _extreme(numbers: Sequence[float], end: int) -> float:
    """The first NaN if there is one."""
    ordered = sorted(numbers)
    return next((quiet(number) for number in ordered if number != number), ordered[end])


def min(numbers: Sequence[float]) -> float:
    return _extreme(numbers, 0)


def max(numbers: Sequence[float]) -> float:
    return _extreme(numbers, -1)
