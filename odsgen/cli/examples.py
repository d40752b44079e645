"""`odsgen examples`: write valid and invalid IR for every op, as a `--verify-diagnostics` test."""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, compile_and_report

if TYPE_CHECKING:
    from odsgen.compiler import Compilation
    from odsgen.examples.cases import OpCases


def run(arguments: Arguments) -> int:
    output = arguments.value("o") or "-"
    if output == "-" and arguments.value("format") == "json":
        raise UsageError("the findings and the examples cannot both go to standard output: add -o FILE")
    compilation = compile_and_report(arguments)
    if compilation is None:
        return 1
    if output != "-" and any(path.resolve() == type(path)(output).resolve() for path in compilation.files):
        raise CommandError(f"{output} is one of the inputs, and would be overwritten")
    from odsgen.examples.suite import render_test

    found = _find(compilation, arguments)
    if found is None:
        return 1
    if output == "-":
        streams.write_output(render_test(found))
    else:
        files.write_files({output: files.encode(render_test(found))})
    _summarize(found)
    return 0


def _find(compilation: Compilation, arguments: Arguments) -> list[OpCases] | None:
    from odsgen import ir, loading
    from odsgen.examples.suite import find_examples

    gc.enable()  # The search builds much IR, and IR is full of cycles.
    context = ir.Context()
    # The hooks of a bundled dialect know only the classes of its generated module.
    dialects = (*compilation.dialects, *compilation.imported)
    own = [dialect.path for dialect in dialects if dialect.name not in dialect.bundled_imports]
    try:
        modules = loading.load_definitions(own, context, include_dirs=arguments.values("I"))
        return find_examples(compilation, modules, context)
    except Exception as error:
        failure = loading.hook_failure(error)
        if failure is None:
            raise
        streams.write_error(failure)
        return None


def _summarize(found: list[OpCases]) -> None:
    for each in found:
        if each.failure:
            streams.write_error(f"{each.op.span}: note: could not instantiate '{each.op.name}'; {each.failure}\n")
    cases = [case for each in found for case in each.cases]
    invalid = sum(bool(case.errors) for case in cases)
    instantiated = f"instantiated {sum(not each.failure for each in found)} of {len(found)} ops"
    streams.write_error(f"{instantiated}: {len(cases) - invalid} valid and {invalid} invalid examples\n")


COMMAND = Command(
    run,
    "DEFS... [-o FILE] [OPTIONS]",
    f"{DEFS_DETAILS}\nThe ops for which it finds no valid instance are named on standard error.",
    (Flag("o", "write to this file, whole or not at all, instead of standard output", "FILE"), *FLAGS),
)
