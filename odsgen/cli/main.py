"""The entry point: finds the command, runs it, and turns every ending into an exit status."""

from __future__ import annotations

import gc
import os
import sys

from odsgen import __version__, exiting
from odsgen.cli import streams
from odsgen.cli.arguments import CommandError, UsageError, parse_arguments, suggestion, table
from odsgen.cli.progress import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

    from odsgen.cli.arguments import Arguments, Command

# The summary and the example of each command.
COMMANDS = {
    "new": ("start a package for a dialect, with hooks and tests", "odsgen new poly"),
    "gen": ("write a Python module for each dialect", "odsgen gen poly.yaml -o build"),
    "check": ("report every mistake in definitions", "odsgen check poly.yaml"),
    "opt": ("read, transform and print IR, like mlir-opt", "odsgen opt --defs poly.yaml input.mlir --canonicalize"),
    "run": ("interpret a function and print its results", "odsgen run --defs poly.yaml input.mlir"),
    "prove": ("check patterns and traits against what ops compute", "odsgen prove poly.yaml"),
    "examples": ("write valid and invalid IR for every op, as a test", "odsgen examples poly.yaml -o examples.mlir"),
    "diff": ("say what a change to definitions breaks and adds", "odsgen diff --against main poly.yaml"),
    "import": ("turn TableGen op definitions into YAML", "odsgen import PolyOps.td -o defs"),
    "export": ("write Markdown, TableGen, IRDL or the JSON Schema", "odsgen export markdown poly.yaml -o docs"),
    "lsp": ("serve an editor, for definitions and IR", "odsgen lsp --allow-hooks ."),
}

FAILURE = 1
WRONG_USAGE = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130


def run() -> NoReturn:
    """Be the `odsgen` process."""
    gc.disable()
    exiting.is_own_process = True
    try:
        status = main(sys.argv[1:])
    except Exception as error:
        if os.environ.get("ODSGEN_TRACEBACK"):
            raise
        streams.write_error(
            f"odsgen: internal error: {type(error).__name__}: {error}\n"
            "note: this is a fault in odsgen; please report it, with what ODSGEN_TRACEBACK=1 prints\n"
        )
        status = INTERNAL_ERROR
    exiting.end_process(status)


def main(argv: Sequence[str]) -> int:
    """Run a command line, given without the program's name, and return its exit status. All output is flushed."""
    try:
        try:
            return _dispatch(list(argv))
        finally:
            progress.stop()
            streams.flush()
    except UsageError as error:
        command = f" {argv[0]}" if argv and argv[0] in COMMANDS else ""
        advice = error.advice or f"see 'odsgen{command} --help'"
        streams.write_error(f"odsgen{command}: error: {error}\nhelp: {advice}\n")
        return WRONG_USAGE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return FAILURE
    except (CommandError, OSError) as error:
        streams.write_failure(error)
        return FAILURE
    except MemoryError:
        streams.write_failure("out of memory")
        return FAILURE


def _dispatch(argv: list[str]) -> int:
    if not argv:
        streams.write_error(_overview())
        return WRONG_USAGE
    name, *rest = argv
    if name in ("-h", "-help", "--help", "help"):
        return (
            _dispatch([rest[0], "--help"])
            if rest and not rest[0].startswith("-") and rest[0] != "help"
            else _show(_overview())
        )
    if name in ("-version", "--version"):
        return _show(f"odsgen {__version__}\n")
    if name not in COMMANDS:
        advice = suggestion(name, [*COMMANDS, "--help", "--version"]) or f"the commands are {', '.join(COMMANDS)}"
        raise UsageError(f"unknown command '{name}'", advice)
    command = _command(name)
    arguments = parse_arguments(rest, command.flags_in(rest))
    if arguments.switch("help") or arguments.switch("h"):
        return _show(command.help(name, *COMMANDS[name]))
    if arguments.switch("version"):
        return _dispatch(["--version"])
    if "-" in arguments.positional and not command.reads_standard_input:
        raise UsageError("it does not read standard input", "give the name of a file")
    progress.activity = f"running '{name}'"
    progress.start()
    return _run(command, arguments)


def _run(command: Command, arguments: Arguments) -> int:
    try:
        return command.run(arguments)
    except (UsageError, CommandError, BrokenPipeError, MemoryError):
        raise
    except Exception as error:
        from odsgen.cli.blame import blame_users_code  # A run that goes well does without.

        message = blame_users_code(error)
        if message is None:
            raise
        streams.write_error(message)
        return FAILURE


def _command(name: str) -> Command:
    """Only the one that runs is imported."""
    match name:
        case "new":
            from odsgen.cli.new import COMMAND
        case "gen":
            from odsgen.cli.gen import COMMAND
        case "check":
            from odsgen.cli.check import COMMAND
        case "opt":
            from odsgen.cli.opt.command import COMMAND
        case "run":
            from odsgen.cli.run import COMMAND
        case "prove":
            from odsgen.cli.prove import COMMAND
        case "examples":
            from odsgen.cli.examples import COMMAND
        case "diff":
            from odsgen.cli.diff import COMMAND
        case "import":
            from odsgen.cli.import_ import COMMAND
        case "export":
            from odsgen.cli.export import COMMAND
        case "lsp":
            from odsgen.cli.lsp import COMMAND
    return COMMAND


def _show(text: str) -> int:
    streams.write_output(text)
    return 0


def _overview() -> str:
    commands = table([(name, summary) for name, (summary, _) in COMMANDS.items()])
    examples = "".join(f"  {example}\n" for _, example in COMMANDS.values())
    return (
        "usage: odsgen COMMAND [ARGUMENTS]\n\n"
        "Compile YAML op definitions into Python op classes that read and write MLIR's text.\n\n"
        f"commands:\n{commands}\nexamples:\n{examples}\n"
        "'odsgen COMMAND --help' lists a command's options; 'odsgen --version' prints the version.\n"
    )
