"""A large dialect in a package is split into parts, and behaves as one module."""

import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import testing
from odsgen.compiler.emit.python.parts import LEAST_CLASSES

FILES = {
    "big.yaml": """
odsgen: 1
dialect: big
include: [cells.yaml, many.yaml]
interfaces:
  Costed: {methods: {cost: {returns: int}}}
signature_attributes: {tag: $type is CellType}
ops:
  read:
    operands: {cell: CellType}
    attributes: {mode: Mode}
    traits: [Costed]
    methods: {cost: "3"}
    format: $mode $cell attr-dict `:` qualified(type($cell))
""",
    "cells.yaml": """
odsgen: 1
enums: {Mode: {cases: [slow, fast]}}
types: {cell: {}}
ops: {make: {results: {cell: CellType}, format: attr-dict}}
""",
    "many.yaml": "odsgen: 1\nops:\n" + "".join(f"  idle{number}: {{}}\n" for number in range(LEAST_CLASSES)),
}

USE = """
import pickle, sys
from odsgen import ir
from package import big

def loaded():
    return sorted(name.removeprefix("package._big_") for name in sys.modules if name.startswith("package._big_"))

assert "big.idle7" in big.DIALECT.ops and "Idle7Op" in dir(big) and not hasattr(big, "Nothing")
assert loaded() == ["common"]
make, read = ir.parse("%0 = big.make\\nbig.read fast %0 : !big.cell").regions[0].entry
assert loaded() == ["big", "cells", "common"]
assert (type(read), read.mode, big.Costed.of(read).cost(), read._dialect) == (big.ReadOp, big.Mode.fast, 3, big.DIALECT)
assert b"_big_" not in pickle.dumps(read.mode) and pickle.loads(pickle.dumps(read.mode)) is big.Mode.fast
from package.big import *
assert (idle7().name, len(big.DIALECT.ops)) == ("big.idle7", int(sys.argv[1]))
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("package").mkdir()
    Path("package/__init__.py").touch()
    testing.run("gen", "big.yaml", "-o", "package")
    return Path("package")


def modules(folder):
    return sorted(path.stem for path in Path(folder).glob("*big*.py"))


def test_only_the_parts_that_are_used_load(package):
    assert modules(package) == ["_big_big", "_big_cells", "_big_common", "_big_many", "big"]
    done = subprocess.run([sys.executable, "-c", USE, str(LEAST_CLASSES + 2)], capture_output=True, text=True)
    assert (done.stderr, done.returncode) == ("", 0)


def test_outside_a_package_and_with_templates_the_module_is_whole(package):
    testing.run("gen", "big.yaml", "-o", "loose")
    Path("mine/python").mkdir(parents=True)
    Path("mine/python/op.py.jinja").write_text('{% extends "odsgen/python/op.py.jinja" %}')
    testing.run("gen", "big.yaml", "-o", package, "--templates", "mine")
    assert modules("loose") == modules(package) == ["big"]


def test_a_part_that_is_left_over_is_stale_and_then_removed(package):
    (package / "_big_by_hand.py").write_text("")
    (package / "_big_old.py").write_bytes((package / "_big_many.py").read_bytes())
    with pytest.raises(AssertionError, match=r"_big_old\.py: error: stale"):
        testing.run("gen", "big.yaml", "-o", package, "--check")
    testing.run("gen", "big.yaml", "-o", package)
    testing.run("gen", "big.yaml", "-o", package, "--check")
    assert modules(package) == ["_big_big", "_big_by_hand", "_big_cells", "_big_common", "_big_many", "big"]


def test_a_small_file_loads_little_of_llvm():
    script = (
        "import sys; from odsgen import ir;"
        "ir.parse('llvm.func @f(%a: i32) -> i32 { %0 = llvm.add %a, %a : i32 llvm.return %0 : i32 }');"
        "print(*sorted(name.partition('._llvm_')[2] for name in sys.modules if '._llvm_' in name))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["arithmetic", "attributes", "common", "control_flow", "functions", "types"]
