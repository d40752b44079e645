"""For a Python with JAX: prints what StableHLO makes of a JSON list of IR texts, and of some programs."""

import json
import re
import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax import export, lax
from jax.interpreters.mlir import make_ir_context
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_num_cpu_devices", 4)
MESH = Mesh(np.array(jax.devices("cpu")).reshape(2, 2), ("x", "y"))
MATRIX = jax.ShapeDtypeStruct((4, 4), jnp.float32)


def loops(x):
    def step(state):
        return state[0] + 1, lax.cond(state[0] > 1, jnp.sin, jnp.cos, state[1])

    return lax.while_loop(lambda state: state[0] < 5, step, (0, x)), lax.scan(lambda c, y: (c + y, c), x[0], x)


def pooled(x):
    maps = lax.conv(x[None, None], x[None, None, :2, :2], (1, 1), "SAME")
    return lax.reduce_window(maps, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID").sum()


def indexed(x):
    order = jnp.argsort(x[0])
    return x.at[order, 1:].max(x[order, :3]), jnp.argmax(x, 1), lax.top_k(x, 2)


def numeric(x):
    return jnp.fft.irfft2(jnp.fft.rfft2(x)), jnp.linalg.qr(x), jnp.linalg.inv(x), lax.erf_inv(x)


def sharded(x):
    def exchanged(part):
        return lax.psum(part, "x") + lax.all_to_all(part, "y", 0, 0, tiled=True) + lax.ppermute(part, "x", [(0, 1)])

    x = lax.with_sharding_constraint(x, NamedSharding(MESH, PartitionSpec("x", PartitionSpec.UNCONSTRAINED)))
    return jax.shard_map(exchanged, mesh=MESH, in_specs=PartitionSpec("x", "y"), out_specs=PartitionSpec("x", "y"))(x)


def outcome(text):
    try:
        module = ir.Module.parse(text).operation
    except ir.MLIRError as error:
        return {"text": text, "line": int(re.search(r":(\d+):\d+", str(error.error_diagnostics[0].location))[1])}
    return {"text": text, "custom": module.get_asm(), "generic": module.get_asm(print_generic_op_form=True)}


def main():
    lowered = [jax.jit(each).lower(MATRIX) for each in (loops, jax.grad(pooled), indexed, numeric, sharded)]
    any_rows = jax.ShapeDtypeStruct(export.symbolic_shape("rows, 4"), jnp.float32)
    exported = export.export(jax.jit(lambda x: jnp.pad(x, 1).reshape(-1)[1:]))(any_rows)
    programs = [each.as_text(debug_info=located) for each in lowered for located in (False, True)]
    stablehlo.register_stablehlo_passes()
    with make_ir_context(), ir.Location.unknown():
        # JAX's context refuses every quantized type until a pass has loaded the quant dialect.
        passmanager.PassManager.parse("builtin.module(vhlo-legalize-to-stablehlo)").run(ir.Module.create().operation)
        answer = {
            "given": [outcome(text) for text in json.load(sys.stdin)],
            "programs": [outcome(text) for text in (*programs, exported.mlir_module())],
            "artifact": exported.mlir_module_serialized.hex(),
        }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
