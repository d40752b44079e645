"""What the commands that take definitions share: their flags, and compiling with the findings shown."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, CommandError, Flag, UsageError
from odsgen.cli.progress import progress
from odsgen.compiler.diagnostics import Report, render_json, render_text, wants_color

if TYPE_CHECKING:
    from odsgen.compiler.compilation import Compilation
    from odsgen.compiler.emit.template_error import TemplateError
    from odsgen.compiler.module_cache import ModuleCache

DEFS_DETAILS = "DEFS is a definition file (.yaml, .yml or .json) or a folder of them."
FLAGS = (
    Flag("I", "also look for imported dialects in this folder; may be repeated", "DIR"),
    Flag("werror", "treat warnings as errors"),
)
# Not for the commands with an output of their own, whose format it would seem to be.
FORMAT_FLAG = Flag(
    "format", "show findings as text on standard error, or as JSON on standard output", choices=("text", "json")
)


def compile_and_report(
    arguments: Arguments,
    files_read: set[Path] | None = None,
    cache: ModuleCache | None = None,
    find_more: Callable[[Compilation, Report], None] | None = None,
) -> Compilation | None:
    """Compile the definitions that the command line names, and show the findings. None if there is an error.

    Even then, the files that were read are added to `files_read`. `find_more` may add findings if there is no error.
    """
    if not arguments.positional:
        raise UsageError("no definition is given")
    from odsgen.compiler.compilation import compile_definitions

    report = Report()
    paths = [Path(each) for each in arguments.positional]
    activity, progress.activity = progress.activity, "checking the definitions"
    compilation = compile_definitions(paths, report, [Path(each) for each in arguments.values("I")], cache)
    progress.activity = activity
    if files_read is not None:
        files_read.update(compilation.files)
    if find_more and not report.has_errors:
        find_more(compilation, report)
    findings = report.diagnostics
    if arguments.switch("werror"):
        findings = [replace(finding, severity="error") for finding in findings]
    if arguments.value("format") == "json":
        streams.write_output(render_json(findings))
    elif findings:
        streams.write_error(render_text(findings, color=wants_color(sys.stderr)))
    if any(finding.severity == "error" for finding in findings):
        return None
    if not (compilation.dialects or (cache and cache.kept)) and all(path.is_dir() for path in paths):
        raise CommandError(f"there is no definition in {', '.join(arguments.positional)}")
    return compilation


def report_slip(error: TemplateError) -> int:
    """Show a mistake in a user's template, and give the exit status for it."""
    streams.write_error(render_text([error.diagnostic], color=wants_color(sys.stderr)))
    return 1
