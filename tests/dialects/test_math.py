"""What the math dialect refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import math

ARGUMENTS = "%f: f32, %d: f64, %i: i32, %v: vector<4xf32>"


def parse_ops(body):
    module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return list(module.regions[0].blocks[0].first_op.body.blocks[0].operations)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("math.sin %i : i32", "must be floating-point-like"),
        ("math.ctlz %f : f32", "must be signless-integer-like"),
        ('"math.powf"(%f, %d) : (f32, f64) -> f32', "requires the same type for all operands and results"),
        ('"math.ipowi"(%i, %i) : (i32, i32) -> i64', "requires the same type for all operands and results"),
        ('"math.isnan"(%v) : (vector<4xf32>) -> i1', "result type has i1 element type and same shape as operands"),
        ("math.fpowi %v, %i : vector<4xf32>, i32", "requires the same shape for all operands and results"),
        ('"math.fpowi"(%f, %i) : (f32, i32) -> f64', "all of {lhs, result} have same type"),
        ('"math.sincos"(%f) : (f32) -> (f32, f64)', "all of {operand, sin, cos} have same type"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_ops(body)


def test_a_classification_infers_its_result_type():
    vector = parse_ops("math.sin %v : vector<4xf32>")[0].result
    assert str(math.IsNaNOp(vector).result.type) == "vector<4xi1>"
