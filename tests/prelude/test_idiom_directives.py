"""The directives for what dialects commonly write in C++, and what hooks can ask the parser."""

import pytest

from odsgen import ir
from odsgen.loading import DefinitionError, load_definitions

DEFINITION = """\
odsgen: 1
dialect: net
hooks: net_hooks
types:
  plain: {}
  text: {parameters: {text: str}, format: "`` custom<Verbatim>($text)"}
  box: {parameters: {content: Type}, format: "`<` custom<UnprefixedType>($content, `net`) `>`"}
  grid: {parameters: {sizes: List<int>, cell: Type}, format: "`<` custom<Dimensions>($sizes, $cell) `>`"}
  record: {parameters: {names: List<str>, types: Types}, format: "`<` custom<Each>($names, `: `, $types) `>`"}
ops:
  plug:
    operands: {wires: Variadic<AnyType>}
    attributes: {ports: StrArrayAttr}
    format: "`(` custom<Each>($ports, ` = `, $wires, `: `, type($wires)) `)` attr-dict"
  join:
    operands: {wires: Variadic<AnyType>}
    format: $wires attr-dict `:` custom<OneType>(ref($wires), type($wires))
  part:
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    regions: {body: AnyRegion}
    traits: [NoTerminator]
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
  scope:
    operands: {seen: Variadic<AnyType>}
    regions: {body: SizedRegion<1>}
    traits: [NoTerminator, IsolatedFromAbove]
    format: $seen `:` type($seen) custom<ShadowingRegion>(ref($seen), ref(type($seen)), $body) attr-dict
  wire:
    attributes: {label: StrAttr}
    results: {result: I1}
    result_names: {result: "${$label}"}
    format: custom<ResultName>($label) attr-dict
"""
HOOKS = """\
from odsgen import ir
def parse_result_name(p): return ir.StringAttr.get(p.result_names[0] + "_" + p.op_name)
def print_result_name(p, op, label): return ""
"""


def load(folder, definition=DEFINITION, hooks=HOOKS):
    (folder / "net.yaml").write_text(definition)
    (folder / "net_hooks.py").write_text(hooks)
    load_definitions(folder / "net.yaml", context := ir.Context())
    return context


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    return load(tmp_path_factory.mktemp("net"))


def printed(context, body):
    return str(ir.parse(f"net.part @top(%arg0: i1, %arg1: i8) {{ {body} }}", context))


@pytest.mark.parametrize(
    "text",
    [
        *("!net.box<box<plain>>", "!net.box<text<1 2>>", "!net.box<text>", "!net.box<i8>"),
        *("!net.grid<4x?xi8>", "!net.grid<f32>", '!net.record<a: i1, "b c": !net.plain>', "!net.record<>"),
    ],
)
def test_a_type_reads_back(context, text):
    assert str(ir.parse_type(text, context)) == text


@pytest.mark.parametrize(
    "text",
    [
        "net.plug()",
        'net.plug(a = %arg0: i1, "b c" = %arg1: i8)',
        "net.part private @f(i1) -> (i8 {a.b}) attributes {note}",
        "net.scope %arg1 : i8 {\n      net.plug(a = %arg1: i8)\n    }",
        "net.join %arg0, %arg0 : i1",
        # These have no custom form.
        '"net.join"(%arg0, %arg1) : (i1, i8) -> ()',
        '"net.plug"(%arg0) <{ports = []}> : (i1) -> ()',
        '"net.part"() <{function_type = () -> (), sym_name = "f"}> ({\n    }) {sym_visibility = 1 : i8} : () -> ()',
        '"net.scope"(%arg0, %arg0) ({\n    ^bb0(%arg2: i1, %arg3: i1):\n    }) : (i1, i1) -> ()',
    ],
)
def test_an_op_reads_back(context, text):
    assert text in printed(context, text)


def test_a_shadowing_region_sees_only_its_operands(context):
    with pytest.raises(ir.ParseError, match="use of undeclared SSA value name"):
        printed(context, "net.scope %arg1 : i8 { net.plug(a = %arg0: i1) }")


def test_a_hook_learns_the_names_of_the_op_and_its_results(context):
    assert "%clock_net.wire = net.wire" in printed(context, "%clock = net.wire")


def test_a_column_must_be_a_list(tmp_path):
    with pytest.raises(DefinitionError, match="of directive 'Each' takes operands"):
        load(tmp_path, DEFINITION.replace("ports: StrArrayAttr", "ports: StrAttr"))


def test_own_functions_hide_a_directive_of_the_prelude(tmp_path):
    definition = "odsgen: 1\ndialect: net\nhooks: net_hooks\nops:\n  own: {format: custom<Function>() attr-dict}"
    hooks = "def parse_function(p): p.expect_keyword('mine')\ndef print_function(p, op): return 'mine'"
    assert "net.own mine" in str(ir.parse("net.own mine", load(tmp_path, definition, hooks)))
