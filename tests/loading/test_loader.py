"""Definitions become working dialects, with their imports and their hooks."""

import shutil
import sys

import pytest
import yaml

from odsgen import ir
from odsgen.compiler.resources import DEFS
from odsgen.loading import DefinitionError, add_definitions, compiling, load_definitions

HOOKED = "odsgen: 1\ndialect: demo\nhooks: demo_hooks\nops:\n  a: {hooks: [verify]}\n"
HOOKS = """
from __future__ import annotations
import dataclasses
import demo
import demo_helper

@dataclasses.dataclass
class Uses:
    count: int

def verify_a(op):
    from demo import AOp
    demo.seen = (type(op) is AOp, demo_helper.WORD)
"""


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def hooked(folder, word):
    return write(folder, {"demo.yaml": HOOKED, "demo_hooks.py": HOOKS, "demo_helper.py": f"WORD = {word!r}"})


@pytest.fixture
def compiled(monkeypatch):
    """The files of each call of the compiler."""
    calls, compile_modules = [], compiling.compile_modules
    monkeypatch.setattr(compiling, "compile_modules", lambda *args: calls.append(args[0]) or compile_modules(*args))
    return calls


def test_two_contexts_hold_different_dialects_of_one_name(tmp_path):
    path_before = sys.path[:]
    contexts = {"one": ir.Context(), "two": ir.Context()}
    modules = {word: load_definitions(hooked(tmp_path / word, word), contexts[word])["demo"] for word in contexts}
    for word, context in contexts.items():
        ir.parse('"demo.a"() : () -> ()', context)
        assert modules[word].seen == (True, word)
    assert sys.path == path_before
    assert not {"demo", "demo_hooks", "demo_helper"} & set(sys.modules)
    assert len(list((tmp_path / "one").iterdir())) == 3


def test_a_hook_module_in_a_package_on_the_import_path(tmp_path, monkeypatch):
    hooks = "from . import demo\n\ndef verify_a(op):\n    demo.seen = True\n"
    write(tmp_path / "demo_package", {"__init__.py": "", "demo_hooks.py": hooks})
    monkeypatch.syspath_prepend(tmp_path)
    folder = write(tmp_path / "defs", {"demo.yaml": HOOKED.replace("demo_hooks", "demo_package.demo_hooks")})
    context = ir.Context()
    demo = load_definitions(folder, context)["demo"]
    ir.parse('"demo.a"() : () -> ()', context)
    assert demo.seen


def test_an_imported_dialect_is_loaded_once(tmp_path):
    files = {
        "low.yaml": "odsgen: 1\ndialect: low\ntypes:\n  token: {}\nops:\n  make: {results: {r: TokenType}}\n",
        "high.yaml": "odsgen: 1\ndialect: high\nimports: [low.yaml]\nops:\n  use: {operands: {t: low.TokenType}}\n",
    }
    context = ir.Context()
    add_definitions(write(tmp_path, files) / "high.yaml", context)
    module = ir.parse('%0 = "low.make"() : () -> !low.token\n"high.use"(%0) : (!low.token) -> ()', context)
    assert "high.use" in ir.to_text(module)


def test_only_what_is_used_is_compiled(tmp_path, compiled):
    files = {f"{name}.yaml": f"odsgen: 1\ndialect: {name}\nops:\n  a: {{}}\n" for name in ("used", "unused")}
    context = ir.Context()
    add_definitions(write(tmp_path, files), context)
    ir.parse('"used.a"() : () -> ()', context)
    assert compiled == [[str(tmp_path / "used.yaml")]]


@pytest.mark.parametrize("edited", ["demo.yaml", "demo_hooks.py"])
def test_it_is_compiled_again_only_after_an_edit(tmp_path, compiled, edited):
    hooked(tmp_path, "word")
    load_definitions(tmp_path, ir.Context())
    load_definitions(tmp_path, ir.Context())
    assert len(compiled) == 1
    (tmp_path / edited).write_text((tmp_path / edited).read_text() + "# edited\n")
    load_definitions(tmp_path, ir.Context())
    assert len(compiled) == 2


@pytest.mark.parametrize("text", ["odsgen: 1\nops: {}\n", "odsgen: [\n", ""])
def test_a_definition_without_a_name_is_reported_at_once(tmp_path, text):
    with pytest.raises(DefinitionError, match=r"a\.yaml:\d+:\d+: error"):
        add_definitions(write(tmp_path, {"a.yaml": text}) / "a.yaml", ir.Context())


def test_a_changed_copy_of_a_bundled_dialect_keeps_its_hooks(tmp_path):
    shutil.copytree(DEFS / "llvm", tmp_path / "llvm")
    (tmp_path / "mine.yaml").write_text("odsgen: 1\nops: {mine: {format: attr-dict}}\n")
    definition = yaml.safe_load((DEFS / "llvm.yaml").read_text())
    definition["include"].append("mine.yaml")
    (tmp_path / "llvm.yaml").write_text(yaml.safe_dump(definition, sort_keys=False))
    first = "%s = llvm.mlir.undef : !llvm.struct<(i32, f32)>\n%f = llvm.extractvalue %s[1] : !llvm.struct<(i32, f32)>\n"
    context = ir.Context()
    copy = load_definitions(tmp_path / "llvm.yaml", context)["llvm"]
    _, field, mine = ir.parse(first + "llvm.mine", context).regions[0].entry
    assert (type(field), str(field.res.type), type(mine)) == (copy.ExtractValueOp, "f32", copy.MineOp)
    _, field = ir.parse(first, ir.Context()).regions[0].entry
    assert type(field).__module__ == "odsgen_dialects.llvm"


def test_a_dialect_that_is_imported_by_name_is_found_beside_the_file(tmp_path):
    files = {
        "low.yml": "odsgen: 1\ndialect: low\ntypes:\n  token: {}\n",
        "high.yaml": "odsgen: 1\ndialect: high\nimports: [low, arith]\nops:\n  use: {operands: {t: low.TokenType}}\n",
    }
    assert list(load_definitions(write(tmp_path, files) / "high.yaml", ir.Context())) == ["high", "low"]


def test_a_folder_without_definitions_is_an_error(tmp_path):
    write(tmp_path / "below", {"a.yaml": "odsgen: 1\ndialect: a\n"})
    with pytest.raises(DefinitionError, match="there is no definition in this folder"):
        add_definitions(tmp_path, ir.Context())
