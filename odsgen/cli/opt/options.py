"""The flags of `odsgen opt`, which are those of `mlir-opt` where that has them."""

from __future__ import annotations

from odsgen.cli.arguments import Arguments, Flag, UsageError

MARKER = "// -----"
_TEXT_FLAGS = (
    Flag("defs", "a definition file, or a folder of them, for dialects of your own; may be repeated", "DEFS"),
    Flag("I", "also look for imported dialects in this folder; may be repeated", "DIR"),
    Flag("templates", "for --defs, look for templates in this folder before the stock ones; may be repeated", "DIR"),
    Flag("o", "write to this file, whole or not at all, instead of standard output", "FILE"),
    Flag("allow-unregistered-dialect", "accept ops, types and attributes of unknown dialects"),
    Flag("split-input-file", f"treat each part between '{MARKER}' lines on its own", "MARKER", implied=MARKER),
    Flag("output-split-marker", "what to print between those parts", "MARKER", may_be_empty=True),
    Flag("verify-diagnostics", "hold diagnostics against expected-* comments", choices=("all", "only-expected"),
         implied="all"),
    Flag("verify-roundtrip", "check that the input, once printed, reads back as the same IR"),
    Flag("no-implicit-module", "take the input's one op as it is, without a module around it"),
    Flag("mlir-print-op-generic", "print every op in generic form"),
    Flag("mlir-print-debuginfo", "print locations"),
    Flag("mlir-print-local-scope", "print without aliases"),
    Flag("mlir-elide-elementsattrs-if-larger", "leave out the data of constants with more elements", "COUNT"),
    Flag("mlir-use-nameloc-as-prefix", "name values after the names in their locations"),
    Flag("mlir-print-op-on-diagnostic", "add a note with the op that a diagnostic is about"),
    Flag("mlir-disable-threading", "does nothing: there is only one thread"),
    Flag("show-dialects", "list the available dialects and exit"),
)  # fmt: skip
_PASS_FLAGS = (
    Flag("pass-pipeline", "run passes, such as 'builtin.module(func.func(cse),symbol-dce)'", "PIPELINE", short="-p"),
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
    Flag("debug-only", "trace dialect-conversion, greedy-rewriter or inlining", "TOPICS"),
)
FLAGS = (*_TEXT_FLAGS, *_PASS_FLAGS)


class Options:
    """What the command line asks for."""

    def __init__(self, arguments: Arguments) -> None:
        for path in arguments.positional:
            if path.endswith((".yaml", ".yml")):
                raise UsageError(f"{path} is a definition, not IR", "each definition needs a --defs of its own")
        if len(arguments.positional) > 1:
            advice = "each definition needs a --defs of its own" if arguments.values("defs") else None
            raise UsageError(f"more than one input is given: {', '.join(arguments.positional)}", advice)
        self.input = arguments.positional[0] if arguments.positional else "-"
        self.output = _output_path(arguments)
        self.definitions = arguments.values("defs")
        self.include_dirs = arguments.values("I")
        self.templates = arguments.values("templates")
        if self.templates and not self.definitions:
            raise UsageError("--templates applies to the dialects of --defs, and none is given")
        self.allow_unregistered = arguments.switch("allow-unregistered-dialect")
        self.input_marker = arguments.value("split-input-file")
        self.output_marker = [MARKER, *arguments.values("output-split-marker")][-1]
        self.verify_diagnostics = arguments.value("verify-diagnostics")
        self.generic = arguments.switch("mlir-print-op-generic")
        self.debug_info = arguments.switch("mlir-print-debuginfo")
        self.local_scope = arguments.switch("mlir-print-local-scope")
        self.most_elements = _count(arguments, "mlir-elide-elementsattrs-if-larger")
        self.location_names = arguments.switch("mlir-use-nameloc-as-prefix")
        self.shows_ops = arguments.switch("mlir-print-op-on-diagnostic")
        self.verifies_round_trip = arguments.switch("verify-roundtrip")
        self.adds_module = not arguments.switch("no-implicit-module")
        self.show_dialects = arguments.switch("show-dialects")
        self.has_own_passes = arguments.switch("load-pass-plugin")
        self.needs_passes = bool({name for name, _ in arguments.flags} - {flag.name for flag in _TEXT_FLAGS})
        self.arguments = arguments


def _count(arguments: Arguments, flag: str) -> int | None:
    written = arguments.value(flag)
    if written is not None and not (written.isascii() and written.isdigit() and len(written) < 20):
        raise UsageError(f"--{flag} is a number of elements, not '{written}'")
    return None if written is None else int(written)


def _output_path(arguments: Arguments) -> str | None:
    """None for standard output."""
    if arguments.value("o") in (None, "-"):
        return None
    from odsgen.cli.outputs import output_file

    return output_file(arguments, spared=[*arguments.values("defs"), *arguments.values("load-pass-plugin")])
