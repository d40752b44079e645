"""Definitions become working dialects, with their imports and their hooks."""

import sys

import pytest

from odsgen import ir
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
