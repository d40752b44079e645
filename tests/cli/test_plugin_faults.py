"""Whatever a plugin passes to the API either works, or ends in an error about the plugin."""

from pathlib import Path

import pytest

HEAD = """
from odsgen import ir, rewrite
from odsgen_dialects import arith, func

def greet(op):
    rewrite.remark(op, op.name)

@rewrite.pattern(arith.ConstantOp)
def fail(op, rewriter):
    return 1 / 0
"""
INPUT = "func.func @f() -> i8 {\n  %0 = arith.constant 1 : i8\n  return %0 : i8\n}"


@pytest.fixture
def run_with(odsgen):
    def run(arguments):
        Path("own.py").write_text(f"{HEAD}\nown = rewrite.Pass('own', {arguments})")
        return odsgen("opt --load-pass-plugin own.py --own", INPUT)

    return run


@pytest.mark.parametrize(
    ("arguments", "remark"),
    [
        ("greet, anchor=func.FuncOp", "func.func"),
        ("greet, converts=[arith, func.CallOp, 'cf']", "builtin.module"),
        ("greet, converts=arith", "builtin.module"),
        ("lambda op, unused=1: rewrite.remark(op, 42)", "42"),
    ],
)
def test_what_has_a_plain_meaning_works(run_with, arguments, remark):
    result = run_with(arguments)
    assert result.status == 0
    assert f"remark: {remark}\n" in result.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("greet, anchor=ir.Operation", "expected an op's class or its name"),
        ("greet, anchor=['func.func']", "expected an op's class or its name"),
        ("greet, converts=[3]", "expected an op's class or its name"),
        ("greet, choices={'mode': 'fast'}", "must map each option to a list of strings"),
        ("greet, summary=3", "must be strings"),
        ("pipeline=['cse']", "must be strings"),
        ("fail", "needs a function"),
        ("'greet'", "needs a function"),
        ("'nowhere:greet'", "cannot load 'nowhere:greet'"),
        ("lambda op, rewriter: None", "cannot be called with an op"),
        (
            "lambda op: rewrite.apply_patterns(op, [fail], fold=False)",
            "<stdin>:2:8: note: while working on this 'arith",
        ),
        ("lambda op: op.nothing, anchor='func.func'", "<stdin>:1:1: note: while working on this 'func.func'"),
    ],
)
def test_anything_else_is_the_plugins_error(run_with, arguments, words):
    result = run_with(arguments)
    assert result.status == 1
    assert words in result.err
