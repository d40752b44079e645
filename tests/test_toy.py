"""The Toy example compiles source text to functions on numpy arrays, with odsgen's own general passes."""

import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from odsgen import ir, rewrite, testing

EXAMPLE = Path(__file__).parent.parent / "examples/toy"
SOURCE = """
def scaled(a, b) { return transpose(a) * transpose(b) - transpose(transpose(transpose(a))); }
def flat(a) { var square<2, 3> = a; var row<6> = square; return row + [1, 2, 3, 4, 5, 6]; }
def same(a) { return a; }
def noisy(a) { print(a); print(2.5); return; }
def both(a, b) { noisy(a); return flat(scaled(a, same(b))); }
"""


@pytest.fixture(scope="module")
def toyc():
    with pytest.MonkeyPatch.context() as patch, ir.Context():
        patch.syspath_prepend(EXAMPLE)
        yield importlib.import_module("toyc")
    for name in ("toyc", "toy", "syntax", "passes"):
        del sys.modules[name]


def test_the_generated_module_is_current(pytestconfig):
    testing.Golden(update=pytestconfig.getoption("--update-golden")).generated(EXAMPLE / "toy.yaml", "-o", EXAMPLE)


@pytest.mark.parametrize("shape", [(), (4,), (2, 3), (2, 3, 4)])
def test_one_function_serves_every_shape(toyc, shape):
    a, b = np.random.default_rng(0).random((2, *shape))
    assert np.array_equal(toyc.Program(SOURCE)("scaled", a, b), a.T * b.T - a.T)


def test_calls_reshapes_and_prints(toyc):
    shown, a = [], np.arange(6.0).reshape(3, 2)
    program = toyc.Program(SOURCE, show=shown.append)
    for b in (a + 1, np.ones((2, 3)).T):
        assert np.array_equal(program("both", a, b), (a.T * b.T - a.T).ravel() + np.arange(1, 7))
    assert [each.tolist() for each in shown] == [a.tolist(), 2.5] * 2
    assert program.compiled.cache_info().misses == 1


def test_declared_simplifications_apply_once_there_are_shapes(toyc):
    program = toyc.Program(SOURCE + "def main() { return [1, 2] * [3, 4] - [1, 1]; }")
    assert str(program.specialize("scaled", ((2, 3), (2, 3)), "shaped")).count("toy.transpose") == 2
    assert str(program.specialize("flat", ((3, 2),), "shaped")).count("toy.reshape") == 1
    assert "dense<[2.000000e+00, 7.000000e+00]>" in str(program.specialize("main", (), "shaped"))


def test_inlining_bridges_shapes_with_toys_cast(toyc):
    module = toyc.Program(SOURCE).specialize("both", ((3, 2), (3, 2)), "inlined")
    assert "toy.cast %arg0 : tensor<3x2xf64> to tensor<*xf64>" in str(module)
    assert not {"toy.call", "toy.func"} & {op.name for op in module.walk()}


def test_constants_propagate_through_toys_calls(toyc):
    source = "def same(a) { return a; } def main(x) { print(same([1, 2]) + x); }"
    module = toyc.Program(source).specialize("main", ((2,),), "toy")
    rewrite.PassManager("sccp").run(module)
    (add,) = (op for op in module.walk() if op.name == "toy.add")
    assert (np.asarray(rewrite.constant_value(add.lhs)).tolist(), rewrite.constant_value(add.rhs)) == ([1, 2], None)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def main() { print(1) }", "1:23: error: this cannot be read"),
        ("def main() {", "error: this cannot be read"),
        ("def main() { print(x); }", "1:20: error: 'x' is not defined"),
        ("def main() { main(); }", "1:14: error: 'main' is not defined before this"),
        ("def f() {} def main() { print(f()); }", "'f' returns nothing"),
        ("def f() {} def f() {}", "1:12: error: a name is defined twice"),
        ("def f(a) {} def main() { f(); }", "1:26: error: 'toy.call' op passes 0 values, but the callee takes 1"),
        ("def main() { print([[1], [2, 3]]); }", "1:20: error: the rows have different shapes"),
        ("def main() { var x<3> = [1, 2]; }", "1:14: error: 'toy.reshape' op cannot make 'tensor<3xf64>'"),
        ("def f(a) { return a + [1]; }\ndef main() { print(f([1, 2])); }", r"(?s)1:19: .*cannot combine.*2:20: note"),
        ("def main() { print(1" + " + 1" * 2000 + "); }", "1:1: error: this function nests too deeply"),
        ("def other() {}", "there is no function 'main'"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_reported_at_its_place(toyc, source, message):
    with pytest.raises(ir.Error, match=message):
        toyc.Program(source)("main")


def test_the_readme_is_true(toyc):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", (EXAMPLE / "README.md").read_text(), re.MULTILINE | re.DOTALL)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    steps = [step for kind, text in blocks if kind == "console" for step in f"\n{text}".split("\n$ ")[1:]]
    assert len(steps) == 3
    for command, _, shown in (step.partition("\n") for step in steps):
        done = subprocess.run(command, shell=True, cwd=EXAMPLE, env=environment, capture_output=True, text=True)
        assert (done.stdout + done.stderr).strip() == shown.strip()
    exec(dict(blocks)["python"], {})
