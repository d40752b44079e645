"""An engine that is part of a reference cycle can be collected."""

import subprocess
import sys

SCRIPT = """
import gc
from odsgen import ir
from odsgen.execution import Engine

module = ir.parse("func.func @f(%x: i32) -> i32 { return %x : i32 }")
for number in range(3):
    cycle = [Engine(module)]
    cycle.append(cycle)
    print(cycle[0]["f"](number))
    del cycle
    gc.collect()
"""


def test_the_collector_frees_an_engine_without_a_crash():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, ["0", "1", "2"])
