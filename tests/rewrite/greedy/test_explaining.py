"""`--debug-only=greedy-rewriter` says why a pattern did not apply."""

from odsgen import ir, loading, rewrite

DEFINITION = """
odsgen: 1
dialect: my
imports: [arith]
ops:
  mix:
    operands: {lhs: AnyInteger, rhs: AnyInteger}
    attributes: {level: I64Attr}
    results: {result: AnyInteger}
    traits: [Pure, Commutative]
patterns:
  Zero: {match: "mix($x, 0, _)", replace: $x}
  Same: {match: "mix($x, $x, _)", replace: $x}
  Level: {match: "mix($x, _, 2)", replace: $x}
  Inner: {match: "mix(arith.addi($x, int($n)), _, _)", replace: $x}
  Where: {match: "mix($x, _, $level)", where: $level > 5, replace: $x}
  Named: {match: "mix($x, _, $level)", where: {it is odd: $level % 2 == 1}, replace: $x}
  Typed: {match: "mix($x is I64, _, _)", replace: $x}
  Narrow: {match: "mix($x, _, _)", replace: $x}
"""
TEXT = """func.func @f(%a: i8, %b: i8) -> i16 {
  %sum = arith.addi %a, %b : i8
  %unused = arith.muli %a, %b : i8
  %mixed = "my.mix"(%sum, %b) {level = 4} : (i8, i8) -> i16
  return %mixed : i16
}"""


def test_each_kind_of_mismatch_is_named(tmp_path):
    (tmp_path / "my.yaml").write_text(DEFINITION)
    lines = []
    with ir.Context():
        loading.load_definitions([tmp_path / "my.yaml"])
        rewrite.PassManager("canonicalize", debug="greedy-rewriter", log=lines.append).run(ir.parse(TEXT))
    assert {line.split("'")[1]: line.partition(":4:12: ")[2].strip() for line in lines if "'my.mix'" in line} == {
        "Zero": "'rhs' is not the constant 0",
        "Same": "'rhs' is not the same as $x",
        "Level": "'level' is not 2",
        "Inner": "'rhs' of addi is not a constant int; 'lhs' is not from arith.addi",
        "Where": "not so: $level > 5",
        "Named": "not so: it is odd",
        "Typed": "not so: $x is I64",
        "Narrow": "its replacement is not valid: the types differ",
    }
    assert "'arith.muli'" in lines[0]
    assert lines[0].endswith("is unused, and is erased\n")
