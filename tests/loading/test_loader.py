"""Definitions become working dialects, with their imports and their hooks."""

import shutil
import sys

import pytest
import yaml

from odsgen import ir, rewrite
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


@pytest.mark.parametrize(
    "statement",
    [
        "import demo as found",
        "import os, demo as found",
        "from . import demo as found",
        "from odsgen_dialects import arith, demo as found",
        "import odsgen_dialects.demo as found",
        "from demo_helper import found",
        "from .demo_helper import *",
        "from beside.inner import found",
    ],
)
def test_each_way_to_import_gives_the_dialect_being_loaded(tmp_path, statement, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    hooks = f"{statement}\ndef verify_a(op):\n    found.seen = True\n"
    write(tmp_path, {"demo.yaml": HOOKED, "demo_hooks.py": hooks, "demo_helper.py": "import demo as found"})
    write(tmp_path / "beside", {"__init__.py": "", "inner.py": "import demo as found"})
    demo = load_definitions(tmp_path, context := ir.Context())["demo"]
    ir.parse('"demo.a"() : () -> ()', context)
    assert demo.seen


def test_hooks_may_import_a_dialect_that_has_hooks_beside_them(tmp_path):
    for name, other in ("one", "two"), ("two", "one"):
        hooks = f"import {other}, {name}\ndef verify_a(op):\n    {name}.seen = {other}.AOp.name\n"
        write(tmp_path, {f"{name}.yaml": HOOKED.replace("demo", name), f"{name}_hooks.py": hooks})
    modules = load_definitions(tmp_path, context := ir.Context())
    ir.parse('"one.a"() : () -> ()\n"two.a"() : () -> ()', context)
    assert (modules["one"].seen, modules["two"].seen) == ("two.a", "one.a")


def test_hook_modules_of_one_name_in_two_folders_stay_apart(tmp_path):
    for name in "one", "two":
        hooks = f"import {name}\ndef verify_a(op):\n    {name}.seen = True\n"
        write(tmp_path / name, {"d.yaml": HOOKED.replace("demo\n", f"{name}\n"), "demo_hooks.py": hooks})
    modules = load_definitions([tmp_path / "one", tmp_path / "two"], context := ir.Context())
    ir.parse('"two.a"() : () -> ()', context)
    assert [name for name, module in modules.items() if hasattr(module, "seen")] == ["two"]


@pytest.mark.parametrize(
    "broken", [{"demo.yaml": "odsgen: 1\ndialect: demo\nops: {a: {b: 1}}"}, {"demo_helper.py": "raise OSError"}]
)
def test_a_failed_load_leaves_the_context_as_it_was(tmp_path, broken):
    demo = load_definitions(hooked(tmp_path / "good", "good"), context := ir.Context())["demo"]
    folder = write(hooked(tmp_path / "bad", "bad"), {"also.yaml": "odsgen: 1\ndialect: also\n", **broken})
    with pytest.raises(DefinitionError):
        load_definitions(folder, context)
    assert (context.dialect("demo"), context.dialect("also")) == (demo.DIALECT, None)


def test_a_dialect_that_failed_to_load_late_does_not_stop_other_work(tmp_path):
    with ir.Context():
        add_definitions(write(tmp_path, {"d.yaml": "odsgen: 1\ndialect: d\nops: {a: {b: 1}}"}))
        for _ in range(2):
            with pytest.raises(DefinitionError):
                ir.parse('"d.a"() : () -> ()')
        rewrite.PassManager("canonicalize").run(
            module := ir.parse("%c = arith.constant 1 : i32\nfunc.func private @f()")
        )
    assert "constant" not in str(module)


def test_a_verdict_does_not_depend_on_the_current_context(tmp_path):
    write(tmp_path, {"d.yaml": "odsgen: 1\ndialect: d\nsignature_attributes: {only_int: $type is AnyInteger}"})
    load_definitions(tmp_path, context := ir.Context())
    text = "func.func private @f(f32 {d.only_int})"
    module, unchecked = ir.parse(text, context, verify=False), ir.parse(text)
    with context:
        unchecked.verify()
    function = module.regions[0].entry.first_op
    unchecked.regions[0].entry.first_op.replace_with(function.clone())
    for op in module, function, module.clone(), unchecked:
        with pytest.raises(ir.VerificationError, match=r"d\.only_int"):
            op.verify()


@pytest.mark.parametrize(
    ("name", "text", "finding"),
    [("arith.yaml", "odsgen: 1\ndialect: arith\nop: {}", "unknown key"), ("demo_hooks/__init__.py", "", "not define")],
)
def test_a_new_file_that_hides_another_is_not_hidden_by_the_cache(tmp_path, name, text, finding):
    path = write(hooked(tmp_path, "word"), {"demo.yaml": HOOKED + "imports: [arith]\n"}) / "demo.yaml"
    load_definitions(path, ir.Context())
    write((tmp_path / name).parent, {(tmp_path / name).name: text})
    with pytest.raises(DefinitionError, match=finding):
        load_definitions(path, ir.Context())
