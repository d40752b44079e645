"""What the bufferization dialect refuses and prints, and what its builders infer."""

import re
import subprocess

import pytest

from odsgen import ir
from odsgen_dialects import bufferization, prelude

ARGUMENTS = {
    "i": "index",
    "c": "i1",
    "t": "tensor<4xf32>",
    "long": "tensor<5xf32>",
    "m": "memref<4xf32>",
    "v": "vector<4xf32>",
}


def in_function(body):
    arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}\n"


def materialize(words, dest, result="()"):
    signature = f"(tensor<4xf32>, {ARGUMENTS[dest]}) -> {result}"
    return f"bufferization.materialize_in_destination %t in {words}%{dest} : {signature}"


REFUSED = [
    ("bufferization.alloc_tensor(%i) copy(%t) : tensor<4xf32>", "takes no dynamic sizes"),
    ("bufferization.alloc_tensor() : tensor<?xf32>", "a size for each dynamic dimension"),
    (
        '"bufferization.alloc_tensor"(%t) <{operandSegmentSizes = array<i32: 0, 1, 0>}> '
        ": (tensor<4xf32>) -> tensor<?xf32>",
        "to have the result's type",
    ),
    ("bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>", "tensor and buffer types match"),
    ("bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>", "tensor and buffer types match"),
    (materialize("", "v"), "must be a tensor or a memref"),
    (materialize("restrict ", "t", "tensor<4xf32>"), "'restrict' is valid only"),
    (materialize("", "m"), "'writable' must be given"),
    (materialize("", "long", "tensor<5xf32>"), "compatible shapes"),
    (materialize("", "t"), "those of the tensor destinations"),
    ("bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)", "1 memrefs to free, but 2 conditions"),
    (
        '"bufferization.dealloc"(%m) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (memref<4xf32>) -> ()',
        "retains 1 memrefs, but has 0 results",
    ),
    ("builtin.module { func.func @g(%x: tensor<f32> {bufferization.writable = 1}) { return } }", "writable"),
    ('builtin.module { func.func private @g(tensor<f32> {bufferization.access = "all"}) }', "access"),
    ("builtin.module { func.func private @g(tensor<f32> {bufferization.buffer_layout = 1}) }", "buffer_layout"),
]
PRINTED_AS_WRITTEN = [
    "bufferization.alloc_tensor() copy(%t) size_hint=%i {memory_space = 1 : i64} : tensor<4xf32>",
    "bufferization.dealloc (%m : memref<4xf32>) if (%c) retain (%m : memref<4xf32>)",
    materialize("restrict writable ", "m"),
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


def test_dealloc_has_a_result_for_each_retained_memref(values):
    op = bufferization.DeallocOp([values["m"]], [values["c"]], [values["m"], values["m"]])
    assert [str(result.type) for result in op.results] == ["i1", "i1"]


@pytest.mark.parametrize(
    ("body", "writes"), [(materialize("writable ", "m"), 1), (materialize("", "t", "tensor<4xf32>"), 0)]
)
def test_materializing_writes_only_to_a_memref(body, writes):
    op = ir.parse(in_function(body)).regions[0].blocks[0].first_op.body.blocks[0].first_op
    assert len(prelude.MemoryEffectOpInterface.of(op).written_values()) == writes


def test_only_an_op_that_allocates_or_frees_is_left_to_the_program():
    text = "func.func @f(%m: memref<f32>) {{\n{} {{bufferization.manual_deallocation}} : memref<f32>\nreturn\n}}"
    for op in "%0 = memref.alloc()", "memref.dealloc %m":
        assert "manual_deallocation" in str(ir.parse(text.format(op)))
    with pytest.raises(ir.VerificationError, match="only on ops that allocate or free"):
        ir.parse(text.format("%0 = memref.load %m[]"))
