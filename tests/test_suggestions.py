"""Suggestions name what was meant, and keep quiet when nothing is near."""

import pytest

from odsgen.suggestions import did_you_mean

NAMES = ["lhs", "rhs", "Commutative", "AnyTensor", "AnyType", "operands", "I32", "I64", "description", "a"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("rsh", "rhs"),
        ("lsh", "lhs"),
        ("Comutative", "Commutative"),
        ("AnyTensro", "AnyTensor"),
        ("operand", "operands"),
        ("i32", "I32"),
        ("any_type", "AnyType"),
        ("desc", "description"),
    ],
)
def test_suggests(written, meant):
    assert did_you_mean(written, NAMES) == f"did you mean '{meant}'?"


@pytest.mark.parametrize("written", ["banana", "z", "", "Commutative"])
def test_keeps_quiet(written):
    assert did_you_mean(written, NAMES) is None
