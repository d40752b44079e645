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
