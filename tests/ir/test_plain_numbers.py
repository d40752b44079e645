"""A constructor, builder or `get` refuses a plain integer that would wrap around in its attribute."""

import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen_dialects import arith

DEFINITION = """
odsgen: 1
dialect: own
types:
  sized: {parameters: {size: I8Attr}}
ops:
  a:
    attributes:
      signless: OptionalAttr<I8Attr>
      signed: OptionalAttr<SI8Attr>
      unsigned: OptionalAttr<UI8Attr>
      index: OptionalAttr<IndexAttr>
      dense: OptionalAttr<DenseI8ArrayAttr>
      array: OptionalAttr<I32ArrayAttr>
      typed: OptionalAttr<TypedArrayAttrBase<I8Attr, "bytes">>
    builders:
      squared: {parameters: {number: int}, sets: {signless: $number * $number}}
      pair: {parameters: {number: int}, sets: {dense: "DenseArrayAttr(I8, [0, $number])"}}
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    (path := tmp_path_factory.mktemp("own") / "own.yaml").write_text(DEFINITION)
    return load_definitions(path, ir.Context())["own"]


@pytest.mark.parametrize(
    ("make", "least", "most"),
    [
        (lambda own, n: own.AOp(signless=n), -128, 255),
        (lambda own, n: own.AOp(signed=n), -128, 127),
        (lambda own, n: own.AOp(unsigned=n), 0, 255),
        (lambda own, n: own.AOp(index=n), -(2**63), 2**63 - 1),
        (lambda own, n: own.AOp(dense=[1, n]), -128, 255),
        (lambda own, n: own.AOp(array=[1, n]), -(2**31), 2**32 - 1),
        (lambda own, n: own.AOp(typed=[1, n]), -128, 255),
        (lambda own, n: own.AOp.squared(n), -15, 15),
        (lambda own, n: own.AOp.pair(n), -128, 255),
        (lambda own, n: own.SizedType.get(n), -128, 255),
        (lambda own, n: arith.ConstantOp.integer(ir.IntegerType.get(1), n), -1, 1),
    ],
)
def test_the_range_is_that_of_a_literal(own, make, least, most):
    for number in least, most:
        make(own, number)
    for number in least - 1, most + 1:
        with pytest.raises(ValueError, match="is out of range for '"):
            make(own, number)


def test_the_error_names_the_attribute(own):
    with pytest.raises(ValueError, match=r"own\.a: 'unsigned': 300 is out of range for 'ui8'"):
        own.AOp(unsigned=300)
