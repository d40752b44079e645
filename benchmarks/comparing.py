"""odsgen beside mlir-opt, beside xDSL, and with a user's dialect beside itself."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import inputs
from benchmarks.measuring import MLIR_OPT, ODSGEN, POLY, Bench, BenchmarkError, Command, Cost
from benchmarks.tables import Table
from benchmarks.workloads import BUILDERS, START_UP, STRAIGHT, Workload, function_count

MOST_USER_DIALECT_RATIO = 1.3
_XDSL_FLAGS = {"--mlir-print-op-generic": "--print-op-generic", "--mlir-print-debuginfo": "--print-debuginfo"}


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


def mlir_table(comparisons: Sequence[Comparison], ops: int) -> Table:
    table = Table(f"Beside mlir-opt, on {ops:,} ops", ("workload", "odsgen", "mlir-opt", "time", "memory", "limits"))
    for row in comparisons:
        title, most = row.workload.title, row.workload.most_ratio
        limits = [
            table.limit(f"time of {title}", row.time_ratio, most, "×"),
            table.limit(f"memory of {title}", row.memory_ratio, 1 if most else None, "×"),
        ]
        ratios = f"{row.time_ratio:.2f}×", f"{row.memory_ratio:.2f}×"
        table.add(title, row.ours, row.theirs, *ratios, "; ".join(filter(None, limits)))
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
    count = function_count(ops) * inputs.OPS_PER_FUNCTION
    for title, run, most in (STRAIGHT.title, bundled, None), ("poly ops, with --defs", poly, MOST_USER_DIALECT_RATIO):
        ratio, per_op = run.cost.seconds / bundled.cost.seconds, f"{run.cost.seconds / count * 1e6:.1f} µs"
        table.add(title, run.cost, per_op, f"{ratio:.2f}×", table.limit(title, ratio, most, "×"))
    return table


def xdsl_table(bench: Bench, xdsl_opt: Path, workloads: Sequence[Workload], ops: int) -> Table:
    python = xdsl_opt.resolve().with_name("python")
    version = bench.run([python, "-c", "import importlib.metadata as m; print(m.version('xdsl'))"]).output.decode()
    table = Table(f"Beside xDSL {version}, on {ops:,} ops", ("workload", "mlir-opt", "odsgen", "xDSL", "xDSL / odsgen"))
    for workload in workloads:
        ours, theirs = workload.compare(bench, ops, 1)
        path = bench.write("xdsl.mlir", workload.text(ops))
        command: Command = [xdsl_opt, path, *_xdsl_flags(workload.flags)]
        if workload.is_built:
            command = [python, BUILDERS / "with_xdsl.py", str(function_count(ops))]
        try:
            run = bench.run(command)
            is_same = _is_same_ir(bench, run.output, [path, *workload.flags])
        except BenchmarkError as error:
            print(f"note: {error}", file=sys.stderr)
            table.add(workload.title, theirs, ours, "fails", "")
        else:
            ratio = f"{run.cost.seconds / ours.seconds:.0f}×" if is_same else "other IR"
            table.add(workload.title, theirs, ours, run.cost, ratio)
    return table


def _xdsl_flags(flags: Sequence[str]) -> list[str]:
    passes = ",".join(flag.removeprefix("--") for flag in flags if flag not in _XDSL_FLAGS)
    return [_XDSL_FLAGS[flag] for flag in flags if flag in _XDSL_FLAGS] + (["--passes", passes] if passes else [])


def _is_same_ir(bench: Bench, output: bytes, arguments: Command) -> bool:
    """xDSL spells IR in its own way, so both outputs are printed by mlir-opt, without locations."""
    printed = [
        bench.run([*MLIR_OPT, bench.write("again.mlir", text.decode())]).output
        for text in (output, bench.run([*MLIR_OPT, *arguments]).output)
    ]
    return printed[0] == printed[1]
