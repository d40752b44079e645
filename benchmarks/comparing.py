"""odsgen beside MLIR, beside xDSL, and with a user's dialect beside itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import inputs
from benchmarks.measuring import (
    MLIR_OPT,
    ODSGEN,
    POLY,
    PROGRAMS,
    Bench,
    BenchmarkError,
    Command,
    Cost,
    installed_version,
)
from benchmarks.tables import Table
from benchmarks.workloads import START_UP, STRAIGHT, Workload

MOST_USER_DIALECT_RATIO = 1.3
BESIDE_XDSL = ("varied", "building", "loops", "startup")


@dataclass(frozen=True)
class Comparison:
    workload: Workload
    ours: Cost
    theirs: Cost

    @property
    def time_ratio(self) -> float:
        return self.ours.seconds / self.theirs.seconds

    @property
    def memory_ratio(self) -> float:
        return self.ours.megabytes / self.theirs.megabytes


def compare(bench: Bench, workload: Workload, ops: int) -> Comparison:
    runs = bench.runs * (5 if workload is START_UP else 1)  # Short runs vary more.
    return Comparison(workload, *workload.compare(bench, ops, runs))


def mlir_table(title: str, comparisons: Sequence[Comparison]) -> Table:
    table = Table(title, ("workload", "peer", "odsgen", "the peer", "time", "memory", "limits"))
    for row in comparisons:
        workload = row.workload
        limits = [
            table.limit(f"time of {workload.title}", row.time_ratio, workload.most_ratio, "×") or "none",
            table.limit(f"memory of {workload.title}", row.memory_ratio, 1, "×"),
        ]
        ratios = f"{row.time_ratio:.2f}×", f"{row.memory_ratio:.2f}×"
        table.add(workload.title, workload.peer, row.ours, row.theirs, *ratios, "; ".join(limits))
    return table


def user_dialect_table(bench: Bench, ops: int) -> Table:
    """mlir-opt does not know poly, so the yardstick is odsgen on as many bundled ops."""
    path = bench.write("poly.mlir", text := inputs.poly(ops))
    command: Command = [ODSGEN, "opt", "--defs", POLY]
    bench.run([*command, bench.write("warm.mlir", inputs.poly(1))])
    bundled_command = STRAIGHT.command(bench.write("bundled.mlir", STRAIGHT.text(ops)), ops)
    bundled, poly = bench.run_in_turn([bundled_command, [*command, path]], bench.runs)
    if poly.output.decode() != text.strip():
        raise BenchmarkError(f"{path.name} is not printed as it was written; --keep saves it")
    table = Table(f"A user's dialect, on {ops:,} ops", ("workload", "odsgen", "per op", "time", "limit"))
    count = inputs.function_count(ops) * inputs.OPS_PER_FUNCTION
    for title, run, most in (STRAIGHT.title, bundled, None), ("poly ops, with --defs", poly, MOST_USER_DIALECT_RATIO):
        ratio, per_op = run.cost.seconds / bundled.cost.seconds, f"{run.cost.seconds / count * 1e6:.1f} µs"
        table.add(title, run.cost, per_op, f"{ratio:.2f}×", table.limit(title, ratio, most, "×"))
    return table


def xdsl_table(bench: Bench, xdsl_opt: Path, workloads: Sequence[Workload], ops: int) -> Table:
    python = xdsl_opt.resolve().with_name("python")
    title = f"Beside xDSL {installed_version('xdsl', python)}, on {ops:,} ops"
    table = Table(title, ("workload", "odsgen", "xDSL", "xDSL / odsgen"))
    for workload in workloads:
        path = bench.write("xdsl.mlir", workload.text(ops))
        command: Command = [xdsl_opt, path]
        if workload.is_built:
            command = [python, PROGRAMS / "build_with_xdsl.py", str(inputs.function_count(ops))]
        ours, theirs = bench.run_in_turn([workload.command(path, ops), command], bench.runs)
        # xDSL spells IR in its own way.
        if bench.run([*MLIR_OPT, bench.write("again.mlir", theirs.output.decode())]).output != ours.output:
            raise BenchmarkError(f"odsgen and xDSL print different IR for {workload.title}; --keep saves it")
        table.add(workload.title, ours.cost, theirs.cost, f"{theirs.cost.seconds / ours.cost.seconds:.0f}×")
    return table
