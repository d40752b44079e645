"""`odsgen diff` tells edits that break stored IR or programs from those that do not, and its examples are real."""

import json
import subprocess
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.cli.main import main
from odsgen.loading import load_definitions

OLD = """\
odsgen: 1
dialect: d
hooks: d_hooks
enums:
  Mode: {cases: [fast, slow]}
types:
  grid:
    parameters: {cell: AnyFloat, sizes: List<int>, label: Optional<str>}
    rules: {the sizes are positive: $sizes > 0}
    format: "`<` $cell `[` $sizes `]` (`,` $label^)? `>`"
attributes:
  range:
    parameters: {low: int, high: int}
    format: "`<` struct(params) `>`"
bases:
  Plain: {traits: [Pure]}
ops:
  pad:
    extends: Plain
    summary: Pads.
    operands: {input: AnyRankedTensor, fills: Variadic<I32 | F32>}
    attributes:
      amount: I64Attr
      mode: DefaultValuedAttr<Mode, fast>
      hint: OptionalAttr<StrAttr>
      lanes: DefaultValuedOptionalAttr<I32Attr, 4>
    results: {result: AnyRankedTensor}
    rules:
      the rank stays: rank($input) == rank($result)
    format: $mode $input `by` $amount `(` $fills `)` attr-dict `:` functional-type(operands, results)
  scope:
    regions: {body: SizedRegion<1>}
    hooks: [verify]
    format: $body attr-dict
  many: {regions: {body: AnyRegion, rest: Variadic<AnyRegion>}}
  end:
    operands: {value: I32}
    traits: [Terminator, HasParent<scope>]
    format: $value attr-dict
"""
HOOKS = """\
MOST = 5

def unused():
    return 1

def verify_scope(op):
    if len(op.body.entry.operations) > MOST:
        raise op.error("is too long")
"""
RULE = "      the rank stays:"
IR, PYTHON, MAYBE = "breaks-ir", "breaks-python", "may-break-ir"

EDITS = {
    "prose": ({"Pads.": "Adds a border."}, set()),
    "a renamed base": ({"Plain": "Simple"}, set()),
    "a rule mirrored": ({"rank($input) == rank($result)": "rank($result) == rank($input)"}, set()),
    "a looser rule": ({"rank($input) == rank($result)": "rank($input) <= rank($result)"}, set()),
    "a rule that follows": ({RULE: f"      it has a rank: rank($result) >= 0\n{RULE}"}, set()),
    "a wider constraint": ({"I32 | F32": "F32 | I32 | Index"}, set()),
    "a constraint with a new type": ({"I32 | F32": "I32 | F32 | UnitType", "types:\n": "types:\n  unit: {}\n"}, set()),
    "a last case": ({"[fast, slow]": "[fast, slow, still]"}, set()),
    "other spacing": ({"$amount `(`": "$amount ` ` `(`"}, set()),
    "an optional clause": (
        {"I32Attr, 4>\n": "I32Attr, 4>\n      wraps: UnitAttr\n", "`)` attr-dict": "`)` (`wraps` $wraps^)? attr-dict"},
        set(),
    ),
    "an optional parameter": ({"high: int}": "high: int, step: Optional<int>}"}, set()),
    "code that no hook reaches": ({"return 1": "return 2"}, set()),
    "a renamed operand": ({"input": "source"}, {PYTHON}),
    "a renamed parameter": ({"cell": "item"}, {PYTHON}),
    "an attribute in the middle": ({"      hint:": "      note: OptionalAttr<StrAttr>\n      hint:"}, {PYTHON}),
    "a narrower list": ({"I32 | F32": "I32"}, {IR}),
    "static shapes only": ({"input: AnyRankedTensor": "input: AnyStaticShapeTensor"}, {IR}),
    "a distant bound": ({RULE: f"      it is small: $amount < 100000\n{RULE}"}, {IR}),
    "a bound on the rank": ({RULE: f"      it is flat: rank($input) <= 6\n{RULE}"}, {IR}),
    "a bound on a list": ({RULE: f"      few fills: count($fills) <= 4\n{RULE}"}, {IR}),
    "a bound on the width": (
        {RULE: f"      it is narrow: not present(bit_width($input)) or bit_width($input) <= 64\n{RULE}"},
        {IR},
    ),
    "a relation": ({RULE: f"      alike: element_type($input) == element_type($result)\n{RULE}"}, {IR}),
    "a confined attribute": ({"amount: I64Attr": 'amount: "ConfinedAttr<I64Attr, [IntMinValue<-7>]>"'}, {IR}),
    "cases that trade numbers": ({"[fast, slow]": "[slow, fast]"}, {IR}),
    "one block only": ({"body: AnyRegion": "body: SizedRegion<1>"}, {IR}),
    "few blocks in a list of regions": ({"Variadic<AnyRegion>": "Variadic<MaxSizedRegion<1>>"}, {IR}),
    "a lost case": ({"[fast, slow]": "[fast]"}, {IR, PYTHON}),
    "a lost attribute": ({"      hint: OptionalAttr<StrAttr>\n": ""}, {IR, PYTHON}),
    "a new operand": ({"{value: I32}": "{value: I32, other: I32}", "$value attr": "$value $other attr"}, {IR, PYTHON}),
    "a lost format": ({"    format: $value attr-dict\n": ""}, {IR}),
    "a lost terminator": ({"[Terminator, Has": "[Has"}, {IR}),
    "isolation": ({"    hooks: [verify]": "    traits: [IsolatedFromAbove]\n    hooks: [verify]"}, {IR}),
    "a stricter hook": ({"MOST = 5": "MOST = 0"}, {IR}),
    "a limit on sizes": ({"$sizes > 0": "$sizes > 0 and $sizes <= 4096"}, {IR}),
    "a limit on the rank of a type": ({"$sizes > 0": "$sizes > 0 and count($sizes) < 5"}, {IR}),
    "a narrower parameter": ({"cell: AnyFloat": "cell: F32 | F64"}, {IR}),
    "a forbidden label": ({"$sizes > 0}": '$sizes > 0, it is named: $label != "none"}'}, {IR}),
    "ordered parameters": ({"high: int}\n": "high: int}\n    rules: {it is ordered: $low <= $high}\n"}, {IR}),
    "a renamed key": ({"high: int": "top: int"}, {IR, PYTHON}),
    "a hook that the search cannot see into": ({"MOST = 5": "MOST = 4"}, {MAYBE}),
    "a default that IR does not hold": ({"I32Attr, 4": "I32Attr, 8"}, {MAYBE}),
}


def write(folder, edit=()):
    folder.mkdir(exist_ok=True)
    texts = {"d.yaml": OLD, "d_hooks.py": HOOKS}
    for before, after in dict(edit).items():
        assert any(before in text for text in texts.values())
        texts = {name: text.replace(before, after) for name, text in texts.items()}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return str(folder / "d.yaml")


def reading(definition, text):
    with ir.Context() as context:
        load_definitions(definition, context)
        try:
            return ir.to_text(ir.parse(text), generic=True)
        except ir.Error:
            return None


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return write(tmp_path_factory.mktemp("old"))


@pytest.mark.parametrize(("edit", "codes"), EDITS.values(), ids=EDITS)
def test_an_edit_is_judged(old, tmp_path, capsys, edit, codes):
    new = write(tmp_path, edit)
    status = main(["diff", old, new, "--format", "json"])
    findings = [each for each in json.loads(capsys.readouterr().out) if each["code"] != "added"]
    assert {each["code"] for each in findings} == codes, [each["message"] for each in findings]
    assert status == bool(codes - {MAYBE})
    for example in (each["example"] for each in findings if each["code"] == IR):
        assert reading(old, example) not in (None, reading(new, example))


ASKING = """\
odsgen: 1
dialect: q
traits: {Frame: {}, Hot: {}, Spare: {}, Plain: {}}
interfaces:
  Sized: {for: types, methods: {size: {returns: int}, colour: {returns: int}}}
types:
  cell: {traits: [Sized, Plain], methods: {size: 4, colour: 1}}
attributes:
  layout: {traits: [VerifiableTensorEncoding], methods: {encoding_fault: '""'}}
ops:
  frame: {regions: {body: AnyRegion}, traits: [NoTerminator, Frame, Spare]}
  leaf:
    rules:
      it is in a frame: has_trait(parent, "Frame")
      it is cool: not has_trait(parent, "Hot")
  load:
    operands: {cell: CellType}
    rules:
      it is small: type($cell).size() < 8
      it is plain: has_trait($cell, "Plain")
"""
ANSWERS = {
    "a trait that nothing asks for is lost": (", Spare]", "]", set()),
    "a trait that only permits is gained": ("    operands: {cell", "    traits: [Frame]\n    operands: {cell", set()),
    "a method that nothing asks has changed": ("colour: 1", "colour: 2", set()),
    "a trait that a child needs is lost": ("NoTerminator, Frame,", "NoTerminator,", {IR}),
    "a trait that a child refuses is gained": (", Spare]", ", Spare, Hot]", {IR}),
    "a type loses a trait": ("[Sized, Plain]", "[Sized]", {IR}),
    "a type answers otherwise": ("size: 4", "size: 8", {IR}),
    "an answer that may do": ("size: 4", "size: 5", {MAYBE}),
    "an encoding asks more": ("""'""'""", """'"" if count($shape) == 1 else "it is not flat"'""", {IR}),
}


@pytest.mark.parametrize(("before", "after", "codes"), ANSWERS.values(), ids=ANSWERS)
def test_a_trait_or_method_counts_if_a_check_asks_for_it(tmp_path, capsys, before, after, codes):
    old, new = tmp_path / "old.yaml", tmp_path / "new.yaml"
    old.write_text(ASKING)
    new.write_text(ASKING.replace(before, after))
    assert before in ASKING
    main(["diff", str(old), str(new), "--format", "json"])
    findings = json.loads(capsys.readouterr().out)
    assert {each["code"] for each in findings} == codes, [each["message"] for each in findings]
    for example in (each["example"] for each in findings if each["code"] == IR):
        assert reading(old, example) and not reading(new, example)


def test_a_hook_may_ask_for_a_trait_that_it_names(tmp_path, capsys):
    marked = {"bases:": "traits: {Cheap: {}}\nbases:", "MOST = 5": "MOST = 5\nWANTED = 'd.Cheap'"}
    old = write(tmp_path / "old", marked | {"[Pure]": "[Pure, Cheap]"})
    assert main(["diff", old, write(tmp_path / "new", marked)]) == 0
    assert "'d.pad': it has lost the trait d.Cheap" in capsys.readouterr().err


def test_a_file_named_like_the_prelude_is_compared(tmp_path, capsys):
    for name, ops in ("old", "{a: {}}"), ("new", "{}"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "prelude.yaml").write_text(f"odsgen: 1\ndialect: intro\nops: {ops}\n")
    assert main(["diff", str(tmp_path / "old"), str(tmp_path / "new")]) == 1
    assert "'intro.a': it is gone" in capsys.readouterr().err


def test_what_is_added_is_listed(old, tmp_path, capsys):
    edit = {"ops:\n": "ops:\n  idle: {summary: Does nothing.}\n", "[fast, slow]": "[fast, slow, still]"}
    assert main(["diff", old, write(tmp_path, edit)]) == 0
    assert capsys.readouterr() == ("Added:\n- op d.idle: Does nothing.\n- d.Mode: still\n", "")


def test_a_break_can_be_allowed_and_a_doubt_made_an_error(old, tmp_path, capsys):
    new = write(tmp_path, {"I32 | F32": "I32", "MOST = 5": "MOST = 4"})
    assert main(["diff", old, new]) == 1
    assert f"{new}:21:40: error: 'd.pad': operand 'fills' has another constraint" in capsys.readouterr().err
    assert main(["diff", old, new, "--allow", "d.p*"]) == 0
    assert main(["diff", old, new, "--allow", "d.p*", "--werror"]) == 1


def test_a_dialect_that_is_gone_breaks_both(old, tmp_path, capsys):
    (tmp_path / "e.yaml").write_text("odsgen: 1\ndialect: e\n")
    assert main(["diff", str(Path(old).parent), str(tmp_path), "--format", "json"]) == 1
    assert [each["code"] for each in json.loads(capsys.readouterr().out)] == [IR, PYTHON, "added"]


def test_a_mistake_in_a_version_is_shown(old, tmp_path, capsys):
    assert main(["diff", old, write(tmp_path, {"I32 | F32": "I33x"})]) == 1
    assert "[unknown-name]" in capsys.readouterr().err


def test_against_a_revision(tmp_path, capsys, monkeypatch):
    def git(*words):
        identity = "-c", "user.name=test", "-c", "user.email=test@example.com"
        return subprocess.run(["git", *identity, *words], check=True, capture_output=True, text=True).stdout

    monkeypatch.chdir(tmp_path)
    write(Path("my defs"))
    assert main(["diff", "--against", "HEAD", "my defs"]) == 1
    assert "not a git repository" in capsys.readouterr().err
    git("init")
    git("add", ".")
    git("commit", "--message", "First")
    assert main(["diff", "--against", "HEAD", "my defs"]) == 0
    write(Path("my defs"), {"MOST = 5": "MOST = 0"})
    Path("e.yaml").write_text("odsgen: 1\ndialect: e\n")
    before = git("status", "--porcelain")
    assert main(["diff", "--against", "HEAD", "my defs", "e.yaml"]) == 1
    out, err = capsys.readouterr()
    assert (out, "is too long" in err, git("status", "--porcelain")) == ("Added:\n- dialect e\n", True, before)
    assert main(["diff", "--against=--output=x", "my defs"]) == 1
    assert "has no revision '--output=x'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("before", "after", "reported"),
    [
        ("$x + 1", "$x + 2", "'computes' has changed"),
        ("$x == 0", "$x == 1", "'poison_if' has changed"),
        ("\n    poison_if: $x == 0", "", "'poison_if' has changed"),
        ("$x + 1}", "$next}\n    let: {next: ($x + 1)}", None),
        ("x", "y", None),
    ],
)
def test_a_change_to_what_an_op_computes_is_a_warning(tmp_path, capsys, before, after, reported):
    text = "odsgen: 1\ndialect: m\nops:\n  inc:\n    operands: {x: I8}\n    results: {r: I8}\n"
    text += "    computes: {r: $x + 1}\n    poison_if: $x == 0\n"
    (tmp_path / "old.yaml").write_text(text)
    (tmp_path / "new.yaml").write_text(text.replace(before, after))
    main(["diff", str(tmp_path / "old.yaml"), str(tmp_path / "new.yaml"), "--format", "json"])
    messages = [each["message"] for each in json.loads(capsys.readouterr().out) if each["code"] == MAYBE]
    assert messages == ([f"'m.inc': {reported}. Old IR may give other results"] if reported else [])


def test_a_revision_in_the_place_of_a_file_gets_a_hint(old, capsys):
    assert main(["diff", "v1.2", old]) == 2
    assert "write --against v1.2" in capsys.readouterr().err
