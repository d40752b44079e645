"""Calling compiled functions with numbers and arrays."""

import gc
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from odsgen import ir, rewrite
from odsgen.execution import Engine, ExecutionError
from odsgen.execution.jit import arrays

SAME = [
    "i1",
    "i8",
    "si8",
    "ui8",
    "i128",
    "index",
    "f16",
    "bf16",
    "f32",
    "f64",
    "f80",
    "complex<f32>",
    "vector<2x2xi16>",
]
SAME += ["tensor<?x?xf32>", "tensor<*xi8>", "tensor<f64>", "tensor<2xi1>", "tensor<?xcomplex<f64>>", "tensor<2xi4>"]
SAME += ["!llvm.struct<(i8, f64)>"]
SAME += ["memref<?xf32>", "memref<*xf32>", "memref<?x2xf32, strided<[?, ?], offset: ?>>"]

PROGRAM = """
func.func @bump(%t: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant 9.0 : f32
  %r = tensor.insert %x into %t[%c0] : tensor<?xf32>
  return %r, %r : tensor<?xf32>, tensor<?xf32>
}
func.func @table() -> tensor<2xi32> {
  %t = arith.constant dense<[5, 6]> : tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @tail(%t: tensor<4xf32>) -> tensor<2xf32> {
  %twice = arith.addf %t, %t : tensor<4xf32>
  %r = tensor.extract_slice %twice[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @reverse(%t: tensor<4xf32>, %out: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %x = tensor.extract %t[%i] : tensor<4xf32>
    affine.store %x, %out[3 - %i] : memref<4xf32>
  }
  return
}
func.func @product(%a: tensor<?x3xf64>, %b: tensor<3x2xf64>, %c: tensor<?x2xf64>) -> tensor<?x2xf64> {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xf64>, tensor<3x2xf64>) outs(%c : tensor<?x2xf64>) -> tensor<?x2xf64>
  return %r : tensor<?x2xf64>
}
func.func @smooth(%a: tensor<5xf32>, %w: tensor<2xf32>) -> tensor<4xf32> {
  %zero = arith.constant dense<0.0> : tensor<4xf32>
  %r = linalg.conv_1d ins(%a, %w : tensor<5xf32>, tensor<2xf32>) outs(%zero : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @exp(%x: f64) -> f64 {
  %r = math.exp %x : f64
  return %r : f64
}
func.func @erf(%x: f64) -> f64 {
  %r = math.erf %x : f64
  return %r : f64
}
func.func @"free\\22() {\\0A \\C3\\A9"(%a: i128, %b: i128, %h: f16) -> (i128, f16) {
  %q = arith.divsi %a, %b : i128
  %s = arith.mulf %h, %h : f16
  return %q, %s : i128, f16
}
func.func @positive(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %holds = arith.cmpi sgt, %x, %zero : i32
  cf.assert %holds, "x is not \\22positive\\22"
  return %x : i32
}
func.func private @observe(tensor<?xf32>, memref<?xf32>, i8) -> (f64, i1)
func.func @observed(%t: tensor<?xf32>, %m: memref<?xf32>, %n: i8) -> (f64, i1) {
  %r:2 = call @observe(%t, %m, %n) : (tensor<?xf32>, memref<?xf32>, i8) -> (f64, i1)
  return %r#0, %r#1 : f64, i1
}
func.func private @hidden() { return }
"""


def observe(tensor, memref, n):
    memref += tensor
    return (float(tensor.sum()) / n, True) if n >= 0 else "nothing"


@pytest.fixture(scope="module")
def engine():
    return Engine(ir.parse(ir.Source(PROGRAM, "program.mlir")), functions={"observe": observe})


@pytest.fixture(scope="module")
def same():
    """For each type, a function that returns its argument."""
    functions = [f'func.func @"{type}"(%x: {type}) -> {type} {{ return %x : {type} }}' for type in SAME]
    return Engine(ir.parse("\n".join(functions)), opt_level=0)


def floats(*shape):
    return np.arange(math.prod(shape), dtype=np.float32).reshape(shape)


@pytest.mark.parametrize(
    ("type", "given", "expected"),
    [
        ("i1", np.True_, True),
        ("i8", 255, -1),
        ("si8", np.int64(-128), -128),
        ("ui8", 255, 255),
        ("i128", -(2**100), -(2**100)),
        ("index", -3, -3),
        ("f16", 0.1, float(np.float16(0.1))),
        ("bf16", 3, 3.0),
        ("f32", 1e300, math.inf),
        ("f64", np.float32(0.5), 0.5),
        ("f80", -0.1, -0.1),
        ("complex<f32>", 1 - 2j, 1 - 2j),
        ("!llvm.struct<(i8, f64)>", (1, 2), (1, 2.0)),
    ],
)
def test_numbers_go_in_and_come_out(same, type, given, expected):
    result = same[type](given)
    assert (result, result.__class__) == (expected, expected.__class__)


@pytest.mark.parametrize(
    ("type", "given"),
    [
        ("tensor<?x?xf32>", floats(3, 4).T),
        ("tensor<?x?xf32>", floats(3, 4)[::-1, ::-2]),
        ("tensor<?x?xf32>", floats(0, 4)),
        ("tensor<?x?xf32>", np.broadcast_to(floats(3), (2, 3))),
        ("tensor<?x?xf32>", np.ones((2, 2), "i1, f4")["f1"]),
        ("tensor<*xi8>", np.arange(8, dtype=np.int8).reshape(2, 2, 2)[:, ::-1]),
        ("tensor<f64>", np.array(2.5)),
        ("tensor<2xi1>", np.array([True, False])),
        ("tensor<?xcomplex<f64>>", np.array([1j, 2])),
        ("vector<2x2xi16>", np.array([[1, -2], [3, 4]], np.int16).T),
    ],
)
def test_a_tensor_has_any_strides_and_shares_no_memory(same, type, given):
    result = same[type](given)
    assert result.dtype == given.dtype and np.array_equal(result, given) and not np.shares_memory(result, given)


@pytest.mark.parametrize("type", SAME[-3:])
def test_a_memref_is_the_array_itself(same, type):
    given = floats(4) if type == "memref<?xf32>" else floats(4, 4)[::-1, 1::2]
    result = same[type](given)
    result += 1
    assert np.array_equal(result, given) and np.shares_memory(result, given)


@pytest.mark.parametrize(
    ("type", "given", "message"),
    [
        ("i8", [], "takes 1 argument, but got 0"),
        ("i8", [256], "must be i8, but got 256, which it cannot hold"),
        ("si8", [128], "cannot hold"),
        ("ui8", [-1], "cannot hold"),
        ("index", [1.0], "a value of type float"),
        ("f32", ["1"], "a value of type str"),
        ("f32", [1j], "a value of type complex"),
        ("f64", [10**400], "cannot hold"),
        ("tensor<?x?xf32>", [np.zeros((1, 1))], r"must be tensor<\?x\?xf32>, but got an array of float64"),
        ("tensor<?x?xf32>", [floats(3)], r"with shape \(3,\)"),
        ("tensor<?x?xf32>", [floats(1, 1).astype(">f4")], ">f4"),
        ("tensor<2xi1>", [np.ones(3, bool)], r"with shape \(3,\)"),
        ("tensor<2xi1>", [[True, False]], "not an array"),
        ("tensor<2xi4>", [np.ones(2, np.int8)], "Python has no value for 'tensor<2xi4>'"),
        ("memref<?xf32>", [floats(4)[::2]], r"strides of \(8,\) bytes"),
        ("memref<?xf32>", [np.broadcast_to(floats(1), 1)], "read-only"),
        ("memref<?xf32>", [None], "None"),
    ],
)
def test_a_wrong_argument_is_a_type_error(same, type, given, message):
    with pytest.raises(TypeError, match=message):
        same[type](*given)


def test_no_code_runs_before_every_argument_is_checked(engine):
    out = floats(2)
    with pytest.raises(TypeError, match="argument #2 of 'observed'"):
        engine["observed"](floats(2), out, 0.5)
    assert out.tolist() == [0, 1]


def test_tensors_are_values(engine):
    given = floats(2)
    first, second = engine["bump"](given)
    first[1] = 7
    assert (given.tolist(), first.tolist(), second.tolist()) == ([0, 1], [9, 7], [9, 1])
    engine["table"]()[0] = 0
    assert engine["table"]().tolist() == [5, 6]
    both = floats(4)
    assert engine["reverse"](both, both) is None and both.tolist() == [3, 2, 1, 0]


def test_a_result_is_freed_with_the_last_view_of_it(engine, monkeypatch):
    freed, free = [], arrays._free
    monkeypatch.setattr(arrays, "_free", lambda address: (freed.append(address), free(address)))
    view = engine["tail"](floats(4))[1:]
    assert view.tolist() == [6] and not freed
    del view
    assert len(freed) == 1


def test_linalg_ops_run(engine):
    a, b, c = np.arange(12.0).reshape(3, 4).T, np.arange(6.0).reshape(3, 2), np.ones((4, 2))
    assert np.array_equal(engine["product"](a, b, c), a @ b + 1)
    assert engine["smooth"](floats(5), floats(2) + 1).tolist() == [2, 5, 8, 11]


@pytest.mark.parametrize("wide", ["f32", "f64"])
def test_a_bfloat_is_rounded_once(wide):
    text = f"func.func @f(%x: {wide}) -> bf16 {{\n%r = arith.truncf %x : {wide} to bf16\nreturn %r : bf16 }}"
    narrow, types = Engine(ir.parse(text))["f"], [ir.FloatType.get(name) for name in (wide, "bf16")]
    ties = [1 + 2**-8, -1 - 3 * 2**-8]
    for x in [0.3, 1e300, -1e-300, math.inf, *[tie + nudge for tie in ties for nudge in (0, 2**-40, -(2**-40))]]:
        assert narrow(x) == ir.FloatAttr.get(types[1], ir.FloatAttr.get(types[0], x).value).value
    assert math.isnan(narrow(math.nan))


def test_any_name_is_the_users_own(engine):
    assert (engine["exp"](1), engine["erf"](1)) == (math.exp(1), math.erf(1))
    assert engine['free"() {\n é'](10**30, 7, 1.5) == (10**30 // 7, 2.25)
    with pytest.raises(KeyError, match="no public function 'hidden'"):
        engine["hidden"]
    with pytest.raises(KeyError, match="did you mean 'table'"):
        engine["tabel"]


def test_a_failed_assertion_is_raised_in_its_own_thread(engine):
    def attempt(x):
        try:
            return engine["positive"](x)
        except ExecutionError as error:
            return str(error).splitlines()[0]

    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(attempt, [1, 0] * 50))
    line = PROGRAM[: PROGRAM.index("cf.assert")].count("\n") + 1
    assert outcomes == [1, f'program.mlir:{line}:3: error: assertion failed: x is not "positive"'] * 50


def test_compiled_code_calls_python(engine):
    out = floats(3)
    assert engine["observed"](floats(6)[::2], out, 4) == (1.5, True) and out.tolist() == [0, 3, 6]
    with pytest.raises(ZeroDivisionError):
        engine["observed"](floats(3), out, 0)
    with pytest.raises(TypeError, match="'observe' must return f64, i1, but gave a value of type str"):
        engine["observed"](floats(3), out, -1)


def test_a_declaration_comes_from_the_c_library_or_is_an_error():
    text = "func.func private @NAME(i64) -> i64\nfunc.func @f(%x: i64) -> i64 {\n%r = call @NAME(%x) : (i64) -> i64\nreturn %r : i64 }"  # noqa: E501
    assert Engine(ir.parse(text.replace("NAME", "llabs")), opt_level=0)["f"](-4) == 4
    with pytest.raises(ir.Error, match="1:1: error: 'absent' is declared, but no library defines it"):
        Engine(ir.parse(text.replace("NAME", "absent")))


def test_a_function_outlives_its_engine_and_the_module_is_unchanged():
    module = ir.parse("func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {\n%r = arith.mulf %t, %t : tensor<2xf32>\nreturn %r : tensor<2xf32> }")  # noqa: E501  # fmt: skip
    before, engine = str(module), Engine(module, passes="cse", buffer_passes="canonicalize")
    assert "fmul" in engine.llvm_ir and list(engine) == ["f"] and str(module) == before
    function = engine["f"]
    del engine
    gc.collect()
    assert function(floats(2) + 2).tolist() == [4, 9]


def test_an_op_without_a_lowering_is_an_error_at_that_op():
    with ir.Context(allow_unregistered_dialects=True), pytest.raises(ir.Error, match=r"2:1: error: .*'my\.op'"):
        Engine(ir.parse('func.func @f() {\n"my.op"() : () -> ()\nreturn }'))


def command(*flags, text, prelude="pass"):
    script = f"import sys; {prelude}; from odsgen.cli.main import run; run()"
    argv = [sys.executable, "-c", script, "run", *flags]
    return subprocess.run(argv, input=text, capture_output=True, text=True, env={"PATH": ""}, check=False)


GREETING = """
func.func private @putchar(i32) -> i32
func.func private @f(%t: tensor<?xi8>, %c: i32) -> (tensor<?xi8>, f32, i1) {
  %0 = call @putchar(%c) : (i32) -> i32
  %r = arith.addi %t, %t : tensor<?xi8>
  %x = arith.constant 0.1 : f32
  %true = arith.constant true
  return %r, %x, %true : tensor<?xi8>, f32, i1
}
"""


def test_the_command_needs_no_tool_of_llvm():
    done = command("--jit", "-e", "f", "--arg", "dense<[1, -2]> : tensor<2xi8>", "--arg", "62 : i32", text=GREETING)
    assert done.stdout == ">dense<[2, -4]> : tensor<2xi8>\n1.000000e-01 : f32\ntrue\n", done.stderr
    assert "@putchar(i32" in command("--emit-llvm", "-e", "f", text=GREETING).stdout


def test_without_the_extra_one_line_says_what_to_install():
    done = command("--jit", "-e", "f", text=GREETING, prelude="sys.modules['llvmlite'] = None")
    assert (done.returncode, done.stderr) == (1, "error: compiling needs llvmlite: pip install 'odsgen[run]'\n")


def test_ops_of_another_dialect_need_a_pass_which_may_be_an_object():
    @rewrite.define_pass("drop-echo")
    def drop_echo(module):
        for op in module.walk(ir.UnregisteredOp):
            op.replace_with(op.operands)

    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse("""func.func @f(%x: i32) -> i32 {
          %t = tensor.from_elements %x : tensor<i32>
          %y = "net.echo"(%t) : (tensor<i32>) -> tensor<i32>
          %z = tensor.extract %y[] : tensor<i32>
          return %z : i32
        }""")
        with pytest.raises(ir.Error, match=r"cannot lower dialect 'net', so a pass must first remove 'net.echo'"):
            Engine(module)
        assert [Engine(module, passes=passes)["f"](7) for passes in (drop_echo, ["cse", drop_echo])] == [7, 7]
