"""Fuzzes the compiler: a definition is refused with diagnostics, or gives a module that imports."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["odsgen"]):
    from odsgen import ir
    from odsgen.compiler.compilation import compile_definitions
    from odsgen.compiler.diagnostics import Report, render_json, render_text
    from odsgen.compiler.emit.python import render_module
    from odsgen.loading import load_definitions

TOKENS = r"""
    0 1 -1 1.5 1e999 0x10 007 99999999999999999999 true false null ~ [] {} () <> "" '' $self $_ operands results regions
    successors parent dynamic not and or in is as if else for | & ^ ? ! * &a *a <<: .type .x [0] [1:] None class self 1d
    __x _ é ² type( shape( count( Variadic< Optional< OptionalAttr< attr-dict prop-dict params oilist( ref( `` `\n`
    ${ {{
""".split()  # noqa: SIM905

FOLDER = tempfile.TemporaryDirectory()
PATH = Path(FOLDER.name, "input.yaml")


def try_input(data: bytes) -> None:
    PATH.write_bytes(data)
    report = Report()
    compilation = compile_definitions([PATH], report)
    render_text(report.diagnostics, color=False)
    render_json(report.diagnostics)
    if report.has_errors:
        return
    for dialect in compilation.dialects:
        if compilation.imported:
            load_definitions([PATH], ir.Context())
        else:
            with ir.Context():
                exec(compile(render_module(dialect), "<generated>", "exec"), {"__name__": "generated"})


if __name__ == "__main__":
    os.environ["XDG_CACHE_HOME"] = FOLDER.name
    fuzz(try_input, TOKENS)
