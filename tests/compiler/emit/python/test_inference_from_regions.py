"""Constructors that work out types from regions and from constants, and encodings that check their tensors."""

import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen_dialects import arith

DEFINITION = """\
odsgen: 1
dialect: demo
attributes:
  square:
    traits: [VerifiableTensorEncoding]
    methods: {encoding_fault: '"" if same($shape) else "it must be square"'}
ops:
  yield: {operands: {values: Variadic<AnyType>}, traits: [Terminator]}
  apply:
    operands: {input: AnyType}
    results: {results: Variadic<AnyType>}
    regions: {body: SizedRegion<1>}
    rules:
      it takes the input: type(arguments($body)) == [type($input)]
      it gives what it yields: {holds: type($results) == type(terminator($body).operands), stage: building}
  choose:
    results: {result: AnyType}
    regions: {ways: Variadic<AnyRegion>}
    rules:
      it gives the last: {holds: "type($result) == type(terminator($ways[-1]).operands[0])", stage: building}
  blank:
    operands: {size: Index}
    results: {result: AnyRankedTensor}
    rules:
      it has that size: {holds: "type($result) == RankedTensorType([constant_integer($size)], F32)", stage: building}
"""
I8 = ir.IntegerType.get(8)


@pytest.fixture
def demo(tmp_path):
    (tmp_path / "demo.yaml").write_text(DEFINITION)
    with ir.Context() as context:
        yield load_definitions([tmp_path / "demo.yaml"], context)["demo"]


def yielding_twice(demo):
    block = ir.Block([I8])
    block.append(demo.YieldOp(block.arguments * 2))
    return ir.Region([block])


def test_a_given_region_gives_the_types(demo, values):
    body = yielding_twice(demo)
    results = demo.apply(*values("i8"), body=body)
    assert [each.type for each in results] == [I8, I8]
    assert body.parent_op is results[0].defining_op
    assert demo.choose([ir.Region(), yielding_twice(demo)]).type is I8


def test_without_the_region_the_types_must_be_given(demo, values):
    with pytest.raises(ValueError, match="pass the finished 'body', or else the types as 'results'"):
        demo.apply(*values("i8"))
    assert demo.ApplyOp(*values("i8"), results=[]).body.entry.argument_types == (I8,)
    assert len(demo.ChooseOp(3, results=[I8]).regions) == 3


def test_a_region_has_one_place(demo, values):
    body = yielding_twice(demo)
    with pytest.raises(ValueError, match="given twice"):
        demo.choose([body, body])
    demo.choose([body])
    with pytest.raises(ValueError, match=r"already belongs to 'demo\.choose'"):
        demo.apply(*values("i8"), body=body)
    with pytest.raises(TypeError, match="'body' must be a Region"):
        demo.apply(*values("i8"), body=ir.Block())


def test_a_constant_gives_a_type(demo, values):
    assert str(demo.blank(arith.ConstantOp.integer(ir.IndexType.get(), 5)).type) == "tensor<5xf32>"
    with pytest.raises(ValueError, match="cannot work out the type of 'result'"):
        demo.blank(*values("index"))


def test_an_encoding_checks_its_tensor(demo):
    assert ir.parse_type("tensor<2x2xi8, #demo.square>").encoding is demo.SquareAttr.get()
    with pytest.raises(ir.ParseError, match="it must be square"):
        ir.parse_type("tensor<2x3xi8, #demo.square>")
    with pytest.raises(ValueError, match="it must be square"):
        ir.RankedTensorType.get([1, 2], I8, demo.SquareAttr.get())
