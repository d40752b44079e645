"""`odsgen diff`: say what a change to definitions breaks, and what it adds."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, FORMAT_FLAG
from odsgen.cli.progress import progress
from odsgen.compiler.diagnostics import Report, as_json, render_json, render_text, wants_color

if TYPE_CHECKING:
    from odsgen.changes import Change


def run(arguments: Arguments) -> int:
    from odsgen.changes import RevisionError, checked_out  # Not needed for --help.

    paths, revision = [Path(each) for each in arguments.positional], arguments.value("against")
    if not paths or (revision is None and len(paths) != 2):
        raise UsageError("it needs two versions", "give OLD NEW, or --against REVISION DEFS...")
    gc.enable()  # The search builds much IR, and IR is full of cycles.
    if revision is None and not paths[0].exists() and paths[0].suffix not in (".yaml", ".yml", ".json"):
        old, new = arguments.positional
        raise UsageError(f"there is no file or folder '{old}'", f"for a git revision, write --against {old} {new}")
    if revision is None:
        return _diff(arguments, paths[:1], paths[1:], lambda path: path)
    for path in paths:
        path.stat()
    try:
        with checked_out(revision, paths[0]) as copy_of:
            return _diff(arguments, [copy for copy in map(copy_of, paths) if copy.exists()], paths, copy_of)
    except RevisionError as error:
        raise CommandError(str(error)) from None


def _diff(arguments: Arguments, old: Sequence[Path], new: Sequence[Path], copy_of: Callable[[Path], Path]) -> int:
    from odsgen.changes import Version, compare
    from odsgen.compiler.compilation import compile_definitions

    report, include_dirs = Report(), [Path(each) for each in arguments.values("I")]
    before = Version.compile_old(old, [*map(copy_of, include_dirs)], report)
    after = compile_definitions(new, report, include_dirs)
    is_json = arguments.value("format") == "json"
    if errors := [each for each in report.diagnostics if each.severity == "error"]:
        if is_json:
            streams.write_output(render_json(errors))
        else:
            streams.write_error(render_text(errors, color=wants_color(sys.stderr)))
        return 1
    if not (before.dialects or after.dialects):
        raise CommandError(f"there is no definition in {', '.join(arguments.positional)}")
    progress.activity = "comparing the definitions"
    allowed = arguments.values("allow")
    changes = [each for each in compare(Version(before), Version(after)) if not _is_allowed(each, allowed)]
    (_write_json if is_json else _write_text)(changes)
    failing = ("breaks-ir", "breaks-python", *["may-break-ir"] * arguments.switch("werror"))
    return int(any(change.code in failing for change in changes))


def _is_allowed(change: Change, patterns: Sequence[str]) -> bool:
    return change.code != "added" and any(fnmatchcase(change.subject, pattern) for pattern in patterns)


def _write_json(changes: Sequence[Change]) -> None:
    objects = [
        as_json(each.diagnostic)
        | {"subject": each.subject, "example": each.example}
        | ({"severity": "note"} if each.code == "added" else {})
        for each in changes
    ]
    streams.write_output(json.dumps(objects, indent=2) + "\n")


def _write_text(changes: Sequence[Change]) -> None:
    findings = [each.diagnostic for each in changes if each.code != "added"]
    streams.write_error(render_text(findings, color=wants_color(sys.stderr)))
    if added := [each.message for each in changes if each.code == "added"]:
        streams.write_output("Added:\n" + "".join(f"- {message}\n" for message in added))


COMMAND = Command(
    run,
    "OLD NEW | --against REVISION DEFS... [OPTIONS]",
    f"{DEFS_DETAILS} So are OLD and NEW.\nIt exits with 1 if stored IR or a Python program would break.",
    (
        Flag("against", "take the old version of DEFS from this git revision", "REVISION"),
        Flag("allow", "leave out the breaks of this op, type or attribute; * is any text; may be repeated", "NAME"),
        *FLAGS,
        FORMAT_FLAG,
    ),
)
