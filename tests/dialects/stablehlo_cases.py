"""StableHLO's bundled examples, edits that make them invalid, and further valid ops."""

from functools import cache
from pathlib import Path

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.examples.snippets import as_file

DEFS = Path(__file__).parents[2] / "defs"


@cache
def definitions():
    """Of the ops of stablehlo, chlo and sdy, by name."""
    compiled = compile_definitions([DEFS / f"{name}.yaml" for name in ("stablehlo", "chlo", "sdy")], Report())
    return {op.name: op for dialect in compiled.dialects for op in dialect.ops}


def examples():
    return list(dict.fromkeys(as_file(example) for op in definitions().values() for example in op.examples))


def edited(name, old, new):
    """The op's first example with each `old` replaced."""
    text = as_file(definitions()[name if "." in name else f"stablehlo.{name}"].examples[0])
    assert old in text
    return text.replace(old, new)


def expanded(snippet):
    """With `T<` for `tensor<`, `B<` for bounds and `Q<` for a quantized type."""
    for short, long in ("T<", "tensor<"), ("B<", "#stablehlo.bounds<"), ("Q<", "!quant.uniform<"):
        snippet = snippet.replace(short, long)
    return as_file(snippet)


# Each result has the type that StableHLO infers.
VALID = [
    "%r = stablehlo.multiply %a, %b : (T<?x?xf32, B<8, 9>>, T<3x?xf32, B<?, 4>>) -> T<3x?xf32, B<?, 4>>",
    "%r = stablehlo.concatenate %a, %b, dim = 0 : (T<?x2xi8, B<3, ?>>, T<4x?xi8>) -> T<?x2xi8, B<7, ?>>",
    "%r = stablehlo.pad %a, %b, low = [1], high = [0], interior = [1] : (T<?xi8, B<3>>, T<i8>) -> T<?xi8, B<6>>",
    "%r = stablehlo.fft %a, type = IRFFT, length = [6] : (T<?x?xcomplex<f64>, B<2, 4>>) -> T<?x6xf64, B<2, ?>>",
    "%r = stablehlo.dot_general %a, %b, batching_dims = [0] x [1], contracting_dims = [] x []"
    " : (T<?x2xf32>, T<5x3xf32>) -> T<3x2x5xf32>",
    "%r = stablehlo.add %a, %b : (T<2xQ<i8:f32, 0.5>>, T<2xQ<i8:f32, 2.0:1>>) -> T<2xQ<i8:f32, 0.5>>",
    "%r = stablehlo.transpose %a, dims = [1, 0] : (T<2x3xQ<i8:f32:0, {1.0, 2.0}>>) -> T<3x2xQ<i8:f32:1, {1.0, 2.0}>>",
    "%n = stablehlo.constant dense<8> : T<i32>\n"
    "%r = stablehlo.set_dimension_size %a, %n, dim = 0 : (T<?xf32, B<8>>, T<i32>) -> T<8xf32>",
    '%r = "stablehlo.if"(%p) ({ stablehlo.return %a : T<?xf32, B<4>> }, { stablehlo.return %b : T<3xf32> })'
    " : (T<i1>) -> T<?xf32, B<4>>",
    "%r = chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : (T<3xf32>, T<?x2xf32>) -> T<3x2xf32>",
    "%r = chlo.broadcast_add %a, %b : (T<?xf32, B<4>>, T<2x1xf32>) -> T<2x?xf32, B<?, 4>>",
    "%r = chlo.broadcast_add %a, %b : (T<*xf32>, T<2xf32>) -> T<*xf32>",
]

# The op, what to replace in its example and with what, and words of the error.
INVALID = [
    ("add", "f32", "i7", "operand #0 must be ranked tensor of"),
    ("abs", "f32", "ui8", "operand #0 must be"),
    ("cosine", "%x : tensor<4xf32>", "%x : (tensor<4xf32>) -> tensor<4xf64>", "compatible types"),
    ("cosine", "%x : tensor<4xf32>", "%x : (tensor<4xf32>, i1) -> tensor<4xf32>", "1 operands present"),
    ("real", "-> tensor<4xf32>", "-> tensor<4xf64>", "inferred type(s) 'tensor<4xf32>'"),
    ("complex", "%im : tensor<4xcomplex<f32>>", "%im : tensor<4xf32>", "complex element type"),
    ("select", "4xi1", "5xi1", "(C1)"),
    ("bitcast_convert", "3x4xui8", "3x2xui8", "make up a wide one"),
    ("reduce_precision", "e5m10", "e5", "format e#m#"),
    ("uniform_quantize", "i8:f32", "i8:f16", "same floats"),
    ("uniform_quantize", "i8:f32, 0.5:3", "i8:f32:0, {0.5}", "result #0 must be"),
    ("iota", "dim = 0", "dim = 2", "(C1)"),
    ("rng", "-> tensor<2x3xf32>", "-> tensor<3x3xf32>", "inferred type(s) 'tensor<2x3xf32>'"),
    ("broadcast_in_dim", "[0]", "[1]", "(C5)"),
    ("reshape", "6xf32", "7xf32", "number of elements"),
    ("transpose", "[1, 0]", "[1, 1]", "(C2)"),
    ("transpose", "<8, ?>", "<?, 8>", "static size cannot have a bound"),
    ("transpose", "<8, ?>", "<8>", "rank 2 cannot have 1 bounds"),
    ("set_dimension_size", "tensor<?xf32, #stablehlo.bounds<8>>", "tensor<9xf32>", "inferred type(s)"),
    ("slice", "0:7:2", "0:9:2", "inside the operand"),
    ("slice", "0:7:2", "0:7:0", "strides are positive"),
    ("dynamic_slice", "[1, 4]", "[5, 4]", "fits in the operand"),
    ("concatenate", "2x4xf32", "3x4xf32", "other sizes agree"),
    ("pad", "[-1]", "[-9]", "no size becomes negative"),
    ("gather", "start_index_map = [0]", "start_index_map = [0, 1]", "index vector has a start"),
    ("gather", "1, 8>", "2, 8>", "more than one element"),
    ("gather", "offset_dims = [1]", "offset_dims = [1], offset_dims = [1]", "duplicated `offset_dims`"),
    ("scatter", "tensor<5xi32>", "tensor<6xi32>", "a window for each index vector"),
    ("dot_general", "8x3x4", "8x5x4", "(C10)"),
    ("dot_general", "-> tensor<8x2x4", "-> tensor<8x4x2", "inferred shape [8, 2, 4]"),
    ("dot_general", "8x3x4xf32", "8x3x4x!quant.uniform<i8:f32, 1.0:3>", "(C15)"),
    ("convolution", "feature_group_count = 1", "feature_group_count = 3", "(C14)"),
    ("convolution", "feature_group_count = 1", "feature_group_count = 0", "whose value is positive"),
    ("convolution", "[0, 1]]", "[0, 3]]", "inferred shape [1, 4, 5, 16]"),
    ("convolution", "[0, 1, i, o]", "[0, 2, i, o]", "dimensions 1 are not specified"),
    ("convolution", "stride =", "step =", "unexpected keyword step"),
    ("fft", "[8]", "[6]", "RFFT takes as many"),
    ("cholesky", "2x4x4", "2x4x3", "square"),
    ("triangular_solve", "left_side = true", "left_side = false", "can be multiplied"),
    ("batch_norm_training", "feature_index = 1", "feature_index = 0", "for each feature"),
    ("reduce", "stablehlo.add", "stablehlo.subtract", "commutative"),
    ("reduce", "tensor<f32>", "tensor<i32>", "cannot start as"),
    ("reduce_window", "window_strides = array<i64: 2, 2>", "window_strides = array<i64: 2>", "window_strides has"),
    ("select_and_scatter", "tensor<3xf32>", "tensor<4xf32>", "for each window"),
    ("sort", "dimension = 0", "dimension = -2", "(C4)"),
    ("map", "i64: 0", "i64: 1", "(C3)"),
    ("case", "?xf32", "5xf32", "has a branch that returns"),
    ("while", "return %more : tensor<i1>", "return %n : tensor<i32>", "returns 'tensor<i1>'"),
    ("get_tuple_element", "[1]", "[2]", "has that element"),
    ("custom_call", "dense<0> : tensor<1xindex>", "dense<1> : tensor<1xindex>", "such a layout"),
    ("custom_call", "output_tuple_indices = [0]", "output_tuple_indices = [1]", "one type"),
    ("custom_call", "lapack_sgetrf_ffi", "Pin", "Pin gives a buffer"),
    ("composite", "my.double", "double", "has a dot"),
    ("composite", "= @double", "= @triple", "is a function"),
    ("all_gather", "[2, 3]", "[2, 4]", "from 0 up"),
    ("all_to_all", "3x4xf32", "3x5xf32", "equal parts"),
    ("reduce_scatter", "scatter_dimension = 0", "use_global_device_ids, scatter_dimension = 0", "a channel"),
    ("collective_permute", "[1, 0]]", "[1, 1]]", "twice"),
    ("async_start", "stablehlo.slice %whole [0:2]", 'stablehlo.unary_einsum %whole, config = ""', "or a slice"),
    ("send", "type = 2", "type = 1", "of type 2"),
    ("infeed", "[[0]]", "[0]", "array of integers"),
    ("chlo.top_k", "k = 2", "k = 9", "at least k"),
    ("chlo.ragged_dot", "3xi32", "4xi32", "as many groups"),
    ("chlo.scan", "dimension=0", "dimension=1", "that dimension"),
    ("sdy.reshard", '[{"x"}, {?}]', '[{"x"}]', "an entry for each dimension"),
    ("sdy.reshard", '[{"x"}, {?}]', '[{"z"}, {?}]', "in its mesh"),
]
