"""How quantized types are spelt, and what they and their casts refuse."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import quant

AXIS = "!quant.uniform<i8:f32:1, {1.0, 2.0}>"
BLOCKS = "!quant.uniform<i8:f32:{1:2}, {{1.0, 2.0}}>"


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("any<ui8<0:255>>", "any<u8>"),
        ("uniform<si4:f16, 0.5:0>", "uniform<i4:f16, 5.000000e-01>"),
        ("uniform<i8:f32, 0.123456789:300>", "uniform<i8:f32, 0.123456789:300>"),
        ("uniform<u8:f16:{0:1}, {0.1:200}>", "uniform<u8:f16:{0:1}, {9.997550e-02:-56}>"),
    ],
)
def test_spelling(written, printed):
    assert str(ir.parse_type(f"!quant.{written}")) == f"!quant.{printed}"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("any<i33>", "illegal storage type size: 33"),
        ("any<f32>", "expected an integer type"),
        ("any<u8<-1:7>>", "illegal storage min and storage max: (-1:7)"),
        ("any<i8<3:3>>", "illegal storage min and storage max: (3:3)"),
        ("uniform<i8:f32, 0.0>", "out of expressed type range"),
        ("uniform<i8:f16, 7.0e4>", "out of expressed type range"),
        ("uniform<i8:f32:-1, {1.0}>", "illegal quantized dimension: -1"),
        ("uniform<i8:f32:{0:0}, {1.0}>", "illegal block size: 0"),
        ("uniform<i8:f32:{0:1}, {{1.0}, 2.0}>", "ranks are not consistent"),
        ("uniform<i8:f32:0, " + "{" * 600 + "1.0" + "}" * 600 + ">", "limit"),
        ("calibrated<f32<1.0:1.0>>", "illegal min and max"),
    ],
    ids=lambda text: text[:30],
)
def test_refuses_types(written, message):
    with pytest.raises(ir.ParseError, match=re.escape(message)):
        ir.parse_type(f"!quant.{written}")


@pytest.mark.parametrize(
    ("op", "source", "target", "message"),
    [
        ("qcast", "f16", "!quant.any<i8:f32>", "expected to match float type"),
        ("dcast", "!quant.any<i8>", "f32", "expected to match float type"),
        ("qcast", "tensor<2xf32>", "tensor<?x!quant.any<i8:f32>>", "both scalars or both tensors with matching shape"),
        ("qcast", "f32", AXIS, "scalar types may not use per-axis"),
        ("qcast", "tensor<2xf32>", f"tensor<2x{AXIS}>", "must be less than tensor rank"),
        ("dcast", f"tensor<2x3x{AXIS}>", "tensor<2x3xf32>", "does not match number of scales"),
        ("qcast", "tensor<*xf32>", f"tensor<*x{BLOCKS}>", "must be ranked"),
        ("qcast", "tensor<2x3xf32>", f"tensor<2x3x{BLOCKS}>", "a multiple of its block size"),
        ("qcast", "tensor<0x4xf32>", f"tensor<0x4x{BLOCKS}>", "size of zero"),
        ("scast", "tensor<2x6xi8>", f"tensor<2x6x{BLOCKS}>", "shape [1, 2], but its blocks are [1, 3]"),
        ("scast", "i8", "i8", "or vice versa"),
        ("scast", "!quant.any<i4>", "i8", "expected to match integer type"),
    ],
)
def test_refuses_casts(op, source, target, message):
    with pytest.raises(ir.VerificationError, match=re.escape(message)):
        ir.parse(f"func.func @f(%x: {source}) {{ quant.{op} %x : {source} to {target} return }}")


def test_building():
    i8, f32 = ir.IntegerType.get(8), ir.FloatType.get("f32")
    element = quant.UniformQuantizedType.get(i8, True, -128, 127, f32, [1.0, 2.0], [0, 0], 1)
    assert element is ir.parse_type(AXIS)
    (value,) = ir.Block([ir.RankedTensorType.get([3, 2], element)]).arguments
    assert quant.DequantizeCastOp.of(value).result.type is ir.RankedTensorType.get([3, 2], f32)
    with pytest.raises(ValueError, match="each scale has a zero point"):
        quant.UniformQuantizedType.get(i8, True, -128, 127, f32, [1.0], [])
