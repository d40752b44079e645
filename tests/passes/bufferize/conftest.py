"""Runs tensor programs, for the tests of bufferization and of the lowerings around it."""

import re
import subprocess
from pathlib import Path

import pytest

from odsgen import ir, rewrite

SHOW_ELEMENTS = """
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()
"""


def _show(match):
    """Ops that print a scalar, or a tensor's elements in row-major order, on one line."""
    value, type, n = match[1], ir.parse_type(match[2]), f"%show{match.start()}_"
    is_shaped = isinstance(type, ir.ShapedType)
    element, rank = (str(type.element_type), type.rank) if is_shaped else (str(type), 0)
    dialect, read = ("memref", "load") if isinstance(type, ir.MemRefType) else ("tensor", "extract")
    lines = [f"{n}c{k} = arith.constant {k} : index" for k in range(max(rank, 2))]
    for k in range(rank):
        lines.append(f"{n}size{k} = {dialect}.dim {value}, {n}c{k} : {type}")
        lines.append(f"scf.for {n}i{k} = {n}c0 to {n}size{k} step {n}c1 {{")
    if is_shaped:
        lines.append(f"{n}x = {dialect}.{read} {value}[{', '.join(f'{n}i{k}' for k in range(rank))}] : {type}")
        value = f"{n}x"
    wide = "f64" if element[0] == "f" else "i64"
    if element != wide:
        cast = {"index": "index_cast", "i1": "extui"}.get(element, "extf" if wide == "f64" else "extsi")
        lines.append(f"{n}wide = arith.{cast} {value} : {element} to {wide}")
        value = f"{n}wide"
    lines += [f"func.call @print{wide.upper()}({value}) : ({wide}) -> ()", "func.call @printComma() : () -> ()"]
    return "\n".join([*lines, "}" * rank, "func.call @printNewline() : () -> ()"])


@pytest.fixture(scope="session")
def run_module(llvm_tool):
    """`run_module(module, result)` is what `main` prints, in a module of the llvm dialect."""
    runner = llvm_tool("mlir-runner")
    library = Path(runner).resolve().parent.parent / "lib" / "libmlir_c_runner_utils.so"

    def run(module, result="void"):
        command = [runner, "-e", "main", f"--entry-point-result={result}", f"--shared-libs={library}"]
        done = subprocess.run(command, input=str(module), capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def execute(run_module):
    """`execute(body, functions, first)` runs `body`, and gives a list for each `show %value : type` in it."""

    def run(body, functions="", first=None):
        body = re.sub(r"show (%\S+) : (.*)", _show, body)
        module = ir.parse(f"{SHOW_ELEMENTS}{functions}\nfunc.func @main() {{\n{body}\nreturn\n}}")
        rewrite.PassManager(f"{first},lower-to-llvm" if first else "lower-to-llvm").run(module)
        lines = run_module(module).split("\n")[:-1]
        return [[int(x) if x.lstrip("-").isdigit() else float(x) for x in line.split(", ")[:-1]] for line in lines]

    return run
