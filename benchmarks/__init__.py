"""odsgen's CPU time and peak memory beside MLIR's: run `python -m benchmarks` from the project's root."""
