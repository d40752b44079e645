"""A question about bit vectors, restated over the integers, allows what the question does."""

import operator
from itertools import product

import pytest
import z3

from odsgen.proving.arithmetic import over_integers

EDGES = (0, 1, 3, 7, 8, 13, 15)
EXACT = [
    *(operator.add, operator.sub, operator.mul, operator.truediv, z3.UDiv, z3.URem, z3.SRem),
    lambda a, b: z3.If(z3.ULT(a, b), a, b),
    lambda a, b: z3.If(z3.Or(a < b, z3.Not(a != b)), a, b - a),
    lambda a, b: z3.If(a > b, a, b),
    lambda a, b: z3.Extract(5, 2, z3.SignExt(4, a) * z3.ZeroExt(4, b)),
]


def can_hold(formula):
    solver = z3.SimpleSolver()
    solver.add(over_integers(formula))
    return solver.check() == z3.sat


@pytest.mark.parametrize("compute", EXACT)
def test_arithmetic_keeps_its_value(compute):
    terms = [compute(z3.BitVecVal(a, 4), z3.BitVecVal(b, 4)) for a, b in product(EDGES, EDGES)]
    agree = z3.And([term == z3.simplify(term) for term in terms])
    assert can_hold(agree)
    assert not can_hold(z3.Not(agree))


def test_nothing_is_assumed_of_a_shift():
    x = z3.BitVec("x", 4)
    assert can_hold(x << 1 == 1)
    assert not can_hold(z3.UGT(z3.ZeroExt(1, x << 1), 15))


def test_a_law_of_wide_quotients():
    x = z3.BitVec("x", 64)
    assert not can_hold(z3.UDiv(z3.UDiv(x, 3), 5) != z3.UDiv(x, 15))
