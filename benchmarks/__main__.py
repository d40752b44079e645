"""Measure odsgen's CPU time and peak memory. The exit status is 1 if a limit is missed, and 2 if a run fails."""

import argparse
import compileall
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import comparing, page
from benchmarks.bufferizing import bufferizing_table
from benchmarks.generating import generating_table
from benchmarks.measuring import MLIR_OPT, ODSGEN, ROOT, Bench, BenchmarkError, jax_version
from benchmarks.scaling import scaling_table
from benchmarks.tables import Table
from benchmarks.workloads import OTHERS, UNREPEATED, WORKLOADS, Peer

NAMES = (*(workload.name for workload in WORKLOADS), "poly", "generating")
_LEAST_OPS = 1000  # Fewer are built within one tick of the clock.
_INSTALL_JAX = "pip install jax==0.10.2 jaxlib==0.10.2, here or for the Python that ODSGEN_JAX_PYTHON names"


def main() -> int:
    options = _options()
    for sources in "odsgen", "generated":  # As installing does; else each start might compile the sources.
        compileall.compile_dir(ROOT / sources, quiet=1)
    misses = []
    with tempfile.TemporaryDirectory() as scratch:
        try:
            folder = Path(options.keep or scratch).resolve()
            folder.mkdir(parents=True, exist_ok=True)
            # A new folder, because the benchmarks overwrite and delete what is in it.
            bench = Bench(Path(tempfile.mkdtemp(prefix="benchmarks-", dir=folder)), options.runs)
            for table in _measure(bench, options):
                print(table, flush=True)
                misses += table.misses
        except (BenchmarkError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
    for miss in misses:
        print(f"missed: {miss}", file=sys.stderr)
    return int(bool(misses))


def _measure(bench: Bench, options: argparse.Namespace) -> Iterator[Table]:
    names = options.names or (() if options.scaling and not options.update_docs else NAMES)
    workloads = [workload for workload in WORKLOADS if workload.name in names]
    if (skipped := [workload for workload in workloads if workload.peer is Peer.BINDINGS]) and not jax_version():
        if options.update_docs:
            raise BenchmarkError(f"--update-docs needs JAX: {_INSTALL_JAX}")
        print(f"skipped for want of JAX: {', '.join(each.name for each in skipped)}; {_INSTALL_JAX}", file=sys.stderr)
        workloads = [workload for workload in workloads if workload not in skipped]
    comparisons = [comparing.compare(bench, workload, options.ops) for workload in workloads]
    tables = []
    for table in _tables(bench, options, names, comparisons):
        tables.append(table)
        yield table
    if options.update_docs:
        page.update(bench, [row for row in comparisons if row.workload in UNREPEATED], tables)


def _tables(
    bench: Bench, options: argparse.Namespace, names: Sequence[str], comparisons: Sequence[comparing.Comparison]
) -> Iterator[Table]:
    for title, group in ("Programs that do not repeat", UNREPEATED), ("Other work", OTHERS):
        if rows := [row for row in comparisons if row.workload in group]:
            yield comparing.mlir_table(f"{title}, on {options.ops:,} ops", rows)
    if "poly" in names:
        yield comparing.user_dialect_table(bench, options.ops)
    if options.xdsl and (chosen := [each for each in WORKLOADS if each.name in {*names} & {*comparing.BESIDE_XDSL}]):
        yield comparing.xdsl_table(bench, options.xdsl, chosen, max(options.ops // 20, _LEAST_OPS))
    if "generating" in names:
        yield generating_table(bench)
    if options.scaling or options.update_docs:
        yield scaling_table(bench)
        yield bufferizing_table()


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"measure only these: {', '.join(NAMES)}")
    add("--scaling", action="store_true", help="measure how time grows with ten times the input, and the NAMEs given")
    add("--update-docs", action="store_true", help="measure everything, and write it to docs/performance.md")
    add("--ops", type=int, default=100_000, help="ops in an input; xDSL gets a twentieth (default: %(default)s)")
    add("--runs", type=int, default=5, help="the most runs to take the median of (default: %(default)s)")
    add("--xdsl", type=Path, default=shutil.which("xdsl-opt"), metavar="FILE", help="xdsl-opt, if it is not on PATH")
    add("--keep", metavar="DIR", help="leave the inputs in a new folder under this one, for a profiler")
    options = parser.parse_args()
    for is_wrong, message in (
        (not set(options.names) <= set(NAMES), f"a NAME is one of: {', '.join(NAMES)}"),
        (options.names and options.update_docs, "--update-docs measures everything, and takes no NAME"),
        (options.ops < _LEAST_OPS or options.runs < 1, f"--ops must be at least {_LEAST_OPS}, and --runs at least 1"),
        (options.xdsl and not options.xdsl.is_file(), f"there is no file {options.xdsl}"),
        (not shutil.which(MLIR_OPT[0]), f"{MLIR_OPT[0]} is not installed: apt-get install mlir-22-tools"),
        (not ODSGEN.exists(), "odsgen is not installed for this Python: pip install --editable ."),
    ):
        if is_wrong:
            parser.error(message)
    return options


if __name__ == "__main__":
    sys.exit(main())
