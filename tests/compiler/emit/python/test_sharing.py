"""What rules share is computed once, and what the ops of a base share is written once."""

import inspect
import re
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

DEFINITION = """
odsgen: 1
dialect: d
hooks: counting
functions:
  first_of: {parameters: {numbers: List<int>}, returns: int}
bases:
  Unary: {operands: {x: AnyInteger}, format: "$x attr-dict `:` type($x)"}
ops:
  once:
    attributes: {numbers: DenseI64ArrayAttr}
    rules:
      positive: {holds: first_of($numbers) > 0, message: "${first_of($numbers)} is too small"}
      small: {holds: first_of($numbers) < 9, message: "${first_of($numbers)} is too large"}
  guarded:
    attributes: {numbers: DenseI64ArrayAttr}
    rules:
      in range: count($numbers) == 0 or 0 < first_of($numbers) < 9
  one: {extends: Unary}
  two: {extends: Unary, traits: [Pure]}
  narrow: {extends: Unary, rules: {narrow: bit_width(type($x)) < 16}}
"""
HOOKS = "calls = []\ndef first_of(numbers):\n    calls.append(numbers)\n    return numbers[0]\n"


@pytest.fixture
def d(tmp_path):
    (tmp_path / "d.yaml").write_text(DEFINITION)
    (tmp_path / "counting.py").write_text(HOOKS)
    with ir.Context():
        yield load_definitions(tmp_path / "d.yaml")["d"]


def test_rules_and_their_messages_share_a_value(d):
    with pytest.raises(ir.VerificationError, match="12 is too large"):
        d.OnceOp([12]).verify()
    assert d._hooks.calls == [(12,)]


def test_a_hook_is_not_called_ahead_of_the_test_that_guards_it(d):
    d.GuardedOp([]).verify()
    d.GuardedOp([3]).verify()
    assert d._hooks.calls == [(3,)]


def test_ops_of_a_base_inherit_what_they_share_and_keep_what_differs(d):
    assert d.OneOp.__init__ is d.TwoOp.__init__ is d.NarrowOp.__init__
    assert d.OneOp._verify is d.TwoOp._verify is not d.NarrowOp._verify
    assert ("Pure" in d.TwoOp.traits, "Pure" in d.OneOp.traits) == (True, False)
    assert list(inspect.signature(d.TwoOp).parameters) == ["x", "loc", "ip"]
    (wide,) = ir.Block([ir.parse_type("i32")]).arguments
    d.TwoOp(wide).verify()
    with pytest.raises(ir.VerificationError, match=r"'d\.narrow' op failed to verify that narrow"):
        d.NarrowOp(wide).verify()


def test_the_bundled_modules_are_short():
    texts = [path.read_text() for path in (Path(__file__).parents[4] / "generated/odsgen_dialects").glob("*.py")]
    ops = sum(len(re.findall(r'^    name = "', text, re.MULTILINE)) for text in texts)
    assert sum(text.count("\n") for text in texts) / ops <= 110
