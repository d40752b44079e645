"""The rarer refusals of generated parsers and verifiers, which no bundled op reaches."""

import re

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

DEFINITION = """
odsgen: 1
dialect: rare
constraints:
  Bare: {summary: block without arguments, is: AnySuccessor, rules: [count($self.arguments) == 0]}
attributes:
  range:
    parameters: {low: int, high: int}
    rules:
      it is not empty: $low < $high
    format: "`<` struct(params) `>`"
ops:
  jump:
    successors: {to: Bare}
    traits: [Terminator]
    format: $to attr-dict
  lists:
    attributes: {bytes: DenseI8ArrayAttr, scales: DenseF32ArrayAttr}
    format: $bytes $scales attr-dict
  within:
    attributes: {range: RangeAttr}
    format: $range attr-dict
  parts:
    operands: {first: I1, maybe: Optional<I1>, rest: Variadic<I1>}
    traits: [AttrSizedOperandSegments]
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("support") / "rare.yaml"
    path.write_text(DEFINITION)
    load_definitions(path, context := ir.Context())
    return lambda text: ir.parse(f"func.func @f(%a: i1) {{\n{text}\nreturn\n}}", context)


def parts(sizes):
    return f'"rare.parts"(%a, %a, %a) {{operandSegmentSizes = {sizes}}} : (i1, i1, i1) -> ()'


def test_a_list_takes_every_spelling_of_its_numbers(read):
    assert "rare.lists [16, -128, -1] [-1.500000e+00]" in str(read("rare.lists [0x10, -128, 255] [-1.5]"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rare.jump ^next ^next(%x: i1):", "successor #0 ('to') failed to verify constraint: block without arguments"),
        ("rare.lists [256] []", "integer value too large"),
        ("rare.lists [-129] []", "integer value too large"),
        ("rare.within <low = 1, high = 1>", "it is not empty"),
        ("rare.within <1>", "expected a parameter name in struct"),
        ("rare.within #arith.fastmath<none>", "invalid kind of attribute specified: expected rare.range"),
        (parts("[1, 1, 1]"), "requires dense i32 array attribute 'operandSegmentSizes'"),
        (parts("array<i32: 1, 2>"), "must have 3 elements, but got 2"),
        (parts("array<i32: 0, 1, 2>"), "operand group starting at #0 requires 1 element, but found 0"),
        (parts("array<i32: 1, 2, 0>"), "operand group starting at #1 requires 0 or 1 element, but found 2"),
    ],
)
def test_refuses(read, text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        read(text)
