"""The printer's text means what its tree does, however narrow the lines are."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import all_of, any_of, chosen, compare, negated, when
from odsgen.compiler.emit.python.code.printer import Printer
from odsgen.compiler.emit.python.code.texts import concatenation

VARIABLES = {"a_long_name": 3, "b": -2, "zero": 0}
ARITHMETIC = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__, "&": int.__and__, "|": int.__or__}
COMPARISONS = {"<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__, "==": int.__eq__, "!=": int.__ne__}

# Each strategy gives a tree with the value that it should have.
atoms = st.sampled_from([*VARIABLES.items(), ("1", 1), ("-4", -4)])
numbers = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.builds(
            lambda word, a, b: (py.joined(word, a[0], b[0]), ARITHMETIC[word](a[1], b[1])),
            st.sampled_from(list(ARITHMETIC)),
            inner,
            inner,
        ),
        st.builds(lambda a, b, c: (chosen(a[0], b[0], c[0]), b[1] if a[1] else c[1]), inner, inner, inner),
        st.builds(lambda a, b: (py.item(py.tuple_of([a[0], b[0]]), 1), b[1]), inner, inner),
        st.builds(lambda a: (py.call("sum", py.Generator(a[0], ("_",), py.tuple_of("01"))), 2 * a[1]), inner),
        st.builds(lambda a: (py.attribute(py.call("abs", a[0]), "real"), abs(a[1])), inner),
    ),
    max_leaves=8,
)
sides = st.one_of(atoms, numbers)
tests = st.builds(
    lambda word, a, b: (compare(a[0], word, b[0]), COMPARISONS[word](a[1], b[1])),
    st.sampled_from(list(COMPARISONS)),
    sides,
    sides,
)
conditions = st.recursive(
    tests,
    lambda inner: st.one_of(
        st.builds(lambda a: (negated(a[0]), not a[1]), inner),
        st.builds(lambda each: (all_of(c for c, _ in each), all(v for _, v in each)), st.lists(inner, max_size=4)),
        st.builds(lambda each: (any_of(c for c, _ in each), any(v for _, v in each)), st.lists(inner, max_size=4)),
    ),
    max_leaves=8,
)
texts = st.lists(
    st.one_of(
        st.text("a {}\"'\\\n#é\u2028", max_size=12).map(lambda text: (py.Text(text), text)),
        atoms.map(lambda atom: (py.call("str", atom[0]), str(atom[1]))),
        st.just((py.call("str", py.Text('"')), '"')),
    ),
    max_size=8,
).map(lambda pieces: (concatenation(code for code, _ in pieces), "".join(text for _, text in pieces)))


def run(statements, depth=0):
    printer, namespace = Printer(), dict(VARIABLES)
    text = printer.function(lambda: printer.statements(statements, depth))
    exec(text, namespace)
    return text, namespace


@given(st.one_of(numbers, conditions, texts), st.sampled_from([0, 18, 24, 28]))
def test_code_has_the_value_of_its_tree_at_any_width(case, depth):
    code, value = case
    text, namespace = run([py.Assign("result", code)], depth)
    assert namespace["result"] == value, text


def test_bindings_that_nothing_reads_are_left_out_and_so_are_those_that_only_they_read():
    statements = [py.Keep("first", "b"), py.Keep("second", "first"), py.Keep("kept", "b")]
    text, _ = run([*statements, *when(py.Bind("unread", "kept"), [py.Assign("result", "1")])])
    assert text == "kept = b\nif kept:\n    result = 1"


@pytest.mark.parametrize(("failing", "result"), [(None, "all"), (30, 30), (140, 140)])
def test_blocks_nest_deeper_than_python_allows(failing, result):
    statements = [py.Assign("result", py.Text("all"))]
    for level in range(150):
        statements = when("zero" if level == failing else "b", statements, [py.Assign("result", str(level))])
    text, namespace = run(statements)
    assert namespace["result"] == result
    assert ast.parse(text)
