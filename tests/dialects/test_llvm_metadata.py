"""The llvm dialect's aliases, recursive structs, flags and data layouts."""

import subprocess

import pytest

from odsgen import ir
from odsgen_dialects import llvm

ANNOTATED = """
#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[7]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, dwarfAddressSpace = 0>
#list = #llvm.di_composite_type<recId = distinct[7]<>, flags = "Bit0|Bit1|Vector", elements = #next, #int>
#f = #llvm.di_subprogram<name = "f", file = #file, subprogramFlags = Definition, type = <types = #int, #list>>
#group = #llvm.access_group<id = distinct[3]<>>
#type = #llvm.tbaa_type_desc<members = {<#llvm.tbaa_root<id = "C">, 0>}, id = "int">
llvm.func @f(%p: !llvm.ptr {llvm.range = #llvm.constant_range<i8, 255, 4>}, %i: i32) {
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #f, type = #list>
    #llvm.di_expression<[DW_OP_consts(-1), DW_OP_LLVM_convert(8, 5)]> = %p : !llvm.ptr
  llvm.br ^loop
^loop:
  %0 = llvm.add %i, %i {overflowFlags = #llvm.overflow<nsw>} : i32
  %1 = "llvm.add"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> {overflowFlags = 1 : i32} : (i32, i32) -> i32
  llvm.store %1, %p {
    access_groups = [#group],
    alias_scopes = [#llvm.alias_scope<id = "a", domain = <id = distinct[1]<>>>],
    tbaa = [#llvm.tbaa_tag<base_type = #type, access_type = #type, offset = 0>]
  } : i32, !llvm.ptr
  llvm.br ^loop {loop_annotation = #llvm.loop_annotation<unroll = <count = 2>, parallelAccesses = #group>}
}
"""

VALID_LAYOUTS = ["", "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128", "E-a:0:32-Fi8-ni:1-A5", "pu1:64:64:64:32"]
WRONG_LAYOUTS = ["e-", "m:z", "S12", "i8:16", "i64:64:32", "p:32:32:32:64", "pu:64:64", "ni:0", "a1:8", "A16777216"]


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
def test_aliases_and_flags_print_as_in_mlir(llvm_tool, generic):
    command = [llvm_tool("mlir-opt"), *["--mlir-print-op-generic"] * generic]
    expected = subprocess.run(command, input=ANNOTATED, capture_output=True, text=True, check=True).stdout
    assert ir.to_text(ir.parse(ANNOTATED), generic=generic).rstrip() == expected.rstrip()


def test_only_the_property_sets_the_overflow_flags():
    flags = [op.overflowFlags for op in ir.parse(ANNOTATED).walk() if isinstance(op, llvm.AddOp)]
    assert flags == [llvm.IntegerOverflowFlags.none, llvm.IntegerOverflowFlags.nuw]


def test_a_member_of_a_recursive_struct_is_the_type_that_stands_alone():
    outer = '!llvm.struct<"a", (struct<"b", (struct<"a">)>)>'
    inner = '!llvm.struct<"b", (struct<"a", (struct<"b">)>)>'
    text = f"%a = llvm.mlir.undef : {outer} %b = llvm.extractvalue %a[0] : {outer} llvm.extractvalue %b[0] : {inner}"
    types = [op.res.type for op in ir.parse(text).regions[0].entry]
    assert types == [ir.parse_type(each) for each in (outer, inner, outer)]


def test_each_file_gives_a_struct_its_own_body():
    first, second = (ir.parse_type(f'!llvm.struct<"a", ({member})>') for member in ("i8", "f32"))
    assert first.body != second.body


def test_a_built_global_states_its_linkage():
    built = llvm.GlobalOp("g", ir.IntegerType.get(8))
    assert "linkage = #llvm.linkage<external>" in ir.to_text(built, generic=True)


def with_layout(layout):
    return f'module attributes {{llvm.data_layout = "{layout}"}} {{}}'


@pytest.mark.parametrize("layout", VALID_LAYOUTS)
def test_accepts_a_data_layout(layout):
    assert ir.parse(with_layout(layout)).attributes["llvm.data_layout"].value == layout


@pytest.mark.parametrize("layout", WRONG_LAYOUTS)
def test_refuses_a_data_layout(layout):
    with pytest.raises(ir.Error, match=f"invalid 'llvm.data_layout', at \"{layout.rpartition('-')[2]}\""):
        ir.parse(with_layout(layout))
