"""`--mlir-opt`: has MLIR's own tool run passes that odsgen lacks, and reads the result back."""

from __future__ import annotations

import shutil
import subprocess

from odsgen import ir
from odsgen.rewrite import warn

_PROGRAMS = ("mlir-opt-22", "mlir-opt")
_MOST_LINES = 20
# In generic form, ops of dialects that it does not have pass through it whole, with their types and attributes.
_FLAGS = ("--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-print-debuginfo")


def run_mlir_opt(module: ir.Operation, *, passes: str = "", program: str = "") -> None:
    """`passes` is a pipeline as MLIR writes it. No shell sees it."""
    if module.name != "builtin.module":
        raise module.error("is not a module, which is what mlir-opt is handed")
    path = next(filter(None, map(shutil.which, [program] if program else _PROGRAMS)), None)
    if path is None:
        advice = "install it, as by 'apt-get install mlir-22-tools', or name it with the option 'program'"
        raise ir.Error(f"cannot find {program or 'mlir-opt'}; {advice}")
    pipeline = passes.strip() if passes.strip().startswith("builtin.module(") else f"builtin.module({passes})"
    text = ir.to_text(module.clone() if module.parent_block else module, generic=True, debug_info=True)
    try:
        command = [path, *_FLAGS, "--mlir-print-op-on-diagnostic=false", f"--pass-pipeline={pipeline}"]
        done = subprocess.run(command, input=text.encode(errors="surrogateescape"), capture_output=True, check=False)
    except (OSError, ValueError) as error:
        raise ir.Error(f"cannot run {path}: {error}") from None
    said = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[:_MOST_LINES])
    if done.returncode:
        raise ir.Error(f"mlir-opt failed on '{passes}':\n{said or f'its exit status is {done.returncode}'}")
    if said:
        warn(module, f"mlir-opt says:\n{said}")
    source = ir.Source(done.stdout.decode(errors="surrogateescape"), "<output of mlir-opt>")
    _take_over(module, ir.parse(source, module.regions[0]._context))


def _take_over(module: ir.Operation, new: ir.Operation) -> None:
    body = module.regions[0]
    body.entry.detach()
    body.take_blocks(new.regions[0])
    for name in list(module.attributes):
        del module.attributes[name]
    module.attributes.update(new.attributes)
