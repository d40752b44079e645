"""What the vector dialect refuses and prints, and what its constructors infer."""

import re
import subprocess

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import vector

ARGUMENTS = {
    "i": "index",
    "f": "f32",
    "v": "vector<4xf32>",
    "s": "vector<[4]xf32>",
    "z": "vector<f32>",
    "g": "vector<2x4xf32>",
    "w": "vector<2x[4]xf32>",
    "pair": "vector<2xf32>",
    "on": "vector<4xi1>",
    "turned": "vector<[4]x2xi1>",
    "places": "vector<4xi32>",
    "m": "memref<?xf32>",
    "grid": "memref<2x4xf32>",
    "gaps": "memref<4xf32, strided<[2]>>",
    "rows": "memref<8xvector<4xf32>>",
    "t": "tensor<?xf32>",
}
MATRIX_BY_VECTOR = ["(i, k)", "(k)", "(i)"]
SWAPPED = "permutation_map = affine_map<(d0, d1) -> (d1, d0)>"
SUM = "vector.reduction <add>, %v : @v into f32"


def in_function(body):
    """`@name` stands for the type of `%name`."""
    arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
    return f"func.func @f({arguments}) {{\n{with_types(body)}\nreturn\n}}\n"


def with_types(body):
    return re.sub(r"@(\w+)", lambda found: ARGUMENTS[found[1]], body)


def maps(results):
    return [f"affine_map<(i, k) -> {each}>" for each in results]


def contract(results=MATRIX_BY_VECTOR, kinds='"parallel", "reduction"', rhs="v", acc="pair"):
    loops = f"{{indexing_maps = [{', '.join(maps(results))}], iterator_types = [{kinds}]}}"
    return f"vector.contract {loops} %g, %{rhs}, %{acc} : @g, @{rhs} into @{acc}"


def sliced(source, offset, size, result):
    lists = f"{{offsets = [{offset}], sizes = [{size}], strides = [1]}}"
    return f"vector.extract_strided_slice %{source} {lists} : @{source} to {result}"


REFUSED = [
    ("vector.extract %v[4] : f32 from @v", "index 4 is out of bounds"),
    ("vector.extract %w[0] : @v from @w", "inferred type(s) 'vector<[4]xf32>'"),
    ("vector.extract %z[] : @z from @z", "expected a scalar"),
    ("vector.insert %f, %g [0] : f32 into @g", "with 1 indices"),
    (sliced("v", 3, 2, "@pair"), "cannot take 2 lanes at offset 3"),
    (sliced("s", 0, 2, "vector<[2]xf32>"), "from a scalable dimension"),
    ("vector.insert_strided_slice %v, %w {offsets = [0, 0], strides = [1]} : @v into @w", "same scalable dimensions"),
    ("vector.scalable.extract %s[1] : @pair from @s", "multiple of the result length"),
    ("vector.broadcast %v : @v to @w", "cannot stretch"),
    ("vector.shuffle %v, %pair [6] : @v, @pair", "index 6 is out of bounds"),
    ("vector.interleave %s, %s : @s -> vector<8xf32>", "double the width"),
    ("vector.transpose %g, [0, 0] : @g to @g", "expected a permutation"),
    ("vector.shape_cast %s : @s to @v", "equally many scalable dimensions"),
    ("vector.bitcast %v : @v to vector<4xindex>", "rows of 128 bits in its source, but of 256"),
    ("vector.reduction <xor>, %v : @v into f32", "cannot combine values of 'f32' by 'xor'"),
    ("vector.multi_reduction <add>, %w, %v [0] : @w to @v", "expected the result type 'vector<[4]xf32>'"),
    ("vector.scan <add>, %g, %v {inclusive = true, reduction_dim = 1} : @g, @v", "initial value of shape [2]"),
    ("vector.outerproduct %s, %v : @s, @v", "second vector to be scalable"),
    (contract(kinds='"parallel", "parallel"'), "expected a reduction"),
    (contract(kinds='"parallel", "window"'), 'but got "window"'),
    (contract(rhs="pair"), "different sizes for loop 1"),
    (contract(["(i, k)", "(k)", "()"], acc="f"), "scalars if every loop is contracted"),
    ("vector.constant_mask [2] : vector<[4]xi1>", "a bound of 0 or 4"),
    ("vector.constant_mask [0, 1] : vector<2x2xi1>", "every bound to be 0"),
    ("vector.create_mask : vector<i1>", "needs 1 bounds"),
    ("vector.mask %on { arith.negf %v : @v } : @on -> @v", "cannot mask 'arith.negf'"),
    (f"vector.mask %turned {{ {SUM} }} : @turned -> f32", "expected a mask of 'vector<4xi1>'"),
    (f"vector.mask %on {{ {contract()} }} : @on -> @pair", "expected a mask of 'vector<2x4xi1>'"),
    (f"vector.mask %on, %f {{ {SUM} }} : @on -> f32", "cannot give 'vector.reduction' a passthru"),
    (f"vector.mask %on {{ {SUM} {SUM} }} : @on", "at most one op"),
    ('vector.mask %on { "vector.outerproduct"(%v, %f) : (@v, f32) -> f32 } : @on -> f32', "cannot tell which mask"),
    ("vector.load %gaps[%i] : @gaps, @pair", "a stride of 1"),
    ("vector.store %g, %m[%i] : @m, @g", "at least the rank"),
    ("vector.maskedstore %m[%i], %on, %pair : @m, @on, @pair", "the same shape"),
    ("vector.gather %f[] [%places], %on, %v : f32, @places, @on, @v into @v", "invalid kind of type"),
    ("vector.type_cast %gaps : @gaps to memref<@v>", "identity layout"),
    ("vector.transfer_read %m[%i], %f : @m, @g", "expected a 'permutation_map'"),
    ("vector.transfer_read %m[%i], %f {in_bounds = [true, true]} : @m, @v", "needs 1 flags"),
    ("vector.transfer_read %m[%i], %f {permutation_map = affine_map<(i) -> (1)>} : @m, @v", "0 or a dimension"),
    ("vector.transfer_read %m[%i], %f : @m, vector<3xi8>", "rows of 24 bits"),
    ("vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : @v, @m", "cannot write along"),
    ("vector.transfer_write %v, %m[%i], : @v, @m", "expected SSA operand"),
    ('vector.print %f : f32 str "both"', "not set when printing strings"),
]
PRINTED_AS_WRITTEN = [
    "vector.extract %g[%i, -1] : vector<1xf32> from @g",
    "vector.load %gaps[%i] : @gaps, vector<1xf32>",
    "vector.transfer_read %rows[%i], %v : @rows, @g",
    "vector.transfer_write %v, %t[%i], %on {a, in_bounds = [true], z} : @v, @t",
    "vector.mask %on, %v { vector.transfer_read %t[%i], %f : @t, @v } {a} : @on -> @v",
    "vector.mask %on { vector.transfer_write %v, %m[%i] : @v, @m } : @on",
    "vector.mask %on { vector.yield } : @on",
    "vector.type_cast %rows : @rows to memref<vector<8x4xf32>>",
    "vector.print punctuation <open>",
]
# MLIR's custom form loses something of each of these, or does not read back.
KEPT_WHOLE = [
    "vector.outerproduct %v, %f {kind = #vector.kind<mul>} : @v, f32",
    '"vector.outerproduct"(%pair, %v) : (@pair, @v) -> @w',
    '"vector.insert"(%f, %v, %i) <{static_position = array<i64: 0>}> : (f32, @v, index) -> @v',
    "vector.mask %on { vector.yield %v, %f : @v, f32 } : @on -> (@v, f32)",
    f"vector.mask %on {{ %sum = {SUM} vector.yield {{a}} %sum : f32 }} : @on -> f32",
]


@pytest.mark.parametrize(("body", "message"), REFUSED)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(in_function(body))


def test_mlir_refuses_and_prints_the_same(llvm_tool):
    # MLIR reads past the end of the type of a masked op that is broken.
    refused = [in_function(body) for body, message in REFUSED if "cannot tell" not in message]
    accepted = [in_function(body) for body in PRINTED_AS_WRITTEN]
    command, batch = [llvm_tool("mlir-opt"), "--split-input-file"], "// -----\n".join(refused + accepted)
    done = subprocess.run(command, input=batch, capture_output=True, text=True, check=False)
    expected = [""] * len(refused) + [ir.to_text(ir.parse(text)).strip() for text in accepted]
    assert [chunk.strip() for chunk in done.stdout.split("// -----")] == expected


@pytest.mark.parametrize("body", PRINTED_AS_WRITTEN)
def test_prints_as_written(body):
    assert re.sub(r"%\w+", "%", with_types(body)) in re.sub(r"%\w+", "%", ir.to_text(ir.parse(in_function(body))))


@pytest.mark.parametrize("body", KEPT_WHOLE)
def test_reads_back_what_mlir_would_lose(body):
    module = ir.parse(in_function(body))
    assert ir.to_text(ir.parse(ir.to_text(module)), generic=True) == ir.to_text(module, generic=True)


def test_the_mask_of_a_transfer_has_the_order_of_the_base():
    ir.parse(in_function(f"vector.transfer_write %w, %grid[%i, %i], %turned {{{SWAPPED}}} : @w, @grid"))
    with pytest.raises(ir.ParseError, match=re.escape("'vector<2x[4]xi1>' vs 'vector<[4]x2xi1>'")):
        ir.parse(in_function("vector.transfer_write %w, %grid[%i, %i], %turned : @w, @grid"))


def test_a_constant_multiple_of_vscale_is_named_for_it():
    lines = ["%n = vector.vscale", "%c = arith.constant 4 : index"]
    pairs = ["%n, %c", "%n, %i", "%i, %c", "%i, %i", "%c, %n"]  # Alike lines share a stencil, but not a name.
    lines += [f"%r{at} = arith.muli {pair} : index" for at, pair in enumerate(pairs)]
    text = ir.to_text(ir.parse(in_function("\n".join(lines))))
    assert re.findall(r"(%\w+) = arith.muli", text) == ["%c4_vscale", "%0", "%1", "%2", "%c4_vscale_0"]


@pytest.mark.parametrize(
    ("body", "stays"),
    [
        ("vector.transfer_write %v, %t[%i] : @v, @t", False),
        ("vector.transfer_write %v, %m[%i] : @v, @m", True),
        ("vector.mask %on { vector.transfer_read %m[%i], %f : @m, @v } : @on -> @v", False),
        ("vector.mask %on { vector.transfer_write %v, %m[%i] : @v, @m } : @on", True),
        ("vector.print %v : @v", True),
    ],
)
def test_an_unused_op_stays_only_if_it_writes_memory(body, stays):
    module = ir.parse(in_function(body))
    rewrite.PassManager("canonicalize").run(module)
    assert ("vector." in ir.to_text(module)) == stays


@pytest.fixture
def values():
    """The arguments of a function, by name. What the test builds goes into that function, and must verify."""
    module = ir.parse(in_function(""))
    block = module.regions[0].blocks[0].first_op.body.blocks[0]
    with ir.InsertionPoint(block.last_op):
        yield dict(zip(ARGUMENTS, block.arguments, strict=True))
    module.verify()


def contraction(g, v, pair, **_):
    indexing = [ir.parse_attribute(text) for text in maps(MATRIX_BY_VECTOR)]
    return vector.ContractionOp(g, v, pair, indexing, ["parallel", "reduction"])


@pytest.mark.parametrize(
    ("build", "types"),
    [
        (lambda w, i, **_: vector.ExtractOp(w, [i], [ir.DYNAMIC]), "@s"),
        (lambda z, **_: vector.ExtractOp.static(z, []), "f32"),
        (lambda s, w, **_: vector.InsertOp.static(s, w, [1]), "@w"),
        (lambda w, **_: vector.ExtractStridedSliceOp(w, [1], [1], [1]), "vector<1x[4]xf32>"),
        (lambda f, **_: vector.FromElementsOp.flat([f, f]), "@pair"),
        (lambda pair, **_: vector.ToElementsOp(pair), "f32, f32"),
        (lambda z, **_: vector.ShuffleOp(z, z, [1, 0]), "@pair"),
        (lambda z, **_: vector.InterleaveOp(z, z), "@pair"),
        (lambda w, **_: vector.DeinterleaveOp(w), "vector<2x[2]xf32>, vector<2x[2]xf32>"),
        (lambda w, **_: vector.TransposeOp(w, [1, 0]), "vector<[4]x2xf32>"),
        (lambda w, **_: vector.BitCastOp.with_element_type(ir.IntegerType.get(8), w), "vector<2x[16]xi8>"),
        (lambda s, **_: vector.ReductionOp("add", s), "f32"),
        (lambda w, s, **_: vector.MultiDimReductionOp("mul", w, s, [0]), "@s"),
        (lambda g, v, **_: vector.ScanOp("add", g, v, 0, True), "@g, @v"),
        (lambda pair, s, **_: vector.OuterProductOp(pair, s), "@w"),
        (contraction, "@pair"),
        (lambda m, i, on, v, **_: vector.MaskedLoadOp(m, [i], on, v), "@v"),
        (lambda t, i, places, on, v, **_: vector.ScatterOp(t, [i], places, on, v), "@t"),
        (lambda m, i, places, on, v, **_: vector.ScatterOp(m, [i], places, on, v), ""),
        (lambda grid, **_: vector.TypeCastOp.whole(grid), "memref<@g>"),
        (lambda grid, i, f, v, on, **_: vector.TransferReadOp.minor(v.type, grid, [i, i], f, on), "@v"),
        (lambda v, t, i, **_: vector.TransferWriteOp.minor(v, t, [i]), "@t"),
        (lambda v, m, i, **_: vector.TransferWriteOp.minor(v, m, [i]), ""),
    ],
)
def test_constructors_infer_result_types(values, build, types):
    assert ", ".join(str(result.type) for result in build(**values).results) == with_types(types)


def test_a_mask_is_built_with_a_block_for_its_op(values):
    op = vector.MaskOp(values["on"], results=[values["f"].type])
    with ir.InsertionPoint(op.maskRegion.entry):
        total = vector.ReductionOp("add", values["v"])
        vector.yield_(total.results)
    assert vector.MaskableOpInterface.of(total).expected_mask_type() is values["on"].type


def test_a_mask_takes_its_result_types_from_a_finished_region(values):
    block = ir.Block()
    with ir.InsertionPoint(block):
        vector.yield_([vector.reduction("add", values["v"])])
    assert [result.type for result in vector.MaskOp(values["on"], maskRegion=ir.Region([block])).results] == [
        values["f"].type
    ]


def test_a_contraction_ignores_a_third_type():
    maps = "[affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]"
    op = f'vector.contract {{indexing_maps = {maps}, iterator_types = ["reduction"]}} %v, %v, %x'
    text = f"func.func @f(%v: vector<2xi8>, %x: i8) {{ {op} : vector<2xi8>, vector<2xi8>, i8 into i8 return }}"
    assert ": vector<2xi8>, vector<2xi8> into i8" in str(ir.parse(text))
