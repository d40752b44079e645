"""Hover, definition, references, rename, completion, the outline and colours, in definitions."""

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from odsgen.compiler.resolve.expressions.functions import BUILT_IN
from odsgen.lsp.definitions import words

LIBRARY = """odsgen: 1
dialect: lib
hooks: lib_hooks
enums:
  Mode: {cases: [fast, exact]}
types:
  cell: {parameters: {width: int}, hooks: [verify]}
functions:
  is_fine: {parameters: {n: int}, returns: bool}
directives:
  Tag: {}
bases:
  Unary: {format: $x attr-dict `:` type($x)}
ops:
  get:
    extends: Unary
    summary: Reads a cell.
    operands: {x: CellType}
    hooks: [verify]
  put:
    extends: Unary
    operands: {x: CellType}
    attributes: {mode: Mode}
    rules:
      it is fine: is_fine($x.width) and $mode == fast
  twice: {operands: {a: I8}, results: {out: I8}, let: {sum: $a + $a}, computes: {out: $sum}}
  tag: {format: custom<Tag>() attr-dict, traits: [HasParent<GetOp>]}
"""
HOOKS = """def verify_get(op): pass
def verify_cell_type(item): pass
def is_fine(n): return n < 2 or is_fine(n - 2)
def parse_tag(p): pass
def print_tag(p, op): return ""
"""
USER = """odsgen: 1
dialect: user
imports: [lib]
ops:
  use:
    operands: {y: lib.CellType}
    rules: {r: $y.width > 0}
patterns:
  P: {match: use($v), replace: lib.get($v)}
"""


@pytest.fixture
def library(editor):
    for name, text in {"lib/lib.yaml": LIBRARY, "lib/lib_hooks.py": HOOKS, "user.yaml": USER}.items():
        editor.save(name, text)
    assert editor.show("lib/lib.yaml", LIBRARY) == editor.show("user.yaml", USER) == []


def test_names_lead_into_imports_hook_modules_and_the_prelude(editor, library):
    assert editor.definition("user.yaml", "lib.Cell|Type")[1].startswith("cell:")
    assert editor.definition("user.yaml", "$y.wi|dth")[1].startswith("width: int")
    assert editor.definition("user.yaml", "[l|ib]") == ("lib.yaml", "lib")
    assert editor.definition("user.yaml", "lib.g|et") == ("lib.yaml", "get:")
    assert editor.definition("lib/lib.yaml", "    hooks: [ver|ify]") == ("lib_hooks.py", "verify_get(op): pass")
    assert editor.definition("lib/lib.yaml", "Has|Parent")[1].startswith("HasParent:")
    assert len(editor.at("definition", "lib/lib.yaml", "format: $|x")) == 2


@pytest.mark.parametrize(
    ("name", "place", "shown"),
    [
        ("user.yaml", "lib.g|et", ["op lib.get", "x: CellType", "format: $x attr-dict", "Reads a cell."]),
        ("user.yaml", "$|y.", ["operand y: lib.CellType"]),
        ("user.yaml", "oper|ands", ["Its operands"]),
        ("lib/lib.yaml", "mode: Mo|de", ["fast, exact"]),
        ("lib/lib.yaml", "attr-d|ict", ["attributes"]),
        ("lib/lib.yaml", "  ge|t:", ["op lib.get"]),
    ],
)
def test_hover(editor, library, name, place, shown):
    text = editor.hover(name, place)
    assert [each for each in shown if each not in text] == []


def test_each_built_in_function_has_a_summary():
    assert words.FUNCTIONS.keys() == {*BUILT_IN, "zip"}


def test_references_reach_dialects_that_are_not_open(editor, library):
    editor.close("user.yaml")
    found = editor.at("references", "lib/lib.yaml", "ce|ll:", context=lsp.ReferenceContext(include_declaration=True))
    assert [editor.line_at(each)[0] for each in found] == ["lib.yaml"] * 3 + ["user.yaml"]


@pytest.mark.parametrize(
    ("place", "new", "changes"),
    [
        ("ce|ll:", "big_box", {"cell:": "big_box:", "CellType": "BigBoxType", "_cell_": "_big_box_"}),
        ("Cell|Type", "BoxType", {"cell:": "box:", "CellType": "BoxType", "_cell_": "_box_"}),
        ("ge|t:", "load", {"get": "load", "GetOp": "LoadOp"}),
        ("{|x: CellType}", "z", {"$x": "$z", "{x:": "{z:"}),
        ("{ou|t: I8", "both", {"out": "both"}),
        ("$su|m}", "total", {"sum:": "total:", "$sum": "$total"}),
        ("wid|th", "bits", {"width": "bits"}),
        ("== fa|st", "quick", {"fast": "quick"}),
        ("is_fi|ne($x", "is_good", {"is_fine": "is_good"}),
        ("<Ta|g>", "Label", {"Tag": "Label", "_tag": "_label"}),
    ],
)
def test_rename(editor, library, place, new, changes):
    wanted = before = {"lib/lib.yaml": LIBRARY, "lib/lib_hooks.py": HOOKS, "user.yaml": USER}
    for old, spelling in changes.items():
        wanted = {name: text.replace(old, spelling) for name, text in wanted.items()}
    assert before | editor.edited(editor.at("rename", "lib/lib.yaml", place, new_name=new)) == wanted


@pytest.mark.parametrize(
    ("place", "new", "reason"),
    [
        ("Has|Parent", "Inside", "not part of the workspace"),
        ("ge|t:", "put", "duplicate key"),
        ("mo|de: Mode", "a b", "cannot be a name"),
        ("Reads a ce|ll", "x", "no name here"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(editor, library, place, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.at("rename", "lib/lib.yaml", place, new_name=new)


def test_a_dialect_is_not_renamed(editor, library):
    with pytest.raises(JsonRpcException, match="name of its file"):
        editor.at("rename", "user.yaml", "[l|ib]", new_name="other")


OP = "ops:\n  f:\n    operands: {x: lib.CellType, xs: Variadic<lib.CellType>}\n    attributes: {mode: lib.Mode}\n    "


@pytest.mark.parametrize(
    ("marked", "offered", "absent"),
    [
        ("op|", "ops", "dialect"),
        (OP + "for|\n    summary: s", "format", "operands"),
        ("ops:\n  f:\n    |", "operands", "ops"),
        ("ops:\n  f: {summary: s, tr|", "traits", "summary"),
        ("ops:\n  f:\n    operands: {x: Variadic<Any|", "AnyType", "Pure"),
        ("ops:\n  f:\n    operands: {x: lib.|}", "CellType", "AnyType"),
        ('ops:\n  f:\n    attributes: {m: "DefaultValuedAttr<lib.Mode, |', "exact", "Pure"),
        (OP + "traits: [Pure, Comm|", "Commutative", "AnyType"),
        (OP + 'traits: ["AllTypesMatch<[x, |', "xs", "y"),
        (OP + "extends: lib.|", "Unary", "get"),
        (OP + "hooks: [|]", "verify", "Pure"),
        (OP + "rules:\n      r: count($|", "$xs", "count"),
        (OP + "rules:\n      r: ra|", "rank", "attr-dict"),
        (OP + "rules:\n      r: type($x).|", "width", "shape"),
        (OP + "rules:\n      r: $mode == |", "exact", "width"),
        (OP + "rules:\n      r: all($item.| for $item in $xs)", "width", "shape"),
        (OP + "rules:\n      r:\n        each: $item in $xs\n        holds: $|", "$item", "$y"),
        (OP + 'rules:\n      r: {holds: "true", message: "it is ${$|', "$x", "$y"),
        (OP + "let: {w: $x.width}\n    rules: {r: $|}", "$w", "$y"),
        (OP + "builders:\n      b:\n        parameters: {n: int}\n        sets: {x: $|}", "$n", "$xs"),
        (OP + "format: >-\n      $x `,`\n      (|", "attr-dict", "rank"),
        (OP + "format: custom<lib.|", "Tag", "attr-dict"),
        ('ops:\n  f:\n    format: "$|\n    operands: {later: I32}', "$later", "$x"),
        ("ops:\n  e: {]\n  f:\n    tr|", "traits", "ops"),
        ("types:\n  t:\n    parameters: {n: int}\n    rules: {r: $|}", "$n", "$x"),
        ("types:\n  t:\n    parameters: {n: |}", "int", "Variadic"),
        ("constraints:\n  C:\n    is: lib.CellType\n    rules: [$self.|]", "width", "shape"),
        ("traits:\n  T:\n    parameters: [v]\n    rules: {r: $|}", "$v", "$x"),
        ("ops:\n  f: {operands: {x: I1}, traits: [T]}\ntraits:\n  T: {rules: {r: $|}}", "$x", "$v"),
        ("patterns:\n  P:\n    match: lib.put(lib.get($v), |", "exact", "width"),
        ("patterns:\n  P:\n    match: lib.|", "put", "Mode.fast"),
        ("patterns:\n  P:\n    match: lib.get($v)\n    where: $v.|\n    replace: []", "width", "shape"),
        ("patterns:\n  P:\n    match: lib.get($v)\n    replace: $|", "$v", "$x"),
        ("patterns:\n  P:\n    match: lib.get($v)\n    where: $|", "$v", "$x"),
    ],
)
def test_completion(editor, marked, offered, absent):
    editor.save("lib.yaml", LIBRARY)
    editor.save("lib_hooks.py", HOOKS)
    found = editor.completions("d.yaml", f"odsgen: 1\ndialect: d\nimports: [lib]\n{marked}\n")
    assert offered in found
    assert absent not in found


@pytest.mark.parametrize("marked", ["summary: Wor|ds", "# ops|", OP + "format: $x `a|`"])
def test_nothing_is_offered_in_prose(editor, marked):
    assert editor.completions("d.yaml", f"odsgen: 1\ndialect: d\n{marked}\n") == []


def test_the_outline(editor, library):
    sections = editor.ask("textDocument/documentSymbol", lsp.DocumentSymbolParams(editor.document("lib/lib.yaml")))
    ops = {op.name: (op.detail, [part.name for part in op.children]) for op in sections[-1].children}
    assert [each.name for each in sections] == ["enums", "types", "functions", "directives", "bases", "ops"]
    assert ops == {
        "get": ("Reads a cell.", ["x"]),
        "put": (None, ["x", "mode"]),
        "twice": (None, ["a", "out"]),
        "tag": (None, []),
    }


def test_colours(editor, library):
    tokens = editor.colours("lib/lib.yaml")
    wanted = {
        *[("$x", "variable"), ("CellType", "type"), ("fast", "enumMember"), ("and", "keyword"), ("`:`", "string")],
        *[("attr-dict", "keyword"), ("HasParent", "interface"), ("Unary", "class"), ("width", "parameter")],
    }
    assert wanted - set(tokens) == set()
    assert "Reads" not in dict(tokens)


def test_a_pattern_is_offered_ops_before_functions(editor):
    text = "odsgen: 1\ndialect: d\nops: {o: {operands: {a: I8}}}\npatterns:\n  P:\n    match: o(|\n"
    found = editor.completions("d.yaml", text)
    assert found.index("o") < found.index("int") < found.index("rank")


def test_hover_shows_what_an_op_computes(editor, library):
    assert "computes out: $sum" in editor.hover("lib/lib.yaml", "tw|ice:")


def test_hover_in_a_pattern_explains_its_own_words(editor):
    text = "odsgen: 1\ndialect: d\nops: {o: {operands: {a: I8}}}\n"
    text += "patterns:\n  P:\n    match: o(int($n))\n    replace: []\n"
    assert editor.show("d.yaml", text) == []
    assert "`int`: an integer constant or splat" in editor.hover("d.yaml", "o(i|nt(")
