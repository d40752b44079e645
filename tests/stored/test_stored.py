"""What users stored with each release still works. Nothing in the folders here changes once it is released.

A folder is named after the version of the definition format, and from the second release on also after the release.
"""

import importlib
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from odsgen import ir, testing
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load import declarations
from odsgen.compiler.load.kept_files import read_file
from odsgen.loading import load_definitions

STORED = Path(__file__).parent
LOGIC, AUDIO = STORED / "1", STORED / "1-0.2"
LISTINGS = sorted([*STORED.glob("*/names.txt"), LOGIC / "dialect_hooks.txt"])


def python(folder, *arguments):
    done = subprocess.run([sys.executable, "-B", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_definition_compiles():
    flags = ("--defs", LOGIC / "stored_logic/logic.yaml", "--canonicalize")
    assert testing.run("opt", LOGIC / "input.mlir", *flags).strip() == (LOGIC / "canonical.mlir").read_text().strip()


def test_the_generated_module_runs():
    script = """
import stored_logic.logic
from odsgen import ir, rewrite
module = ir.parse(open("input.mlir").read())
rewrite.PassManager("canonicalize").run(module)
print(module)"""
    assert python(LOGIC, "-c", script).strip() == (LOGIC / "canonical.mlir").read_text().strip()


def test_the_program_runs_on_the_stored_modules():
    python(AUDIO, "program.py")


def test_the_program_runs_on_modules_that_are_generated_now(tmp_path):
    generated = shutil.ignore_patterns("audio.py", "filters.py", "mixer.py", "_[a-z]*.py")
    package = shutil.copytree(AUDIO, tmp_path / "copy", ignore=generated) / "stored_audio"
    testing.run("gen", package, "-o", package)
    python(package.parent, "program.py")


def test_the_templates_write_the_same(tmp_path):
    testing.run("export", AUDIO / "templates/outline.txt.jinja", AUDIO / "stored_audio/audio.yaml", "-o", tmp_path)
    assert (tmp_path / "audio.outline.txt").read_text() == (AUDIO / "audio.outline.txt").read_text()
    with ir.Context():
        mixer = load_definitions(sorted(AUDIO.glob("stored_audio/mixer*.yaml")), templates=AUDIO / "templates")["mixer"]
        sweep = mixer.SweepOp(mixer.BandType.get(1, 2), 1, 2)
    assert sweep.describe() == "mixer.sweep is SweepOp: Goes through the frequencies."


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: path.relative_to(STORED).as_posix())
def test_what_programs_and_generated_modules_name_is_still_there(listing):
    sections = [section.split() for section in listing.read_text().split("\n\n")]
    assert sections
    for module, *names in sections:
        assert [name for name in names if not hasattr(importlib.import_module(module), name)] == [], module


def keys_used_in(value):
    """A key that several declarations inherit is one `Field`."""
    if isinstance(value, declarations.Decl):
        for field in fields(value):
            if field.name.removesuffix("_") in value.key_spans:
                yield field
                yield from keys_used_in(getattr(value, field.name))
    elif isinstance(value, tuple):
        for item in value:
            yield from keys_used_in(item)


def test_a_stored_definition_uses_each_key_of_the_language():
    """For a new key, add a definition to the folder of the coming release."""
    used = set(keys_used_in(tuple(read_file(path, Report()) for path in STORED.rglob("*.yaml"))))
    classes = [
        cls for cls in vars(declarations).values() if isinstance(cls, type) and issubclass(cls, declarations.Decl)
    ]
    unused = {
        f"{cls.__name__}.{field.name}"
        for cls in classes
        for field in fields(cls)
        if "description" in field.metadata and field not in used and cls is not declarations.NativeDecl
    }
    assert unused == {"FileDecl.natives"}  # Only the prelude may have natives.


COPY_OF_ARITH = """
odsgen: 1
dialect: arith
enums:
  IntegerOverflowFlags: {bits: true, cases: {none: 0, nsw: 1, nuw: 2}}
attributes:
  overflow: {parameters: {value: IntegerOverflowFlags}, format: "`<` $value `>`"}
ops:
  constant: {traits: [ConstantLike, Pure], attributes: {value: I8Attr}, results: {result: I8}, format: $value attr-dict}
  addi:
    traits: [Pure]
    operands: {lhs: I8, rhs: I8}
    results: {result: I8}
    attributes: {overflowFlags: OverflowAttr}
    format: $lhs `,` $rhs $overflowFlags attr-dict
folds: {module: odsgen.hooks.folds.arith, ops: [addi]}
"""


def test_a_copy_of_the_first_arith_still_folds_constants(tmp_path):
    (tmp_path / "arith.yaml").write_text(COPY_OF_ARITH)
    (tmp_path / "input.mlir").write_text(
        """func.func @f() -> (i8, i8) {
          %0 = arith.constant 100
          %1 = arith.addi %0, %0 <none>
          %2 = arith.addi %0, %0 <nsw>
          return %1, %2 : i8, i8
        }"""
    )
    printed = testing.run("opt", tmp_path / "input.mlir", "--defs", tmp_path / "arith.yaml", "--canonicalize")
    assert "arith.constant -56" in printed
    assert printed.count("arith.addi") == 1


def test_a_generated_module_may_import_any_hook_module_before_its_dialect():
    script = """
import importlib, pkgutil, sys, odsgen.hooks
for name in [each.name for each in pkgutil.walk_packages(odsgen.hooks.__path__, "odsgen.hooks.")]:
    if name.split(".")[2] not in ("folds", "running", "prelude", "upstream"):
        for loaded in [each for each in sys.modules if each.startswith(("odsgen.hooks", "odsgen_dialects"))]:
            del sys.modules[loaded]
        print(importlib.import_module(name).__name__)"""
    assert "odsgen.hooks.llvm.types" in python(STORED, "-c", script)
