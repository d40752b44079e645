"""What an editor needs: sources from memory, the remains of broken definitions, and what each name means."""

import re

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.sources import Sources

HEAD = "odsgen: 1\ndialect: demo\n"


@pytest.fixture
def compiled(tmp_path):
    """Compiles `demo.yaml` among files that are only in memory, in a folder that does not exist."""

    def compiled(files, given="demo.yaml"):
        sources = Sources({tmp_path / "unsaved" / name: text for name, text in files.items()})
        compilation = compile_definitions([tmp_path / "unsaved" / given], report := Report(), sources=sources)
        return compilation, report.diagnostics

    return compiled


@pytest.mark.parametrize("given", ["demo.yaml", "."])
def test_every_kind_of_file_can_come_from_memory(compiled, given):
    files = {
        "demo.yaml": HEAD + "include: [more/ops.yaml]\nimports: [near, more/far.yaml]\nhooks: hand",
        "more/ops.yaml": "odsgen: 1\nops: {a: {operands: {x: near.Small, y: far.Big}, hooks: [verify]}}",
        "near.yaml": "odsgen: 1\ndialect: near\nconstraints: {Small: I1}",
        "more/far.yaml": "odsgen: 1\ndialect: far\nconstraints: {Big: I64}",
        "hand.py": "def verify_a(op): ...",
    }
    compilation, findings = compiled(files, given)
    assert findings == []
    assert [op.hooks["verify"].function for op in compilation.dialects[0].ops] == ["verify_a"]


def test_text_in_memory_hides_the_file_on_disk(write):
    path = write("ops: {saved: {}}")
    (dialect,) = compile_definitions([path], Report(), sources=Sources({path: HEAD + "ops: {typed: {}}"})).dialects
    assert [op.mnemonic for op in dialect.ops] == ["typed"]


def test_a_broken_op_keeps_what_is_sound(compiled):
    body = """
ops:
  a:
    summary: Half done.
    operands: {x: I32, y: Nonsense}
    traits: [Pure, MemWrite, Unknown]
    rules: {sound: rank($x) == 1, unsound: rank($z) == 1}
  b:
    operands: {x: I32}
    rules: {unsound: rank($z) == 1}
    format: $x attr-dict
  whole: {}
patterns: {p: {match: b($x), replace: whole()}}
"""
    compilation, findings = compiled({"demo.yaml": HEAD + body})
    (dialect,) = compilation.dialects
    a, b = dialect.broken
    assert [op.mnemonic for op in dialect.ops] == ["whole"] and dialect.rewrites.patterns == ()
    assert (a.kept.summary, [part.name for part in a.kept.parts]) == ("Half done.", ["x"])
    assert {name: span.text for name, span in a.lost_parts.items()} == {"y": "y"}
    assert a.kept.has_trait("Pure") and "sound" in [rule.summary for rule in a.kept.rules]
    assert len(b.kept.format.elements) == 2
    # Not that Pure and MemWrite exclude each other, or that an i32 has no rank.
    assert {found.code for found in findings} == {"unknown-name"}


@pytest.mark.parametrize("section", ["types", "attributes"])
def test_a_broken_type_or_attribute_keeps_what_is_sound(compiled, section):
    body = f"{section}: {{t: {{parameters: {{n: int, m: Nonsense}}, rules: {{positive: $n > 0, other: $m > 0}}}}}}"
    compilation, findings = compiled({"demo.yaml": HEAD + body})
    ((broken,),) = [dialect.broken for dialect in compilation.dialects]
    assert getattr(compilation.dialects[0], section) == () and len(findings) == 1
    assert [part.name for part in broken.kept.parameters] == ["n"] and list(broken.lost_parts) == ["m"]
    assert [rule.summary for rule in broken.kept.rules] == ["positive"]


# «1 text» is a use, which must mean the declaration ⟦1 text⟧; nothing else may.
MARKED = {
    "constraints": """
constraints: {⟦1 Small⟧: I1}
types: {⟦2 poly⟧: {parameters: {⟦3 degree⟧: int}, rules: {a: «3 $degree» > 0}, format: '`<` «3 $degree» `>`'}}
ops:
  a: {operands: {x: 'TensorOf<[«1 Small»]>', y: 'TensorOf<[«1 Small»]>', z: 'Variadic<«1 Small» | «2 PolyType»>'}}
  b: {operands: {x: «2 PolyType»}, rules: {r: $x.«3 degree» > 1, s: type($x) == «2 PolyType»(2)}}
""",
    "traits and bases": """
traits:
  ⟦1 Ranked⟧: {parameters: [⟦2 part⟧], rules: {«2 $part» has a rank: rank(«2 $part») > 0}}
  Unused:
    parameters: [⟦5 x⟧]
    traits: ['«1 Ranked»<«5 $x»>']
    rules: {r: 'all(«6 $x» > 0 for ⟦6 $x⟧ in «5 $x»)'}
bases: {⟦3 Base⟧: {operands: {⟦4 x⟧: AnyTensor}, traits: ['«1 Ranked»<«4 x»>']}}
ops:
  a: {extends: «3 Base», traits: ['AllTypesMatch<["«4 x»"]>'], rules: {r: 'has_trait(parent, "«1 Ranked»")'}}
  b: {extends: [«3 Base»], argument_order: [«4 x»]}
""",
    "functions and loops": """
functions:
  ⟦1 twice⟧: {parameters: {⟦2 n⟧: int}, is: «2 $n» * 2}
  ⟦3 big⟧: {parameters: [⟦4 n⟧], is: «1 twice»(«4 $n») > 9}
ops:
  a:
    attributes: {⟦5 sizes⟧: DenseI32ArrayAttr}
    operands: {v: 'VariadicOfVariadic<I1, "«5 sizes»">'}
    rules:
      r: all(«3 big»(«6 $size») for ⟦6 $size⟧ in «5 $sizes»)
      s: {each: ⟦7 $size⟧ in «5 $sizes», holds: «7 $size» > 0, message: 'not ${«7 $size»}'}
""",
    "enums": """
enums: {⟦1 Mode⟧: {cases: [⟦2 fast⟧, slow]}}
ops:
  a:
    attributes: {m: 'DefaultValuedAttr<«1 Mode», «2 fast»>'}
    rules: {r: $m == «1 Mode».«2 fast» or «2 fast» != $m, s: '$m in ["«2 fast»", slow]'}
""",
    "formats and builders": """
interfaces: {⟦6 Costed⟧: {methods: {⟦7 cost⟧: {returns: int}}}}
ops:
  a:
    operands: {⟦1 x⟧: AnyType}
    results: {⟦2 r⟧: AnyType}
    traits: [«6 Costed»]
    methods: {«7 cost»: 1}
    format: «1 $x» attr-dict `:` type(«1 $x») `to` type(«2 $r»)
    result_names: {«2 r»: made}
    builders:
      ⟦3 of⟧: {parameters: {⟦4 v⟧: Value}, sets: {«1 x»: «4 $v», «2 r»: type(«4 $v»)}}
      again: {parameters: {⟦5 v⟧: Value}, calls: «3 of»(«5 $v»)}
""",
    "ops and patterns": """
ops:
  ⟦1 neg⟧:
    operands: {⟦2 x⟧: I32}
    results: {r: I32}
    builders: {⟦5 of⟧: {parameters: {v: Value}, sets: {«2 x»: $v}}}
  ⟦4 outer⟧: {regions: {r: AnyRegion}, attributes: {⟦6 n⟧: I32Attr}}
  inner: {traits: ['HasParent<«4 outer»>'], rules: {r: (parent as «4 OuterOp»).«6 n» > 0}}
patterns:
  p: {match: '«1 neg»(«1 neg»(«2 x»=⟦3 $v⟧))', where: [type(«3 $v») == I32], replace: «1 neg».«5 of»(«3 $v»)}
""",
    "other files": {
        "demo.yaml": """
imports: [«1 other»]
include: [«6 more.yaml»]
hooks: «3 hand»
directives: {⟦7 Dots⟧: {}}
functions: {«9 width»: {parameters: {t: Type}, returns: int}}
ops:
  a: {operands: {x: «1 other».«2 Small»}, hooks: [«4 verify»], format: custom<«7 Dots»>() $x attr-dict}
  ⟦8 b⟧: {hooks: {verify: «4 verify_a»}}
folds: {ops: {«8 b»: «5 folded»}}
""",
        "more.yaml": "⟦6 ⟧odsgen: 1",
        "other.yaml": "odsgen: 1\ndialect: ⟦1 other⟧\nconstraints: {⟦2 Small⟧: I1}",
        "hand.py": "⟦3 ⟧é = 1; from elsewhere import fold as ⟦5 folded⟧, parse_dots, print_dots, ⟦9 width⟧\n"
        "def ⟦4 verify_a⟧(op): ...",
    },
}
BROKEN = """
constraints: {⟦2 Small⟧: I1}
ops: {a: {operands: {⟦1 x⟧: Nonsense, y: «2 Small»}, rules: {r: rank(«1 $x») == 1}, format: «1 $x» $y attr-dict}}
"""


def unmarked(files):
    """The plain texts, and the places of uses and of declarations by their numbers."""
    texts, places = {}, {"«": {}, "⟦": {}}
    for name, text in files.items():
        while mark := re.search("([«⟦])(\\d) (.*?)[»⟧]", text):
            text = text[: mark.start()] + mark[3] + text[mark.end() :]
            places[mark[1]][name, mark.start(), mark.start() + len(mark[3])] = mark[2]
        texts[name] = text
    return texts, places["«"], places["⟦"]


def place_of(span):
    return span.file.path.rpartition("/")[2], span.start, span.end


@pytest.mark.parametrize("marked", [*MARKED.values(), BROKEN], ids=[*MARKED, "broken"])
def test_each_name_leads_to_its_declaration(compiled, marked):
    files = marked if isinstance(marked, dict) else {"demo.yaml": marked}
    texts, uses, declarations = unmarked(files | {"demo.yaml": HEAD + files["demo.yaml"]})
    compilation, findings = compiled(texts)
    assert [found.message for found in findings if found.severity == "error" and "Nonsense" not in found.message] == []
    found = {(place_of(link.use), declarations.get(place_of(link.declaration))) for link in compilation.links}
    assert {(place, number) for place, number in found if number} == set(uses.items())


def test_a_name_leads_into_the_prelude(compiled):
    compilation, _ = compiled({"demo.yaml": HEAD + "ops: {a: {operands: {x: I32}, traits: [Pure]}}"})
    own = [link for link in compilation.links if link.use.file.path.endswith("demo.yaml")]
    assert {(link.use.text, link.declaration.text) for link in own} == {("I32", "I32"), ("Pure", "Pure")}
    assert all("prelude" in link.declaration.file.path for link in own)


def test_a_variable_of_a_trait_means_the_part_of_each_op(compiled):
    op = "{operands: {x: AnyTensor}, traits: [T]}"
    body = f"traits: {{T: {{rules: {{r: rank($x) > 0}}}}}}\nops:\n  a: {op}\n  b: {op}"
    compilation, _ = compiled({"demo.yaml": HEAD + body})
    assert [link.declaration.line for link in compilation.links if link.use.text == "$x"] == [5, 6]
