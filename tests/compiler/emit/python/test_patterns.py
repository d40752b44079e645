"""The code that is generated for patterns and folds, and what it does to IR."""

import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.python import render_module
from odsgen.loading import load_definitions
from odsgen.passes.general.canonicalize import canonicalize

GOLDEN = Path(__file__).parents[3] / "golden/patterns"
ARGUMENTS = "%x: i8, %y: i8, %f: f32, %t: tensor<?xi8>, %pair: tuple<i8, i8>"
PAIR = "tuple<i8, i8>"


@pytest.fixture(scope="module")
def rewritten():
    """The lines that are left of a body that defines `%r`, without the names of results, and what `%r` has become."""
    context = ir.Context(allow_unregistered_dialects=True)
    load_definitions(GOLDEN / "toy.yaml", context)

    def run(body, type):
        with context:
            module = ir.parse(f'func.func @f({ARGUMENTS}) {{\n{body}\n"t.use"(%r) : ({type}) -> ()\nreturn\n}}')
            canonicalize(module, test_convergence=True)
            module.verify()
        *lines, use = [line.strip() for line in str(module).splitlines()[2:-3]]
        return "; ".join(line.partition(" = ")[2] or line for line in lines) or use.split("(")[1].split(")")[0]

    return run


def test_the_module_is_as_expected(golden):
    report = Report()
    (dialect,) = compile_definitions([GOLDEN / "toy.yaml"], report).dialects
    assert report.diagnostics == []
    golden(render_module(dialect), GOLDEN / "toy.py")


@pytest.mark.parametrize(
    ("body", "type", "expected"),
    [
        ("%k = arith.constant 0 : i8  %r = toy.add %k, %x : i8", "i8", "%arg0"),
        ("%k = arith.constant 0.0 : f32  %r = toy.add %f, %k : f32", "f32", "%arg2"),
        ("%n = toy.neg %x : i8  %r = toy.add %n, %x : i8", "i8", "arith.constant 0 : i8"),
        ("%n = toy.neg %f : f32  %r = toy.add %f, %n : f32", "f32", "arith.constant 0.000000e+00 : f32"),
        ("%a = toy.number 2  %b = arith.constant 3 : i16  %r = toy.add %a, %b : i16", "i16", "toy.number 5"),
        (
            "%k = arith.constant dense<100> : vector<2xi8>  %r = toy.add %k, %k : vector<2xi8>",
            "vector<2xi8>",
            "arith.constant dense<-56> : vector<2xi8>",
        ),
        ("%r = toy.add %x, %x : i8", "i8", "toy.scale %arg0 by 2 exact : i8"),
        (
            "%s = toy.scale %x by 2 exact : i8  %r = toy.scale %s by 3 exact : i8",
            "i8",
            "toy.scale %arg0 by 6 exact : i8",
        ),
        ("%r = toy.scale %x by 1 fast : i8", "i8", "%arg0"),
        ("%r = toy.scale %x by 5 fast : i8", "i8", "arith.constant 5 : i8; arith.muli %arg0, %c5_i8 : i8"),
        ("%r = toy.clamp %x : i8", "i8", "%arg0"),
        ("%w = toy.widen %x : i8 to i16  %r = toy.widen %w : i16 to i32", "i32", "toy.widen %arg0 : i8 to i32"),
        (
            "%n = toy.neg %x : i8  %r = toy.widen %n : i8 to i16",
            "i16",
            "toy.widen %arg0 : i8 to i16; toy.neg %0 : i16",
        ),
        (f"%p = toy.pack %x, %y : (i8, i8) -> {PAIR}  %q, %r = toy.halves %p : ({PAIR}) -> (i8, i8)", "i8", "%arg1"),
        (f"%a, %b = toy.halves %pair : ({PAIR}) -> (i8, i8)  %r = toy.pack %a, %b : (i8, i8) -> {PAIR}", PAIR, "%arg4"),
        (
            f"%p = toy.pack %x, %y : (i8, i8) -> {PAIR}  %r = toy.swap %p : ({PAIR}) -> {PAIR}",
            PAIR,
            f"toy.pack %arg1, %arg0 : (i8, i8) -> {PAIR}",
        ),
        ("%k = arith.constant true  toy.check %k  %r = toy.trace %x : i8", "i8", "%arg0"),
        ("%n = toy.neg %y : i8  %r = arith.addi %n, %x : i8", "i8", "arith.subi %arg0, %arg1 : i8"),
        ("%k = toy.number 12  %r = toy.square %k : i16", "i16", "toy.number 144"),
        ("%n = toy.neg %x : i8  %r = toy.neg %n : i8", "i8", "%arg0"),
        ("%a = toy.abs %x : i8  %r = toy.abs %a : i8", "i8", "toy.abs %arg0 : i8"),
        ("%r = toy.widen %x : i8 to i8", "i8", "%arg0"),
        (
            "%k = arith.constant 3 : i8  %r = toy.add %k, %x : i8",
            "i8",
            "arith.constant 3 : i8; toy.add %arg0, %c3_i8 : i8",
        ),
    ],
)
def test_what_matches_is_replaced(rewritten, body, type, expected):
    assert rewritten(body, type) == expected


@pytest.mark.parametrize(
    ("body", "type"),
    [
        ("%k = arith.constant -0.0 : f32  %r = toy.add %f, %k : f32", "f32"),
        ("%n = toy.neg %y : i8  %r = toy.add %n, %x : i8", "i8"),
        ("%r = toy.add %f, %f : f32", "f32"),
        ("%s = toy.scale %x by 20 exact : i8  %r = toy.scale %s by 30 exact : i8", "i8"),
        ("%s = toy.scale %f by 2 fast : f32  %r = toy.scale %s by 3 exact : f32", "f32"),
        ("%r = toy.clamp %x to %y : i8 : i8", "i8"),
        (f"%a, %b = toy.halves %pair : ({PAIR}) -> (i8, i8)  %r = toy.pack %b, %a : (i8, i8) -> {PAIR}", PAIR),
        (f"%p = toy.pack %x : (i8) -> {PAIR}  %r = toy.swap %p : ({PAIR}) -> {PAIR}", PAIR),
        ("%r = toy.trace %x {keep} : i8", "i8"),
        # The replacement would have another type, would not verify, or needs a constant that cannot exist.
        (f"%p = toy.pack %x, %f : (i8, f32) -> {PAIR}  %q, %r = toy.halves %p : ({PAIR}) -> (i8, i8)", "i8"),
        ("%w = toy.widen %x : i8 to i32  %r = toy.widen %w : i32 to i64", "i64"),
        ("%r = toy.scale %f by 5 fast : f32", "f32"),
        ("%n = toy.neg %t : tensor<?xi8>  %r = toy.add %t, %n : tensor<?xi8>", "tensor<?xi8>"),
    ],
)
def test_the_rest_stays(rewritten, body, type):
    def op_names(text):
        return [word for word in text.split() if word.startswith(("toy.", "arith."))]

    assert op_names(rewritten(body, type)) == op_names(body)


def test_importing_a_dialect_loads_no_rewriting():
    dialects = "arith, builtin, cf, index, memref, scf, shape, tensor"
    script = f"import sys, toy; from odsgen_dialects import {dialects}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-Bc", script], cwd=GOLDEN, check=True, capture_output=True, text=True)
    assert [name for name in done.stdout.split() if name.startswith(("odsgen.rewrite", "odsgen.hooks.folds"))] == []
