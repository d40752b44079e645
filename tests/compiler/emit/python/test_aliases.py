"""The aliases that a dialect's types and attributes ask for."""

import pytest

from odsgen import ir

pytestmark = pytest.mark.usefixtures("dialects")
BIG = "!interfaces.pair<!interfaces.packet<4>, !interfaces.packet<4>>"


def printed(*attributes):
    text = str(ir.parse(f"module attributes {{a.all = [{', '.join(attributes)}]}} {{}}"))
    assert str(ir.parse(text)) == text
    return text.splitlines()


def node(label, inner=None):
    return f'#interfaces.node<"{label}"{f", <{inner}>" if inner else ""}>'


@pytest.mark.parametrize(("label", "alias"), [("a b", "#a_b"), ("a.b", "#a2Eb"), ("1st", "#_1st"), ("x-$", "#x-$")])
def test_a_name_is_made_valid(label, alias):
    assert printed(node(label))[0] == f"{alias} = {node(label)}"


def test_an_empty_name_or_one_without_a_value_gives_no_alias():
    unsized = "!interfaces.pair<i8, !interfaces.packet<9>>"
    assert printed(node(""), unsized) == [f"module attributes {{a.all = [{node('')}, {unsized}]}} {{", "}"]


def test_types_and_attributes_share_their_names():
    assert printed(node("big"), BIG)[:2] == [f"!big = {BIG}", f"#big1 = {node('big')}"]


def test_a_name_that_ends_in_a_digit_is_numbered_after_an_underscore():
    assert [line.split()[0] for line in printed(node("v2"), node("v2", "unit"))[:2]] == ["#v2", "#v2_1"]


def test_an_attribute_that_is_written_without_its_name_counts_for_the_depth():
    """The holder and the array make `#a` deeper than `#b`, whose holder is its only step to `#z`."""
    lines = printed(node("a", f"[{node('z')}]"), node("b", node("z")), f"[{node('c', node('z'))}]")
    assert [line.split()[0] for line in lines[:4]] == ["#z", "#b", "#c", "#a"]
