"""The logic example works as an installed package: found by its entry points, and tested by `lit`."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from odsgen import testing

EXAMPLE = Path(__file__).parent.parent / "examples/logic"
PACKAGE = EXAMPLE / "logic_dialect"
ADDER = EXAMPLE / "tests/adder.mlir"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(EXAMPLE)).build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


def test_the_generated_module_is_current(pytestconfig):
    testing.Golden(update=pytestconfig.getoption("--update-golden")).generated(PACKAGE / "logic.yaml", "-o", PACKAGE)


def test_the_dialect_and_its_passes_are_found(site):
    assert "logic" in testing.run("opt", "--show-dialects").split(",")
    assert "--lower-logic" in testing.run("opt", "--list-passes")


def test_expected_diagnostics(site):
    testing.run("opt", EXAMPLE / "tests/invalid.mlir", "--split-input-file", "--verify-diagnostics")
    testing.run("opt", ADDER, "--report-delay", "--verify-diagnostics")


def test_the_lowering_is_the_same_without_installing(site):
    lowered = testing.run("opt", ADDER, "--lower-logic")
    assert "logic" not in lowered and "call @half_adder" in lowered
    flags = ("--defs", PACKAGE / "logic.yaml", "--load-pass-plugin", PACKAGE / "passes.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [each for each in sys.path if each != str(site)])
        assert testing.run("opt", ADDER, *flags, "--lower-logic") == lowered


def test_run_lines_work_under_lit(site, llvm_tool, tmp_path):
    tests = shutil.copytree(EXAMPLE / "tests", tmp_path / "tests")
    (tests / "wrong.mlir").write_text("// RUN: odsgen opt %s | FileCheck %s\n// CHECK: func.func\n")
    (tmp_path / "FileCheck").symlink_to(llvm_tool("FileCheck"))
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(site)}
    done = subprocess.run([llvm_tool("lit"), "-v", tests], env=environment, capture_output=True, text=True)
    verdicts = sorted(line.partition(" (")[0] for line in done.stdout.splitlines() if line.startswith(("PASS", "FAIL")))
    passed = [f"PASS: logic :: {name}.mlir" for name in ("adder", "invalid", "simplify")]
    assert verdicts == ["FAIL: logic :: wrong.mlir", *passed], done.stdout + done.stderr
