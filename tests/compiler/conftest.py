"""Builds an exported dialect with mlir-tblgen and g++."""

import re
import shutil
import subprocess
from bisect import bisect
from itertools import accumulate
from pathlib import Path

import pytest

from odsgen.compiler.emit.tablegen import export_tablegen

GENERATORS = [
    f"{kind}-{half}" for kind in ("dialect", "enum", "typedef", "attrdef", "op") for half in ("decls", "defs")
]
_INTERFACES = {"op": "op", "type": "type", "attribute": "attr"}
SPLIT = "// -----\n"


def _run(*command, statuses=(0,), **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode in statuses, done.stderr[:4000]
    return done


class Opt:
    """`mlir-opt` with a dialect's plugin."""

    def __init__(self, tool, plugin):
        self.command = tool, f"--load-dialect-plugin={plugin}"

    def output(self, *words):
        return _run(*self.command, *words).stdout

    def each(self, texts):
        """For each text, which ends in a line break: what is printed for it, or else None; and its first error."""
        flags = "--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-on-diagnostic=false"
        done = _run(*self.command, *flags, statuses=(0, 1), input=SPLIT.join(texts))
        printed = [text.strip() or None for text in done.stdout.split(SPLIT)]
        starts, errors = list(accumulate((text.count("\n") + 1 for text in texts), initial=1)), {}
        for line, message in re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", done.stderr, re.M):
            errors.setdefault(bisect(starts, int(line)) - 1, message)
        return [(output, errors.get(at)) for at, output in enumerate(printed)]


@pytest.fixture(scope="session")
def llvm_root(llvm_tool):
    root = Path(llvm_tool("mlir-tblgen")).resolve().parents[1]
    if not (root / "include/mlir/IR/OpBase.td").exists():
        pytest.skip("MLIR's .td files are not installed: apt-get install libmlir-22-dev")
    return root


@pytest.fixture
def generate(llvm_tool, llvm_root, tmp_path):
    """Exports a dialect to `tmp_path`, and runs mlir-tblgen on it."""

    def generate_code(dialect, generators=GENERATORS):
        for name, text in export_tablegen(dialect).files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        if generators is GENERATORS:
            kinds = {_INTERFACES[interface.kind.value] for interface in dialect.interfaces}
            generators = [*GENERATORS, *(f"{kind}-interface-{half}" for kind in kinds for half in ("decls", "defs"))]
            generators += ["rewriters"] * bool(dialect.rewrites.all_patterns)
        for each in generators:
            files = tmp_path / f"{dialect.name}.td", "-o", tmp_path / f"{dialect.name}.{each}.inc"
            _run(llvm_tool("mlir-tblgen"), f"-gen-{each}", "-I", llvm_root / "include", *files)

    return generate_code


@pytest.fixture
def build(generate, llvm_root, llvm_tool, tmp_path):
    """Builds a dialect as a plugin, and gives its `Opt`. A `program` includes its source, and is linked too."""
    if not (shutil.which("g++") and (llvm_root / "include/llvm/ADT").exists()):
        pytest.skip("g++ or LLVM's headers are not installed: apt-get install g++ llvm-22-dev")
    libraries = f"-L{llvm_root / 'lib'}", f"-Wl,-rpath,{llvm_root / 'lib'}", "-lMLIR", "-lLLVM-22"

    def build_plugin(dialect, program=None):
        generate(dialect)
        flags = "-std=c++17", "-O0", "-fPIC", "-Werror", f"-D{dialect.name.upper()}_DIALECT_PLUGIN", "-I."
        source = program or f"{dialect.name}.cpp"
        _run("g++", *flags, "-isystem", llvm_root / "include", "-c", source, "-o", "dialect.o", cwd=tmp_path)
        _run("g++", "-shared", "dialect.o", "-o", "plugin.so", *libraries, cwd=tmp_path)
        if program:
            _run("g++", "dialect.o", "-o", "program", *libraries, cwd=tmp_path)
        return Opt(llvm_tool("mlir-opt"), tmp_path / "plugin.so")

    return build_plugin
