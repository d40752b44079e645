"""Errors, hover, definition and completion in IR; and that no hook runs before it is allowed."""

import pytest
from lsprotocol import types as lsp

IR = """#map = affine_map<(d0) -> (d0)>
module @inner {
  func.func private @g() -> (i1, f32)
}
func.func private @g() -> (i1, i8)
func.func @f(%a: i32) -> !poly.poly<i32, 1> attributes {m = #map, s = @inner::@g} {
  %two:2 = call @g() : () -> (i1, i8)
  %p = poly.from_coeffs %a : !poly.poly<i32, 1>
  cf.br ^next(%two#1 : i8)
^next(%n: i8):
  return %p : !poly.poly<i32, 1>
}
func.func @h(%a: f16) {
  %p = "arith.negf"(%a) : (f16) -> f16
  return
}
"""
HOOKED = """odsgen: 1
dialect: d
hooks: d_hooks
functions:
  is_even: {parameters: {n: int}, returns: bool}
types:
  t: {hooks: [verify]}
ops:
  checked:
    attributes: {n: I32Attr}
    rules: {it is positive: $n > 0, it is even: is_even($n)}
    hooks: [verify]
    format: $n attr-dict
  odd:
    results: {result: I1}
    format: custom<Odd>() attr-dict
"""
HOOKS = """import pathlib
pathlib.Path(__file__).with_name("ran").touch()
print("not for the editor")
def verify_checked(op):
    if op.n.value == 4:
        raise SystemExit(3)
    raise op.error("is refused by its hook")
def verify_t_type(item): pass
def is_even(n): return n % 2 == 0
def parse_odd(p): p.expect("!")
def print_odd(p, op): return "!"
"""


def codes(found):
    return [each.code for each in found]


def test_what_names_lead_to(editor, poly):
    assert editor.show("a.mlir", IR) == []
    wanted = {
        "poly.from|_coeffs": ("poly.yaml", "from_coeffs:"),
        "!poly.p|oly": ("poly.yaml", "poly:"),
        "ret|urn %p": ("func.yaml", "return:"),
        "(%|a) :": ("a.mlir", "%a: f16) {"),
        "%two#|1": ("a.mlir", "%two:2 = call @g() : () -> (i1, i8)"),
        "br ^ne|xt": ("a.mlir", "^next(%n: i8):"),
        "call @|g": ("a.mlir", "@g() -> (i1, i8)"),
        "::@|g": ("a.mlir", "@g() -> (i1, f32)"),
        "= #m|ap": ("a.mlir", "#map = affine_map<(d0) -> (d0)>"),
    }
    assert {place: editor.definition("a.mlir", place) for place in wanted} == wanted
    assert "%two#1: i8\n" in editor.hover("a.mlir", "%two#|1")
    assert "%p: f16" in editor.hover("a.mlir", '%|p = "')
    assert "op arith.negf" in editor.hover("a.mlir", "arith.ne|gf")
    assert "format: $coeffs attr-dict" in editor.hover("a.mlir", "poly.from|_coeffs")


def test_reading_goes_on_after_an_error(editor, poly):
    found = editor.show("a.mlir", IR.replace("from_coeffs", "from_coefs").replace("(f16) ->", "(f32) ->"))
    assert [each.range.start.line for each in found] == [7, 13]
    assert "did you mean 'poly.from_coeffs'?" in found[0].message
    assert "%n: i8" in editor.hover("a.mlir", "%|n:")
    assert editor.definition("a.mlir", "return %|p")[1].startswith("%p = poly.from_coefs")


@pytest.mark.parametrize(
    ("marked", "offered", "absent"),
    [
        ("poly.|", "poly.eval", "arith.addi"),
        ("%x = arith.ad|", "arith.addi", "poly.eval"),
        ("%x = ar|", "arith", "%a"),
        ("%x = arith.addi %|", "%a", "%other"),
        ("%x = poly.from_coeffs %a : !poly.|", "!poly.poly", "poly.eval"),
        ("call @|", "@g", "%a"),
    ],
)
def test_completion(editor, poly, marked, offered, absent):
    text = f"func.func @g(%other: i1) {{ return }}\nfunc.func @f(%a: i32) {{\n  {marked}\n  return\n}}\n"
    found = editor.completions("a.mlir", text)
    assert offered in found
    assert absent not in found


@pytest.mark.parametrize("step", [4, pytest.param(1, marks=pytest.mark.slow)])
def test_ir_is_typed_a_few_characters_at_a_time(editor, poly, step):
    for size in range(IR.index("func.func @f"), IR.index("func.func @h"), step):
        assert set(codes(editor.show("a.mlir", IR[:size]))) <= {"invalid-ir"}
        editor.at(("hover", "completion", "definition")[size % 3], "a.mlir", editor.end_of(IR[:size]))


@pytest.mark.parametrize("text", ["}" * 300, "module {" * 700, '"\0', "%a = " * 99, "func.func @f() {\n^"])
def test_no_text_ends_the_server(editor, text):
    assert set(codes(editor.show("a.mlir", text))) == {"invalid-ir"}


def test_a_test_file_is_read_as_its_run_would(editor):
    split = (
        '// RUN: odsgen opt --allow-unregistered-dialect\n%a = "x.y"() : () -> i1\n// -----\n%a = "x.y"() : () -> i1\n'
    )
    (found,) = editor.show("a.mlir", split + "// expected-error @+1 {{is unknown}}\narith.nothing\n")
    assert (found.range.start.line, found.severity) == (5, lsp.DiagnosticSeverity.Hint)


def test_ir_follows_an_unsaved_overlay_and_outlasts_its_mistakes(editor):
    overlay = "odsgen: 1\namends: cf\nops:\n  assert:\n    rules: {it has words: '$msg != \"\"'}\n"
    assert editor.show("a.mlir", text := '%t = arith.constant true\ncf.assert %t, ""\n') == []
    assert editor.show("overlays/strict.yaml", overlay) == []
    assert "it has words" in editor.until("a.mlir", bool)[0].message
    assert editor.show("overlays/strict.yaml", overlay + "  nothing: {}\n")
    assert codes(editor.show("a.mlir", f"\n{text}")) == ["invalid-ir"]
    editor.close("overlays/strict.yaml")
    editor.until("a.mlir", lambda found: not found)


def test_the_nearest_definition_counts(editor):
    editor.save("one/d.yaml", "odsgen: 1\ndialect: d\nops: {f: {format: attr-dict}}\n")
    editor.save("two/d.yaml", "odsgen: 1\ndialect: d\nops: {f: {format: nonsense}}\n")
    assert editor.show("one/tests/a.mlir", "d.f\n") == []
    (found,) = editor.show("two/tests/a.mlir", "d.f\nd.f\n")
    assert (found.code, editor.name(found.related_information[0].location.uri)) == ("broken-dialect", "two/d.yaml")


def save_hooked(editor):
    editor.save("d.yaml", HOOKED)
    editor.save("d_hooks.py", HOOKS)


def test_hooks_run_only_once_they_are_allowed(editor):
    save_hooked(editor)
    assert editor.show("d.yaml", HOOKED) == []
    assert codes(editor.show("a.mlir", "d.checked 2 {t = !d.t}\n")) == ["hooks-not-allowed"]
    found = editor.show("a.mlir", "%b = d.odd !\n%c = arith.andi %b, %b : i1\nd.checked 0\nd.checked 2\n")
    assert codes(found) == ["invalid-ir", "hooks-not-allowed"]
    assert "it is positive" in found[0].message
    assert "%c: i1" in editor.hover("a.mlir", "%|c")
    (found,) = editor.show("a.mlir", "d.checked 2\n")
    command = editor.actions("a.mlir", found)[0]
    assert len(editor.questions) == 1
    assert not (editor.folder / "ran").exists()

    editor.ask("workspace/executeCommand", lsp.ExecuteCommandParams(command.command, command.arguments))
    editor.until("a.mlir", lambda found: "is refused by its hook" in str(found))
    (found,) = editor.show("a.mlir", "d.checked 4\n")
    assert (found.code, "d_hooks.py:6" in found.message) == ("hook-failure", True)
    editor.save("d_hooks.py", "import no_such_module\n" + HOOKS)
    editor.until("a.mlir", lambda found: "no_such_module" in str(found))


@pytest.mark.parametrize("folder", ["site-packages", "../beside"])
def test_an_import_does_not_bring_in_hooks_that_run(editor, folder):
    editor.save(f"{folder}/d.yaml", HOOKED)
    editor.save(f"{folder}/d_hooks.py", HOOKS)
    user = f"odsgen: 1\ndialect: e\nimports: [{folder}/d.yaml]\nops: {{f: {{results: {{r: d.TType}}}}}}\n"
    editor.save("e.yaml", user)
    found = editor.show("a.mlir", '%t = "e.f"() : () -> !d.t\nd.checked 2\n')
    assert set(codes(found)) == {"hooks-not-allowed"}
    assert not (editor.folder / folder / "ran").exists()


def test_a_definition_cannot_call_other_parts_of_odsgen_unless_allowed(editor):
    function = "functions:\n  read_bytes: {module: odsgen.files, parameters: {p: str}, returns: bool}\n"
    editor.save("d.yaml", f"odsgen: 1\ndialect: d\n{function}ops:\n  f: {{rules: {{r: read_bytes('absent')}}}}\n")
    assert codes(editor.show("a.mlir", '"d.f"() : () -> ()\n')) == ["hooks-not-allowed"]


def test_always_is_remembered_outside_the_workspace(new_editor, tmp_path, tmp_path_factory):
    settings = tmp_path_factory.mktemp("settings")
    for answer in "Always allow", None:
        editor = new_editor(tmp_path, settings)
        editor.answer = answer
        save_hooked(editor)
        editor.type("a.mlir", "d.checked 2\n")
        editor.until("a.mlir", lambda found: codes(found) == ["invalid-ir"])
        assert len(editor.questions) == bool(answer)
        assert "Traceback" not in editor.quit()
    assert (settings / "odsgen/allowed-folders").read_text() == f"{tmp_path}\n"
