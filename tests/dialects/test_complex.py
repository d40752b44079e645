"""What the complex dialect refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import complex

ARGUMENTS = "%z: complex<f32>, %w: complex<f64>, %n: complex<i32>, %f: f32, %d: f64, %i: i32"


def parse_ops(body):
    module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return list(module.regions[0].blocks[0].first_op.body.blocks[0].operations)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("complex.neg %n : complex<i32>", "must be complex type with floating-point elements"),
        ('"complex.add"(%z, %w) : (complex<f32>, complex<f64>) -> complex<f32>', "requires the same type"),
        ('"complex.abs"(%z) : (complex<f32>) -> f64', "complex element type matches result type"),
        ('"complex.im"(%z) : (complex<f32>) -> f64', "complex element type matches result type"),
        ('"complex.eq"(%z, %w) : (complex<f32>, complex<f64>) -> i1', "all of {lhs, rhs} have same type"),
        ('"complex.create"(%f, %d) : (f32, f64) -> complex<f32>', "all of {real, imaginary} have same type"),
        ('"complex.create"(%f, %f) : (f32, f32) -> complex<f64>', "complex element type matches real operand type"),
        ('"complex.powi"(%z, %i) : (complex<f32>, i32) -> complex<f64>', "all of {lhs, result} have same type"),
        ("complex.constant [1.0] : complex<f64>", "needs a real and an imaginary part"),
        ("complex.constant [1.0, 2.0] : complex<f32>", "needs parts that are numbers of type 'f32'"),
        ('complex.constant ["a" : f32, 2.0 : f32] : complex<f32>', "needs parts that are numbers of type 'f32'"),
        ("complex.bitcast %f : f32 to i32", "casts between a complex type and an integer or float"),
        ("complex.bitcast %z : complex<f32> to complex<i32>", "casts between a complex type and an integer or float"),
        ("complex.bitcast %z : complex<f32> to index", "casts between a complex type and an integer or float"),
        ("complex.bitcast %z : complex<f32> to i32", "cannot cast 64 bits to 32"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_ops(body)


def test_create_infers_the_complex_type():
    real = parse_ops("complex.re %w : complex<f64>")[0].real
    assert str(complex.CreateOp(real, real).complex.type) == "complex<f64>"


def test_a_number_is_rounded_to_its_type_and_reads_back():
    number = ir.parse_attribute("#complex.number<:f16 0.1, 1.0e10>")
    assert str(number) == "#complex.number<:f16 9.997550e-02, 0x7C00> : complex<f16>"
    assert ir.parse_attribute(str(number)) is number


def test_a_number_has_floats_of_one_type():
    with pytest.raises(ir.Error, match="expected a float type"):
        ir.parse_attribute("#complex.number<:i32 1.0, 2.0>")
    half = ir.parse_attribute("0.5 : f32")
    with pytest.raises(ValueError, match="both parts have the element type"):
        complex.NumberAttr.get(half, half, ir.parse_type("complex<f64>"))
