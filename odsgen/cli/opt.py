"""`odsgen opt`: read, verify and print IR, with the flags and the output of `mlir-opt`."""

from __future__ import annotations

import gc
import sys

from odsgen import files, ir
from odsgen.cli import streams
from odsgen.cli.arguments import Command, Flag, UsageError
from odsgen.cli.chunks import MARKER, split_chunks
from odsgen.cli.input_file import InputFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from odsgen.cli.arguments import Arguments

FLAGS = (
    Flag("defs", "a definition file, or a folder of them, for dialects of your own; may be repeated", "DEFS"),
    Flag("I", "also look for imported dialects in this folder; may be repeated", "DIR"),
    Flag("o", "write to this file, whole or not at all, instead of standard output", "FILE"),
    Flag("allow-unregistered-dialect", "accept ops, types and attributes of unknown dialects"),
    Flag("split-input-file", f"treat each part between '{MARKER}' lines on its own", "MARKER", implied=MARKER),
    Flag("output-split-marker", "what to print between those parts", "MARKER"),
    Flag("verify-diagnostics", "hold diagnostics against expected-* comments", choices=("all", "only-expected"),
         implied="all"),
    Flag("mlir-print-op-generic", "print every op in generic form"),
    Flag("mlir-print-debuginfo", "print locations"),
    Flag("mlir-print-local-scope", "print without aliases"),
    Flag("mlir-disable-threading", "does nothing: there is only one thread"),
    Flag("show-dialects", "list the available dialects and exit"),
)  # fmt: skip


class Options:
    """What the command line asks for."""

    def __init__(self, arguments: Arguments) -> None:
        if len(arguments.positional) > 1:
            advice = "each definition needs a --defs of its own" if arguments.values("defs") else None
            raise UsageError(f"more than one input is given: {', '.join(arguments.positional)}", advice)
        self.input = arguments.positional[0] if arguments.positional else "-"
        self.output = arguments.value("o") or "-"
        self.definitions = arguments.values("defs")
        self.include_dirs = arguments.values("I")
        self.allow_unregistered = arguments.switch("allow-unregistered-dialect")
        self.input_marker = arguments.value("split-input-file")
        self.output_marker = arguments.value("output-split-marker") or MARKER
        self.verify_diagnostics = arguments.value("verify-diagnostics")
        self.generic = arguments.switch("mlir-print-op-generic")
        self.debug_info = arguments.switch("mlir-print-debuginfo")
        self.local_scope = arguments.switch("mlir-print-local-scope")
        self.show_dialects = arguments.switch("show-dialects")


def run(arguments: Arguments) -> int:
    options = Options(arguments)
    was_collecting = gc.isenabled()
    gc.disable()  # IR is many long-lived objects: each collection walks them all and frees next to none.
    try:
        with ir.Context(allow_unregistered_dialects=options.allow_unregistered) as context:
            succeeded = _run_with_definitions(options, context) if options.definitions else _run(options, context)
    finally:
        if was_collecting:
            gc.enable()
    return int(not succeeded)


def _run_with_definitions(options: Options, context: ir.Context) -> bool:
    from odsgen import loading  # Only --defs pays for it.

    try:
        loading.add_definitions(options.definitions, context, include_dirs=options.include_dirs)
        return _run(options, context)
    except loading.DefinitionError as error:
        streams.write_error(error.render(sys.stderr))
    except Exception as error:
        failure = loading.hook_failure(error)
        if failure is None:
            raise
        streams.write_error(failure)
    return False


def _run(options: Options, context: ir.Context) -> bool:
    if options.show_dialects:
        streams.write_output(f"Available Dialects: {','.join(context.available_dialects())}\n")
        return True
    source = InputFile(options.input)
    if source.fault:
        source.report(1, 1, "error", source.fault)
        return False
    if options.output == "-":
        return _process(source, options, context, streams.write_output)
    pieces: list[str] = []
    succeeded = _process(source, options, context, pieces.append)
    if succeeded:
        files.write_files({options.output: files.encode("".join(pieces))})
    return succeeded


def _process(source: InputFile, options: Options, context: ir.Context, write: Callable[[str], None]) -> bool:
    """Write what becomes of each chunk, and say whether the run succeeded."""
    expectations = None
    if options.verify_diagnostics:
        from odsgen.cli.expectations import Expectations

        expectations = Expectations(source, only_expected=options.verify_diagnostics == "only-expected")
    succeeded = True
    for index, (text, first_line) in enumerate(_chunks(source, options)):
        if index:
            write(f"{options.output_marker}\n")
        try:
            write(_transform(ir.Source(text, source.name, first_line), options, context))
        except ir.Error as error:
            succeeded = False
            for diagnostic in error.diagnostics:
                (expectations.observe if expectations else _show)(diagnostic)
        else:
            # mlir-opt ends with an empty line, which stands for the aliases and resources that follow a module.
            write("" if options.local_scope else "\n")
    return expectations.finish() if expectations else succeeded


def _chunks(source: InputFile, options: Options) -> Iterable[tuple[str, int]]:
    def warn(line: int, column: int) -> None:
        source.report(line, column, "warning", "near miss with file split marker")

    return split_chunks(source.text, options.input_marker, warn) if options.input_marker else [(source.text, 1)]


def _transform(source: ir.Source, options: Options, context: ir.Context) -> str:
    module = ir.parse(source, context)
    return ir.to_text(
        module,
        generic=options.generic,
        debug_info=options.debug_info,
        local_scope=options.local_scope,
        assume_verified=True,
    )


def _show(diagnostic: ir.Diagnostic) -> None:
    streams.write_error(diagnostic.render().removesuffix("\n") + "\n")


COMMAND = Command(run, "[FILE] [OPTIONS]", "Without FILE, or with '-', it reads standard input.", FLAGS)
