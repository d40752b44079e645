"""`odsgen run` and `odsgen prove` as commands."""

import json

import pytest

from odsgen.cli.main import main

DEFINITION = """odsgen: 1
dialect: half
imports: [arith]
ops:
  of:
    operands: {x: I8}
    results: {r: I8}
    traits: [Pure]
    computes: {r: unsigned($x) / 2}
patterns:
  Logical: {match: of($x), replace: "arith.shrui($x, 1)"}
  Signed: {match: of($x), replace: "arith.shrsi($x, 1)"}
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "half.yaml").write_text(DEFINITION)
    (tmp_path / "f.mlir").write_text(
        'func.func @f(%x: i8) -> i8 {\n  %r = "half.of"(%x) : (i8) -> i8\n  return %r : i8\n}\n'
    )
    return lambda *words: (main(words), *capfd.readouterr())


def test_run_takes_an_entry_and_arguments(command):
    assert command("run", "f.mlir", "--defs", "half.yaml", "-e", "f", "--arg", "-2 : i8") == (0, "127 : i8\n", "")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 1, "there is no function @main to run"),
        (["-e", "f"], 1, "f.mlir:1:1: error: @f takes 1 argument, but is given 0"),
        (["-e", "f", "--arg", "1.0 : f32"], 1, "takes 'i8', but is given 1.000000e+00 : f32"),
        (["--arg", "1 :"], 2, "write an attribute"),
        (["--max-steps", "0"], 2, "positive whole number"),
        (
            ["-e", "f", "--arg", "1 : i8", "--max-steps", "1"],
            1,
            "f.mlir:2:8: error: 'half.of' op is reached after 1 steps",
        ),
    ],
)
def test_run_says_what_is_wrong(command, words, status, message):
    found, output, errors = command("run", "f.mlir", "--defs", "half.yaml", *words)
    assert (found, output) == (status, "")
    assert message in errors


def test_prove_reports_as_check_does_and_writes_programs(command):
    status, output, errors = command("prove", "half.yaml", "--format", "json", "-o", "out")
    assert (status, [(each["code"], each["line"]) for each in json.loads(output)]) == (1, [("pattern-unsound", 12)])
    assert errors == "pattern 'Logical' is proved for i8\npatterns: 1 proved, 1 wrong, 0 not proved\n"
    status, output, _ = command("run", "out/half.Signed.mlir", "--defs", "half.yaml")
    matched, replacement = (int(line.split()[0]) for line in output.splitlines())
    assert (status, matched - replacement) == (0, 128)


def test_prove_says_what_to_install(command, monkeypatch):
    monkeypatch.setattr("odsgen.cli.prove.find_spec", lambda name: None)
    status, _, errors = command("prove", "half.yaml")
    assert (status, errors) == (1, "odsgen: error: proving needs z3: pip install 'odsgen[prove]'\n")
