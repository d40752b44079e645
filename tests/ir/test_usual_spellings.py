"""What the reader takes in one step, or remembers by its text, means the same as when it is read token by token."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir

# In these texts `~` is a place for a comment, which no shortcut gets past. Some pieces are mistakes.
SIZES = st.lists(st.sampled_from(["4x", "1x", "?x", "0x", "999999999999999999x", "9999999999999999999x"]), max_size=3)
SCALARS = st.sampled_from(["i32", "i1", "f32", "index", "none", "i007", "f7", "!alias", "complex<~f32>"])
SHAPED = st.builds(
    lambda kind, sizes, element: f"{kind}<~{''.join(sizes)}{element}>",
    st.sampled_from(["tensor", "memref", "vector"]),
    SIZES,
    SCALARS,
)
PLAIN_TYPES = SCALARS | SHAPED


def listed(items, open="(", close=")"):
    return st.lists(items, max_size=3).map(lambda chosen: f"{open}~{', ~'.join(chosen)}{close}")


RESULTS = PLAIN_TYPES | listed(PLAIN_TYPES)
TYPES = PLAIN_TYPES | st.builds("{} -> ~{}".format, listed(PLAIN_TYPES), RESULTS)
NUMBERS = st.sampled_from(["0", "7", "007", "-3", "0x10", "1.5", "9223372036854775807", "9223372036854775808"])
ATTRIBUTES = st.one_of(
    listed(NUMBERS | st.sampled_from(['"a"', '"a]"', "@f", "true", "2 : i8"]), "[", "]"),
    listed(NUMBERS, "array<~i64: ", ">"),
    listed(NUMBERS, "strided<~[", "]>"),
    listed(st.sampled_from(["d0", "d0 + 1", "s0"]), "affine_map<~(d0) -> (", ")>"),
    st.sampled_from(["#arith.fastmath<~fast>", "#arith.fastmath<~fast> : i32", "#a.b<c>", "#a.b<c> ~: i32"]),
)
ARGUMENTS = st.lists(TYPES, max_size=3).map(
    lambda types: f"(~{', '.join(f'%a{number}: ~{type}' for number, type in enumerate(types))})"
)
OPS = st.one_of(
    st.builds('"a.op"() {{~type = {}}} : () -> ()'.format, TYPES),
    st.builds('"a.op"() {{first = {}, ~second = {}}} : () -> ()'.format, ATTRIBUTES, ATTRIBUTES),
    st.builds('"a.op"() ({{\n^bb0{}:\n}}) : () -> ()'.format, ARGUMENTS),
    st.builds('module {{\nfunc.func @f{} -> {} {{\n"a.end"() : () -> ()\n}}\n}}'.format, ARGUMENTS, RESULTS),
    st.builds("tensor.extract_slice %t~{} [2] [1] : tensor<9xf32> to tensor<2xf32>".format, listed(NUMBERS, "[", "]")),
    st.builds("vector.shuffle %v, ~%v {} : vector<9xf32>, vector<9xf32>".format, listed(NUMBERS, "[", "]")),
    st.sampled_from(['"a.op"() : () -> () loc(~#place)', '"a.op"() : () -> () loc(~#number)']),
)
HEAD = """!alias = i8
#place = loc("file":1:2)
#number = 1
%t, %v = "a.values"() : () -> (tensor<9xf32>, vector<9xf32>)
"""


def outcome(text):
    try:
        module = ir.parse(HEAD + text, ir.Context(allow_unregistered_dialects=True), verify=False)
    except ir.Error as error:
        return error.diagnostics[0].message
    return ir.to_text(module, generic=True)


@settings(max_examples=400)
@given(st.lists(OPS, min_size=1, max_size=2))
def test_comments_between_tokens_change_nothing(ops):
    # The second time, each text is a known one.
    text = "\n".join(f"{op} // {number}" for number, op in enumerate(ops * 2))
    assert outcome(text.replace("~", "")) == outcome(text.replace("~", " // ~\n "))


@pytest.mark.parametrize("gap", ["", " ", "\n", " // remark\n"])
def test_a_known_attribute_still_takes_the_type_after_it(gap):
    printed = outcome(f'"a.op"() {{first = #a.b<c>, second = #a.b<c>{gap}: i32}} : () -> ()')
    assert "{first = #a.b<c>, second = #a.b<c> : i32}" in printed


def test_the_arguments_of_a_known_signature_have_their_own_places():
    module = ir.parse("func.func @f(%a: i32, %b: i8) {\nreturn\n}\nfunc.func @other(%a: i32, %b: i8) {\nreturn\n}")
    places = [argument.location.file_position()[1:] for op in module.regions[0].entry for argument in op.body.arguments]
    assert places == [(1, 14), (1, 23), (4, 18), (4, 27)]


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, that keeps a part of a failed attempt. Skipping comments is safe: it cannot fail midway."""
    pattern = re.compile(r"(?<!\\)\)(?:[*?+]|\{[\d,]+\})\+")
    comments = re.compile(r"\(\?://\[\^\\n\\r\]\*\+\[[^]]+\]\*\+\)\*\+")
    sources = {path: path.read_text(encoding="utf-8") for path in Path(ir.__file__).parents[1].rglob("*.py")}
    assert any(map(pattern.search, sources.values()))
    assert [path for path, text in sources.items() if pattern.search(comments.sub("", text))] == []
