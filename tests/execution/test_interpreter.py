"""What programs give in the interpreter, and where they go wrong."""

import re
from pathlib import Path

import numpy as np
import pytest

from odsgen import execution, ir
from odsgen.ir.diagnostics.hook_faults import HookResultError
from odsgen.loading import load_definitions
from odsgen.passes.general.canonicalize import canonicalize

PROGRAMS = Path(__file__).with_name("programs.mlir").read_text()
START = """memref.global "private" constant @g : memref<2xi8> = dense<1>
func.func private @outside()
func.func private @leak() -> memref<2xi8> { %m = memref.alloca() : memref<2xi8>  return %m : memref<2xi8> }
func.func @main() {
%c0 = arith.constant 0 : index  %c2 = arith.constant 2 : index  %b = arith.constant 0 : i8
%m = memref.alloc() : memref<2xi8>  %t = arith.constant dense<1> : tensor<2xi8>  %p = ub.poison : i1
"""


def results(text, *arguments, **options):
    return [str(each) for each in execution.run(ir.parse(text), "main", arguments, **options)]


def test_no_indices_linearize_to_zero():
    text = "func.func @main() -> index { %0 = affine.linearize_index [] by () : index  return %0 : index }"
    assert results(text) == ["0 : index"]


@pytest.mark.parametrize(("expected", "name"), re.findall(r"// (\d+)\nfunc.func @(test\w+)", PROGRAMS))
def test_programs(expected, name):
    module = ir.parse(PROGRAMS)
    before = execution.run(module, name)
    canonicalize(module)
    assert list(map(str, before + execution.run(module, name))) == [f"{expected} : i64"] * 2


@pytest.mark.parametrize(
    ("before", "op", "message"),
    [
        ("", "%x = memref.load %m[%c2] : memref<2xi8>", "out of bounds: the position is [2], and the sizes are [2]"),
        ("", "%x = tensor.insert %b into %t[%c2] : tensor<2xi8>", "out of bounds"),
        ("", "%x = tensor.extract_slice %t[%c2] [1] [1] : tensor<2xi8> to tensor<1xi8>", "takes 2 to 2 of dimension 0"),
        ("", "%x = memref.dim %m, %c2 : memref<2xi8>", "dimension 2 of 1"),
        ("memref.dealloc %m : memref<2xi8>", "memref.store %b, %m[%c0] : memref<2xi8>", "after it is freed"),
        ("memref.dealloc %m : memref<2xi8>", "memref.dealloc %m : memref<2xi8>", "already freed"),
        ("%l = call @leak() : () -> memref<2xi8>", "%x = memref.load %l[%c0] : memref<2xi8>", "end of its scope"),
        ("%g = memref.get_global @g : memref<2xi8>", "memref.store %b, %g[%c0] : memref<2xi8>", "constant memory"),
        ("%g = memref.get_global @g : memref<2xi8>", "memref.dealloc %g : memref<2xi8>", "not on the heap"),
        (
            "%d = tensor.cast %t : tensor<2xi8> to tensor<?xi8>",
            "%x = tensor.cast %d : tensor<?xi8> to tensor<3xi8>",
            "sizes [2]",
        ),
        ("", "%x = arith.divui %b, %b : i8", "undefined behaviour for (0, 0): unsigned($rhs) == 0"),
        ("%u = memref.load %m[%c0] : memref<2xi8>", "%x = arith.divui %b, %u : i8", "for (0, poison)"),
        ("", "scf.if %p {}", "'i1' that is poison"),
        ("%f = arith.constant false", 'cf.assert %f, "no"', "failed: no"),
        ("", "scf.for %i = %c0 to %c2 step %c0 {}", "step 0"),
        ("", "call @outside() : () -> ()", "@outside, which has no body"),
        ("", "%x = shape.shape_of %t : tensor<2xi8> -> tensor<1xindex>", "has no meaning"),
        ("", "%x = tensor.empty() : tensor<1000000000xi8>", "the limit is 16,777,216"),
        ("", "call @main() : () -> ()", "inside 2,000 calls"),
    ],
)
def test_a_fault_is_an_error_at_its_op(before, op, message):
    with pytest.raises(execution.ExecutionError) as caught:
        results(f"{START}{before}\n{op}\nreturn\n}}")
    (diagnostic,) = caught.value.diagnostics
    assert message in diagnostic.message
    assert diagnostic.position()[1] == START.count("\n") + 2


def test_the_calls_that_led_to_a_fault_are_its_notes():
    text = """func.func @inner() { ub.unreachable }
    func.func @outer() { scf.execute_region { func.call @inner() : () -> ()  scf.yield }  return }
    func.func @main() { call @outer() : () -> ()  return }"""
    with pytest.raises(execution.ExecutionError) as caught:
        results(text)
    (diagnostic,) = caught.value.diagnostics
    assert [each.position()[1] for each in (diagnostic, *diagnostic.notes)] == [1, 2, 3]


def test_an_endless_loop_ends():
    with pytest.raises(execution.ExecutionError, match="after 1,000 steps"):
        results("func.func @main() { cf.br ^a\n^a: cf.br ^a }", max_steps=1000)


def test_poison_spreads_element_by_element_and_only_where_it_is_read():
    text = """func.func @main(%x: vector<2xi8>, %p: i8) -> (vector<2xi8>, i8, i8) {
      %s = arith.addi %x, %x overflow<nsw> : vector<2xi8>
      %yes = arith.constant true
      %one = arith.constant 1 : i8
      %kept = arith.select %yes, %one, %p : i8
      %lost = arith.divsi %p, %one : i8
      return %s, %kept, %lost : vector<2xi8>, i8, i8
    }"""
    assert results(text, execution.Tensor([2], [1, 100]), None) == ["[2 : i8, #ub.poison]", "1 : i8", "#ub.poison"]


HOOKS = """
from odsgen import execution

def run_repeat(op, frame):
    carried = frame.all([op.start])
    for _ in range(op.times.value):
        carried = frame.run(op.body, carried)
    return carried

def run_unless(op, frame):
    return execution.Jump(op.successors[frame.known(op.flag)])

def run_third(op, frame):
    return "a third" if frame[op.x] == 0 else frame[op.x] / 3
"""
DEFINITION = """odsgen: 1
dialect: own
hooks: own_hooks
ops:
  repeat:
    operands: {start: F16}
    attributes: {times: I64Attr}
    results: {r: F16}
    regions: {body: AnyRegion}
    hooks: [run]
  end: {operands: {x: F16}, traits: [Terminator]}
  unless: {operands: {flag: I1}, successors: {no: AnySuccessor, yes: AnySuccessor}, traits: [Terminator]}
  third: {operands: {x: F16}, results: {r: F16}}
runners: {ops: [unless, third]}
"""


def test_a_dialects_own_hooks(tmp_path):
    (tmp_path / "own_hooks.py").write_text(HOOKS)
    (tmp_path / "own.yaml").write_text(DEFINITION)
    text = """func.func @main(%flag: i1, %x: f16) -> f16 {
      "own.unless"(%flag)[^no, ^yes] : (i1) -> ()
    ^no:
      return %x : f16
    ^yes:
      %r = "own.repeat"(%x) <{times = 2}> ({
      ^bb0(%y: f16):
        %z = "own.third"(%y) : (f16) -> f16
        "own.end"(%z) : (f16) -> ()
      }) : (f16) -> f16
      return %r : f16
    }"""
    with ir.Context() as context:
        load_definitions(tmp_path / "own.yaml", context)
        assert results(text, False, 1) == ["1.000000e+00 : f16"]
        assert results(text, True, 1) == ["1.110840e-01 : f16"]
        with pytest.raises(HookResultError, match="run_third"):
            results(text, True, 0)


def identity(type):
    return ir.parse(f"func.func @main(%x: {type}) -> {type} {{ return %x : {type} }}")


@pytest.mark.parametrize(
    ("element", "dtype"),
    [
        ("i1", "bool"),
        ("i8", "int8"),
        ("i8", "uint8"),
        ("si16", "int16"),
        ("ui32", "uint32"),
        ("index", "int64"),
        ("f16", "float16"),
        ("f32", ">f4"),
        ("f64", "float64"),
    ],
)
def test_numpy_arrays_and_scalars_are_arguments(element, dtype):
    array = np.arange(-3, 9).reshape(3, 4).astype(dtype).T[::2]
    for type in f"tensor<?x3x{element}>", f"memref<2x?x{element}>", f"vector<2x3x{element}>":
        given = array.copy() if type.startswith("memref") else array
        (result,) = execution.run(identity(type), "main", [given])
        assert np.array_equal(np.asarray(result).astype(dtype), array) and np.array_equal(given, array)
    (result,) = execution.run(identity(element), "main", [array[1, 2]])
    assert result.value == array[1, 2]


def test_a_memref_is_copied_back_to_its_array():
    text = """func.func @main(%m: memref<?xi8>) {
      %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %x = arith.constant -1 : i8  %p = ub.poison : i8
      memref.store %x, %m[%c1] : memref<?xi8>
      memref.store %p, %m[%c0] : memref<?xi8>
      return
    }"""
    array = np.arange(1, 7, dtype=np.uint8)
    results(text, array[::2])
    assert array.tolist() == [1, 2, 255, 4, 5, 6]


@pytest.mark.parametrize(
    ("type", "given", "described"),
    [
        ("tensor<?xf32>", np.zeros(900), "an array of float64 with shape (900,)"),
        ("tensor<?xi32>", np.zeros(2, np.int64), "an array of int64 with shape (2,)"),
        ("tensor<?xui8>", np.zeros(2, np.int8), "an array of int8 with shape (2,)"),
        ("tensor<?xsi8>", np.zeros(2, np.uint8), "an array of uint8 with shape (2,)"),
        ("tensor<?xf32>", np.array(["a"], object), "an array of object with shape (1,)"),
        ("memref<?xf64>", np.broadcast_to(1.0, 2), "a read-only array of float64 with shape (2,)"),
        ("f64", np.zeros(2), "an array of float64 with shape (2,)"),
        ("tensor<?xf32>", [0.0] * 900, "a list"),
        ("tensor<?xf32>", ir.DenseElementsAttr.from_array(np.arange(90.0)), "a constant of type 'tensor<90xf64>'"),
    ],
)
def test_a_wrong_argument_is_described_without_its_elements(type, given, described):
    with pytest.raises(execution.ExecutionError) as caught:
        execution.run(identity(type), "main", [given])
    assert caught.value.diagnostics[0].message == f"@main takes '{type}', but is given {described} as argument #0"


def test_a_run_needs_a_module_and_a_list():
    with pytest.raises(TypeError, match="needs a module"):
        execution.run("func.func @main() { return }")
    with pytest.raises(TypeError, match="must be in a list"):
        execution.run(identity("tensor<1xf64>"), "main", np.zeros(1))
