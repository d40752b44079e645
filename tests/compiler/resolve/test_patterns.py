"""Mistakes in patterns, and patterns that only look like mistakes."""

import json

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report

DIALECT = """odsgen: 1
dialect: demo
ops:
  neg: {operands: {a: I32}, results: {r: I32}}
  add: {operands: {a: I32, b: I32}, results: {r: I32}, traits: [Commutative]}
  sub: {operands: {a: I32, b: I32}, results: {r: I32}}
  root: {operands: {a: F32}, results: {r: F32}}
  shift: {operands: {a: I32}, attributes: {by: I32Attr}, results: {r: I32}}
  split: {operands: {a: I32}, results: {low: I32, high: I32}}
  cast: {operands: {a: AnyType}, results: {r: AnyType}}
  size: {operands: {a: AnyTensor}, results: {r: I32}}
  scope: {results: {r: I32}, regions: {body: AnyRegion}}
  join: {operands: {all: Variadic<I32>}, results: {r: I32}}
  number: {attributes: {value: I32Attr}, results: {r: I32}, traits: [ConstantLike]}
  stop: {traits: [Terminator]}
"""


@pytest.fixture
def findings(tmp_path):
    def check(text):
        path, report = tmp_path / "demo.yaml", Report()
        path.write_text(DIALECT + "imports: [arith]\n" * ("arith." in text) + text)
        compile_definitions([path], report)
        return report.diagnostics

    return check


def pattern(match, replace, *where):
    return f"patterns:\n  P: {json.dumps({'match': match, 'replace': replace, 'where': where})}\n"


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (pattern("neg(neg($x))", "$other"), "unbound-variable", "'$other' is not bound"),
        (pattern("neg(neg($x))", "$x", "$y == $x"), "unbound-variable", "'$y'"),
        (pattern("$x", "$x"), "bad-pattern", "matches an op"),
        (pattern("ngg($x)", "$x"), "unknown-name", "did you mean 'neg'"),
        (pattern("neg($x)", "ad($x, $x)"), "unknown-name", "did you mean 'add'"),
        (pattern("neg(x)", "0"), "bad-pattern", "did you mean '$x'"),
        (pattern("add($x)", "$x"), "argument-count", "takes 2 arguments"),
        (pattern("neg($x)", "sub($x, $x, $x)"), "argument-count", "but is given 3"),
        (pattern("shift($x, bye=1)", "$x"), "unknown-name", "did you mean 'by'"),
        (pattern("shift($x, 1, by=1)", "$x"), "duplicate-name", "given twice"),
        (pattern("split($x)", "$x"), "argument-count", "has 2 results, but is replaced by 1 value"),
        (pattern("neg($x)", []), "argument-count", "replaced by no values"),
        (pattern("neg(split($x))", "$x"), "argument-count", "pick one"),
        (pattern("neg($x)", "split($x)[2]"), "argument-count", "no result #2"),
        (pattern("neg(root($x))", "0"), "ill-typed", "operand 'a' of 'demo.neg' must be 32-bit signless integer"),
        (pattern("neg($x)", "root($x)"), "ill-typed", "must be 32-bit float"),
        (pattern("size($t)", "$t"), "ill-typed", "result 'r' of 'demo.size'"),
        (pattern("root($x)", "arith.addi($x, $x)"), "ill-typed", "operand 'lhs' of 'arith.addi'"),
        (pattern("shift($x, $x)", "$x"), "ill-typed", "is an attribute here, but a value before"),
        (pattern("sub($x, $y)", "shift($x, $y)"), "ill-typed", "needs an integer"),
        (pattern("neg($x)", "type($x)"), "ill-typed", "is a type"),
        (pattern("neg($x)", "$x", "rank($x)"), "ill-typed", "truth value"),
        (pattern("neg($x)", "cast(cast($x))"), "unknown-type", "r=type(...)"),
        (pattern("neg($x)", "cast(1)"), "unknown-type", "int(..., type($x))"),
        (pattern("neg($x) as $r", "sub($r, $x)"), "bad-pattern", "only its type"),
        (pattern("neg($x)", "scope()"), "bad-pattern", "regions"),
        (pattern("neg($x)", ["$x", "stop()"]), "bad-pattern", "terminator"),
        (pattern("neg($x)", "arith.constant.integr(I32, 1)"), "unknown-name", "did you mean 'integer'"),
        (pattern("add($x, " * 14 + "$y" + ")" * 14, "$x"), "too-large", "12 commutative ops"),
        (pattern("sub($x, $y)", "sub($y, $x)"), "pattern-loops", "would always match its own result"),
        (pattern("neg($x)", "sub(0, neg(neg($x)))"), "pattern-loops", "'P'"),
        (pattern("add($x, 1)", "add(1, $x)"), "pattern-loops", "'P'"),
        (pattern("add($x, int($n))", "add($x, int($n + 1))"), "pattern-loops", "'P'"),
        (pattern("neg(split($x)[1])", "neg(split(neg($x))[1])"), "pattern-loops", "'P'"),
        (pattern("sub(_, neg($x) as $y)", "sub($y, neg($y))"), "pattern-loops", "'P'"),
        (pattern("join([$x, $y])", "join([$y, $x])"), "pattern-loops", "'P'"),
        (pattern("shift($x, 1)", "neg(shift($x, 1))"), "pattern-loops", "'P'"),
        (pattern("shift($x, $n)", "shift(neg($x), $n)", "$n > 0"), "pattern-loops", "'P'"),
        ("constants: [neg]", "bad-pattern", "cannot hold a constant"),
        ("folds: {ops: [neg]}", "missing-hook", "def fold_neg(op: demo.NegOp)"),
        ("folds: {ops: [arith.addi]}", "bad-pattern", "only dialect 'arith'"),
    ],
)
def test_a_mistake_gets_one_finding(findings, text, code, words):
    (found,) = findings(text)
    assert found.code == code
    assert words in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    "text",
    [
        pattern("sub($x, $x)", "sub(0, 1)"),
        pattern("sub(neg($x), neg($y))", "sub($y, $x)"),
        pattern("shift($x, 1)", "shift(shift($x, 2), -1)"),
        pattern("shift($x, $n)", "shift(neg($x), $n - 1)", "$n > 0"),
        pattern("neg($x)", "cast(cast($x, r=I64))"),
        pattern("split(neg($x))", "split($x)"),
        pattern("sub($_, $_)", "0", "true"),
        pattern("neg($x)", "neg($x.defining_op.operands[0])"),
        pattern("neg($x)", "arith.addi(1, " * 60 + "$x" + ")" * 60),
        pattern("neg($x)", "cast(" + "arith.addi(" * 60 + "$x" + ", 1)" * 60 + ")"),
        pattern("size($t)", "product([$size for $size in shape($t)])", "type($t).has_static_shape"),
    ],
)
def test_a_sound_pattern_gets_none(findings, text):
    assert findings(text) == []


def test_a_new_constant_needs_an_op_to_hold_it(write):
    path = write("ops: {sub: {operands: {a: I32, b: I32}, results: {r: I32}}}\n" + pattern("sub($x, $x)", "0"))
    compile_definitions([path], report := Report())
    (found,) = report.diagnostics
    assert found.severity == "warning" and "add 'arith' to 'imports'" in found.help
