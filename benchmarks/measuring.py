"""The CPU time and peak memory of whole processes."""

import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
POLY = ROOT / "examples/poly/poly.yaml"
PROGRAMS = ROOT / "benchmarks/programs"
JAX_PYTHON = os.environ.get("ODSGEN_JAX_PYTHON", sys.executable)
ODSGEN = Path(sysconfig.get_path("scripts")) / "odsgen"
MLIR_OPT = ("mlir-opt-22", "--mlir-disable-threading")
ENOUGH_SECONDS = 25  # No further round starts after this much CPU time.

Command = Sequence[str | Path]


class BenchmarkError(Exception):
    """A command failed or printed the wrong thing, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{3 if self.seconds < 0.1 else 2}f} s, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Run:
    cost: Cost
    output: bytes


@dataclass(frozen=True)
class Bench:
    """Runs commands with a scratch folder, and with a cache of their own in it."""

    folder: Path
    runs: int

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def clear_cache(self) -> None:
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def run(self, command: Command) -> Run:
        """The time is that of the whole process, unless the command reports that of a part on standard error."""
        output = self.folder / "output"
        launch = [sys.executable, "-I", "-S", ROOT / "benchmarks/launcher.py", output]
        words = [str(word) for word in command]
        done = subprocess.run([*map(str, launch), *words], env=self.environment, capture_output=True, text=True)
        status, *figures = done.stdout.split() or [str(done.returncode)]
        if status != "0":
            raise BenchmarkError(f"{shlex.join(words)} ended with status {status}\n{done.stderr[:1000]}".strip())
        reported = re.search(r"^CPU seconds: (\S+)$", done.stderr, re.MULTILINE)
        seconds = float(reported[1] if reported else figures[0])
        return Run(Cost(seconds, int(figures[1]) / 1e6), output.read_bytes().strip())

    def run_in_turn(self, commands: Sequence[Command], runs: int) -> list[Run]:
        """Each command's median run. They take turns, so that a busy moment slows them all alike."""
        rounds: list[list[Run]] = []
        while wants_more(rounds, runs):
            rounds.append([self.run(command) for command in commands])
        return [median(same_command) for same_command in zip(*rounds, strict=True)]


def wants_more(rounds: Sequence[Sequence[Run]], most: int) -> bool:
    return len(rounds) < most and sum(run.cost.seconds for runs in rounds for run in runs) < ENOUGH_SECONDS


def median(runs: Sequence[Run]) -> Run:
    """The median time, with the highest peak."""
    if any(run.output != runs[0].output for run in runs):
        raise BenchmarkError("the output changes from run to run")
    seconds = statistics.median(run.cost.seconds for run in runs)
    return Run(Cost(seconds, max(run.cost.megabytes for run in runs)), runs[0].output)


@cache
def jax_version() -> str | None:
    return installed_version("jax", JAX_PYTHON)


def installed_version(package: str, python: str | Path) -> str | None:
    script = f"import importlib.metadata as m; print(m.version({package!r}))"
    return subprocess.run([python, "-c", script], capture_output=True, text=True).stdout.strip() or None
