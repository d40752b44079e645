"""What the memref dialect refuses and prints, and what its builders infer."""

import re
import subprocess
from contextlib import nullcontext

import pytest

from odsgen import ir
from odsgen.hooks.memref import build_subview
from odsgen_dialects import memref, prelude

ARGUMENTS = {
    "i": "index",
    "f": "f32",
    "n": "i32",
    "m": "memref<4xf32>",
    "g": "memref<8x4xf32>",
    "z": "memref<i32>",
    "s": "memref<2xindex>",
    "bytes": "memref<64xi8>",
    "gaps": "memref<2x2xf32, strided<[8, 1]>>",
    "tiled": "memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>",
}


def in_function(body):
    arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}\n"


def convert(op, source, middle, result, word="to"):
    return f"memref.{op} %{source}{middle} : {ARGUMENTS[source]} {word} memref<{result}>"


def reinterpret(result):
    return convert("reinterpret_cast", "m", " to offset: [1], sizes: [2], strides: [1]", result)


def atomic(argument, body):
    return f"memref.generic_atomic_rmw %m[%i] : memref<4xf32> {{\n^bb0(%v: {argument}):\n{body}\n}}"


def in_module(text):
    return f"builtin.module {{\n{text}\n}}"


def global_with(type, value):
    return in_module(
        f'"memref.global"() <{{sym_name = "a", type = memref<{type}>, initial_value = {value}}}> : () -> ()'
    )


def dma(operands):
    types = ", ".join(ARGUMENTS[name] for name in operands.split())
    return f'"memref.dma_start"(%{", %".join(operands.split())}) : ({types}) -> ()'


REFUSED = [
    ("memref.alloc() : memref<?xf32>", "dynamic sizes, has 0, expected 1"),
    ("memref.alloc() : memref<4xf32, strided<[?], offset: ?>>", "needs 2 symbol operands"),
    ("memref.alloca() {alignment = 3} : memref<f32>", "a power of two"),
    (convert("realloc", "m", "", "?xf32"), "needs a size operand"),
    (convert("realloc", "m", "(%i)", "8xf32"), "takes no size operand"),
    (convert("realloc", "m", "", "8xf32, 1"), "the same memory space"),
    (convert("realloc", "m", "", "8xi32"), "the same element type"),
    (convert("realloc", "m", "", "8xf32, strided<[2]>"), "the identity layout"),
    ("memref.alloca_scope -> (f32) { memref.alloca_scope.return %i : index }", "a region yields ('index')"),
    (in_module("memref.global @a : memref<?xf32>"), "static shaped memref"),
    (in_module('memref.global @a : memref<f32> = "text"'), "a unit or elements attribute"),
    (global_with("?xf32", "unit"), "static shaped memref"),
    (global_with("f32", "1"), "a unit or elements attribute"),
    (global_with("2xf32", "dense<1.0> : tensor<3xf32>"), "the shape and element type of"),
    ("memref.get_global @f : memref<f32>", "does not reference a valid global"),
    (in_module("memref.global @a : memref<i8>\nmemref.get_global @a : memref<f32>"), "does not match type"),
    ("memref.load %m[] : memref<4xf32>", "needs 1 indices"),
    ("memref.store %f, %g[%i] : memref<8x4xf32>", "needs 2 indices"),
    ("memref.copy %m, %g : memref<4xf32> to memref<8x4xf32>", "the same shape for all operands"),
    ("memref.prefetch %m[%i], peek, locality<0>, data : memref<4xf32>", "expected 'write' or 'read'"),
    ("memref.prefetch %m[%i], read, locality<4>, data : memref<4xf32>", "maximum value is 3"),
    ("memref.atomic_rmw addi %f, %m[%i] : (f32, memref<4xf32>) -> f32", "expects an integer type"),
    ("memref.atomic_rmw mulf %n, %z[] : (i32, memref<i32>) -> i32", "expects a floating-point type"),
    (atomic("i32", "memref.atomic_yield %f : f32"), "to take one 'f32'"),
    (atomic("f32", "memref.atomic_yield %n : i32"), "yields 'i32'"),
    (atomic("f32", "memref.store %v, %m[%i] : memref<4xf32>\nmemref.atomic_yield %v : f32"), "side effects"),
    (dma("m z i z"), "a source and a destination"),
    (dma("z z f z"), "the number of elements"),
    (dma("z z i m"), "a tag memref"),
    (dma("z z i z i"), "nothing after the tag"),
    ("memref.dma_start %z[], %z[], %i, %z[] : memref<i32>", "expected 3 types"),
    ("memref.dma_wait %z[%i], %i : memref<i32>", "needs 0 indices"),
    ("memref.assume_alignment %m, 12 : memref<4xf32>", "power of 2"),
    ('"memref.distinct_objects"() : () -> ()', "at least one operand"),
    ('"memref.distinct_objects"(%m) : (memref<4xf32>) -> memref<?xf32>', "must match"),
    ("memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index", "incompatible with return type(s)"),
    (convert("cast", "m", "", "4xf32, strided<[2]>"), "are cast incompatible"),
    (convert("cast", "m", "", "*xf32, 1"), "are cast incompatible"),
    (convert("cast", "tiled", "", "4xf32, strided<[?], offset: ?>"), "are cast incompatible"),
    (convert("memory_space_cast", "m", "", "?xf32, 1"), "are cast incompatible"),
    (reinterpret("3xf32, strided<[1], offset: 1>"), "size 2 instead of 3"),
    (reinterpret("2xf32"), "offset 1 instead of 0"),
    (reinterpret("2xf32, strided<[2], offset: 1>"), "stride 1 instead of 2"),
    (convert("view", "bytes", "[%i][]", "?xf32"), "dynamic sizes, has 0"),
    (convert("subview", "tiled", "[0] [2] [1]", "2xf32"), "a strided layout"),
    (convert("subview", "g", "[1, 0] [1, 4] [1, 1]", "4xf32"), "strided<[4, 1], offset: 4>"),
    (convert("subview", "g", "[0, 0] [4, 1] [1, 1]", "4xf32"), "expected the layout of"),
    ("memref.reshape %m(%s) : (memref<4xf32>, memref<2xindex>) -> memref<4xf32>", "of static length 1"),
    (convert("expand_shape", "z", " [] output_shape [2]", "2xi32", "into"), "to sizes of 1"),
    (convert("expand_shape", "m", " [[0, 1]] output_shape [2, 2]", "2x2xf32, 1", "into"), "the result type"),
    (convert("expand_shape", "m", " [[0, 1]] output_shape [4, 1]", "2x2xf32", "into"), "the output size 4"),
    (convert("collapse_shape", "m", " []", "f32", "into"), "to rank 0"),
    (convert("collapse_shape", "gaps", " [[0, 1]]", "4xf32, strided<[1]>", "into"), "not contiguous"),
    (convert("collapse_shape", "g", " [[0, 1]]", "32xf32, strided<[2]>", "into"), "the result type"),
    (convert("transpose", "g", " (a, b) -> (a, a)", "8x8xf32"), "expected a permutation"),
    (convert("transpose", "g", " (a, b) -> (b, a)", "4x8xf32"), "equivalent to"),
]
PRINTED_AS_WRITTEN = [
    # Of two dimensions of size 1, the strides say which is kept.
    convert("subview", "g", "[0, 0] [1, 1] [1, 1]", "1xf32, strided<[4]>"),
    convert("subview", "g", "[0, 0] [1, 1] [1, 1]", "1xf32, strided<[1]>"),
    convert("cast", "g", "", "?x4xf32, strided<[?, 1], offset: ?>"),
    convert("transpose", "g", " (d0, d1) -> (d0, d1)", "8x4xf32"),
    # MLIR prints these attributes but cannot read them.
    "memref.prefetch %m[%i], write, locality<1>, instr {user.note} : memref<4xf32>",
    "memref.dma_start %m[%i], %z[], %i, %z[], %i, %i {user.note} : memref<4xf32>, memref<i32>, memref<i32>",
]


@pytest.mark.parametrize(("body", "message"), REFUSED)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(in_function(body))


def test_mlir_refuses_the_same(llvm_tool):
    batch = "// -----\n".join(in_function(body) for body, _ in REFUSED)
    command = [llvm_tool("mlir-opt"), "--split-input-file"]
    done = subprocess.run(command, input=batch, capture_output=True, text=True, check=False)
    assert [chunk.strip() for chunk in done.stdout.split("// -----")] == [""] * len(REFUSED)


@pytest.mark.parametrize("body", PRINTED_AS_WRITTEN)
def test_prints_as_written(body):
    assert re.sub(r"%\w+", "%", body) in re.sub(r"%\w+", "%", ir.to_text(ir.parse(in_function(body))))


@pytest.fixture
def values():
    """The arguments of a function, by name. What the test builds goes into that function, and must verify."""
    module = ir.parse(in_function(""))
    block = module.regions[0].blocks[0].first_op.body.blocks[0]
    with ir.InsertionPoint(block.last_op):
        yield dict(zip(ARGUMENTS, block.arguments, strict=True))
    module.verify()


def test_alloca_needs_a_scope():
    with pytest.raises(ir.Error, match="AutomaticAllocationScope"):
        ir.parse("memref.alloca() : memref<f32>")


def test_a_global_keeps_the_type_of_an_unusual_initial_value():
    assert "vector<2xf32>" in ir.to_text(ir.parse(global_with("2xf32", "dense<1.0> : vector<2xf32>")))


def test_a_transpose_defines_no_alias_for_its_map():
    assert "#map =" not in ir.to_text(
        ir.parse(f"func.func @f(%g: memref<8x4xf32>) {{ {PRINTED_AS_WRITTEN[3]} return }}")
    )


@pytest.mark.parametrize(
    ("layout", "fits"),
    [
        ("strided<[?, 1]>", True),
        ("affine_map<(i, j)[s] -> (i * s + j)>", True),
        ("affine_map<(i, j)[s, t] -> (i * t + j)>", False),
        ("affine_map<(i, j)[s] -> (i * s * 2 + j)>", False),
        ("affine_map<(i, j) -> (i, j)>", False),
    ],
)
def test_a_transposed_layout_is_compared_with_its_symbols(layout, fits):
    source = "memref<?x?xf32, strided<[1, ?]>>"
    op = f"memref.transpose %m (i, j) -> (j, i) : {source} to memref<?x?xf32, {layout}>"
    with nullcontext() if fits else pytest.raises(ir.Error, match="expected a result type equivalent to"):
        ir.parse(f"func.func @f(%m: {source}) {{ {op} return }}")


def test_subview_from_mixed_lists(values):
    i, grid = values["i"], values["g"]
    column = build_subview(grid, [0, i], [8, 1], [1, 1], shape=[8])
    assert str(column.result.type) == "memref<8xf32, strided<[4], offset: ?>>"
    assert prelude.ViewLikeOpInterface.of(column).view_source() is grid
    with pytest.raises(ValueError, match="do not give a subview"):
        build_subview(grid, [0], [1], [1])


def test_named_builders_infer_types(values):
    grid = values["g"]
    corner = memref.SubViewOp.static(grid, [1, 2], [2, 2], [2, 1])
    assert str(corner.result.type) == "memref<2x2xf32, strided<[8, 1], offset: 6>>"
    assert str(memref.CollapseShapeOp.inferred(grid, [[0, 1]]).result.type) == "memref<32xf32>"
    wider = memref.ExpandShapeOp.inferred(values["gaps"], [[0], [1, 2]], [], [2, 2, 1])
    assert str(wider.result.type) == "memref<2x2x1xf32, strided<[8, 1, 1]>>"
    assert len(memref.ExtractStridedMetadataOp(grid).strides) == 2
