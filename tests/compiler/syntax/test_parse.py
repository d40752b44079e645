"""The shape of syntax trees, and the text that each node covers."""

import pytest

from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.syntax.parse import parse_expression, parse_format


def text(written):
    return Text(written, Span(SourceFile("demo.yaml", written), 0, len(written)))


def shown(node):
    return f"{node.kind}({' '.join(map(shown, node.children))})" if node.children else node.word


@pytest.mark.parametrize(
    ("written", "tree"),
    [
        ("a or b and not c", "either(a both(b not(c)))"),
        ("1 + 2 * 3 < 4", "comparison(sum(1 + product(2 * 3)) < 4)"),
        ("$x is A | B and c", "both(is($x union(A B)) c)"),
        ("A<[B<1>], $n > 2>", "generic(list(generic(1)) comparison($n > 2))"),
        ("x<3", "comparison(x < 3)"),
        ("lower<x>", "generic(x)"),
        ("[in, if, not, 1d]", "list(in if not 1d)"),
        ("$x not in $y", "comparison($x not in $y)"),
    ],
)
def test_precedence(written, tree):
    assert shown(parse_expression(text(written))) == tree


def test_a_node_covers_the_brackets_of_its_children_but_not_its_own():
    covered = [node.span.text for node in parse_expression(text("( 1 + 2 ) * f($x)")).walk()]
    assert covered == ["( 1 + 2 ) * f($x)", "1 + 2", "1", "+", "2", "*", "f($x)", "$x"]


def test_a_field_is_found_after_a_subject_of_the_same_name():
    assert parse_expression(text("type($x).type")).word_span.start == 9


def test_the_elements_of_a_format():
    elements = parse_format(text("(`,` $x^):(`no`)? custom<A>(type($y)) attr-dict")).children
    assert [node.span.text for node in elements] == ["(`,` $x^):(`no`)?", "custom<A>(type($y))", "attr-dict"]
