"""`odsgen opt`: read and verify IR, run passes and print it, with the flags and the output of `mlir-opt`."""

from __future__ import annotations

import gc
import sys

from odsgen import files, ir
from odsgen.cli import streams
from odsgen.cli.arguments import Command, Flag, UsageError
from odsgen.cli.chunks import MARKER, split_chunks
from odsgen.cli.input_file import InputFile
from odsgen.cli.progress import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from types import ModuleType

    from odsgen.cli.arguments import Arguments
    from odsgen.cli.opt_passes import PassRunner

_TEXT_FLAGS = (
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
_PASS_FLAGS = (
    Flag("pass-pipeline", "run passes, such as 'builtin.module(func.func(cse),symbol-dce)'", "PIPELINE"),
    Flag("load-pass-plugin", "a Python file with passes of your own; may be repeated", "FILE"),
    Flag("list-passes", "list the passes with their options and exit"),
    Flag("dump-pass-pipeline", "print the pipeline before running it"),
    Flag("verify-each", "verify the IR after each pass; with =false, only after the last"),
    Flag("mlir-print-ir-before", "print the IR before these passes", "PASSES"),
    Flag("mlir-print-ir-before-all", "print the IR before each pass"),
    Flag("mlir-print-ir-after", "print the IR after these passes", "PASSES"),
    Flag("mlir-print-ir-after-all", "print the IR after each pass"),
    Flag("mlir-print-ir-after-change", "print the IR after a pass only if it changed"),
    Flag("mlir-print-ir-after-failure", "print the IR after a pass only if it failed"),
    Flag("mlir-print-ir-module-scope", "print the whole module, even for a pass on an op inside it"),
    Flag("mlir-timing", "report the time that each pass took"),
    Flag("debug-only", "trace dialect-conversion or greedy-rewriter", "TOPICS"),
)
FLAGS = (*_TEXT_FLAGS, *_PASS_FLAGS)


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
        self.has_own_passes = arguments.switch("load-pass-plugin")
        self.needs_passes = bool({name for name, _ in arguments.flags} - {flag.name for flag in _TEXT_FLAGS})
        self.arguments = arguments


def run(arguments: Arguments) -> int:
    options = Options(arguments)
    was_collecting = gc.isenabled()
    gc.disable()  # IR is many long-lived objects: each collection walks them all and frees next to none.
    try:
        with ir.Context(allow_unregistered_dialects=options.allow_unregistered) as context:
            has_users_code = options.definitions or options.has_own_passes
            succeeded = _run_with_users_code(options, context) if has_users_code else _run(options, context, {})
    finally:
        if was_collecting:
            gc.enable()
    return int(not succeeded)


def _run_with_users_code(options: Options, context: ir.Context) -> bool:
    from odsgen import loading  # Only --defs and --load-pass-plugin pay for it.

    try:
        # A file of passes may import any of the dialects, so it cannot wait for the input to need them.
        load = loading.load_definitions if options.has_own_passes else loading.add_definitions
        return _run(options, context, load(options.definitions, context, include_dirs=options.include_dirs) or {})
    except loading.DefinitionError as error:
        streams.write_error(error.render(sys.stderr))
    except Exception as error:
        failure = loading.hook_failure(error)
        if failure is None:
            raise
        streams.write_error(failure)
    return False


def _run(options: Options, context: ir.Context, dialects: Mapping[str, ModuleType]) -> bool:
    if not options.needs_passes:
        return _run_on_input(options, context, None)
    from odsgen.cli.opt_passes import PassRunner, list_passes

    passes = PassRunner(options.arguments, FLAGS, dialects)
    if options.arguments.switch("list-passes"):
        streams.write_output(list_passes(passes.registry, with_options=True))
        return True
    succeeded = _run_on_input(options, context, passes)
    if options.arguments.switch("mlir-timing"):
        streams.write_error(str(passes.timer))
    return succeeded


def _run_on_input(options: Options, context: ir.Context, passes: PassRunner | None) -> bool:
    if options.show_dialects:
        streams.write_output(f"Available Dialects: {','.join(context.available_dialects())}\n")
        return True
    source = InputFile(options.input)
    if source.fault:
        source.report(1, 1, "error", source.fault)
        return False
    if options.output == "-":
        return _process(source, options, context, passes, streams.write_output)
    pieces: list[str] = []
    succeeded = _process(source, options, context, passes, pieces.append)
    if succeeded:
        files.write_files({options.output: files.encode("".join(pieces))})
    return succeeded


def _process(
    source: InputFile, options: Options, context: ir.Context, passes: PassRunner | None, write: Callable[[str], None]
) -> bool:
    """Write what becomes of each chunk, and say whether the run succeeded."""
    expectations = None
    if options.verify_diagnostics:
        from odsgen.cli.expectations import Expectations

        expectations = Expectations(source, only_expected=options.verify_diagnostics == "only-expected")
    report = expectations.observe if expectations else _show
    succeeded = True
    for index, (text, first_line) in enumerate(_chunks(source, options)):
        if index:
            write(f"{options.output_marker}\n")
        try:
            write(_transform(ir.Source(text, source.name, first_line), options, context, passes, report))
        except ir.Error as error:
            succeeded = False
            for diagnostic in error.diagnostics:
                report(diagnostic)
        else:
            # mlir-opt ends with an empty line, which stands for the aliases and resources that follow a module.
            write("" if options.local_scope else "\n")
    return expectations.finish() if expectations else succeeded


def _chunks(source: InputFile, options: Options) -> Iterable[tuple[str, int]]:
    def warn(line: int, column: int) -> None:
        source.report(line, column, "warning", "near miss with file split marker")

    return split_chunks(source.text, options.input_marker, warn) if options.input_marker else [(source.text, 1)]


def _transform(
    source: ir.Source,
    options: Options,
    context: ir.Context,
    passes: PassRunner | None,
    report: Callable[[ir.Diagnostic], None],
) -> str:
    progress.activity = f"reading {source.name}"
    if passes is None:
        return _print(ir.parse(source, context), options)
    passes.timer.start()
    module = ir.parse(source, context)
    passes.timer.stop("Parser")
    passes.run(module, report)
    passes.timer.start()
    text = _print(module, options)
    passes.timer.stop("Output")
    return text


def _print(module: ir.Operation, options: Options) -> str:
    progress.activity = "printing"
    return ir.to_text(
        module,
        generic=options.generic,
        debug_info=options.debug_info,
        local_scope=options.local_scope,
        assume_verified=True,
    )


def _show(diagnostic: ir.Diagnostic) -> None:
    streams.write_error(diagnostic.render().removesuffix("\n") + "\n")


def flags_in(words: Sequence[str]) -> list[Flag]:
    """`FLAGS`, and one for each other flag among the words: whether that is a pass shows once users' are loaded."""
    flags = {flag.name: flag for flag in FLAGS}
    is_value = False
    for word in words:
        name = word.partition("=")[0].removeprefix("-").removeprefix("-")
        if is_value or not (word.startswith("-") and name) or word.startswith("-I"):
            is_value = False
            continue
        flag = flags.setdefault(name, Flag(name, "", "OPTIONS", implied=" "))
        is_value = flag.value is not None and flag.implied is None and "=" not in word
    return list(flags.values())


class _Opt(Command):
    def help(self, name: str, summary: str, example: str) -> str:
        from odsgen.cli.opt_passes import list_passes
        from odsgen.rewrite import Registry

        return f"{super().help(name, summary, example)}\n{list_passes(Registry(), with_options=False)}"


COMMAND = _Opt(
    run,
    "[FILE] [OPTIONS] [PASSES]",
    "Without FILE, or with '-', it reads standard input. Passes run in order; their options follow as --pass='a b=1'.",
    FLAGS,
)
