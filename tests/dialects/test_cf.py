"""What the cf dialect refuses, how its cases are printed, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import cf, func

BLOCKS = "^plain:\nreturn\n^taking(%x: i32):\nreturn"


def parse_branch(branch):
    module = ir.parse(f"func.func @f(%c: i1, %b: i8, %i: i32, %w: i96) {{\n{branch}\n{BLOCKS}\n}}")
    return next(op for op in module.walk() if op.name.startswith("cf."))


def generic_switch(values, *, successors="^plain, ^plain", segments=": 0"):
    sizes = f"case_operand_segments = array<i32{segments}>, operandSegmentSizes = array<i32: 1, 0, 0>"
    return f'"cf.switch"(%i)[{successors}] <{{case_values = {values}, {sizes}}}> : (i32) -> ()'


@pytest.mark.parametrize(
    ("branch", "message"),
    [
        ("cf.br ^taking", "passes () to successor #0, which takes ('i32')"),
        ("cf.br ^taking(%b : i8)", "passes ('i8') to successor #0"),
        ("cf.cond_br %c, ^plain, ^plain(%i : i32)", "to successor #1, which takes ()"),
        ("cf.cond_br %c weights([1]), ^plain, ^plain", "has 1 branch weights for 2 successors"),
        ("cf.cond_br %c weights([0, 0]), ^plain, ^plain", "cannot all be zero"),
        ("cf.switch %i : i32, [default: ^plain, 1: ^plain, 2: ^taking]", "to successor #2"),
        ("cf.switch %i : i32, [default: ^plain, 1: ^taking(%i, %i : i32)]", "got 2 operands and 1 types"),
        ("cf.switch %b : i8, [default: ^plain, 256: ^plain]", "does not fit in 'i8'"),
        ("cf.switch %b : i8, [default: ^plain, -129: ^plain]", "does not fit in 'i8'"),
        (generic_switch("dense<1> : vector<1xi8>"), "but cases of type 'i8'"),
        (generic_switch("dense<1> : vector<2xi32>"), "as many case values as case destinations"),
        (generic_switch("dense<1> : vector<1xi32>", segments=""), "to successor #1"),
    ],
)
def test_refuses(branch, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_branch(branch)


@pytest.mark.parametrize(
    ("flag", "written", "printed"),
    [("%b : i8", -37, 219), ("%c : i1", 1, 1), ("%w : i96", -1, -1), ("%w : i96", 2**70 + 5, 2**70 + 5)],
)
def test_a_case_keeps_its_bits(flag, written, printed):
    op = parse_branch(f"cf.switch {flag}, [default: ^plain, {written}: ^plain]")
    assert f"  {printed}: ^bb1" in str(op)
    assert parse_branch(f"cf.switch {flag}, [default: ^plain, {printed}: ^plain]").case_values is op.case_values


def test_cases_that_would_read_back_with_another_type_are_printed_in_generic_form():
    assert str(parse_branch(generic_switch("dense<1> : vector<1xi32>"))).startswith("cf.switch")
    assert str(parse_branch(generic_switch("dense<1> : tensor<1xi32>"))).startswith('"cf.switch"')


def test_a_switch_is_built_from_integers_and_knows_what_each_successor_gets():
    i32 = ir.IntegerType.get(32)
    function = func.FuncOp("f", ir.FunctionType.get([i32], []))
    entry, plain, taking = map(function.body.add_block, ([i32], [], [i32]))
    (flag,) = entry.arguments
    with ir.InsertionPoint(entry):
        op = cf.SwitchOp.with_cases(flag, plain, [], [4, 7], [plain, taking], [[], [flag]])
    for block in plain, taking:
        func.ReturnOp(ip=ir.InsertionPoint(block))
    function.verify()
    assert [op.successor_operands(index) for index in range(3)] == [(), (), (flag,)]
    assert "7: ^bb2(%arg0 : i32)" in str(function)
