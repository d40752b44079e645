"""A user's templates: added to the stock ones, or as a back end. A slip in one is an error at its line."""

import re
import runpy
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit import views
from odsgen.compiler.emit.python import views as code_views
from odsgen.loading import DefinitionError, load_definitions

ROOT = Path(__file__).parents[2]
GEN = "gen poly/poly.yaml --templates mine -o out"
SHOUTING = """{% extends "odsgen/python/op.py.jinja" %}
{% block printer %}
    def _print(self, p: ir.OpPrinter) -> str:
        return {{ (" " ~ op.mnemonic.upper()) | literal }}
{% endblock %}
"""
REPEATED = """
odsgen: 1
dialect: own
ops:
  add:
    operands: {a: I32, b: I32}
    results: {r: I32}
    result_names: {r: sum}
    format: "$a `,` $b attr-dict"
    builders:
      doubled: {parameters: {x: Value, y: Value}, sets: {a: $x, b: $y}}
  scope: {regions: {body: AnyRegion}, traits: [NoTerminator], format: "$body attr-dict"}
"""
COUNTING = """{% extends "odsgen/python/op.py.jinja" %}
{% block BLOCK %}
{{ super() }}
{% if "def METHOD" in super() %}
    calls = []
    stock = METHOD
    {{ "@classmethod" if "FIRST" == "cls" }}
    def METHOD(FIRST, *given, **named):
        FIRST.calls.append(given)
        return FIRST.stock(*given, **named)
{% endif %}
{% endblock %}
"""


def save(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def adding(template, member, block="members"):
    head = f'{{% extends "odsgen/python/{template}.py.jinja" %}}\n{{% block {block} %}}\n{{{{ super() }}}}\n'
    save(f"mine/python/{template}.py.jinja", head + member + "\n{% endblock %}\n")


def generated(odsgen):
    done = odsgen(GEN)
    assert (done.status, done.err) == (0, "")
    with ir.Context():
        return runpy.run_path("out/poly.py")


def test_each_kind_of_class_can_be_added_to(odsgen):
    adding("op", "    inputs = {{ op.operands | map(attribute='accessor') | list }}")
    adding("type", "    kind = 'type {{ type.name }}'")
    adding("attribute", "    kind = 'attribute {{ attribute.name }}'")
    adding("enum", "    def width(self): return {{ enum.width }}")
    adding("module", "OPS = {{ dialect.ops | length }}", block="footer")
    poly = generated(odsgen)
    assert poly["AddOp"].inputs == ["lhs", "rhs"]
    assert poly["PolyType"].kind == "type poly.poly"
    assert [cls.kind for cls in poly["DIALECT"].attributes.values()] == ["attribute poly.scheme"]
    assert poly["Scheme"].horner.width() == 32
    assert poly["OPS"] == len(poly["DIALECT"].ops)


def test_a_replaced_block_applies_to_each_op_of_a_base(odsgen):
    save("mine/python/op.py.jinja", SHOUTING)
    body = "%0 = poly.add %p, %p : !poly.poly<i8, 2>  %1 = poly.sub %p, %p : !poly.poly<i8, 2>  return"
    text = f"func.func @f(%p: !poly.poly<i8, 2>) {{ {body} }}"
    done = odsgen("opt --defs poly/poly.yaml --templates mine", stdin=text)
    assert re.findall(r"poly\.\w+ [A-Z]+", done.out) == ["poly.add ADD", "poly.sub SUB"]
    assert "poly.add %" in odsgen("opt --defs poly/poly.yaml", stdin=text).out


@pytest.mark.parametrize(
    ("block", "method", "first"),
    [
        ("constructor", "__init__", "self"),
        ("builders", "doubled", "cls"),
        ("verifier", "_verify", "self"),
        ("parser", "_parse", "cls"),
        ("printer", "_print", "self"),
        ("names", "_result_names", "self"),
    ],
)
@pytest.mark.parametrize("parent", ["odsgen/python/op.py.jinja", "python/between.jinja"])
def test_no_fast_path_skips_a_wrapped_block(odsgen, block, method, first, parent):
    save("own.yaml", REPEATED)
    counting = COUNTING.replace("BLOCK", block).replace("METHOD", method).replace("FIRST", first)
    is_direct = parent.startswith("odsgen/")
    save("mine/python/op.py.jinja", counting if is_direct else f'{{% extends "{parent}" %}}')
    save("mine/python/between.jinja", counting)
    with ir.Context() as context:
        own = load_definitions("own.yaml", context, templates="mine")["own"]
        lines = "".join(f"%{n} = own.add %a, %b\nown.scope {{}}\n" for n in range(5))
        module = ir.parse(f"func.func @f(%a: i32, %b: i32) {{\n{lines}return\n}}")
        str(module)
        body = module.regions[0].entry.first_op.regions[0].entry
        with ir.InsertionPoint(body):
            for _ in range(5):
                own.add(*body.arguments)
                own.AddOp.doubled(*body.arguments)
    assert len(own.AddOp.calls) >= (10 if block == "constructor" else 5)
    assert block != "verifier" or len(own.ScopeOp.calls) >= 5


def test_an_edit_to_a_template_is_not_hidden_by_the_cache(odsgen):
    for number in (1, 2):
        adding("op", f"    version = {number}")
        assert odsgen(f"{GEN} --check").status == 1
        assert generated(odsgen)["AddOp"].version == number
        assert load_definitions("poly/poly.yaml", ir.Context(), templates="mine")["poly"].AddOp.version == number
    adding("type", "    version = 3")
    assert generated(odsgen)["PolyType"].version == 3
    assert odsgen("gen poly/poly.yaml -o out --check").status == 1


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-8", "\r\n"), ("utf-16", "\r\n")])
def test_a_template_may_be_saved_as_editors_do(odsgen, encoding, line_end):
    save("mine/python/op.py.jinja", SHOUTING)
    assert odsgen(GEN).status == 0
    save("mine/python/op.py.jinja", SHOUTING.replace("\n", line_end), encoding)
    assert odsgen(f"{GEN} --check").status == 0


@pytest.mark.parametrize(
    ("member", "line", "message"),
    [
        ("    x = {{ op.mnemonik }}", 4, "OpView has no 'mnemonik'; did you mean 'mnemonic'?"),
        ("    x = {{ nothing }}", 4, "'nothing' is undefined"),
        ("\n    x = {{ op.name | shout }}", 5, "No filter named 'shout'"),
        ("    x = {{ op.name + 1 }}", 4, "TypeError: can only concatenate str"),
        ("    x = {{ op.name }", 4, "unexpected '}'"),
        ('{% include "python/gone.jinja" %}', 4, "there is no template 'python/gone.jinja'"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", 4, "use one another without end"),
        ("    x = 1\n    def broken(self)\n        pass", 5, "does not give valid Python: expected ':'"),
        ("    x = (1]", 4, "does not give valid Python"),
        ("    def empty(self):", 4, "does not give valid Python: expected an indented block"),
        ("{% endblock %}\n{% block member %}", 5, "has no block 'member'"),
        ("{% endblock %}\n\nstray\n{% block names %}", 6, "outside every block"),
    ],
)
def test_a_slip_is_an_error_at_its_line_and_nothing_is_written(odsgen, member, line, message):
    adding("op", member)
    done = odsgen(GEN)
    assert done.status == 1
    assert re.match(rf"mine/python/op\.py\.jinja:{line}:\d+: error: .*{re.escape(message)}", done.err), done.err
    assert not Path("out").exists()


def test_a_slip_is_reported_when_definitions_are_loaded(odsgen):
    save("mine/python/op.py.jinja", '{% extends "python/op.py.jinja" %}')
    with pytest.raises(DefinitionError, match=r"op\.py\.jinja:1:1: error: this template extends itself"):
        load_definitions("poly/poly.yaml", ir.Context(), templates=["mine"])
    done = odsgen("opt --defs poly/poly.yaml --templates mine poly/valid.mlir")
    assert done.status == 1
    assert "odsgen/python/op.py.jinja" in done.err


def test_a_folder_that_would_change_nothing_is_refused(odsgen):
    assert "mine" in odsgen(GEN).err
    save("mine/op.py.jinja", SHOUTING)
    done = odsgen(GEN)
    assert done.status == 1
    assert "such as python/op.py.jinja" in done.err
    save("mine/python/op.py.jinja", "é", "latin-1")
    assert "not valid UTF-8" in odsgen(GEN).err


def test_a_template_is_a_back_end(odsgen):
    save("own/row.jinja", "{{ op.mnemonic }}:{{ op.results | map(attribute='arity') | join }}\n")
    save("own/ops.txt.jinja", '{% for op in dialect.ops %}{% include "row.jinja" %}{% endfor %}')
    assert odsgen("export own/ops.txt.jinja poly/poly.yaml -o out").status == 0
    assert "add:one" in Path("out/poly.ops.txt").read_text().splitlines()
    assert "gone.jinja" in odsgen("export gone.jinja poly/poly.yaml -o out").err


def test_an_export_does_not_overwrite_its_definition(odsgen):
    save("yaml.jinja", "gone")
    assert "would overwrite it" in odsgen("export yaml.jinja poly/poly.yaml -o poly").err
    assert Path("poly/poly.yaml").read_text() != "gone"


def test_the_page_lists_all_that_each_view_has():
    rows = re.findall(r"^\| `([A-Z]\w+)` \| (.*) \|$", (ROOT / "docs/templates.md").read_text(), re.MULTILINE)
    listed = {view: set(re.findall(r"`(\w+)`", names)) for view, names in rows}
    paths = [ROOT / "examples/poly/poly.yaml", ROOT / "defs/prelude.yaml"]
    pending = [views.DialectView(dialect) for dialect in compile_definitions(paths, Report()).dialects]
    found = {name: set(getattr(code_views, name).__annotations__) for name in listed if hasattr(code_views, name)}
    for view in pending:
        found[type(view).__name__] = names = {name for name in dir(view) if not name.startswith("_")}
        lists = (value for name in names if isinstance(value := getattr(view, name), list))
        pending += (item for items in lists for item in items if not isinstance(item, str))
    assert found == listed
