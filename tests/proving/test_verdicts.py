"""What is proved, refuted and left open, for a user's dialect and for the bundled ones."""

from pathlib import Path

import pytest

from odsgen import execution, ir
from odsgen.compiler import resources
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions
from odsgen.proving.prover import prove

WIDE = Path(__file__).with_name("wide.yaml")


def verdicts_of(*paths, seconds):
    compilation = compile_definitions(paths, report := Report())
    assert report.diagnostics == []
    return list(prove(compilation, seconds=seconds))


def word_for(verdict):
    return "Wrong" if verdict.counterexample else "Open" if verdict.doubt else "Right"


@pytest.fixture(scope="module")
def wide():
    return {verdict.claim.name: verdict for verdict in verdicts_of(WIDE, seconds=300)}


def test_each_pattern_gets_the_verdict_in_its_name(wide):
    patterns = {name: verdict for name, verdict in wide.items() if verdict.claim.kind == "pattern"}
    assert len(patterns) > 40
    assert {name: each.finding for name, each in patterns.items() if not name.startswith(word_for(each))} == {}


def test_traits_are_held_to_the_meaning(wide):
    traits = {name: word_for(verdict) for name, verdict in wide.items() if verdict.claim.kind == "trait"}
    right = ["add.Commutative", "diff.Commutative", "abs.Idempotent", "relu.Idempotent", "total.Commutative"]
    wrong = ["diff.Idempotent", "sub.Commutative", "div.SpeculatableIf", "neg.Involution"]
    assert traits == dict.fromkeys(right, "Right") | dict.fromkeys(wrong, "Wrong")
    assert wide["div.SpeculatableIf"].counterexample.given == "$lhs = -128 : i8, $rhs = -1 : i8"


def test_the_types_and_reasons_are_named(wide):
    assert wide["RightWrap"].proved_for == "i1 to i8, i16, i32, i64"
    assert wide["RightTwice"].proved_for == "tensor<1xi32>"
    assert "Python function 'is_nice'" in wide["OpenPython"].doubt
    assert "'wide.opaque' does not say" in wide["OpenOpaque"].doubt
    assert "approximate_if" in wide["OpenRegrouped"].doubt
    assert "$x = poison" in wide["WrongSelect"].counterexample.given


def test_no_type_counts_as_proved_if_choices_were_left_untried(tmp_path, monkeypatch):
    (path := tmp_path / "two.yaml").write_text("""\
odsgen: 1
dialect: two
ops:
  first:
    operands: {kept: AnySignlessInteger, other: AnySignlessInteger}
    results: {result: AnySignlessInteger}
    traits: ["AllTypesMatch<[kept, result]>"]
    computes: {result: $kept}
patterns:
  First: {match: "first($x, $y)", replace: $x}
""")
    monkeypatch.setattr("odsgen.proving.prover.MOST_ASSIGNMENTS", 3)
    (verdict,) = verdicts_of(path, seconds=300)
    assert "more than 3 ways" in verdict.finding.message
    assert verdict.finding.help is None


def test_each_counterexample_is_a_program_that_shows_the_difference(wide):
    with ir.Context() as context:
        load_definitions(WIDE, context)
        for name, verdict in wide.items():
            if (found := verdict.counterexample) and found.after:
                results = list(map(str, execution.run(ir.parse(found.program))))
                assert results[: len(results) // 2] != results[len(results) // 2 :], name


def test_a_timeout_is_no_proof(tmp_path):
    (path := tmp_path / "hard.yaml").write_text(
        "odsgen: 1\ndialect: hard\nimports: [arith]\npatterns:\n"
        '  Back: {match: "arith.divui(arith.muli($x, $y, nuw), $y)", where: $x is I64, replace: $x}\n'
    )
    (verdict,) = verdicts_of(path, seconds=0.05)
    assert (verdict.finding.code, verdict.doubt) == ("pattern-unproved", "for i64, z3 ran out of time")


@pytest.mark.slow
def test_the_bundled_patterns_and_traits_hold():
    verdicts = verdicts_of(*(resources.DEFS / f"{name}.yaml" for name in ("arith", "index", "math")), seconds=2)
    assert [each.finding.message for each in verdicts if each.counterexample] == []
    patterns = [each for each in verdicts if each.claim.kind == "pattern"]
    assert len(patterns) > 100
    assert sum(not each.finding for each in patterns) >= 0.9 * len(patterns)
    assert {each.claim.name for each in verdicts if each.doubt and "out of time" not in each.doubt} <= {"MulFZero"}
