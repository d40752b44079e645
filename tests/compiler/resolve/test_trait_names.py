"""A trait is known by its dialect and name."""

import pytest

from odsgen import ir
from odsgen.hooks.prelude.functions import has_trait
from odsgen.loading import load_definitions
from odsgen.testing import run

NAMESAKES = """
traits: {NoMemoryEffect: {}, Terminator: {}, Fast: {}}
ops:
  log: {traits: [NoMemoryEffect, Terminator, Fast]}
  both: {traits: [NoMemoryEffect, Pure]}
  end: {traits: [prelude.Terminator]}
"""


def test_a_namesake_of_a_stock_trait_means_nothing_to_the_verifier_or_to_passes(write, tmp_path):
    text = 'func.func @f() { "demo.log"() : () -> () "demo.both"() : () -> () "demo.end"() : () -> () }'
    (tmp_path / "in.mlir").write_text(text)
    printed = run("opt", "--defs", write(NAMESAKES), "--canonicalize", tmp_path / "in.mlir")
    assert "demo.log" in printed and "demo.both" not in printed


def test_a_class_lists_a_dialects_traits_in_full_and_where_that_is_clear_in_short(write):
    demo = load_definitions([write(NAMESAKES)], ir.Context())["demo"]
    assert demo.LogOp.traits == {"demo.NoMemoryEffect", "demo.Terminator", "demo.Fast", "Fast"}
    assert demo.EndOp.traits == {"Terminator"}


ASKING = """
imports: [other.yaml]
traits: {Fast: {}, IsolatedFromAbove: {}}
ops:
  own: {regions: {r: AnyRegion}, traits: [NoTerminator, Fast, IsolatedFromAbove]}
  foreign: {regions: {r: AnyRegion}, traits: [NoTerminator, other.Fast, other.Slow, prelude.IsolatedFromAbove]}
  inner: {rules: {it is at home: %r}}
"""


@pytest.mark.parametrize("question", ['has_trait(parent, "%s")', 'ancestor_with($self, "%s") == parent'])
@pytest.mark.parametrize(
    ("trait", "home"),
    [
        ("Fast", "own"),
        ("demo.Fast", "own"),
        ("other.Fast", "foreign"),
        ("Slow", "foreign"),
        ("IsolatedFromAbove", "own"),
        ("prelude.IsolatedFromAbove", "foreign"),
    ],
)
def test_a_rule_asks_for_the_trait_that_the_name_means_there(generic, tmp_path, question, trait, home):
    (tmp_path / "other.yaml").write_text("odsgen: 1\ndialect: other\ntraits: {Fast: {}, Slow: {}}")
    body, text = ASKING % (question % trait), '"demo.%s"() ({ "demo.inner"() : () -> () }) : () -> ()'
    assert "demo.inner" in generic(body, text % home)
    with pytest.raises(ir.VerificationError, match="it is at home"):
        generic(body, text % ("foreign" if home == "own" else "own"))


def test_a_class_that_names_no_dialects_has_a_trait_by_its_plain_name():
    class Earlier(ir.Operation):
        traits = frozenset({"Fast", "Terminator"})

    assert has_trait(Earlier, "demo.Fast", "Fast")
    assert not has_trait(Earlier, "demo.Terminator")


@pytest.mark.parametrize(
    ("trait", "rest", "code"),
    [
        ("Terminator", "successors: {to: AnySuccessor}}}", "missing-terminator"),
        ("AttrSizedOperandSegments", "operands: {a: Variadic<I1>, b: Variadic<I1>}}}", "missing-sizes"),
        ("ConstantLike", "attributes: {value: I1Attr}, results: {r: I1}}}\nconstants: [a]", "bad-pattern"),
        (
            "Terminator",
            "}, b: {traits: [prelude.Terminator]}}\npatterns: {p: {match: a(), replace: b()}}",
            "bad-pattern",
        ),
    ],
)
def test_what_needs_the_stock_trait_warns_of_a_namesake(findings, trait, rest, code):
    (found,) = findings(f"traits: {{{trait}: {{}}}}\nops: {{a: {{traits: [{trait}], {rest}")
    assert (found.severity, found.code) == ("warning", code)


def test_a_namesake_does_not_make_an_attribute_typed(generic):
    body = "traits: {TypedAttrInterface: {}}\nattributes: {a: {parameters: {type: Type}, traits: [TypedAttrInterface]}}"
    assert "#demo.a<i1>" in generic(body, '"x.y"() {v = #demo.a<i1>} : () -> ()')
