"""Each small definition in tests/golden/python gives the module beside it, which then reads and prints its IR."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.cli.main import main
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.python import render_module

ROOT = Path(__file__).parents[4]
GOLDEN = ROOT / "tests/golden/python"
NAMES = sorted(path.stem for path in GOLDEN.glob("*.yaml"))


@pytest.fixture(scope="module")
def compiled():
    report = Report()
    found = compile_definitions([GOLDEN], report).dialects
    assert report.diagnostics == []
    return {dialect.name: dialect for dialect in found}


def valid_part(name):
    return (GOLDEN / f"{name}.mlir").read_text().partition("// -----")[0].strip()


@pytest.mark.parametrize("name", NAMES)
def test_the_module_is_as_expected(name, compiled, golden):
    golden(render_module(compiled[name]), GOLDEN / f"{name}.py")


@pytest.mark.parametrize("name", NAMES)
def test_valid_ir_prints_as_written_also_by_way_of_the_generic_form(name, dialects):
    text = valid_part(name)
    expected = "module {\n" + "".join(f"  {line}\n" for line in text.splitlines()) + "}\n"
    module = ir.parse(text)
    assert str(module) == expected
    assert str(ir.parse(ir.to_text(module, generic=True))) == expected


@pytest.mark.parametrize("name", NAMES)
def test_invalid_ir_gets_the_expected_errors(name, capfd):
    flags = ["--defs", str(GOLDEN), "--split-input-file", "--verify-diagnostics"]
    assert main(["opt", str(GOLDEN / f"{name}.mlir"), *flags]) == 0, capfd.readouterr().err


def test_the_modules_import_one_another_in_a_package_and_outside(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    for path in GOLDEN.glob("*.py"):
        if path.stem in ("imports", "parameters"):
            shutil.copy(path, package)
    script = "import {0}imports as i, {0}parameters as p; assert i._parameters is p"
    subprocess.run([sys.executable, "-c", script.format("package.")], cwd=tmp_path, check=True)
    subprocess.run([sys.executable, "-c", script.format("")], cwd=package, check=True)


@pytest.mark.parametrize("first", ["hooks", "hooks_by_hand"])
def test_a_dialect_or_its_hooks_can_be_imported_first(first):
    script = f"import {first}, hooks; from odsgen import ir; print(ir.parse('hooks.prime 7'))"
    done = subprocess.run([sys.executable, "-Bc", script], cwd=GOLDEN, check=True, capture_output=True, text=True)
    assert "hooks.prime 0x7" in done.stdout


@pytest.mark.slow
def test_users_modules_pass_the_linter_and_the_type_checker_with_their_own_settings(tmp_path):
    assert main(["gen", str(GOLDEN), str(ROOT / "examples/poly/poly.yaml"), "-o", str(tmp_path)]) == 0
    subprocess.run([sys.executable, "-m", "ruff", "check", "--isolated"], cwd=tmp_path, check=True)
    shutil.copy(GOLDEN / "hooks_by_hand.py", tmp_path)
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "."], cwd=tmp_path, check=True)
