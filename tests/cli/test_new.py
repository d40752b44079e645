"""`odsgen new` starts a package that works, and never overwrites anything."""

import importlib
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder


def test_the_package_passes_its_tests_as_created(odsgen):
    assert "my_ops/tests/test_my_ops.py" in odsgen("new my_ops").out
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="my_ops", capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout + done.stderr


@pytest.fixture
def installed(odsgen, monkeypatch, tmp_path):
    """The folder of a new package, `crate_dialect`, as its wheel installs it."""
    assert odsgen("new crate -o elsewhere").status == 0
    (wheel,) = WheelBuilder(str(tmp_path / "elsewhere")).build(versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    importlib.invalidate_caches()
    yield tmp_path / "site/crate_dialect"
    for name in [name for name in sys.modules if name.startswith("crate_dialect")]:
        del sys.modules[name]


def test_an_exception_in_an_installed_hook_is_not_taken_for_a_fault_in_odsgen(odsgen, installed):
    (installed / "hooks.py").write_text("def verify_wrap(op):\n    return op.nothing\n")
    result = odsgen("opt elsewhere/tests/ops.mlir")
    assert result.status == 1
    assert result.err.startswith("site/crate_dialect/hooks.py:2:5: error: 'verify_wrap' raised AttributeError")


def test_an_entry_point_that_leads_nowhere_is_named(odsgen, installed):
    (installed / "crate.py").unlink()
    result = odsgen("opt elsewhere/tests/ops.mlir")
    assert result.status == 1
    assert "the entry point 'crate' in odsgen.dialects cannot be loaded" in result.err


@pytest.mark.parametrize(
    ("text", "words"),
    [("import no_such_module\n", "No module named 'no_such_module'"), ("", "is not a module that odsgen generated")],
)
def test_an_installed_module_that_gives_no_dialect_is_named(odsgen, installed, text, words):
    (installed / "crate.py").write_text(text)
    result = odsgen("opt elsewhere/tests/ops.mlir")
    assert result.status == 1
    assert result.err.startswith("odsgen: error: the entry point 'crate' in odsgen.dialects cannot be loaded: ")
    assert words in result.err


def test_a_generated_module_says_how_to_find_its_hooks(odsgen, installed):
    (installed / "hooks.py").unlink()
    err = odsgen("opt elsewhere/tests/ops.mlir").err
    assert "the generated module 'crate_dialect.crate'" in err
    assert "generate it into the folder that holds 'hooks', or put that folder on the import path" in err


def test_its_wheel_gives_opt_the_dialect(odsgen, installed):
    assert odsgen("opt elsewhere/tests/ops.mlir --canonicalize").out == Path("elsewhere/tests/ops.golden").read_text()
    assert "label must be an identifier" in odsgen("opt elsewhere/tests/invalid.mlir").err


@pytest.mark.parametrize("is_dangling_link", [False, True])
def test_one_existing_file_stops_it_all(odsgen, is_dangling_link):
    Path("mine").mkdir()
    kept = Path("mine/README.md")
    kept.symlink_to("nowhere") if is_dangling_link else kept.write_text("mine")
    result = odsgen("new mine")
    assert (result.status, list(Path("mine").iterdir())) == (1, [kept])
    assert "would overwrite mine/README.md" in result.err
    assert is_dangling_link or kept.read_text() == "mine"


@pytest.mark.parametrize(
    "name", ["", "a b", "my-ops", "../up", "1st", "end_", "class", "hooks", "json", "arith", "prelude"]
)
def test_an_unfit_name_is_refused(odsgen, name):
    assert odsgen(f"new {name}").status == 2
    assert [path.name for path in Path().iterdir()] == ["poly"]


def test_the_pre_commit_hook_fails_on_a_stale_module(odsgen):
    hook, _ = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    command = hook["entry"].removeprefix("odsgen ") + " poly/poly.yaml -o out"
    assert odsgen(command).status == 1
    odsgen("gen poly/poly.yaml -o out")
    assert odsgen(command).status == 0
