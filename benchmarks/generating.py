"""How long the compiler takes: with a cold cache, with a warm one, and after an edit."""

from benchmarks import inputs
from benchmarks.measuring import ODSGEN, POLY, ROOT, Bench, Command, Run, best, wants_more
from benchmarks.tables import Table
from odsgen import ir

_SECONDS_PER_OP = 0.008
_STATES = ("cold cache", "warm cache", "after an edit")


def generating_table(bench: Bench) -> Table:
    table = Table("Generating", ("command", *_STATES, "limit"))
    output, small = bench.folder / "generated", bench.write("small.mlir", inputs.poly(1))
    original = POLY.read_text(encoding="utf-8")
    poly = bench.write("poly.yaml", original)
    context = ir.Context()
    ops = sum(len(dialect.ops) for dialect in map(context.dialect, context.available_dialects()) if dialect)
    commands: list[tuple[str, Command, float | None]] = [
        ("gen, poly", [ODSGEN, "gen", poly, "-o", output], 0.5),
        (f"gen, all {ops} bundled ops", [ODSGEN, "gen", ROOT / "defs", "-o", output], round(ops * _SECONDS_PER_OP, 1)),
        ("opt --defs, poly, 50 ops", [ODSGEN, "opt", "--defs", poly, small], None),
    ]
    for title, command, most in commands:
        rounds: list[list[Run]] = []
        while wants_more(rounds, bench.runs):
            bench.clear_cache()
            bench.write(poly.name, original)
            rounds.append([bench.run(command), bench.run(command)])
            if poly in command:
                bench.write(poly.name, _edited(original))
                rounds[-1].append(bench.run(command))
        costs = [best(runs).cost for runs in zip(*rounds, strict=True)]
        slowest = max(zip((cost.seconds for cost in costs), _STATES, strict=False))
        limit = table.limit(f"{title} ({slowest[1]})", slowest[0], most, " s")
        limit += f" ({slowest[1]})" if most and slowest[0] > most else ""
        table.add(title, *[*costs, ""][:3], limit)
    return table


def _edited(definition: str) -> str:
    """With a rule that says the same in words that have not been parsed before."""
    assert " == " in definition
    before, _, after = definition.rpartition(" == ")
    return f"{before}  ==  {after}"
