"""The named linalg ops: their bodies and maps beside MLIR's, what they refuse, and such ops in a user's dialect."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.examples.snippets import as_file
from odsgen.examples.suite import find_examples
from odsgen.loading import load_definitions
from odsgen.rewrite import PassManager
from odsgen_dialects import linalg

DEFS = Path(__file__).parents[2] / "defs/linalg"
SEPARATOR = "// -----\n"
UNSIGNED = "{cast = #linalg.type_fn<cast_unsigned>}"


def use(head, *types):
    """An op on values of these types, the last of which is its output. `2x3xf32` is a memref."""
    *inputs, output = [f"memref<{type}>" if type[0] in "0123456789?" else type for type in types]
    names = ", ".join(f"%in{at}" for at in range(len(inputs)))
    return f"{head} ins({names} : {', '.join(inputs)}) outs(%out : {output})"


def maps(loops, *results):
    return f"indexing_maps = [{', '.join(f'affine_map<({loops}) -> ({result})>' for result in results)}]"


def parse_op(text):
    return ir.parse(as_file(text)).regions[0].entry.first_op.body.entry.operations[-2]


def by_mlir(llvm_tool, files, *flags):
    command = [llvm_tool("mlir-opt"), "--split-input-file", *flags]
    done = subprocess.run(command, input=SEPARATOR.join(files), capture_output=True, text=True, check=False)
    assert done.stderr == ""
    return [text.rstrip() for text in done.stdout.split(SEPARATOR)]


def test_bodies_are_those_of_mlir_for_each_sort_of_element(llvm_tool):
    takes = dict.fromkeys(linalg.UnaryFn.__members__, "f16") | {
        **dict.fromkeys(["add", "mul"], "f16 i8 i1 complex<f32>"),
        **dict.fromkeys(["sub", "div"], "f16 i8 complex<f32>"),
        **dict.fromkeys(["max_signed", "min_signed"], "f16 i8 i1"),
        **dict.fromkeys(["div_unsigned", "max_unsigned", "min_unsigned"], "i8"),
        "powf": "f64",
    }
    ops = [
        use(
            f"linalg.elementwise kind=#linalg.elementwise_kind<{kind}>",
            *[f"2x{type}"] * (2 if kind in linalg.UnaryFn.__members__ else 3),
        )
        for kind, types in takes.items()
        for type in types.split()
    ]
    for a, b, to in ("i8", "f16", "f32"), ("f64", "i32", "i16"), ("i1", "index", "i1"), ("f32", "i8", "complex<f64>"):
        ops += [
            use(f"linalg.copy {UNSIGNED}", f"2x{a}", f"2x{to}"),
            use("linalg.conv_1d", f"?x{a}", f"?x{b}", f"?x{to}"),
            use("linalg.pooling_nwc_sum", f"?x?x?x{a}", f"?x{b}", f"?x?x?x{to}"),
            use("linalg.fill_rng_2d", "f64", "f64", "i32", f"2x2x{to}"),
        ]
    ops.append(use(f"linalg.batch_matmul {UNSIGNED}", "2x2x2xi8", "2x2x2xf16", "2x2x2xi32"))
    ops.append(use("linalg.pooling_nwc_max_unsigned", "?x?x?xf32", "?xf32", "?x?x?xi8"))
    files = [as_file(op) for op in ops]
    expected = by_mlir(llvm_tool, files, "--mlir-print-op-generic")
    assert [ir.to_text(ir.parse(text), generic=True).rstrip() for text in files] == expected


def test_each_op_becomes_the_generic_op_that_mlir_makes(llvm_tool):
    definitions = [
        op for path in sorted(DEFS.glob("*.yaml")) for op in yaml.safe_load(path.read_text()).get("ops", {}).values()
    ]
    files = [as_file(example) for op in definitions for example in op["examples"]]
    steps = "{strides = dense<[2, 3, 4]> : vector<3xi64>, dilations = dense<[5, 1, -7]> : tensor<3xi64>}"
    files.append(as_file(use(f"linalg.conv_3d_ncdhw_fcdhw {steps}", *["?x?x?x?x?xf32"] * 3)))
    for text, expected in zip(files, by_mlir(llvm_tool, files, "--linalg-generalize-named-ops"), strict=True):
        module = ir.parse(text)
        PassManager("linalg-generalize-named-ops").run(module)
        assert ir.to_text(module).rstrip() == expected


def pack(middle, source, dest, op="pack"):
    return f"%r = linalg.{op} %source {middle} into %dest : tensor<{source}xf32> -> tensor<{dest}xf32>"


def winograd(step, fmr, given, made):
    operands = use(f"%r = linalg.winograd_{step}_transform fmr({fmr})", f"tensor<{given}xf32>", f"tensor<{made}xf32>")
    return f"{operands} -> tensor<{made}xf32>"


SIGNAL = "1x8x1xf32", "3x1x1xf32", "1x6x1xf32"
CUBES = ["2x2x2xf32"] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (use("linalg.exp", "2xi32", "2xi32"), "cannot compute with elements of type 'i32'; it takes floats"),
        (use("linalg.sub", "2xi1", "2xi1", "2xi1"), "it takes floats, integers, complex numbers"),
        (use("linalg.add", "2xf32", "2xf16", "2xf32"), "cannot combine elements of type 'f32' with"),
        (use("linalg.add", "2xf32", "2xf32"), "expected 3 operands, but got 2"),
        (use("linalg.add", "2xf32", "3xf32", "2xf32"), "operand #1, which has size 3"),
        (use("linalg.elementwise kind=#linalg.elementwise_kind<select>", "2xi1", "2xi1"), "expected 4 operands"),
        (use("linalg.matvec", "2x3xf32", "2xf32", "2xf32"), "operand #1, which has size 2, from 0 to 2"),
        (use("linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}", *SIGNAL), "size 8, from 0 to 12"),
        (use("linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>}", *SIGNAL), "attribute of shape [1]"),
        (use("linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>}", *SIGNAL), "loop 1 of a convolution"),
        (use("linalg.conv_1d_nwc_wcf {linalg.memoized_indexing_maps = []}", *SIGNAL), "expected a map each"),
        (
            use(f"linalg.batch_matmul {maps('b, m, n, k', 'm, b, k', 'b, k, n', 'b, m, n')}", *CUBES),
            "cannot index operand #0 as 'indexing_maps' says; with the loops (b, m, n, k) it takes (b, m, k), ",
        ),
        (use(f"linalg.contract {maps('i, j', 'i', 'j', 'i')}", *["2xf32"] * 3), "loop 1 to index the output, or"),
        (use(f"linalg.contract {maps('i', 'i', 'i', 'i')}", *["2xf32"] * 3), "at least one loop"),
        (use("linalg.softmax dimension(1)", "2xf32", "2xf32"), "cannot work along dimension 1"),
        (use("linalg.softmax dimension(0)", "2xf32", "3xf32"), "of one shape"),
        (pack("inner_dims_pos = [0] inner_tiles = [3]", "8", "3x3"), "needs a padding_value"),
        (pack("inner_dims_pos = [0] inner_tiles = [%n]", "8", "3x?"), "needs a padding_value"),
        (pack("padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2]", "8", "4x2"), "of type 'f32'"),
        (pack("inner_dims_pos = [0] inner_tiles = [2]", "8", "5x2"), "to have the sizes [4, 2]"),
        (pack("inner_dims_pos = [0] inner_tiles = [2]", "8", "4x?"), "and then the tile sizes [2]"),
        (pack("inner_dims_pos = [0, 0] inner_tiles = [2, 2]", "8x8", "2x8x2x2"), "different dimensions"),
        (pack("inner_dims_pos = [0] inner_tiles = [2, 2]", "8", "4x2"), "2 tile sizes for 1 tiled dimensions"),
        (pack("outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2]", "4x2", "8", "unpack"), "permutation"),
        ("%n = arith.constant 0 : index\n" + pack("inner_dims_pos = [0] inner_tiles = [%n]", "8", "?x?"), "zero tile"),
        (winograd("filter", "F_2_5", "2x3x3x5", "1x1x5x2"), "height and width are 5"),
        (winograd("input", "F_2_3", "2x6x6x5", "4x4x3x2x2x5"), "to have the sizes [4, 4, 2, 2, 2, 5]"),
        (winograd("output", "F_2_3", "5x4x2x2x2x5", "2x4x4x5"), "sides are 4 or 1"),
    ],
)
def test_refuses(text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_op(text)


@pytest.mark.parametrize(("head", "type"), [("linalg.copy\n{cast = 1}\n", "2xf32"), ("linalg.exp // {\n", "2xi8")])
def test_a_bad_attribute_or_element_is_reported_after_the_name(head, type):
    with pytest.raises(ir.ParseError) as caught:
        as_file(use(head, type, type))
    assert caught.value.diagnostics[0].position()[1] == 2


def test_a_convolution_is_built_from_plain_strides_and_follows_them():
    image, filter, out = ir.Block([ir.parse_type("tensor<?x?x?xf32>")] * 3).arguments
    op = linalg.Conv1DNwcWcfOp([image, filter], [out], strides=[2])
    op.verify()
    assert (str(op.operand_maps()[0].value.results[1]), op.results[0].type) == ("d1 * 2 + d3", out.type)
    op.attributes["dilations"] = op.strides
    assert "d1 * 2 + d3 * 2" in ir.to_text(op, generic=True)


def test_memoized_maps_that_are_not_the_usual_ones_are_used_and_kept():
    given = maps("i, k", "k, i", "k", "i").replace("indexing_maps", "linalg.memoized_indexing_maps")
    op = parse_op(use(f"linalg.matvec {{{given}}}", "3x2xf32", "3xf32", "2xf32"))
    assert str(op).startswith('"linalg.matvec"')


def test_a_body_whose_constant_was_moved_out_is_still_left_unwritten():
    module = ir.parse(as_file(use("linalg.reciprocal", "2xf32", "2xf32")))
    PassManager("canonicalize").run(module)
    assert re.search(r"arith.constant 1.*\n *linalg.reciprocal ins", ir.to_text(module))


OWN = """
odsgen: 1
dialect: own
imports: [linalg]
ops:
  scale:
    extends: linalg.Pointwise
    attributes: {by: F64Attr}
    traits: ["linalg.Computes<1, linalg.mul(linalg.input(0), linalg.number($by, linalg.output()))>"]
  trace: {extends: linalg.Indexed, traits: ['linalg.Loops<"i", ["i, i", ""]>', "linalg.Computes<1, $sum>"],
    let: {sum: "linalg.add(linalg.output(), linalg.input(0))"}}
  misspelt: {extends: linalg.Indexed, traits: ['linalg.Loops<"i", ["j", "i"]>']}
  greedy: {extends: linalg.Pointwise, traits: ["linalg.Computes<1, linalg.element(2)>"]}
  borrowing:
    extends: linalg.Pointwise
    format: >-
      attr-dict custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs)) (`->` type($result_tensors)^)?
      custom<linalg.ImplicitBody>(`fill`, ref(type($inputs)), ref(type($outputs)), ref(attr-dict), $region)
"""


@pytest.fixture(scope="module")
def _own_context(tmp_path_factory):
    path, context = tmp_path_factory.mktemp("own") / "own.yaml", ir.Context()
    path.write_text(OWN)
    load_definitions([path], context)
    return context


@pytest.fixture
def _own(_own_context):
    with _own_context:
        yield


@pytest.mark.usefixtures("_own")
@pytest.mark.parametrize(
    ("text", "body", "kinds"),
    [
        (use("own.scale {by = 5.000000e-01 : f64}", "2xi8", "2xf32"), "sitofp constant mulf yield", ["parallel"]),
        (use("own.trace", "2x2xi8", "memref<i32>"), "extsi addi yield", ["reduction"]),
        (use("own.borrowing", "2xi8", "2xi8"), "yield", ["parallel"]),
    ],
)
def test_an_op_of_another_dialect_is_declared_the_same_way(text, body, kinds):
    op = parse_op(text)
    assert [inner.name.partition(".")[2] for inner in op.region.entry] == body.split()
    assert [kind.name for kind in op.loop_kinds()] == kinds
    assert str(op).startswith(text.partition(" ins")[0] + " ins")


@pytest.mark.usefixtures("_own")
@pytest.mark.parametrize(
    ("name", "message"), [("misspelt", "the bad map (i) -> (j)"), ("greedy", "operand #2, which it does not take")]
)
def test_a_mistake_in_such_a_definition_is_an_error_at_the_op(name, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_op(use(f"own.{name}", "2xf32", "2xf32"))


def test_softmax_is_bufferized():
    module = ir.parse(
        as_file(use("%r = linalg.softmax dimension(0)", "tensor<2xf32>", "tensor<2xf32>") + " -> tensor<2xf32>")
    )
    PassManager("one-shot-bufferize{bufferize-function-boundaries}").run(module)
    (op,) = [op for op in module.walk() if isinstance(op, linalg.SoftmaxOp)]
    assert (op.results, op.read_values(), op.written_values()) == ((), op.operands, (op.output,))


def test_examples_of_such_an_op_are_variations_of_the_written_one(tmp_path):
    trace = OWN.partition("  misspelt")[0].replace(
        "trace: {", f"trace: {{examples: ['{use('own.trace', '2x2xi8', 'memref<i32>')}'], "
    )
    (tmp_path / "own.yaml").write_text(re.sub(r"  scale:.*(?=  trace)", "", trace, flags=re.DOTALL))
    (found,) = find_examples(compile_definitions([tmp_path / "own.yaml"], Report()))
    errors = [message for case in found.cases for _, message in case.errors]
    assert not found.cases[0].errors
    assert any("which has size 2, from 0 to 2" in message for message in errors)
