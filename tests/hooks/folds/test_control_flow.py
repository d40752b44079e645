"""What `scf` and `cf` simplify."""

import pytest

ARGUMENTS = "%a: i8, %b: i8, %c: i1, %n: index"
USE = '"t.use"({}) : (i8) -> ()'.format


@pytest.mark.parametrize(("condition", "expected"), [("true", "%arg0"), ("false", "%arg1")])
def test_a_constant_if_is_its_branch(value_of, condition, expected):
    body = f"%k = arith.constant {condition}\n%r = scf.if %k -> i8 {{scf.yield %a : i8}} else {{scf.yield %b : i8}}"
    assert value_of(ARGUMENTS, body, "i8") == expected


def test_a_false_if_without_else_goes(simplified):
    assert simplified(ARGUMENTS, f"%k = arith.constant false\nscf.if %k {{{USE('%a')}}}") == []


def test_results_leave_an_if_that_must_stay(simplified):
    body = f"""%r:2 = scf.if %c -> (i8, i8) {{{USE("%a")} scf.yield %a, %a : i8, i8}} else {{scf.yield %b, %b : i8, i8}}
        {USE("%r#1")}"""
    expected = ["%0 = arith.select %arg2, %arg0, %arg1 : i8", "scf.if %arg2 {", "use(%arg0)", "}", "use(%0)"]
    assert simplified(ARGUMENTS, body) == expected


def loop(lower, upper, step, unsigned=""):
    constants = (f"%{name} = arith.constant {n} : i8\n" for name, n in zip("lus", (lower, upper, step), strict=True))
    return f"""{"".join(constants)}%r = scf.for {unsigned} %i = %l to %u step %s iter_args(%sum = %a) -> i8 : i8 {{
        %next = arith.xori %sum, %b : i8
        scf.yield %next : i8
    }}"""


@pytest.mark.parametrize(
    ("bounds", "expected"),
    [
        ((3, 3, 1), "%arg0"),
        ((1, -1, 1), "%arg0"),
        ((-1, 1, 1, "unsigned"), "%arg0"),
        ((0, 4, 4), "arith.xori %arg0, %arg1 : i8"),
    ],
)
def test_a_loop_that_runs_once_or_never_goes(value_of, bounds, expected):
    assert value_of(ARGUMENTS, loop(*bounds), "i8") == expected


@pytest.mark.parametrize("bounds", [(0, 5, 4), (1, -1, 1, "unsigned"), (0, 1, -1), (-128, 127, 127)])
def test_other_loops_stay(value_of, bounds):
    assert "scf.for" in value_of(ARGUMENTS, loop(*bounds), "i8")


def test_a_carried_value_that_never_changes_leaves_the_loop(simplified):
    body = f"""%r:2 = scf.for %i = %a to %b step %b iter_args(%same = %a, %sum = %b) -> (i8, i8) : i8 {{
        %next = arith.addi %sum, %same : i8
        scf.yield %same, %next : i8, i8
    }}
    {USE("%r#0")} {USE("%r#1")}"""
    lines = simplified(ARGUMENTS, body)
    assert "iter_args(%arg5 = %arg1)" in lines[0]
    assert lines[1:] == ["%1 = arith.addi %arg5, %arg0 : i8", "scf.yield %1 : i8", "}", "use(%arg0)", "use(%0)"]


@pytest.mark.parametrize(
    "body",
    [
        "%r = scf.execute_region -> i8 {scf.yield %b : i8}",
        "%k = arith.constant 2 : index\n"
        "%r = scf.index_switch %k -> i8 case 2 {scf.yield %b : i8} default {scf.yield %a : i8}",
        "%k = arith.constant 3 : index\n"
        "%r = scf.index_switch %k -> i8 case 2 {scf.yield %a : i8} default {scf.yield %b : i8}",
        "%k = arith.constant false\n%r = scf.while (%x = %b) : (i8) -> i8 {scf.condition(%k) %x : i8} do {\n"
        "^bb0(%y: i8): scf.yield %a : i8}",
        f"scf.parallel (%i) = (%n) to (%n) step (%n) {{{USE('%a')}}}\n%r = arith.ori %b, %b : i8",
        f"scf.forall (%i) in (0) {{{USE('%a')}}}\n%r = arith.ori %b, %b : i8",
    ],
)
def test_a_region_whose_fate_is_known_goes(value_of, body):
    assert value_of(ARGUMENTS, body, "i8") == "%arg1"


@pytest.mark.parametrize(
    "branch",
    [
        '%k = arith.constant true\ncf.assert %k, "holds"\ncf.cond_br %k, ^end(%b : i8), ^other',
        "%k = arith.constant false\ncf.cond_br %k, ^other, ^end(%b : i8)",
        "cf.cond_br %c, ^end(%b : i8), ^hop(%b : i8)\n^hop(%h: i8): cf.br ^end(%h : i8)",
        "%k = arith.constant 7 : i8\ncf.switch %k : i8, [default: ^other, 1: ^other, 7: ^end(%b : i8)]",
        "%k = arith.constant 9 : i8\ncf.switch %k : i8, [default: ^end(%b : i8), 7: ^other]",
    ],
)
def test_a_branch_whose_way_is_known_goes(simplified, branch):
    body = f"{branch}\n^other: {USE('%a')} cf.br ^end(%a : i8)\n^end(%r: i8): {USE('%r')} return"
    assert simplified(ARGUMENTS, body) == ["use(%arg1)", "return"]


def test_an_endless_round_of_branches_stays(simplified):
    body = (
        "cf.cond_br %c, ^one, ^rest\n^rest: cf.cond_br %c, ^two, ^end\n^one: cf.br ^two\n^two: cf.br ^one\n^end: return"
    )
    assert sum(line.startswith("cf.br") for line in simplified(ARGUMENTS, body)) == 2


def test_a_branch_goes_past_a_block_that_only_branches_on(simplified):
    body = f"""cf.cond_br %c, ^left, ^right
        ^left: {USE("%a")} cf.br ^on(%a : i8)
        ^right: {USE("%b")} cf.br ^on(%b : i8)
        ^on(%v: i8): cf.br ^loop(%v : i8)
        ^loop(%w: i8): {USE("%w")} cf.cond_br %c, ^loop(%w : i8), ^exit
        ^exit: return"""
    branches = [line for line in simplified(ARGUMENTS, body) if line.startswith("cf.br")]
    assert branches == ["cf.br ^bb3(%arg0 : i8)", "cf.br ^bb3(%arg1 : i8)"]
