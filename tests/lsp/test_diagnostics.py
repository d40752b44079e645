"""Findings in definitions as they are typed, and their quick fixes."""

import sys

import pytest
from lsprotocol import types as lsp

from odsgen.cli.main import main

HEAD = "odsgen: 1\ndialect: d\n"
TYPED = """odsgen: 1
dialect: d
types:
  t: {parameters: {n: int}}
ops:
  f:
    operands: {x: "Variadic<TType>"}
    traits: [Pure]
    rules:
      é😀: all($v.n > 0 for $v in $x)
    format: >-
      `(` $x `)` attr-dict `:` type($x) `end`
patterns:
  P: {match: f($a), replace: []}
"""


def codes(found):
    return [each.code for each in found]


@pytest.mark.parametrize("step", [4, pytest.param(1, marks=pytest.mark.slow)])
def test_a_definition_is_typed_a_few_characters_at_a_time(editor, step):
    editor.show("d.mlir", "d.f\n")
    for size in [*range(0, len(TYPED), step), len(TYPED)]:
        found = editor.show("d.yaml", TYPED[:size])
        assert "internal-error" not in codes(found)
        end = editor.end_of(TYPED[:size])
        editor.at(("completion", "hover", "definition")[size % 3], "d.yaml", end)
        if size % 5 == 0:
            editor.colours("d.yaml")
            editor.ask("textDocument/documentSymbol", lsp.DocumentSymbolParams(editor.document("d.yaml")))
            for diagnostic in found:
                editor.actions("d.yaml", diagnostic)
    assert found == []
    assert editor.show("d.mlir", "d.f() : end\n") == []


@pytest.mark.parametrize(
    "text",
    ["\0", "[" * 5000, "a: &a [*a]", "ops: 3", "ops: {f: {rules: {r: " + "(" * 3000 + "}}}", "include: [d.yaml]"],
)
def test_no_text_ends_the_server(editor, text):
    assert set(codes(editor.show("d.yaml", HEAD + text))) - {"internal-error"}
    editor.completions("d.yaml", f"{HEAD}{text}|")
    assert editor.at("hover", "d.yaml", lsp.Position(99, 99)) is None
    assert editor.show("d.yaml", HEAD) == []


@pytest.mark.parametrize(
    "text", ["jobs:\n  test: {run: odsgen check}\n", "dialect: mysql\nops: [\n", "odsgen:\n  image: x\n"]
)
def test_other_yaml_is_left_alone(editor, text):
    assert editor.show("other.yaml", text) == []
    assert editor.completions("other.yaml", f"{text}|") == []
    assert editor.at("hover", "other.yaml", lsp.Position(0, 1)) is None


def test_columns_count_the_units_that_the_editor_asks_for(editor, new_editor, tmp_path):
    text = f"{HEAD}ops:\n  f: {{summary: é😀, traits: [Pur]}}\n".replace("\n", "\r\n")
    other = new_editor(tmp_path, tmp_path, encoding="utf-8")
    for each in editor, other:
        (found,) = each.show("d.yaml", text)
        assert found.range.start == each.position("d.yaml", "|Pur]")
    assert other.quit() == ""


def test_an_included_file_is_checked_with_its_dialect(editor):
    editor.save("d.yaml", f"{HEAD}include: [more/ops.yaml]\nconstraints: {{Small: I8}}\n")
    editor.save("more/ops.yaml", part := "odsgen: 1\nops:\n  f: {operands: {x: Small}}\n")
    assert editor.show("more/ops.yaml", part) == []
    editor.type("d.yaml", f"{HEAD}include: [more/ops.yaml]\n")
    assert codes(editor.until("more/ops.yaml", bool)) == ["unknown-name"]
    editor.close("d.yaml")
    editor.until("more/ops.yaml", lambda found: not found)


def test_an_import_is_found_anywhere_and_followed_on_disk(editor):
    assert codes(editor.show("a/d.yaml", f"{HEAD}imports: [lib]\nconstraints: {{C: lib.Small}}\n")) == ["bad-import"]
    editor.save("b/library.yaml", "odsgen: 1\ndialect: lib\nconstraints: {Small: I8}\n")
    editor.until("a/d.yaml", lambda found: not found)
    editor.save("b/library.yaml", "odsgen: 1\ndialect: lib\n")
    assert codes(editor.until("a/d.yaml", bool)) == ["unknown-name"]


def test_in_a_large_dialect_the_edited_part_is_answered_first(editor):
    ops = "".join(f"  f{n}: {{operands: {{x: I32}}, traits: [T<x>]}}\n" for n in range(60))
    sound = f"{HEAD}traits:\n  T: {{parameters: [v], rules: {{r: $v == $v}}}}\nops:\n{ops}"
    assert editor.show("d.yaml", sound) == []
    # Only the whole compilation looks at `constants`.
    edited = sound.replace("$v == $v", "$v + 1") + "constants: [g]\n"
    assert codes(editor.show("d.yaml", edited)) == ["ill-typed"]
    editor.until("d.yaml", lambda found: codes(found) == ["ill-typed", "unknown-name"])
    assert codes(editor.show("d.yaml", edited.replace("f59", "f60"))) == ["ill-typed"]
    assert codes(editor.show("d.yaml", sound + "  g: {operands: {x: I32 & F32}}\n")) == ["unsatisfiable"]
    assert editor.show("d.yaml", sound) == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("{operands: {input: I32}, rules: {r: $imput == $input}}", "$input == $input"),
        ("{operands: {x: AnyIntegre}}", "AnyInteger}"),
        ("{operand: {x: I32}}", "operands:"),
        ("{operands: {x: AnyShaped}, rules: {r: $x.elemnt_type == I1}}", "$x.element_type"),
        ("{rules: {r: count($operands) == 0}}", "count(operands)"),
        ("\n    format: `x` attr-dict", '"`x` attr-dict"'),
        ("{operands: {x: I32, y: I32}, traits: [AllTypesMatch<[x, y]>]}", '["AllTypesMatch<[x, y]>"]'),
        ("\n    operands: {x: I32, y: I32}\n    traits:\n      - AllTypesMatch<x, y>", "AllTypesMatch<[x, y]>"),
        ('{operands: {x: AnyType}, format: "$x `:` type($x)"}', "$x attr-dict `:`"),
        ("{operands: {x: I32}, format: attr-dict}", "$x attr-dict"),
        ('{operands: {x: AnyType}, format: "$x attr-dict"}', 'attr-dict `:` type($x)"'),
        ("{operands: {x: Variadic<I1>, y: Variadic<I1>}}", ", traits: [AttrSizedOperandSegments]}"),
        ("\n    operands: {x: Optional<I1>, y: Optional<I1>}\n    traits:\n      - Pure", "\n      - AttrSized"),
        ("{attributes: {a: arith.FastMathFlags}}", "imports: [arith]"),
        ("\n    summary: s\n    accept: [trailing-list]", "summary: s\n"),
    ],
)
def test_the_first_fix_mends_the_mistake(editor, wrong, right):
    (found,) = editor.show("d.yaml", f"{HEAD}ops:\n  f: {wrong}\n")
    fixed = editor.edited(editor.actions("d.yaml", found)[0].edit)["d.yaml"]
    assert right in fixed
    assert editor.show("d.yaml", fixed) == []


def test_a_fix_writes_a_missing_hook(editor):
    editor.save("h.py", '"""Hooks."""\n')
    (found,) = editor.show("d.yaml", f"{HEAD}hooks: h\nops:\n  f: {{hooks: [verify_symbols]}}\n")
    editor.save("h.py", editor.edited(editor.actions("d.yaml", found)[0].edit)["h.py"])
    editor.until("d.yaml", lambda found: not found)
    assert 'def verify_symbols_f(op: "d.FOp", symbols: "ir.SymbolTables") -> None:' in editor.text("h.py")


def test_without_pygls_one_line_says_what_to_install(monkeypatch, capfd):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert main(["lsp"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "pip install 'odsgen[lsp]'" in line
