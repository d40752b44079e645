"""What is run beside mlir-opt, and the limits that it is held to."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import inputs
from benchmarks.measuring import MLIR_OPT, ODSGEN, ROOT, Bench, BenchmarkError, Command, Cost

CLEAN_UP = ("--canonicalize", "--cse")
BUILDERS = ROOT / "benchmarks/builders"


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    text: Callable[[int], str]
    flags: tuple[str, ...] = ()
    most_ratio: float | None = None  # Of CPU times. With it goes a peak no higher than mlir-opt's.
    is_built: bool = False  # odsgen builds the IR that mlir-opt reads.

    def command(self, path: Path, size: int) -> Command:
        if self.is_built:
            return [sys.executable, BUILDERS / "with_odsgen.py", str(function_count(size))]
        return [ODSGEN, "opt", path, *self.flags]

    def compare(self, bench: Bench, size: int, runs: int) -> tuple[Cost, Cost]:
        """odsgen's cost and mlir-opt's, provided that they print the same bytes."""
        path = bench.write(f"{self.name}-{size}.mlir", self.text(size))
        ours, theirs = bench.run_in_turn([self.command(path, size), [*MLIR_OPT, path, *self.flags]], runs)
        if ours.output != theirs.output:
            raise BenchmarkError(f"odsgen and mlir-opt print different IR for {path.name}; --keep saves it")
        return ours.cost, theirs.cost


def function_count(ops: int) -> int:
    return max(ops // inputs.OPS_PER_FUNCTION, 1)


STRAIGHT = Workload("straight", "straight-line code", inputs.straight, most_ratio=2)
START_UP = Workload("startup", "start-up (50 ops)", lambda _: inputs.straight(1), most_ratio=1.5)
WORKLOADS = (
    START_UP,
    STRAIGHT,
    Workload("loops", "loops and memrefs", inputs.loops, most_ratio=4),
    Workload("generic", "the loops in generic form", inputs.generic, ("--mlir-print-op-generic",), most_ratio=3),
    Workload("varied", "few lines repeat", inputs.varied),
    Workload("located", "a location on every op", inputs.located, ("--mlir-print-debuginfo",)),
    Workload("dense", "a dense literal", lambda size: inputs.dense(10 * size)),
    Workload("passes", "--canonicalize --cse", inputs.redundant, CLEAN_UP),
    Workload("building", "building in Python", inputs.built, is_built=True),
)
