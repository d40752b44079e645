"""`--view-op-graph` draws what mlir-opt draws."""

import subprocess

import pytest

from odsgen import ir, rewrite

PROGRAM = """
func.func @f(%a: i32, %c: i1) -> i32 {
  %k = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b:2 = arith.mulsi_extended %a, %a {note = "a|b{<"} : i32
  %r = scf.if %c -> i32 { scf.yield %b#1 : i32 } else { scf.yield %a : i32 }
  cf.br ^next(%r : i32)
^next(%z: i32):
  %s:2 = call @g() : () -> (i32, i32)
  return %s#1 : i32
}
func.func private @g() -> (i32, i32)
"""


def draw(text, options, capsys):
    module = ir.parse(text)
    before = str(module)
    rewrite.PassManager(f"view-op-graph{{{options}}}").run(module)
    assert str(module) == before
    return capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    [
        "print-control-flow-edges",
        "print-attrs=false print-data-flow-edges=false",
        "print-result-types=false max-label-len=5",
    ],
)
def test_it_agrees_with_mlir(options, llvm_tool, capsys):
    command = [llvm_tool("mlir-opt"), f"--view-op-graph={options}"]
    expected = subprocess.run(command, input=PROGRAM, capture_output=True, text=True, check=True).stderr
    assert draw(PROGRAM, options, capsys) == expected


def test_text_stays_text_in_a_label(capsys):
    assert r"x.s: \"\\22\|\\\\\"\l" in draw(r'module attributes {x.s = "\"|\\"} {}', "", capsys)
