"""Ten times the input may take at most fifteen times as long."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks import extremes, inputs
from benchmarks.measuring import ODSGEN, Bench, Cost
from benchmarks.tables import Table
from benchmarks.workloads import CLEAN_UP, Workload

MOST_GROWTH = 15
MOST_MEGABYTES = 1000
DEFINED_OPS = 1_000

_BLOCK = Workload("block", "ops in one block", extremes.long_block)
_BLOCKS = Workload("blocks", "blocks in one function", extremes.many_blocks)
_USES = Workload("uses", "uses of one value", extremes.many_uses)
_SYMBOLS = Workload("symbols", "symbols in one module, with calls", extremes.many_symbols)

# Each with its larger size.
GROWING = (
    (Workload("ops", "ops", inputs.straight), 1_000_000),
    (_BLOCK, 300_000),
    (_BLOCKS, 20_000),
    (_USES, 300_000),
    (_SYMBOLS, 20_000),
    (Workload("elements", "elements of a dense literal", inputs.dense), 1_000_000),
    *(
        (replace(workload, title=f"{workload.title}, with passes", flags=CLEAN_UP), size)
        for workload, size in ((_BLOCK, 30_000), (_USES, 30_000), (_SYMBOLS, 10_000))
    ),
)


def scaling_table(bench: Bench) -> Table:
    table = Table("Ten times the input", ("what grows", "to", "a tenth", "all", "time", "limits"))
    for title, size, small, large in _measure(bench):
        growth = large.seconds / small.seconds
        limits = [
            table.limit(f"growth with {title}", growth, MOST_GROWTH, "×"),
            table.limit(f"memory with {title}", large.megabytes, MOST_MEGABYTES, " MB"),
        ]
        table.add(title, f"{size:,}", small, large, f"{growth:.1f}×", "; ".join(limits))
    return table


def _measure(bench: Bench) -> Iterator[tuple[str, int, Cost, Cost]]:
    for workload, size in GROWING:
        small, _ = workload.compare(bench, size // 10, bench.runs)
        large, _ = workload.compare(bench, size, 1)
        yield workload.title, size, small, large
    _generate(bench, 1)  # Fills the cache with Lark's tables, whose cost would flatter the ratio.
    yield (
        "ops in a definition, for gen",
        DEFINED_OPS,
        _generate(bench, DEFINED_OPS // 10),
        _generate(bench, DEFINED_OPS),
    )


def _generate(bench: Bench, ops: int) -> Cost:
    path = bench.write(f"wide-{ops}.yaml", extremes.definition(ops))
    return bench.run([ODSGEN, "gen", path, "-o", bench.folder / "generated"]).cost
