"""Ten times the input takes about ten times the work, counted in calls."""

import cProfile
import pstats

import pytest

from odsgen import ir
from odsgen.rewrite import PassManager

CALL = "func.call @use(%x) : (i32) -> ()\n"


def switch(n):
    cases = "".join(f", {i}: ^b{i}(%x : i32)" for i in range(n))
    blocks = "".join(f"^b{i}(%y{i}: i32): {CALL} cf.br ^end\n" for i in range(n))
    return f"cf.switch %x : i32, [default: ^end{cases}]\n{blocks} ^end:"


def entries_into_a_chain(n):
    entries = "".join(f"cf.cond_br %c, ^e{i}(%x : i32), ^n{i}\n^n{i}: {CALL}" for i in range(n))
    chain = "".join(f"^e{i}(%y{i}: i32): cf.br ^e{i + 1}(%y{i} : i32)\n" for i in range(n))
    return f"{entries} cf.br ^e0(%x : i32)\n{chain} ^e{n}(%y: i32): func.call @use(%y) : (i32) -> ()"


def invariants_at_each_depth(n):
    level = "scf.for %i{0} = %m to %n step %n {{ %y{0} = arith.muli %x, %x : i32 func.call @use(%y{0}) : (i32) -> ()\n"
    return "".join(level.format(i) for i in range(n)) + "}" * n


def effect_at_the_bottom(n):
    return "scf.if %c {\n" * n + CALL + "}" * n


def calls(body):
    text = f"func.func @f(%x: i32, %c: i1, %m: index, %n: index) {{ {body}\nreturn }} func.func private @use(i32)"
    manager = PassManager("sccp,inline{default-pipeline=''},loop-invariant-code-motion,canonicalize,cse")
    with cProfile.Profile() as profile:
        module = ir.parse(text)
        manager.run(module)
        ir.to_text(module)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("make", [switch, entries_into_a_chain, invariants_at_each_depth, effect_at_the_bottom])
def test_the_work_grows_like_the_input(make):
    calls(make(2))  # What is done once is not counted.
    assert calls(make(200)) < 11 * calls(make(20))
