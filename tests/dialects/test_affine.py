"""Which operands the affine dialect takes, what else it refuses, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen.rewrite import PassManager
from odsgen_dialects import affine, func

ARGUMENTS = "%n: index, %f: f32, %m: memref<?xf32>, %tag: memref<1xi32>"
F32, INDEX = ir.FloatType.get("f32"), ir.IndexType.get()
ZERO = "%c = arith.constant 0 : index"
DIM = "%v = memref.dim %a, %c : memref<?xf32>"


def parse(body):
    with ir.Context(allow_unregistered_dialects=True):
        return ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")


def is_valid(body):
    try:
        parse(body)
    except ir.VerificationError as error:
        assert "cannot be used as" in str(error)
        return False
    return True


@pytest.mark.parametrize(
    ("definition", "is_dimension", "is_symbol"),
    [
        ("%v = arith.constant 1 : index", True, True),
        ("%v = arith.addi %n, %n : index", True, True),
        ("%v = arith.addi %n, %i : index", False, False),
        ("%v = arith.divui %n, %n : index", False, False),
        ('%v = "a.b"() : () -> index', False, False),
        ("%v = affine.apply affine_map<(d0) -> (d0)>(%n)", True, True),
        ("%v = affine.apply affine_map<(d0) -> (d0)>(%i)", True, False),
        ("%v = affine.apply affine_map<(d0) -> (d0)>(%carried)", False, False),
        ("%v = affine.min affine_map<(d0) -> (d0, 4)>(%i)", False, False),
        ("%v = affine.linearize_index [%i, %n] by (4) : index", True, False),
        ("%v = memref.dim %m, %i : memref<?xf32>", True, True),
        (f"{ZERO} %a = memref.alloc(%n) : memref<?xf32> {DIM}", True, True),
        (f"{ZERO} %a = memref.alloc(%i) : memref<?xf32> {DIM}", False, False),
        (f"{ZERO} %a = memref.alloca(%n) : memref<?xf32> {DIM}", False, False),
        (
            f"{ZERO} %b = memref.alloc() : memref<4xf32> %a = memref.cast %b : memref<4xf32> to memref<?xf32> {DIM}",
            True,
            True,
        ),
    ],
)
def test_dimensions_and_symbols(definition, is_dimension, is_symbol):
    loop = f"affine.for %i = 0 to 8 iter_args(%carried = %n) -> index {{ {definition} USE affine.yield %n : index }}"
    assert is_valid(loop.replace("USE", "affine.load %m[%v] : memref<?xf32>")) == is_dimension
    assert is_valid(loop.replace("USE", "affine.load %m[symbol(%v)] : memref<?xf32>")) == is_symbol


def test_a_scope_makes_symbols_of_the_values_above_it():
    sizes = "(%x, %y, %z) in (%p = %n, %q = %n, %r = %n) threads(%a, %b, %c) in (%s = %n, %t = %n, %u = %n)"
    use = "affine.for %j = 0 to %i {}"
    assert is_valid(f"affine.for %i = 0 to 8 {{ gpu.launch blocks{sizes} {{ {use} gpu.terminator }} }}")
    assert not is_valid(f"affine.for %i = 0 to 8 {{ {use} }}")


def test_a_long_chain_that_meets_again_is_walked_once():
    chain = "\n".join(f"%v{at + 1} = arith.addi %v{at}, %v{at} : index" for at in range(3000))
    first = "%v0 = arith.addi %n, %n : index"
    assert is_valid(f"affine.for %i = 0 to 8 {{ {first} {chain} affine.for %j = 0 to %v3000 {{}} }}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("affine.apply affine_map<(d0) -> (d0, d0)>(%n)", "must produce one value"),
        ("affine.apply affine_map<(d0) -> (d0)>()[%n]", "expected 1 dimension and 0 symbol operands"),
        ("affine.for %i = 0 to 4 { affine.apply affine_map<()[s0] -> (s0)>()[%i] }", "cannot be used as a symbol"),
        ("affine.min affine_map<(d0) -> ()>(%n)", "at least one result"),
        ("affine.max affine_map<(d0) -> (d0)>(%n, %n)", "has 2 operands for 1"),
        ("affine.for %i = affine_map<() -> (0, 1)>() to 4 {}", "requires 'max' prefix"),
        ("affine.for %i = 0 to min affine_map<() -> ()>() {}", "upper bound map to have at least one result"),
        ("affine.for %i = 0 to %n, %n {}", "only one loop bound operand"),
        ('affine.for %i = 0 to "a" {}', "valid affine map representation"),
        ("affine.for %i = 0 to 4 step -1 {}", "positive signed integer"),
        ("affine.for %i = 0 to 4 iter_args(%a = %f) -> f32 {}", "has the results ('f32')"),
        ("affine.if affine_set<() : ()>() -> f32 { affine.yield %f : f32 }", "must have an else block"),
        ("affine.if affine_map<() -> ()>() {}", "expected an integer set"),
        ("affine.parallel (%i, %j) = (0) to (4, 4) {}", "has 1 lower bounds for 2 steps"),
        ("affine.parallel (%i) = (max()) to (4) {}", "at least one result"),
        ("affine.parallel (%i) = (0) to (4) step (%n) {}", "steps must be constant"),
        ('affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 {}', 'invalid reduction value: "sum"'),
        ('affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {}', "cannot match reduction"),
        ("affine.parallel (%i) = (0) to (4) -> f32 {}", "a reduction must be specified"),
        ("scf.execute_region { affine.yield }", "only terminates"),
        ("affine.load %m[%n, %n] : memref<?xf32>", "must equal memref rank"),
        ("affine.load %m[%n * %n] : memref<?xf32>", "non-affine expression"),
        ("affine.load %m[symbol(1)] : memref<?xf32>", "expected ssa identifier"),
        ("affine.vector_load %m[0] : memref<?xf32>, vector<4xi8>", "same elemental type"),
        ("affine.dma_wait %f[0], %n : f32", "tag to be of memref type"),
        ("affine.dma_start %m[0], %m[0], %tag[0], %n, %n : f32", "two stride related operands"),
        ("affine.dma_start %m[0], %m[0], %tag[0], %n : f32", "expected 3 types"),
        ("affine.delinearize_index %n into (2, 0) : index, index", "statically non-positive"),
        ("affine.linearize_index [%n] by (2, 3) : index", "has 1 indices for a basis of 2"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse(body)


def test_an_operand_that_is_written_twice_is_one_variable():
    generic = ir.to_text(parse("affine.load %m[%n + symbol(%n)] : memref<?xf32>"), generic=True, local_scope=True)
    assert "(%arg2, %arg0) <{map = affine_map<(d0) -> (d0 * 2)>}>" in generic


def test_results_of_one_op_are_different_subscripts():
    text = str(parse('%r:2 = "a.b"() : () -> (index, index) affine.load %m[%r#0 + %r#1] : memref<?xf32>'))
    assert "[%0#0 + %0#1]" in text


def test_builders():
    buffer = ir.MemRefType.get([4, 8], F32)
    function = func.FuncOp("f", ir.FunctionType.get([INDEX, buffer], []))
    with ir.InsertionPoint(function.body.add_block([INDEX, buffer])):
        size, memref = function.body.arguments
        nest = affine.ParallelOp.over([4, 8])
        func.return_([])
    with ir.InsertionPoint(nest.region.entry):
        element = affine.LoadOp.at(memref, nest.region.arguments).result
        outer = affine.ForOp.up_to(size, inits=[element])
        position = affine.LinearizeIndexOp.of_disjoint(nest.region.arguments, [4, 8])
        affine.StoreOp.at(outer, memref, affine.DelinearizeIndexOp.bounded(position, [4, 8]).results)
        affine.yield_()
    with ir.InsertionPoint(outer.region.entry):
        inner = affine.ForOp.between(1, 9, 2)
        affine.yield_([element])
    inner.region.entry.append(affine.YieldOp())
    function.verify()
    for line in (
        "affine.parallel (%arg2, %arg3) = (0, 0) to (4, 8) {",
        "%1 = affine.for %arg4 = 0 to %arg0 iter_args(%arg5 = %0) -> (f32) {",
        "affine.for %arg6 = 1 to 9 step 2 {",
        "%2 = affine.linearize_index disjoint [%arg2, %arg3] by (4, 8) : index",
        "affine.store %1, %arg1[%3#0, %3#1] : memref<4x8xf32>",
    ):
        assert line in str(function)


def test_general_passes_know_the_loops_and_the_effects():
    module = parse("""
      affine.for %i = 0 to 4 { %unused = affine.load %m[%i] : memref<?xf32> }
      affine.for %i = 0 to 8 {
        %twice = arith.addf %f, %f : f32
        affine.store %twice, %m[%i] : memref<?xf32>
      }""")
    PassManager("loop-invariant-code-motion,cse").run(module)
    body = module.regions[0].entry.first_op.body.entry
    assert [op.name for op in body] == ["arith.addf", "affine.for", "func.return"]


@pytest.mark.parametrize(
    ("computation", "folded"),
    [
        ("apply affine_map<(d0)[s0] -> (s0 mod 4 * 100 + s0 floordiv 2 * 10 + s0 ceildiv 2)>(%n)[%c]", "%c57"),
        ("apply affine_map<(d0)[s0] -> (s0)>(%c)[%n]", "%arg0"),
        ("min affine_map<(d0) -> (d0, 3)>(%c)", "%c-7"),
        ("max affine_map<(d0) -> (d0, 3)>(%c)", "%c3"),
        ("max affine_map<(d0, d1) -> (d0, d1)>(%c, %n)", "%0"),
        ("apply affine_map<(d0)[s0] -> (d0 mod s0)>(%c)[%c]", "%0"),
    ],
)
def test_folds(computation, folded):
    module = parse(f'%c = arith.constant -7 : index %v = affine.{computation} "a.b"(%v) : (index) -> ()')
    PassManager("canonicalize").run(module)
    assert f'"a.b"({folded})' in str(module)
