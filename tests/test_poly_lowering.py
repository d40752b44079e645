"""The poly example's pattern and its lowering, as a user runs them."""

from pathlib import Path

import pytest

from odsgen.cli.main import main

POLY = Path(__file__).parent.parent / "examples/poly"
TYPE = "!poly.poly<i32, 3>"
LOWER = ["--load-pass-plugin", str(POLY / "lower_poly.py"), "--lower-poly"]


@pytest.fixture
def opt(tmp_path, capfd):
    def run(text, *flags):
        (path := tmp_path / "input.mlir").write_text(text)
        status = main(["opt", str(path), "--defs", str(POLY / "poly.yaml"), *flags])
        return status, *capfd.readouterr()

    return run


def test_difference_of_squares_fires(opt):
    body = f"%a = poly.mul %x, %x : {TYPE}  %b = poly.mul %y, %y : {TYPE}  %r = poly.sub %a, %b : {TYPE}"
    _, out, _ = opt(
        f"func.func @f(%x: {TYPE}, %y: {TYPE}) -> {TYPE} {{ {body}  return %r : {TYPE} }}", "--canonicalize"
    )
    assert [line.strip().removesuffix(f" : {TYPE}") for line in out.strip().splitlines()[2:-2]] == [
        "%0 = poly.add %arg0, %arg1",
        "%1 = poly.sub %arg0, %arg1",
        "%2 = poly.mul %0, %1",
        "return %2",
    ]


def test_nothing_of_poly_is_left(opt):
    status, out, err = opt((POLY / "valid.mlir").read_text(), *LOWER)
    assert (status, err) == (0, "")
    assert "poly" not in out
    assert "unrealized" not in out


@pytest.mark.parametrize(
    ("ops", "clause", "expected"),
    [
        (f"%r = poly.add %p, %q : {TYPE}", "", 453),
        (f"%r = poly.sub %p, %q : {TYPE}", "", 189),
        (f"%r = poly.mul %p, %q : {TYPE}", "mod %m : i64", (13 + 10 * 10 + 13 * 100) % 1000),
        (f"%r = poly.map %p : {TYPE} {{ ^bb0(%c: i32): %s = arith.muli %c, %c : i32  poly.yield %s : i32 }}", "", 941),
    ],
)
def test_the_lowered_program_computes_the_value_at_ten(opt, ops, clause, expected):
    constants = "".join(f"%c{number} = arith.constant {number} : i32\n" for number in (1, 2, 3, 10))
    text = f"""func.func @f() -> i32 {{
        {constants} %m = arith.constant 1000 : i64
        %p = poly.from_coeffs %c1, %c2, %c3 : {TYPE}
        %q = poly.from_coeffs %c2, %c3, %c1 : {TYPE}
        {ops}
        %v = poly.eval %r at %c10 {clause} in {TYPE}
        return %v : i32
    }}"""
    _, out, _ = opt(text, *LOWER, "--canonicalize")
    assert [line.strip() for line in out.strip().splitlines()[2:-2]] == [
        f"%c{expected}_i32 = arith.constant {expected} : i32",
        f"return %c{expected}_i32 : i32",
    ]


def test_a_map_that_cannot_be_lowered_says_why(opt):
    body = f"%r = poly.map %p : {TYPE} {{ poly.yield %x : i32 }}"
    status, _, err = opt(f"func.func @f(%p: {TYPE}, %x: i32) {{ {body}  return }}", *LOWER)
    assert status == 1
    assert "its body does not turn one coefficient into another" in err
