"""What the shape dialect refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import shape

ARGUMENTS = (
    "%s: !shape.shape, %z: !shape.size, %i: index, %w: !shape.witness, %v: !shape.value_shape, "
    "%e2: tensor<2xindex>, %e3: tensor<3xindex>, %t: tensor<4x5xf32>"
)


def parse_ops(body):
    module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return list(module.regions[0].blocks[0].first_op.body.blocks[0].operations)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("shape.add %z, %i : !shape.size, index -> index", "the result must be of type `size`"),
        ("shape.rank %s : !shape.shape -> index", "the result must be of type `size`"),
        ("shape.num_elements %s : !shape.shape -> index", "the result must be of type `size`"),
        ("shape.get_extent %e2, %z : tensor<2xindex>, !shape.size -> index", "the result must be of type `size`"),
        ("shape.broadcast %s : !shape.shape -> tensor<?xindex>", "the result must be of type `shape`"),
        ("shape.shape_of %v : !shape.value_shape -> tensor<?xindex>", "the result must be of type `shape`"),
        ("shape.shape_of %t : tensor<4x5xf32> -> tensor<3xindex>", "'tensor<2xindex>' are incompatible"),
        ("shape.rank %t : tensor<4x5xf32> -> index", "must be shape or extent tensor"),
        ("shape.const_shape [1, 2] : tensor<?xindex>", "'tensor<2xindex>' are incompatible"),
        ("shape.const_shape [1.0] : !shape.shape", "expected a list of integers"),
        ("shape.max %s, %s : !shape.shape, !shape.shape -> !shape.size", "are incompatible with return type(s)"),
        ("shape.min %s, %z : !shape.shape, !shape.size -> !shape.shape", "are incompatible with return type(s)"),
        ("shape.meet %s, %z : !shape.shape, !shape.size -> !shape.size", "requires all sizes or shapes"),
        ("shape.meet %e2, %e3 : tensor<2xindex>, tensor<3xindex> -> !shape.shape", "unequal shape cardinality"),
        ("shape.meet %e2, %e2 : tensor<2xindex>, tensor<2xindex> -> tensor<3xindex>", "are incompatible"),
        ("shape.cstr_broadcastable %s : !shape.shape", "needs at least 2 shapes"),
        ('"shape.assuming_all"() : () -> !shape.witness', "needs at least one witness"),
        ("shape.assuming %w -> index { shape.assuming_yield }", "but a region yields ()"),
        ("shape.assuming_yield", "expects parent op 'shape.assuming'"),
        ("builtin.module { shape.function_library @l {} mapping {} }", "exactly one block"),
        ("shape.return", "expects parent op 'shape.func'"),
        ("shape.yield", "expects parent op to be one of"),
        (
            "shape.reduce(%s, %z) : !shape.shape -> !shape.size { ^b(%a: index): shape.yield %z : !shape.size }",
            "needs a region that takes",
        ),
        (
            "shape.reduce(%e2, %i) : tensor<2xindex> -> index { ^b(%a: index, %b: index, %c: index): shape.yield }",
            "yields ()",
        ),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_ops(body)


def test_a_reduction_that_carries_nothing_reads_back():
    op = parse_ops("shape.reduce(%e2) : tensor<2xindex> { ^b(%a: index, %b: index): shape.yield }")[0]
    text = ir.to_text(op.parent_op.parent_op)
    assert ir.to_text(ir.parse(text)) == text


def test_arithmetic_gives_a_size_only_when_it_must():
    size, index = parse_ops("shape.add %z, %i : !shape.size, index -> !shape.size")[0].operands
    assert shape.MulOp.of(index, index).result.type is index.type
    assert shape.MulOp.of(index, size).result.type is size.type


@pytest.mark.parametrize(
    "text",
    [
        '"shape.const_shape"() <{shape = dense<[[1, 2]]> : tensor<1x2xindex>}> : () -> !shape.shape',
        '"shape.const_shape"() <{shape = dense<1> : tensor<9999999999xindex>}> : () -> !shape.shape',
        '"shape.from_extents"() : () -> !shape.shape',
    ],
)
def test_what_the_custom_form_cannot_say_stays_generic(text):
    assert str(parse_ops(text)[0]) == f"%0 = {text}"


def test_an_index_meets_only_an_extent_tensor_of_unknown_length():
    meet = "func.func @f(%a: index, %b: TYPE) { shape.meet %a, %b : index, TYPE -> !shape.shape return }"
    ir.parse(meet.replace("TYPE", "tensor<?xindex>"))
    with pytest.raises(ir.Error, match="requires all sizes or shapes"):
        ir.parse(meet.replace("TYPE", "tensor<2xindex>"))
