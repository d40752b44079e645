"""Lowering programs, and running them with mlir-runner."""

import subprocess
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.rewrite import PassManager

PRINTERS = """
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printNewline()
func.func private @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func private @show_index(%x: index) {
  %wide = arith.index_cast %x : index to i64
  call @show(%wide) : (i64) -> ()
  return
}
func.func private @show_float(%x: f64) {
  call @printF64(%x) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}
"""


@pytest.fixture(scope="session")
def lower():
    def run(text, pipeline="convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"):
        module = ir.parse(text)
        PassManager(pipeline).run(module)
        return ir.to_text(module)

    return run


@pytest.fixture(scope="session")
def execute(llvm_tool, lower):
    """`execute(text, pipeline)` runs `@main`, which can call `@show`, `@show_index` and `@show_float`."""

    def run(text, *pipeline):
        runner = llvm_tool("mlir-runner")
        folder = Path(runner).resolve().parents[1] / "lib"
        libraries = [next(folder.glob(f"libmlir_{name}_utils.so*")) for name in ("c_runner", "runner")]
        command = [runner, "-e", "main", "--entry-point-result=void", *[f"--shared-libs={path}" for path in libraries]]
        lowered = lower(text + PRINTERS, *pipeline)
        return subprocess.run(command, input=lowered, capture_output=True, text=True, check=False)

    return run
