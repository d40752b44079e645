"""What is run beside MLIR, and the limits that it is held to."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from benchmarks import inputs
from benchmarks.kernels import kernels
from benchmarks.measuring import JAX_PYTHON, MLIR_OPT, ODSGEN, PROGRAMS, Bench, BenchmarkError, Command, Cost
from benchmarks.transformer import transformer

CLEAN_UP = ("--canonicalize", "--cse")


class Peer(StrEnum):
    MLIR_OPT = "mlir-opt"
    BINDINGS = "bindings"  # MLIR's own for Python, as they come with JAX.


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    text: Callable[[int], str]
    flags: tuple[str, ...] = ()
    most_ratio: float | None = None  # Of CPU times.
    peer: Peer = Peer.MLIR_OPT
    is_built: bool = False  # Both sides build the IR, and neither reads it.

    def command(self, path: Path, size: int) -> Command:
        if self.is_built:
            return [sys.executable, PROGRAMS / "build_with_odsgen.py", str(inputs.function_count(size))]
        return [ODSGEN, "opt", path, *self.flags]

    def peer_command(self, path: Path, size: int) -> Command:
        if self.peer is Peer.MLIR_OPT:
            return [*MLIR_OPT, path, *self.flags]
        if self.is_built:
            return [JAX_PYTHON, PROGRAMS / "build_with_bindings.py", str(inputs.function_count(size))]
        return [JAX_PYTHON, PROGRAMS / "read_with_bindings.py", path]

    def compare(self, bench: Bench, size: int, runs: int) -> tuple[Cost, Cost]:
        """odsgen's cost and its peer's, provided that they print the same bytes."""
        path = bench.write(f"{self.name}-{size}.mlir", self.text(size))
        ours, theirs = bench.run_in_turn([self.command(path, size), self.peer_command(path, size)], runs)
        if ours.output != theirs.output:
            raise BenchmarkError(f"odsgen and {self.peer} print different IR for {path.name}; --keep saves it")
        return ours.cost, theirs.cost


UNREPEATED = (
    Workload("transformer", "a transformer from JAX", transformer, most_ratio=3, peer=Peer.BINDINGS),
    Workload("kernels", "a library of kernels", kernels, most_ratio=3),
    Workload("varied", "few lines repeat", inputs.varied, most_ratio=3),
)
STRAIGHT = Workload("straight", "straight-line code", inputs.straight, most_ratio=1.3)
START_UP = Workload("startup", "start-up (50 ops)", lambda _: inputs.straight(1), most_ratio=1.2)
OTHERS = (
    Workload("building", "building in Python", inputs.built, most_ratio=1.5, peer=Peer.BINDINGS, is_built=True),
    Workload("passes", "--canonicalize --cse", inputs.redundant, CLEAN_UP, most_ratio=2.5),
    Workload("located", "a location on every op", inputs.located, ("--mlir-print-debuginfo",), most_ratio=3),
    Workload("loops", "loops and memrefs", inputs.loops, most_ratio=2.5),
    Workload("generic", "the loops in generic form", inputs.generic, ("--mlir-print-op-generic",), most_ratio=2),
    STRAIGHT,
    Workload("dense", "a dense literal", lambda size: inputs.dense(10 * size)),
    START_UP,
)
WORKLOADS = (*UNREPEATED, *OTHERS)
