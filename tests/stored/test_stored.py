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
