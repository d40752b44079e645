"""The functions and directives that the prelude has for what `odsgen import` writes."""

import re

import pytest

from odsgen import ir
from odsgen.hooks.prelude import imported
from odsgen.loading import load_definitions

DEFINITION = """
odsgen: 1
dialect: old
types:
  blob:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
ops:
  foreign:
    attributes: {mode: 'AttrNamed<"#far.mode">'}
    results: {result: 'TypeNamed<"!far.cell">'}
    format: >-
      custom<StrippedAttr>($mode, "'#far.mode'") attr-dict `to` custom<StrippedType>(type($result), "'!far.cell'")
  loaded:
    attributes: {flags: 'AttrNamed<"#arith.fastmath">'}
    format: custom<StrippedAttr>($flags, "'#arith.fastmath'") attr-dict
  properties:
    attributes:
      fast: DefaultValuedAttr<UnitProp, BoolAttr(false)>
      limit: DefaultValuedAttr<OptionalIntProp, []>
    format: (`fast` custom<UnitProp>($fast)^)? custom<OptionalIntProp>($limit) attr-dict
  named:
    operands: {values: Variadic<I1>}
    attributes: {names: StrArrayAttr}
    format: "`` custom<NamedOperands>($values, $names) attr-dict-with-keyword"
"""
START = '!alias = i8\n%0 = "a.b"() : () -> i1\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("imported") / "old.yaml"
    path.write_text(DEFINITION)
    load_definitions(path, context := ir.Context(allow_unregistered_dialects=True))
    return lambda text: ir.parse(START + text, context).regions[0].entry.last_op


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("%1 = old.foreign <up, [1]> to <4 x i8>", None),
        ("%1 = old.foreign up to (i1) ", "%1 = old.foreign  up to (i1)"),
        ('%1 = old.foreign #far.mode<">"> to !far.cell<i1>', '%1 = old.foreign <">"> to <i1>'),
        ("%1 = old.foreign <a> to <(!alias) -> i1>", "%1 = old.foreign <a> to <(i8) -> i1>"),
        ("%1 = old.foreign #far.mode to !far.cell", None),
        ("old.loaded <ninf, nnan>", "old.loaded <nnan,ninf>"),
        ("old.properties fast -3", None),
        ("old.properties none", None),
        ('old.named {"a" = %0, "b c" = %0}', None),
        ("old.named", None),
        ('"a.b"() {a = !old.blob<x = [1], "]">} : () -> ()', None),
        ('"a.b"() {a = !old<blob of text>, b = !old.blob} : () -> ()', None),
    ],
)
def test_what_is_printed_reads_back_the_same(read, text, printed):
    op = read(text)
    assert str(op) == (printed or text)
    assert ir.to_text(read(str(op)), generic=True) == ir.to_text(op, generic=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("old.foreign = <a>", "expected the parameters of a type or attribute"),
        ("old.foreign <a", "this bracket is never closed"),
        ("old.foreign #far.other to <a>", "failed to satisfy constraint: #far.mode"),
        ("old.foreign <a> to !llvm.ptr", "must be !far.cell"),
        ("old.loaded <slow>", "expected the parameters of #arith.fastmath"),
        ("old.properties 9223372036854775808", "integer value too large"),
    ],
)
def test_refuses(read, text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize(
    ("function", "type", "arguments", "expected"),
    [
        (imported.with_dimension, "vector<2x[4]xi8>", (1, 8), "vector<2x[8]xi8>"),
        (imported.with_dimension, "vector<2xi8>", (0, 0), None),
        (imported.with_dimension, "vector<2xi8>", (1, 2), None),
        (imported.without_dimension, "vector<2x[4]xi8>", (0,), "vector<[4]xi8>"),
        (imported.without_dimension, "tensor<2xi8>", (0,), None),
        (imported.with_wider_elements, "vector<[4]xui8>", (4,), "vector<[4]xui32>"),
        (imported.with_wider_elements, "vector<4xf16>", (2,), "vector<4xf32>"),
        (imported.with_wider_elements, "vector<4xf16>", (3,), None),
        (imported.with_wider_elements, "vector<4xindex>", (2,), None),
    ],
)
def test_a_vector_type_is_made_from_another(function, type, arguments, expected):
    assert function(ir.parse_type(type), *arguments) is (expected and ir.parse_type(expected))
