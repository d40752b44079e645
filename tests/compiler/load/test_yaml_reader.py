"""YAML as people save it, its traps and its limits, with libyaml and without."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from odsgen.compiler.diagnostics import Report, render_text
from odsgen.compiler.load import yaml_reader
from odsgen.compiler.load.nodes import Mapping, Sequence, Text


@pytest.fixture(scope="module", autouse=True, params=["CBaseLoader", "PlainLoader"])
def _either_parser(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_reader, "LOADER", getattr(yaml, request.param, yaml_reader.PlainLoader))
        yield


def read(text):
    report = Report()
    return yaml_reader.read_yaml(text.encode() if isinstance(text, str) else text, "a.yaml", report), report.diagnostics


def plain(node):
    if isinstance(node, Mapping):
        return {key.value: plain(value) for key, value in node.entries}
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return node.value if isinstance(node, Text) else None


def clean(text):
    node, findings = read(text)
    assert render_text(findings) == ""
    return node


ORDINARY = "on: no\nprose: é😀\u2028\x85 x\nlist: [1e3, null]\n"
VALUE = {"on": "no", "prose": "é😀\u2028\x85 x", "list": ["1e3", "null"]}


@pytest.mark.parametrize(
    "saved",
    [
        ORDINARY,
        ORDINARY.rstrip("\n"),
        ORDINARY.replace("\n", "\r\n").encode("utf-8-sig"),
        ORDINARY.replace("\n", " # a `comment` on $it\n\t\n\t# more\n"),
        f"---\n{ORDINARY}---\n",
        ORDINARY.encode("utf-16"),
        json.dumps(VALUE, indent="\t") + "\n\t\n",
        json.dumps(VALUE, ensure_ascii=False, separators=(",", ":")),
    ],
)
def test_ordinary_files_read_alike(saved):
    node = clean(saved)
    assert plain(node) == VALUE
    assert node.get("list").items[0].span_of(0, 3).text == "1e3"


def test_merges_keep_the_written_order_and_yield_to_own_keys():
    node = clean("x: &x {a: 1, b: 1}\ny: &y {b: 2, c: 2}\nz: {first: 0, <<: [*x, *y], a: 3}")
    assert list(plain(node)["z"].items()) == [("first", "0"), ("a", "3"), ("b", "1"), ("c", "2")]


@pytest.mark.parametrize(
    "written",
    [
        "one $here two",
        "&anchor !!str é😀 $here",
        "one\n    two\n\n    $here three",
        "'it''s\n   $here'",
        '"\\"\\u00e9\\n\\x20\\\n   \\t$here"',
        ">- # $note\n  one\n\n    two\n  $here\n",
        "|2\n    one\n  $here\n\n# below",
    ],
)
def test_offsets_in_a_value_map_to_the_file(written):
    text = clean(f"é: 😀\nkey: {written}").get("key")
    start = text.value.index("$here")
    assert text.span_of(start, start + 5).text == "$here"


def test_a_made_up_text_blames_its_whole_span():
    span = clean("a: bcd").get("a").span
    assert Text.at("xyz", span).span_of(1, 2) == span


@given(st.text("ab \n\t'\"\\#:é😀", max_size=40), st.sampled_from([None, "'", '"', "|", ">"]), st.booleans())
def test_every_letter_maps_to_itself(value, style, unicode):
    text = clean(yaml.dump({"k": value}, default_style=style, width=10, allow_unicode=unicode)).get("k")
    assert text.value == value
    assert all(text.span_of(i, i + 1).text == char for i, char in enumerate(value) if char in "ab#:")


@pytest.mark.parametrize(
    ("text", "code", "blamed", "cure"),
    [
        ("traits: [Pure, Alike<a, b>]", "cut-by-comma", "Alike<a, b>", "quote"),
        ("traits: [Pure, Match<[a, b]>]", "cut-by-comma", "Match<[a, b]>", "quote"),
        ("traits: [\n  Pure,\n  Match<[a, b]>\n]", "cut-by-comma", "Match<[a, b]>", "quote"),
        ("a: {n: Default<I64, 3>, m: I32}", "cut-by-comma", "Default<I64, 3>", "quote"),
        ("a: {r: type($a[0]) == $t}", "cut-by-comma", "type($a[0]) == $t", "quote"),
        ("format: `(` $a `)`", "needs-quotes", "`", "quote"),
        ("format:\n  `(` $a\n  `)`", "needs-quotes", "`", "quote"),
        ("a: {format: $a `,` $b}", "needs-quotes", "`", "quote"),
        ("format: ($a^)? : (`x`)", "needs-quotes", ":", "quote"),
        ("rule: [1] == shape($a)", "needs-quotes", "[", "quote"),
        ("rule: !present($a)", "needs-quotes", "!present($a)", "quote"),
        ('summary: "x" y', "needs-quotes", "y", "quote"),
        ("format: $a ` #` attr-dict", "cut-by-comment", "#` attr-dict", "quote"),
        ("format: $a # $b attr-dict", "cut-by-comment", "# $b attr-dict", "quote"),
        ("format: $a #x\n  attr-dict", "cut-by-comment", "#x", "quote"),
        ("rule: $a == #d.x<1>", "cut-by-comment", "#d.x<1>", "quote"),
        ("a: Default<A, #d.x<y>>", "cut-by-comment", "#d.x<y>>", "quote"),
        ("a: &anchor 1\nb: *ancor", "unknown-anchor", "*ancor", "anchor"),
        ("a: 1\na: 2", "duplicate-key", "a", "rename"),
        ('a: "\\d"', "yaml-syntax", "\\d", "backslash"),
    ],
)
def test_a_trap_is_named_with_its_cure_and_the_rest_is_read(text, code, blamed, cure):
    node, [finding] = read(f"before: 1\n{text}\nafter: 2\n")
    assert (finding.severity, finding.code, finding.span.text) == ("error", code, blamed)
    assert cure in finding.help
    assert plain(node)["after"] == "2"


@pytest.mark.parametrize(
    "text",
    [
        "a: {low: $x<3, high: $y>2, sum: $x < 4}",
        "a: [Pure, HasParent<map>, 'Alike<a, b>', $x < 3, $y > 2]",
        "format: $a attr-dict  # prints `a`, then $b if attr-dict has it",
        "format: $a attr-dict  # $a attr-dict",
        "format: $a attr-dict #TODO",
        "rule: $a > 0  # and $b is checked elsewhere",
        "ops:  # the `ops`\n  a: {}",
    ],
)
def test_no_false_alarm(text):
    assert isinstance(clean(text), Mapping)


def test_a_duplicate_key_points_at_the_first():
    _, [finding] = read("a: 1\nb: 2\n'a': 3")
    assert (finding.span.line, finding.notes[0].span.line) == (3, 1)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a:\n\tb: 1\n\tc: 2", 2, "tab"),
        ("a: [b\nc: d", 1, "not closed"),
        ("a: 'b\nc: d", 1, "never closed"),
        ("a:\n    b: 1\n  c: 2", 3, "indentation"),
        ("a:\n  b\n    c: 2", 2, "key: value"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("a: &a\n  b: *a", 2, "cycle"),
        ("a:\n  <<: 1", 2, "merges a map"),
        (b"a: 1\nb: caf\xe9", 2, "0xE9"),
        ("a: 1\nb: \x00", 2, "U+0000"),
        ("a: 1".encode("utf-16")[:-1], 1, "UTF-16"),
        pytest.param("a: " + "[" * 100_000, 1, "64", id="deep"),
        pytest.param(f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", 2, "64", id="deep by alias"),
    ],
)
def test_one_located_error(text, line, words):
    _, [finding] = read(text)
    assert finding.span.line == line
    assert words in finding.message


def test_nesting_at_the_limit_is_read():
    assert isinstance(clean("[" * 64 + "]" * 64), Sequence)


@pytest.mark.parametrize("level", ["[*a{0}, *a{0}]", "{{<<: [*a{0}, *a{0}]}}"])
def test_an_alias_bomb_is_refused(level):
    node, [finding] = read("a0: &a0 {k: v}\n" + "".join(f"a{n + 1}: &a{n + 1} {level.format(n)}\n" for n in range(30)))
    assert node is None
    assert "1,000,000" in finding.message


@given(st.lists(st.sampled_from([*"[]{}<>(),`'\"#&*!|\\\t\n?", ": ", "- ", "\n  ", " ", "a", "$b", "format: "])))
def test_any_text_is_read_or_explained(pieces):
    node, findings = read("".join(pieces))
    assert node is not None or "error" in render_text(findings)
