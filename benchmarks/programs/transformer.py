"""Print a transformer's loss and gradient as JAX lowers them. The argument is the number of layers."""

# mypy: disable-error-code="import-not-found"

import sys
from random import Random
from typing import Any

import jax
import jax.numpy as jnp

BATCH, TOKENS, VOCABULARY = 4, 96, 32_000

Weights = dict[str, Any]


def weights(*shape: int) -> Any:
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def model(layers: int) -> Weights:
    """Each layer has sizes of its own, so no layer's ops are those of another."""
    random = Random(0)
    widths = [8 * random.randrange(16, 256) for _ in range(layers + 1)]
    blocks = [block(widths[n], widths[n + 1], random) for n in range(layers)]
    return {"embedding": weights(VOCABULARY, widths[0]), "blocks": blocks, "head": weights(widths[-1], VOCABULARY)}


def block(width: int, next_width: int, random: Random) -> Weights:
    heads, depth, hidden = random.randrange(2, 33), 8 * random.randrange(2, 17), 8 * random.randrange(64, 1024)
    return {
        **{name: weights(width, heads, depth) for name in ("query", "key", "value")},
        **{name: weights(width) for name in ("attention_scale", "attention_bias", "dense_scale", "dense_bias")},
        "merge": weights(heads, depth, width),
        "up": weights(width, hidden),
        "down": weights(hidden, next_width),
        "skip": weights(width, next_width),
    }


def normalize(x: Any, scale: Any, bias: Any) -> Any:
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred * centred).mean(-1, keepdims=True) + 1e-5) * scale + bias


def attend(x: Any, layer: Weights, mask: Any) -> Any:
    query, key, value = (jnp.einsum("btw,whd->bthd", x, layer[name]) for name in ("query", "key", "value"))
    scores = jnp.einsum("bthd,bshd->bhts", query, key) / query.shape[-1] ** 0.5
    mixed = jnp.einsum("bhts,bshd->bthd", jax.nn.softmax(jnp.where(mask, scores, -1e9)), value)
    return jnp.einsum("bthd,hdw->btw", mixed, layer["merge"])


def loss(parameters: Weights, tokens: Any, targets: Any) -> Any:
    x, mask = parameters["embedding"][tokens], jnp.tri(TOKENS, dtype=bool)
    for layer in parameters["blocks"]:
        x = x + attend(normalize(x, layer["attention_scale"], layer["attention_bias"]), layer, mask)
        hidden = jax.nn.gelu(normalize(x, layer["dense_scale"], layer["dense_bias"]) @ layer["up"])
        x = x @ layer["skip"] + hidden @ layer["down"]
    return -jnp.take_along_axis(jax.nn.log_softmax(x @ parameters["head"]), targets[..., None], -1).mean()


if __name__ == "__main__":
    jax.config.update("jax_platforms", "cpu")
    text = jax.ShapeDtypeStruct((BATCH, TOKENS), jnp.int32)
    print(jax.jit(jax.value_and_grad(loss)).lower(model(int(sys.argv[1])), text, text).as_text())
