"""Remakes the artifacts and exports that the tests read, with JAX 0.10.2, so that mirlo has written none of them.

Run it as `JAX_PLATFORMS=cpu python tests/artifacts/remake.py`.
"""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax._src.interpreters.mlir import make_ir_context
from jax.experimental import pallas
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

FOLDER = Path(__file__).parent
ARTIFACTS = ["first@0.9.0", "first@0.14.0", "first@1.17.0", "later@1.17.0", "mixed@1.15.0", "foreign@1.15.0"]


def classify(layer: dict[str, jax.Array], x: jax.Array) -> jax.Array:
    scores = jnp.tanh(x @ layer["weight"] + layer["bias"])
    return jax.nn.softmax(scores * np.full(scores.shape, 2, np.float32))


def call_kernel(x: jax.Array, name: str) -> jax.Array:
    def square(source: jax.Ref, result: jax.Ref) -> None:
        result[...] = source[...] * source[...]

    return jnp.asarray(pallas.pallas_call(square, jax.ShapeDtypeStruct(x.shape, x.dtype), name=name)(x))


@jax.custom_vjp
def with_kernels(x: jax.Array) -> jax.Array:
    return call_kernel(call_kernel(x, "first"), "second")


with_kernels.defvjp(lambda x: (with_kernels(x), x), lambda x, change: (call_kernel(x, "backward") * change,))


def floats(*shape: int) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def main() -> None:
    # Locations then have no folders in them.
    jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
    with make_ir_context() as context:
        # Only a round trip loads the dialects quant and shape.
        empty = stablehlo.serialize_portable_artifact(ir.Module.parse("module {}"), "1.0.0")
        stablehlo.deserialize_portable_artifact(context, empty)
        for name, target in (stem.split("@") for stem in ARTIFACTS):
            module = ir.Module.parse((FOLDER / f"{name}.mlir").read_text())
            artifact = stablehlo.serialize_portable_artifact(module, target, name in ("mixed", "foreign"))
            (FOLDER / f"{name}@{target}.mlirbc").write_bytes(artifact)
        deep = ir.Module.parse(f"func.func private @f({'tuple<' * 990}i8{'>' * 990})")
        (FOLDER / "deep.mlirbc").write_bytes(stablehlo.serialize_portable_artifact(deep, "1.15.0"))

    model = jax.export.export(jax.jit(classify))({"weight": floats(4, 3), "bias": floats(3)}, floats(2, 4))
    (FOLDER.parent / "examples/model.jaxexport").write_bytes(model.serialize(vjp_order=1))
    kernels = jax.export.export(jax.jit(with_kernels), platforms=["tpu"])(floats(8, 128))
    (FOLDER / "kernels.jaxexport").write_bytes(kernels.serialize(vjp_order=1))


if __name__ == "__main__":
    main()
