"""Nodes become declarations, and every mistake in their keys is found in one run."""

from pathlib import Path

import pytest

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.kept_files import read_file

HEAD = "odsgen: 1\ndialect: demo\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        path, report = tmp_path / "demo.yaml", Report()
        path.write_text(text)
        return read_file(path, report), report.diagnostics

    return read


def by_name(named):
    return {name.value: value for name, value in named}


def test_reads_the_example():
    report = Report()
    file = read_file(Path(__file__).parents[3] / "examples/poly/poly.yaml", report)
    evaluate = by_name(file.ops)["eval"]
    assert report.diagnostics == []
    assert (evaluate.span.text, evaluate.key_spans["format"].text, evaluate.broken) == ("eval", "format", False)
    assert by_name(evaluate.operands)["modulus"].is_.value == "Optional<Coefficient>"


def test_scalars_are_typed_by_where_they_stand(read):
    file, findings = read(HEAD + "enums:\n  on: {cases: [no, null, 1e3]}\n  B: {cases: {a: 0x10, b: -1}, bits: true}")
    words, bits = by_name(file.enums).values()
    assert findings == []
    assert [case.value for case in words.cases] == ["no", "null", "1e3"]
    assert (by_name(bits.cases), bits.bits) == ({"a": 16, "b": -1}, True)


def test_null_lone_scalars_and_extension_keys(read):
    file, findings = read(
        HEAD + "x-shared: &s {traits: Pure}\ntypes:\nops:\n  a:\n  b: {<<: *s, summary: null, format: ''}\n  c: null"
    )
    a, b, c = by_name(file.ops).values()
    assert (findings, file.types, a.format, c.broken) == ([], (), None, False)
    assert ([trait.value for trait in b.traits], b.summary, b.format.value) == (["Pure"], None, "")


def test_all_mistakes_in_one_run_and_the_rest_kept(read):
    ops = ["a: {operand: {x: I32}}", "b:\n    format: `(`", "c: [1]", "d: {operands: {x: , y: I32}}", "e: {}"]
    file, findings = read(HEAD + "partial: maybe\nops:\n" + "".join(f"  {op}\n" for op in ops))
    assert [(finding.span.line, finding.code) for finding in findings] == [
        (3, "wrong-kind"),
        (5, "unknown-key"),
        (7, "needs-quotes"),
        (8, "wrong-kind"),
        (9, "missing-key"),
    ]
    assert findings[1].help == "did you mean 'operands'?"
    assert [op.broken for _, op in file.ops] == [True, True, True, True, False]
    assert list(by_name(by_name(file.ops)["d"].operands)) == ["y"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("- a", "not a list"),
        ("name: other\ntool: file", "'odsgen'"),
        ("dialect: demo", "'odsgen'"),
        ("odsgen: 2\nnew_key: 1", "upgrade"),
        ("odsgen: one\ndialect: demo", "odsgen: 1"),
        (HEAD + "enums: {E: {case: [a]}}", "did you mean 'cases'?"),
        (HEAD + "enums: {E: {bits: true}}", "lacks the key 'cases'"),
        (HEAD + "ops: {a: {summary: Sum, and more}}", "quote"),
        (HEAD + "ops: {a: {operands: {x:I32}}}", "space"),
        (HEAD + "ops: {a: {operands: [x: I32]}}", "no '-'"),
        (HEAD + "ops:\n  a:\n    summary: [draft]", "quote"),
    ],
)
def test_one_mistake_is_one_error(read, text, words):
    _, [finding] = read(text)
    assert words in f"{finding.message} {finding.help}"
