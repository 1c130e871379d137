#!/usr/bin/env python3
"""Stands in for mlir-opt-23, which is in no package: jaxlib 0.10.2 is built on a snapshot of that release.

It reads standard input, and writes text, or with --emit-bytecode bytecode, to the file after -o.
"""

import argparse
import sys

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext

parser = argparse.ArgumentParser()
parser.add_argument("--emit-bytecode", action="store_true")
parser.add_argument("-o", required=True)
flags = parser.parse_args()

registry = ir.DialectRegistry()
_jax_mlir_ext.register_dialects(registry)
context = ir.Context()
context.append_dialect_registry(registry)
context.load_all_available_dialects()
module = ir.Module.parse(sys.stdin.buffer.read(), context)
with open(flags.o, "wb") as out:
    if flags.emit_bytecode:
        module.operation.write_bytecode(out)
    else:
        out.write(str(module).encode())
