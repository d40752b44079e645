"""numpy's arrays and scalars go in and come out."""

import array
import subprocess
import sys

import numpy as np
import pytest

from odsgen import ir
from odsgen_dialects import arith, scf

F32 = ir.parse_type("f32")
ELEMENTS = {"?": "i1", "i1": "i8", "u2": "ui16", ">i4": "i32", "u8": "ui64", "i8": "i64", "f2": "f16", ">f8": "f64"}
ELEMENTS |= {"f4": "f32", "c8": "complex<f32>", ">c16": "complex<f64>"}


@pytest.mark.parametrize("dtype", ELEMENTS)
def test_an_array_comes_back_whatever_its_strides(dtype):
    whole = (np.arange(24) % 5).astype(dtype).reshape(2, 3, 4)
    for given in whole, whole.T, whole[::-1, 1:, ::2], whole[:0], whole[1, 1, 1, ...], np.ones_like(whole):
        attribute = ir.DenseElementsAttr.from_array(given)
        assert attribute.type is ir.RankedTensorType.get(given.shape, ir.parse_type(ELEMENTS[dtype]))
        assert attribute is ir.DenseElementsAttr.get(attribute.type, given.ravel().tolist())
        back = np.asarray(attribute)
        assert np.array_equal(back, given)
        assert (back.dtype, back.flags.writeable) == (given.dtype.newbyteorder("<"), False)


@pytest.mark.parametrize(
    ("text", "dtype", "items"),
    [
        ("dense<[-3, 7]> : tensor<2xi4>", "i1", [-3, 7]),
        ("dense<[-3, 70000]> : vector<2xi24>", "i4", [-3, 70000]),
        ("dense<[3, 7]> : tensor<2xui3>", "u1", [3, 7]),
        ("dense<-1> : tensor<2xindex>", "i8", [-1, -1]),
        ("dense<[1.5, -2.0]> : tensor<2xbf16>", "f4", [1.5, -2]),
        ("dense<(1.0, 2.0)> : tensor<2xcomplex<f16>>", "c8", [1 + 2j] * 2),
    ],
)
def test_other_element_types_are_widened(text, dtype, items):
    attribute = ir.parse_attribute(text)
    found = np.asarray(attribute)
    assert (found.dtype, found.tolist()) == (np.dtype(dtype), items)
    assert ir.DenseElementsAttr.from_array(found, attribute.type) is attribute


def test_a_splat_takes_no_room():
    interface = ir.parse_attribute("dense<2> : tensor<1000000x1000000xi8>").__array_interface__
    assert (interface["data"], interface["strides"]) == (b"\2", (0, 0))


def test_dense_arrays_and_resources_come_out_too():
    assert np.asarray(ir.parse_attribute("array<i16: -1, 2>")).tolist() == [-1, 2]
    assert np.asarray(ir.parse_attribute("array<f32: 0.5>")).tolist() == [0.5]
    resource = ir.Resource("weights", np.eye(2, dtype="<f4").tobytes())
    assert np.array_equal(ir.DenseResourceElementsAttr.get(ir.parse_type("tensor<2x2xf32>"), resource), np.eye(2))
    with pytest.raises(ValueError, match="does not hold the bytes of a 'tensor<5xf32>'"):
        np.asarray(ir.DenseResourceElementsAttr.get(ir.parse_type("tensor<5xf32>"), resource))


def test_the_buffer_protocol_alone_will_do():
    attribute = ir.DenseElementsAttr.from_array(array.array("d", [1, 2]))
    assert attribute.__buffer__(0).tolist() == [1, 2]
    script = "import sys; from odsgen import frontend, ir; ir.DenseElementsAttr.from_array(b'ab').__array_interface__;"
    assert subprocess.run([sys.executable, "-c", f"{script} sys.exit('numpy' in sys.modules)"]).returncode == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda make: make([1, 2]), TypeError, "expected an array of numbers, but got list"),
        (lambda make: make(np.array(["a"])), TypeError, "no element type"),
        (lambda make: make(np.ones(3), ir.parse_type("tensor<4xf64>")), ValueError, r"shape \[3\] is not"),
        (lambda make: make(np.ones(3), ir.parse_type("tensor<3xi8>")), ValueError, "expected an integer"),
        (lambda make: np.asarray(ir.parse_attribute("dense<1> : tensor<2xi128>")), TypeError, "hold 'i128'"),
    ],
)
def test_what_cannot_be_converted(call, error, message):
    with pytest.raises(error, match=message):
        call(ir.DenseElementsAttr.from_array)


def test_a_scalar_becomes_a_number_of_python():
    size = np.int64(987)
    numbers = [
        ir.IntegerType.get(size).width,
        *ir.RankedTensorType.get(np.array([987]), F32).shape,
        *ir.VectorType.get([size], F32).shape,
        ir.StridedLayoutAttr.get(size, []).offset,
        (ir.AffineExpr.get_dim(size) * size).rhs.value,
        ir.AffineMap.get(size, size, []).num_dims,
        ir.IntegerSet.get(size, size, [0], [np.True_]).num_symbols,
        ir.Location.file("numpy", size, size).line,
        ir.FloatAttr.from_bits(F32, size).bits,
        arith.ConstantOp.index(size).value.value,
    ]
    assert [(type(number), number) for number in numbers] == [(int, 987)] * len(numbers)
    assert arith.ConstantOp.floating(F32, np.float16(0.5)).value.value == 0.5
    one = arith.ConstantOp.index(1)
    assert scf.ForOp(one, one, one, unsignedCmp=np.True_).unsignedCmp
    with pytest.raises(TypeError, match="must be an int"):
        arith.ConstantOp.index(np.float32(1))
