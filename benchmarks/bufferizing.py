"""How the time of `--one-shot-bufferize` grows with a function."""

import gc
import statistics
import time

from benchmarks.scaling import MOST_GROWTH
from benchmarks.tables import Table
from odsgen import ir, rewrite

SIZES = (1_000, 10_000)
RUNS = 3
PASS = "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}"

_INSERT = "%new = tensor.insert %x into %old[%i] : T"

# Each step makes `%new` of `%old`; `#` is its number.
STEPS = {
    "inserts": [_INSERT],
    "inserts and extracts": [_INSERT, "%e# = tensor.extract %new[%i] : T"],
    "inserts that must copy": [_INSERT, "%e# = tensor.extract %old[%i] : T"],
    "inserts into one tensor": ["%new = tensor.insert %x into %t0[%i] : T"],
    "selects": ["%s# = tensor.splat %x : T", "%new = arith.select %c, %old, %s# : T"],
    "slices": [
        "%s# = tensor.extract_slice %old[%i] [2] [1] : T to tensor<2xf32>",
        "%w# = tensor.insert %x into %s#[%i] : tensor<2xf32>",
        "%new = tensor.insert_slice %w# into %old[%i] [2] [1] : tensor<2xf32> into T",
    ],
    "branches": [
        "%new = scf.if %c -> T {",
        "%w# = tensor.insert %x into %old[%i] : T",
        "scf.yield %w# : T } else {",
        "scf.yield %old : T }",
    ],
    "loops": [
        "%new = scf.for %k = %i to %i step %i iter_args(%a = %old) -> T {",
        "%w# = tensor.insert %x into %a[%k] : T",
        "scf.yield %w# : T }",
    ],
    "blocks": ["cf.br ^b#(%old : T) ^b#(%a#: T):", "%new = tensor.insert %x into %a#[%i] : T"],
}


def function(step: list[str], ops: int) -> str:
    count, text = ops // len(step), "\n".join(step)
    steps = [text.replace("%new", f"%t{n + 1}").replace("%old", f"%t{n}").replace("#", str(n)) for n in range(count)]
    lines = ["func.func @f(%t0: T, %x: f32, %i: index, %c: i1) -> T {", *steps, f"return %t{count} : T }}"]
    return "\n".join(lines).replace("T", "tensor<8xf32>")


def seconds(text: str) -> float:
    """The processor time of the pass and the verification after it."""
    module, manager = ir.parse(text), rewrite.PassManager(PASS)
    gc.collect()  # Or else the garbage of earlier runs is charged to this one.
    start = time.process_time()
    manager.run(module)
    return time.process_time() - start


def bufferizing_table() -> Table:
    table = Table("Bufferizing ten times the ops", ("a function of", *(f"{n:,} ops" for n in SIZES), "time", "limit"))
    for title, step in STEPS.items():
        rounds = [[seconds(function(step, size)) for size in SIZES] for _ in range(RUNS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        limit = table.limit(f"growth with {title}", large / small, MOST_GROWTH, "×")
        table.add(title, f"{small * 1000:.0f} ms", f"{large * 1000:.0f} ms", f"{large / small:.1f}×", limit)
    return table
