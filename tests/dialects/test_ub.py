"""What the ub dialect refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import ub

ARGUMENTS = ""


def parse_ops(body):
    module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return list(module.regions[0].blocks[0].first_op.body.blocks[0].operations)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("ub.poison <1> : i32", "PoisonAttrInterface instance"),
        ("ub.unreachable", "must be the last operation in the parent block"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_ops(body)


def test_the_usual_poison_is_not_printed():
    assert str(parse_ops("%0 = ub.poison <#ub.poison> : i32")[0]).strip() == "%0 = ub.poison : i32"


def test_poison_is_built_from_its_type_alone():
    assert ub.PoisonOp(ir.IndexType.get()).value is ub.PoisonAttr.get()
