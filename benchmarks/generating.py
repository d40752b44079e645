"""How long the compiler takes, with a cold cache and a warm one."""

from benchmarks import inputs
from benchmarks.measuring import ODSGEN, POLY, ROOT, Bench, Command, Run, typical, wants_more
from benchmarks.tables import Table


def generating_table(bench: Bench) -> Table:
    table = Table("Generating", ("command", "cold cache", "warm cache", "limit"))
    output, small = bench.folder / "generated", bench.write("small.mlir", inputs.poly(1))
    commands: list[tuple[str, Command, float | None]] = [
        ("gen, poly", [ODSGEN, "gen", POLY, "-o", output], 0.5),
        ("gen, all bundled dialects", [ODSGEN, "gen", ROOT / "defs", "-o", output], 3),
        ("opt --defs, poly, 50 ops", [ODSGEN, "opt", "--defs", POLY, small], None),
    ]
    for title, command, most in commands:
        rounds: list[tuple[Run, Run]] = []
        while wants_more(rounds, bench.runs):
            bench.clear_cache()
            rounds.append((bench.run(command), bench.run(command)))
        cold, warm = (typical(runs).cost for runs in zip(*rounds, strict=True))
        table.add(title, cold, warm, table.limit(title, max(cold.seconds, warm.seconds), most, " s"))
    return table
