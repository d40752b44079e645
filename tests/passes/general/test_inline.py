"""The inliner's locations, options and limits, and how its work and that of `--sccp` grows."""

import cProfile
import pstats
import subprocess
from pathlib import Path

import pytest

from odsgen import ir, rewrite
from odsgen.passes.general.inline import order


def inlined(text, options=""):
    module = ir.parse(text)
    rewrite.PassManager(f"inline{{{options}}}").run(module)
    return module


def function(name, *callees, visibility="private", step="muli"):
    calls = "".join(f"%v{at + 1} = func.call @{callee}(%v{at}) : (i32) -> i32\n" for at, callee in enumerate(callees))
    last = f"%v{len(callees)}"
    end = f"%r = arith.{step} {last}, {last} : i32\n return %r : i32" if step else f"return {last} : i32"
    return f"func.func {visibility} @{name}(%v0: i32) -> i32 {{ {calls}{end} }}\n"


def main(*callees):
    return function("main", *callees, visibility="")


def test_locations_are_stacks_of_call_sites_as_in_mlir(llvm_tool):
    path, flags = Path(__file__).with_name("inline.mlir"), ["--mlir-print-debuginfo", "--mlir-print-local-scope"]
    command = [llvm_tool("mlir-opt"), "--allow-unregistered-dialect", "--inline", *flags, path]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    with ir.Context(allow_unregistered_dialects=True):
        ours = ir.to_text(inlined(ir.Source(path.read_text(), str(path))), debug_info=True, local_scope=True)
    assert "at callsite(" in ours
    assert ours.strip() == theirs.strip()


def test_functions_that_call_each_other_stay_but_get_their_helpers():
    text = main("a") + function("a", "b") + function("b", "c", "leaf") + function("c", "a") + function("leaf")
    module = inlined(text)
    assert [op.callee.root for op in module.walk() if op.name == "func.call"] == ["a", "b", "c", "a"]
    assert "@leaf" not in str(module)


def test_a_function_whose_one_call_stays_has_its_own_calls_inlined():
    text = main("a").replace("(%v0) :", "(%v0) {no_inline} :") + function("a", "b") + function("b")
    assert [op.callee.root for op in inlined(text).walk() if op.name == "func.call"] == ["a"]


@pytest.mark.parametrize(
    ("options", "calls", "products"),
    [
        ("", 0, 3),
        ("op-pipelines=func.func(cse,canonicalize)", 0, 2),
        ("default-pipeline=''", 0, 4),
        ("max-iterations=0", 1, 3),
        ("inlining-threshold=0", 1, 3),
        ("inlining-threshold=100", 1, 3),
        ("inlining-threshold=200", 0, 3),
    ],
)
def test_the_options(options, calls, products):
    products_of_x = "".join(f"%{name} = arith.muli %x, %x : i32\n" for name in ("a", "b", "unused"))
    callee = f"func.func private @f(%x: i32) -> i32 {{ {products_of_x} %r = arith.addi %a, %b : i32  return %r : i32 }}"
    text = str(inlined(main("f") + callee, options))
    assert (text.count("call @"), text.count("muli")) == (calls, products)


@pytest.mark.parametrize("options", ["default-pipeline=canonicalise", "op-pipelines=cse"])
def test_a_wrong_pipeline_is_refused(options):
    with pytest.raises(rewrite.PipelineError):
        inlined(main(), options)


def doubling(n, step="muli"):
    return main("f0") + "".join(function(f"f{i}", *[f"f{i + 1}"] * 2 * (i < n), step=step) for i in range(n + 1))


def test_growth_without_bounds_is_an_error_at_the_call(monkeypatch):
    monkeypatch.setattr(order, "MOST_OPS", 100)
    monkeypatch.setattr(order, "_GROWTH", 0)
    with pytest.raises(ir.Error, match=r"'func.call' op cannot be inlined: .* limit of 100 ops"):
        inlined(doubling(40))


def test_a_call_stays_where_regions_would_nest_too_deep():
    def nest(name, inside):
        return f"func.func @{name}(%c: i1) {{ {'scf.if %c {' * 300} {inside} {'}' * 300} return }}"

    text = nest("f", "") + nest("g", "func.call @f(%c) : (i1) -> ()")
    assert "call @f" in str(inlined(text, "default-pipeline=''"))


def chain(n):
    return main("f0") + "".join(function(f"f{i}", *[f"f{i + 1}"] * (i < n)) for i in range(n + 1))


def test_the_locations_of_a_long_chain_read_back():
    text = ir.to_text(inlined(chain(520), "default-pipeline=''"), debug_info=True)
    assert ir.to_text(ir.parse(text), debug_info=True) == text


def forwarding(n):
    return function("f0") + "".join(function(f"f{i + 1}", f"f{i}", visibility="", step=None) for i in range(2 * n))


def vanishing(n):
    return doubling(n, step=None)


def many_branching_calls(n):
    body = "%c = arith.trunci %x : i32 to i1  cf.cond_br %c, ^a, ^b  ^a: return %x : i32"
    body += " ^b: %y = arith.addi %x, %x : i32  return %y : i32"
    return main(*["f"] * n) + f"func.func private @f(%x: i32) -> i32 {{ {body} }}"


def wide_op_after_a_chain_in_a_loop(n):
    steps = "".join(f"%v{i + 1} = arith.addi %v{i}, %one : i32\n" for i in range(n))
    wide = f"%t = tensor.from_elements {', '.join(f'%v{i}' for i in range(n))} : tensor<{n}xi32>"
    loop = f"cf.br ^l(%one : i32) ^l(%v0: i32): {steps} {wide} cf.cond_br %c, ^l(%v{n} : i32), ^e"
    return f"func.func @f(%c: i1) {{ %one = arith.constant 1 : i32 {loop} ^e: return }}"


@pytest.mark.parametrize("make", [chain, forwarding, vanishing, many_branching_calls, wide_op_after_a_chain_in_a_loop])
def test_the_work_grows_like_the_input(make):
    def calls(n):
        module = ir.parse(make(n))
        with cProfile.Profile() as profile:
            rewrite.PassManager("sccp,inline").run(module)
        return pstats.Stats(profile).total_calls

    calls(2)  # What is done once is not counted.
    assert calls(200) < 12 * calls(20)
