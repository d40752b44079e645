"""What a type checker accepts of a front end, and what it refuses."""

import subprocess
import sys
from pathlib import Path

import pytest

# Under --strict, an ignore that is not needed is an error too.
PROGRAM = """
from typing import assert_type

import numpy as np

from odsgen import frontend, ir
from odsgen_dialects import arith, builtin, func, memref, prelude, tensor


class Wrapper:
    def __init__(self, value: ir.Value) -> None:
        self.value = value

    def __ir_value__(self) -> ir.Value:
        return self.value


def edit(x: ir.Value, word: str, keyword: arith.CmpFPredicate.Keyword, function: func.FuncOp) -> ir.Type:
    module: builtin.ModuleOp = ir.parse("")
    ir.parse("").body  # type: ignore[union-attr]
    (compare,) = module.walk(arith.CmpFOp)
    assert_type(compare.predicate, arith.CmpFPredicate)
    compare.predicate = "ogt"
    compare.predicate = keyword
    compare.predicate = "greater"  # type: ignore[assignment]
    compare.predicate = None  # type: ignore[assignment]
    compare.fastmath = None
    compare.lhs, compare.rhs = Wrapper(x), np.float32(2)
    assert_type(compare.lhs, ir.Value)
    compare.rhs = "2"  # type: ignore[assignment]
    compare.result = x  # type: ignore[misc]
    match compare:
        case arith.CmpFOp(predicate, lhs):
            assert_type((predicate, lhs), tuple[arith.CmpFPredicate, ir.Value])
    for loop in module.walk(prelude.LoopLikeOpInterface):
        loop.loop_regions()
    arith.cmpf(word, frontend.Variable(x), 1)
    memref.dealloc(1)  # type: ignore[arg-type]
    assert_type(tensor.extract_slice(x, [x, 0], [1, 4], [1, 1]), ir.Value[ir.RankedTensorType])
    tensor.extract_slice(x.type, x, [x], [], [], [ir.DYNAMIC], [1], [1])
    tensor.extract_slice(x, [x])  # type: ignore[call-overload]
    function.function_type.value.shape  # type: ignore[union-attr]
    return function.function_type.value.inputs[0]


def reassign(function: func.FuncOp, plain: ir.TypeAttr, operand: ir.Operand) -> None:
    op = ir.parse("")
    op = function
    signature = function.function_type
    signature = plain
    attributes = function.arg_attrs
    attributes = ir.ArrayAttr.get([signature])
    arith.addi(operand, op)
"""


@pytest.mark.slow
def test_a_front_end_passes_mypy(tmp_path):
    (path := tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
