"""Rewrites the figures and the chart of docs/performance.md."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks import chart
from benchmarks.comparing import Comparison
from benchmarks.measuring import MLIR_OPT, ROOT, Bench, BenchmarkError, jax_version
from benchmarks.tables import Table
from odsgen import files

PAGE = ROOT / "docs/performance.md"
CHART = PAGE.with_suffix(".svg")
_START, _END = "<!-- figures: written by `python -m benchmarks --update-docs` -->", "<!-- end of figures -->"


def update(bench: Bench, comparisons: Sequence[Comparison], tables: Sequence[Table]) -> None:
    image = f"![odsgen's CPU time and peak memory as multiples of MLIR's]({CHART.name})\n"
    text = with_figures(PAGE.read_text(encoding="utf-8"), "\n".join([image, *map(str, tables), _setting(bench)]))
    files.write_files({str(PAGE): text.encode(), str(CHART): chart.draw(comparisons).encode()})


def with_figures(page: str, figures: str) -> str:
    before, _, rest = page.partition(_START)
    _, end, after = rest.partition(_END)
    if not end:
        raise BenchmarkError(f"{PAGE.name} needs the lines {_START} and {_END}")
    return f"{before}{_START}\n\n{figures}\n{_END}{after}"


def _setting(bench: Bench) -> str:
    version = re.search(r"version (\S+)", bench.run([*MLIR_OPT, "--version"]).output.decode())
    return (
        f"Measured with `--runs {bench.runs}` on {os.cpu_count()} cores of {_processor()} ({platform.machine()}, "
        f"{platform.system()}), with {platform.python_implementation()} {platform.python_version()}, "
        f"MLIR {version[1] if version else 22} and JAX {jax_version()}.\n"
    )


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.processor()
