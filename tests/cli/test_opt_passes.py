"""`odsgen opt` with passes."""

import re
import subprocess
from pathlib import Path

import pytest

from odsgen import ir, rewrite

INPUT = """\
func.func private @unused()
func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %a, %b : i32
  %2 = scf.if %c -> i32 {
    %3 = arith.muli %0, %1 : i32
    scf.yield %3 : i32
  } else {
    scf.yield %1 : i32
  }
  return %2 : i32
}
"""
PLUGIN = """\
import poly
from odsgen import rewrite

@rewrite.define_pass("find-adds", converts=["poly"])
def find_adds(module, *, greeting="found", crash=False):
    "Points at each addition."
    for op in module.walk():
        if isinstance(op, poly.AddOp):
            rewrite.remark(op, greeting)
    assert not crash

@rewrite.define_pass("forbid-poly")
def forbid_poly(module):
    rewrite.apply_partial_conversion(module, rewrite.ConversionTarget(illegal=[poly]), [])
"""
WITH_PLUGIN = "opt poly/valid.mlir --defs poly/poly.yaml --load-pass-plugin mine.py"


def headings(text):
    return re.findall(r"IR Dump (.*) //-", text)


def test_flags_a_pipeline_and_python_give_the_same(odsgen):
    module = ir.parse(INPUT)
    rewrite.PassManager("cse,symbol-dce").add("canonicalize", top_down=False).run(module)
    flags = odsgen("opt -cse --symbol-dce - -canonicalize=top-down=false --convert-scf-to-cf=false", INPUT)
    pipeline = odsgen("opt --pass-pipeline builtin.module(cse,symbol-dce,func.func(canonicalize{top-down=0}))", INPUT)
    assert flags.out == pipeline.out == f"{module}\n"
    assert (flags.out.count("addi"), flags.out.count("@unused")) == (1, 0)


@pytest.mark.parametrize(
    "flags",
    [
        "--cse --symbol-dce --mlir-print-ir-before-all --mlir-print-ir-after-all",
        "--pass-pipeline=builtin.module(func.func(cse),convert-scf-to-cf) --mlir-print-ir-after-all",
        "--cse --symbol-dce --cse --mlir-print-ir-after=symbol-dce --mlir-print-ir-before=cse",
        "--cse --cse --loop-invariant-code-motion --mlir-print-ir-after-all --mlir-print-ir-after-change",
    ],
)
def test_dumps_are_those_of_mlir_opt(odsgen, llvm_tool, flags):
    command = [llvm_tool("mlir-opt"), "--mlir-disable-threading", *flags.split()]
    expected = subprocess.run(command, input=INPUT, capture_output=True, text=True, check=True)
    result = odsgen(f"opt {flags}", INPUT)
    assert (result.out, result.err) == (expected.stdout, expected.stderr)


def test_a_dump_after_failure_shows_only_the_pass_that_failed(odsgen):
    result = odsgen("opt --pass-pipeline=func.func(cse,symbol-dce) --mlir-print-ir-after-failure", INPUT)
    assert (result.status, result.out, headings(result.err)) == (1, "", ["After SymbolDCE Failed (symbol-dce)"])
    assert "<stdin>:1:1: error: 'func.func' op is not a symbol table" in result.err


def test_timing_has_a_row_for_each_stage(odsgen):
    rows = re.findall(r"%\)  (.*)", odsgen("opt --cse --symbol-dce --mlir-timing", INPUT).err)
    assert rows == ["Parser", "CSE", "SymbolDCE", "Output", "Rest", "Total"]


def test_the_conversion_trace_is_printed_on_request(odsgen):
    assert odsgen("opt --convert-scf-to-cf", INPUT).err == ""
    trace = odsgen("opt --convert-scf-to-cf --debug-only=dialect-conversion", INPUT).err
    assert "'scf.if' at <stdin>:5:8 needs converting\n[dialect-conversion]   pattern 'lower_if' made 'cf.br'" in trace


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--canonicalise", "did you mean '--canonicalize'?"),
        ("--split-input-fil", "did you mean '--split-input-file'?"),
        ("-convert-scf-to-std", "use --convert-scf-to-cf"),
        ("--canonicalize=topdown", "did you mean 'top-down'?"),
        ("--cse --pass-pipeline=cse", "cannot be combined"),
        ("--cse --mlir-print-ir-after=ces", "did you mean 'cse'?"),
        ("--debug-only=dialect-conversions", "did you mean 'dialect-conversion'?"),
        ("--load-pass-plugin libMine.so", "takes a Python file"),
    ],
)
def test_a_wrong_command_line_gets_advice(odsgen, flags, message):
    result = odsgen(f"opt {flags}", INPUT)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_passes_load_from_a_file_that_imports_a_dialect_from_defs(odsgen):
    Path("mine.py").write_text(PLUGIN)
    found = odsgen(f"{WITH_PLUGIN} --find-adds=greeting=hello")
    assert found.status == 0
    assert re.match(r"poly/valid.mlir:\d+:\d+: remark: hello", found.err)
    assert re.search(
        r"--find-adds +Points at each addition.\n +greeting +default: found", odsgen(f"{WITH_PLUGIN} --list-passes").out
    )
    assert "is converted by --find-adds" in odsgen(f"{WITH_PLUGIN} --forbid-poly").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLUGIN, "mine.py:10:5: error: 'find_adds' raised AssertionError"),
        ("def f(:\n", "mine.py:1:1: error: SyntaxError"),
        (PLUGIN.replace("module, *,", "module,"), "must take the op, then keyword-only options"),
        ("x = 1\n", "mine.py: it defines no pass"),
        (None, "mine.py: No such file"),
    ],
    ids=["crash", "syntax", "signature", "empty", "missing"],
)
def test_a_fault_in_a_file_of_passes_is_located(odsgen, text, message):
    if text:
        Path("mine.py").write_text(text)
    result = odsgen(f"{WITH_PLUGIN} --find-adds=crash")
    assert (result.status, result.out) == (1, "")
    assert message in result.err


SQUARES = """\
func.func @f(%x: !p, %y: !p) -> !p {
  %0 = "poly.mul"(%x, %x) : (!p, !p) -> !p
  %1 = "poly.mul"(%y, %y) : (!p, !p) -> !p
  %2 = "poly.sub"(%0, %1) : (!p, !p) -> !p
  return %2 : !p
}
""".replace("!p", "!poly.poly<i32, 4>")


def test_a_declared_pattern_fires_unless_it_is_disabled(odsgen):
    fired = odsgen("opt --defs poly/poly.yaml --canonicalize --debug-only=greedy-rewriter", SQUARES)
    assert "[greedy-rewriter] 'DifferenceOfSquares' rewrote 'poly.sub' at <stdin>:4:8\n" in fired.err
    assert fired.out.count("poly.mul") == 1
    disabled = odsgen("opt --defs poly/poly.yaml --canonicalize=disable-patterns=DifferenceOfSquares", SQUARES)
    assert disabled.out.count("poly.mul") == 2
