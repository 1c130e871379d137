"""Remakes an export whose function and gradient share a weight, with JAX 0.10.2.

Run it as `JAX_PLATFORMS=cpu python tests/extract/remake.py`.
"""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np


def weighted(x: jax.Array) -> jax.Array:
    return jnp.tanh(x @ np.linspace(-1, 1, 512, dtype=np.float32).reshape(16, 32))


def main() -> None:
    # Locations then have no folders in them.
    jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
    layer = jax.export.export(jax.jit(weighted))(jax.ShapeDtypeStruct((2, 16), jnp.float32))
    Path(__file__).with_name("weighted.jaxexport").write_bytes(layer.serialize(vjp_order=1))


if __name__ == "__main__":
    main()
