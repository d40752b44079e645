"""Ambiguous formats are found, and the text that is shown really is misread."""

import re

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

LIST = "operands: {xs: Variadic<I32>, y: I32}"
OPTIONAL = "operands: {x: Optional<I32>, y: I32}"
TWO_LISTS = "operands: {xs: Variadic<I32>, ys: Variadic<I32>}", "traits: [AttrSizedOperandSegments]"
TWO_OPTIONALS = "attributes: {a: OptionalAttr<I64Attr>, b: OptionalAttr<I64Attr>}"
REGION = "regions: {body: AnyRegion}"


def written(format):
    return f'format: "{format}"'


@pytest.mark.parametrize(
    ("entries", "format", "sample"),
    [
        ([LIST], "$xs `,` $y attr-dict", "demo.op %xs, %y"),
        ([LIST], "$xs $y attr-dict", "demo.op %y"),
        ([OPTIONAL], "$x $y attr-dict", "demo.op %y"),
        ([OPTIONAL], "`a` (`,` $x^)? `,` $y attr-dict", "demo.op a, %y"),
        (TWO_LISTS, "`(` $xs $ys `)` attr-dict", "demo.op(%ys)"),
        ([TWO_OPTIONALS], "(`at` $a^)? (`at` $b^)? attr-dict", "demo.op at 1"),
        ([TWO_OPTIONALS], "$a $b attr-dict", "demo.op 1"),
        ([TWO_OPTIONALS], "oilist(`a` $a | `a` $b) attr-dict", "a ..."),
        ([TWO_OPTIONALS], "oilist(`a` $a | `b` $b) `b` attr-dict", "demo.op b"),
        ([REGION], "attr-dict $body", "demo.op {...}"),
        ([REGION], "($body^)? attr-dict", "demo.op {key}"),
        (["attributes: {a: DictionaryAttr}"], "attr-dict $a", "demo.op {key = 1}"),
        (["attributes: {a: OptionalAttr<AnyAttr>}"], "$a attr-dict", "demo.op {key}"),
        (["attributes: {a: AnyAttr}", "results: {r: AnyType}"], "$a `:` type($r) attr-dict", 'demo.op "text" : i32'),
        (["results: {rs: Variadic<AnyType>}"], "attr-dict type($rs) `index`", "demo.op index"),
        (["results: {rs: Variadic<AnyType>}"], "attr-dict type($rs) `(` `)`", "demo.op()"),
        (["results: {rs: Variadic<AnyType>, r: AnyType}"], "attr-dict type($rs) `,` type($r)", "demo.op i32, i32"),
        (["attributes: {a: OptionalAttr<StrAttr>}"], "custom<Visibility>($a) `private` attr-dict", "demo.op private"),
        ([], "attr-dict-with-keyword `attributes`", "demo.op attributes"),
    ],
)
def test_an_ambiguous_format_is_shown_with_a_text(op_findings, expect, entries, format, sample):
    expect(op_findings(*entries, written(format)), "ambiguous-format", "ambiguous", f"'{sample}'")


@pytest.mark.parametrize(
    ("entries", "format"),
    [
        ([LIST], "$y `[` $xs `]` attr-dict"),
        ([LIST], "$y (`,` $xs^)? attr-dict"),
        ([LIST, "rules: {some: count($xs) > 0}"], "$xs $y attr-dict"),
        ([OPTIONAL], "($x^ `to`)? `from` $y attr-dict"),
        ([TWO_OPTIONALS, "rules: {in order: present($a) or not present($b)}"], "(`,` $a^)? (`,` $b^)? attr-dict"),
        ([TWO_OPTIONALS], "oilist(`a` $a | `b` $b) attr-dict"),
        ([REGION], "attr-dict-with-keyword $body"),
        (["regions: {body: SizedRegion<1>}"], "($body^)? attr-dict"),
        (["attributes: {a: I64Attr}", "results: {r: AnyType}"], "$a `:` type($r) attr-dict"),
        (["attributes: {a: StrAttr}", "results: {r: AnyType}"], "$a `:` type($r) attr-dict"),
        (["attributes: {a: OptionalAttr<StrAttr>, b: SymbolNameAttr}"], "($a^)? $b attr-dict"),
        (["attributes: {a: TypedAttrInterface}"], "attr-dict $a"),
        (["results: {rs: Variadic<AnyType>}"], "attr-dict type($rs) `to`"),
    ],
)
def test_a_format_that_reads_back_is_clean(op_findings, expect, entries, format):
    expect(op_findings(*entries, written(format)))


def test_the_text_shown_is_not_read_by_the_generated_parser(op_findings, tmp_path):
    entries = LIST, written("$xs `,` $y attr-dict")
    sample = re.match("'(.*?)'", op_findings(*entries)[0].help)[1]
    assert op_findings(*entries, "accept: [ambiguous-format]") == []
    with ir.Context():
        load_definitions(tmp_path / "demo.yaml")
        with pytest.raises(ir.ParseError, match="expected ','"):
            ir.parse(f"func.func @f(%xs: i32, %y: i32) {{\n{sample}\nreturn\n}}")


@pytest.mark.parametrize(
    ("entries", "format", "is_found"),
    [
        ([LIST], "$y `:` attr-dict $xs", True),
        ([OPTIONAL], "$y `to` $x attr-dict", True),
        (["operands: {xs: Variadic<AnyType>}"], "attr-dict ($xs^ `:` type($xs))?", True),
        (["operands: {xs: Variadic<AnyType>}"], "$xs attr-dict `:` type($xs)", False),
        ([LIST, "traits: [Terminator]"], "$y `:` attr-dict $xs", False),
        ([LIST, "rules: {some: count($xs) >= 1}"], "$y `:` attr-dict $xs", False),
        (["successors: {to: VariadicSuccessor<AnySuccessor>}", "traits: [Terminator]"], "$to attr-dict", True),
    ],
)
def test_a_trailing_list_would_take_what_follows_the_op(op_findings, expect, entries, format, is_found):
    expect(op_findings(*entries, written(format)), "trailing-list" if is_found else None)


@pytest.mark.parametrize(
    ("parameters", "format", "is_found"),
    [
        ("{sizes: List<int>, n: int}", "`<` $sizes `,` $n `>`", True),
        ("{sizes: List<int>, n: int}", "`<` params `>`", True),
        ("{sizes: List<int>, t: Type}", "`<` $sizes `,` $t `>`", False),
        ("{a: Optional<int>, b: int}", "`<` params `>`", True),
        ("{a: Optional<int>, b: str}", "`<` params `>`", False),
        ("{a: Optional<int>, b: int}", "`<` struct(params) `>`", False),
        ("{a: int, b: int}", "`<` struct($a) `,` $b `>`", True),
        ("{a: int, b: Optional<int>, c: int}", "`<` $a (`,` $b^)? `,` $c `>`", True),
        ("{a: Attribute, t: Type}", "`<` $a `:` $t `>`", True),
    ],
)
def test_formats_of_types_are_checked_too(findings, expect, parameters, format, is_found):
    found = findings(f"types:\n  box:\n    parameters: {parameters}\n    {written(format)}\n")
    expect(found, *(("ambiguous-format", "!demo.box<") if is_found else ()))
