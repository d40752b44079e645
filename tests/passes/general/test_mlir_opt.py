"""The step that hands the module to mlir-opt."""

from pathlib import Path

import numpy as np
import pytest

from odsgen import ir
from odsgen.execution import Engine
from odsgen.loading import load_definitions
from odsgen.rewrite import PassManager

POLY = Path(__file__).parents[3] / "examples/poly"


@pytest.fixture
def hand_over(llvm_tool):
    def run(module, passes):
        PassManager().add("mlir-opt", passes=passes, program=llvm_tool("mlir-opt")).run(module)

    return run


def test_a_dialect_that_mlir_lacks_comes_back_whole(hand_over):
    with ir.Context() as context:
        load_definitions([POLY / "poly.yaml"], context)
        module = ir.parse(ir.Source((POLY / "valid.mlir").read_text(), "valid.mlir"))
    before = ir.to_text(module, debug_info=True), [type(op) for op in module.walk()]
    hand_over(module, "")
    assert (ir.to_text(module, debug_info=True), [type(op) for op in module.walk()]) == before


def test_the_engine_runs_vectors_that_mlir_has_lowered(llvm_tool):
    llvm_tool("mlir-opt")
    text = """
    func.func @total(%m: memref<?xf32>, %i: index) -> f32 {
      %zero = arith.constant 0.0 : f32
      %v = vector.transfer_read %m[%i], %zero : memref<?xf32>, vector<4xf32>
      %r = vector.reduction <add>, %v : vector<4xf32> into f32
      return %r : f32
    }"""
    engine = Engine(ir.parse(text), buffer_passes="mlir-opt{passes=convert-vector-to-scf,convert-vector-to-llvm}")
    assert [engine["total"](np.arange(6, dtype=np.float32), i) for i in (0, 4)] == [6, 9]


@pytest.mark.parametrize("passes", ["no-such-pass", "cse; touch made", "cse $(touch made)", "cse -o made", "cse\0"])
def test_a_wrong_pipeline_is_an_error_and_stays_text(hand_over, passes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = ir.parse("func.func private @kept()")
    with pytest.raises(ir.Error, match=r"mlir-opt failed on|cannot run"):
        hand_over(module, passes)
    assert "@kept" in str(module) and not list(tmp_path.iterdir())


def test_without_the_program_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ir.Error, match="cannot find mlir-opt; install it"):
        PassManager("mlir-opt{passes=cse}").run(ir.parse(""))
