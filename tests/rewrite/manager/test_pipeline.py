"""The text of pipelines and options, and finding passes by name."""

import re
from importlib import metadata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odsgen import ir, rewrite


@rewrite.define_pass("demo", choices={"mode": ("a", "b")})
def demo(op, *, flag=False, count=1, share=0.5, label="", mode="a", names=()):
    """Does nothing."""


REGISTRY = rewrite.PassRegistry()
REGISTRY.add(
    demo,
    rewrite.Pass("tidy", pipeline="cse,demo{count=2}"),
    rewrite.Pass("again", pipeline="cse,again"),
    rewrite.Pass("per-function", demo.function, anchor="func.func"),
    rewrite.Pass("per-module", demo.function, anchor="builtin.module"),
)


def manager(text):
    return rewrite.PassManager(text, registry=REGISTRY)


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("", "builtin.module()"),
        ("cse", "builtin.module(cse)"),
        (
            " builtin.module( func.func( cse , demo{ flag } ) ,\n cse ) ",
            "builtin.module(func.func(cse,demo{flag=true}),cse)",
        ),
        ("any(any())", "any(any())"),
        ("tidy", "builtin.module(cse,demo{count=2})"),
        ("per-function", "builtin.module(func.func(per-function))"),
        ("demo{label='a, (b' names=x,y}", 'builtin.module(demo{label="a, (b" names=x,y})'),
    ],
)
def test_a_pipeline_reads_back_from_its_text(text, spelled):
    assert str(manager(text)) == str(manager(spelled)) == spelled


def test_options_get_the_types_of_their_defaults():
    expected = {"flag": False, "count": -3, "share": 2.0, "label": "x=1 y", "names": ("a", "b")}
    (from_text,) = manager('demo{flag=0 count=-3 share=2 label="x=1 y" names={a, b}}').steps
    (from_python,) = manager("").add("demo", flag=False, count=-3, share=2, label="x=1 y", names=["a", "b"]).steps
    assert from_text.options == from_python.options == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("canonicalise", "unknown pass 'canonicalise'; did you mean 'canonicalize'?"),
        ("convert-scf-to-std", "is retired; use --convert-scf-to-cf"),
        ("demo{cuont=1}", "has no option 'cuont'; did you mean 'count'?"),
        ("cse{x}", "has no option 'x'; it has none"),
        ("demo{count=many}", "must be an integer, not 'many'"),
        ("demo{count}", "must be an integer, but has no value"),
        ("demo{mode=c}", "must be a or b, not 'c'"),
        ("demo{flag", "'{' is not closed"),
        ("func.func(cse", "expected ',' or ')' at the end"),
        ("cse,,cse", "expected the name of a pass at ',cse' (column 5"),
        ("cse)", "expected ','"),
        ("demo(flag)", "options go in braces"),
        ("again", "contains that pass itself"),
        ("func.func(per-module)", "runs on 'builtin.module', not on 'func.func'"),
        ("any(" * 600, "limit of 500"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_pipeline_is_explained(text, message):
    with pytest.raises(rewrite.PipelineError, match=re.escape(message)):
        manager(text)


@given(st.lists(st.sampled_from([*"(){},='\" ", "cse", "demo", "label", "any", "func.func"]), max_size=12))
def test_any_text_is_a_pipeline_or_a_pipeline_error(pieces):
    try:
        spelled = str(manager("".join(pieces)))
    except rewrite.PipelineError:
        return
    assert str(manager(spelled)) == spelled


@pytest.mark.parametrize("each", list(rewrite.PassRegistry()), ids=lambda each: each.name)
def test_every_bundled_pass_can_be_scheduled_and_run(each, llvm_tool):
    if each.name == "mlir-opt":
        llvm_tool("mlir-opt")
    module = ir.parse("")
    rewrite.PassManager(each.name).run(module)
    assert each.summary
    assert module.name == "builtin.module"


def test_installed_passes_are_found_even_beside_a_broken_package(tmp_path, monkeypatch):
    (tmp_path / "installed_passes.py").write_text("from odsgen.rewrite import Pass\nmine = Pass('mine', print)\n")
    monkeypatch.syspath_prepend(tmp_path)
    entries = [metadata.EntryPoint(name, name, "odsgen.passes") for name in ("no_such_module", "installed_passes")]
    monkeypatch.setattr(metadata, "entry_points", lambda group: [each for each in entries if each.group == group])
    monkeypatch.setattr("odsgen.ir.entry_points._may_offer", lambda folder, group: True)
    registry = rewrite.PassRegistry()
    assert registry["mine"].function is print
    with pytest.raises(rewrite.PipelineError, match="'no_such_module' failed to load"):
        registry["zzz"]


def test_a_pass_that_names_the_op_is_suggested_before_one_that_names_its_dialect():
    registry = rewrite.PassRegistry()
    registry.add(rewrite.Pass("a", print, converts=["demo"]), rewrite.Pass("b", print, converts=["demo.x"]))
    assert [[each.name for each in registry.converting(op)] for op in ("demo.x", "demo.y")] == [["b", "a"], ["a"]]
