"""What builtin, func and arith print and refuse; where `mlir-opt` is installed, it must agree."""

import re
import subprocess

import pytest

from odsgen import ir

HEAD = "func.func @f(%b: i1, %i: i32, %x: f32, %v: vector<2xi1>, %t: tensor<2xf32>, %d: tensor<?xf32>) {"
REFUSED = [
    ("arith.constant 1 : ui8", "integer return type must be signless"),
    ('"arith.constant"() <{value = "a" : i8}> : () -> i8', "must be an integer, float, or elements attribute"),
    ("arith.constant dense<[1, 2]> : vector<[2]xi8>", "scalable vector"),
    ('"arith.constant"() <{value = 1 : i8}> : () -> i9', "all of {value, result} have same type"),
    ('"arith.constant"() <{value = unit}> : () -> i9', "Invalid attribute `value` in property conversion"),
    ("arith.addi %x, %x : f32", "operand #0 must be signless-integer-like, but got 'f32'"),
    ('"arith.addf"(%x, %t) : (f32, tensor<2xf32>) -> f32', "requires the same type for all operands and results"),
    ('"arith.addf"(%t, %t) : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>', "are incompatible with return type"),
    ("arith.extsi %i : i32 to i32", "operand type 'i32' and result type 'i32' are cast incompatible"),
    (
        "%u = tensor.cast %t : tensor<2xf32> to tensor<*xf32> arith.extf %u : tensor<*xf32> to tensor<*xf64>",
        "dimensions",
    ),
    ("arith.scaling_extf %x, %t : f32, tensor<2xf32> to vector<2xf64>", "are cast incompatible"),
    ("arith.index_cast %i : i32 to i64", "are cast incompatible"),
    ("arith.bitcast %i : i32 to f64", "are cast incompatible"),
    ("arith.sitofp %v : vector<2xi1> to vector<3xf32>", "requires the same shape for all operands and results"),
    ("arith.select %v, %d, %d : vector<2xi1>, tensor<?xf32>", "condition is scalar or has matching shape"),
    ("arith.select %v, %t, %t : vector<2xi1>, tensor<2xf32>", "expected the condition to be 'tensor<2xi1>'"),
    ("return %i : i32\n^next:", "but the enclosing function (@f) returns ()"),
    ("call @missing() : () -> ()", "'missing' does not reference a valid function"),
    ("call @f() : () -> ()", "but the callee takes"),
    ("constant @f : () -> ()", "reference to function with mismatched type"),
    ("func.func private @inner()", "symbol's parent must have the SymbolTable trait"),
    ("builtin.module { func.func @g() }", "symbol declaration cannot have public visibility"),
    ("builtin.module { func.func private @g(i1 {plain}) }", "may only have dialect attributes"),
    ("builtin.module { func.func @g(%a: i1, i1) { return } }", "expected SSA identifier"),
    ("builtin.module { func.func private @g() {} }", "expected non-empty function body"),
    ("builtin.module attributes {plain} {}", "can only contain attributes with dialect-prefixed names"),
]
PRINTED = """module @named attributes {user.note} {
  func.func nested @declared(i1 {user.a}, () -> ()) -> ((i1) -> i1) attributes {no_inline}
  func.func @f(%arg0: i1 {user.map = affine_map<(d0) -> (d0 + 1)>}) -> (i1 {user.b = 1 : i64}) {
    %true = arith.constant true
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %c-1_i8 = arith.constant -1 : i8
    %c-1_i8_0 = arith.constant -1 : i8
    %0 = arith.cmpi uge, %c-1_i8, %c-1_i8_0 : i8
    %1:2 = builtin.unrealized_conversion_cast %0 : i1 to i2, i3
    return %0 : i1
  }
}
"""


def function(line):
    return f"{HEAD}\n{line}\nreturn\n}}\n"


@pytest.mark.parametrize(("line", "message"), REFUSED)
def test_refuses(line, message):
    with pytest.raises(ir.Error, match=re.escape(message)) as caught:
        ir.parse(function(line))
    assert caught.value.diagnostics[0].position()[1] == 2


def test_prints_as_written():
    assert str(ir.parse(PRINTED)) == PRINTED


def test_types_that_are_only_compatible_keep_the_generic_form():
    line = '%0 = "arith.addf"(%t, %d) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>'
    assert '"arith.addf"(%arg4, %arg5)' in str(ir.parse(function(line)))


def test_mlir_agrees(llvm_tool):
    text = "// -----\n".join([PRINTED, *(function(line) for line, _ in REFUSED)])
    done = subprocess.run([llvm_tool("mlir-opt"), "--split-input-file"], input=text, capture_output=True, text=True)
    assert [chunk.strip() for chunk in done.stdout.split("// -----")] == [PRINTED.strip()] + [""] * len(REFUSED)
