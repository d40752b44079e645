"""The functions in `like_mlir.mlir` are simplified just as `mlir-opt` simplifies them."""

import subprocess
from pathlib import Path

from odsgen import ir, rewrite

INPUT = Path(__file__).parent / "like_mlir.mlir"


def test_mlir_opt_gives_the_same(llvm_tool):
    theirs = subprocess.run(
        [llvm_tool("mlir-opt"), "--canonicalize", INPUT], capture_output=True, text=True, check=True
    )
    module = ir.parse(INPUT.read_text())
    rewrite.PassManager("canonicalize{test-convergence}").run(module)
    assert str(module).strip() == theirs.stdout.strip()
