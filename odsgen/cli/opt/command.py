"""`odsgen opt`: read and verify IR, run passes and print it, with the flags and the output of `mlir-opt`."""

from __future__ import annotations

import gc

from odsgen import files, ir
from odsgen.cli import streams
from odsgen.cli.arguments import Command, Flag, flag_name
from odsgen.cli.opt.input_file import InputFile
from odsgen.cli.opt.options import FLAGS, Options
from odsgen.cli.progress import progress
from odsgen.ir.reader.file_parser import ADDED_MODULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from types import ModuleType

    from odsgen.cli.arguments import Arguments
    from odsgen.cli.opt.passes import PassRunner

_MOST_ELEMENTS_IN_NOTES = 16


def run(arguments: Arguments) -> int:
    options = Options(arguments)
    was_collecting = gc.isenabled()
    gc.disable()  # IR is many long-lived objects: each collection walks them all and frees next to none.
    try:
        with ir.Context(allow_unregistered_dialects=options.allow_unregistered) as context:
            succeeded = _run(options, context, _load_dialects(options, context))
    finally:
        if was_collecting:
            gc.enable()
    return int(not succeeded)


def _load_dialects(options: Options, context: ir.Context) -> Mapping[str, ModuleType]:
    """Give the context those of --defs, and return the modules that files of passes may import."""
    if not options.definitions:
        return {}
    from odsgen import loading  # Only --defs pays for it.

    folders = {"include_dirs": options.include_dirs, "templates": options.templates}
    if options.has_own_passes:  # They may import any of the dialects, so none can wait for the input to need it.
        return loading.load_definitions(options.definitions, context, **folders)
    loading.add_definitions(options.definitions, context, **folders)
    return {}


def _run(options: Options, context: ir.Context, dialects: Mapping[str, ModuleType]) -> bool:
    if not options.needs_passes:
        return _run_on_input(options, context, None)
    from odsgen.cli.opt.passes import PassRunner, list_passes

    passes = PassRunner(options, dialects)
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
    if options.output is None:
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
        from odsgen.cli.opt.expectations import Expectations

        expectations = Expectations(source, only_expected=options.verify_diagnostics == "only-expected")
    report = expectations.observe if expectations else _show_with_op if options.shows_ops else _show
    succeeded = True
    for index, (text, line, column) in enumerate(_chunks(source, options)):
        chunk = ir.Source(text, source.name, line)
        if index:
            context._spellings.clear()  # A chunk prints the same whatever came before.
            chunk.written_locations[ADDED_MODULE] = ir.FileLineColLoc.get(source.name, line, column)
            write(f"{options.output_marker}\n")
        try:
            printed = _transform(chunk, options, context, passes, report)
        except ir.Error as error:
            succeeded = False
            for diagnostic in error.diagnostics:
                report(diagnostic)
        else:
            # mlir-opt ends with an empty line, which stands for the aliases and resources that follow a module.
            printed += "" if options.local_scope else "\n"
            write(printed)  # At once, as `grep -q` may close the pipe.
    return expectations.finish() if expectations else succeeded


def _chunks(source: InputFile, options: Options) -> Iterable[tuple[str, int, int]]:
    if not options.input_marker:
        return [(source.text, 1, 1)]
    from odsgen.cli.opt.chunks import split_chunks

    def warn(line: int, column: int) -> None:
        source.report(line, column, "warning", "near miss with file split marker")

    return split_chunks(source.text, options.input_marker, warn)


def _transform(
    source: ir.Source,
    options: Options,
    context: ir.Context,
    passes: PassRunner | None,
    report: Callable[[ir.Diagnostic], None],
) -> str:
    progress.activity = f"reading {source.name}"
    if passes is None:
        return _print(_read_checked(source, options, context), options)
    passes.timer.start()
    module = _read_checked(source, options, context)
    passes.timer.stop("Parser")
    passes.run(module, report)
    passes.timer.start()
    text = _print(module, options)
    passes.timer.stop("Output")
    return text


def _read_checked(source: ir.Source, options: Options, context: ir.Context) -> ir.Operation:
    root = _read(source, options, context)
    if options.verifies_round_trip:
        from odsgen.cli.opt.round_trip import verify_round_trip

        verify_round_trip(root, lambda printed: _read(printed, options, context))
    return root


def _read(source: ir.Source, options: Options, context: ir.Context) -> ir.Operation:
    module = ir.parse(source, context)
    if options.adds_module or module._offset != ADDED_MODULE:
        return module
    ops = module.regions[0].entry.operations
    if len(ops) != 1:
        message = f"source must contain a single top-level operation, found: {len(ops)}"
        raise ir.ParseError(ir.Diagnostic(message, location=module.location))
    ops[0].detach()
    return ops[0]


def _print(module: ir.Operation, options: Options) -> str:
    progress.activity = "printing"
    return ir.to_text(
        module,
        generic=options.generic,
        debug_info=options.debug_info,
        local_scope=options.local_scope,
        most_elements=options.most_elements,
        location_names=options.location_names,
        assume_verified=True,
    )


def _show(diagnostic: ir.Diagnostic) -> None:
    streams.write_error(diagnostic.render().removesuffix("\n") + "\n")


def _show_with_op(diagnostic: ir.Diagnostic) -> None:
    if (op := diagnostic._op) is not None:
        text = ir.to_text(op, generic=True, local_scope=True, most_elements=_MOST_ELEMENTS_IN_NOTES).removesuffix("\n")
        message = "see current operation: " + ("\n" + text if "\n" in text else text)
        position = diagnostic.position()
        # With no source, so the line is not shown again.
        place = ir.FileLineColLoc.get(*position) if position else None
        diagnostic.notes = (ir.Diagnostic(message, severity="note", location=place), *diagnostic.notes)
    _show(diagnostic)


class _Opt(Command):
    def flags_in(self, words: Sequence[str]) -> list[Flag]:
        """Any other flag is taken for a pass: whether it is one shows only once the user's own are loaded."""
        flags = {flag.name: flag for flag in self.flags}
        is_value = False
        for word in words:
            name = flag_name(word.partition("=")[0], self.flags)
            if is_value or not (word.startswith("-") and name) or word.startswith("-I"):
                is_value = False
                continue
            flag = flags.setdefault(name, Flag(name, "", "OPTIONS", implied=" "))
            is_value = flag.value is not None and flag.implied is None and "=" not in word
        return list(flags.values())

    def help(self, name: str, summary: str, example: str) -> str:
        from odsgen.cli.opt.passes import list_passes
        from odsgen.rewrite import PassRegistry

        return f"{super().help(name, summary, example)}\n{list_passes(PassRegistry(), with_options=False)}"


COMMAND: Command = _Opt(
    run,
    "[FILE] [OPTIONS] [PASSES]",
    "Without FILE, or with '-', it reads standard input. Passes run in order; their options follow as --pass='a b=1'.",
    FLAGS,
    reads_standard_input=True,
)
