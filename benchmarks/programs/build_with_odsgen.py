"""Build polynomials in Horner's form through odsgen's Python API, and report the time that took."""

import sys
import time

from odsgen import ir
from odsgen_dialects import arith, func


def build(functions: int) -> ir.Operation:
    i32 = ir.IntegerType.get(32)
    module = ir.parse("")
    for number in range(functions):
        with ir.InsertionPoint(module.regions[0].entry):
            function = func.FuncOp(f"kernel{number}", ir.FunctionType.get([i32], [i32]))
        with ir.InsertionPoint(function.body.add_block([i32])):
            x: ir.Value = function.body.arguments[0]
            total = x
            for step in range(16):
                coefficient = arith.ConstantOp.integer(i32, (16 * number + step) % 10_000)
                total = arith.addi(arith.muli(total, x), coefficient)
            func.return_([total])
    return module


if __name__ == "__main__":
    start = time.process_time()
    module = build(int(sys.argv[1]))
    module.verify()
    print(f"CPU seconds: {time.process_time() - start}", file=sys.stderr)
    print(ir.to_text(module, assume_verified=True))
