"""Build polynomials in Horner's form through MLIR's Python bindings, and report the time that took."""

# mypy: disable-error-code="import-not-found"

import sys
import time

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import arith, func


def build(functions: int) -> ir.Module:
    i32 = ir.IntegerType.get_signless(32)
    module = ir.Module.create()
    for number in range(functions):
        with ir.InsertionPoint(module.body):
            function = func.FuncOp(f"kernel{number}", ([i32], [i32]))
        with ir.InsertionPoint(function.add_entry_block()):
            total = x = function.arguments[0]
            for step in range(16):
                coefficient = arith.constant(i32, (16 * number + step) % 10_000)
                total = arith.addi(arith.muli(total, x), coefficient)
            func.ReturnOp([total])
    return module


if __name__ == "__main__":
    _jax_mlir_ext.register_dialects(registry := ir.DialectRegistry())
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        context.append_dialect_registry(registry)
        context.load_all_available_dialects()
        start = time.process_time()
        module = build(int(sys.argv[1]))
        module.operation.verify()
        print(f"CPU seconds: {time.process_time() - start}", file=sys.stderr)
        print(module)
