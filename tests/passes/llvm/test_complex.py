"""Complex numbers, lowered and run beside Python's."""

import cmath

import pytest

from odsgen import ir

C = "complex<f64>"
Z, W = 1.5 - 2j, -0.5 + 4j
NUMBERS = f"""%z = complex.constant [{Z.real}, {Z.imag}] : {C}
%u = arith.constant {W.real} : f64
%v = arith.constant {W.imag} : f64
%w = complex.create %u, %v : {C}"""
EXPECTED = {
    "add %z, %w": Z + W,
    "sub %z, %w fastmath<contract>": Z - W,
    "mul %z, %w": Z * W,
    "div %z, %w": Z / W,
    "div %w, %z": W / Z,
    "neg %z": -Z,
    "conj %z": Z.conjugate(),
    "abs %z": abs(Z),
    "angle %w": cmath.phase(W),
    "eq %z, %z": True,
    "eq %z, %w": False,
    "neq %z, %w": True,
    "neq %w, %w": False,
}


def shown(number, op, value):
    """The op, and ops that print its result."""
    r = f"%r{number}"
    parts = {
        complex: [f"complex.re {r} : {C}", f"complex.im {r} : {C}"],
        float: [f"arith.addf {r}, %zero : f64"],
        bool: [f"arith.uitofp {r} : i1 to f64"],
    }[type(value)]
    prints = [f"{r}_{at} = {part}\ncall @show_float({r}_{at}) : (f64) -> ()" for at, part in enumerate(parts)]
    return "\n".join([f"{r} = complex.{op} : {C}", *prints])


def check(execute, numbers, expected, pipeline):
    body = "\n".join(shown(number, op, value) for number, (op, value) in enumerate(expected.items()))
    text = f"func.func @main() {{\n%zero = arith.constant 0.0 : f64\n{numbers}\n{body}\nreturn\n}}"
    done = execute(text, f"{pipeline},reconcile-unrealized-casts")
    parts = [[value.real, value.imag] if isinstance(value, complex) else [float(value)] for value in expected.values()]
    assert list(map(float, done.stdout.split())) == pytest.approx([x for each in parts for x in each], rel=1e-5)


@pytest.mark.parametrize("first", ["", "convert-complex-to-llvm{complex-range=improved},"])
def test_the_arithmetic_agrees_with_python(execute, first):
    check(execute, NUMBERS, EXPECTED, f"{first}convert-to-llvm")


def test_the_improved_division_does_not_overflow_on_the_way(execute):
    numbers = f"%z = complex.constant [1.0e300, 3.0e300] : {C}\n%w = complex.constant [1.0e300, 1.0e300] : {C}"
    check(execute, numbers, {"div %z, %w": 2 + 1j}, "convert-complex-to-llvm{complex-range=improved},convert-to-llvm")


@pytest.mark.parametrize(
    ("op", "part", "reason"), [("exp", "f32", "only complex arithmetic"), ("neg", "f8E5M2", "cannot compute with")]
)
def test_what_has_no_lowering_is_refused(lower, op, part, reason):
    with pytest.raises(ir.Error, match=f"(?s):2:6: error: .*{reason}"):
        lower(f"func.func @f(%z: complex<{part}>) {{\n%r = complex.{op} %z : complex<{part}>\nreturn\n}}")
