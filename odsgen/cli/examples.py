"""`odsgen examples`: write valid and invalid IR for every op, as a `--verify-diagnostics` test."""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING

from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, Flag
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, compile_and_report
from odsgen.cli.outputs import output_file, write_text

if TYPE_CHECKING:
    from odsgen.examples import OpCases


def run(arguments: Arguments) -> int:
    compilation = compile_and_report(arguments)
    if compilation is None:
        return 1
    path = output_file(arguments, spared=compilation.files)
    from odsgen.examples import find_examples, render_test  # Not needed for --help.

    gc.enable()  # The search builds much IR, and IR is full of cycles.
    found = find_examples(compilation)
    write_text(path, render_test(found))
    _summarize(found)
    return 0


def _summarize(found: list[OpCases]) -> None:
    for each in found:
        if each.failure:
            streams.write_error(f"{each.op.span}: note: could not instantiate '{each.op.name}'; {each.failure}\n")
    if any(each.failure for each in found):
        streams.write_error("help: an instance under an op's key 'examples' is used where none is found\n")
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
