"""The flags and notes that lit tests rely on, held to the bytes of `mlir-opt`."""

import shlex
import subprocess
from pathlib import Path

import pytest

NAMED = """
func.func @f(%a: i32 loc("x"), %b: i32 loc("x"("a.py":1:1)), %n: index loc(fused["y"])) {
  %0 = arith.constant 1 : i32 loc("0 k")
  %1:2 = "t.two"() : () -> (i1, i1) loc(callsite("p" at "q"))
  %2:2 = arith.addui_extended %a, %0 : i32, i1 loc("both")
  %3 = arith.constant 1 : i32 loc("")
  scf.for %i = %n to %n step %n {}
  cf.br ^next(%a : i32)
^next(%z: i32 loc("z")):
  return
}
// -----
"t.constants"() {large = dense<[1, 2, 3]> : tensor<3xi8>, small = dense<[1, 2]> : tensor<2xi8>,
  splat = dense<1> : tensor<9xi8>, sparse = sparse<[[0], [1], [2]], [1, 2, 3]> : tensor<3xi8>} : () -> ()
{-# external_resources: {tool: {flag: true}} #-}
"""
USE, DEFINE = '"t.use"(%x) : (i32) -> ()', '%x = "t.make"() : () -> i32'
WRONG = {
    "redefinition": f'%y, %x = "t.two"() : () -> (i32, i32)\n%xx = "t.make"() : () -> i32\n{DEFINE}',
    "redefined argument": '%n = "t.make"() : () -> i32',
    "argument in use": "scf.for %n = %n to %n step %n {}",
    "argument twice": "func.func @g(%a: i1,\n%a: i1) { return }",
    "prior use": f'{USE}\n"t.use"(%x) : (i64) -> ()',
    "prior definition": '%y, %x:2 = "t.three"() : () -> (i1, i1, i1)\n"t.use"(%x#1) : (i64) -> ()',
    "same block": f"{USE}\n{DEFINE}",
    "same region": f"{USE}\ncf.br ^b\n^b:\n{DEFINE}",
    "parent region": f'"t.nest"() ({{ {USE} }}) : () -> ()\n{DEFINE}',
    "child region": f'{USE}\n"t.nest"() ({{ ^b(%x: i32): "t.end"() : () -> () }}) : () -> ()',
    "other region": f'"t.nest"() ({{ {USE} }}) : () -> ()\n"t.nest"() ({{ {DEFINE} }}) : () -> ()',
    "op with a region": "module { func.func @g() { return }\nfunc.func @g() { return } }",
    "empty block": '"func.func"() <{sym_name = "g", function_type = () -> ()}> ({ ^b: }) : () -> ()',
    "call site": '"func.return"() : () -> () loc("n"(callsite("a.py":1:2 at callsite("b.py":3:4 at "in.mlir":1:1))))',
}


@pytest.fixture
def assert_like_mlir(odsgen, llvm_tool):
    def check(text, flags):
        Path("in.mlir").write_text(text)
        words = f"in.mlir --allow-unregistered-dialect --split-input-file --mlir-print-op-on-diagnostic {flags}"
        theirs = subprocess.run([llvm_tool("mlir-opt"), *shlex.split(words)], capture_output=True, text=True)
        ours = odsgen(f"opt {words}")
        assert (ours.status, ours.out, ours.err) == (theirs.returncode, theirs.stdout, theirs.stderr)

    return check


@pytest.mark.parametrize(
    "flags",
    [
        "--mlir-use-nameloc-as-prefix",
        "--mlir-use-nameloc-as-prefix --mlir-print-op-generic",
        "--mlir-elide-elementsattrs-if-larger=2",
        "--strip-debuginfo --mlir-print-debuginfo",
        "--mlir-print-debuginfo",
        "--verify-roundtrip",
        "--output-split-marker=",
        "-p builtin.module(func.func(cse))",
        "--no-implicit-module",
    ],
)
def test_flags(assert_like_mlir, flags):
    assert_like_mlir(NAMED, flags)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("func.func @f() { %0 = arith.constant 1 : i8  return }", "--cse"),
        ("func.func @f() { %0 = arith.constant 1 : i8  return }", "-p func.func(cse)"),
        ("func.func @f() { return }", "-p builtin.module(cse)"),
        ('"t.op"() : () -> ()', "--cse"),
        ("%0 = arith.constant 1 : i8", "--cse"),
        ("module {}", "--cse"),
        ("module {} module {}", ""),
    ],
)
def test_no_implicit_module(assert_like_mlir, text, flags):
    assert_like_mlir(text, f"--no-implicit-module {flags}")


@pytest.mark.parametrize("name", WRONG)
def test_notes(assert_like_mlir, name):
    assert_like_mlir(f"func.func @f(%n: index) {{\n{WRONG[name]}\nreturn\n}}\n", "")


def test_the_op_is_shown_only_on_request(odsgen):
    assert "see current operation" not in odsgen("opt", "func.return").err


@pytest.mark.parametrize(
    ("comment", "status"),
    [
        ("expected-error @unknown {{parent}}", 0),
        ("expected-error {{parent}}", 0),
        ("expected-error-re {{expects {{[[:graph:]]+}} op}}", 0),
        ("expected-error-re {{expects{{[^[:cntrl:][:alpha:]]}}parent}}", 0),
        ("expected-error-re {{{{[]\\[:lower:]]+ [[:<:]]}}parent}}", 0),
        ("expected-error-re {{expects {{[[:digit:]]+}} op}}", 1),
        ("expected-error-re {{expects {{[[:letter:]]+}} op}}", 1),
    ],
)
def test_expectations_at_an_unknown_location(odsgen, comment, status):
    assert odsgen("opt --verify-diagnostics", f"func.return loc(unknown) // {comment}").status == status


@pytest.mark.parametrize(
    ("printed", "complaint"), [("2", "reads back from its custom form as other IR"), ("?", "does not read back")]
)
def test_a_round_trip_finds_a_printer_that_is_wrong(odsgen, printed, complaint):
    Path("d.yaml").write_text(
        "odsgen: 1\ndialect: d\nhooks: d_hooks\nops:\n"
        "  n: {attributes: {value: I64Attr}, format: custom<Number>($value) attr-dict}\n"
    )
    Path("d_hooks.py").write_text(
        f"def parse_number(p):\n    return p.attribute()\ndef print_number(p, op, value):\n    return '{printed}'\n"
    )
    result = odsgen("opt --defs d.yaml --verify-roundtrip", "d.n 1")
    assert result.status == 1 and complaint in result.err
