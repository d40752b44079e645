"""Imports go one way, and start-up imports nothing that it can do without."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COMPILER_LIBRARIES = {"yaml", "lark", "jinja2"}
SLOW_TO_IMPORT = {"typing", "dataclasses", "argparse", "pathlib", "inspect", "contextlib"}

BASE = {"cache", "exiting", "files", "limits", "suggestions"}
# What each layer may import besides itself and the base. Hooks and dialects are the two halves of one layer.
MAY_IMPORT = {
    "cache": set(),
    "exiting": set(),
    "files": set(),
    "limits": set(),
    "suggestions": set(),
    "ir": set(),
    "rewrite": {"ir", "prelude"},
    "prelude": {"ir", "rewrite", "hooks"},
    "execution": {"ir", "rewrite", "hooks", "prelude", "dialects", "passes"},
    "hooks": {"execution", "ir", "rewrite", "prelude", "dialects"},
    "dialects": {"ir", "rewrite", "hooks", "prelude"},
    "passes": {"ir", "rewrite", "hooks", "prelude", "dialects"},
    "frontend": {"ir", "prelude", "dialects"},
    "compiler": COMPILER_LIBRARIES,
    "loading": {"ir", "compiler", "hooks"},
    "evaluation": {"ir", "compiler", "loading"},
    "examples": {"ir", "compiler", "evaluation"},
    "proving": {"ir", "compiler", "evaluation", "execution", "hooks", "rewrite"},
    "changes": {"ir", "compiler", "examples"},
    "lsp": {"ir", "compiler", "loading", "yaml"},
    "importer": {"compiler", "yaml"},
    "cli": {
        "ir",
        "lsp",
        "rewrite",
        "passes",
        "compiler",
        "loading",
        "examples",
        "changes",
        "importer",
        "execution",
        "proving",
    },
    "testing": {"cli"},
    "__main__": {"cli"},
}


def layer_of(module):
    top, _, rest = module.partition(".")
    if top == "odsgen":
        return None if rest in ("", "__init__", "__version__") else rest.partition(".")[0]
    if top == "odsgen_dialects" and rest.partition(".")[0] in ("prelude", "builtin"):
        return "prelude"  # the interfaces and the cast op, which rewriting itself needs
    return "dialects" if top == "odsgen_dialects" else top if top in COMPILER_LIBRARIES else None


def imports_of(text, package):
    """Every module that the source imports when it runs, inside functions too."""
    pending = [ast.parse(text)]
    for node in pending:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            yield from (".".join(filter(None, (*parents, node.module, alias.name))) for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            pending += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))


def wrong_imports(module, text):
    layer = layer_of(module)
    allowed = {None, layer, *BASE, *MAY_IMPORT[layer]} if layer else {None}
    return [name for name in imports_of(text, module.split(".")[:-1]) if layer_of(name) not in allowed]


def test_imports_go_one_way():
    sources = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts): path.read_text(encoding="utf-8")
        for folder in (ROOT / "odsgen", ROOT / "generated/odsgen_dialects")
        for path in folder.rglob("*.py")
    }
    assert "odsgen.cli.main" in sources
    assert {module: wrong for module, text in sources.items() if (wrong := wrong_imports(module, text))} == {}


def test_data_moves_one_way_through_the_compiler():
    stages = ["diagnostics", "load", "syntax", "model", "resolve", "lower", "check", "emit"]
    # What comes after the model reads nothing else.
    may_import = {stage: stages[: at + 1] for at, stage in enumerate(stages)}
    may_import |= {stage: ["diagnostics", "model", "lower", stage] for stage in ("lower", "check", "emit")}
    may_import["model"] = ["diagnostics", "model"]
    found = {
        (path.relative_to(ROOT / "odsgen/compiler").as_posix(), name)
        for stage in stages
        for path in (ROOT / "odsgen/compiler" / stage).rglob("*.py")
        for name in imports_of(path.read_text(encoding="utf-8"), ())
        if name.startswith("odsgen.compiler.") and name.split(".")[2] in set(stages) - set(may_import[stage])
    }
    assert {path for path, _ in found} == {"emit/schema/render.py"}  # The schema is made from the loader's keys.


def import_cycle(sources, depth):
    """Among the modules, each taken as its first `depth` names. An import for the type checker counts too."""

    def unit(name):
        module = name if name in sources else name.rpartition(".")[0]
        return tuple(module.split(".")[:depth]) if module in sources else None

    graph = {unit(module): set() for module in sources}
    for module, text in sources.items():
        imported = imports_of(text.replace("if TYPE_CHECKING:", "if True:"), module.split(".")[:-1])
        graph[unit(module)] |= set(map(unit, imported)) - {None, unit(module)}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("depth", [4, None], ids=["folders", "modules"])
def test_the_resolver_has_no_import_cycle(depth):
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in (ROOT / "odsgen/compiler/resolve").rglob("*.py")
    }
    assert import_cycle(sources, depth) is None
    sources["odsgen.compiler.resolve.scope"] += "def f():\n    from .expressions import names\n"
    assert import_cycle(sources, depth)


@pytest.mark.parametrize("depth", [3, None], ids=["folders", "modules"])
@pytest.mark.parametrize("layer", ["rewrite", "passes", "execution", "compiler", "loading"])
def test_only_annotations_make_import_cycles(layer, depth):
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in (ROOT / "odsgen" / layer).rglob("*.py")
    }
    at_run_time = {name: text.replace("if TYPE_CHECKING:", "if (TYPE_CHECKING):") for name, text in sources.items()}
    assert import_cycle(at_run_time, depth) is None


@pytest.mark.parametrize(
    ("module", "text"),
    [
        ("odsgen.ir.values", "def f():\n    import yaml"),
        ("odsgen.ir.values", "from odsgen import compiler"),
        ("odsgen.ir.values", "from ..cli import main"),
        ("odsgen.rewrite.greedy", "from odsgen_dialects import arith"),
        ("odsgen.compiler.model", "from odsgen_dialects import arith"),
    ],
)
def test_a_wrong_import_is_noticed(module, text):
    assert wrong_imports(module, text)


def modules_imported_by(*argv):
    script = (
        "import sys; before = set(sys.modules); from odsgen.cli.main import main; status = main(sys.argv[1:]);"
        "print(*set(sys.modules) - before, file=sys.stderr); sys.exit(status)"
    )
    done = subprocess.run([sys.executable, "-c", script, *argv], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_opt_starts_without_slow_imports(tmp_path):
    path = tmp_path / "input.mlir"
    path.write_text("func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n")
    slow = {*SLOW_TO_IMPORT, *COMPILER_LIBRARIES, "odsgen.compiler"}
    assert modules_imported_by("opt", path) & {*slow, "odsgen.rewrite", "odsgen.passes"} == set()
    assert (
        modules_imported_by("opt", path, "--canonicalize", "--cse") & {*slow, "odsgen.passes.lowering.scf_to_cf"}
        == set()
    )


def test_gen_needs_lark_only_once(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    path, poly = tmp_path / "poly.yaml", (ROOT / "examples/poly/poly.yaml").read_text()
    path.write_text(poly)
    assert "lark" in modules_imported_by("gen", path, "-o", tmp_path)
    path.write_text(poly.replace(" == ", "  ==  "))
    assert "lark" not in modules_imported_by("gen", path, "-o", tmp_path)


def test_opt_with_cached_definitions_needs_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    argv = ("opt", "--defs", ROOT / "examples/poly/poly.yaml", ROOT / "examples/poly/valid.mlir")
    assert "yaml" in modules_imported_by(*argv)
    assert modules_imported_by(*argv) & {*SLOW_TO_IMPORT, *COMPILER_LIBRARIES, "odsgen.compiler"} == set()
