"""What the index dialect refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import index

ARGUMENTS = "%n: index, %i: i32, %f: f32"


def parse_ops(body):
    module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return list(module.regions[0].blocks[0].first_op.body.blocks[0].operations)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('"index.add"(%n, %i) : (index, i32) -> index', "operand #1 must be index"),
        ("index.casts %n : index to index", "are cast incompatible"),
        ("index.castu %i : i32 to i64", "are cast incompatible"),
        ("index.casts %f : f32 to index", "must be integer or index"),
        ("index.cmp less(%n, %n)", "one of"),
        ('"index.constant"() <{value = 1 : i32}> : () -> index', "index attribute"),
        ('"index.bool.constant"() <{value = 1 : i32}> : () -> i1', "bool attribute"),
        ("index.bool.constant 1 : i1", "expected operation name"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_ops(body)


def test_a_division_is_not_speculated():
    ops = index.DIALECT.ops.values()
    assert all("NoMemoryEffect" in op.traits for op in ops)
    trapping = {op.name.removeprefix("index.") for op in ops if "AlwaysSpeculatable" not in op.traits}
    assert trapping == {"divs", "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu"}
