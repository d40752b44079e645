"""Constant numbers: what is computed from them, and what an attribute makes of them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Constant, Real, Term
from odsgen.compiler.model.scalar_types import USUAL_FLOATS

_DOUBLE_PRECISION = 53
_WIDER_THAN_A_DOUBLE = ("f80", "f128")
_MOST_BITS = 1 << 16  # Squaring again and again would never end.


def real(number: Term, format: str | None) -> Term | None:
    """A constant as a float of that format."""
    value = _rounded(number.value, format) if isinstance(number, Constant) else None
    return None if value is None else Constant(Real(value.hex(), format))


def _rounded(number: object, format: str | None) -> float | None:
    """None unless it is finite, and a double can hold it."""
    if isinstance(number, Real) and not (number.long_digits and format in _WIDER_THAN_A_DOUBLE):
        value = float.fromhex(number.digits)
    elif isinstance(number, int) and number.bit_length() <= _DOUBLE_PRECISION:
        value = float(number)
    else:
        return None
    precision, top = USUAL_FLOATS[format or "f64"]
    if precision < _DOUBLE_PRECISION and abs(value) < 2.0 ** (top + 1):
        unit = max(math.frexp(value)[1], 2 - top) - precision
        value = math.copysign(math.ldexp(round(math.ldexp(value, -unit)), unit), value)
    return value if math.isfinite(value) and math.frexp(value)[1] <= top + 1 else None


def _met(terms: Sequence[Term], as_floats: bool) -> tuple[list[Any], str | None] | None:
    """Their values if all are constants, and the format in which they meet."""
    constants = [term.value for term in terms if isinstance(term, Constant)]
    formats = {each.format for each in constants if isinstance(each, Real) and each.format}
    if len(constants) < len(terms) or len(formats) > 1:
        return None
    if not as_floats:
        return None if any(isinstance(each, Real) for each in constants) else (constants, None)
    format = min(formats, default=None)
    values = [_rounded(each, format) for each in constants]
    return None if None in values else (values, format)


def _constant(value: Any, format: str | None) -> Term | None:
    if isinstance(value, float):
        return real(Constant(Real(value.hex())), format)
    return None if isinstance(value, int) and value.bit_length() > _MOST_BITS else Constant(value)


def compared(test: Callable[[Any, Any], bool], left: Term, right: Term, *, as_floats: bool) -> bool | None:
    met = _met([left, right], as_floats)
    return test(*met[0]) if met else None


def computed(operation: Callable[[Any, Any], Any], terms: Sequence[Term], *, as_floats: bool) -> Term | None:
    """The operation on one or more constants, from left to right."""
    met = _met(terms, as_floats)
    if not (met and terms) or met[1] in _WIDER_THAN_A_DOUBLE:
        return None
    (result, *others), format = met
    for other in others:
        try:
            result = operation(result, other)
        except ZeroDivisionError:
            return None
        if as_floats and (result := _rounded(Real(result.hex()), format)) is None:
            return None
    return _constant(result, format)


def ordered(terms: Sequence[Term], *, as_floats: bool) -> list[Term] | None:
    met = _met(terms, as_floats)
    return [Constant(Real(x.hex(), met[1]) if as_floats else x) for x in sorted(met[0])] if met else None


def shifted(number: Term, offset: Term, sign: int) -> Term | None:
    """An integer plus or minus a constant."""
    if not (isinstance(offset, Constant) and isinstance(offset.value, int)):
        return None
    start = f.as_sum(number)
    return f.from_sum(start.offset + sign * offset.value, start.terms)


def wrapped(number: int, width: int, *, is_signed: bool) -> Term:
    span = 1 << width
    bits = number % span
    return Constant(bits - span if is_signed and 2 * bits >= span else bits)
