"""Mistakes in what an op computes, and where its meaning shows."""

import subprocess
import sys

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.irdl import export_irdl
from odsgen.compiler.emit.markdown import export_markdown
from odsgen.compiler.emit.tablegen import export_tablegen

PARTS = "operands: {a: I8, f: F32}, results: {r: I8}"


@pytest.fixture
def compiled(tmp_path):
    def compile(op, more=""):
        (path := tmp_path / "m.yaml").write_text(
            f"odsgen: 1\ndialect: m\nimports: [arith]\n{more}ops:\n  o: {{{op}}}\n"
        )
        compilation = compile_definitions([path], report := Report())
        return compilation.dialects[0], [(each.code, each.message) for each in report.diagnostics]

    return compile


@pytest.mark.parametrize(
    ("op", "code", "words"),
    [
        ("results: {r: I8, s: I8}, computes: {r: 1}", "missing-meaning", "result 's'"),
        (f"{PARTS}, poison_if: $a == 0", "missing-meaning", "result 'r'"),
        (f"{PARTS}, computes: {{q: 1}}", "unknown-name", "'q' is not a result"),
        (f"{PARTS}, computes: {{r: $f}}", "ill-typed", "holds integers"),
        (f"{PARTS}, computes: {{r: signed($f)}}", "ill-typed", "an integer that has a width"),
        (f"{PARTS}, computes: {{r: signed($r)}}", "ill-typed", "is a type"),
        (f"{PARTS}, computes: {{r: $b}}", "unknown-name", "'$b'"),
        (f"{PARTS}, computes: {{r: $a}}, undefined_if: $f", "ill-typed", "truth value"),
        (f"{PARTS}, computes: {{r: $a}}, undefined_if: $a == 0, traits: [Pure]", "pure-but-undefined", "'Pure'"),
        (f"{PARTS}, rules: {{small: signed($a) < 3}}", "ill-typed", "is a value"),
        (f"{PARTS}, let: {{n: signed($a)}}, computes: {{r: $n}}, rules: {{small: $n < 3}}", "ill-typed", "is a value"),
        ("results: {r: Variadic<I8>}, computes: {r: 1}", "ill-typed", "not a single value"),
        ("results: {r: NoneType}, computes: {r: 1}", "ill-typed", "holds no numbers"),
        ("results: {r: I8}, regions: {body: AnyRegion}, computes: {r: 1}", "ill-typed", "region 'body'"),
    ],
)
def test_mistakes(compiled, op, code, words):
    ((found, message),) = compiled(op)[1]
    assert found == code
    assert words in message


def test_the_conditions_of_a_base_ask_nothing_of_an_op_without_a_meaning(compiled):
    dialect, findings = compiled("extends: arith.FloatBinary")
    assert (findings, dialect.ops[0].meaning) == ([], None)


def test_the_exports_show_the_meaning_or_say_that_they_do_not(compiled):
    dialect, _ = compiled(f"{PARTS}, computes: {{r: $a + 1}}, poison_if: $a == 127")
    assert "- `$r` is `$a + 1`\n- poison if `$a == 127`" in export_markdown(dialect).files["m.md"]
    for export in export_tablegen, export_irdl:
        assert any("'computes'" in loss.what and "of o are left out" in loss.what for loss in export(dialect).losses)


def test_reading_and_printing_load_no_meaning():
    script = "import sys\nfrom odsgen.cli.main import main\nmain(['opt'])\nprint(*sys.modules, file=sys.stderr)"
    text = "%a = index.constant 1\n%b = arith.addi %a, %a : index\n%c = math.absi %b : index\n"
    text += "%t = tensor.empty() : tensor<index>\n"
    text += "%f = linalg.fill ins(%c : index) outs(%t : tensor<index>) -> tensor<index>"
    done = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True)
    loaded = done.stderr.split()
    assert "odsgen_dialects.math" in loaded
    assert [
        name for name in loaded if any(word in name for word in ("meanings", "execution", "running", "prelude.numbers"))
    ] == []


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("types: {q: {}}\nops: {o: {results: {r: QType}, computes: {r: 1}}}", "the interface StoredAsNumber"),
        ("ops: {o: {results: {r: I8}, computes: 1}}", "under the name of its result"),
        (
            "ops: {not: {operands: {a: I8}, results: {r: I8}}}\npatterns: {P: {match: NotOp(not($x)), replace: $x}}",
            "NotOp($x)",
        ),
        ("ops: {o: {operands: {a: I8}, results: {r: I8}}}\npatterns: {P: {match: o($x), replace: $x + 1}}", "int($n)"),
    ],
)
def test_a_first_attempt_is_told_what_to_write(tmp_path, text, advice):
    (path := tmp_path / "m.yaml").write_text(f"odsgen: 1\ndialect: m\nimports: [arith]\n{text}\n")
    compile_definitions([path], report := Report())
    (found,) = report.diagnostics
    assert advice in found.help
