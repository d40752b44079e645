"""The public names are the documented ones, and misusing them is explained."""

import re
from pathlib import Path

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import arith

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("passes", "writing-passes", "patterns", "lowering", "bufferization", "analyses")
MANUAL = "".join((DOCS / f"{page}.md").read_text(encoding="utf-8") for page in PAGES)
ADD = "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}"
I32 = ir.IntegerType.get(32)


def test_the_docs_list_exactly_the_public_names():
    table = MANUAL.partition("## The Python API")[2].partition("\n## ")[0]
    listed = [name for row in table.splitlines() if row.startswith("|") for name in re.findall(r"`(\w+)`", row)]
    assert sorted(listed) == sorted(rewrite.__all__)
    assert set(re.findall(r"(?<![\w/-])rewrite\.(\w+)", MANUAL)) <= set(rewrite.__all__)


def test_every_public_name_loads_and_is_described():
    assert [name for name in rewrite.__all__ if not getattr(rewrite, name).__doc__] == []
    assert [name for name in rewrite.__all__ if len(re.findall(rf"\b{name}\b", MANUAL)) < 2] == []


def test_every_public_method_is_in_the_docs():
    classes = [each for name in rewrite.__all__ if isinstance(each := getattr(rewrite, name), type)]
    methods = {name for each in classes for name, held in vars(each).items() if callable(held) and name[0] != "_"}
    assert [name for name in sorted(methods) if not re.search(rf"[`. ]{name}[`(]", MANUAL)] == []


def test_every_bundled_pass_and_option_is_in_the_docs():
    passes = list(rewrite.PassRegistry())
    assert [each.name for each in passes if f"`--{each.name}`" not in MANUAL] == []
    assert [option for each in passes for option in each.defaults if f"`{option}" not in MANUAL] == []


def rewritten(apply, root=arith.AddIOp):
    module = ir.parse(ADD)
    rewrite.apply_patterns(module, [rewrite.Pattern(root, apply)], fold=False)
    return module


def test_an_op_of_one_result_stands_for_it_in_a_list():
    module = rewritten(lambda op, rewriter: rewriter.replace_op(op, [arith.MulIOp(op.lhs, op.rhs)]) or True)
    assert "arith.muli" in str(module)


def test_a_manager_takes_passes_and_lists():
    mine = rewrite.Pass("mine", print)
    assert str(rewrite.PassManager(mine)) == "builtin.module(mine)"
    assert str(rewrite.PassManager(["inline,func.func(cse)", mine])) == "builtin.module(inline,func.func(cse),mine)"


def converted_by(type_class, rule):
    converter = rewrite.TypeConverter()
    converter.add_rule(type_class, rule)
    return converter.convert(I32)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: rewritten(print, "arith.addj"), "has no op 'arith.addj'; did you mean 'arith.add"),
        (lambda: ir.parse(ADD) and rewrite.ConversionTarget(illegal=["arith.addj"]), "has no op 'arith.addj'"),
        (lambda: rewrite.ConversionTarget(legal="arith"), "not one name"),
        (lambda: rewrite.ConversionTarget(legal=[3]), "expected an op class"),
        (lambda: rewrite.Pattern([arith.AddIOp], print), "or a tuple of those"),
        (lambda: rewrite.pattern(print), r"@pattern\(OpClass\)"),
        (lambda: rewritten(lambda op, rewriter: rewriter.replace_op(op, [])), "has 1 results, but got 0"),
        (lambda: rewritten(lambda op, rewriter: rewriter.replace_op(op, [op.next_op])), "but has 0 results"),
        (lambda: rewritten(lambda op, rewriter: rewriter.replace_op(op, [3])), "only be replaced by a Value"),
        (lambda: converted_by(I32, print), "for a class of types, such as IntegerType"),
        (lambda: converted_by(ir.IntegerType, lambda type: "i64"), "must give a type, a list of types or None"),
        (lambda: rewrite.define_pass(print), "needs the name of the pass"),
        (lambda: rewrite.define_pass("mine")(lambda op, option: None), "keyword-only options with defaults"),
        (lambda: rewrite.Pass("my pass", print), "needs a name like"),
        (lambda: rewrite.pattern(arith.addi), "but got the function 'addi'"),
        (lambda: rewrite.PassManager(print), "@define_pass makes a pass of a function"),
        (lambda: rewrite.PassManager(["cse", rewrite.Pattern(arith.AddIOp, print)]), "with apply_patterns"),
        (lambda: rewrite.PassManager("--inline --cse"), "write 'inline,cse'"),
        (lambda: rewrite.PassManager(rewrite.define_pass("not-added")(print).name), "in place of its name"),
        (lambda: rewrite.PassManager("cse").run(ADD), "passes run on an op"),
        (lambda: rewrite.Pass("mine"), "either a function to run or a pipeline"),
    ],
)
def test_a_misuse_is_explained(misuse, message):
    with pytest.raises((TypeError, ValueError), match=message):
        misuse()
