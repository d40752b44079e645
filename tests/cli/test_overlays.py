"""Overlays through each command that takes definitions."""

import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from odsgen import ir
from odsgen.loading import load_definitions

OVEN = """\
odsgen: 1
dialect: oven
types:
  tray:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    dormant_parameters: {rows: int}
    dormant_format: "`<` custom<Rows>($rows) `>`"
bases:
  Any: {}
  Unary: {extends: Any, operands: {input: AnyFloat}, results: {result: AnyFloat}}
ops:
  bake:
    extends: Unary
    attributes: {low: I64Attr, high: OptionalAttr<I64Attr>}
    traits: [SameOperandsAndResultType]
    dormant_format: "$input custom<Heat>($low, $high) attr-dict `:` type($input)"
  cool:
    extends: Unary
    dormant_format: "$input attr-dict `:` type($input)"
  rest: {extends: Unary}
  mix:
    operands: {lhs: AnyFloat, rhs: AnyFloat}
    results: {result: AnyFloat}
    dormant_format: "$lhs `,` $rhs attr-dict `:` custom<Same>(type($lhs), type($rhs), type($result))"
  dough:
    results: {result: AnyFloat}
    dormant_format: "attr-dict `:` custom<Same>(type($result))"
"""
HEAT = 'directives:\n  Heat: {parameters: [a, b], format: "`from` $a (`to` $b^)?"}\n'
SAME = """\
def parse_same(p, *, outputs):
    return [p.type()] * outputs

def print_same(p, op, *types):
    return p.show(types[0])
"""


@pytest.fixture
def amend(odsgen):
    Path("defs").mkdir()
    Path("defs/oven.yaml").write_text(OVEN)

    def amend(body, path="defs/mine.yaml", dialect="oven"):
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(f"odsgen: 1\namends: {dialect}\n{body}")

    return amend


@pytest.fixture
def opt(odsgen):
    """Reads ops that may use `%arg0: f32`."""
    return lambda text, defs="defs": odsgen(f"opt --defs {defs}", f"func.func @f(%arg0: f32) {{\n{text}\nreturn }}")


def test_the_error_says_what_is_missing(amend, opt):
    assert "lacks the directive custom<Heat>" in opt("%0 = oven.bake %arg0").err
    error = opt("%0 = oven.cool %arg0 : f32").err
    assert "a rule that gives the type of 'result'" in error
    assert "amends: oven" in error


@pytest.mark.parametrize("text", ["%0 = oven.bake %arg0 from 1 to 2 : f32", "%0 = oven.bake %arg0 from 1 : f32"])
def test_a_piece_wakes_a_format(amend, opt, text):
    assert opt(text).status == 1  # This fills the cache.
    amend(HEAT)
    assert text in opt(text).out


def test_a_rule_on_a_base_reaches_the_ops_of_derived_bases(amend, opt):
    amend("bases:\n  Any: {rules: {it keeps the type: type($result) == type($input)}}")
    assert "%0 = oven.cool %arg0 : f32" in opt("%0 = oven.cool %arg0 : f32").out
    assert "it keeps the type" in opt('%0 = "oven.cool"(%arg0) : (f32) -> f64').err


def test_a_format_on_a_base_serves_the_ops_that_have_none(amend, opt):
    amend('bases:\n  Unary: {format: "`usual` $input attr-dict `:` functional-type(operands, results)"}')
    assert "oven.rest usual %arg0 : (f32) -> f32" in opt("%0 = oven.rest usual %arg0 : (f32) -> f32").out
    assert "lacks the directive custom<Heat>" in opt("%0 = oven.bake usual %arg0 : (f32) -> f32").err


def test_listed_hooks_on_a_base_are_named_after_each_op(amend, opt):
    amend("hooks: mine\nbases:\n  Unary: {hooks: [verify]}")
    Path("defs/mine.py").write_text(
        "".join(f"def verify_{op}(op): raise op.error('{op} refuses')\n" for op in ("bake", "cool", "rest"))
    )
    assert "rest refuses" in opt('%0 = "oven.rest"(%arg0) : (f32) -> f32').err


def test_a_trait_is_removed(amend, opt):
    text = '%0 = "oven.bake"(%arg0) <{low = 1}> : (f32) -> f64'
    assert "requires the same type" in opt(text).err
    amend("ops:\n  bake: {traits: [not SameOperandsAndResultType]}")
    assert opt(text).status == 0


def test_a_directive_in_the_overlays_module_learns_its_outputs(amend, opt):
    amend("hooks: mine", "elsewhere/mine.yaml")
    Path("elsewhere/mine.py").write_text(SAME)
    text = "%0 = oven.dough : f32\n    %1 = oven.mix %0, %arg0 : f32"
    assert text in opt(text, "defs --defs elsewhere/mine.yaml").out


def test_hooks_merge_and_take_the_place_of_a_format(amend, opt):
    amend("hooks: first\nops:\n  dough: {hooks: [verify, parse, print]}", "defs/a.yaml")
    Path("defs/first.py").write_text(
        "def verify_dough(op):\n  if str(op.result.type) == 'f16': raise op.error('too small')\n"
        "def parse_dough(p): return p.create(p.op_class('oven.dough', 0), [], [], [p.type()])\n"
        "def print_dough(p, op): return f' {op.result.type}'\n"
    )
    assert "oven.dough f32" in opt("%0 = oven.dough f32").out
    amend("ops:\n  dough: {format: '`of` type($result) attr-dict'}", "defs/b.yaml")
    assert "oven.dough of f32" in opt("%0 = oven.dough of f32").out
    assert "too small" in opt("%0 = oven.dough of f16").err


@pytest.mark.parametrize(
    "body",
    [
        "directives:\n  Rows: {parameters: [n], format: $n}",
        "types:\n  tray: {format: '`<` $rows `>`'}",
        "types:\n  tray: {parameters: {size: int}, format: '`<` $size `>`'}",
    ],
)
def test_a_type_that_was_text_gets_parameters(amend, odsgen, body):
    text = "func.func private @f(!oven.tray<0x10>)"
    assert "!oven.tray<0x10>" in odsgen("opt --defs defs", text).out
    amend(body)
    assert "!oven.tray<16>" in odsgen("opt --defs defs", text).out


def test_new_ops_come_from_an_included_file(amend, opt):
    amend("include: [more.yaml]")
    Path("defs/more.yaml").write_text("odsgen: 1\nops:\n  ring: {format: attr-dict}")
    assert "oven.ring" in opt("oven.ring").out


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("ops:\n  baek: {summary: x}", "mine.yaml:4:3: error: there is no op 'baek' to amend"),
        ("types:\n  pan: {summary: x}", "mine.yaml:4:3: error: there is no type 'pan' to amend"),
        ("bases:\n  Binary: {summary: x}", "mine.yaml:4:3: error: there is no base 'Binary' to amend"),
        ("ops:\n  bake: {traits: [not Pure]}", "mine.yaml:4:19: error: there is no trait 'Pure' to remove"),
        ("dialect: other", "mine.yaml:3:1: error: a file has 'dialect' or 'amends', not both"),
        ("ops:\n  cool: {rules: {it is so: $inptu == 1}}", "mine.yaml:4:28: error:"),
        ("directives:\n  Heat: {parameters: [a], format: $a}", "'Heat' takes 1 argument (a), but is given 2"),
        ("directives:\n  Odd: {parameters: [a], format: $b}", "mine.yaml:4:34: error: directive 'Odd' has no param"),
        ("directives:\n  Heat: {parameters: [a, b], format: 'custom<Heat>($a, $b)'}", "'Heat' depends on itself"),
    ],
)
def test_a_mistake_is_located(amend, odsgen, body, expected):
    amend(body)
    done = odsgen("check defs")
    assert (done.status, done.err.count("error:")) == (1, 1)
    assert expected in done.err


def test_a_misspelt_dialect_is_an_error_though_no_ir_uses_it(amend, odsgen):
    amend("", dialect="ovne")
    for command in "check defs", "opt --defs defs":
        assert "mine.yaml:2:9: error: cannot find dialect 'ovne'" in odsgen(command).err


def test_pieces_cannot_expand_without_bound(amend, odsgen):
    levels = "".join(f"  P{n}: {{format: 'custom<P{n + 1}>() custom<P{n + 1}>()'}}\n" for n in range(40))
    amend(f"directives:\n  Heat: {{parameters: [a, b], format: 'custom<P0>()'}}\n{levels}  P40: {{format: '`x`'}}")
    assert "which is the limit" in odsgen("check defs").err


def test_a_piece_takes_any_number_of_arguments(amend, opt):
    same = "directives:\n  Same: {parameters: [type...], format: $type}\n"
    amend(same + "ops:\n  mix: {traits: [SameOperandsAndResultType]}")
    text = "%0 = oven.dough : f32\n    %1 = oven.mix %0, %arg0 : f32"
    assert text in opt(text).out


def test_a_piece_can_be_an_anchor(amend, opt):
    format = "$input $low (`up` custom<To>($high)^)? attr-dict `:` type($input)"
    amend(f'directives:\n  To: {{parameters: [x], format: "`to` $x"}}\nops:\n  bake: {{format: "{format}"}}')
    text = "%0 = oven.bake %arg0 1 up to 2 : f32\n    %1 = oven.bake %0 1 : f32"
    assert text in opt(text).out


def test_a_bundled_dialect_is_amended_and_keeps_its_folds(amend, odsgen):
    amend("ops:\n  addi: {format: '$lhs `+` $rhs attr-dict `:` type($result)'}", "plus.yaml", "arith")
    text = """func.func @f(%a: i32) -> i32 {
      %c = arith.constant 0 : i32  %0 = arith.addi %a + %c : i32  %1 = arith.addi %0 + %a : i32  return %1 : i32 }"""
    assert "%0 = arith.addi %arg0 + %arg0 : i32" in odsgen("opt --defs plus.yaml --canonicalize", text).out
    assert odsgen("gen plus.yaml -o out").status == 0
    assert 'p.expect("+")' in Path("out/arith.py").read_text()


def test_the_command_lowers_with_amended_dialects(amend):
    amend("ops:\n  addi: {format: '$lhs `+` $rhs attr-dict `:` type($result)'}", "plus.yaml", "arith")
    text = "func.func @f(%n: index) { scf.for %i = %n to %n step %n { %0 = arith.addi %i + %n : index } return }"

    def lowered(*passes):
        command = [Path(sys.executable).with_name("odsgen"), "opt", "--defs", "plus.yaml", "--convert-scf-to-cf"]
        return subprocess.check_output([*command, *passes], input=text, text=True)

    assert lowered().count(" + %arg0 : index") == 2  # The pass has built one of them.
    assert lowered("--convert-arith-to-llvm").count("llvm.add") == 2


def test_gen_sees_an_overlay_come_change_and_go(amend, odsgen):
    def generated():
        assert odsgen("gen defs -o out").status == 0
        return Path("out/oven.py").read_text()

    before = generated()
    amend(HEAT)
    assert '"from"' in generated()
    amend(HEAT.replace("from", "since"))
    assert '"since"' in generated()
    Path("defs/mine.yaml").unlink()
    assert generated() == before


def test_the_overlay_alone_finds_its_dialect(amend):
    amend(HEAT)
    context = ir.Context()
    assert list(load_definitions("defs/mine.yaml", context)) == ["oven"]
    assert ir.parse("func.func @f(%a: f32) { %0 = oven.bake %a from 1 : f32 return }", context)


def test_exports_and_examples_have_the_overlay(amend, odsgen):
    amend(HEAT + "ops:\n  bake: {summary: Browns it., rules: {it is warm: $low > 40}}")
    assert odsgen("export markdown defs -o out").status == odsgen("export tablegen defs -o out").status == 0
    assert "Browns it." in Path("out/oven.md").read_text()
    assert "`from` $low (`to` $high^)?" in Path("out/oven.td").read_text()
    examples = odsgen("examples defs").out
    assert "it is warm" in examples
    assert odsgen("opt --defs defs --split-input-file --verify-diagnostics", examples).status == 0
    for path in Path("defs").iterdir():
        jsonschema.validate(yaml.safe_load(path.read_text()), json.loads(odsgen("export schema").out))


@pytest.mark.parametrize(
    ("ops", "suggested"),
    [("baek: {}", ["bake"]), ("bakery: {}", []), ("restart: {}", []), ("cook: {}, cool: {}", [])],
)
def test_only_a_slip_for_an_op_that_is_not_amended_yet_gets_a_suggestion(amend, odsgen, ops, suggested):
    amend(f"ops: {{{ops}}}")
    error = odsgen("check defs").err
    assert re.findall(r"did you mean '(\w+)'", error) == suggested
    assert "rename or remove this entry" in error
