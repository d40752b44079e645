"""`--convert-math-to-libm`."""

import math
import subprocess

import pytest

from odsgen import ir
from odsgen.execution import Engine

PASS = "convert-math-to-libm"
FUNCTIONS = {name: getattr(math, name) for name in ("expm1", "log1p", "erfc", "cbrt", "tanh", "floor", "atan2")}
FUNCTIONS |= {"absf": abs, "powf": pow, "rsqrt": lambda x: x**-0.5}


def function(name, type, symbol=None):
    operands = "%x, %x" if name in ("atan2", "powf") else "%x"
    body = f"%r = math.{name} {operands} : {type}\nreturn %r : {type}"
    return f'func.func @"{symbol or f"{name} {type}"}"(%x: {type}) -> {type} {{\n{body} }}\n'


def test_the_calls_give_the_right_numbers():
    text = "".join(function(name, type) for name in FUNCTIONS for type in ("f32", "f64"))
    engine, x = Engine(ir.parse(text), buffer_passes=PASS, opt_level=0), 2.0**-60
    for name, expected in FUNCTIONS.items():
        wanted = expected(x, x) if name in ("atan2", "powf") else expected(x)
        assert [engine[f"{name} {type}"](x) for type in ("f32", "f64")] == pytest.approx([wanted] * 2, 1e-6, 0)


def test_it_gives_what_mlir_does(lower, llvm_tool):
    types = ("f16", "bf16", "f32", "f64", "vector<2x1xf32>")
    text = "".join(function(name, type) for name in ("sin", "powf", "absf") for type in types)
    done = subprocess.run([llvm_tool("mlir-opt"), f"--{PASS}"], input=text, capture_output=True, text=True, check=True)
    assert lower(text, PASS).strip() == done.stdout.strip()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (function("sin", "tensor<2xf32>"), "run --convert-elementwise-to-linalg first"),
        (function("sin", "f128"), "no function for 'f128'"),
        (function("sin", "f64", "sin"), "the module has its own '@sin'"),
    ],
)
def test_what_cannot_become_a_call_is_an_error(lower, text, message):
    with pytest.raises(ir.Error, match=f"2:6: .*{message}"):
        lower(text, PASS)
