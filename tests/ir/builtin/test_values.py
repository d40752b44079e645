"""Building types and attributes from Python, and reading their values."""

import copy
import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odsgen.ir.builtin.affine import AffineExpr, AffineMap, AffineMapAttr
from odsgen.ir.builtin.attributes import (
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    UnitAttr,
)
from odsgen.ir.builtin.elements import DenseElementsAttr
from odsgen.ir.builtin.shaped import DYNAMIC, MemRefType, RankedTensorType, VectorType
from odsgen.ir.builtin.types import FLOAT_WIDTHS, ComplexType, FloatType, IntegerType

I1, I8, F32 = IntegerType.get(1), IntegerType.get(8), FloatType.get("f32")
D0, D1 = AffineExpr.get_dim(0), AffineExpr.get_dim(1)


def test_equal_parameters_give_one_object():
    unit = UnitAttr.get()
    assert DictionaryAttr.get({"b": unit, "a": unit}) is DictionaryAttr.get({"a": unit, "b": unit})
    assert IntegerAttr.get(I1, -1) is BoolAttr.get(True)
    identity = AffineMapAttr.get(AffineMap.get_identity(1))
    assert MemRefType.get([2], F32, identity, IntegerAttr.get(I8, 0)) is MemRefType.get((2,), F32)
    assert copy.deepcopy([F32])[0] is F32
    assert FloatAttr.get(F32, 0.0) is not FloatAttr.get(F32, -0.0)
    assert ArrayAttr.get([])


def test_integers_wrap():
    attribute = IntegerAttr.get(I8, 511)
    assert (attribute.value, attribute.signed, attribute.unsigned) == (-1, -1, 255)
    assert IntegerAttr.get(IntegerType.get_unsigned(8), -1).value == 255
    assert DenseArrayAttr.get(I8, [255, 1]).values == (-1, 1)


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda: IntegerType.get(8, "maybe"), "signedness"),
        (lambda: FloatType.get("f33"), "unknown float type"),
        (lambda: RankedTensorType.get([-1], F32), "dimension size -1"),
        (lambda: VectorType.get([2], F32, [True, False]), "number of dims"),
        (lambda: IntegerAttr.get(F32, 1), "integer or index type"),
        (lambda: IntegerAttr.get(I8, 1.5), "expected an integer"),
        (lambda: FloatAttr.get(FloatType.get("f4E2M1FN"), math.nan), "no NaN"),
        (lambda: ArrayAttr.get([1]), "expected an attribute"),
        (lambda: AffineMap.get(1, 0, [D1]), "'d1' uses a variable"),
        (lambda: DenseElementsAttr.get(RankedTensorType.get([3], I8), [1, 2]), "3 elements, but got 2"),
    ],
)
def test_invalid_parameters(build, complaint):
    with pytest.raises(ValueError, match=complaint):
        build()


@given(st.floats(-65504, 65504), st.sampled_from([("f16", "e"), ("f32", "f"), ("f64", "d")]))
def test_rounding_agrees_with_struct(value, format):
    name, code = format
    packed = struct.pack("<" + code, value)
    attribute = FloatAttr.get(FloatType.get(name), value)
    assert attribute.bits == int.from_bytes(packed, "little")
    assert attribute.value == struct.unpack("<" + code, packed)[0]


def test_numbers_are_rounded_once():
    assert FloatAttr.get(F32, 2**60 + 2**36 + 1).value == 2**60 + 2**37
    near_ties = [1 + 2**-8, 1 + 2**-8 + 2**-40, 1 + 3 * 2**-8]
    dense = DenseElementsAttr.get(RankedTensorType.get([3], FloatType.get("bf16")), near_ties)
    assert dense.values() == [1, 1 + 2**-7, 1 + 2**-6]


@pytest.mark.parametrize("name", FLOAT_WIDTHS)
@given(bits=st.integers(0, 2**128))
def test_every_float_reads_back(read, name, bits):
    attribute = FloatAttr.from_bits(FloatType.get(name), bits % 2 ** FLOAT_WIDTHS[name])
    assert read(str(attribute)) is attribute


@given(st.binary())
def test_every_string_reads_back(read, data):
    attribute = StringAttr.get(data.decode("utf-8", "surrogateescape"))
    assert read(str(attribute)) is attribute


@pytest.mark.parametrize(
    "text",
    [
        "dense<[(false,true), (true,true)]> : tensor<2xcomplex<i1>>",
        "0x3FFB999999999999999999999999999A : f128",
        "sparse<[[]], 5> : tensor<i32>",
        "sparse<[[1, 1], [1, 1]], [3, 4]> : tensor<2x2xi32>",
        '@""',
    ],
)
def test_values_that_mlir_loses_are_kept(read, text):
    assert str(read(text)) == text


def test_dense_elements():
    dense = DenseElementsAttr.get(RankedTensorType.get([3], I8), [1, IntegerAttr.get(I8, 2), 255])
    assert dense.values() == [1, 2, -1]
    assert dense.element(2) is IntegerAttr.get(I8, -1)
    pairs = DenseElementsAttr.get(RankedTensorType.get([2], ComplexType.get(F32)), [1 + 2j, (3, 4)])
    assert pairs.values() == [(1, 2), (3, 4)]
    assert str(pairs.element(1)) == "[3.000000e+00 : f32, 4.000000e+00 : f32]"
    with pytest.raises(IndexError):
        dense.element(3)


def test_a_splat_is_never_expanded(read):
    splat = read("dense<2.0> : tensor<1000000000x1000000000xf32>")
    assert splat is DenseElementsAttr.get_splat(splat.type, 2)
    assert (len(splat.values()), splat.values()[-1], splat.element(10**17).value) == (10**18, 2, 2)
    assert DenseElementsAttr.get(RankedTensorType.get([2], I8), [4, 4]).values() == [4, 4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("memref<2x?x3x4xf32>", ((DYNAMIC, 12, 4, 1), 0)),
        ("memref<f32>", ((), 0)),
        ("memref<2xf32, strided<[3], offset: ?>>", ((3,), DYNAMIC)),
        ("memref<2x2xf32, affine_map<(i, j)[n] -> ((i * n + j + 1) * 2)>>", ((DYNAMIC, 2), 2)),
        ("memref<2xf32, affine_map<(i) -> (i mod 2)>>", None),
        ("memref<2x2xf32, affine_map<(i, j) -> (j, i)>>", None),
    ],
)
def test_strides_and_offset(read, text, expected):
    assert read(text).value.get_strides_and_offset() == expected


def test_derived_shaped_types(read):
    memref = read("memref<2xf32, strided<[3]>, 1>").value
    assert str(memref.with_element_type(I8)) == "memref<2xi8, strided<[3]>, 1>"
    assert str(memref.with_shape([4, DYNAMIC])) == "memref<4x?xf32, 1>"
    assert str(read("vector<[2]xf32>").value.with_element_type(I1)) == "vector<[2]xi1>"


def test_affine_operators_and_permutations():
    assert str(3 - 2 * D1 + D0 % 4 + (D0 * 6 + D1) // 3) == "d1 * -2 + d0 mod 4 + d0 * 2 + d1 floordiv 3 + 3"
    assert AffineMap.get(2, 0, [D1, D0]).is_permutation
    projection = AffineMap.get(2, 0, [D1])
    assert (projection.is_projected_permutation, projection.is_permutation) == (True, False)
    assert not AffineMap.get(2, 0, [D1, D1]).is_projected_permutation
