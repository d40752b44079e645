"""`odsgen run`: call a function of some IR, and print its results."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterable, Sequence

from odsgen import execution, ir
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, Flag, UsageError
from odsgen.cli.opt.input_file import InputFile
from odsgen.cli.progress import progress
from odsgen.execution.functions import find_function
from odsgen.execution.interpreter.entry import MAX_STEPS
from odsgen.ir.builtin.stored_numbers import stored_type

_WHOLE = r"-?\d+"
_UNTYPED = re.compile(rf"{_WHOLE}(\.\d*([eE][-+]?\d+)?)?|-?0x[0-9a-fA-F]+|dense<[^:]*>")


def run(arguments: Arguments) -> int:
    if len(arguments.positional) > 1:
        raise UsageError(f"it runs one file, but is given {len(arguments.positional)}", "name definitions with --defs")
    max_steps, entry = _max_steps(arguments), arguments.value("entry") or "main"
    is_compiled = _is_compiled(arguments)
    with ir.Context(allow_unregistered_dialects=arguments.switch("allow-unregistered-dialect")) as context:
        if definitions := arguments.values("defs"):
            from odsgen.loading import add_definitions  # Only --defs pays for it.

            add_definitions(definitions, context, include_dirs=arguments.values("I"))
        written = [text if _UNTYPED.fullmatch(text) else _attribute(text) for text in arguments.values("arg")]
        source = InputFile(arguments.positional[0] if arguments.positional else "-")
        if source.fault:
            source.report(1, 1, "error", source.fault)
            return 1
        try:
            progress.activity = f"reading {source.name}"
            module = ir.parse(ir.Source(source.text, source.name), context)
            given = _with_types(written, find_function(module, entry)[1].argument_types())
            progress.activity = f"running @{entry}"
            if is_compiled:
                output = _compile(arguments, module, entry, given)
            else:
                output = _lines(execution.run(module, entry, given, max_steps=max_steps))
        except ir.Error as error:
            streams.write_error(f"{error}\n")
            return 1
        streams.write_output(output)
    return 0


def _lines(results: Iterable[object]) -> str:
    return "".join(f"{result}\n" for result in results)


def _is_compiled(arguments: Arguments) -> bool:
    is_compiled = arguments.switch("jit") or arguments.switch("emit-llvm")
    for name in ("max-steps",) if is_compiled else ("opt-level", "shared-libs"):
        if arguments.values(name):
            raise UsageError(
                f"--{name} {'is for the interpreter, not for compiled code' if is_compiled else 'needs --jit'}"
            )
    return is_compiled


def _compile(arguments: Arguments, module: ir.Operation, entry: str, given: list[ir.Attribute]) -> str:
    try:
        from odsgen.execution.jit import attributes
    except ModuleNotFoundError as error:
        raise ir.Error(str(error)) from None
    libraries = [path for paths in arguments.values("shared-libs") for path in paths.split(",")]
    try:
        engine = attributes.engine_for(module, entry, libraries, int(arguments.value("opt-level") or 2))
    except OSError as error:
        raise ir.Error(f"a library cannot be loaded: {error}") from None
    if arguments.switch("emit-llvm"):
        return engine.llvm_ir
    # Python could not act on Ctrl-C until compiled code returns, which may be never.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        return _lines(attributes.run_compiled(engine, given))
    finally:
        signal.signal(signal.SIGINT, handler)


def _max_steps(arguments: Arguments) -> int:
    text = (arguments.value("max-steps") or str(MAX_STEPS)).replace("_", "")
    if not (text.isascii() and text.isdigit() and len(text) < 100 and int(text)):
        raise UsageError(f"--max-steps is a positive whole number, not '{arguments.value('max-steps')}'")
    return int(text)


def _with_types(written: Sequence[str | ir.Attribute], types: Sequence[ir.Type]) -> list[ir.Attribute]:
    """What was written without a type takes that of its parameter."""

    def typed(text: str, type: ir.Type) -> str:
        if isinstance(type, ir.MemRefType):
            type = ir.RankedTensorType.get(type.shape, type.element_type)
        needs_point = isinstance(type, ir.FloatType) and re.fullmatch(_WHOLE, text)
        return f"{text}.0 : {type}" if needs_point else f"{text} : {type}"

    return [
        _attribute(typed(each, stored_type(types[at])) if at < len(types) else each) if isinstance(each, str) else each
        for at, each in enumerate(written)
    ]


def _attribute(text: str) -> ir.Attribute:
    try:
        return ir.parse_attribute(text)
    except ir.ParseError as error:
        raise UsageError(
            f"--arg '{text}': {error.diagnostics[0].message}", "write an attribute, as in '5 : i32'"
        ) from None


COMMAND = Command(
    run,
    "[FILE] [OPTIONS]",
    "Without FILE, or with '-', it reads standard input. Each result is printed as an attribute, on a line of its own.",
    (
        Flag("entry", "call this function instead of @main", "NAME", short="-e"),
        Flag("arg", "pass this attribute or number as the next argument; may be repeated", "ATTRIBUTE"),
        Flag("defs", "use the dialects of this definition file or folder; may be repeated", "DEFS"),
        Flag("I", "also look for imported dialects in this folder; may be repeated", "DIR"),
        Flag("max-steps", f"stop with an error after so many steps, instead of {MAX_STEPS:,}", "N"),
        Flag("jit", "compile the function to machine code and call that; needs odsgen[run]"),
        Flag("emit-llvm", "print the LLVM IR that --jit compiles, and run nothing"),
        Flag("opt-level", "how much LLVM optimises, instead of 2", choices=("0", "1", "2", "3")),
        Flag("shared-libs", "look for declared functions in these libraries too; may be repeated", "FILE,..."),
        Flag("allow-unregistered-dialect", "read ops of unknown dialects, which are errors only if they are run"),
    ),
    reads_standard_input=True,
)
