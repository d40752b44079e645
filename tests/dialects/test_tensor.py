"""What the tensor dialect refuses and prints, and what its builders infer."""

import re
import subprocess

import pytest

from odsgen import ir
from odsgen.hooks.prelude.views import mixed_list
from odsgen.hooks.tensor import build_extract_slice
from odsgen_dialects import tensor

ARGUMENTS = {
    "i": "index",
    "f": "f32",
    "t": "tensor<4xf32>",
    "g": "tensor<8x4xf32>",
    "at": "tensor<3x1xindex>",
    "s": "tensor<2xindex>",
}


def in_function(body):
    arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}\n"


def slice_of(lists, result):
    return f"tensor.extract_slice %g{lists} : tensor<8x4xf32> to tensor<{result}>"


def collapse(groups, result):
    return f"tensor.collapse_shape %g {groups} : tensor<8x4xf32> into tensor<{result}>"


def gather(dims, result):
    return f"tensor.gather %g[%at] gather_dims({dims}) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<{result}>"


def concat(dim, result):
    return f"tensor.concat dim({dim}) %g, %g : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<{result}>"


def pad(lists, result, arguments="%j: index"):
    return f"tensor.pad %t {lists} {{ ^bb0({arguments}): tensor.yield %f : f32 }} : tensor<4xf32> to tensor<{result}>"


REFUSED = [
    ("tensor.cast %t : tensor<4xf32> to tensor<5xf32>", "are cast incompatible"),
    ("tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>", "are cast incompatible"),
    ("tensor.extract %t[] : tensor<4xf32>", "needs 1 indices, but has 0"),
    ("tensor.insert %f into %t[%i, %i] : tensor<4xf32>", "needs 1 indices, but has 2"),
    ("tensor.empty() : tensor<?xf32>", "dynamic sizes, has 0, expected 1"),
    ("tensor.splat %f[%i] : tensor<4xf32>", "dynamic sizes, has 1, expected 0"),
    (slice_of("[0] [1, 4] [1, 1]", "4xf32"), "expected 2 entries in 'static_offsets', but got 1"),
    (slice_of("[-1, 0] [1, 4] [1, 1]", "4xf32"), "offsets to be non-negative"),
    (slice_of("[0, 0] [-1, 4] [1, 1]", "4xf32"), "sizes to be non-negative"),
    (slice_of("[0, 0] [%i, 4] [1, 1]", "4xf32"), "the slice's sizes, [?, 4]"),
    (slice_of("[0, 0] [1, 4] [1, 1]", "4xi32"), "the same element type"),
    (slice_of("[8, 0] [%i, 4] [1, 1]", "?x4xf32"), "offset 8 is out of bounds"),
    (slice_of("[0, 0] [1, 3] [1, 2]", "3xf32"), "reaches position 4 in a dimension of size 4"),
    (slice_of("[0, 99999999999999999999] [1, 4] [1, 1]", "4xf32"), "integer value too large"),
    ("tensor.insert_slice %t into %g[0, 1] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>", "out of bounds"),
    ("tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>", "parallel results"),
    (collapse("[[0], [1], [2]]", "8x4x1xf32"), "at least the rank of"),
    (collapse("[[0], [1]]", "32xf32"), "expected 1 reassociation groups, but got 2"),
    (collapse("[[1, 0]]", "32xf32"), "once, in order"),
    (collapse("[[0, 1], []]", "32x1xf32"), "must not be empty"),
    (collapse("[[0, 1]]", "?xf32"), "the collapsed shape to be [32]"),
    ("tensor.expand_shape %t [[0, 1]] output_shape [2] : tensor<4xf32> into tensor<2x2xf32>", "expected 2 entries"),
    ("tensor.reshape %t(%s) : (tensor<4xf32>, tensor<2xindex>) -> tensor<4xf32>", "of static length 1"),
    ("tensor.reshape %t(%s) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>", "the same number of elements"),
    (gather("[2]", "3x4xf32"), "in increasing order"),
    (gather("[0, 1]", "3xf32"), "to have size 2"),
    (gather("[0]", "3x8xf32"), "expected 'tensor<3x1x4xf32>' or 'tensor<3x4xf32>'"),
    (
        "%r = " + gather("[0]", "3x4xf32") + "\ntensor.scatter %r into %g[%at] scatter_dims([0])"
        ": (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>",
        "requires 'unique'",
    ),
    ("tensor.concat dim(0) : () -> tensor<0xf32>", "at least one input"),
    (concat(0, "16xf32"), "the rank and element type of"),
    (concat(2, "16x4xf32"), "cannot join along dimension 2"),
    (concat(0, "16x5xf32"), "agree on the size of dimension 1"),
    (concat(0, "15x4xf32"), "to have size 16"),
    (pad("low[] high[1]", "5xf32"), "expected 1 entries in 'static_low'"),
    (pad("low[1] high[1]", "6x1xf32"), "to have rank 1"),
    (pad("low[1] high[1]", "?xf32"), "a padded size of 6, but got ?"),
    (pad("low[1] high[1]", "6xf32", "%j: i32"), "to take 1 indices"),
    ("tensor.generate { ^bb0(%j: index): tensor.yield %f : f32 } : tensor<4xi32>", "to yield 'i32'"),
    ("tensor.generate { ^bb0(%j: index): tensor.yield %f : f32 } : tensor<?xf32>", "dynamic sizes, has 0"),
]
PRINTED_AS_WRITTEN = [
    slice_of("[%i, 3] [1, 4] [1, -1]", "4xf32"),
    slice_of("[0, 0] [0, %i] [1, 1]", "0x?xf32"),
    gather("[1]", "3x8x1xf32"),
    concat(1, "?x8xf32"),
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


def test_slices_from_mixed_lists(values):
    i, grid = values["i"], values["g"]
    row = build_extract_slice(grid, [i, 0], [1, 4], [1, 1], shape=[4])
    assert str(row.result.type) == "tensor<4xf32>"
    assert mixed_list(row.offsets, row.static_offsets) == [i, 0]
    assert str(build_extract_slice(grid, [0, 0], [i, 2], [1, 2]).result.type) == "tensor<?x2xf32>"


def test_named_builders_infer_types(values):
    grid = values["g"]
    assert str(tensor.ExtractSliceOp.static(grid, [0, 0], [2, 3], [1, 1]).result.type) == "tensor<2x3xf32>"
    assert str(tensor.CollapseShapeOp.inferred(grid, [[0, 1]]).result.type) == "tensor<32xf32>"
    assert str(tensor.ExpandShapeOp.inferred(values["t"], [[0, 1]], [], [2, 2]).result.type) == "tensor<2x2xf32>"
    assert str(tensor.EmptyOp.of_shape([ir.DYNAMIC], values["f"].type, [values["i"]]).result.type) == "tensor<?xf32>"


def test_generate_makes_its_block(values):
    op = tensor.GenerateOp(values["g"].type, [])
    assert [str(argument.type) for argument in op.body.blocks[0].arguments] == ["index", "index"]
    with ir.InsertionPoint(op.body.blocks[0]):
        tensor.YieldOp(values["f"])


def generic_pad(low, segments):
    return in_function(
        f'"tensor.pad"(%t, %i) <{{operandSegmentSizes = array<i32: {segments}>, static_low = array<i64: {low}>, '
        "static_high = array<i64: 0>}> ({ ^bb0(%j: index): tensor.yield %f : f32 }) "
        ": (tensor<4xf32>, index) -> tensor<5xf32>"
    )


def test_pad_keeps_a_spare_operand_but_refuses_a_missing_one():
    assert '"tensor.pad"(' in ir.to_text(ir.parse(generic_pad(1, "1, 1, 0")))
    with pytest.raises(ir.Error, match="expected 1 values in 'low', but got 0"):
        ir.parse(generic_pad(ir.DYNAMIC, "1, 0, 1"))
