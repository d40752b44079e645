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


@pytest.mark.parametrize(
    ("type", "written", "expected"),
    [
        ("i8", "-2", "-2 : i8"),
        ("i16", "0x1F", "31 : i16"),
        ("index", "7", "7 : index"),
        ("f32", "2", "2.000000e+00 : f32"),
        ("f16", "1.5", "1.500000e+00 : f16"),
        ("vector<2xi8>", "dense<[1, 2]>", "dense<[1, 2]> : vector<2xi8>"),
        ("memref<2xi8>", "dense<3>", "dense<3> : tensor<2xi8>"),
        ("i8", "300", "--arg '300 : i8': integer constant out of range"),
        ("i8", "1.5", "--arg '1.5 : i8'"),
    ],
)
def test_an_argument_without_a_type_takes_that_of_its_parameter(command, tmp_path, type, written, expected):
    (tmp_path / "same.mlir").write_text(f"func.func @main(%x: {type}) -> {type} {{ return %x : {type} }}")
    status, output, errors = command("run", "same.mlir", "--arg", written)
    assert expected in errors if expected.startswith("--arg") else (status, output) == (0, f"{expected}\n")


def test_prove_takes_only_what_is_named_and_refuses_a_name_that_finds_nothing(command):
    status, output, _ = command("prove", "half.yaml", "--only", "Log*")
    assert (status, output.splitlines()[-1]) == (0, "patterns: 1 proved, 0 wrong, 0 not proved")
    status, output, errors = command("prove", "half.yaml", "--only", "Logical", "--only", "Singed")
    assert (status, output) == (2, "")
    assert "did you mean 'Signed'?" in errors


def test_prove_says_which_expression_makes_the_replacement_poison(command, tmp_path):
    ones = "  ones: {operands: {x: I8}, results: {r: I8}, computes: {r: count_ones($x)}}\npatterns:\n"
    pattern = """  Ones: {match: of($x), replace: "arith.addi(ones($x), 0)"}\n"""
    (tmp_path / "half.yaml").write_text(
        DEFINITION.replace("unsigned($x) / 2", "count_ones(unsigned($x))").replace("patterns:\n", ones + pattern)
    )
    _, _, errors = command("prove", "half.yaml", "--only", "Ones")
    assert "with $x = -" in errors
    assert "this has no value, and so is poison: count_ones($x)" in errors


def test_prove_shows_its_progress(command, monkeypatch):
    shown = []

    class Line:
        activity = property(fset=lambda _, text: shown.append(text))

    monkeypatch.setattr("odsgen.cli.prove.progress", Line())
    command("prove", "half.yaml")
    assert shown == ["proving pattern 'Logical'; 0 done so far", "proving pattern 'Signed'; 1 done so far"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("frame.run(op.body, [op.x])", "'i8' holds int, not BlockArgument; frame[value] gives what a value holds"),
        ("frame.run(op.body, [1.5])", "'i8' holds int, not float"),
        ("frame.run(op.body, 1)", "the arguments of a block must be a list, not int"),
        ("frame.run(op.body.entry, [1])", "a frame runs a Region, not Block"),
        ("frame.call('main', [1])", "a frame calls an Operation, not str"),
        ("frame.call(op.parent_op, ['one'])", "'i8' holds int, not str"),
        ("frame.run(op.body, [1]) and frame.run(op.body, ['again'])", "'i8' holds int, not str"),
        ("execution.Jump(op.next, [op.x])", "must return a Jump with what the arguments hold"),
    ],
)
def test_run_checks_what_a_hook_passes_on(command, tmp_path, code, message):
    (tmp_path / "own.yaml").write_text("""odsgen: 1
dialect: own
hooks: own_hooks
runners: {ops: [go]}
ops:
  go: {operands: {x: I8}, regions: {body: AnyRegion}, successors: {next: AnySuccessor}, traits: [Terminator]}
  end: {operands: {x: I8}, traits: [Terminator]}
""")
    (tmp_path / "own_hooks.py").write_text(f"from odsgen import execution\ndef run_go(op, frame):\n    return {code}\n")
    (tmp_path / "f.mlir").write_text("""func.func @main(%x: i8) {
      "own.go"(%x)[^next] ({ ^in(%y: i8): %z = arith.addi %y, %y : i8 "own.end"(%z) : (i8) -> () }) : (i8) -> ()
    ^next(%n: i8):
      return
    }""")
    status, _, errors = command("run", "f.mlir", "--defs", "own.yaml", "--arg", "1")
    assert (status, message in errors, "f.mlir:2:7" in errors) == (1, True, True), errors
    assert "own_hooks.py:3" in errors or "run_go" in errors
