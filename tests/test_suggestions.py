"""Suggestions name what was meant, and keep quiet when nothing is near."""

import json

import pytest

from odsgen import suggestions
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.suggestions import Suggester, did_you_mean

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


@pytest.mark.parametrize(
    "written", ["rsh", "lhss", "Comutative", "i32", "I33", "desc", "AnyTensors_", "banana", "", "b"]
)
def test_a_suggester_gives_the_same_hints(written):
    assert Suggester(NAMES).did_you_mean(written) == did_you_mean(written, NAMES)


@pytest.mark.parametrize("misspelt", ["Constrant{}", "Constrained{}"])
def test_many_misspelt_names_take_comparisons_in_proportion(tmp_path, monkeypatch, misspelt):
    compared, likeness = [], suggestions._likeness
    monkeypatch.setattr(suggestions, "_likeness", lambda *pair: compared.append(pair) or likeness(*pair))

    def comparisons(count):
        constraints = {f"Constraint{n}": "I32" for n in range(count)}
        ops = {f"o{n}": {"operands": {"x": misspelt.format(n)}} for n in range(count)}
        path = tmp_path / "d.json"
        path.write_text(json.dumps({"odsgen": 1, "dialect": "d", "constraints": constraints, "ops": ops}))
        compared.clear()
        compile_definitions([path], report := Report())
        assert len(report.diagnostics) == count and report.diagnostics[0].help == "did you mean 'Constraint0'?"
        return len(compared)

    assert comparisons(120) <= 3 * comparisons(40)
