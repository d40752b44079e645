"""odsgen's CPU time and peak memory beside mlir-opt's: run `python -m benchmarks` from the project's root."""
