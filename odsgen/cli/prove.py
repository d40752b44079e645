"""`odsgen prove`: hold patterns and traits to what their ops compute."""

from __future__ import annotations

import gc
import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from importlib.util import find_spec
from typing import TYPE_CHECKING

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, FORMAT_FLAG, compile_and_report
from odsgen.cli.outputs import output_folder
from odsgen.cli.progress import progress
from odsgen.suggestions import did_you_mean

if TYPE_CHECKING:
    from odsgen.compiler.compilation import Compilation
    from odsgen.compiler.diagnostics import Report
    from odsgen.proving.claims import Claim
    from odsgen.proving.prover import Verdict

_LONGEST_TIMEOUT = 1_000_000


def run(arguments: Arguments) -> int:
    if find_spec("z3") is None:
        raise CommandError("proving needs z3: pip install 'odsgen[prove]'")
    from odsgen.proving.prover import SECONDS, prove  # Not needed for --help.

    seconds = _seconds(arguments.value("timeout") or str(SECONDS))
    folder = output_folder(arguments) if arguments.value("o") else None
    verdicts: list[Verdict] = []
    has_run, only = False, arguments.values("only")

    def is_wanted(claim: Claim) -> bool:
        progress.activity = f"proving {claim.title}; {len(verdicts)} done so far"
        return not only or any(fnmatchcase(claim.name, each) for each in only)

    def judge(compilation: Compilation, report: Report) -> None:
        nonlocal has_run
        _check_names(only, compilation)
        has_run = True
        gc.enable()  # z3 keeps a term for as long as Python does.
        for verdict in prove(compilation, seconds, is_wanted):
            verdicts.append(verdict)
            if verdict.finding:
                report.add(verdict.finding)

    is_clean = compile_and_report(arguments, find_more=judge) is not None
    if folder:
        _write_programs(folder, verdicts)
    if has_run:
        (streams.write_error if arguments.value("format") == "json" else streams.write_output)(_summary(verdicts))
    return int(not is_clean)


def _check_names(only: Sequence[str], compilation: Compilation) -> None:
    """A misspelt name must not pass for a proof."""
    from odsgen.proving.claims import claims_of

    names = [claim.name for dialect in compilation.dialects for claim in claims_of(dialect)]
    for each in only:
        if not any(fnmatchcase(name, each) for name in names):
            advice = did_you_mean(each, names) or "name a pattern, or a trait of an op as in 'add.Commutative'"
            raise UsageError(f"--only '{each}' names nothing to prove", advice)


def _seconds(text: str) -> float:
    if not (re.fullmatch(r"\d*\.?\d+", text) and 0 < float(text) <= _LONGEST_TIMEOUT):
        raise UsageError(f"--timeout is a number of seconds above 0 and up to {_LONGEST_TIMEOUT:,}, not '{text}'")
    return float(text)


def _write_programs(folder: str, verdicts: list[Verdict]) -> None:
    programs: dict[str, bytes] = {}
    for verdict in verdicts:
        if verdict.counterexample and verdict.finding:
            stem = os.path.join(folder, re.sub(r"[^\w.-]", "_", f"{verdict.dialect}.{verdict.claim.name}"))
            path = f"{stem}.mlir" if f"{stem}.mlir" not in programs else f"{stem}.{len(programs)}.mlir"
            comment = " ".join(verdict.finding.message.split())
            programs[path] = files.encode(f"// {comment}\n{verdict.counterexample.program.rstrip()}\n")
    files.write_files(programs, create_folders=True)


def _summary(verdicts: list[Verdict]) -> str:
    lines = [f"{each.claim.title} is proved for {each.proved_for}" for each in verdicts if not each.finding]
    for kind in "pattern", "trait":
        if own := [each for each in verdicts if each.claim.kind == kind]:
            wrong, proved = sum(bool(each.counterexample) for each in own), sum(not each.finding for each in own)
            lines.append(f"{kind}s: {proved} proved, {wrong} wrong, {len(own) - proved - wrong} not proved")
    return "".join(f"{line}\n" for line in lines or ["there is nothing to prove"])


COMMAND = Command(
    run,
    "DEFS... [-o DIR] [OPTIONS]",
    f"{DEFS_DETAILS}\nA pattern or trait that is wrong is an error. One that is left undecided is a warning.",
    (
        Flag("o", "write a program for each counterexample into this folder, for 'odsgen run'", "DIR"),
        Flag("only", "prove just this pattern, or OP.TRAIT; * is any text; may be repeated", "NAME"),
        Flag("timeout", "give z3 so long for one question, instead of 10 seconds", "SECONDS"),
        *FLAGS,
        FORMAT_FLAG,
    ),
)
