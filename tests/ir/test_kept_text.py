"""Text that is kept for a type or attribute still means the same once it is printed."""

import subprocess

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

DEFINITION = """
odsgen: 1
dialect: d
opaque: true
attributes:
  text:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
  pair:
    parameters: {first: TextAttr, type: Type}
    format: "$first `:` $type"
  v2:
    traits: [MnemonicAlias]
    parameters: {number: int}
ops:
  hold:
    attributes: {value: TextAttr}
    format: $value attr-dict
  count:
    attributes: {value: V2Attr}
    traits: [NoProperties]
    format: $value attr-dict
"""
KNOWN_TO_MLIR = """
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "#domain">
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#set = affine_set<(d0) : (d0 >= 0)>
#shared = distinct[7]<>
!element = f32
func.func private @f(!async.value<tensor<2x!element, #set>>) attributes {
  a.alone = distinct[5]<>, a.scopes = [#scope], a.shared = #shared, a.group = #llvm.access_group<id = #shared>,
  a.table = #dlti.map<"data" = dense_resource<blob> : tensor<1xi8>>}
{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}
"""


@pytest.fixture(autouse=True)
def context(tmp_path):
    (path := tmp_path / "d.yaml").write_text(DEFINITION)
    with ir.Context(allow_unregistered_dialects=True) as context:
        load_definitions(path, context)
        yield


def value_in(text):
    return ir.parse(text).regions[0].entry.first_op.attributes["value"]


def test_mlir_reads_from_our_output_what_it_reads_from_the_input(llvm_tool):
    def through_mlir(text):
        command = [llvm_tool("mlir-opt"), "--allow-unregistered-dialect"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout

    assert through_mlir(str(ir.parse(KNOWN_TO_MLIR))) == through_mlir(KNOWN_TO_MLIR)


@pytest.mark.parametrize(
    ("aliases", "written", "meant"),
    [
        ("!e = f32", '#nvgpu.box<2x!e, "!e", !e.f, !other>', '#nvgpu.box<2xf32, "!e", !e.f, !other>'),
        ("#a = #nvgpu.a<1>\n#b = #nvgpu.b<#a>", "#nvgpu.c<#b>", "#nvgpu.c<#nvgpu.b<#nvgpu.a<1>>>"),
        ('#l = loc("n")', "#nvgpu.at<#l, loc(fused[#l])>", '#nvgpu.at<loc("n"), loc(fused["n"])>'),
    ],
)
def test_an_alias_is_written_out(aliases, written, meant):
    assert value_in(f'{aliases}\n"far.op"() {{value = {written}}} : () -> ()') is ir.parse_attribute(meant)


def test_an_alias_stays_in_a_dialect_that_mlir_does_not_know_either():
    assert value_in('!e = f32\n"far.op"() {value = #far.box<!e>} : () -> ()').data == "box<!e>"


def test_what_aliases_add_has_a_limit(monkeypatch):
    monkeypatch.setattr("odsgen.ir.reader.kept_text.MAX_EXPANSION", 1000)
    uses = "".join(f"#use{n} = #nvgpu.use<{n}, #large>\n" for n in range(10))
    with pytest.raises(ir.ParseError, match="which is the limit"):
        ir.parse(f'#large = "{"x" * 500}"\n{uses}')


@pytest.mark.parametrize("name", ["#d.text", "#d.undefined"])
@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("<1, 2>", "< 1,2 >", True),
        ("<4x?xf32>", "<4 x ? x f32>", True),
        ("<a = b>", "<a // why\n  =b>", True),
        ("<a b>", "<ab>", False),
        ("<1 2>", "<12>", False),
        ('<"a b">', '<"a  b">', False),
    ],
)
def test_blanks_between_tokens_do_not_count(name, first, second, is_same):
    assert (ir.parse_attribute(name + first) is ir.parse_attribute(name + second)) == is_same
    assert str(ir.parse_attribute(name + first)) == name + first


def test_blanks_count_in_an_unknown_dialect_as_they_do_in_mlir():
    assert ir.parse_attribute("#far.text<1, 2>") is not ir.parse_attribute("#far.text<1,2>")


@pytest.mark.parametrize(
    "written",
    [
        "<1 + x>",
        "word",
        '@a::@"b c"',
        "#d.text",
        "#d<text two words>",
        "#d<text<a> and <b>>",
        "#d<text<a><b>>",
        "#d<text #far.attribute>",
        "#d<text: 1>",
        "<(d0) -> (d0 >= 0) // a comment\n>",
    ],
)
@pytest.mark.parametrize("is_generic", [False, True])
def test_it_reads_back(written, is_generic):
    value = value_in(f"d.hold {written}")
    assert value_in(ir.to_text(ir.parse(f"d.hold {written}"), generic=is_generic)) is value
    pair = ir.parse_attribute(f"#d<pair {value} : i1 : i8>")
    assert pair.first is value and ir.parse_attribute(str(pair)) is pair


def test_a_format_may_take_the_type_after_an_attribute():
    assert str(ir.parse_attribute("#d.pair<1 + x> : i32")) == "#d<pair <1 + x> : i32>"


def test_an_alias_named_after_the_mnemonic_and_an_op_without_properties():
    module = ir.parse("d.count <5>\nd.count <6>")
    assert str(module).startswith("#v2 = #d.v2<5>\n#v2_1 = #d.v2<6>\nmodule {\n  d.count #v2\n")
    assert "d.count <5>" in ir.to_text(module, local_scope=True)
    assert '"d.count"() {value = #v2_1} : () -> ()' in ir.to_text(module, generic=True)
