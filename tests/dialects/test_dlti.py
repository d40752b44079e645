"""What the dlti dialect refuses in its attributes, and in the data layout of a module."""

import re

import pytest

from odsgen import ir

DEVICE = '#dlti.target_device_spec<"a" = 1>'


def module(entries, body=""):
    return f"module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{ {body} }}"


def test_an_entry_has_two_spellings():
    assert ir.parse_attribute("#dlti.map<#dlti.dl_entry<i8, 1>>") is ir.parse_attribute("#dlti.map<i8 = 1>")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("dl_entry<1, 1>", "expected a type or a quoted string"),
        ("map<#dlti.map<>>", "expected 'key = value'"),
        ("map<i8 = 1, i8 = 2>", "repeated DLTI key"),
        ('dl_spec<"" = 1>', "empty string"),
        ("target_device_spec<>", "no DLTI entries"),
        ("target_device_spec<i8 = 1>", "type as DLTI key"),
        ('target_system_spec<"a" = 1>', "is not a DLTI device spec"),
        (f'target_system_spec<"a" = {DEVICE}, "a" = {DEVICE}>', "repeated DLTI key"),
    ],
)
def test_refuses_attributes(written, message):
    with pytest.raises(ir.ParseError, match=re.escape(message)):
        ir.parse_attribute(f"#dlti.{written}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("module attributes {dlti.other} {}", "not supported by dialect"),
        ("module attributes {dlti.dl_spec = 1} {}", "dlti.dl_spec"),
        (module('"dlti.colour" = 1'), "unknown data layout entry name"),
        (module('"dlti.endianness" = "middle"'), "either 'big' or 'little'"),
        (module('"arith.key" = 1', "arith.constant 1"), "does not support identifier"),
        (module('index = "wide"'), "expected integer attribute"),
        (module("i8 = 8"), "expected 1 or 2 dense i64 elements"),
        (module("f32 = dense<[64, 32]> : vector<2xi64>"), "at least as large as ABI"),
        (module("!llvm.ptr = dense<64> : vector<2xi64>"), "expected 3 or 4"),
        (module("!llvm.struct<(i8)> = dense<8> : vector<1xi64>"), "unexpected layout attribute for struct"),
        (module("tuple<> = 1"), "does not support it"),
        (module('"a.b" = 1', module('"a.b" = 2')), "does not combine"),
        (module("!llvm.ptr = dense<64> : vector<3xi64>", module("!llvm.ptr = dense<32> : vector<3xi64>")), "combine"),
    ],
)
def test_refuses_layouts(text, message):
    with pytest.raises(ir.VerificationError, match=re.escape(message)):
        ir.parse(text)


def test_an_inner_layout_may_add_keys_and_ask_for_less_alignment():
    outer = '"a.b" = 1, !llvm.ptr = dense<64> : vector<3xi64>'
    inner = '"a.b" = 1, "a.c" = 2, !llvm.ptr = dense<[64, 32, 64]> : vector<3xi64>'
    assert str(ir.parse(module(outer, module(inner)))).count("#dlti.dl_spec<") == 2
