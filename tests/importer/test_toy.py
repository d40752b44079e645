"""The imported toy dialect: its YAML, and the code that is generated from it."""

from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions

ARGUMENTS = {
    "i": "i32",
    "n": "index",
    "c": "i1",
    "d": "f64",
    "m": "memref<4xi32>",
    "box": "!toy.box<i32, 2>",
    "pair": "vector<2xf16>",
    "flat": "vector<1x2xf16>",
    "token": "!far.token",
    "puzzle": "!toy.puzzle<2x?xf32 pieces>",
}


@pytest.fixture(scope="module")
def definition(toy, tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "toy.yaml"
    path.write_text(toy.text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def loaded(definition):
    context = ir.Context(allow_unregistered_dialects=True)
    return context, load_definitions(definition, context)["toy"]


@pytest.fixture
def reprint(loaded):
    """One op, read among the values of `ARGUMENTS` and printed with their names."""

    def run(op, *, before="", generic=False):
        arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
        module = ir.parse(f"{before}\nfunc.func @f({arguments}) {{\n{op}\nreturn\n}}", loaded[0])
        lines = ir.to_text(module, generic=generic).splitlines()
        text = "\n".join(line[4:] for line in lines if line.startswith("    ") and "return" not in line)
        for at, name in enumerate(ARGUMENTS):
            text = text.replace(f"%arg{at}", f"%{name}")
        return text

    return run


def test_the_yaml_is_as_recorded(toy, golden):
    golden(toy.text, Path(__file__).parents[1] / "golden/importer/toy.yaml")


def test_it_is_clean_and_its_prose_is_kept(definition):
    (dialect,) = compile_definitions([definition], report := Report()).dialects
    assert report.diagnostics == []
    assert dialect.summary == "Toys: a dialect # for tests"
    assert dialect.description == 'Text stays text: "quotes", \\backslashes, ${braces} and\n\n    indented: lines # too'


def test_losses_and_accepted_findings_are_counted(toy):
    assert toy.counts["ops"] == 12
    assert (toy.losses["format"], toy.losses["verifier"], toy.losses["predicate"]) == (2, 3, 2)
    for kind in toy.losses:
        assert f"# lost {kind}: " in toy.text
    assert toy.accepted == {"ambiguous-format": 1}


@pytest.mark.parametrize(
    "op",
    [
        "%0 = toy.add %i, %i fastmath<fast> : i32",
        "%0 = toy.open yes %box in <red> at <left, right> : <i32, 2>",
        "%0 = toy.open no %box : <i32, 2>",
        "toy.store %i, %m[%n] if %c {align = 4 : i64} : i32, memref<4xi32>",
        "%0 = toy.swap %pair twice tries 5 limit 7",
        "%0 = toy.swap %pair",
        "%0 = toy.send %token to <3>",
        "%0 = toy.solve %puzzle : <2x?xf32 pieces> -> tensor<2x?xf32>",
        '"toy.carve"(%i) : (i32) -> ()',
        '%0 = "toy.guess"() : () -> i8',
        '"far.op"() {a = #toy.label<text = "a", of = i1>, b = #toy<route (d0) -> (d0 + 1)>} : () -> ()',
    ],
)
def test_an_op_reads_back_in_both_forms(reprint, op):
    assert reprint(op) == op
    assert reprint(reprint(op, generic=True)) == op


def test_properties_have_the_generic_form_of_mlir(reprint):
    assert "<{limit = [], tries = 3 : i32, twice = false}>" in reprint("toy.swap %pair", generic=True)
    assert "<{limit = [7], tries = 3 : i32, twice}>" in reprint("toy.swap %pair twice limit 7", generic=True)


def test_a_buildable_constraint_accepts_more_than_it_builds(reprint):
    assert reprint('"toy.swap"(%flat) : (vector<1x2xf16>) -> vector<2xf16>').startswith('%0 = "toy.swap"(%flat)')


def test_kept_text_does_not_depend_on_an_alias(reprint):
    printed = reprint('"far.op"() : () -> !toy.puzzle<2x!piece, "!piece">', before="!piece = i8")
    assert printed.endswith('!toy.puzzle<2xi8, "!piece">')


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("toy.add %d, %d : f64", "operand #0 must be number, but got 'f64'"),
        ('"far.op"() : () -> !toy.box<i32, 0>', "it has room"),
        ('%0 = "far.op"() : () -> !toy.box<i32, 5>\ntoy.open no %0 : <i32, 5>', "must be small box"),
        ('"toy.open"(%box) <{gently = 0 : i32}> : (!toy.box<i32, 2>) -> i8', "verify that it gives the content"),
        ("toy.store %i, %m[] : i32, memref<4xi32>", "there is an index for each dimension"),
        ("toy.store %i, %m[%n] {align = 3} : i32, memref<4xi32>", "whose minimum value is 2 that is even"),
        ('"toy.carve"(%d) : (f64) -> ()', "operand #0 must be safe type"),
        ('"toy.send"(%i) <{to = #far.place<1>}> : (i32) -> !far.token', "operand #0 must be !far.token"),
        ("toy.solve %puzzle : <2x?xf32 pieces> -> i32", "wooden tensor"),
        ("toy.end", "expects parent op 'toy.shelf'"),
        ('"far.op"() : () -> !toy.unheard_of', "unknown  type `unheard_of`"),
    ],
)
def test_what_ods_refuses_is_refused(reprint, op, message):
    with pytest.raises((ir.ParseError, ir.VerificationError), match=message):
        reprint(op)


def test_regions_have_their_terminator_and_default_dialect(loaded):
    module = ir.parse("toy.shelf @top {\n  %0 = arith.constant 1 : i32\n  %1 = add %0, %0 : i32\n}", loaded[0])
    assert "\n    %0 = add " in str(module)
    assert "toy.end" in [op.name for op in module.walk()]


def test_ops_build_with_their_arguments_in_the_order_of_the_record(loaded):
    context, toy = loaded
    with context:
        i32 = ir.IntegerType.get(32)
        box = toy.GuessOp(toy.BoxType.get(i32, 2)).result
        opened = toy.OpenOp(toy.Answer.yes, box)
        assert (opened.content.type, opened.gently) == (i32, toy.Answer.yes)
        assert toy.CarveOp(opened.content, depth=2).depth.value == 2
