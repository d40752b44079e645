"""What one form of an op leaves out: the `parsed` hook adds it to the op, `GenericFormInterface` to the text."""

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

DEFINITION = """
odsgen: 1
dialect: d
hooks: stamping
interfaces:
  Rated: {methods: {rate: {returns: int}, unit: {returns: str}}}
bases:
  Timed:
    attributes: {ticks: I64Attr}
    traits: [Rated]
    methods: {unit: '"s"'}
    hooks: {parsed: stamp}
    format: $ticks attr-dict
ops:
  slow: {extends: Timed, methods: {rate: 2}}
  fast: {extends: Timed, methods: {rate: 9}}
  split:
    attributes: {parts: I64Attr}
    traits: [GenericFormInterface]
    methods: {shown_attribute_names: '["d.share"]', shown_attributes: "[I64Attr(12 / $parts)]"}
    format: $parts attr-dict
"""
HOOKS = """
from odsgen import ir

def stamp(p, op):
    if op.ticks.value < 0:
        raise p.error("cannot go back", p.op_offset)
    op.attributes["work"] = ir.IntegerAttr.get(op.ticks.type, op.ticks.value * op.rate())
"""


@pytest.fixture
def d(tmp_path):
    (tmp_path / "d.yaml").write_text(DEFINITION)
    (tmp_path / "stamping.py").write_text(HOOKS)
    with ir.Context() as context:
        yield load_definitions([tmp_path / "d.yaml"], context)["d"]


def ops(text):
    return ir.parse(text).regions[0].entry.operations


def test_the_parsed_hook_completes_each_op_of_a_custom_form(d):
    *custom, generic = ops('d.slow 3\nd.fast 3\nd.fast 3\n"d.fast"() <{ticks = 3}> : () -> ()')
    assert [op.attributes["work"].value for op in custom] == [6, 27, 27]
    assert "work" not in generic.attributes
    with pytest.raises(ir.ParseError, match="cannot go back"):
        ops("d.slow -1")


def test_ops_of_a_base_share_the_methods_that_are_alike(d):
    assert d.SlowOp.unit is d.FastOp.unit
    assert (d.SlowOp(1).unit(), d.SlowOp(1).rate(), d.FastOp(1).rate()) == ("s", 2, 9)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("d.split 4 {a, z}", "}> {a, d.share = 3 : i64, z} :"),
        ("d.split 4 {d.share = 5}", "}> {d.share = 5 : i64} :"),
        ("d.split 0", "}> :"),
    ],
)
def test_the_generic_form_shows_an_attribute_that_has_a_value_and_is_not_held(d, text, shown):
    (op,) = ops(text)
    assert shown in ir.to_text(op, generic=True)
    assert ("d.share" in op.attributes) is ("d.share" in str(op)) is ("d.share" in text)
