"""Choosing folds and patterns by an op's operands, and keeping its stencil, give what the general ways give."""

import random

import pytest

from odsgen import ir, loading, rewrite
from odsgen.rewrite.dialects import canonicalization_patterns
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.selection import Selector
from odsgen_dialects import arith

DEFINITION = """
odsgen: 1
dialect: my
imports: [arith]
ops:
  sum: {operands: {items: Variadic<I8>}, results: {result: I8}, traits: [Pure, Commutative]}
  late: {operands: {items: Variadic<I8>, last: I8}, results: {result: I8}, traits: [Pure]}
  wide: {operands: {a: I8, b: I8, c: I8, d: I8}, results: {result: I8}, traits: [Pure]}
  mix: {operands: {lhs: I8, rhs: I8}, results: {result: I8}, traits: [Pure, Commutative]}
patterns:
  Late: {match: "late([$x, _], arith.subi(_, _))", replace: $x}
  Fourth: {match: "wide($x, _, _, 0)", replace: $x}
  Third: {match: "wide(_, _, arith.addi(_, _) as $sum, _)", replace: $sum}
  First: {match: "mix(arith.muli($x, _), _)", replace: $x}
  Both: {match: "mix(int(_), mix($x, _))", replace: $x}
"""
ARITIES = {f"arith.{name}": [2] for name in ("addi", "subi", "muli", "andi", "ori", "xori", "divsi", "maxui")}
ARITIES |= {"my.sum": [1, 2, 3, 4], "my.late": [1, 3, 3], "my.wide": [4], "my.mix": [2]}


def function(rng, number):
    values, lines = ["%a", "%b"], [f"func.func @f{number}(%a: i8, %b: i8) {{"]
    for at in range(30):
        if rng.random() < 0.25:
            lines.append(f"%v{at} = arith.constant {rng.choice([0, 1, -1, 3])} : i8")
        else:
            name = rng.choice([*ARITIES, "arith.subi", "my.late", "my.mix", "my.mix"])
            operands = rng.choices(["%a", *values[-4:]], k=rng.choice(ARITIES[name]))
            lines.append(f'%v{at} = "{name}"({", ".join(operands)}) : ({", ".join(["i8"] * len(operands))}) -> i8')
            lines += [f'"t.use"(%v{at}) : (i8) -> ()'] * (rng.random() < 0.5)
        values.append(f"%v{at}")
    return "\n".join([*lines, "return }\n"])


@pytest.mark.parametrize("top_down", ["true", "false"])
def test_the_result_is_that_of_trying_everything(tmp_path, top_down):
    (tmp_path / "my.yaml").write_text(DEFINITION)
    rng, pipeline, trace = random.Random(top_down), f"canonicalize{{top-down={top_down}}},cse", []
    text = "".join(function(rng, number) for number in range(60))
    with ir.Context(allow_unregistered_dialects=True):
        loading.load_definitions([tmp_path / "my.yaml"])
        quick = ir.parse(text)
        general = quick.clone()  # A copy has no stencils, and a trace turns the choosing off.
        rewrite.PassManager(pipeline).run(quick)
        rewrite.PassManager(pipeline, debug="greedy-rewriter", log=trace.append).run(general)
        assert str(quick) == str(general)
    applied = {line.split("'")[1] for line in trace if " rewrote " in line}
    assert applied >= {"Late", "Fourth", "Third", "First", "Both", "AddZero", "my.sum", "arith.muli"}


def test_what_cannot_match_is_left_out():
    everything = Selector(PatternIndex((), canonicalization_patterns))[arith.AddIOp]
    assert everything[ir.Block][arith.DivSIOp].patterns == everything[ir.Block][arith.DivSIOp].folds == []
    for selection in (everything[ir.Block][arith.MulIOp], everything[arith.MulIOp][ir.Block]):
        assert [pattern.name for pattern in selection.patterns] == ["AddNegated"]


def test_an_op_is_verified_again_once_an_operand_has_another_type():
    @rewrite.pattern(arith.ExtSIOp)
    def drop_wrongly(op, rewriter):
        rewriter.replace_op(op, op.operands[0])
        return True

    module = ir.parse("""func.func @f(%a: i8, %b: i16) -> i16 {
      %0 = arith.extsi %a : i8 to i16
      %1 = arith.muli %b, %b : i16
      %2 = arith.muli %0, %1 : i16
      %3 = arith.muli %2, %1 : i16
      return %3 : i16
    }""")
    module.verify()
    rewrite.apply_patterns(module, [drop_wrongly])
    with pytest.raises(ir.VerificationError, match="requires the same type"):
        module.verify()
