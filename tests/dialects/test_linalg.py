"""What the linalg ops refuse, the bodies that they leave unwritten, and what they tell builders and passes."""

import re
import subprocess

import pytest

from odsgen import ir
from odsgen_dialects import linalg

TYPES = {
    "%f": "f32",
    "%v": "memref<4xf32>",
    "%w": "memref<8xf32>",
    "%m": "memref<4x8xf32>",
    "%s": "memref<4x4xf32>",
    "%x": "memref<4x4xindex>",
    "%t": "tensor<4xf32>",
}
ARGUMENTS = ", ".join(f"{name}: {type}" for name, type in TYPES.items())
FIRST = "{ ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }"


def operands(inputs, outputs):
    clauses = ("ins", inputs.split()), ("outs", outputs.split())
    return " ".join(f"{word}({', '.join(of)} : {', '.join(map(TYPES.get, of))})" for word, of in clauses if of)


def maps(loops, *results):
    return f"indexing_maps = [{', '.join(f'affine_map<{loops} -> ({result})>' for result in results)}]"


def generic(*results, inputs="%v", outputs="%v", body=FIRST, loops="(i)", kinds='"parallel"'):
    return f"linalg.generic {{{maps(loops, *results)}, iterator_types = [{kinds}]}} {operands(inputs, outputs)} {body}"


def generic_matmul(body):
    return (
        '"linalg.matmul"(%s, %s, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({ ^bb0(%a: f32, %b: f32, %c: f32):'
        f" {body} linalg.yield %r : f32 }}) : (memref<4x4xf32>, memref<4x4xf32>, memref<4x4xf32>) -> ()"
    )


def parse_op(text, arguments=ARGUMENTS):
    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse(f"func.func @f({arguments}) {{\n{text}\nreturn\n}}")
    return module.regions[0].entry.first_op.body.entry.first_op


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (generic("i", "i", inputs="%t"), "either tensors or memrefs"),
        (generic("i", "i", inputs="%t", outputs="%t"), "those of the tensor destinations"),
        (generic("i"), "has 2 operands, but 1 indexing maps"),
        (generic("i", "i, i"), "from 1 loops to a position in 'memref<4xf32>'"),
        (generic("i", "i", loops="(i)[n]"), "without symbols"),
        (generic("i", "i", loops="(i, j)"), "from 1 loops"),
        (generic("i", "i", kinds='"window"'), "unexpected iterator_type (window)"),
        (generic("i", "i", loops="(i, j)", kinds='"parallel", "parallel"'), "gives the size of loop 1"),
        (generic("i", "i", outputs="%w"), "operand #1, which has size 8, from 0 to 3"),
        (generic("i * 3", "i", inputs="%w"), "operand #0, which has size 8, from 0 to 9"),
        (generic("i - 1", "i"), "from -1 to 2"),
        (generic("i", "i", body="{}"), "1 region with 1 block"),
        (generic("i", "i", body="{ ^bb0(%a: f32): linalg.yield %a : f32 }"), "has a body that takes ('f32')"),
        (generic("i", "i", body="{ ^bb0(%a: f32, %b: f32): linalg.yield }"), "'linalg.yield' op yields ()"),
        (generic("i", "i", body=FIRST.replace("linalg", "%i = linalg.index 1 : index linalg")), "asks for loop 1"),
        ("%i = linalg.index 0 : index", "expected parent op with LinalgOp interface"),
        (f"linalg.map {{ arith.negf }} {operands('%v', '%w')}", "to have the shape of the output"),
        (f"linalg.map {{ arith.addf }} {operands('%v', '%v')}", "'arith.addf' op expected 2 operands"),
        (f"linalg.map {{ arith.none }} {operands('%v', '%v')}", "unregistered operation 'arith.none'"),
        (f"linalg.map {operands('%v', '%v')} (%a: f32) {{ linalg.yield %a : f32 }}", "has a body that takes ('f32')"),
        (f"linalg.reduce {{ arith.addf }} {operands('%m', '%v')} dimensions = [2]", "cannot reduce dimension 2"),
        (f"linalg.reduce {{ arith.addf }} {operands('%m', '%v')} dimensions = [0]", "without the reduced ones"),
        (f"linalg.reduce {{ arith.addf }} {operands('%m', '%v')} dimensions = [1, 0]", "increasing order"),
        (f"linalg.reduce {{ a.b }} {operands('%m %s', '%v %v')} dimensions = [1]", "inputs of one shape"),
        (f"linalg.reduce {operands('%m', '%v')} dimensions = [1] () {{ linalg.yield }}", "has a body that takes ()"),
        (f"linalg.fill {operands('%v', '%v')}", "one scalar input"),
        (f"linalg.fill {operands('%f', '%x')}", "to be the output's element type"),
        (f"linalg.copy {operands('', '%v')}", "expected 2 operands, but got 1"),
        (f"linalg.copy {operands('%s', '%x')}", "cannot convert elements of type 'f32' to 'index'"),
        (f"linalg.copy {{cast = 1}} {operands('%v', '%v')}", "'cast'"),
        (f"linalg.copy {{a.b = 1}} {operands('%v', '%v')} {{a.b = 2}}", "'a.b' occurs more than once"),
        (f"linalg.matmul {operands('%x %x', '%x')}", "cannot compute with elements of type 'index'"),
        (f"linalg.matmul {operands('%m %m', '%m')}", "operand #1, which has size 4"),
        (f"linalg.matmul {maps('(m, n, k)', 'm', 'k, n', 'm, n')} {operands('%v %s', '%s')}", "index operand #0"),
        (f"linalg.copy {{linalg.other}} {operands('%v', '%v')}", "not one that the linalg dialect has"),
        (f"linalg.matmul {maps('(m, n, k)', 'm, k', 'k, n', 'm, m')} {operands('%s %s', '%s')}", "projected"),
        (generic_matmul("%r = arith.addf %a, %c : f32"), "adds their product"),
        (f"linalg.transpose {operands('%s', '%s')} permutation = [1, 1]", "expected a permutation"),
        (f"linalg.transpose {operands('%m', '%m')} permutation = [1, 0]", "the permuted sizes"),
        (f"linalg.transpose {operands('%s %s', '%s')} permutation = [1, 0]", "one input and one output"),
        (f"linalg.broadcast {operands('%v', '%m')} dimensions = [2]", "to name the dimensions"),
        (f"linalg.broadcast {operands('%v', '%m')} dimensions = [0]", "without the added ones"),
    ],
)
def test_refuses(text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_op(text)


@pytest.mark.parametrize(("flags", "start"), [("", "linalg.matmul ins"), ("fastmath<fast>", '"linalg.matmul"')])
def test_a_named_op_with_an_unusual_body_is_printed_in_generic_form(flags, start):
    op = parse_op(generic_matmul(f"%p = arith.mulf %a, %b {flags} : f32  %r = arith.addf %c, %p : f32"))
    assert str(op).startswith(start)


@pytest.mark.parametrize(
    ("body", "is_short"),
    [
        ("%r = arith.subf %b, %a : f32  linalg.yield %r : f32", True),
        ("%r = arith.subf %a, %b : f32  linalg.yield %r : f32", False),
        ("%r = arith.subf %b, %a : f32  linalg.yield %a : f32", False),
        ("%r = arith.subf %b, %a : f32  linalg.yield %r {a.kept} : f32", False),
    ],
)
def test_the_short_form_is_printed_only_if_it_gives_the_body_back(body, is_short):
    op = parse_op(f"linalg.reduce {operands('%m', '%v')} dimensions = [1] (%a: f32, %b: f32) {{ {body} }}")
    assert ("{ arith.subf }" in str(op)) is is_short


def test_implicit_bodies_convert_elements_as_in_mlir(llvm_tool):
    real = ["i1", "i8", "i32", "f16", "f32", "f64"]
    pairs = [(a, b) for a in real for b in [*real, "complex<f32>"]]
    pairs += [("index", "i32"), ("complex<f32>", "complex<f64>"), ("complex<f64>", "complex<f32>")]
    text = ""
    for number, (source, to) in enumerate(pairs):
        a, b = f"memref<2x2x{source}>", f"memref<2x2x{to}>"
        text += f"func.func @f{number}(%a: {a}, %b: {b}) {{\n"
        for cast in "", "{cast = #linalg.type_fn<cast_unsigned>}":
            text += f"linalg.copy {cast} ins(%a : {a}) outs(%b : {b})\n"
            text += f"linalg.matmul {cast} ins(%b, %b : {b}, {b}) outs(%b : {b})\n"
        text += "return\n}\n"
    command = [llvm_tool("mlir-opt"), "--mlir-print-op-generic"]
    expected = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert ir.to_text(ir.parse(text), generic=True).rstrip() == expected.rstrip()


@pytest.mark.parametrize(
    ("text", "results", "kinds"),
    [
        (f"linalg.fill {operands('%f', '%m')}", ["()", "(d0, d1)"], "pp"),
        (f"linalg.matmul {operands('%s %m', '%m')}", ["(d0, d2)", "(d2, d1)", "(d0, d1)"], "ppr"),
        (f"linalg.reduce {{ arith.addf }} {operands('%m', '%w')} dimensions = [0]", ["(d0, d1)", "(d1)"], "rp"),
        (f"linalg.broadcast {operands('%w', '%m')} dimensions = [0]", ["(d1)", "(d0, d1)"], "pp"),
        (
            "linalg.transpose ins(%c : memref<2x3x4xi8>) outs(%d : memref<3x4x2xi8>) permutation = [1, 2, 0]",
            ["(d2, d0, d1)", "(d0, d1, d2)"],
            "ppp",
        ),
    ],
)
def test_maps_and_loop_kinds(text, results, kinds):
    op = parse_op(text, f"{ARGUMENTS}, %c: memref<2x3x4xi8>, %d: memref<3x4x2xi8>")
    assert [str(map.value).partition(" -> ")[2] for map in op.operand_maps()] == results
    assert "".join(kind.name[0] for kind in op.loop_kinds()) == kinds


def test_an_output_is_read_only_if_the_body_uses_it_and_tensors_have_no_effects():
    copy, matmul = parse_op(f"linalg.copy {operands('%f', '%v')}"), parse_op(f"linalg.matmul {operands('%s %s', '%s')}")
    assert (copy.read_values(), copy.written_values(), copy.is_speculatable()) == ((), copy.outputs, False)
    assert matmul.read_values() == matmul.operands
    fill = parse_op(f"%r = linalg.fill {operands('%f', '%t')} -> tensor<4xf32>")
    assert (fill.read_values(), fill.written_values(), fill.is_speculatable()) == ((), (), True)


def values(*types):
    return ir.Block(map(ir.parse_type, types)).arguments


def test_a_named_op_is_built_with_its_body_and_results():
    a, c = values("tensor<2x2xi8>", "tensor<2x2xi32>")
    op = linalg.MatmulOp([a, a], [c], cast="cast_unsigned")
    op.verify()
    assert [result.type for result in op.results] == [c.type]
    assert [inner.name for inner in op.region.entry][:3] == ["arith.extui", "arith.extui", "arith.muli"]


def test_a_named_op_that_cannot_have_a_body_is_not_built():
    a, b = values("memref<2xf32>", "memref<2xindex>")
    with pytest.raises(ValueError, match=r"linalg\.copy: cannot convert"):
        linalg.CopyOp([a], [b])
    assert not a.has_uses


def test_a_generic_op_is_built_with_its_block():
    a, b = values("memref<2xf32>", "memref<2xf32>")
    identity = ir.AffineMapAttr.get(ir.AffineMap.get_identity(1))
    op = linalg.GenericOp([a], [b], [identity, identity], ["parallel"])
    linalg.YieldOp(op.region.arguments[:1], ip=ir.InsertionPoint(op.region.entry))
    op.verify()
    assert 'iterator_types = ["parallel"]' in str(op)
