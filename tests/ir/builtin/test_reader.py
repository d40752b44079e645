"""The scanner, remembered texts, dialects' own types, limits and diagnostics."""

import sys

import pytest

from odsgen.ir.builtin.locations import Location
from odsgen.ir.builtin.shaped import DYNAMIC
from odsgen.ir.builtin.types import IntegerType
from odsgen.ir.context import Context, Dialect
from odsgen.ir.diagnostics.errors import Diagnostic, ParseError
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.interned import DialectType

NESTED = {
    "array": lambda depth: "[" * depth + "]" * depth,
    "dictionary": lambda depth: "{a = " * depth + "1 : i8" + "}" * depth,
    "tuple": lambda depth: "tuple<" * depth + ">" * depth,
    "function": lambda depth: "(" * depth + ") -> ()" * depth,
    "location": lambda depth: "loc(" + '"a"(' * depth + '"b"' + ")" * depth + ")",
    "affine": lambda depth: "affine_map<()[s0] -> (" + "(" * depth + "s0" + " mod s0)" * depth + ")>",
    "dense": lambda depth: f"dense<{'[' * depth}1, 2{']' * depth}> : tensor<{'1x' * (depth - 1)}2xi8>",
    "aliases": lambda depth: "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}]\n" for n in range(depth)) + f"#a{depth}",
}


class BoxType(DialectType):
    """`!demo.box<type>`, which cannot hold `none`."""

    dialect, mnemonic = "demo", "box"

    @classmethod
    def _parse_body(cls, parser):
        box = object.__new__(cls)
        (box.content,) = parser.delimited("<", ">", parser.type)
        if str(box.content) == "none":
            raise ValueError("a box cannot be empty")
        return box

    def _spell_body(self, show):
        return f"<{show(self.content)}>"


def demo_context(*, partial=False, allow=False):
    context = Context(allow_unregistered_dialects=allow)
    context.register(Dialect("demo", types=[BoxType], partial=partial))
    return context


@pytest.mark.parametrize("nested", NESTED.values(), ids=NESTED)
def test_nesting_limit(read, nested):
    host_limit = sys.getrecursionlimit()
    attribute = read(nested(500))
    assert read(str(attribute)) is attribute
    with pytest.raises(ParseError, match="limit of 500"):
        read(nested(501))
    assert sys.getrecursionlimit() == host_limit


def test_number_limits(read):
    longest = "-1" + "0" * 19_998 + "7 : i70000"
    assert str(read(longest)) == longest
    with pytest.raises(ParseError, match="limit of 20000 digits"):
        read("1" * 20_001 + " : i70000")
    assert read(f"tensor<{2**63 - 1}xi16777215>").value.shape == (2**63 - 1,)
    with pytest.raises(ParseError, match=r"limit is 2\^63 - 1"):
        read(f"tensor<{2**63}xi8>")


def test_tokens(parser_for):
    parser = parser_for('\ufeff-> - {-# // note\r\n to.x to "a\\41" @"b c" -0x10 -2.5 4x?x2 [1, -2]')
    assert [parser.accept(each) for each in ("-", "->", "-", "{", "{-#")] == [False, True, True, False, True]
    assert (parser.accept_keyword("to"), parser.keyword(), parser.accept_keyword("to")) == (False, "to.x", True)
    assert (parser.string(), parser.symbol_name(), parser.integer(), parser.floating()) == ("aA", "b c", -16, -2.5)
    assert parser.dimensions(trailing_x=False) == [4, DYNAMIC, 2]
    assert parser.dense_array_body(IntegerType.get(8)).values == (1, -2)
    assert parser.peek() == ""


def test_only_an_ops_own_errors_get_its_prefix(parser_for):
    parser = parser_for("?")
    parser.error_prefix = "custom op 'x' "
    with pytest.raises(ParseError, match="error: custom op 'x' expected 'to'"):
        parser.expect_keyword("to")
    with pytest.raises(ParseError, match="error: expected non-function type"):
        parser.type()


def test_a_remembered_text_is_not_mistaken_for_a_longer_one(parser_for):
    types = ["!x.a", "!x.a<b>", "!x.a<b -> c>", "!x.a<b -> d>", '!x.a<">", 1>', '!x.a<">", 2>', "i3", "i32"]
    assert list(map(str, parser_for(", ".join(types * 2)).type_list())) == types * 2
    assert list(map(str, parser_for("!x.a, !x.a-b").type_list())) == ["!x.a", "!x<a-b>"]
    dictionaries = ['{a = "}"}', '{a = "}", b}', '{a = "}"}']
    parser = parser_for(", ".join(dictionaries))
    assert list(map(str, parser.comma_separated(parser.dictionary))) == dictionaries


def test_a_dialects_own_types(read):
    context = demo_context()
    assert str(read("!demo<box<!demo.box< i32 >>>", context)) == "!demo.box<!demo.box<i32>>"
    for text, complaint in {
        "!demo.box<none>": "1:7: error: a box cannot be empty",
        "!demo.bag": "unknown  type `bag` in dialect `demo`",
        "memref<2x!demo.box<i1>>": "invalid memref element type",
        "!other.thing": "allow-unregistered-dialect",
    }.items():
        with pytest.raises(ParseError, match=complaint):
            read(text, context)
    assert str(read("!demo.bag<?>", demo_context(partial=True, allow=True))) == "!demo.bag<?>"


def test_columns_count_bytes_and_carets_count_characters():
    source = Source('first\r\n\t"é" here\r\n', "a.mlir", first_line=10)
    note = Diagnostic("see", severity="note", location=Location.name("n", Location.file("b.mlir", 1, 2)))
    rendered = Diagnostic("wrong", source=source, offset=source.text.index("here"), notes=[note]).render()
    assert rendered == 'a.mlir:11:7: error: wrong\n\t"é" here\n\t    ^\nb.mlir:1:2: note: see'


def test_a_long_line_is_shown_around_the_error():
    _, line, caret = Diagnostic("wrong", source=Source("a" * 9000 + "!" + "b" * 9000), offset=9000).render().split("\n")
    assert len(line) < 300
    assert line[caret.index("^")] == "!"
