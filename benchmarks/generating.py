"""How long the compiler takes: with an empty cache, with nothing changed, after an edit, and under `--watch`."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks import inputs
from benchmarks.measuring import ODSGEN, POLY, ROOT, Bench, BenchmarkError, Command, Cost, Run, median, wants_more
from benchmarks.tables import Table
from odsgen import files, ir

MOST_SECONDS_PER_OP, MOST_SECONDS_AFTER_AN_EDIT, MOST_SECONDS_WATCHING = 0.006, 0.3, 0.1
_EDITED, _EMPTY, _UNCHANGED = "after an edit", "empty cache", "nothing changed"


def generating_table(bench: Bench) -> Table:
    table = Table("Generating", ("command", "when", "odsgen", "limit"))
    output, small = bench.folder / "generated", bench.write("small.mlir", inputs.poly(1))
    poly, context = bench.folder / POLY.name, ir.Context()
    ops = sum(len(dialect.ops) for dialect in map(context.dialect, context.available_dialects()) if dialect)

    def add(title: str, command: Command, limits: dict[str, float]) -> None:
        for state, cost in _costs(bench, command, poly).items():
            table.add(title, state, cost, table.limit(f"{title} ({state})", cost.seconds, limits.get(state), " s"))

    add("gen, poly", [ODSGEN, "gen", poly, "-o", output], {_EDITED: MOST_SECONDS_AFTER_AN_EDIT})
    wait, title = statistics.median(_waits(bench, poly, output)), "gen --watch, poly"
    table.add(title, _EDITED, f"{wait:.3f} s by the clock", table.limit(title, wait, MOST_SECONDS_WATCHING, " s"))
    add("opt --defs, poly, 50 ops", [ODSGEN, "opt", "--defs", poly, small], {})
    most = round(ops * MOST_SECONDS_PER_OP, 2)
    add(f"gen, all {ops} bundled ops", [ODSGEN, "gen", ROOT / "defs", "-o", output], {_EMPTY: most})
    return table


def _costs(bench: Bench, command: Command, poly: Path) -> dict[str, Cost]:
    rounds: list[list[Run]] = []
    while wants_more(rounds, bench.runs):
        bench.clear_cache()
        _save(poly, edit=0)
        rounds.append([bench.run(command), bench.run(command)])
        if poly in command:
            _save(poly, edit=1)
            rounds[-1].append(bench.run(command))
    costs = (median(runs).cost for runs in zip(*rounds, strict=True))
    return dict(zip((_EMPTY, _UNCHANGED, _EDITED), costs, strict=False))


def _waits(bench: Bench, poly: Path, output: Path) -> Iterator[float]:
    """The seconds from each save until `gen --watch` says that the module is current."""
    _save(poly, edit=0)
    command, random = [str(word) for word in (ODSGEN, "gen", poly, "-o", output, "--watch")], Random(0)
    with subprocess.Popen(command, env=bench.environment, stderr=subprocess.PIPE, text=True) as watcher:

        def wait() -> None:
            assert watcher.stderr
            if "is current" not in (line := watcher.stderr.readline()):
                raise BenchmarkError(f"gen --watch did not generate poly\n{line}".strip())

        try:
            wait()
            for edit in range(2, 2 + 5 * bench.runs):
                time.sleep(random.uniform(0.1, 0.3))  # A save may come at any moment between two looks at the file.
                _save(poly, edit)
                start = time.monotonic()
                wait()
                yield time.monotonic() - start
        finally:
            watcher.terminate()


def _save(poly: Path, edit: int) -> None:
    """Each edit spells a rule in a way that has not been parsed before."""
    before, equals, after = POLY.read_text(encoding="utf-8").rpartition(" == ")
    assert equals
    files.write_files({str(poly): f"{before}{equals}{' ' * edit}{after}".encode()})
