"""Signatures: bare pointers, attributes, and what a function cannot have."""

import pytest

from odsgen import ir

BARE = "convert-func-to-llvm{use-bare-ptr-memref-call-conv}"
COLUMN = "memref<2xi64, strided<[2], offset: 1>>"


def test_memrefs_are_passed_and_returned_as_bare_pointers(execute, lower):
    text = f"""
    func.func @last(%m: {COLUMN} {{llvm.noalias}}) -> (i64, {COLUMN}) {{
      %c1 = arith.constant 1 : index
      %x = memref.load %m[%c1] : {COLUMN}
      return %x, %m : i64, {COLUMN}
    }}
    memref.global @g : memref<4xi64> = dense<[10, 20, 30, 40]>
    func.func @main() {{
      %c0 = arith.constant 0 : index
      %g = memref.get_global @g : memref<4xi64>
      %column = memref.reinterpret_cast %g to offset: [1], sizes: [2], strides: [2] : memref<4xi64> to {COLUMN}
      %x, %same = call @last(%column) : ({COLUMN}) -> (i64, {COLUMN})
      %y = memref.load %same[%c0] : {COLUMN}
      call @show(%x) : (i64) -> ()
      call @show(%y) : (i64) -> ()
      return
    }}"""
    assert execute(text, f"{BARE},convert-to-llvm,reconcile-unrealized-casts").stdout.split() == ["40", "20"]
    signature = "@last(%arg0: !llvm.ptr {llvm.noalias}) -> !llvm.struct<(i64, ptr)>"
    assert signature in lower(text + "func.func private @show(i64)", BARE)


@pytest.mark.parametrize("is_callee_first", [True, False])
def test_one_function_may_ask_for_bare_pointers(execute, lower, is_callee_first):
    callee = """
    func.func @same(%m: memref<2xi64>) -> memref<2xi64> attributes {llvm.bareptr} {
      return %m : memref<2xi64>
    }"""
    caller = """
    memref.global @g : memref<2xi64> = dense<[10, 20]>
    func.func @main() {
      %c1 = arith.constant 1 : index
      %g = memref.get_global @g : memref<2xi64>
      %same = call @same(%g) : (memref<2xi64>) -> memref<2xi64>
      %x = memref.load %same[%c1] : memref<2xi64>
      call @show(%x) : (i64) -> ()
      return
    }"""
    text = callee + caller if is_callee_first else caller + callee
    assert execute(text).stdout == "20\n"
    assert "@same(%arg0: !llvm.ptr) -> !llvm.ptr" in lower(text + "func.func private @show(i64)")


def test_the_types_in_attributes_of_arguments_are_converted(lower):
    text = """
    func.func private @f(!llvm.ptr {llvm.byval = complex<f32>, my.type = index}) attributes {llvm.emit_c_interface}
    func.func @g(%p: !llvm.ptr) {
      func.call @f(%p) {arg_attrs = [{llvm.byval = complex<f32>, my.type = index}]} : (!llvm.ptr) -> ()
      return
    }"""
    assert lower(text).count("{llvm.byval = !llvm.struct<(f32, f32)>, my.type = index}") == 3


def test_a_c_interface_does_not_say_of_a_descriptor_what_holds_for_the_buffer(lower):
    text = "func.func private @f(memref<i8> {llvm.align = 64, my.note}) attributes {llvm.emit_c_interface}"
    assert "@_mlir_ciface_f(!llvm.ptr {my.note})" in lower(text)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ("CConv = #llvm.cconv<fastcc>", "llvm.call fastcc @f(%arg0)"),
        ("func.varargs = true", "llvm.call @f(%arg0) vararg(!llvm.func<void (i8, ...)>)"),
        ("llvm.readnone", "memory_effects = #llvm.memory_effects<other = none, argMem = none,"),
    ],
)
def test_the_attributes_of_a_function_take_effect(lower, attributes, expected):
    callee = f"func.func private @f(i8) attributes {{{attributes}}}"
    assert expected in lower(callee + "func.func @g(%x: i8) { call @f(%x) : (i8) -> () return }")


def test_discardable_attributes_reach_the_ops_that_stand_for_theirs(lower):
    text = """
    func.func @f(%x: i8, %n: index) {
      %y = arith.addi %x, %x {my.sum} : i8
      scf.for %i = %n to %n step %n {} {hint = #llvm.cconv<ccc>}
      call @f(%y, %n) {my.call} : (i8, index) -> ()
      return {my.end}
    }"""
    lowered = lower(text)
    assert all(kept in lowered for kept in ("{my.sum}", "{hint = #llvm.cconv<ccc>}", "{my.call}", "{my.end}"))


def test_llvm_attributes_may_stand_on_a_type_that_is_not_lowered_yet():
    with ir.Context(allow_unregistered_dialects=True):
        ir.parse("func.func private @f(!my.ref {llvm.noalias, llvm.align = 4}, !my.flag {llvm.zeroext})")
        with pytest.raises(ir.VerificationError, match="noalias"):
            ir.parse("func.func private @f(f32 {llvm.noalias})")


def test_a_c_interface_has_the_attributes_of_its_function(lower):
    text = "func.func private @f(i8 {llvm.signext}) -> (i8 {llvm.zeroext}) attributes {llvm.emit_c_interface}"
    assert "@_mlir_ciface_f(i8 {llvm.signext}) -> (i8 {llvm.zeroext})" in lower(text)


@pytest.mark.parametrize(
    ("text", "pipeline", "reason"),
    [
        ("func.func private @f(memref<?xf32>)", BARE, "cannot be passed as a bare pointer"),
        ("func.func private @f() -> memref<*xf32>", BARE, "cannot be passed as a bare pointer"),
        ("func.func private @f() attributes {llvm.emit_c_interface}", BARE, "is for descriptors"),
        ("func.func private @f() attributes {llvm.linkage = 1}", "convert-to-llvm", "not like #llvm.linkage"),
        (
            "func.func private @f() attributes {llvm.emit_c_interface, func.varargs = true}",
            "convert-to-llvm",
            "variadic function cannot",
        ),
        (
            "func.func private @f() attributes {llvm.emit_c_interface} func.func private @_mlir_ciface_f()",
            "convert-to-llvm",
            "has that symbol already",
        ),
        ("func.func private @f(memref<?xi8>) attributes {llvm.bareptr}", "convert-to-llvm", "as a bare pointer"),
        ("func.func private @f(memref<i8> {llvm.byval = i8})", "convert-to-llvm", "'llvm.byval' is for one pointer"),
        ("func.func private @f(!llvm.ptr {llvm.sret = tuple<>})", "convert-to-llvm", "LLVM has no type for 'tuple<>'"),
        (
            "func.func private @f(memref<i8>) attributes {llvm.bareptr} %f = func.constant @f : (memref<i8>) -> ()",
            "convert-to-llvm",
            "a call through a pointer passes descriptors",
        ),
        ("func.func private @f(tuple<i8>)", "convert-to-llvm", "LLVM has no type for 'tuple<i8>'"),
        ("func.func private @f()", "func.func(convert-func-to-llvm)", "run --convert-func-to-llvm on the module"),
        ("", "convert-to-llvm{filter-dialects=aritj}", "did you mean 'arith'"),
        ("", "convert-to-llvm{index-bitwidth=200}", "the most is 128"),
    ],
)
def test_what_cannot_be_converted_is_explained(lower, text, pipeline, reason):
    with pytest.raises(ir.Error, match=reason) as caught:
        lower(text, pipeline)
    assert "is converted by" not in str(caught.value)
