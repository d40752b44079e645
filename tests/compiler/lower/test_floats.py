"""Floats in rules and patterns compute in their own format."""

import copy
import json
import pickle

import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen.passes.general.canonicalize import canonicalize

THIRD = f"0x3FFD{'5' * 28} : f128"


@pytest.fixture
def define(tmp_path):
    def load(**sections):
        path = tmp_path / "demo.json"
        path.write_text(json.dumps({"odsgen": 1, "dialect": "demo", **sections}))
        load_definitions([path])

    with ir.Context(allow_unregistered_dialects=True):
        yield load


@pytest.mark.parametrize(
    ("constraint", "rule", "valid", "invalid"),
    [
        ("FloatAttr", "$a == 0.1", ["0.1 : f16", "0.1 : bf16", "0.1 : f32", "0.1", "0.1 : f128"], ["0.2 : f32"]),
        ("FloatAttr", "$a + 1 == $a", ["2048.0 : f16", "0x7F800000 : f32"], ["2048.0 : f32", "0x7E00 : f16"]),
        ("FloatAttr", "$a == F32Attr(0.1).value", ["0.1 : f32"], ["0.1 : f16", "0.1 : f64"]),
        ("FloatAttr", f"$a == 0.{'3' * 40}", [THIRD, "0.33333333 : f32"], ["0.3333333333333333 : f128"]),
        ("FloatAttr", "$a > 0 and 1 / $a > 0", ["0x1 : f128"], ["0.0 : f128"]),
        ("FloatAttr", "-1000 < $a < 1000", ["448.0 : f8E4M3FN", "6.0 : f4E2M1FN", "1.0 : f8E8M0FNU"], ["1000.0"]),
        ("FloatAttr", "FloatAttr(type($a), -$a).bits == 0", ["-0.0 : f32"], ["0.0 : f32"]),
        ("APIntAttr", "$a * 0.5 < 9.0", ["17", f"-{10**400} : i2048"], ["18", f"{10**400} : i2048"]),
        ("DenseF32ArrayAttr", "sum($a) == 1", ["array<f32: 0.1, 0.9>"], ["array<f32>"]),
        ("DenseF32ArrayAttr", "$a[0] / 2 == 0.05 and 1 in $a", ["array<f32: 0.1, 1.0>"], ["array<f32: 0.1>"]),
        ("DenseF32ArrayAttr", "$a == [1, 2]", ["array<f32: 1.0, 2.0>"], ["array<f32: 1.0, 2.5>"]),
        ("DenseF64ArrayAttr", "$a[0] & 1 == 1", ["array<f64: 3.0>"], ["array<f64: 2.0>", "array<f64: 3.5>"]),
        ("DenseArraySorted<DenseF32ArrayAttr>", "0 < $a < 1", ["array<f32: 0.1, 0.2>"], ["array<f32: 0.2, 0.1>"]),
    ],
)
def test_a_rule(define, constraint, rule, valid, invalid):
    define(ops={"op": {"attributes": {"a": constraint}, "rules": {"it holds": rule}}})
    for text in valid:
        ir.parse(f'"demo.op"() <{{a = {text}}}> : () -> ()')
    for text in invalid:
        with pytest.raises(ir.VerificationError):
            ir.parse(f'"demo.op"() <{{a = {text}}}> : () -> ()')


@pytest.mark.parametrize(
    ("match", "replace", "constants", "shift", "expected"),
    [
        ("op($x, _, -0.0)", "$x", ["1.0 : f32", "2.0 : f32"], "-0.0", "1.0 : f32"),
        ("op($x, _, -0.0)", "$x", ["1.0 : f32", "2.0 : f32"], "0.0", None),
        ("op($x, _, 0.1)", "$x", ["1.0 : f32", "2.0 : f32"], "0.1", "1.0 : f32"),
        ("op($x, 0.1, _)", "$x", ["1.0 : f16", "0.1 : f16"], "0.0", "1.0 : f16"),
        ("op($x, float(0.0), _)", "$x", ["1.0 : f32", "-0.0 : f32"], "0.0", None),
        ("op(float($f), float($f), _)", "$f", ["0.0 : f32", "-0.0 : f32"], "0.0", None),
        ("op(float($f), float($f), _)", "$f", ["0x7FC00001 : f32", "0x7FC00001 : f32"], "0.0", "0x7FC00001 : f32"),
        ("op(float($a), float($b), _)", "$a / $b", ["1.0 : f128", "3.0 : f128"], "0.0", THIRD),
        ("op(float($a), float($b), _)", "$a / $b", ["1.0 : f32", "0.0 : f32"], "0.0", None),
        ("op(float($a), float($b), _)", "$a + $b - $a", ["2048.0 : f16", "1.0 : f16"], "0.0", "0.0 : f16"),
        ("op(float($a), _, _)", "-$a", ["0.0 : f80", "1.0 : f80"], "0.0", "-0.0 : f80"),
        (f"op(0.{'3' * 40}, $y, _)", "$y", [THIRD, "2.0 : f128"], "0.0", "2.0 : f128"),
    ],
)
def test_a_pattern(define, match, replace, constants, shift, expected):
    op = {"operands": {"a": "AnyFloat", "b": "AnyFloat"}, "attributes": {"k": "F32Attr"}, "results": {"r": "AnyFloat"}}
    define(imports=["arith"], ops={"op": op}, patterns={"Only": {"match": match, "replace": replace}})
    type = constants[0].rpartition(" ")[2]
    module = ir.parse(f"""
        %a = arith.constant {constants[0]}
        %b = arith.constant {constants[1]}
        %r = "demo.op"(%a, %b) <{{k = {shift} : f32}}> : ({type}, {type}) -> {type}
        "u.use"(%r) : ({type}) -> ()""")
    canonicalize(module)
    (use,) = (each for each in module.walk() if each.name == "u.use")
    assert use.operands[0].owner.attributes.get("value") is (expected and ir.parse_attribute(expected))


def test_python_sees_an_ordinary_float():
    value = ir.parse_attribute("0.1 : f32").value
    assert isinstance(value, float)
    assert value != 0.1
    assert value * 3 == float(value) * 3
    assert json.loads(json.dumps(value)) == pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_a_wide_value_goes_back_into_an_attribute_unchanged():
    third = ir.parse_attribute(THIRD)
    assert ir.FloatAttr.get(third.type, third.value) is third
