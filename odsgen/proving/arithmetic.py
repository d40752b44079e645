"""Restates a question about bit vectors over the integers, where z3 knows the laws of products and quotients.

What has no short counterpart, such as a shift or a float, becomes an unknown. So only the answer "no" carries over.
"""

from __future__ import annotations

from typing import Any

import z3

_ON_TRUTHS = {z3.Z3_OP_AND: z3.And, z3.Z3_OP_OR: z3.Or, z3.Z3_OP_NOT: z3.Not, z3.Z3_OP_ITE: z3.If}
# For each strict comparison: whether it is signed, and whether its sides are the other way round.
_ORDERS = {
    z3.Z3_OP_ULT: (False, False),
    z3.Z3_OP_UGT: (False, True),
    z3.Z3_OP_SLT: (True, False),
    z3.Z3_OP_SGT: (True, True),
}


def over_integers(question: Any) -> Any:
    """A formula that can hold wherever the question does."""
    restater = _Restater()
    return z3.And(restater.restated(question), *restater.ranges)


def _signed(number: Any, width: int) -> Any:
    return z3.If(number >= 1 << width - 1, number - (1 << width), number)


def _size(number: Any) -> Any:
    return z3.If(number < 0, -number, number)


class _Restater:
    """A bit vector becomes its unsigned value."""

    def __init__(self) -> None:
        self.ranges: list[Any] = []
        self._done: dict[int, Any] = {}

    def restated(self, term: Any) -> Any:
        if (key := term.get_id()) not in self._done:
            self._done[key] = self._restate(term)
        return self._done[key]

    def _restate(self, term: Any) -> Any:
        kind, children = term.decl().kind(), term.children()
        if z3.is_bv_value(term):
            return z3.IntVal(term.as_long())
        if all(z3.is_bv(each) or z3.is_bool(each) for each in children):
            operands = list(map(self.restated, children))
            if kind in _ON_TRUTHS:
                return _ON_TRUTHS[kind](*operands)
            if z3.is_bool(term) and not children:
                return term
            if children and (found := (_test if z3.is_bool(term) else _number)(term, operands)) is not None:
                return found
        if z3.is_bool(term):
            return z3.FreshBool()
        self.ranges += [(unknown := z3.FreshInt()) >= 0, unknown < 1 << term.size()]
        return unknown


def _test(term: Any, operands: list[Any]) -> Any:
    kind = term.decl().kind()
    if kind in _ORDERS:
        is_signed, is_reversed = _ORDERS[kind]
        left, right = (_signed(each, term.arg(0).size()) for each in operands) if is_signed else operands
        return right < left if is_reversed else left < right
    if kind in (z3.Z3_OP_EQ, z3.Z3_OP_DISTINCT) and len(operands) == 2:
        return operands[0] == operands[1] if kind == z3.Z3_OP_EQ else operands[0] != operands[1]
    return None


def _number(term: Any, operands: list[Any]) -> Any:
    if len(operands) > 2 or not z3.is_bv(term.arg(0)):
        return None
    a, b, modulus, width = operands[0], operands[-1], 1 << term.size(), term.arg(0).size()
    match term.decl().kind():
        case z3.Z3_OP_BADD:
            return z3.If(a + b >= modulus, a + b - modulus, a + b)
        case z3.Z3_OP_BSUB:
            return z3.If(a < b, a - b + modulus, a - b)
        case z3.Z3_OP_BMUL:
            return a * b % modulus
        case z3.Z3_OP_BUDIV:
            return z3.If(b == 0, modulus - 1, a / b)
        case z3.Z3_OP_BUREM:
            return z3.If(b == 0, a, a % b)
        case z3.Z3_OP_BSDIV:
            x, y = _signed(a, width), _signed(b, width)
            quotient = z3.If(b == 0, -1, _size(x) / _size(y))
            return z3.If((x < 0) == (y < 0), quotient, -quotient) % modulus
        case z3.Z3_OP_BSREM:
            x, y = _signed(a, width), _signed(b, width)
            rest = _size(x) % _size(y)
            return z3.If(b == 0, a, z3.If(x < 0, -rest, rest) % modulus)
        case z3.Z3_OP_ZERO_EXT:
            return a
        case z3.Z3_OP_SIGN_EXT:
            return z3.If(a >= 1 << width - 1, a + modulus - (1 << width), a)
        case z3.Z3_OP_EXTRACT:
            return a / (1 << term.params()[1]) % modulus
    return None
