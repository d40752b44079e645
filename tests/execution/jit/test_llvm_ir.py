"""The llvm dialect as LLVM IR."""

from pathlib import Path

import pytest
from llvmlite import binding

from odsgen import ir
from odsgen.execution import Engine, to_llvm_ir
from odsgen.rewrite import PassManager

ROOT = Path(__file__).parents[3]

PROGRAM = r"""
llvm.mlir.global internal constant @"a \22text\22\0A"("\22\0A; \\ \FF\00")
llvm.mlir.global internal @grid(dense<[[1.5, 0x7FC00001], [-0.0, 4.0]]> : tensor<2x2xf32>)
  : !llvm.array<2 x array<2 x f32>>
llvm.mlir.global internal @pair() : !llvm.struct<"a \22pair", (i8, ptr)> {
  %0 = llvm.mlir.undef : !llvm.struct<"a \22pair", (i8, ptr)>
  %1 = llvm.mlir.addressof @"a \22text\22\0A" : !llvm.ptr
  %2 = llvm.getelementptr %1[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %3 = llvm.insertvalue %2, %0[1] : !llvm.struct<"a \22pair", (i8, ptr)>
  llvm.return %3 : !llvm.struct<"a \22pair", (i8, ptr)>
}
llvm.func @letter() -> i8 {
  %0 = llvm.mlir.addressof @pair : !llvm.ptr
  %1 = llvm.getelementptr inbounds %0[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"a \22pair", (i8, ptr)>
  %2 = llvm.load %1 : !llvm.ptr -> !llvm.ptr
  %3 = llvm.load %2 : !llvm.ptr -> i8
  llvm.return %3 : i8
}
llvm.func @bits(%i: i64) -> i32 {
  %0 = llvm.mlir.addressof @grid : !llvm.ptr
  %1 = llvm.getelementptr %0[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %2 = llvm.load %1 : !llvm.ptr -> i32
  llvm.return %2 : i32
}
llvm.func @pick(%key: i8, %a: i32, %b: i32) -> i32 {
  llvm.switch %key : i8, ^out(%a : i32) [-1: ^out(%b : i32), 2: ^sum]
^sum:
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %1 = llvm.shufflevector %0, %0 [1, 3, 0] : vector<2xi32>
  %2 = "llvm.intr.vector.reduce.add"(%1) : (vector<3xi32>) -> i32
  llvm.br ^out(%2 : i32)
^never(%x: i32):
  llvm.br ^out(%x : i32)
^out(%r: i32):
  llvm.return %r : i32
}
"""


def test_globals_branches_and_names_mean_what_they_did():
    engine = Engine(ir.parse(PROGRAM), opt_level=0)
    assert chr(engine["letter"]()) == "\\"
    assert [engine["bits"](i) % 2**32 for i in range(3)] == [0x3FC00000, 0x7FC00001, 0x80000000]
    assert [engine["pick"](key, 10, 20) for key in (0, -1, 2)] == [10, 20, 5]
    assert r'@"a \22text\22\0A" = internal constant [8 x i8] c"\22\0A; \5C \FF\00"' in to_llvm_ir(ir.parse(PROGRAM))


@pytest.mark.parametrize("type", ["f16", "bf16", "f32", "f64", "f80", "f128"])
def test_a_float_constant_keeps_its_value(type):
    text = (
        f"llvm.func @f() -> {type} {{\n%0 = llvm.mlir.constant(-0.15625 : {type}) : {type}\nllvm.return %0 : {type} }}"
    )
    assert Engine(ir.parse(text), opt_level=0)["f"]() == -0.15625


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/passes/llvm/programs").glob("*.mlir")), ids=lambda path: path.stem
)
def test_llvm_accepts_what_the_lowerings_make(path):
    shown = {"show": "i64", "show_index": "index", "show_float": "f64"}
    module = ir.parse(path.read_text() + "".join(f"func.func private @{name}({type})" for name, type in shown.items()))
    PassManager("expand-strided-metadata,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts").run(module)
    compiled = binding.parse_assembly(to_llvm_ir(module))
    compiled.verify()
    assert not compiled.get_function("main").is_declaration


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("llvm.func @f() {\n%0 = arith.constant 1 : i8\nllvm.return }", "2:6: .* it is not of the llvm dialect"),
        (r'llvm.func @"a\00"()', "1:1: .* cannot be empty or hold a zero byte"),
        ("llvm.mlir.global @g(dense_resource<gone> : tensor<2xi8>) : !llvm.array<2 x i8>", "not .* given in full"),
    ],
)
def test_what_has_no_translation_is_an_error_at_its_op(text, message):
    with pytest.raises(ir.Error, match=message):
        to_llvm_ir(ir.parse(text))


def test_what_llvm_refuses_is_an_error_at_its_op():
    with pytest.raises(ir.Error, match=r"2:1: error: 'llvm.call_intrinsic' op is refused by LLVM"):
        Engine(ir.parse('llvm.func @f() {\nllvm.call_intrinsic "llvm.absent"() : () -> ()\nllvm.return }'))
