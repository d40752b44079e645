"""What a lowering cannot do, and a cast that stays, get an error at the op that is to blame."""

import pytest

from odsgen import ir

RECONCILE = "reconcile-unrealized-casts"
LOOP = """func.func @sum(%m: memref<?xf32>, %n: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    %x = memref.load %m[%i] : memref<?xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}"""
COMPLETE = [
    "convert-scf-to-cf",
    "convert-cf-to-llvm",
    "convert-arith-to-llvm",
    "finalize-memref-to-llvm",
    "convert-func-to-llvm",
]


@pytest.fixture
def errors(lower):
    """The line and the message of each error, and the whole text."""

    def run(text, *passes):
        with pytest.raises(ir.Error) as caught:
            lower(text, ",".join(passes))
        return [(each.position()[1], each.message) for each in caught.value.diagnostics], str(caught.value)

    return run


@pytest.mark.parametrize(
    ("missing", "line", "op"),
    [
        ("convert-scf-to-cf", 4, "scf.for"),
        ("convert-cf-to-llvm", 4, "cf.br"),
        ("convert-arith-to-llvm", 3, "arith.constant"),
        ("finalize-memref-to-llvm", 5, "memref.load"),
        ("convert-func-to-llvm", 1, "func.func"),
    ],
)
def test_a_missing_pass_is_named(errors, missing, line, op):
    ((at, message),), _ = errors(LOOP, *[name for name in COMPLETE if name != missing], RECONCILE)
    assert at == line
    assert message.startswith(f"'{op}' was never converted")
    assert f"--{missing} is missing" in message


def test_the_types_and_the_pass_that_made_the_cast_are_named(errors):
    text = "func.func @f(%n: index) -> index {\n%r = index.add %n, %n\nreturn %r : index\n}"
    ((_, message),), _ = errors(text, "convert-func-to-llvm", RECONCILE)
    assert "the cast from 'i64' to 'index' that --convert-func-to-llvm made" in message


def test_a_pass_that_came_too_early_is_named(errors):
    ((_, message),), _ = errors(LOOP, "convert-to-llvm", "convert-scf-to-cf", "convert-cf-to-llvm", RECONCILE)
    assert "--convert-arith-to-llvm is out of order" in message


def test_a_pass_that_comes_too_late_is_named(errors):
    ((_, message),), _ = errors(LOOP, *COMPLETE[:-1], RECONCILE, COMPLETE[-1])
    assert f"--convert-func-to-llvm is out of order: it must run before --{RECONCILE}" in message


def test_leftovers_can_wait_for_later_passes(lower):
    passes = [*COMPLETE[:-1], RECONCILE + "{allow-leftovers}"]
    assert "unrealized_conversion_cast" in lower(LOOP, ",".join(passes))
    assert "unrealized_conversion_cast" not in lower(LOOP, ",".join([*passes, COMPLETE[-1], RECONCILE]))


def test_an_op_that_no_pass_converts_is_blamed(errors):
    text = 'func.func @f(%i: index) {\n"other.use"(%i) : (index) -> ()\nreturn\n}'
    with ir.Context(allow_unregistered_dialects=True):
        ((line, message),), _ = errors(text, "convert-to-llvm", RECONCILE)
    assert line == 2
    assert message.endswith("no known pass converts 'other.use'")


def test_a_named_linalg_op_is_blamed_and_not_its_body(errors):
    text = """func.func @f(%a: memref<2xf32>, %b: memref<2xf64>) {
      linalg.copy ins(%a : memref<2xf32>) outs(%b : memref<2xf64>)
      return
    }"""
    ((line, message),), _ = errors(text, "convert-to-llvm", RECONCILE)
    assert line == 2
    assert message.startswith("'linalg.copy' was never converted")


def test_a_cast_between_converted_ops_is_blamed_itself(errors):
    text = """llvm.func @f(%x: i32) -> i64 {
      %r = builtin.unrealized_conversion_cast %x : i32 to i64
      llvm.return %r : i64
    }"""
    ((line, message),), _ = errors(text, RECONCILE)
    assert line == 2
    assert "the cast from 'i32' to 'i64' that was in the input cannot be removed" in message


@pytest.mark.parametrize(
    ("argument", "op", "reason"),
    [
        ("tensor<2xf32>", "arith.negf %a : tensor<2xf32>", "run --one-shot-bufferize first"),
        ("f8E5M2", "arith.extf %a : f8E5M2 to f32", "LLVM cannot compute with 'f8E5M2'"),
        ("memref<2xi8>", "arith.index_cast %a : memref<2xi8> to memref<2xindex>", "cannot change the width"),
        ("vector<2xf32>", "math.erf %a : vector<2xf32>", "does not take 'vector<2xf32>'"),
        ("vector<2xi8>", "math.ipowi %a, %a : vector<2xi8>", "only scalars"),
        ("vector<99999x2xi8>", "arith.addi %a, %a : vector<99999x2xi8>", "which is the limit"),
        ("memref<4xf32>", "memref.subview %a[0][2][1] : memref<4xf32> to memref<2xf32>", "--expand-strided-metadata"),
        ("index", "memref.alloc() : memref<4xf32, strided<[2]>>", "it cannot lay out"),
        ("index", "memref.alloc() : memref<4xf32, affine_map<(i) -> (i mod 2)>>", "is not strided"),
        ("index", 'memref.alloca() : memref<4xf32, "shared">', "is not the number of an LLVM address space"),
        ("i1", 'scf.if %a { cf.assert %a, "" }', "run --convert-scf-to-cf first"),
        (
            "memref<i1>, %b: i1",
            "memref.atomic_rmw ori %b, %a[] : (i1, memref<i1>) -> i1",
            "no atomic operations on 'i1'",
        ),
    ],
)
def test_an_op_that_cannot_be_lowered_is_refused(errors, argument, op, reason):
    text = f"func.func @f(%a: {argument}) {{\n{op}\nreturn\n}}"
    ((line, _),), whole = errors(text, "convert-to-llvm{filter-dialects=arith,cf,math,memref}")
    assert line == 2
    assert reason in whole


def test_a_function_that_is_needed_must_not_be_another_symbol(errors):
    text = "func.func private @malloc(f32)\nfunc.func @f() {\n%m = memref.alloc() : memref<f32>\nreturn\n}"
    ((line, _),), whole = errors(text, "finalize-memref-to-llvm")
    assert line == 3
    assert "the module has another symbol of that name" in whole


@pytest.mark.parametrize("pipeline", ["finalize-memref-to-llvm,convert-func-to-llvm", "convert-to-llvm"])
def test_a_function_that_is_needed_may_be_declared_already(lower, pipeline):
    text = """
    func.func @f() { %m = memref.alloc() : memref<f32> return }
    func.func private @malloc(i64) -> !llvm.ptr
    func.func @g() { %m = memref.alloc() : memref<f32> return }"""
    lowered = lower(text, pipeline)
    assert (lowered.count("llvm.func @malloc"), lowered.count("llvm.call @malloc")) == (1, 2)
