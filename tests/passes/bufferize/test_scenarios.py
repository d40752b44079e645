"""Whole programs, lowered by the pipelines that their first lines give and by `--lower-to-llvm`."""

import re
import subprocess
from pathlib import Path

import pytest

from odsgen import ir, rewrite


def program(name):
    """The module, and the passes in its opening comment."""
    text = (Path(__file__).parent / "programs" / f"{name}.mlir").read_text()
    flags = re.findall(r" --?([a-z][\w-]+)(?:=(\S+))?", text.split("\nfunc.func")[0].split("|")[0])
    return ir.parse(text), [f"{flag}{{{options}}}" for flag, options in flags]


def lowered(module, passes):
    rewrite.PassManager(",".join(passes)).run(module)
    return module


@pytest.mark.parametrize("passes", [None, ["lower-to-llvm"]])
@pytest.mark.parametrize(
    ("name", "type", "printed"), [("insert_loop", "f32", "1.302900e+01"), ("parallel_copy", "i32", "10")]
)
def test_the_program_runs(run_module, name, type, printed, passes):
    module, own = program(name)
    assert run_module(lowered(module, passes or own), type).strip() == printed


def test_the_loop_neither_allocates_nor_copies():
    module, passes = program("insert_loop")
    (loop,) = (op for op in lowered(module, passes[:1]).walk() if op.name == "scf.for")
    assert [op.name for op in loop.region.entry] == ["memref.load", "memref.load", "memref.store", "scf.yield"]


@pytest.mark.parametrize(
    ("missing", "op"),
    [("finalize-memref-to-llvm", "memref."), ("convert-linalg-to-loops", "linalg.fill"), ("one-shot-bufferize", "")],
)
def test_a_missing_pass_is_named(missing, op):
    module, passes = program("insert_loop")
    with pytest.raises(ir.Error, match=f"(?s)'{op}.*{missing}"):
        lowered(module, [each for each in passes if not each.startswith(missing)])


def test_no_shape_op_is_left(llvm_tool):
    text = str(lowered(*program("shape_of")))
    assert "shape." not in text
    subprocess.run([llvm_tool("mlir-opt")], input=text, text=True, capture_output=True, check=True)


@pytest.mark.parametrize(
    ("retired", "successor"),
    [
        ("tensor-bufferize", "one-shot-bufferize"),
        ("arith-bufferize", "one-shot-bufferize"),
        ("linalg-bufferize", "one-shot-bufferize"),
        ("func-bufferize", "one-shot-bufferize=bufferize-function-boundaries"),
        ("convert-scf-to-std", "convert-scf-to-cf"),
        ("convert-std-to-llvm", "convert-to-llvm"),
    ],
)
def test_a_retired_pass_names_its_successor(retired, successor):
    with pytest.raises(rewrite.PipelineError, match=f"use --{successor}"):
        rewrite.PassManager(retired)
