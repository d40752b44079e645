"""Whole programs, lowered and run. A comment after a call of `@show` says what it prints."""

import re
from pathlib import Path

import pytest

from odsgen import ir

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.mlir"))
SEPARATE = [f"convert-{name}-to-llvm" for name in ("cf", "arith", "index", "math", "ub", "func")]
PIPELINES = {
    "at once": ["convert-scf-to-cf", "convert-to-llvm"],
    "memrefs first": ["finalize-memref-to-llvm{use-aligned-alloc}", "convert-scf-to-cf", *SEPARATE],
    "functions first": ["convert-scf-to-cf", *reversed(SEPARATE), "finalize-memref-to-llvm", "canonicalize", "cse"],
}


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_prints_what_its_comments_say(execute, path, pipeline):
    text = path.read_text()
    done = execute(text, ",".join([*PIPELINES[pipeline], "reconcile-unrealized-casts"]))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == " ".join(re.findall(r"-> \(\)  // (.*)", text)).split()


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_lowered_program_reads_back(lower, path):
    shows = "func.func private @show(i64) func.func private @show_index(index) func.func private @show_float(f64)"
    lowered = lower(path.read_text() + shows)
    assert ir.to_text(ir.parse(lowered)) == lowered


def test_the_runner_library_prints_an_unranked_memref(execute):
    done = execute("""
    memref.global constant @g : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.5]]>
    func.func private @printMemrefF32(memref<*xf32>)
    func.func private @printMemref1dF32(memref<?xf32, strided<[?], offset: ?>>) attributes {llvm.emit_c_interface}
    func.func @main() {
      %g = memref.get_global @g : memref<2x3xf32>
      %u = memref.cast %g : memref<2x3xf32> to memref<*xf32>
      call @printMemrefF32(%u) : (memref<*xf32>) -> ()
      %c = memref.reinterpret_cast %u to offset: [2], sizes: [2], strides: [3]
        : memref<*xf32> to memref<2xf32, strided<[3], offset: 2>>
      %any = memref.cast %c : memref<2xf32, strided<[3], offset: 2>> to memref<?xf32, strided<[?], offset: ?>>
      call @printMemref1dF32(%any) : (memref<?xf32, strided<[?], offset: ?>>) -> ()
      return
    }""")
    printed = " ".join(done.stdout.split())
    assert "rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data = [[1, 2, 3], [4, 5, 6.5]]" in printed
    assert "rank = 1 offset = 2 sizes = [2] strides = [3] data = [3, 6.5]" in printed


def test_a_c_interface_takes_and_gives_descriptors_by_pointer(execute, lower):
    callee = lower("""
    func.func @pair(%m: memref<?xi64>, %i: index) -> (memref<?xi64>, i64) attributes {llvm.emit_c_interface} {
      %x = memref.load %m[%i] : memref<?xi64>
      return %m, %x : memref<?xi64>, i64
    }""")
    # Under another name, so that the caller's declaration can reach it only through the interface.
    caller = """
    func.func private @outer(memref<?xi64>, index) -> (memref<?xi64>, i64) attributes {llvm.emit_c_interface}
    memref.global @g : memref<3xi64> = dense<[10, 20, 30]>
    func.func @use() -> i64 {
      %g = memref.get_global @g : memref<3xi64>
      %m = memref.cast %g : memref<3xi64> to memref<?xi64>
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %same, %x = call @outer(%m, %c2) : (memref<?xi64>, index) -> (memref<?xi64>, i64)
      %n = memref.dim %same, %c0 : memref<?xi64>
      %size = arith.index_cast %n : index to i64
      %sum = arith.addi %x, %size : i64
      return %sum : i64
    }"""
    lines = [line for text in (callee, lower(caller)) for line in text.strip().splitlines()[1:-1]]
    linked = "\n".join(line for line in lines if "llvm.func @_mlir_ciface_outer(" not in line)
    main = "func.func @main() { %r = llvm.call @use() : () -> i64 call @show(%r) : (i64) -> () return }"
    assert execute(linked.replace("ciface_outer", "ciface_pair") + main).stdout == "33\n"


def test_a_failed_assertion_prints_its_message_and_aborts(execute):
    done = execute("""
    func.func @main() {
      %true = arith.constant true
      %false = arith.constant false
      cf.assert %true, "first"
      cf.assert %false, "größer"
      cf.assert %false, "third"
      return
    }""")
    assert done.stdout == "größer\n"
    assert done.returncode != 0
