"""`odsgen examples` writes a test that `odsgen opt` passes, and whose verdicts are MLIR's."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen.cli.main import main

ROOT = Path(__file__).parents[2]
POLY = ROOT / "examples/poly/poly.yaml"
BUNDLED = ["builtin", "bufferization", "cf", "func", "index"]
MARKER = "// -----\n"

TOY = """
odsgen: 1
dialect: toy
hooks: toy_hooks
enums:
  Mode: {cases: [fast, exact]}
types:
  box:
    parameters: {element: AnyFloat, size: int}
    rules: {it is large: $size > 40}
constraints:
  Tile: {is: VectorType, rules: ["shape($self) == [16, 16]", all($self.scalable_dims), element_type($self) is I8]}
  FloatBox: {is: AnyType, rules: [($self as BoxType).element is F32]}
ops:
  tile:
    operands: {tile: Tile, box: FloatBox}
  halves:
    operands: {left: Variadic<I32>, right: Variadic<I32>}
    traits: [SameVariadicOperandSize]
  secret:
    attributes: {word: StrAttr}
    hooks: [verify]
    format: $word attr-dict
    examples: [toy.secret, toy.secret "guess", toy.secret "sesame"]
  odd:
    operands: {narrow: I<7>, deep: "TensorRankOf<[BF16], [5]>", box: BoxType, boxes: "TensorOf<[BoxType]>"}
    attributes:
      large: ConfinedAttr<I32Attr, [IntMinValue<1000>]>
      four: ConfinedAttr<StrArrayAttr, [ArrayCount<4>]>
      mode: Mode
    rules: {it is exact: $mode == exact}
  gather:
    operands: {source: AnyTensor, indices: Variadic<Index>, mask: Optional<I1>}
    results: {result: AnyType}
    traits: [AttrSizedOperandSegments]
    rules:
      the result is an element: type($result) == element_type($source)
      "// ----- expected-error {{it has its indices}}": not type($source).has_rank or count($indices) == rank($source)
  table:
    attributes: {sym_name: SymbolNameAttr, type: TypeAttrOf<AnyFloat>}
    traits: [Symbol]
  read:
    attributes: {table: FlatSymbolRefAttr}
    results: {result: F64}
    rules:
      it names a table: lookup($table).name == op_name(table)
      it has the table's type: type($result) == (attribute(lookup($table), "type") as TypeAttr).value
  loop:
    operands: {start: F32}
    regions: {body: SizedRegion<1>}
    traits: [IsolatedFromAbove, SingleBlockImplicitTerminator<next>]
    rules:
      the body takes the value: type(arguments($body)) == [type($start)]
      the body gives the value: {holds: "type(terminator($body).operands) == [type($start)]", stage: regions}
  next:
    operands: {values: Variadic<AnyType>}
    traits: [Terminator, HasParent<loop>]
  picky:
    operands: {value: AnyFloat}
    hooks: [verify]
  never:
    hooks: [verify]
"""
TOY_HOOKS = """
def verify_picky(op):
    if op.value.type.width != 64:
        raise op.error("is not wide")

def verify_secret(op):
    if op.word.value != "sesame":
        raise op.error("stays shut")

def verify_never(op):
    raise op.error("is never valid")
"""


def write_examples(definition, output):
    assert main(["examples", str(definition), "-o", str(output)]) == 0
    return output.read_text(encoding="utf-8")


def passes(test, *flags):
    return main(["opt", str(test), "--split-input-file", "--verify-diagnostics", *map(str, flags)]) == 0


def titles(text, op):
    return re.findall(rf"^// {op}: (.*)", text, re.MULTILINE)


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    (folder / "toy.yaml").write_text(TOY)
    (folder / "toy_hooks.py").write_text(TOY_HOOKS)
    return folder, write_examples(folder / "toy.yaml", folder / "toy.mlir")


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    path = tmp_path_factory.mktemp("bundled") / "all.mlir"
    assert main(["examples", *(str(ROOT / f"defs/{name}.yaml") for name in BUNDLED), "-o", str(path)]) == 0
    return path


def test_the_examples_of_a_dialect_pass(toy):
    assert passes(toy[0] / "toy.mlir", "--defs", toy[0] / "toy.yaml")


def test_only_the_op_that_nothing_satisfies_is_left_out(toy):
    assert re.findall(r"// (\S+): no instance was found; (.*)", toy[1]) == [
        ("toy.never", "its plainest form gives: 'toy.never' op is never valid")
    ]


def test_an_op_that_the_search_misses_takes_its_valid_examples_from_the_definition(toy):
    assert titles(toy[1], "toy.secret") == [
        "nothing was found that breaks its constraints and rules",
        "an example from its definition",
    ]
    assert '"toy.secret"() <{word = "sesame"}>' in toy[1]


def test_types_are_made_from_what_a_constraint_mentions(toy):
    assert '"toy.tile"(%arg0, %arg1) : (vector<[16]x[16]xi8>, !toy.box<f32, 41>)' in toy[1]


def test_variadics_of_one_size_grow_together(toy):
    assert f'"toy.halves"({", ".join(f"%arg{at}" for at in range(6))})' in toy[1]


def test_edges_and_violations_are_covered(toy):
    valid = [chunk for chunk in toy[1].split(MARKER) if '"toy.gather"' in chunk and "expected-error @" not in chunk]
    signatures = " ".join(re.search(r'"toy.gather".* : (.*)', chunk)[1] for chunk in valid)
    for edge in "(tensor<i32>)", "(tensor<2xi32>, index)", "index, index, index)", "tensor<?", "tensor<*", ", i1)":
        assert edge in signatures
    invalid = [title for title in titles(toy[1], "toy.gather") if "breaks" in title]
    assert len(invalid) == 5
    assert "breaks 'the result is an element'" in invalid


@pytest.mark.parametrize(
    ("op", "rule"),
    [
        ("odd", "it is exact"),
        ("read", "it names a table"),
        ("read", "it has the table's type"),
        ("loop", "the body takes the value"),
        ("loop", "the body gives the value"),
        ("loop", "each region ends with next"),
        ("next", "its parent is loop"),
        ("next", "it is last in its block"),
    ],
)
def test_rules_about_the_ops_around_are_broken_too(toy, op, rule):
    assert f"breaks '{rule}'" in titles(toy[1], f"toy.{op}")


def test_the_test_fails_once_a_rule_is_dropped(tmp_path, capsys):
    write_examples(POLY, tmp_path / "poly.mlir")
    assert "instantiated 7 of 7 ops" in capsys.readouterr().err
    assert passes(tmp_path / "poly.mlir", "--defs", POLY)
    (tmp_path / "poly.yaml").write_text(POLY.read_text().replace("      - HasParent<map>\n", ""))
    assert not passes(tmp_path / "poly.mlir", "--defs", tmp_path / "poly.yaml")


def test_another_process_writes_the_same_bytes(toy):
    command = [sys.executable, "-m", "odsgen", "examples", toy[0] / "toy.yaml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == toy[1]
    assert "could not instantiate 'toy.never'" in done.stderr


def test_a_dialect_that_hides_the_function_op_is_told_so(tmp_path):
    (tmp_path / "func.yaml").write_text("odsgen: 1\ndialect: func\nops: {only: {}}\n")
    assert "examples need the op 'func." in write_examples(tmp_path / "func.yaml", tmp_path / "func.mlir")


def test_types_of_a_dialect_on_the_import_path_are_used(tmp_path, capsys):
    path = tmp_path / "user.yaml"
    path.write_text("odsgen: 1\ndialect: user\nimports: [poly]\nops: {use: {operands: {p: poly.PolyType}}}\n")
    assert main(["examples", str(path), "-I", str(POLY.parent)]) == 0
    assert '"user.use"(%arg0) : (!poly.poly<' in capsys.readouterr().out


def test_an_input_is_not_overwritten(toy):
    assert main(["examples", str(toy[0] / "toy.yaml"), "-o", str(toy[0] / "toy_hooks.py")]) == 1
    assert (toy[0] / "toy_hooks.py").read_text() == TOY_HOOKS


def test_bundled_ops_are_all_instantiated_and_pass(bundled):
    assert "no instance" not in bundled.read_text()
    assert passes(bundled)


def test_mlir_gives_the_same_verdicts(bundled, llvm_tool):
    """The wording of hand-written rules is ours, so any error will do."""
    text = re.sub(r"(expected-error @below) \{\{.*\}\}", r"\1 {{}}", bundled.read_text())
    crashing = "breaks 'each successor has its operands'"
    text = MARKER.join(chunk for chunk in text.split(MARKER) if crashing not in chunk)
    command = [llvm_tool("mlir-opt"), "--split-input-file", "--verify-diagnostics=only-expected"]
    valid = MARKER.join(chunk for chunk in text.split(MARKER) if "expected-error" not in chunk)
    assert subprocess.run(command[:2], input=valid, capture_output=True, text=True).stderr == ""
    assert subprocess.run(command, input=text, capture_output=True, text=True).stderr == ""


def test_a_rule_on_shapes_is_no_gap_for_an_op_on_scalars(tmp_path):
    (tmp_path / "s.yaml").write_text("""odsgen: 1
dialect: s
ops:
  neg: {operands: {x: AnyInteger}, results: {r: AnyInteger}, traits: [SameOperandsAndResultType]}
  abs: {operands: {x: F32}, results: {r: F32}, traits: [SameOperandsAndResultType, SameOperandsAndResultShape]}
  own: {operands: {x: F32}, rules: {it is plain: have_one_encoding(type(operands))}}
""")
    text = write_examples(tmp_path / "s.yaml", tmp_path / "s.mlir")
    assert re.findall(r"// (\S+): nothing was found", text) == ["s.own"]
    assert "breaks 'all operands and results have one type'" in titles(text, "s.neg")
