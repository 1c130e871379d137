"""Has JAX run exports that mirlo saved, and compares their values and gradients with those of the originals.

Run it as `JAX_PLATFORMS=cpu python tests/artifacts/run_in_jax.py MIRLO`.
"""

import dataclasses
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 2)
RANDOM = np.random.default_rng(0)


def floats(*shape: int) -> np.ndarray:
    return RANDOM.normal(size=shape).astype(np.float32)


def recurrent(weights: dict[str, jax.Array], steps: jax.Array) -> jax.Array:
    def step(state: jax.Array, x: jax.Array) -> tuple[jax.Array, jax.Array]:
        return jnp.tanh(state @ weights["w"] + x), state.max()

    return jnp.sort(jax.lax.scan(step, jnp.ones(3), steps)[1])


def convolved(image: jax.Array) -> jax.Array:
    features = jax.lax.conv(image, floats(4, 2, 3, 3), (1, 1), "SAME")
    return jax.lax.reduce_window(features, -jnp.inf, jax.lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")[:, [3, 0]]


def exports() -> Iterator[tuple[str, bytes, tuple[Any, ...]]]:
    """Each export, with arguments for it."""

    def export(function: Callable[..., Any], *arguments: Any, order: int = 1, **options: Any) -> bytes:
        return bytes(jax.export.export(jax.jit(function), **options)(*arguments).serialize(vjp_order=order))

    model = (Path(__file__).parent.parent / "examples/model.jaxexport").read_bytes()
    yield "model", model, ({"weight": floats(4, 3), "bias": floats(3)}, floats(2, 4))
    sequence = {"w": floats(3, 3)}, floats(5, 3)
    yield "recurrent", export(recurrent, *sequence, order=2, platforms=["cpu", "tpu"]), sequence
    yield "convolved", export(convolved, floats(1, 2, 4, 4)), (floats(1, 2, 4, 4),)
    batch = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, 3"), jnp.float32)
    yield "symbolic", export(lambda x: jnp.sin(x).mean(0), batch), (floats(7, 3),)
    sharding = NamedSharding(jax.sharding.Mesh(np.array(jax.devices()), "x"), PartitionSpec("x"))
    spread = jax.device_put(floats(4), sharding)
    yield "sharded", export(lambda x: jax.lax.with_sharding_constraint(x * x, sharding), spread), (spread,)


def fields(exported: jax.export.Exported) -> list[str]:
    """All but the modules, of a function and of its gradients."""
    names = [field.name for field in dataclasses.fields(exported)]
    own = [repr(getattr(exported, name)) for name in names if name not in ("mlir_module_serialized", "_get_vjp")]
    return own + (fields(exported.vjp()) if exported.has_vjp() else [])


def outcome(exported: jax.export.Exported, arguments: tuple[Any, ...]) -> list[np.ndarray]:
    def loss(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given: sum((leaf**2).sum() for leaf in jax.tree.leaves(function(*given)))

    results = [exported.call(*arguments), jax.grad(loss(exported.call))(*arguments)]
    if exported.vjp().has_vjp():
        results.append(jax.grad(loss(jax.grad(loss(exported.call))))(*arguments))
    return [np.asarray(leaf) for leaf in jax.tree.leaves(results)]


def main(mirlo: str) -> None:
    for name, original, arguments in exports():
        before = jax.export.deserialize(bytearray(original))
        expected = outcome(before, arguments)
        for passes in [], ["--strip-debuginfo"]:
            command = [mirlo, "opt", "--keep-format", *passes]
            saved = subprocess.run(command, input=original, stdout=subprocess.PIPE, check=True).stdout
            after = jax.export.deserialize(bytearray(saved))
            assert fields(after) == fields(before), name
            for found, wanted in zip(outcome(after, arguments), expected, strict=True):
                np.testing.assert_array_equal(found, wanted, name)
            print(f"{name} {' '.join(passes)}: {len(original)} bytes, saved as {len(saved)}, same results")


if __name__ == "__main__":
    main(sys.argv[1])
