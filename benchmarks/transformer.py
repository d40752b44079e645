"""A transformer's training step in StableHLO. JAX prints it once, and build/ keeps it."""

import hashlib
import subprocess

from benchmarks.measuring import JAX_PYTHON, PROGRAMS, ROOT, BenchmarkError, jax_version
from odsgen import files

_OPS_PER_LAYER = 350
_SCRIPT = PROGRAMS / "transformer.py"


def transformer(ops: int) -> str:
    layers = max(round(ops / _OPS_PER_LAYER), 1)
    digest = hashlib.sha256(_SCRIPT.read_bytes()).hexdigest()[:8]
    path = ROOT / f"build/benchmarks/transformer-{layers}-{jax_version()}-{digest}.mlir"
    if not path.exists():
        done = subprocess.run([JAX_PYTHON, _SCRIPT, str(layers)], capture_output=True)
        if done.returncode:
            raise BenchmarkError(f"JAX could not print the transformer\n{done.stderr.decode()[-1000:]}")
        files.write_files({str(path): done.stdout}, create_folders=True)
    return path.read_text(encoding="utf-8")
