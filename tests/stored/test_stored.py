"""What users stored with each version of the format still works. The folders here are never regenerated."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import testing

VERSIONS = sorted(Path(__file__).parent.glob("[0-9]*"))
pytestmark = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def test_the_definition_compiles(folder):
    flags = ("--defs", folder / "stored_logic/logic.yaml", "--canonicalize")
    assert testing.run("opt", folder / "input.mlir", *flags).strip() == (folder / "canonical.mlir").read_text().strip()


def test_the_generated_module_runs(folder):
    script = """
import stored_logic.logic
from odsgen import ir, rewrite
module = ir.parse(open("input.mlir").read())
rewrite.PassManager("canonicalize").run(module)
print(module)"""
    done = subprocess.run([sys.executable, "-Bc", script], cwd=folder, capture_output=True, text=True)
    assert done.stdout.strip() == (folder / "canonical.mlir").read_text().strip(), done.stderr


@pytest.mark.parametrize("listing", ["names.txt", "dialect_hooks.txt"])
def test_what_programs_and_generated_modules_name_is_still_there(folder, listing):
    sections = [section.split() for section in (folder / listing).read_text().split("\n\n")]
    assert sections
    for module, *names in sections:
        assert [name for name in names if not hasattr(importlib.import_module(module), name)] == [], module
