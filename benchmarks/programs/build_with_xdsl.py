"""Build polynomials in Horner's form through xDSL's Python API, and report the time that took."""

# mypy: disable-error-code="import-not-found"

import sys
import time

from xdsl.builder import ImplicitBuilder
from xdsl.dialects import arith, builtin, func


def build(functions: int) -> builtin.ModuleOp:
    i32 = builtin.i32
    module = builtin.ModuleOp([])
    for number in range(functions):
        with ImplicitBuilder(module.body):
            function = func.FuncOp(f"kernel{number}", ([i32], [i32]))
        with ImplicitBuilder(function.body) as (x,):
            total = x
            for step in range(16):
                coefficient = arith.ConstantOp.from_int_and_width((16 * number + step) % 10_000, i32)
                total = arith.AddiOp(arith.MuliOp(total, x), coefficient).result
            func.ReturnOp(total)
    return module


if __name__ == "__main__":
    start = time.process_time()
    module = build(int(sys.argv[1]))
    module.verify()
    print(f"CPU seconds: {time.process_time() - start}", file=sys.stderr)
    print(module)
