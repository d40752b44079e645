"""A dialect's types that are stored as numbers: their ops run, fold and are proved by `computes`."""

from pathlib import Path

import pytest

from odsgen import execution, ir, testing
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions
from odsgen.proving.prover import prove

FIXED = Path(__file__).with_name("fixed.yaml")
Q4, Q2 = "!q.fixed<8, 4>", "!q.fixed<8, 2>"


@pytest.fixture(scope="module")
def context():
    with ir.Context() as context:
        load_definitions([FIXED], context)
    return context


@pytest.fixture(scope="module")
def verdicts():
    return {each.claim.name: each for each in prove(compile_definitions([FIXED], Report()), seconds=300)}


def applied(context, op, types, result, arguments):
    names = ", ".join(f"%a{at}" for at in range(len(types)))
    parameters = ", ".join(f"%a{at}: {type}" for at, type in enumerate(types))
    body = f'%r = "{op}"({names}) : ({", ".join(types)}) -> {result}  return %r : {result}'
    with context:
        (found,) = execution.run(ir.parse(f"func.func @main({parameters}) -> {result} {{ {body} }}"), "main", arguments)
    return str(found)


@pytest.mark.parametrize(
    ("op", "types", "result", "arguments", "expected"),
    [
        ("q.mul", [Q4, Q4], Q4, [24, -32], "-48 : i8"),
        ("q.mul", [Q2, Q2], Q2, [24, 24], "-112 : i8"),
        ("q.twice", [Q4], Q4, [64], "#ub.poison"),
        ("q.whole", [Q4, Q4], "i8", [24, 24], "3 : i8"),
        ("q.whole", [], "i8", [], "-1 : i8"),
        (
            "q.wholes",
            [f"tensor<2x{Q4}>"],
            "tensor<2xi8>",
            [execution.Tensor([2], [16, -1])],
            "dense<[1, -1]> : tensor<2xi8>",
        ),
        ("q.third", ["!q.metres<f16>"], "!q.metres<f16>", [1.0], "3.332520e-01 : f16"),
        ("arith.select", ["i1", Q4, Q4], Q4, [0, 1, 2], "2 : i8"),
    ],
)
def test_ops_run(context, op, types, result, arguments, expected):
    assert applied(context, op, types, result, arguments) == expected


def test_a_variadic_of_several_types_has_no_meaning_though_their_numbers_are_alike(context):
    with pytest.raises(execution.ExecutionError, match="has no meaning for these types"):
        applied(context, "q.whole", [Q4, Q2], "i8", [1, 1])


def test_constants_fold_and_patterns_read_and_make_them(tmp_path):
    (path := tmp_path / "f.mlir").write_text(f"""
func.func @f(%x: {Q4}) -> ({Q4}, {Q4}, {Q4}) {{
  %zero = q.constant 0 : i8 as {Q4}
  %one = q.constant 16 : i8 as {Q4}
  %c = q.constant 24 : i8 as {Q4}
  %0 = q.mul %c, %c : {Q4}
  %1 = q.mul %x, %one : {Q4}
  %2 = q.mul %x, %zero : {Q4}
  return %0, %1, %2 : {Q4}, {Q4}, {Q4}
}}""")
    output = testing.run("opt", "--defs", FIXED, path, "--canonicalize")
    assert "q.mul" not in output
    assert f"q.constant 36 : i8 as {Q4}" in output


def test_each_pattern_gets_the_verdict_in_its_name(verdicts):
    found = {name: "Wrong" if v.counterexample else "Open" if v.doubt else "Right" for name, v in verdicts.items()}
    assert found.pop("mul.Commutative") == "Right"
    assert len(found) == 7
    assert {name: word for name, word in found.items() if not name.startswith(word)} == {}
    assert verdicts["RightSign"].proved_for == "!q.metres<f16>, !q.metres<f32>"
    assert verdicts["RightZero"].proved_for == "!q.fixed with 21 choices of parameters"


def test_a_counterexample_names_the_type_and_runs(verdicts, context):
    found = verdicts["WrongOne"].counterexample
    assert found.given.endswith(f" : {Q4}")
    with context:
        matched, replaced = execution.run(ir.parse(found.program))
    assert matched is not replaced


def test_findings_say_why_and_what_to_do(verdicts):
    assert "'poison_if' is true or unknown: signed($input) >= " in verdicts["WrongTwo"].finding.help
    assert "list them" in verdicts["OpenTerms"].finding.help
