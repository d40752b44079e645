"""`--lower-affine` gives what MLIR's pass gives: the same text, or ops that compute the same."""

import subprocess

import pytest

from odsgen import ir

SAME_TEXT = """
func.func @f(%n: index, %x: f32, %m: memref<?x?xf32>, %fast: memref<8xf32, 1>, %tag: memref<2xi32>) -> f32 {
  %sum = affine.for %i = max affine_map<()[s0] -> (0, s0 - 9)>()[%n] to %n step 2 iter_args(%so_far = %x) -> f32 {
    %a = affine.apply affine_map<(d0)[s0] -> (d0 mod 3 + s0 floordiv 4 - d0 ceildiv 5)>(%i)[%n]
    %element = affine.load %m[%a, %i * 2] : memref<?x?xf32>
    %kept = affine.if affine_set<(d0)[s0] : (s0 - d0 - 2 >= 0, d0 - 4 == 0)>(%i)[%n] -> f32 {
      affine.yield %element : f32
    } else {
      affine.yield %so_far : f32
    }
    affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) {
      affine.prefetch %m[%i + 1, 0], read, locality<2>, data : memref<?x?xf32>
    } else {
      affine.store %kept, %m[%i, 1] : memref<?x?xf32>
    }
    %four = affine.vector_load %m[%i, 4] : memref<?x?xf32>, vector<4xf32>
    affine.vector_store %four, %m[%i, 8] : memref<?x?xf32>, vector<4xf32>
    affine.dma_start %m[%i, 2], %fast[0], %tag[%i mod 2], %n, %n, %i : memref<?x?xf32>, memref<8xf32, 1>, memref<2xi32>
    affine.dma_wait %tag[%i mod 2], %n : memref<2xi32>
    affine.yield %kept : f32
  }
  %r:2 = affine.parallel (%i, %j) = (0, 1) to (min(symbol(%n), 8), 9) step (1, 2) reduce ("addf", "maximumf")
      -> (f32, f32) {
    %element = affine.load %m[%i, %j] : memref<?x?xf32>
    affine.yield %element, %sum : f32, f32
  }
  return %r#1 : f32
}
"""

PROGRAM = """
func.func @divide(%n: index) {
  affine.for %i = -7 to 8 {
    %a = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%n]
    %b = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%i)[%n]
    %c = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%i)[%n]
    %d = affine.min affine_map<(d0)[s0] -> (d0, s0, 2 - d0)>(%i)[%n]
    %e = affine.max affine_map<(d0)[s0] -> (d0, -s0)>(%i)[%n]
    %parts:3 = affine.delinearize_index %i into (2, %n) : index, index, index
    %pair:2 = affine.delinearize_index %i into (%n, 4) : index, index
    %one = affine.delinearize_index %i into (5) : index
    %joined = affine.linearize_index [%a, %b, %c] by (9, %n, 5) : index
    %open = affine.linearize_index [%i, %a] by (%n) : index
    SHOW
  }
  return
}
func.func @main() {
  %three = arith.constant 3 : index
  call @divide(%three) : (index) -> ()
  %r:4 = affine.parallel (%i, %j) = (1, 2) to (4, 7) step (1, 2) reduce ("addi", "muli", "andi", "ori")
      -> (i64, i64, i64, i64) {
    %at = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%i, %j)
    %x = arith.index_cast %at : index to i64
    affine.yield %x, %x, %x, %x : i64, i64, i64, i64
  }
  call @show(%r#0) : (i64) -> ()
  call @show(%r#1) : (i64) -> ()
  call @show(%r#2) : (i64) -> ()
  call @show(%r#3) : (i64) -> ()
  %f:2 = affine.parallel (%i) = (2) to (5) reduce ("mulf", "minimumf") -> (f64, f64) {
    %whole = arith.index_cast %i : index to i64
    %x = arith.sitofp %whole : i64 to f64
    affine.yield %x, %x : f64, f64
  }
  call @show_float(%f#0) : (f64) -> ()
  call @show_float(%f#1) : (f64) -> ()
  return
}
"""
SHOWN = ("a", "b", "c", "d", "e", "parts#0", "parts#1", "parts#2", "pair#0", "pair#1", "one", "joined", "open")
DECLARATIONS = """
func.func private @show(i64)
func.func private @show_index(index)
func.func private @show_float(f64)
"""


@pytest.fixture
def lowered_by_mlir(llvm_tool):
    command = [llvm_tool("mlir-opt"), "--lower-affine"]
    return lambda text: subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def test_the_text_is_mlirs(lower, lowered_by_mlir):
    assert lower(SAME_TEXT, "lower-affine").rstrip() == lowered_by_mlir(SAME_TEXT).rstrip()


def test_the_ops_compute_what_mlirs_do(execute, lowered_by_mlir):
    program = PROGRAM.replace("SHOW", "\n".join(f"func.call @show_index(%{name}) : (index) -> ()" for name in SHOWN))
    lines = lowered_by_mlir(program + DECLARATIONS).rstrip().splitlines()[1:-1]
    expected = execute("\n".join(line for line in lines if "private" not in line)).stdout
    assert len(expected.splitlines()) == 15 * len(SHOWN) + 6
    assert execute(program, "lower-to-llvm").stdout == expected


def test_a_nest_of_no_loops_runs_once(execute):
    program = """func.func @main() {
      %seven = arith.constant 7 : i64
      affine.parallel () = () to () { func.call @show(%seven) : (i64) -> () }
      return
    }"""
    assert execute(program, "lower-to-llvm").stdout == "7\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("affine.apply affine_map<(d0) -> (d0 mod 0)>(%n)", "divides by a constant that is not positive in 'map'"),
        ("affine.if affine_set<(d0) : (d0 floordiv -2 >= 0)>(%n) {}", "not positive in 'condition'"),
        (
            'affine.parallel (%i) = (0) to (4) reduce ("assign") -> index { affine.yield %n : index }',
            "arith has no op for the reduction 'assign'",
        ),
    ],
)
def test_what_has_no_meaning_in_arith_is_an_error(lower, body, message):
    with pytest.raises(ir.Error, match=message):
        lower(f"func.func @f(%n: index) {{\n{body}\nreturn\n}}", "lower-affine")
