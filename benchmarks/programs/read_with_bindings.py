"""Parse, verify and print a file of StableHLO through MLIR's Python bindings, and report the time that took."""

# mypy: disable-error-code="import-not-found"

import sys
import time
from pathlib import Path

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import chlo, stablehlo

if __name__ == "__main__":
    _jax_mlir_ext.register_dialects(registry := ir.DialectRegistry())
    context = ir.Context()
    context.enable_multithreading(False)
    context.append_dialect_registry(registry)
    stablehlo.register_dialect(context)
    chlo.register_dialect(context)
    start = time.process_time()
    module = ir.Module.parse(Path(sys.argv[1]).read_bytes(), context)  # Parsing verifies.
    print(module.operation.get_asm(assume_verified=True), flush=True)
    print(f"CPU seconds: {time.process_time() - start}", file=sys.stderr)
